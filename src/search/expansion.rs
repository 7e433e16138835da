//! One expansion: generating a state's successors, giving them ids, and offering them to a tree.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use super::ahead::{Arrived, Batch, Outlook, Successor};
use super::journal::{Journal, Tally};
use super::parts::{Arrival, Direction, Frontier, LabelCost, Meeting, Step, Tree};
use super::price::is_passable;
use super::sharing::Shared;
use super::store::{Id, Store, Table};
use super::{Cost, Indexer, Observer, SearchError, SearchProblem};
use crate::run::Meter;

/// Successors that have been generated, and not looked up.
pub(super) struct Batches<State, C> {
    /// Those of the state being expanded, unless they were made ahead.
    pub(super) gathered: Batch<State, C>,
    /// Those made ahead, if any have been: forwards, then backwards.
    ahead: Option<Box<[Batch<State, C>; 2]>>,
    pub(super) shared: Shared<State, C>,
}

impl<State, C> Batches<State, C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { gathered: Batch::new(), ahead: None, shared: Shared::new() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.ahead.iter_mut().flat_map(|both| both.iter_mut()).for_each(Batch::clear);
        self.shared.clear();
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
    /// be read from the table, and `estimate` the heuristic's value there, if it is known.
    ///
    /// Each call is a copy of the rule, which would make a debug build slow to compile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn offer(
        &mut self,
        to: Id,
        state: Option<&P::State>,
        cost: P::Cost,
        meeting: Meeting,
        estimate: Option<P::Cost>,
    ) -> Result<(), SearchError> {
        let Self { store, journal, observer, meter, tally, tree, rule } = self;
        let state = state.unwrap_or_else(|| store.table.state(to));
        let (from, cost_before, estimate) = (tally.from, tally.cost, Cell::new(estimate));
        let step = Step {
            to,
            state,
            cost,
            from,
            cost_before,
            meeting,
            estimate,
            meter: *meter,
            is_root: tally.is_root,
            newcomers: tally.discovered as usize,
        };
        let arrival = rule(tree, &step)?;
        if arrival == Arrival::Postponed {
            (journal.postponed_from, tally.has_postponed) = (from, true);
            journal.postponed.push_back((to, cost));
            return Ok(());
        }
        tally.discovered += u64::from(arrival == Arrival::First);
        if arrival == Arrival::Reopened {
            journal.note_reopening();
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

    /// Tells the journal and the frontier what the steps have done, and returns that.
    #[inline(always)]
    pub(super) fn end(self) -> Tally<P::Cost> {
        self.journal.add(self.tally);
        self.tree.frontier.end_expansion(self.tally.discovered as usize);
        self.tally
    }

    /// Offers each successor as soon as it is generated, which is quickest while all is in the cache.
    #[inline(always)]
    pub(super) fn offer_directly(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        gathered: &mut Batch<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        if self.store.indexer.is_none() {
            // Another tree may have added states.
            self.tree.labels.cover(self.store.table.len())?;
        }
        if Table::<P::State>::IS_PLAIN || self.store.indexer.is_some() {
            return self.offer_unbuffered(problem, direction);
        }
        let state = Arrived::at(self.tally.from, &self.tree.labels);
        gathered.gather_alone(problem, direction, self.store.table, state)?;
        for successor in gathered.successors.drain(..).flatten() {
            if is_passable(successor.cost)? {
                self.look_up(successor, None)?;
            }
        }
        Ok(())
    }

    /// Offers the successors from a batch. A new batch takes in up to `reach` more states.
    #[inline(always)]
    pub(super) fn offer_batched<D: Direction<P>>(
        &mut self,
        problem: &P,
        direction: D,
        Batches { gathered, ahead, shared }: &mut Batches<P::State, P::Cost>,
        reach: u64,
    ) -> Result<(), SearchError> {
        let table = &*self.store.table;
        let state = Arrived::at(self.tally.from, &self.tree.labels);
        self.tree.labels.cover(table.len())?;
        let Journal { looks_ahead, seeks_goals, .. } = *self.journal;
        let prepared = match shared.batch_for(state.id, table) {
            Some(batch) => batch,
            None if !looks_ahead => &mut *gathered,
            None => {
                let Tree { labels, frontier } = self.tree;
                let both = ahead.get_or_insert_with(|| Box::new([Batch::new(), Batch::new()]));
                let ahead = &mut both[usize::from(D::IS_BACKWARD)];
                if let Some(meter) = self.meter.filter(|_| ahead.is_spent(state.id, labels)) {
                    let upcoming = frontier.upcoming().take(reach.try_into().unwrap_or(usize::MAX));
                    let outlook = Outlook { table, labels, meter, seeks_goals };
                    ahead.refill(problem, direction, outlook, state, upcoming)?;
                }
                ahead
            }
        };
        let is_copied =
            self.store.indexer.is_some() || (Table::<P::State>::IS_PLAIN && !looks_ahead);
        let (batch, places) = match prepared.take(state) {
            Some(places) => (prepared, places),
            None if is_copied => return self.offer_unbuffered(problem, direction),
            None => {
                let places = gathered.gather_alone(problem, direction, table, state)?;
                (gathered, places)
            }
        };
        self.offer_from(batch, places)
    }

    /// The successors borrow their state, which storing them may move. So that state must be one that
    /// is cheap to copy out.
    #[inline(always)]
    fn offer_unbuffered<D: Direction<P>>(
        &mut self,
        problem: &P,
        direction: D,
    ) -> Result<(), SearchError> {
        let (id, parent) = (self.tally.from, self.tree.labels.parent(self.tally.from));
        let state = self.store.state(id).into_owned();
        let parent = self.store.parent_state(parent).map(Cow::into_owned);
        for (next, cost) in direction.steps(problem, &state, parent.as_ref()) {
            if let Some(indexer) = self.store.indexer {
                self.offer_indexed(indexer, &next, cost, None)?;
            } else if is_passable(cost)? && (D::STEPS_BACK || parent.as_ref() != Some(&next)) {
                self.look_up(Successor { digest: Table::digest(&next), state: next, cost }, None)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_from(
        &mut self,
        batch: &mut Batch<P::State, P::Cost>,
        places: Range<usize>,
    ) -> Result<(), SearchError> {
        for place in places {
            let Some(successor) = batch.successors[place].take() else { continue };
            let estimate = batch.estimates.get(place).copied();
            if let Some(indexer) = self.store.indexer {
                self.offer_indexed(indexer, &successor.state, successor.cost, estimate)?;
            } else if is_passable(successor.cost)? {
                self.look_up(successor, estimate)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_indexed(
        &mut self,
        indexer: &I,
        state: &P::State,
        cost: P::Cost,
        estimate: Option<P::Cost>,
    ) -> Result<(), SearchError> {
        if size_of::<G>() == 0 {
            self.tally.step_costs.note(cost);
        }
        if !is_passable(cost)? {
            return Ok(());
        }
        self.offer(indexer.index(state) as Id, Some(state), cost, Meeting::Unknown, estimate)
    }

    /// Looks up a successor, stores it if it is new, and offers it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look_up(
        &mut self,
        successor: Successor<P::State, P::Cost>,
        estimate: Option<P::Cost>,
    ) -> Result<(), SearchError> {
        let Successor { state, cost, digest } = successor;
        // An offer in each arm lets the compiler drop what the engine does in the other case.
        match self.store.table.probe(&state, digest) {
            Ok(to) => self.offer(to, Some(&state), cost, Meeting::Again, estimate),
            Err(vacancy) => {
                // Reading a state back just after it is stored would stall.
                let copy = Table::<P::State>::IS_PLAIN.then(|| state.clone());
                let to = self.store.table.add(state, digest, vacancy)?;
                self.tree.labels.cover(to as usize + 1)?;
                self.offer(to, copy.as_ref(), cost, Meeting::First, estimate)
            }
        }
    }
}
