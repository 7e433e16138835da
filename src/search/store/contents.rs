//! Fetching what a state keeps on the heap.
//!
//! Comparing a stored `Vec` or `String` waits for its buffer, after waiting for the state itself. Only
//! the state knows where that is, but it shows its hasher.

use std::hash::{Hash, Hasher};

use super::prefetch;

/// Starts to fetch the slices that `state` hashes, without reading them. Returns whether there are any.
#[inline]
pub(super) fn prefetch_slices(state: &impl Hash) -> bool {
    let mut fetcher = Fetcher { has_slices: false };
    state.hash(&mut fetcher);
    fetcher.has_slices
}

struct Fetcher {
    has_slices: bool,
}

macro_rules! ignore_integers {
    ($($method:ident: $integer:ty),+) => {$(
        #[inline]
        fn $method(&mut self, _: $integer) {}
    )+};
}

impl Hasher for Fetcher {
    // The signed ones call these.
    ignore_integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_usize: usize);

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        prefetch(bytes, 0);
        self.has_slices = true;
    }

    fn finish(&self) -> u64 {
        0
    }
}
