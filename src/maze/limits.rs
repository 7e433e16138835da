//! The sizes past which input is refused. The types that they limit document them.

pub(super) const MAX_CELLS: u64 = 1 << 30;
pub(super) const MAX_BYTES: u64 = 3 << 30;
pub(super) const MAX_PIXELS: u64 = 1 << 28;
pub(super) const MAX_HARDENED_CELLS: u64 = 1 << 24;
pub(super) const MAX_HARDENED_COUNT: usize = 1_000;
