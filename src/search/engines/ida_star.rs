//! Iterative-deepening A*.

use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::store::Store;
use crate::search::workspace::Buffers;
use crate::search::{Observer, Outcome, Report, SearchError, SearchProblem};

/// IDA*: depth-first passes that go no further than a bound on g + h, which rises to the least value
/// that the last pass cut off.
///
/// - **Finds** a cheapest path if the heuristic never overestimates.
/// - **Order:** first successor first, skipping states on the current path.
/// - **Takes** memory in proportion to the depth. It keeps no visited set, so it enters a state once
///   for each path to it, and makes a pass for each value of g + h. That suits puzzles with small
///   integer costs, not grids or float costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdaStar;

/// Finds a cheapest path in memory linear in its length. See [`IdaStar`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, from_fn, ida_star};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert_eq!(ida_star(&walk)?.cost(), Some(7));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn ida_star<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, IdaStar)
}

impl<P: SearchProblem> Algorithm<P> for IdaStar {
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        buffers.deepening.get_or_insert_default().begin::<true, T>(problem, run)
    }

    #[inline(always)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError> {
        buffers.deepening.get_or_insert_default().advance::<true, T>(problem, run)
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

    fn trace_nearest(
        &self,
        _: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<(), SearchError> {
        path.extend_from_slice(buffers.deepening.get_or_insert_default().nearest());
        Ok(())
    }
}
