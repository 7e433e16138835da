//! Depth-first search.

use std::borrow::Borrow;

use crate::StopReason;
use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::frontier::Visit;
use crate::search::store::{Step, Store};
use crate::search::workspace::Buffers;
use crate::search::{Observer, Outcome, Report, SearchError, SearchProblem};

/// Depth-first search, without recursion.
///
/// - **Finds** some path, if there is one and the space is finite. It may be far from the shortest.
/// - **Order:** exactly that of the recursive procedure, first successor first; no state twice.
/// - **Takes** time and, at worst, memory in proportion to the steps generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dfs;

/// Finds some path, always taking the first successor not yet visited. See [`Dfs`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{dfs, from_fn};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// assert_eq!(dfs(&reach)?.cost(), Some(9));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn dfs<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, Dfs)
}

impl<P: SearchProblem> Algorithm<P> for Dfs {
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let search = &mut buffers.unweighted;
        search.begin::<false, P, T>(problem, run, |_, _| false)?;
        search.frontier.reverse();
        Ok(())
    }

    #[inline(always)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError> {
        let search = &mut buffers.unweighted;
        // A waiting state is pushed again by each neighbour that is expanded. Its top copy is where
        // the recursive procedure would enter it, and the copies below are stale.
        while let Some(Visit { id, parent }) = search.frontier.back() {
            if search.labels.is_expanded(id) {
                search.frontier.pop_back();
                continue;
            }
            search.labels.set_parent(id, parent);
            if problem.is_goal(run.store.state(id).borrow()) {
                search.goal = Some(id);
                return Ok(Outcome::Found);
            }
            if let Some(reason) = search.forbidden(problem, run, id)? {
                return Ok(Outcome::Stopped(reason));
            }
            search.frontier.pop_back();
            search.labels.mark_expanded(id);
            let (mut batch, mut uniform) = (search.frontier.batch()?, search.steps.uniform);
            run.store.expand(
                problem,
                id,
                parent,
                &mut search.labels,
                #[inline(always)]
                |labels, Step { id: next, state, cost, is_first_meeting }| {
                    let is_first = is_first_meeting == Some(true);
                    let is_new = is_first | (is_first_meeting.is_none() & !labels.is_seen(next));
                    let is_open = is_first || !labels.is_expanded(next);
                    match is_first_meeting {
                        None => uniform.note(cost),
                        Some(_) if !is_open => return Ok(()),
                        Some(true) => search.steps.note_first(next, cost)?,
                        Some(false) => {
                            search.steps.note_again(next, cost, labels.parent(next) == id)?
                        }
                    }
                    if is_first_meeting.is_some() {
                        labels.set_parent(next, id);
                    }
                    labels.mark_seen(next);
                    run.stats.discovered += u64::from(is_new);
                    if is_new {
                        run.observer.discovered(state);
                    }
                    batch.push_if(is_open, Visit { id: next, parent: id })
                },
            )?;
            search.steps.uniform = uniform;
            let filled = batch.filled;
            search.frontier.append::<true>(filled)?;
            if run.record_expansion(id, run.waiting_after_one()) {
                return Ok(Outcome::Stopped(StopReason::Observer));
            }
        }
        Ok(Outcome::NoPath)
    }

    fn trace(
        &self,
        problem: &P,
        store: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        buffers.unweighted.trace(problem, store, path)
    }
}
