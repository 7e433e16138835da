//! Looking ahead: the successors of states that are soon to be expanded.
//!
//! Once a table outgrows the cache, a search spends most of its time waiting for memory: for a
//! successor's slot, and then for the state and the label that the slot names. One expansion's lookups
//! are too few to overlap those waits. So the successors of the next few states are generated together,
//! all their slots are fetched, and then all that the slots name.
//!
//! Nothing is stored, checked or counted until a state is really expanded. The order of a search, its
//! statistics and its errors are therefore the same as without this.

use std::hash::Hash;
use std::ops::Range;

use super::growth::push;
use super::parts::{Direction, LabelCost, Labels};
use super::store::{Digest, Id, Table};
use super::{Cost, SearchError, SearchProblem};
use crate::run::Meter;

/// A smaller table is in the cache anyway.
pub(super) const LEAST_STATES: usize = 1 << 17;

/// A batch ends at this many states, or once it has this many successors. If those own memory it is
/// shorter, since an allocator is quick for only a few blocks at a time.
const MOST_STATES: usize = 32;
const ENOUGH_SUCCESSORS: usize = 96;
const ENOUGH_OWNERS: usize = 32;

/// A successor that has been generated and hashed, and not looked up.
pub(super) struct Successor<State, C> {
    pub(super) state: State,
    pub(super) cost: C,
    pub(super) digest: Digest,
}

/// How a state has been reached. Its successors in a batch are good only while that stays the same.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrived<C> {
    pub(super) id: Id,
    pub(super) parent: Id,
    pub(super) cost: Option<C>,
}

impl<C> Arrived<C> {
    #[inline]
    pub(super) fn at<G: LabelCost<C>>(id: Id, labels: &Labels<G>) -> Self {
        Self { id, parent: labels.parent(id), cost: labels.kept_cost(id) }
    }
}

/// The successors of several states.
pub(super) struct Batch<State, C> {
    /// Each state, with the places of its successors.
    states: Vec<(Arrived<C>, Range<u32>)>,
    /// The states before this one are done with.
    first: usize,
    /// `None` once it is taken.
    pub(super) successors: Vec<Option<Successor<State, C>>>,
    /// The estimate of each successor, if they have been worked out.
    pub(super) estimates: Vec<C>,
}

impl<State, C> Batch<State, C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), first: 0, successors: Vec::new(), estimates: Vec::new() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.states.clear();
        self.successors.clear();
        self.estimates.clear();
        self.first = 0;
    }
}

impl<State: Clone + Eq + Hash, C: Cost> Batch<State, C> {
    /// Records that the successors from `start` on are those of `state`.
    #[inline]
    pub(super) fn close(&mut self, state: Arrived<C>, start: usize) -> Result<(), SearchError> {
        push(&mut self.states, (state, start as u32..self.successors.len() as u32))
    }

    /// The places of the successors of `state`, if it is the next in this batch.
    #[inline(always)]
    pub(super) fn take(&mut self, state: Arrived<C>) -> Option<Range<usize>> {
        let (next, places) = self.states.get(self.first).filter(|next| next.0.id == state.id)?;
        self.first += 1;
        (*next == state).then_some(places.start as usize..places.end as usize)
    }

    /// Passes over the states before `id`, or over all if it is not here. Returns whether it is.
    #[inline]
    pub(super) fn skip_to(&mut self, id: Id) -> bool {
        self.first += self.states[self.first..].iter().take_while(|state| state.0.id != id).count();
        self.first < self.states.len()
    }

    /// Whether none of the states is `current`, or still waiting.
    #[inline]
    pub(super) fn is_spent<G: Copy>(&mut self, current: Id, labels: &Labels<G>) -> bool {
        let is_past = |id| id != current && !labels.is_waiting(id);
        while self.states.get(self.first).is_some_and(|state| is_past(state.0.id)) {
            self.first += 1;
        }
        self.first == self.states.len()
    }

    /// Replaces the successors with those of one state, and returns their places.
    #[inline(always)]
    pub(super) fn gather_alone<P: SearchProblem<State = State, Cost = C>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        table: &Table<State>,
        state: Arrived<C>,
    ) -> Result<Range<usize>, SearchError> {
        self.successors.clear();
        self.gather(problem, direction, table, state)?;
        table.prefetch_contents(self.digests());
        Ok(0..self.successors.len())
    }

    /// Adds the successors of one state, and starts to fetch their slots.
    #[inline(always)]
    pub(super) fn gather<P: SearchProblem<State = State, Cost = C>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        table: &Table<State>,
        Arrived { id, parent, .. }: Arrived<C>,
    ) -> Result<(), SearchError> {
        for (state, cost) in direction.steps(problem, table.state(id), table.get(parent)) {
            let digest = Table::digest(&state);
            table.prefetch_slot(digest);
            push(&mut self.successors, Some(Successor { state, cost, digest }))?;
        }
        Ok(())
    }

    /// Replaces this batch with one for the `current` state and the first of the `upcoming` ones.
    #[inline(never)]
    pub(super) fn refill<P: SearchProblem<State = State, Cost = C>, G: LabelCost<C>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        Outlook { table, labels, meter, seeks_goals }: Outlook<'_, State, G>,
        current: Arrived<C>,
        upcoming: impl Iterator<Item = Id> + Clone,
    ) -> Result<(), SearchError> {
        self.clear();
        // These are fetched for the next batch as well as for this one.
        for id in upcoming.clone().take(2 * MOST_STATES) {
            table.prefetch_state(id);
            labels.prefetch(id);
        }
        self.gather(problem, direction, table, current)?;
        self.close(current, 0)?;
        let enough =
            if std::mem::needs_drop::<State>() { ENOUGH_OWNERS } else { ENOUGH_SUCCESSORS };
        for id in upcoming.take(MOST_STATES) {
            if self.successors.len() >= enough || meter.is_due() {
                break;
            }
            // A problem may count on never being asked what follows a goal.
            if labels.is_waiting(id) && !(seeks_goals && problem.is_goal(table.state(id))) {
                let (state, start) = (Arrived::at(id, labels), self.successors.len());
                self.gather(problem, direction, table, state)?;
                self.close(state, start)?;
            }
        }
        self.prefetch_known(table, labels);
        Ok(())
    }

    /// Starts to fetch the states and the labels that the successors' slots name.
    #[inline]
    pub(super) fn prefetch_known<G: Copy>(&self, table: &Table<State>, labels: &Labels<G>) {
        for id in self.digests().map(|digest| table.likely_id(digest)) {
            table.prefetch_state(id);
            labels.prefetch(id);
        }
        table.prefetch_contents(self.digests());
    }

    #[inline]
    fn digests(&self) -> impl Iterator<Item = Digest> {
        self.successors.iter().flatten().map(|successor| successor.digest)
    }
}

/// What looking ahead reads.
pub(super) struct Outlook<'a, State, G> {
    pub(super) table: &'a Table<State>,
    pub(super) labels: &'a Labels<G>,
    pub(super) meter: &'a Meter<'a>,
    pub(super) seeks_goals: bool,
}
