//! What an engine knows about each state, in an array that is reset in constant time.

use std::borrow::Borrow;
use std::ops::DerefMut;

use super::memory::{filled, push, reserve_exact};
use super::store::{Id, NO_PARENT, Store};
use super::{Cost, SearchError};

/// The cost that BFS and DFS keep for a state: none, so that a label is six bytes.
pub(super) type NoCost = [u8; 0];

/// A cost as a label keeps it.
pub trait Kept: Copy {
    const BLANK: Self;
}

impl<C: Cost> Kept for C {
    const BLANK: Self = C::ZERO;
}

impl Kept for NoCost {
    const BLANK: Self = [];
}

/// A cost, a parent and a mark. It is a tuple of primitives because `vec!` then knows a blank one to
/// be all zero bits, and the parent is in bytes so that no padding is needed.
type Label<G> = (G, [u8; 4], u16);

/// For each id: whether it is unseen, waiting or expanded, its parent, and its cost `G`.
#[expect(missing_debug_implementations, reason = "public only so that a sealed trait can name it")]
pub struct Table<Slots> {
    labels: Slots,
    /// The mark of a waiting state. One more means expanded, and anything less is left over from an
    /// earlier search.
    stamp: u16,
}

pub(super) type Labels<G> = Table<Vec<Label<G>>>;

/// Labels in the midst of an expansion. As a slice, their address and length stay in registers.
pub(super) type LabelsMut<'l, G> = Table<&'l mut [Label<G>]>;

impl<G> Default for Labels<G> {
    #[inline(always)]
    fn default() -> Self {
        Self { labels: Vec::new(), stamp: 0 }
    }
}

impl<G: Kept> Labels<G> {
    /// Makes every state unseen.
    #[inline]
    pub(super) fn reset(&mut self) {
        if self.stamp >= u16::MAX - 2 {
            // Reading first leaves untouched pages unallocated.
            self.labels.iter_mut().filter(|label| label.2 != 0).for_each(|label| label.2 = 0);
            self.stamp = 0;
        }
        self.stamp += 2;
    }

    /// Makes room for ids below `count`. If there is too little, none may be in use yet.
    #[inline]
    pub(super) fn cover_blank(&mut self, count: usize) -> Result<(), SearchError> {
        if self.labels.len() < count {
            self.labels = Vec::new();
            self.labels = filled((G::BLANK, [0; 4], 0), count)?;
        }
        Ok(())
    }

    /// Makes room for ids below `count`.
    #[inline(always)]
    pub(super) fn cover(&mut self, count: usize) -> Result<(), SearchError> {
        if self.labels.len() < count {
            // By value, so that these labels can stay in registers.
            self.labels = Self::grown(std::mem::take(&mut self.labels), count)
                .ok_or(SearchError::OutOfMemory)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grown(mut labels: Vec<Label<G>>, count: usize) -> Option<Vec<Label<G>>> {
        let len = count.next_multiple_of(if count <= 16 {
            16
        } else if count < 256 {
            64
        } else {
            256
        });
        let additional = len.next_power_of_two().max(64) - labels.len();
        reserve_exact(&mut labels, additional).ok()?;
        labels.resize(len, (G::BLANK, [0; 4], 0));
        Some(labels)
    }

    #[inline(always)]
    pub(super) fn lend(&mut self) -> LabelsMut<'_, G> {
        Table { labels: &mut self.labels, stamp: self.stamp }
    }
}

impl<G: Kept, Slots: DerefMut<Target = [Label<G>]>> Table<Slots> {
    #[inline(always)]
    pub(super) fn is_seen(&self, id: Id) -> bool {
        self.labels[id as usize].2 >= self.stamp
    }

    /// As `is_seen`, for an id that these labels may not cover yet.
    #[inline(always)]
    pub(super) fn has_seen(&self, id: Id) -> bool {
        self.labels.get(id as usize).is_some_and(|label| label.2 >= self.stamp)
    }

    /// Whether a new path to `id` should be queued: the state is unseen, or the path is cheaper and
    /// the state is still waiting or may be reopened. It is one comparison, so one branch to predict.
    #[inline(always)]
    pub(super) fn admits(&self, id: Id, is_cheaper: bool, reopens: bool) -> bool {
        u32::from(self.labels[id as usize].2)
            < u32::from(self.stamp) + (u32::from(is_cheaper) << u32::from(reopens))
    }

    #[inline(always)]
    pub(super) fn is_waiting(&self, id: Id) -> bool {
        self.labels[id as usize].2 == self.stamp
    }

    #[inline(always)]
    pub(super) fn is_expanded(&self, id: Id) -> bool {
        self.labels[id as usize].2 > self.stamp
    }

    #[inline(always)]
    pub(super) fn parent(&self, id: Id) -> Id {
        Id::from_ne_bytes(self.labels[id as usize].1)
    }

    #[inline(always)]
    pub(super) fn cost(&self, id: Id) -> G {
        self.labels[id as usize].0
    }

    #[inline(always)]
    pub(super) fn mark_waiting(&mut self, id: Id) {
        self.labels[id as usize].2 = self.stamp;
    }

    /// Marks an unseen state as waiting and leaves others as they are, without a branch.
    #[inline(always)]
    pub(super) fn mark_seen(&mut self, id: Id) {
        let mark = &mut self.labels[id as usize].2;
        *mark = self.stamp.max(*mark);
    }

    /// Its parent stays.
    #[inline(always)]
    pub(super) fn mark_unseen(&mut self, id: Id) {
        self.labels[id as usize].2 = 0;
    }

    #[inline(always)]
    pub(super) fn mark_expanded(&mut self, id: Id) {
        self.labels[id as usize].2 = self.stamp + 1;
    }

    #[inline(always)]
    pub(super) fn set_parent(&mut self, id: Id, parent: Id) {
        self.labels[id as usize].1 = parent.to_ne_bytes();
    }

    /// Marks a state as waiting, reached from `parent` at `cost`.
    #[inline(always)]
    pub(super) fn reach(&mut self, id: Id, parent: Id, cost: G) {
        self.labels[id as usize] = (cost, parent.to_ne_bytes(), self.stamp);
    }

    /// The ids marked as expanded.
    pub(super) fn expanded(&self) -> impl Iterator<Item = Id> {
        (0..self.labels.len() as Id).filter(|&id| self.is_expanded(id))
    }

    /// The ids from `id` back to its start.
    #[inline]
    pub(super) fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        let real = |id| (id != NO_PARENT).then_some(id);
        std::iter::successors(real(id), move |&id| real(self.parent(id)))
    }

    /// Appends the states from `id` back to its start.
    pub(super) fn trace_back<State: Clone, C>(
        &self,
        store: &impl Store<State, C>,
        id: Id,
        path: &mut Vec<State>,
    ) -> Result<(), SearchError> {
        self.ancestors(id).try_for_each(|id| push(path, store.state(id).borrow().clone()))
    }

    /// Fills the empty `path` with the states from a start to `id`.
    pub(super) fn trace<State: Clone, C>(
        &self,
        store: &impl Store<State, C>,
        id: Id,
        path: &mut Vec<State>,
    ) -> Result<(), SearchError> {
        self.trace_back(store, id, path)?;
        path.reverse();
        Ok(())
    }
}
