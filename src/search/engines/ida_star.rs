//! Iterative-deepening A*.

use crate::search::driver::solve;
use crate::search::{Report, SearchError, SearchProblem};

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
