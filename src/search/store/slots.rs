//! The index of the hash table: from a state's digest to the ids that it may have.
//!
//! A slot is 32 bits. The low ones hold an id plus one, and those that the id does not need hold more of
//! the digest, so a lookup rarely compares a wrong state. At four bytes a slot the table can be kept
//! sparse, and a lookup of a new state usually reads one empty slot.

use std::hint::select_unpredictable;

use super::hash::{Digest, GOLDEN};
use super::{Id, prefetch};
use crate::search::SearchError;
use crate::search::growth::reserve_total;

/// The slots from one stride to the next, in units of 2⁻⁶⁴. It is irrational, √(4/3), so that
/// multiples of a round number do not share slots.
const SPACING: u128 = 0x1_279a_7459_0331_c4d2;

/// The empty slot where a new state belongs, and the tag that it gets there.
#[derive(Clone, Copy)]
pub(in crate::search) struct Vacancy {
    at: usize,
    tag: u32,
}

/// Three times a power of two of slots, or none.
#[derive(Default)]
pub(super) struct Slots {
    /// Zero is an empty slot.
    slots: Vec<u32>,
    /// The distance from one stride to the next, as a share of 2⁶⁴.
    stride: u64,
    /// The bits of a slot that no id needs.
    tag_mask: u32,
    capacity: usize,
}

impl Slots {
    /// How many states fit.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The least capacity that there can be for this many states: seven eighths of a power of two.
    #[inline]
    pub(super) fn capacity_for(states: usize) -> usize {
        states.div_ceil(7).next_power_of_two().max(8) * 7
    }

    /// Empties the slots, and gives them a capacity that `capacity_for` has returned. They fill to 29%,
    /// or to 58% if `is_dense`. If memory runs out, they stay as they were.
    #[inline]
    pub(super) fn reset(&mut self, capacity: usize, is_dense: bool) -> Result<(), SearchError> {
        let len = (capacity / 7).saturating_mul(if is_dense { 12 } else { 24 });
        reserve_total(&mut self.slots, len)?;
        self.slots.clear();
        self.slots.resize(len, 0);
        self.stride = ((SPACING / 3) as u64 >> len.trailing_zeros()) | 1;
        (self.capacity, self.tag_mask) = (capacity, !((capacity / 7 * 8 - 1) as u32));
        Ok(())
    }

    /// The first id with this digest that `is_it` accepts, or else where a new one belongs. `is_it` is
    /// also given numbers that are no ids, and are too large to be.
    #[inline]
    pub(super) fn probe(&self, digest: Digest, is_it: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let (mut at, tag) = self.home(digest);
        let mut tries = 0;
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(Vacancy { at, tag });
            }
            let id = (slot ^ tag).wrapping_sub(1);
            if is_it(id) {
                return Ok(id);
            }
            tries += 1;
            at = self.next(at, digest, tries);
        }
    }

    #[inline]
    pub(super) fn fill(&mut self, Vacancy { at, tag }: Vacancy, id: Id) {
        self.slots[at] = tag | (id + 1);
    }

    /// Empties the slot of `id`. Returns whether it was to be found, which it is unless its hash has changed.
    pub(super) fn erase(&mut self, digest: Digest, id: Id) -> bool {
        let (mut at, tag) = self.home(digest);
        for tries in 1..1000 {
            if self.slots[at] == tag | (id + 1) {
                self.slots[at] = 0;
                return true;
            }
            at = self.next(at, digest, tries);
        }
        false
    }

    #[inline]
    pub(super) fn prefetch(&self, digest: Digest) {
        prefetch(&self.slots, self.home(digest).0);
    }

    /// The id that a lookup will probably compare, or else zero. It has no branch to mispredict.
    #[inline]
    pub(super) fn likely_id(&self, digest: Digest) -> Id {
        let (at, tag) = self.home(digest);
        let first_tried = self.slots[at & !3..][..4].iter();
        let id = first_tried.map(|slot| (slot ^ tag).wrapping_sub(1)).fold(Id::MAX, Id::min);
        select_unpredictable(id & self.tag_mask == 0, id, 0)
    }

    /// The first slot to try, and the tag.
    #[inline]
    fn home(&self, digest: Digest) -> (usize, u32) {
        let (at, fraction) = self.locate(digest.place(self.stride));
        (at, fraction & self.tag_mask)
    }

    /// The slot to try after so many. The first few are nearby, and mostly share a cache line.
    #[inline]
    fn next(&self, at: usize, digest: Digest, tries: u32) -> usize {
        // Where a state has neighbours, they fill the nearby slots.
        let nearby = if digest.is_local { 2 } else { 8 };
        if tries & (nearby - 1) != 0 {
            return at ^ (tries & tries.wrapping_neg()) as usize;
        }
        // A multiple of an irrational number comes near every place in the end.
        let scattered = digest.bits().wrapping_mul(GOLDEN);
        self.locate(scattered.wrapping_add(u64::from(tries).wrapping_mul(GOLDEN))).0
    }

    /// The slot that is this share of 2⁶⁴ into the table, and the fraction of a slot that is left over.
    #[inline]
    fn locate(&self, place: u64) -> (usize, u32) {
        let product = u128::from(place) * self.slots.len() as u128;
        ((product >> 64) as usize, (product >> 32) as u32)
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;
    use std::hash::Hash;

    use ordered_float::OrderedFloat;

    use super::*;

    /// The mean number of slots tried in storing 14,000 states, which all but fill their table.
    fn mean_probes<State: Hash>(state: impl Fn(u64) -> State) -> f64 {
        let (mut slots, tried) = (Slots::default(), std::cell::Cell::new(0));
        slots.reset(Slots::capacity_for(14_000), false).unwrap();
        for n in 0..14_000 {
            let count = |_| tried.replace(tried.get() + 1) == u32::MAX;
            let vacancy = slots.probe(Digest::local(&state(n)), count).unwrap_err();
            slots.fill(vacancy, n as Id);
        }
        1.0 + f64::from(tried.get()) / 14_000.0
    }

    #[test]
    fn dense_states_seldom_collide() {
        assert_eq!(mean_probes(|n| n), 1.0);
        assert_eq!(mean_probes(|n| (n % 100, n / 100)), 1.0);
        assert_eq!(mean_probes(|n| (n % 100) << 32 | (n / 100)), 1.0);
        assert_eq!(mean_probes(|n| (n as i32 % 100 - 50, n as i32 / 100 - 70)), 1.0);
        assert!(mean_probes(|n| (n % 25, n / 25 % 25, n / 625)) < 1.1);
    }

    #[test]
    fn no_regular_states_pile_up() {
        let sign = |bits: u64| if bits & 1 == 1 { -1.0_f64 } else { 1.0 };
        for shift in 7..=50 {
            let means = [
                mean_probes(|n| n << shift),
                mean_probes(|n| (n / 128) << shift | (n % 128)),
                mean_probes(|n| ((n / 128) << shift, (n % 128) << shift)),
                mean_probes(|n| (n, shift)),
                mean_probes(|n| ((n / 128) << shift, 0, (n % 128) << shift, 0, 1)),
                mean_probes(|n| (n as f64 / f64::from(shift)).to_bits()),
                mean_probes(|n| ((n % 16) << 60, (n / 16 % 16) << 60, (n / 256) << 58, shift)),
                mean_probes(|n| ((n % 128) << 57, (n / 128) << 57)),
                mean_probes(|n| -> [_; 16] { from_fn(|at| OrderedFloat(sign(n >> at))) }),
                mean_probes(|n| format!("{n:0width$}", width = shift as usize)),
            ];
            assert!(means.iter().all(|&mean| mean < 3.5), "{shift}: {means:?}");
        }
    }
}
