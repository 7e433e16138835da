//! What an engine knows about each state, in an array that is reset in constant time.

use std::fmt;
use std::hint::select_unpredictable;

use super::{Arrival, Meeting, Step};
use crate::search::growth::{filled, push, reserve_total};
use crate::search::store::{Id, NO_PARENT, prefetch};
use crate::search::{Cost, SearchError};

/// The cost that a tree keeps when it ignores costs: none, so that a label takes six bytes.
pub type NoCost = [u8; 0];

/// What [`Labels`] keep of a path's cost `C`: either `C` itself, or [`NoCost`].
pub trait LabelCost<C>: Copy {
    /// The cost, if it is kept.
    fn known(self) -> Option<C>;
}

impl<C: Cost> LabelCost<C> for C {
    #[inline]
    fn known(self) -> Option<C> {
        Some(self)
    }
}

impl<C> LabelCost<C> for NoCost {
    #[inline]
    fn known(self) -> Option<C> {
        None
    }
}

/// How a search has reached one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<C> {
    /// The state before it on its best path so far; `None` at a root.
    pub parent: Option<Id>,
    /// The cost of that path, if the engine keeps costs.
    pub cost: Option<C>,
    /// Whether the state has been expanded, and is not waiting again. Breadth-first search does not
    /// [mark](super::Frontier::NEEDS_EXPANDED_MARKS) that.
    pub is_expanded: bool,
}

/// A cost, a parent and a mark. It is a tuple of primitives because `vec!` then knows a blank one to
/// be all zero bits, and the parent is in bytes so that no padding is needed.
type Record<G> = (G, [u8; 4], u16);

/// For each state: whether it is unseen, waiting or expanded, its parent, and its cost `G`.
///
/// The methods that take an id panic unless a [`Step`] into this tree has named it, but for
/// [`get`](Self::get).
pub struct Labels<G = NoCost> {
    records: Vec<Record<G>>,
    blank: G,
    /// The mark of a waiting state. One more means expanded, and anything less is left over from an
    /// earlier search.
    stamp: u16,
    /// Every id below this is seen, so looking ahead need not fetch its record.
    pub(super) seen_below: Id,
    /// States that a step did not reach because its sum overflowed.
    overflowed: Vec<Id>,
}

impl Default for Labels<NoCost> {
    #[inline]
    fn default() -> Self {
        Self::new([])
    }
}

impl<C: Cost> Default for Labels<C> {
    #[inline]
    fn default() -> Self {
        Self::new(C::ZERO)
    }
}

impl<G> fmt::Debug for Labels<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labels").finish_non_exhaustive()
    }
}

impl Labels<NoCost> {
    /// Takes the step if it is the first to its state: the rule of breadth-first search.
    #[inline(always)]
    pub fn keep_first<State, C: Copy>(&mut self, step: &Step<'_, State, C>) -> Arrival {
        if !self.is_new(step) {
            return Arrival::Ignored;
        }
        self.records[step.to as usize] = ([], step.from.to_ne_bytes(), self.stamp);
        Arrival::First
    }

    /// As [`keep_first`](Self::keep_first), with no branch. It leaves the parent to
    /// [`set_parent`](Self::set_parent), and suits only a tree that marks no state as expanded.
    #[inline(always)]
    pub(super) fn mark_first<State, C: Copy>(&mut self, step: &Step<'_, State, C>) -> Arrival {
        let is_new = self.is_new(step);
        self.records[step.to as usize].2 = self.stamp;
        if is_new { Arrival::First } else { Arrival::Ignored }
    }

    #[inline]
    pub(super) fn set_parent(&mut self, id: Id, parent: Id) {
        self.records[id as usize].1 = parent.to_ne_bytes();
    }

    /// Takes the step unless its state is expanded: the rule of depth-first search.
    #[inline(always)]
    pub fn keep_latest<State, C: Copy>(&mut self, step: &Step<'_, State, C>) -> Arrival {
        if step.meeting == Meeting::Again && self.is_expanded(step.to) {
            return Arrival::Ignored;
        }
        let is_new = self.is_new(step);
        let is_open = step.meeting == Meeting::First || !self.is_expanded(step.to);
        // On a grid with random walls that is a coin toss, so there is no branch on it.
        let ([], parent, mark) = &mut self.records[step.to as usize];
        *parent =
            select_unpredictable(is_open, step.from, Id::from_ne_bytes(*parent)).to_ne_bytes();
        *mark = select_unpredictable(is_open, self.stamp, *mark);
        let again = select_unpredictable(is_open, Arrival::Improved, Arrival::Ignored);
        select_unpredictable(is_new, Arrival::First, again)
    }
}

impl<C: Cost> Labels<C> {
    /// The cost of the best path so far to a state that is seen.
    #[inline]
    pub fn cost(&self, id: Id) -> C {
        self.records[id as usize].0
    }

    /// The cost of the path that ends with `step`, if its state is unseen or has only a dearer one.
    ///
    /// A sum that overflows is no improvement, and is [noted](Self::note_overflow).
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn improvement<State>(
        &mut self,
        step: &Step<'_, State, C>,
    ) -> Result<Option<C>, SearchError> {
        let Some(cost) = step.cost_before.checked_add(step.cost) else {
            return self.note_overflow(step.to).map(|()| None);
        };
        if step.meeting == Meeting::First {
            return Ok(Some(cost));
        }
        // As one comparison, it is one branch to predict.
        let (known, _, mark) = self.records[step.to as usize];
        let bar = u32::from(self.stamp) + 2 * u32::from(cost < known);
        Ok((u32::from(mark) < bar).then_some(cost))
    }

    /// Takes the step, at this cost for the whole path. Its state is then waiting.
    #[inline(always)]
    pub fn relax<State>(&mut self, step: &Step<'_, State, C>, cost: C) -> Arrival {
        let is_new = self.is_new(step);
        let is_reopened = step.meeting != Meeting::First && self.is_expanded(step.to);
        self.records[step.to as usize] = (cost, step.from.to_ne_bytes(), self.stamp);
        if is_reopened {
            return Arrival::Reopened;
        }
        select_unpredictable(is_new, Arrival::First, Arrival::Improved)
    }

    /// Notes that a sum has overflowed on the way to `id`. Unless another path gets there,
    /// [`Context::exhausted`](crate::search::Context::exhausted) is then an error.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline]
    pub fn note_overflow(&mut self, id: Id) -> Result<(), SearchError> {
        crate::run::cold_path();
        push(&mut self.overflowed, id)
    }
}

impl<G: Copy> Labels<G> {
    /// How any state was reached, or `None` if it is unseen.
    #[inline]
    pub fn get<C>(&self, id: Id) -> Option<Label<C>>
    where
        G: LabelCost<C>,
    {
        let &(cost, parent, mark) = self.records.get(id as usize)?;
        let parent = Some(Id::from_ne_bytes(parent)).filter(|&parent| parent != NO_PARENT);
        let label = Label { parent, cost: cost.known(), is_expanded: mark > self.stamp };
        (mark >= self.stamp).then_some(label)
    }

    /// Whether a state has been reached, and not expanded since.
    #[inline]
    pub fn is_waiting(&self, id: Id) -> bool {
        self.records[id as usize].2 == self.stamp
    }

    /// Whether a state has been expanded, and is not waiting again.
    #[inline]
    pub fn is_expanded(&self, id: Id) -> bool {
        self.records[id as usize].2 > self.stamp
    }

    /// Marks a state as expanded, as expanding it does.
    #[inline]
    pub fn close(&mut self, id: Id) {
        self.records[id as usize].2 = self.stamp + 1;
    }

    /// Makes a state unseen. It must be no other state's parent.
    #[inline]
    pub fn forget(&mut self, id: Id) {
        self.records[id as usize].2 = 0;
        self.seen_below = self.seen_below.min(id);
    }

    /// The ids from a state that is seen back to its root, both included.
    #[inline]
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self.parent(id)).filter(|&id| id != NO_PARENT))
    }

    #[inline]
    fn new(blank: G) -> Self {
        Self { records: Vec::new(), blank, stamp: 2, seen_below: 0, overflowed: Vec::new() }
    }

    #[inline]
    fn is_new<State, C: Copy>(&self, step: &Step<'_, State, C>) -> bool {
        step.meeting == Meeting::First || self.records[step.to as usize].2 < self.stamp
    }

    /// The parent of a state that is seen, or `NO_PARENT`.
    #[inline]
    pub(in crate::search) fn parent(&self, id: Id) -> Id {
        self.records.get(id as usize).map_or(NO_PARENT, |record| Id::from_ne_bytes(record.1))
    }

    #[inline]
    pub(in crate::search) fn kept_cost<C>(&self, id: Id) -> Option<C>
    where
        G: LabelCost<C>,
    {
        self.records.get(id as usize)?.0.known()
    }

    /// Whether a state is unseen, or has only a path that is dearer than `cost`.
    #[inline]
    pub(in crate::search) fn would_take<C: Cost>(&self, id: Id, cost: Option<C>) -> bool
    where
        G: LabelCost<C>,
    {
        let is_dearer = |label: Label<C>| cost.is_some() && cost < label.cost;
        id >= self.seen_below && self.get(id).is_none_or(is_dearer)
    }

    pub(in crate::search) fn overflowed(&self) -> &[Id] {
        &self.overflowed
    }

    /// Starts to fetch a record into the cache.
    #[inline]
    pub(in crate::search) fn prefetch(&self, id: Id) {
        prefetch(&self.records, select_unpredictable(id < self.seen_below, 0, id) as usize);
    }

    /// Makes every state unseen.
    #[inline]
    pub(in crate::search) fn reset(&mut self) {
        if self.stamp >= u16::MAX - 2 {
            // Reading first leaves untouched pages unallocated.
            self.records.iter_mut().filter(|record| record.2 != 0).for_each(|record| record.2 = 0);
            self.stamp = 0;
        }
        (self.stamp, self.seen_below) = (self.stamp + 2, 0);
        self.overflowed.clear();
    }

    /// Makes room for the ids below `count`, while none is in use.
    #[inline]
    pub(in crate::search) fn cover_unused(&mut self, count: usize) -> Result<(), SearchError> {
        if self.records.len() < count {
            self.records = Vec::new();
            self.records = filled((self.blank, [0; 4], 0), count)?;
        }
        Ok(())
    }

    /// Makes room for the ids below `count`.
    #[inline(always)]
    pub(in crate::search) fn cover(&mut self, count: usize) -> Result<(), SearchError> {
        if self.records.len() < count {
            // By value, so that the labels can stay in registers.
            self.records = Self::grown(std::mem::take(&mut self.records), self.blank, count);
            if self.records.len() < count {
                return Err(SearchError::OutOfMemory);
            }
        }
        Ok(())
    }

    /// The records are blanked a few at a time, just before they are used.
    #[cold]
    #[inline(never)]
    fn grown(mut records: Vec<Record<G>>, blank: G, count: usize) -> Vec<Record<G>> {
        let len = count.next_power_of_two().max(16).min(count.next_multiple_of(256));
        if reserve_total(&mut records, len.next_power_of_two().max(64)).is_ok() {
            records.resize(len, (blank, [0; 4], 0));
        }
        records
    }
}
