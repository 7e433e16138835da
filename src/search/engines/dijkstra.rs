//! Dijkstra's algorithm.

use super::best_first::BestFirst;
use crate::search::driver::solve;
use crate::search::weighted::{Policy, Weighted};
use crate::search::workspace::Buffers;
use crate::search::{Cost, Report, SearchError, SearchProblem};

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

impl BestFirst for Dijkstra {}

impl<C: Cost> Policy<C> for Dijkstra {
    type Key = C;
    const IS_INFORMED: bool = false;

    #[inline(always)]
    fn key(&self, cost: C, _: C) -> Option<C> {
        Some(cost)
    }

    #[inline(always)]
    fn progress<State>(buffers: &mut Buffers<State, C>) -> &mut Weighted<C, C> {
        &mut buffers.weighted
    }
}
