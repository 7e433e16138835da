//! Breadth-first search.

use std::borrow::Borrow;

use crate::StopReason;
use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::store::Store;
use crate::search::unweighted::Unweighted;
use crate::search::workspace::Buffers;
use crate::search::{Observer, Outcome, Report, SearchError, SearchProblem};

/// Breadth-first search: first in, first out, testing each state for the goal on discovery.
///
/// - **Finds** a path with the fewest steps, if there is one. Costs are only summed at the end.
/// - **Ties:** a state's parent is its first discoverer.
/// - **Takes** time in proportion to the steps generated, and memory for every state discovered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bfs;

/// [`Bfs`] that tests for the goal when a state leaves the frontier, as the other engines do, so that
/// its counts compare with theirs. It finds the same path with more work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LateBfs;

/// Finds a path with the fewest steps. See [`Bfs`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{bfs, from_fn};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// assert_eq!(bfs(&reach)?.path(), Some(&[1, 2, 4, 5, 10][..]));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn bfs<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, Bfs)
}

#[inline(always)]
fn advance<const IS_LATE: bool, P: SearchProblem>(
    problem: &P,
    run: &mut Run<'_, P::Cost, impl Store<P::State, P::Cost>, impl Observer<P::State>>,
    search: &mut Unweighted<P::Cost>,
) -> Result<Outcome, SearchError> {
    while IS_LATE || search.goal.is_none() {
        let Some(visit) = search.front::<true, P::State, _, _>(run) else {
            return Ok(Outcome::NoPath);
        };
        if IS_LATE && problem.is_goal(run.store.state(visit.id).borrow()) {
            search.goal = Some(visit.id);
            break;
        }
        if let Some(reason) = search.forbidden(problem, run, visit.id)? {
            return Ok(Outcome::Stopped(reason));
        }
        search.expand_front::<true, P, _>(problem, run, visit, |_, next| {
            !IS_LATE && problem.is_goal(next)
        })?;
        if run.record_expansion(visit.id, run.waiting_after_one()) {
            return Ok(Outcome::Stopped(StopReason::Observer));
        }
    }
    Ok(Outcome::Found)
}

macro_rules! bfs_engine {
    ($engine:ty, $is_late:literal) => {
        impl<P: SearchProblem> Algorithm<P> for $engine {
            fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
                &self,
                problem: &P,
                run: &mut Run<'_, P::Cost, T, O>,
                buffers: &mut Buffers<P::State, P::Cost>,
            ) -> Result<(), SearchError> {
                let is_goal = |_, start: &P::State| !$is_late && problem.is_goal(start);
                buffers.unweighted.begin::<true, P, T>(problem, run, is_goal)
            }

            #[inline(always)]
            fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
                &self,
                problem: &P,
                run: &mut Run<'_, P::Cost, T, O>,
                buffers: &mut Buffers<P::State, P::Cost>,
            ) -> Result<Outcome, SearchError> {
                advance::<$is_late, P>(problem, run, &mut buffers.unweighted)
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
    };
}

bfs_engine!(Bfs, false);
bfs_engine!(LateBfs, true);
