//! An entry of the priority frontier, and the order of entries.

use std::cmp::Ordering;

use crate::search::growth::{reserve, reserve_total};
use crate::search::store::Id;
use crate::search::{Cost, SearchError};

/// A waiting state. The greatest entry is the one to expand next: that with the least key, then the
/// greatest cost, then the greatest serial number.
#[derive(Clone, Copy, Debug)]
pub struct Entry<K, C> {
    /// What the state is ordered by.
    pub key: K,
    /// The cost of the path to it.
    pub cost: C,
    /// How many entries came before this one.
    pub serial: u32,
    /// The state.
    pub id: Id,
}

impl<K: Cost, C: Cost> Entry<K, C> {
    /// Whether this entry leaves after `other`. It has no branches, as ties are frequent and erratic.
    #[inline]
    pub(super) fn follows(&self, other: &Self) -> bool {
        let loses_tie =
            (self.cost < other.cost) | ((self.cost == other.cost) & (self.serial < other.serial));
        (self.key > other.key) | ((self.key == other.key) & loses_tie)
    }
}

impl<K: Cost, C: Cost> Ord for Entry<K, C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.follows(other) { Ordering::Less } else { other.follows(self).cmp(&false) }
    }
}

impl<K: Cost, C: Cost> PartialOrd for Entry<K, C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        self.follows(other)
    }

    #[inline]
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

/// With costs any sparser than this, comparing is quicker than counting.
const BINS_PER_ENTRY: usize = 8;

/// Sorts the entries of a bucket, the next to leave last.
#[derive(Debug)]
pub(super) struct Sorter<K, C> {
    unsorted: Vec<Entry<K, C>>,
    bins: Vec<u32>,
}

impl<K, C> Default for Sorter<K, C> {
    fn default() -> Self {
        Self { unsorted: Vec::new(), bins: Vec::new() }
    }
}

impl<K: Cost, C: Cost> Sorter<K, C> {
    pub(super) fn provision(&mut self, entries: usize) -> Result<(), SearchError> {
        reserve_total(&mut self.unsorted, entries)?;
        reserve_total(&mut self.bins, BINS_PER_ENTRY * entries + 1)
    }

    /// Sorts `entries`, most quickly if they come newest first.
    #[inline]
    pub(super) fn sort(&mut self, entries: &mut [Entry<K, C>]) -> Result<(), SearchError> {
        if entries.len() > 8 && entries[0].key == entries[entries.len() - 1].key {
            self.distribute(entries)?;
        }
        entries.sort_unstable();
        Ok(())
    }

    /// A counting sort by cost, oldest first within a cost. For one key and whole costs close
    /// together, as with uniform steps, that is the final order, which a sort then only confirms.
    #[inline(never)]
    fn distribute(&mut self, entries: &mut [Entry<K, C>]) -> Result<(), SearchError> {
        let extend = |(least, most): (C, C), entry: &Entry<K, C>| {
            (
                if entry.cost < least { entry.cost } else { least },
                if entry.cost > most { entry.cost } else { most },
            )
        };
        let (least, most) = entries.iter().fold((entries[0].cost, entries[0].cost), extend);
        let span = most.as_f64() - least.as_f64();
        if !(1.0..=(BINS_PER_ENTRY * entries.len()) as f64).contains(&span) {
            return Ok(());
        }
        let bin = |entry: &Entry<K, C>| (entry.cost.as_f64() - least.as_f64()) as u32 as usize;
        self.bins.clear();
        reserve(&mut self.bins, span as usize + 1)?;
        self.bins.resize(span as usize + 1, 0);
        entries.iter().for_each(|entry| self.bins[bin(entry)] += 1);
        let mut end = 0;
        for count in &mut self.bins {
            end += *count;
            *count = end;
        }
        self.unsorted.clear();
        reserve(&mut self.unsorted, entries.len())?;
        self.unsorted.extend_from_slice(entries);
        for entry in &self.unsorted {
            let end = &mut self.bins[bin(entry)];
            *end -= 1;
            entries[*end as usize] = *entry;
        }
        Ok(())
    }
}
