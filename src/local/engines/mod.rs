//! The engines, one a file, and the parts that some of them share.

mod accept_if;
mod anneal;
mod any;
mod baselines;
mod beam;
mod cooling;
mod escape;
mod fixed_length;
mod heat;
mod hill_climb;
mod late_acceptance;
mod portfolio;
mod profile;
mod schedule;
mod span;
mod survey;
mod tabu;
mod tabu_list;
mod tabu_walk;
mod tempering;
mod tenure;

pub use accept_if::{AcceptIf, Acceptance};
pub use anneal::Anneal;
pub use any::{AnyEngine, UnknownEngine};
pub use baselines::{RandomDescent, RandomSampling};
pub use beam::Beam;
pub use fixed_length::FixedLength;
pub use hill_climb::HillClimb;
pub use late_acceptance::LateAcceptance;
pub use portfolio::Portfolio;
pub use schedule::Schedule;
pub use tabu::Tabu;
pub use tempering::Tempering;

/// The one-call functions, which the crate root re-exports.
pub(crate) mod functions {
    pub use super::anneal::anneal;
    pub use super::beam::local_beam_search;
    pub use super::hill_climb::hill_climb;
    pub use super::late_acceptance::late_acceptance;
    pub use super::portfolio::optimize;
    pub use super::tabu::tabu_search;
    pub use super::tempering::parallel_tempering;
}
