//! The engines, one a file.

mod anneal;
mod baselines;
mod beam;
mod cooling;
mod hill_climb;
mod tabu;
mod tempering;

pub use anneal::Anneal;
pub use baselines::{RandomDescent, RandomSampling};
pub use beam::Beam;
pub use cooling::Schedule;
pub use hill_climb::HillClimb;
pub use tabu::Tabu;
pub use tempering::Tempering;

/// The one-call functions, which the crate root re-exports.
pub(crate) mod functions {
    pub use super::anneal::anneal;
    pub use super::beam::local_beam_search;
    pub use super::hill_climb::hill_climb;
    pub use super::tabu::tabu_search;
    pub use super::tempering::parallel_tempering;
}
