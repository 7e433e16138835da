//! The unsorted buckets of the priority frontier.

use crate::search::SearchError;
use crate::search::growth::{push, reserve_total};

const END: u32 = u32::MAX;

/// A circle of buckets. Their lists share one arena, so a warm ring allocates nothing however its
/// entries are spread.
#[derive(Debug)]
pub(super) struct Ring<T> {
    /// The first link of each bucket; a power of two in length.
    heads: Vec<u32>,
    /// One bit for each bucket that is not empty.
    occupied: Vec<u64>,
    links: Vec<(T, u32)>,
    free: u32,
    count: usize,
}

impl<T> Default for Ring<T> {
    fn default() -> Self {
        Self { heads: Vec::new(), occupied: Vec::new(), links: Vec::new(), free: END, count: 0 }
    }
}

impl<T: Copy> Ring<T> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        if self.count > 0 {
            for (bits, heads) in self.occupied.iter_mut().zip(self.heads.chunks_exact_mut(64)) {
                if std::mem::take(bits) != 0 {
                    heads.fill(END);
                }
            }
        }
        self.links.clear();
        (self.free, self.count) = (END, 0);
    }

    pub(super) fn provision(&mut self, buckets: usize, items: usize) -> Result<(), SearchError> {
        reserve_total(&mut self.heads, buckets)?;
        reserve_total(&mut self.occupied, buckets / 64)?;
        reserve_total(&mut self.links, items)
    }

    /// Changes the number of buckets of an empty ring.
    pub(super) fn resize(&mut self, len: usize) -> Result<(), SearchError> {
        self.provision(len, 0)?;
        self.heads.resize(len, END);
        self.occupied.resize(len / 64, 0);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bucket: usize, item: T) -> Result<(), SearchError> {
        let at = bucket & (self.len() - 1);
        let link = (item, self.heads[at]);
        if let Some(vacant) = self.links.get_mut(self.free as usize) {
            self.heads[at] = self.free;
            self.free = std::mem::replace(vacant, link).1;
        } else {
            self.heads[at] = self.links.len() as u32;
            push(&mut self.links, link)?;
        }
        self.occupied[at / 64] |= 1 << (at % 64);
        self.count += 1;
        Ok(())
    }

    /// Moves the first occupied bucket from `bucket` onward to `into`, newest first. Returns how
    /// many empty buckets came before it.
    #[inline(always)]
    pub(super) fn take_first(
        &mut self,
        bucket: usize,
        into: &mut Vec<T>,
    ) -> Result<Option<usize>, SearchError> {
        if self.count == 0 {
            return Ok(None);
        }
        let mask = self.len() - 1;
        let mut at = bucket & mask;
        let mut bits = self.occupied[at / 64] >> (at % 64);
        while bits == 0 {
            at = ((at | 63) + 1) & mask;
            bits = self.occupied[at / 64];
        }
        at += bits.trailing_zeros() as usize;
        self.occupied[at / 64] &= !(1 << (at % 64));

        let before = into.len();
        let first = std::mem::replace(&mut self.heads[at], END);
        let mut link = &mut self.links[first as usize];
        loop {
            push(into, link.0)?;
            if link.1 == END {
                break;
            }
            let next = link.1 as usize;
            link = &mut self.links[next];
        }
        link.1 = std::mem::replace(&mut self.free, first);
        self.count -= into.len() - before;
        Ok(Some(at.wrapping_sub(bucket) & mask))
    }
}
