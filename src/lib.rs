//! Describe a problem once; generic engines solve it.

pub mod check;
#[cfg(feature = "petgraph")]
pub mod graph;
pub mod local;
pub mod maze;
mod run;
pub mod search;

pub use local::functions::*;
pub use local::{LocalSearchError, LocalSearchProblem};
pub use rand;
pub use run::{Budget, Cancel, Rng, StopReason, seeded_rng};
pub use search::functions::*;
pub use search::{SearchError, SearchProblem, from_fn};
