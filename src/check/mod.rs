//! Finds mistakes in a problem, and shows where. Call it from your own tests.
//!
//! A mistake in a problem seldom crashes a search; it gives a wrong answer. Each function here
//! explores a problem within a budget, and returns the first counterexample that it meets. Passing
//! proves nothing about the states beyond the budget.
//!
//! ```
//! use searchwright::check::{self, PathFault};
//! use searchwright::{SearchProblem, from_fn};
//!
//! let walk = from_fn(0_u32, |&n| [(n + 1, 1), (n + 5, 1)], |&n| n >= 20);
//! assert!(check::path_problem(&walk, 1_000)?.is_complete);
//!
//! // Steps of 5 cover the distance sooner than this says.
//! let hasty = walk.with_heuristic(|&n| 20_u32.saturating_sub(n));
//! let fault = check::path_problem(&hasty, 1_000).unwrap_err();
//! assert!(matches!(fault, PathFault::Overestimate { estimate: 20, cost: 4, .. }));
//! # Ok::<(), PathFault<u32, u32>>(())
//! ```

mod fault;
mod local;
mod path;
mod reverse;
mod steps;

pub use fault::{LocalFault, PathFault};
pub use local::{LocalCoverage, local_problem};
pub use path::{PathCoverage, path_problem};
pub use reverse::reversible_problem;

/// Whether two unequal numbers differ by more than the rounding of numbers as large as `scale` can
/// explain, in a type with this `epsilon`. Whole numbers that the type can count to are exact.
fn differ(one: f64, other: f64, scale: f64, epsilon: f64) -> bool {
    // An `f64` can spare the digits for a long sum; an `f32` cannot.
    let rounding = (1e6 * epsilon).min(8.0 * f64::from(f32::EPSILON));
    let size = scale.abs().max(one.abs());
    let are_exact = (one.fract(), other.fract()) == (0.0, 0.0) && size * epsilon < 1.0;
    are_exact || !(one - other).is_finite() || (one - other).abs() > rounding * size
}
