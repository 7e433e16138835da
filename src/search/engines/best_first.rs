//! The loop behind A*, Dijkstra, greedy search and their kin, which differ only in a [`Policy`].

use std::borrow::Borrow;

use crate::StopReason;
use crate::search::engine::{Algorithm, Run};
use crate::search::store::Store;
use crate::search::weighted::Policy;
use crate::search::workspace::Buffers;
use crate::search::{Observer, Outcome, SearchError, SearchProblem};

/// Marks an engine as a policy over this loop.
pub trait BestFirst {}

impl<P: SearchProblem, Y: BestFirst + Policy<P::Cost>> Algorithm<P> for Y {
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        self.validate()?;
        Y::progress(buffers).begin(problem, self, run, |_, _| {})
    }

    #[inline(always)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError> {
        let search = Y::progress(buffers);
        while let Some(entry) = search.peek()? {
            if Y::SEEKS_GOAL && problem.is_goal(run.store.state(entry.id).borrow()) {
                search.goal = Some(entry.id);
                return Ok(Outcome::Found);
            }
            if let Some(reason) =
                run.limits.spent_at(Y::least_cost(entry.key, entry.cost), &run.stats)
            {
                return Ok(Outcome::Stopped(reason));
            }
            search.expand(problem, self, run, entry, |_, _| {})?;
            if run.record_expansion(entry.id, search.fringe.waiting) {
                return Ok(Outcome::Stopped(StopReason::Observer));
            }
        }
        search.exhausted(if Y::SEEKS_GOAL { Outcome::NoPath } else { Outcome::Complete })
    }

    fn trace(
        &self,
        problem: &P,
        store: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        Y::progress(buffers).trace(problem, store, path)
    }

    fn trace_nearest(
        &self,
        store: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<(), SearchError> {
        let search = Y::progress(buffers);
        search.labels.trace(store, search.fringe.nearest, path)
    }
}
