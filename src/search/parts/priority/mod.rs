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

mod entry;
mod ring;

use std::collections::BinaryHeap;

pub use entry::Entry;
use entry::Sorter;
use ring::Ring;

use super::{Frontier, Labels, Tree};
use crate::search::growth::{push, reserve, reserve_total};
use crate::search::store::Id;
use crate::search::{Cost, SearchError};

/// How far down `near` an entry may be inserted.
const DEEPEST_INSERT: usize = 24;
/// How far down is no waste, since a small frontier is best kept as one sorted list.
const FREE_INSERT: usize = 8;
/// In a frontier this long, few new entries belong among the next few.
const LONG: usize = 1024;
/// The waste that triggers a search's first change of width.
const FIRST_PATIENCE: usize = 6;

/// How many keys a change of width looks at.
const SAMPLE: usize = 128;

/// The size of a ring in which most of this many keys have a bucket to themselves. A large ring is
/// denser, to stay in cache.
fn buckets_for(keys: usize) -> usize {
    (32 * keys).min((8 * keys).max(1 << 13)).next_power_of_two().clamp(64, 1 << 18)
}

/// A frontier that gives the state with the least key `K`, then the greatest cost `C`, then the newest.
///
/// It sorts keys into buckets whose width it finds for itself, so that adding and removing a state
/// mostly take constant time, and at worst that of a binary heap.
#[derive(Debug)]
pub struct PriorityFrontier<K, C> {
    /// Entries in bucket `current` or below, the next to leave last.
    near: Vec<Entry<K, C>>,
    ring: Ring<Entry<K, C>>,
    heap: BinaryHeap<Entry<K, C>>,
    sorter: Sorter<K, C>,
    /// Empty but while entries are being gathered.
    spare: Vec<Entry<K, C>>,
    current: i64,
    /// A key in bucket `current` or below.
    floor: K,
    /// Buckets in one unit of key. At zero, as it is at first, everything is in one bucket.
    scale: f64,
    serial: u32,
    /// Entries now, and the most that there have ever been.
    len: usize,
    peak: usize,
    provisioned: usize,
    waste: usize,
    patience: usize,
    /// The serial number at which the count of waste began.
    wasting_since: u32,
}

impl<K: Cost, C: Cost> Default for PriorityFrontier<K, C> {
    #[inline]
    fn default() -> Self {
        Self {
            near: Vec::new(),
            ring: Ring::default(),
            heap: BinaryHeap::new(),
            sorter: Sorter::default(),
            spare: Vec::new(),
            current: 0,
            floor: K::ZERO,
            scale: 0.0,
            serial: 0,
            len: 0,
            peak: 0,
            provisioned: 0,
            waste: 0,
            patience: FIRST_PATIENCE,
            wasting_since: 0,
        }
    }
}

impl<K: Cost, C: Cost> Frontier for PriorityFrontier<K, C> {
    /// The width of a bucket stays, as the next search may well be like the last.
    #[inline]
    fn clear(&mut self) {
        self.near.clear();
        self.ring.clear();
        self.heap.clear();
        (self.floor, self.wasting_since, self.len) = (K::ZERO, 0, 0);
        (self.current, self.serial, self.waste, self.patience) = (0, 0, 0, FIRST_PATIENCE);
    }

    /// Removes the entry that [`peek`](Self::peek) has just returned.
    #[inline]
    fn remove_next(&mut self) {
        self.len -= usize::from(self.near.pop().is_some());
    }

    #[inline]
    fn upcoming(&mut self) -> impl Iterator<Item = Id> + Clone {
        if self.near.len() < FREE_INSERT && self.len > LONG {
            // If memory is short, the push that needs it will say so.
            _ = self.open_early();
        }
        self.near.iter().rev().map(|entry| entry.id)
    }

    fn reserve(&mut self, states: usize) {
        // If memory is short, the push that needs it will say so.
        _ = self.ring.provision(0, states).and(reserve_total(&mut self.near, states));
    }
}

/// A tree that keeps costs `C`, and whose frontier is ordered by keys `K`.
pub type PriorityTree<K, C> = Tree<PriorityFrontier<K, C>, C>;

impl<K: Cost, C: Cost> PriorityTree<K, C> {
    /// The entry to expand next. It drops those whose states have had a cheaper path since.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn best(&mut self) -> Result<Option<Entry<K, C>>, SearchError> {
        self.frontier.best(&self.labels)
    }
}

impl<K: Cost, C: Cost> PriorityFrontier<K, C> {
    /// How many entries there are. A state that has had a cheaper path since counts again.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Gives every buffer room for the most entries so far. Where entries wait depends on the width,
    /// so without this a later search could allocate though it is no larger.
    #[inline]
    pub fn keep_warm(&mut self) {
        if self.peak > self.provisioned {
            self.provisioned = self.peak.next_power_of_two();
            let len = self.provisioned;
            // If memory is short, the search that needs it will say so.
            _ = self.heap.try_reserve(len - self.heap.len());
            _ = reserve_total(&mut self.near, len);
            _ = reserve_total(&mut self.spare, len);
            _ = self.ring.provision(buckets_for(len), len).and(self.sorter.provision(len));
        }
    }

    /// Adds a state.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn push(&mut self, key: K, cost: C, id: Id) -> Result<(), SearchError> {
        self.serial = self.serial.wrapping_add(1);
        self.len += 1;
        self.peak = self.peak.max(self.len);
        let serial = self.serial;
        // The commonest case needs no bucket, whose arithmetic would delay this unpredictable branch.
        if key > self.floor {
            let bucket = self.bucket(key);
            if bucket > self.current {
                return if self.fits_ring(bucket) {
                    self.ring.push(bucket as usize, Entry { key, cost, serial, id })
                } else {
                    self.spill(key, cost, id)
                };
            }
        }
        // The new entry is the newest, so it wins a full tie.
        if self
            .near
            .last()
            .is_none_or(|top| (key < top.key) | ((key == top.key) & (cost >= top.cost)))
        {
            push(&mut self.near, Entry { key, cost, serial, id })
        } else {
            self.insert_near(key, cost, id)
        }
    }

    /// The greatest entry whose cost is still that in its state's label. It drops those before it.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn best(&mut self, labels: &Labels<C>) -> Result<Option<Entry<K, C>>, SearchError> {
        while let Some(entry) = self.peek()? {
            if entry.cost == labels.cost(entry.id) {
                return Ok(Some(entry));
            }
            self.remove_next();
        }
        Ok(None)
    }

    /// The greatest entry.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn peek(&mut self) -> Result<Option<Entry<K, C>>, SearchError> {
        if self.near.is_empty() {
            self.open_next_bucket()?;
        }
        if self.heap.peek().is_some_and(|best| self.near.last().is_none_or(|top| top.follows(best)))
        {
            self.promote_from_heap()?;
        }
        Ok(self.near.last().copied())
    }

    /// Whether another entry's key may be within `slack` of that which [`peek`](Self::peek) has just
    /// returned. It is much quicker than [`tie_within`](Self::tie_within).
    #[inline]
    pub fn may_tie_within(&self, slack: f64) -> bool {
        let [others @ .., least] = &self.near[..] else { return false };
        let limit = least.key.as_f64() + slack;
        let is_tied = |entry: &Entry<K, C>| entry.key.as_f64() <= limit;
        others.last().is_some_and(is_tied)
            || self.heap.peek().is_some_and(is_tied)
            || (limit * self.scale) as i64 > self.current
    }

    /// Gives the least key to every entry whose own is within `slack` of it, so that they tie.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline]
    pub fn tie_within(&mut self, slack: f64) -> Result<(), SearchError> {
        let Some(least) = self.peek()? else { return Ok(()) };
        self.near.pop();
        let is_tied = |entry: &Entry<K, C>| entry.key.as_f64() <= least.key.as_f64() + slack;
        if self.peek()?.as_ref().is_some_and(is_tied) {
            let mut tied = std::mem::take(&mut self.spare);
            push(&mut tied, least)?;
            while let Some(entry) = self.peek()?.filter(is_tied) {
                self.near.pop();
                push(&mut tied, Entry { key: least.key, ..entry })?;
            }
            tied.sort_unstable();
            reserve(&mut self.near, tied.len())?;
            self.near.append(&mut tied);
            self.spare = tied;
            return Ok(());
        }
        push(&mut self.near, least)
    }

    #[inline]
    fn bucket(&self, key: K) -> i64 {
        (key.as_f64() * self.scale) as i64
    }

    /// Whether the ring reaches `bucket`, which is after the current one.
    #[inline]
    fn fits_ring(&self, bucket: i64) -> bool {
        bucket.wrapping_sub(self.current) as u64 <= self.ring.len() as u64
    }

    /// This and `spill` take the new entry in pieces. Passed whole it would be built in memory, and
    /// reading that back stalls the common cases too.
    #[inline]
    fn insert_near(&mut self, key: K, cost: C, id: Id) -> Result<(), SearchError> {
        let (entry, top) = (Entry { key, cost, serial: self.serial, id }, self.near.len());
        if top > DEEPEST_INSERT && entry.follows(&self.near[top - DEEPEST_INSERT]) {
            return self.spill(key, cost, id);
        }
        push(&mut self.near, entry)?;
        let near = self.near.as_mut_slice();
        let mut at = top;
        while at > 0 && entry.follows(&near[at - 1]) {
            near[at] = near[at - 1];
            at -= 1;
        }
        near[at] = entry;
        self.note_waste((top - at).saturating_sub(FREE_INSERT))
    }

    #[inline(never)]
    fn spill(&mut self, key: K, cost: C, id: Id) -> Result<(), SearchError> {
        self.heap.try_reserve(1).map_err(|_| SearchError::OutOfMemory)?;
        self.heap.push(Entry { key, cost, serial: self.serial, id });
        self.note_waste(4)
    }

    #[inline]
    fn note_waste(&mut self, waste: usize) -> Result<(), SearchError> {
        self.waste += waste;
        if self.waste > self.patience { self.retune() } else { Ok(()) }
    }

    #[inline(never)]
    fn promote_from_heap(&mut self) -> Result<(), SearchError> {
        let Some(entry) = self.heap.pop() else { return Ok(()) };
        if self.near.is_empty() {
            // The ring is empty too, so it can move on to where the search is.
            (self.current, self.floor) = (self.bucket(entry.key), entry.key);
        }
        push(&mut self.near, entry)
    }

    #[inline(always)]
    fn open_next_bucket(&mut self) -> Result<(), SearchError> {
        let Some(skipped) =
            self.ring.take_first((self.current as usize).wrapping_add(1), &mut self.near)?
        else {
            return Ok(());
        };
        self.current += skipped as i64 + 1;
        if let [only] = &self.near[..] {
            self.floor = only.key;
            return self.note_waste(skipped / 128);
        }
        self.sort_bucket()
    }

    /// Opens buckets before their turn, until `near` has enough entries to look ahead at.
    fn open_early(&mut self) -> Result<(), SearchError> {
        let mut later = std::mem::take(&mut self.spare);
        while later.len() < 2 * FREE_INSERT
            && let Some(skipped) =
                self.ring.take_first((self.current as usize).wrapping_add(1), &mut later)?
        {
            self.current += skipped as i64 + 1;
        }
        self.sorter.sort(&mut later)?;
        self.floor = later.first().map_or(self.floor, |last| last.key);
        reserve(&mut self.near, later.len())?;
        self.near.splice(..0, later.drain(..));
        self.spare = later;
        Ok(())
    }

    #[inline(never)]
    fn sort_bucket(&mut self) -> Result<(), SearchError> {
        let len = self.near.len();
        self.sorter.sort(&mut self.near)?;
        self.floor = self.near[0].key;
        let crowding = if self.floor == self.near[len - 1].key { 0 } else { len - 1 };
        self.note_waste(crowding)
    }

    /// Picks a width that gives each distinct key about one bucket, and files every entry again.
    #[cold]
    fn retune(&mut self) -> Result<(), SearchError> {
        let pushes = self.serial.wrapping_sub(self.wasting_since) as usize;
        self.wasting_since = self.serial;
        if 3 * std::mem::take(&mut self.waste) < pushes {
            return Ok(());
        }
        let mut bucket = 0;
        while let Some(skipped) = self.ring.take_first(bucket, &mut self.near)? {
            bucket += skipped;
        }
        self.ring.clear();
        reserve(&mut self.near, self.heap.len())?;
        self.near.extend(self.heap.drain());
        // Doubling the patience bounds the time spent here when no width helps.
        self.patience = (2 * self.patience).max(8 * self.near.len());
        let keys = self.near.iter().map(|entry| entry.key);
        let Some(least) = keys.reduce(|least, key| if key < least { key } else { least }) else {
            return Ok(());
        };
        let (spread, distinct) = survey(&self.near, least);
        self.ring.resize(buckets_for(distinct))?;
        let scale = self.ring.len() as f64 / (3.0 * spread);
        if scale.is_finite() {
            self.scale = scale;
        }
        (self.current, self.floor) = (self.bucket(least), least);

        let mut kept = 0;
        for at in 0..self.near.len() {
            let (entry, bucket) = (self.near[at], self.bucket(self.near[at].key));
            if bucket <= self.current {
                self.near[kept] = entry;
                kept += 1;
            } else if self.fits_ring(bucket) {
                self.ring.push(bucket as usize, entry)?;
            } else {
                self.heap.try_reserve(1).map_err(|_| SearchError::OutOfMemory)?;
                self.heap.push(entry);
            }
        }
        self.near.truncate(kept);
        self.sorter.sort(&mut self.near)
    }
}

/// From a sample of `entries`: how far above `least` the ring should reach, and about how many
/// distinct keys there are.
fn survey<K: Cost, C>(entries: &[Entry<K, C>], least: K) -> (f64, usize) {
    let mut sample = [0.0; SAMPLE];
    let sample = &mut sample[..entries.len().min(SAMPLE)];
    let (count, stride) = (sample.len(), entries.len() / sample.len());
    for (spread, entry) in sample.iter_mut().zip(entries.iter().step_by(stride)) {
        *spread = entry.key.as_f64() - least.as_f64();
    }
    sample.sort_unstable_by(f64::total_cmp);
    // Huge keys must not stretch the ring: they can wait in the heap.
    let reaches = [(count - 1, 1.0), (count - 1 - count / 8, 4.0), (count / 8, 64.0)];
    let reaches = reaches.map(|(at, times)| sample[at] * times).into_iter();
    let spread = reaches.filter(|&reach| reach > 0.0).reduce(f64::min).unwrap_or(0.0);
    let distinct = sample.chunk_by(|a, b| a == b).count();
    // The keys met only once stand for those that the sample missed.
    let rare = sample.chunk_by(|a, b| a == b).filter(|same| same.len() == 1).count();
    (spread, distinct + if 2 * rare > count { rare * (stride - 1) } else { rare })
}
