//! Local search: improve a state by small changes, when only the result matters and not the way there.
//!
//! Implement [`LocalSearchProblem`], then call a function such as [`anneal`](crate::anneal). For
//! control over a run, pair the problem with an [`Engine`] in a [`LocalSearch`]:
//!
//! | To | Use |
//! | --- | --- |
//! | limit, cancel or resume a run | [`LocalSearch::run_within`] |
//! | advance one evaluation at a time | [`LocalSearch::step`] |
//! | improve a state that you already have | [`LocalSearch::start`] |
//! | watch a run, or stop it on your own terms | [`Observer`] |
//! | run many chains, on many threads | [`Restarts`] |
//! | score a move without making it | [`LocalSearchProblem::score_move`] |
//! | use your own type as a score | [`Score`] |
//!
//! An *evaluation* is the scoring of one state or one move, feasible or not. A seed and a budget in
//! evaluations give the same result on every platform.

mod chain;
mod driver;
mod engine;
mod engines;
mod error;
mod heat;
mod limits;
mod observer;
mod problem;
mod report;
mod restarts;
mod scan;
mod score;
mod team;
mod walk;

pub use driver::LocalSearch;
pub use engine::{Engine, ParallelEngine};
pub(crate) use engines::functions;
pub use engines::{
    Anneal, Beam, HillClimb, RandomDescent, RandomSampling, Schedule, Tabu, Tempering,
};
pub use error::LocalSearchError;
pub use limits::LocalLimits;
pub use observer::Observer;
pub use problem::{LocalSearchProblem, Trial};
pub use report::{Report, Stats};
pub use restarts::Restarts;
pub use score::{Score, Sense};
