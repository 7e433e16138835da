//! Iterative deepening.

use crate::search::driver::solve;
use crate::search::{Report, SearchError, SearchProblem};

/// Iterative deepening: depth-first passes, each allowed one more step than the last.
///
/// - **Finds** a path with the fewest steps, if there is one. Costs are only summed at the end.
/// - **Order:** first successor first, skipping states on the current path.
/// - **Takes** memory in proportion to the depth. It keeps no visited set, so it enters a state once
///   for each path to it. States at a pass's last depth are tested, and mostly not expanded.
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
