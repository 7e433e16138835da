//! A*.

use super::Policy;
use crate::search::{Cost, Report, SearchError, SearchProblem, solve};

/// A*: expands the state with the least f = g + h, the cost so far plus the estimate.
///
/// - **Finds** a cheapest path if the heuristic never overestimates. It need not be consistent,
///   since states are reopened.
/// - **Ties:** greatest g, then the most recently queued. A state is queued again only for a
///   strictly smaller g. Floats that differ only by [rounding](Cost::TOLERANCE) tie, and reopen nothing.
/// - **Takes** memory for every state discovered. With a consistent heuristic no state is expanded twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AStar;

/// Finds a cheapest path, guided by the problem's heuristic. See [`AStar`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, astar, from_fn};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert_eq!(astar(&walk)?.cost(), Some(7));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn astar<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, AStar)
}

impl Policy for AStar {
    type Key<C: Cost> = C;

    #[inline]
    fn key<C: Cost>(&self, cost: C, estimate: C) -> Option<C> {
        cost.checked_add(estimate)
    }

    #[inline]
    fn lower_bound<C: Cost>(&self, key: C) -> Option<C> {
        Some(key)
    }
}
