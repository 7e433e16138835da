//! Weighted A*.

use super::Policy;
use crate::search::{Cost, Report, SearchError, SearchProblem, solve};

/// Weighted A*: expands the state with the least g + weight × h, computed in `f64`.
///
/// - **Finds** a path that costs at most `weight` times the cheapest, if the heuristic never
///   overestimates. A larger weight usually takes fewer expansions.
/// - **Ties** and memory are as for [`AStar`](super::AStar).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeightedAStar {
    weight: f64,
}

impl WeightedAStar {
    /// A search with this weight. Unless it is finite and at least 1, the search returns
    /// [`SearchError::InvalidSetting`].
    pub fn new(weight: f64) -> Self {
        Self { weight }
    }
}

/// Finds a path within a factor `weight` of the cheapest. See [`WeightedAStar`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, from_fn, weighted_astar};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert!(weighted_astar(&walk, 2.0)?.cost().is_some_and(|cost| cost <= 14));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn weighted_astar<P: SearchProblem>(
    problem: &P,
    weight: f64,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, WeightedAStar::new(weight))
}

impl Policy for WeightedAStar {
    type Key<C: Cost> = f64;

    #[inline]
    fn key<C: Cost>(&self, cost: C, estimate: C) -> Option<f64> {
        Some((cost.as_f64() + self.weight * estimate.as_f64()).min(f64::MAX))
    }

    fn validate(&self) -> Result<(), SearchError> {
        if self.weight.is_finite() && self.weight >= 1.0 {
            return Ok(());
        }
        Err(SearchError::invalid_setting("the weight", self.weight, "finite and at least 1"))
    }
}
