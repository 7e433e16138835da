//! Iterative deepening.

use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::store::Store;
use crate::search::workspace::Buffers;
use crate::search::{Observer, Outcome, Report, SearchError, SearchProblem};

/// Iterative deepening: depth-first passes, each allowed one more step than the last.
///
/// - **Finds** a path with the fewest steps, if there is one. Costs are only summed at the end.
/// - **Order:** first successor first, skipping states on the current path.
/// - **Takes** memory in proportion to the depth. It keeps no visited set, so it enters a state once
///   for each path to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IterativeDeepening;

/// Finds a path with the fewest steps, in memory linear in its length. See [`IterativeDeepening`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{from_fn, iterative_deepening};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// assert_eq!(iterative_deepening(&reach)?.cost(), Some(4));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn iterative_deepening<P: SearchProblem>(
    problem: &P,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, IterativeDeepening)
}

impl<P: SearchProblem> Algorithm<P> for IterativeDeepening {
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        buffers.deepening.get_or_insert_default().begin::<false, T>(problem, run)
    }

    #[inline(always)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError> {
        buffers.deepening.get_or_insert_default().advance::<false, T>(problem, run)
    }

    fn trace(
        &self,
        problem: &P,
        _: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        buffers.deepening.get_or_insert_default().trace(problem, path)
    }
}
