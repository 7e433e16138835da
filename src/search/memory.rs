//! Growing buffers without aborting when memory runs out.

use super::SearchError;

/// Makes room for `additional` more items.
#[inline(always)]
pub(super) fn reserve<T>(buffer: &mut Vec<T>, additional: usize) -> Result<(), SearchError> {
    buffer.try_reserve(additional).map_err(|_| SearchError::OutOfMemory)
}

/// Makes room for `additional` more items, and no more.
#[inline]
pub(super) fn reserve_exact<T>(buffer: &mut Vec<T>, additional: usize) -> Result<(), SearchError> {
    // A tiny search is mostly first allocations, and this way to make one is shorter.
    if buffer.capacity() == 0 && additional <= 1024 / size_of::<T>().max(1) {
        *buffer = Vec::with_capacity(additional);
        return Ok(());
    }
    buffer.try_reserve_exact(additional).map_err(|_| SearchError::OutOfMemory)
}

/// Makes room for `len` items in all.
#[inline]
pub(super) fn reserve_total<T>(buffer: &mut Vec<T>, len: usize) -> Result<(), SearchError> {
    reserve(buffer, len.saturating_sub(buffer.len()))
}

/// Appends an item.
#[inline(always)]
pub(super) fn push<T>(buffer: &mut Vec<T>, item: T) -> Result<(), SearchError> {
    if buffer.len() == buffer.capacity() {
        grow(buffer)?;
    }
    buffer.push(item);
    Ok(())
}

/// Starts at a size that spares tiny searches the first few doublings.
#[cold]
fn grow<T>(buffer: &mut Vec<T>) -> Result<(), SearchError> {
    match buffer.capacity() {
        0 => reserve_exact(buffer, (512 / size_of::<T>().max(1)).max(1)),
        _ => reserve(buffer, 1),
    }
}

/// `len` copies of `blank`. When that is all zero bits the system hands over its pages only as they
/// are touched, so a short query on a huge map does not pay for the whole map.
pub(super) fn filled<T: Clone>(blank: T, len: usize) -> Result<Vec<T>, SearchError> {
    // `vec!` aborts on failure, so ask first for anything large.
    if len > 1 << 20 {
        let mut trial = Vec::<T>::new();
        reserve(&mut trial, len)?;
        std::hint::black_box(&trial);
    }
    Ok(vec![blank; len])
}
