//! Hints to the compiler.

/// Marks a branch as seldom taken, like `std::hint::cold_path`, which needs Rust 1.95.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}
