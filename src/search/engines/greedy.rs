//! Greedy best-first search.

use super::Policy;
use crate::search::{Cost, Report, SearchError, SearchProblem, solve};

/// Greedy best-first search: expands the state with the least estimate.
///
/// - **Finds** some path, if there is one and the space is finite. It is often quick, and seldom
///   the cheapest.
/// - **Ties:** greatest cost so far, then the most recently queued.
/// - **Takes** one expansion for each state at most, and memory for every state discovered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Greedy;

/// Finds some path by following the heuristic alone. See [`Greedy`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, from_fn, greedy};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert_eq!(greedy(&walk)?.path(), Some(&[0, 5, 10, 9][..]));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn greedy<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, Greedy)
}

impl Policy for Greedy {
    type Key<C: Cost> = C;
    const REOPENS: bool = false;

    #[inline]
    fn key<C: Cost>(&self, _: C, estimate: C) -> Option<C> {
        Some(estimate)
    }
}
