//! Finds mistakes in a problem, and shows where. Call it from your own tests.
//!
//! A mistake in a problem seldom crashes a search; it gives a wrong answer. Each function here
//! explores a problem within a budget, and returns the first counterexample that it meets. Passing
//! proves nothing about the states beyond the budget.
//!
//! [`path_problem`] tests a problem's methods against their contracts, and [`engines_agree`] tests the
//! answers that come of them.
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

mod disagreement;
mod engines;
mod estimates;
mod local;
mod local_fault;
mod path;
mod path_fault;
mod pruning;
mod reverse;
mod rounding;
mod steps;
mod survey;

pub use disagreement::{Disagreement, Found};
pub use engines::{Agreement, engines_agree, parallel_engines_agree, reversible_engines_agree};
pub use local::{LocalCoverage, local_problem};
pub use local_fault::LocalFault;
pub use path::{PathCoverage, path_problem};
pub use path_fault::PathFault;
pub use reverse::reversible_problem;
