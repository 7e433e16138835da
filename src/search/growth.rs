//! Growing buffers without aborting when memory runs out.

use super::SearchError;

/// A buffer's first allocation, which spares a tiny search the first few doublings.
const FIRST_BYTES: usize = 512;

/// Makes room for `additional` more items.
#[inline]
pub(super) fn reserve<T>(buffer: &mut Vec<T>, additional: usize) -> Result<(), SearchError> {
    buffer.try_reserve(additional).map_err(|_| SearchError::OutOfMemory)
}

/// Makes room for `len` items in all, and no more.
#[inline]
pub(super) fn reserve_total<T>(buffer: &mut Vec<T>, len: usize) -> Result<(), SearchError> {
    // A tiny search is mostly first allocations, and this way to make one is shorter.
    if buffer.capacity() == 0 && len <= 2 * FIRST_BYTES / size_of::<T>().max(1) {
        *buffer = Vec::with_capacity(len);
        return Ok(());
    }
    buffer.try_reserve_exact(len.saturating_sub(buffer.len())).map_err(|_| SearchError::OutOfMemory)
}

/// Appends an item.
#[inline(always)]
pub(super) fn push<T>(buffer: &mut Vec<T>, item: T) -> Result<(), SearchError> {
    if buffer.len() == buffer.capacity() {
        // By value, so that whatever owns the buffer can stay in registers.
        *buffer = grown(std::mem::take(buffer));
    }
    if buffer.len() == buffer.capacity() {
        return Err(SearchError::OutOfMemory);
    }
    buffer.push(item);
    Ok(())
}

/// Appends an item if `keep`, without a branch on that.
#[inline]
pub(super) fn push_if<T>(buffer: &mut Vec<T>, keep: bool, item: T) -> Result<(), SearchError> {
    let len = buffer.len();
    push(buffer, item)?;
    buffer.truncate(len + usize::from(keep));
    Ok(())
}

#[cold]
#[inline(never)]
fn grown<T>(mut buffer: Vec<T>) -> Vec<T> {
    let len = (FIRST_BYTES / size_of::<T>().max(1)).max(2 * buffer.len()).max(1);
    _ = reserve_total(&mut buffer, len);
    buffer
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
