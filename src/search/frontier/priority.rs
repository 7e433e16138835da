//! The frontier of the best-first engines: least key, then greatest cost, then the newest.
//!
//! Keys mostly rise as a search goes on, and new ones lie a little above the least. So keys are cut
//! into buckets of equal width, and an entry waits in one of three places:
//!
//! - `near` holds the current bucket, sorted, and is used as a stack. With uniform steps and a
//!   consistent heuristic, a successor that belongs there belongs on top.
//! - `ring` holds the next buckets as unsorted lists, so a push takes constant time. A bucket is
//!   sorted once, when it becomes current.
//! - `heap` holds whatever fits neither: keys beyond the ring, and entries that belong deep in `near`.
//!
//! Every comparison that decides the order is exact, so the width affects only speed. The frontier
//! counts the work that a poor width wastes, and when that adds up it picks a new width from the
//! keys that it holds. That serves small integers, wide ranges and floats alike, and the worst case
//! is a binary heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::ring::Ring;
use crate::search::memory::{push, reserve};
use crate::search::store::Id;
use crate::search::{Cost, SearchError};

/// How far down `near` an entry may be inserted.
const DEEPEST_INSERT: usize = 24;
/// A bucket with more entries than this, and more than one key, is too wide.
const CROWDED: usize = 12;
/// The waste that triggers a search's first change of width.
const FIRST_PATIENCE: usize = 48;

/// A waiting state. The greatest entry is the one to expand next.
#[derive(Clone, Copy)]
pub(in crate::search) struct Entry<K, C> {
    pub(in crate::search) key: K,
    pub(in crate::search) cost: C,
    pub(in crate::search) serial: u32,
    pub(in crate::search) id: Id,
}

impl<K: Cost, C: Cost> Entry<K, C> {
    /// Whether this entry leaves after `other`. It has no branches, as ties are frequent and erratic.
    #[inline(always)]
    fn follows(&self, other: &Self) -> bool {
        let loses_tie =
            (self.cost < other.cost) | ((self.cost == other.cost) & (self.serial < other.serial));
        (self.key > other.key) | ((self.key == other.key) & loses_tie)
    }
}

impl<K: Cost, C: Cost> Ord for Entry<K, C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.follows(other) { Ordering::Less } else { other.follows(self).cmp(&false) }
    }
}

impl<K: Cost, C: Cost> PartialOrd for Entry<K, C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        self.follows(other)
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        !other.follows(self)
    }
}

impl<K: Cost, C: Cost> PartialEq for Entry<K, C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: Cost, C: Cost> Eq for Entry<K, C> {}

/// A priority queue of entries with keys `K` and costs `C`.
pub(in crate::search) struct PriorityFrontier<K, C> {
    /// Entries in bucket `current` or below, the next to leave last.
    near: Vec<Entry<K, C>>,
    ring: Ring<Entry<K, C>>,
    heap: BinaryHeap<Entry<K, C>>,
    current: i64,
    /// Buckets in one unit of key. At zero, as it is at first, everything is in one bucket.
    scale: f64,
    serial: u32,
    waste: usize,
    patience: usize,
}

impl<K: Cost, C: Cost> Default for PriorityFrontier<K, C> {
    #[inline]
    fn default() -> Self {
        Self {
            near: Vec::new(),
            ring: Ring::default(),
            heap: BinaryHeap::new(),
            current: 0,
            scale: 0.0,
            serial: 0,
            waste: 0,
            patience: FIRST_PATIENCE,
        }
    }
}

impl<K: Cost, C: Cost> PriorityFrontier<K, C> {
    /// Empties the frontier. The width stays, as the next search may well be like the last.
    #[inline]
    pub(in crate::search) fn clear(&mut self) {
        self.near.clear();
        self.ring.clear();
        self.heap.clear();
        (self.current, self.serial, self.waste, self.patience) = (0, 0, 0, FIRST_PATIENCE);
    }

    #[inline(always)]
    pub(in crate::search) fn push(&mut self, key: K, cost: C, id: Id) -> Result<(), SearchError> {
        self.serial = self.serial.wrapping_add(1);
        self.place(Entry { key, cost, serial: self.serial, id })
    }

    /// The entry to expand next.
    #[inline(always)]
    pub(in crate::search) fn peek(&mut self) -> Result<Option<Entry<K, C>>, SearchError> {
        if self.waste > self.patience {
            self.retune()?;
        }
        if self.near.is_empty() {
            self.open_next_bucket()?;
        }
        if self.heap.peek().is_some_and(|best| self.near.last().is_none_or(|top| top.follows(best)))
        {
            self.promote_from_heap()?;
        }
        Ok(self.near.last().copied())
    }

    /// Removes the entry that `peek` has just returned.
    #[inline(always)]
    pub(in crate::search) fn discard_peeked(&mut self) {
        self.near.pop();
    }

    #[inline(always)]
    fn bucket(&self, key: K) -> i64 {
        (key.as_f64() * self.scale) as i64
    }

    #[inline(always)]
    fn place(&mut self, entry: Entry<K, C>) -> Result<(), SearchError> {
        let bucket = self.bucket(entry.key);
        if bucket <= self.current {
            if self.near.last().is_none_or(|top| top.follows(&entry)) {
                push(&mut self.near, entry)
            } else {
                self.insert_near(entry)
            }
        } else if bucket.wrapping_sub(self.current) as u64 <= self.ring.len() as u64 {
            self.ring.push(bucket as usize, entry)
        } else {
            self.spill(entry)
        }
    }

    #[inline]
    fn insert_near(&mut self, entry: Entry<K, C>) -> Result<(), SearchError> {
        let top = self.near.len();
        if top > DEEPEST_INSERT && entry.follows(&self.near[top - DEEPEST_INSERT]) {
            return self.spill(entry);
        }
        push(&mut self.near, entry)?;
        let near = self.near.as_mut_slice();
        let mut at = top;
        while at > 0 && entry.follows(&near[at - 1]) {
            near[at] = near[at - 1];
            at -= 1;
        }
        near[at] = entry;
        self.waste += (top - at) / 4;
        Ok(())
    }

    #[inline(never)]
    fn spill(&mut self, entry: Entry<K, C>) -> Result<(), SearchError> {
        self.heap.try_reserve(1).map_err(|_| SearchError::OutOfMemory)?;
        self.heap.push(entry);
        self.waste += 4;
        Ok(())
    }

    #[inline(never)]
    fn promote_from_heap(&mut self) -> Result<(), SearchError> {
        let Some(entry) = self.heap.pop() else { return Ok(()) };
        if self.near.is_empty() {
            // The ring is empty too, so it can move on to where the search is.
            self.current = self.bucket(entry.key);
        }
        push(&mut self.near, entry)
    }

    #[inline]
    fn open_next_bucket(&mut self) -> Result<(), SearchError> {
        let Some(skipped) =
            self.ring.take_first((self.current as usize).wrapping_add(1), &mut self.near)?
        else {
            return Ok(());
        };
        self.current += skipped as i64 + 1;
        self.waste += skipped / 256;
        let len = self.near.len();
        if len > 1 {
            self.near.sort_unstable();
            if len > CROWDED && self.near[0].key != self.near[len - 1].key {
                self.waste += len;
            }
        }
        Ok(())
    }

    /// Picks a width that gives each distinct key about one bucket, and files every entry again.
    #[cold]
    fn retune(&mut self) -> Result<(), SearchError> {
        let mut bucket = 0;
        while let Some(skipped) = self.ring.take_first(bucket, &mut self.near)? {
            bucket += skipped;
        }
        self.ring.clear();
        reserve(&mut self.near, self.heap.len())?;
        self.near.extend(self.heap.drain());
        self.near.sort_unstable();
        // Doubling the patience bounds the time spent here when no width helps.
        (self.waste, self.patience) = (0, (2 * self.patience).max(4 * self.near.len()));
        let Some(least) = self.near.last().map(|entry| entry.key) else { return Ok(()) };

        let spread_to = |at: usize| self.near[at].key.as_f64() - least.as_f64();
        // A few huge keys must not stretch the ring: they can wait in the heap.
        let typical = spread_to(self.near.len() / 8);
        let spread = if typical > 0.0 { spread_to(0).min(4.0 * typical) } else { spread_to(0) };
        let distinct = self.near.chunk_by(|a, b| a.key == b.key).count();
        self.ring.resize((8 * distinct).next_power_of_two().clamp(64, 1 << 18))?;
        let scale = self.ring.len() as f64 / (3.0 * spread);
        if scale.is_finite() {
            self.scale = scale;
        }
        self.current = self.bucket(least);

        let later = self.near.partition_point(|entry| self.bucket(entry.key) > self.current);
        for at in (0..later).rev() {
            self.place(self.near[at])?;
        }
        self.near.drain(..later);
        self.waste = 0;
        Ok(())
    }
}
