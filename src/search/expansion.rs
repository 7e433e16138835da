//! One expansion: generating a state's successors, giving them ids, and offering them to a tree.

use std::cell::Cell;

use super::ahead::{Batch, LEAST_STATES, MOST_STATES, Outlook, Successor};
use super::journal::{Journal, Tally};
use super::parts::{Arrival, Direction, Frontier, LabelCost, Meeting, Step, Tree};
use super::price::is_passable;
use super::store::{Id, NO_PARENT, Store, Table};
use super::{Cost, Indexer, Observer, SearchError, SearchProblem};
use crate::run::Meter;

/// Successors that have been generated, and not looked up.
pub(super) struct Batches<State, C> {
    /// Those of the state being expanded, unless they were made ahead.
    gathered: Batch<State, C>,
    /// Those made ahead: forwards, then backwards.
    ahead: [Batch<State, C>; 2],
}

impl<State, C> Batches<State, C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { gathered: Batch::new(), ahead: [Batch::new(), Batch::new()] }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.ahead.iter_mut().for_each(Batch::clear);
    }
}

/// The steps from one state on their way into `tree`, by the engine's `rule`.
pub(super) struct Expansion<'a, P: SearchProblem, I, O, F, G, R> {
    pub(super) store: Store<'a, I, &'a mut Table<P::State>>,
    pub(super) journal: &'a mut Journal<P::Cost>,
    pub(super) observer: &'a mut O,
    /// `None` if no step may be postponed.
    pub(super) meter: Option<&'a Meter<'a>>,
    pub(super) tally: Tally<P::Cost>,
    pub(super) tree: &'a mut Tree<F, G>,
    pub(super) rule: R,
}

impl<P, I, O, F, G, R> Expansion<'_, P, I, O, F, G, R>
where
    P: SearchProblem,
    I: Indexer<P::State>,
    O: Observer<P::State>,
    F: Frontier,
    G: LabelCost<P::Cost>,
    R: FnMut(&mut Tree<F, G>, &Step<'_, P::State, P::Cost>) -> Result<Arrival, SearchError>,
{
    /// Offers the tree a step to `to`, and records what it does. `state` is that state, unless it is to
    /// be read from the table.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        to: Id,
        state: Option<&P::State>,
        cost: P::Cost,
        meeting: Meeting,
    ) -> Result<(), SearchError> {
        let Self { store, journal, observer, meter, tally, tree, rule } = self;
        let state = state.unwrap_or_else(|| store.table.state(to));
        let (from, cost_before, estimate) = (tally.from, tally.cost, Cell::new(None));
        let step = Step { to, state, cost, from, cost_before, meeting, estimate, meter: *meter };
        let arrival = rule(tree, &step)?;
        if arrival == Arrival::Postponed {
            (journal.postponed_from, tally.has_postponed) = (from, true);
            journal.postponed.push_back((to, cost));
            return Ok(());
        }
        tally.discovered += u64::from(arrival == Arrival::First);
        if arrival == Arrival::Reopened {
            journal.reopened += 1;
            journal.waiting += 1;
        }
        if arrival == Arrival::First {
            observer.discovered(state);
        }
        if arrival != Arrival::Ignored {
            if let Some(estimate) = step.estimate.get() {
                journal.consider_nearest(to, estimate);
            }
            let cost = tree.labels.get(to).and_then(|label| label.cost).map(Cost::as_f64);
            observer.reached(state, store.parent_state(from).as_deref(), cost);
        }
        Ok(())
    }

    /// Offers the successors of a state that has an index.
    #[inline(always)]
    pub(super) fn offer_indexed(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        indexer: &I,
    ) -> Result<(), SearchError> {
        let (id, parent) = (self.tally.from, self.tree.labels.parent(self.tally.from));
        let state = indexer.state(id as usize);
        let parent = (parent != NO_PARENT).then(|| indexer.state(parent as usize));
        for (next, cost) in direction.steps(problem, &state, parent.as_ref()) {
            if self.is_passable(cost)? {
                self.offer(indexer.index(&next) as Id, Some(&next), cost, Meeting::Unknown)?;
            }
        }
        Ok(())
    }

    /// Offers the successors of a state in the table. It may then look ahead, by up to `reach` states.
    #[inline(always)]
    pub(super) fn offer_hashed<D: Direction<P>>(
        &mut self,
        problem: &P,
        direction: D,
        Batches { gathered, ahead }: &mut Batches<P::State, P::Cost>,
        reach: u64,
    ) -> Result<(), SearchError> {
        let (table, id) = (&*self.store.table, self.tally.from);
        // Another tree may have added states.
        self.tree.labels.cover(table.len())?;
        let (parent, ahead) =
            (self.tree.labels.parent(id), &mut ahead[usize::from(D::IS_BACKWARD)]);
        let looks_ahead = table.len() >= LEAST_STATES && problem.has_failed().is_none();
        let prepared = if looks_ahead { ahead.take(id, parent) } else { None };

        // The successors borrow their state, which storing them may move. So either the state is
        // copied out, or they are all gathered before any is stored.
        if prepared.is_none() && Table::<P::State>::IS_PLAIN {
            let (state, parent) = (table.state(id).clone(), table.get(parent).cloned());
            for (next, cost) in direction.steps(problem, &state, parent.as_ref()) {
                if self.is_passable(cost)? && parent.as_ref() != Some(&next) {
                    self.look_up(Successor { digest: Table::digest(&next), state: next, cost })?;
                }
            }
        } else {
            let successors = match prepared {
                Some(places) => &mut ahead.successors[places],
                None => {
                    gathered.clear();
                    gathered.gather(problem, direction, table, id, parent)?;
                    &mut gathered.successors[..]
                }
            };
            for successor in successors {
                if let Some(successor) = successor.take()
                    && self.is_passable(successor.cost)?
                {
                    self.look_up(successor)?;
                }
            }
        }
        if looks_ahead
            && let Some(meter) = self.meter
            && let mut upcoming =
                self.tree.frontier.upcoming().take(reach.try_into().unwrap_or(usize::MAX))
            && ahead.is_spent(&self.tree.labels)
        {
            let (table, labels, seeks_goals) =
                (&*self.store.table, &self.tree.labels, self.journal.seeks_goals);
            let (mut ids, mut count) = ([0; MOST_STATES], 0);
            for (place, id) in ids.iter_mut().zip(&mut upcoming) {
                (*place, count) = (id, count + 1);
            }
            if count >= 4 {
                ahead.refill(
                    problem,
                    direction,
                    Outlook { table, labels, meter, seeks_goals },
                    &ids[..count],
                )?;
            }
        }
        Ok(())
    }

    /// Looks up a successor, stores it if it is new, and offers it.
    #[inline(always)]
    fn look_up(&mut self, successor: Successor<P::State, P::Cost>) -> Result<(), SearchError> {
        let Successor { state, cost, digest } = successor;
        // An offer in each arm lets the compiler drop what the engine does in the other case.
        match self.store.table.probe(&state, digest) {
            Ok(to) => self.offer(to, Some(&state), cost, Meeting::Again),
            Err(vacancy) => {
                // Reading a state back just after it is stored would stall.
                let copy = Table::<P::State>::IS_PLAIN.then(|| state.clone());
                let to = self.store.table.add(state, digest, vacancy)?;
                self.tree.labels.cover(to as usize + 1)?;
                self.offer(to, copy.as_ref(), cost, Meeting::First)
            }
        }
    }

    /// Checks a step's cost, and notes it if the tree does not.
    #[inline(always)]
    fn is_passable(&mut self, cost: P::Cost) -> Result<bool, SearchError> {
        if size_of::<G>() == 0 {
            self.tally.step_costs.note(cost);
        }
        is_passable(cost)
    }
}
