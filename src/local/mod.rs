//! Local search: improve a state by small changes, when only the result matters and not the way there.
//!
//! Implement [`LocalSearchProblem`], or give a score to [`Permutation`] or [`Assignment`]; then call
//! [`optimize`](crate::optimize). For control over a run, pair the problem with an [`Engine`] in a
//! [`LocalSearch`]:
//!
//! | To | Use |
//! | --- | --- |
//! | limit, cancel or resume a run | [`LocalSearch::run_within`] |
//! | advance one evaluation at a time | [`LocalSearch::step`] |
//! | improve a state that you already have | [`LocalSearch::start`] |
//! | watch a run, or stop it on your own terms | [`Observer`] |
//! | run many chains, on many threads | [`Restarts`] |
//! | save a search, and resume it elsewhere | `save` and `restore`, with the `serde` feature |
//! | choose an engine by its name | [`AnyEngine`] |
//! | write an engine | [`Acceptance`], or [`Engine`] |
//! | score a move without making it | [`LocalSearchProblem::score_move`] |
//! | search under constraints | [`HardSoft`], [`RuinAndRecreate`] |
//! | use your own type as a score | [`Score`] |
//!
//! An *evaluation* is the scoring of one state or one move, feasible or not. A seed and a budget in
//! evaluations give the same result on every platform.

mod batch;
mod best;
mod chain;
mod chains;
#[cfg(feature = "serde")]
mod checkpoint;
mod clock;
mod context;
mod drift;
mod driver;
mod engine;
mod engines;
mod error;
mod hard_soft;
mod limits;
mod models;
mod observer;
mod pace;
mod pointers;
mod problem;
mod rebuild;
mod replica;
mod report;
mod restarts;
mod scan;
mod score;
mod status;
mod walk;

#[cfg(feature = "serde")]
pub use checkpoint::CheckpointError;
pub use context::Context;
pub use driver::LocalSearch;
pub use engine::{Engine, Length, ParallelEngine, Progress};
pub(crate) use engines::functions;
pub use engines::{
    AcceptIf, Acceptance, Anneal, AnyEngine, Beam, FixedLength, HillClimb, LateAcceptance,
    Portfolio, RandomDescent, RandomSampling, Schedule, Tabu, Tempering, UnknownEngine,
};
pub use error::LocalSearchError;
pub use hard_soft::HardSoft;
pub use limits::LocalLimits;
pub use models::{Assignment, Change, NoChange, Permutation, Reassign, Reorder};
pub use observer::Observer;
#[cfg(feature = "serde")]
pub use problem::Saveable;
pub use problem::{LocalSearchProblem, Trial};
pub use rebuild::{Rebuild, Rebuilt, RuinAndRecreate, Workshop};
pub use replica::Replica;
pub use report::{Report, Stats};
pub use restarts::Restarts;
pub use scan::{BestMove, Scan, Scanned};
pub use score::{Score, Sense};
pub use status::Status;
