//! Looking ahead on other threads.
//!
//! The threads generate the successors of many waiting states, and look them up while nothing changes.
//! They drop those that the tree would ignore, which are most, and work out the estimates of the rest.
//! The calling thread then expands the states in order, as it would have, and stores what is left.

use std::hash::Hash;

use rayon::prelude::*;

use super::ahead::{Arrived, Batch, Successor};
use super::growth::push;
use super::parts::{Direction, LabelCost, Labels};
use super::store::{Id, Store, Table};
use super::{Cost, Indexer, SearchError, SearchProblem};
use crate::run::Meter;

/// The most states in one batch. Its successors should fit in the nearest cache.
const MOST_STATES: usize = 48;

/// Batches that other threads have made, in the order that they are needed.
pub(super) struct Shared<State, C> {
    batches: Vec<Batch<State, C>>,
    /// Those that are still to be used.
    ready: std::ops::Range<usize>,
}

impl<State, C> Shared<State, C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { batches: Vec::new(), ready: 0..0 }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.ready = 0..0;
    }
}

impl<State: Clone + Eq + Hash, C: Cost> Shared<State, C> {
    /// The batch whose next state is `id`. States that come before it were not expanded after all.
    #[inline]
    pub(super) fn batch_for(
        &mut self,
        id: Id,
        table: &Table<State>,
    ) -> Option<&mut Batch<State, C>> {
        while !self.ready.is_empty() && !self.batches[self.ready.start].skip_to(id) {
            self.ready.start += 1;
            if let Some(next) = self.batches[self.ready.clone()].get(1) {
                next.successors.iter().flatten().for_each(|next| table.prefetch_slot(next.digest));
            }
        }
        self.batches[self.ready.clone()].first_mut()
    }

    /// Replaces the batches with those of the `upcoming` states.
    pub(super) fn fill<P: SearchProblem<State = State, Cost = C> + Sync, G: LabelCost<C> + Sync>(
        &mut self,
        survey: &Survey<'_, P, impl Direction<P> + Sync, G>,
        upcoming: &[Id],
    ) -> Result<(), SearchError>
    where
        State: Send + Sync,
    {
        let size = (upcoming.len() / (16 * rayon::current_num_threads())).clamp(1, MOST_STATES);
        self.ready = 0..upcoming.len().div_ceil(size);
        if self.batches.len() < self.ready.end {
            self.batches.resize_with(self.ready.end, Batch::new);
        }
        let jobs = self.batches.par_iter_mut().zip(upcoming.par_chunks(size)).with_max_len(4);
        jobs.try_for_each_init(Batch::new, |all, (batch, ids)| survey.sift(ids, all, batch))
    }
}

/// What the threads read.
pub(super) struct Survey<'a, P: SearchProblem, D, G> {
    pub(super) problem: &'a P,
    pub(super) direction: D,
    pub(super) table: &'a Table<P::State>,
    pub(super) labels: &'a Labels<G>,
    pub(super) meter: &'a Meter<'a>,
    pub(super) wants_estimates: bool,
}

impl<P: SearchProblem, D: Direction<P>, G: LabelCost<P::Cost>> Survey<'_, P, D, G> {
    /// Fills `kept` with the successors of `ids` that may matter, unless time runs out. `all` is spare.
    fn sift(
        &self,
        ids: &[Id],
        all: &mut Batch<P::State, P::Cost>,
        kept: &mut Batch<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let Self { problem, direction, table, labels, .. } = *self;
        let (indexer, mut meter) = (problem.indexer(), self.meter.clone());
        let store = Store { indexer: indexer.as_ref(), table };
        all.clear();
        kept.clear();
        for &id in ids {
            table.prefetch_state(id);
            labels.prefetch(id);
        }
        for &id in ids.iter().take_while(|_| meter.check().is_ok()) {
            let (arrived, start) = (Arrived::at(id, labels), all.successors.len());
            if indexer.is_none() {
                all.gather(problem, direction, table, arrived)?;
            } else {
                let (state, parent) = (store.state(id), store.parent_state(arrived.parent));
                for (state, cost) in direction.steps(problem, &state, parent.as_deref()) {
                    push(
                        &mut all.successors,
                        Some(Successor { state, cost, digest: Default::default() }),
                    )?;
                }
            }
            all.close(arrived, start)?;
        }
        if indexer.is_none() {
            all.prefetch_known(table, labels);
        }
        for arrived in ids.iter().map(|&id| Arrived::at(id, labels)) {
            let (Some(places), start) = (all.take(arrived), kept.successors.len()) else { break };
            for successor in all.successors[places].iter_mut().filter_map(Option::take) {
                if self.may_matter(&store, arrived, &successor) {
                    if self.wants_estimates {
                        let Ok(()) = meter.check() else { return Ok(()) };
                        push(&mut kept.estimates, problem.heuristic(&successor.state))?;
                    }
                    push(&mut kept.successors, Some(successor))?;
                }
            }
            kept.close(arrived, start)?;
        }
        Ok(())
    }

    /// Whether a step is invalid, or leads to a state that is unseen or has only a dearer path.
    #[inline]
    fn may_matter(
        &self,
        store: &Store<'_, impl Indexer<P::State>, &Table<P::State>>,
        from: Arrived<P::Cost>,
        Successor { state, cost, digest }: &Successor<P::State, P::Cost>,
    ) -> bool {
        let id = match store.indexer {
            Some(indexer) => Some(indexer.index(state) as Id),
            None => self.table.probe(state, *digest).ok(),
        };
        let total = from.cost.and_then(|before| before.checked_add(*cost));
        !cost.is_valid() || id.is_none_or(|id| self.labels.would_take(id, total))
    }
}

/// Leave for an engine to expand states on other threads, apart from its [`Context`](super::Context).
/// Each thread takes a clone.
#[derive(Clone, Debug)]
pub struct Permit<'a> {
    /// The expansions that the budget has left, for all threads together.
    pub expansions: u64,
    /// The budget's limit on states.
    pub states: u64,
    pub(super) meter: Meter<'a>,
}

impl Permit<'_> {
    /// Whether the run's time is up, or it is cancelled. It is cheap enough to ask before every call.
    #[inline]
    pub fn has_expired(&mut self) -> bool {
        self.meter.check().is_err()
    }

    /// Whether [`has_expired`](Self::has_expired) might be true.
    #[inline]
    pub fn should_wait(&self) -> bool {
        self.meter.is_due()
    }
}
