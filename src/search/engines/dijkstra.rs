//! Dijkstra's algorithm.

use super::Policy;
use crate::search::{Cost, Report, SearchError, SearchProblem, solve};

/// Dijkstra's algorithm, or uniform-cost search: expands the state with the least cost so far.
///
/// - **Finds** a cheapest path. The heuristic is ignored.
/// - **Ties:** the most recently queued.
/// - **Takes** one expansion for each state that is cheaper than the goal, and memory for every
///   state discovered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dijkstra;

/// Finds a cheapest path without a heuristic. See [`Dijkstra`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{dijkstra, from_fn};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1.0), (n * 2, 2.5)], |&n| n == 10);
/// assert_eq!(dijkstra(&reach)?.cost(), Some(6.5));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn dijkstra<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, Dijkstra)
}

impl Policy for Dijkstra {
    type Key<C: Cost> = C;
    const IS_INFORMED: bool = false;

    #[inline]
    fn key<C: Cost>(&self, cost: C, _: C) -> Option<C> {
        Some(cost)
    }

    #[inline]
    fn lower_bound<C: Cost>(&self, key: C) -> Option<C> {
        Some(key)
    }
}
