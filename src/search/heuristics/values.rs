//! Small helpers for tables of costs.

use crate::SearchError;

/// As `vec![value; count]`, with an error where that would abort.
pub(super) fn filled<T: Clone>(count: usize, value: T) -> Result<Vec<T>, SearchError> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| SearchError::OutOfMemory)?;
    values.resize(count, value);
    Ok(values)
}

/// As `max`, which costs lack because floats have no total order.
#[inline]
pub(super) fn larger<C: PartialOrd>(one: C, other: C) -> C {
    if one > other { one } else { other }
}
