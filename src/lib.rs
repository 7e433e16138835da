//! Describe a problem once; generic engines solve it.

#[cfg(feature = "petgraph")]
pub mod graph;
pub mod maze;
mod run;
pub mod search;

pub use rand;
pub use run::{Budget, Cancel, Rng, StopReason, seeded_rng};
pub use search::functions::*;
pub use search::{SearchError, SearchProblem, from_fn};
