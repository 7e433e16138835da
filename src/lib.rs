//! Describe a problem once; generic engines solve it.

mod run;

pub use rand;
pub use run::{Budget, Cancel, Rng, StopReason, seeded_rng};
