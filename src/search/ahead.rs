//! Looking ahead: the successors of states that are soon to be expanded.
//!
//! Once a table outgrows the cache, a search spends most of its time waiting for memory: for a
//! successor's slot, and then for the state and the label that the slot names. One expansion's lookups
//! are too few to overlap those waits. So the successors of the next few states are generated together,
//! all their slots are fetched, and then all that the slots name.
//!
//! Nothing is stored, checked or counted until a state is really expanded. The order of a search, its
//! statistics and its errors are therefore the same as without this.

use std::ops::Range;

use super::growth::push;
use super::parts::{Direction, Labels};
use super::store::{Digest, Id, Table};
use super::{SearchError, SearchProblem};
use crate::run::Meter;

/// A smaller table is in the cache anyway.
pub(super) const LEAST_STATES: usize = 1 << 14;

/// A batch ends at this many states, or once it has this many successors.
pub(super) const MOST_STATES: usize = 32;
const ENOUGH_SUCCESSORS: usize = 96;

/// A successor that has been generated and hashed, and not looked up.
pub(super) struct Successor<State, C> {
    pub(super) state: State,
    pub(super) cost: C,
    pub(super) digest: Digest,
}

/// A state whose successors are in a batch.
struct Prepared {
    id: Id,
    /// They may depend on its parent.
    parent: Id,
    successors: Range<u32>,
}

/// The successors of several states.
pub(super) struct Batch<State, C> {
    states: Vec<Prepared>,
    /// The states before this one are done with.
    first: usize,
    /// `None` once it is taken.
    pub(super) successors: Vec<Option<Successor<State, C>>>,
}

impl<State, C> Batch<State, C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), first: 0, successors: Vec::new() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.states.clear();
        self.successors.clear();
        self.first = 0;
    }

    /// Where the successors of `id` are, if they were made for this parent.
    #[inline]
    pub(super) fn take(&mut self, id: Id, parent: Id) -> Option<Range<usize>> {
        let found = self.states[self.first..].iter_mut().find(|state| state.id == id)?;
        let is_current = std::mem::replace(&mut found.parent, id) == parent;
        is_current.then_some(found.successors.start as usize..found.successors.end as usize)
    }

    /// Whether none of the states is still waiting.
    #[inline]
    pub(super) fn is_spent<G: Copy>(&mut self, labels: &Labels<G>) -> bool {
        while self.states.get(self.first).is_some_and(|state| !labels.is_waiting(state.id)) {
            self.first += 1;
        }
        self.first == self.states.len()
    }
}

impl<State: Clone + Eq + std::hash::Hash, C> Batch<State, C> {
    /// Adds the successors of one state, and starts to fetch their slots. Returns where they are.
    #[inline(always)]
    pub(super) fn gather<P: SearchProblem<State = State, Cost = C>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        table: &Table<State>,
        id: Id,
        parent: Id,
    ) -> Result<Range<usize>, SearchError> {
        let first = self.successors.len();
        for (state, cost) in direction.steps(problem, table.state(id), table.get(parent)) {
            let digest = Table::digest(&state);
            table.prefetch_slot(digest);
            push(&mut self.successors, Some(Successor { state, cost, digest }))?;
        }
        Ok(first..self.successors.len())
    }

    /// Replaces this batch with one for the first of the `upcoming` states.
    #[inline(always)]
    pub(super) fn refill<P: SearchProblem<State = State, Cost = C>, G: Copy>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        Outlook { table, labels, meter, seeks_goals }: Outlook<'_, State, G>,
        upcoming: &[Id],
    ) -> Result<(), SearchError> {
        self.clear();
        for &id in upcoming {
            table.prefetch_state(id);
            labels.prefetch(id);
        }
        for &id in upcoming {
            if self.successors.len() >= ENOUGH_SUCCESSORS || meter.is_due() {
                break;
            }
            // A problem may count on never being asked what follows a goal.
            if labels.is_waiting(id) && !(seeks_goals && problem.is_goal(table.state(id))) {
                let parent = labels.parent(id);
                let Range { start, end } = self.gather(problem, direction, table, id, parent)?;
                let successors = start as u32..end as u32;
                push(&mut self.states, Prepared { id, parent, successors })?;
            }
        }
        for successor in self.successors.iter().flatten() {
            let id = table.likely_id(successor.digest);
            table.prefetch_state(id);
            labels.prefetch(id);
        }
        Ok(())
    }
}

/// What looking ahead reads.
pub(super) struct Outlook<'a, State, G> {
    pub(super) table: &'a Table<State>,
    pub(super) labels: &'a Labels<G>,
    pub(super) meter: &'a Meter<'a>,
    pub(super) seeks_goals: bool,
}
