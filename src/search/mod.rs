//! Path search: find a sequence of states from a start to a goal.
//!
//! Implement [`SearchProblem`], then call a function such as [`astar`](crate::astar). For control
//! over a run, pair the problem with an [`Engine`] in a [`Search`]:
//!
//! | To | Use |
//! | --- | --- |
//! | limit, cancel or resume a run | [`Search::run_within`] |
//! | advance one expansion at a time | [`Search::step`] |
//! | watch a run, or stop it on your own terms | [`Observer`] |
//! | answer many queries without allocating | [`Workspace`] |
//! | replace hashing with arrays | [`Indexer`] |
//! | use your own type as a cost | [`Cost`] |
//! | let successors fail | [`try_from_fn`] |
//! | choose an engine at run time | [`AnyEngine`] |
//! | write an engine | [`Policy`], or [`Engine`] and the [`parts`] |

mod adapters;
mod ahead;
mod answers;
mod context;
mod cost;
mod driver;
mod end;
mod engine;
mod engines;
mod error;
mod expansion;
mod fallible;
mod growth;
mod heuristics;
mod journal;
mod limits;
mod memories;
mod observer;
mod pace;
pub mod parts;
mod price;
mod problem;
mod report;
mod run;
mod session;
mod sharing;
mod store;
mod workspace;
mod wrappers;

pub use adapters::{FromFn, from_fn};
pub use answers::*;
pub use context::Context;
pub use cost::Cost;
pub use driver::{Search, solve};
pub use end::End;
pub use engine::{Engine, Progress};
pub(crate) use engines::functions;
pub use engines::{
    AStar, AnyEngine, AnyReversibleEngine, Beam, Bfs, BidirectionalBfs, BidirectionalDijkstra, Dfs,
    Dijkstra, Distances, Greedy, IdaStar, IterativeDeepening, LateBfs, ParallelAStar, ParallelBfs,
    ParallelIdaStar, Policy, UnknownEngine, WeightedAStar,
};
pub use error::{Halt, SearchError};
pub use fallible::{TryFromFn, TrySearchError, try_from_fn};
pub use heuristics::*;
pub use limits::PathLimits;
pub use memories::Memories;
pub use observer::Observer;
pub use problem::{Indexer, Reversible, SearchProblem};
pub use report::{Outcome, Report, Stats};
pub use workspace::Workspace;
pub use wrappers::{WithGoal, WithHeuristic, WithPredecessors, WithStarts};
