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

mod adapters;
mod cost;
mod driver;
mod end;
mod engine;
mod engines;
mod error;
mod frontier;
mod heuristics;
mod labels;
mod limits;
mod memory;
mod observer;
mod problem;
mod report;
mod store;
mod trail;
mod unweighted;
mod weighted;
mod workspace;

pub use adapters::{FromFn, WithGoal, WithHeuristic, WithPredecessors, WithStarts, from_fn};
pub use cost::Cost;
pub use driver::Search;
pub use end::End;
pub use engine::Engine;
pub(crate) use engines::functions;
pub use engines::{
    AStar, Beam, Bfs, BidirectionalBfs, BidirectionalDijkstra, Dfs, Dijkstra, Distances, Greedy,
    IdaStar, IterativeDeepening, LateBfs, WeightedAStar,
};
pub use error::SearchError;
pub use heuristics::*;
pub use limits::PathLimits;
pub use observer::Observer;
pub use problem::{Indexer, Reversible, SearchProblem};
pub use report::{Outcome, Report, Stats};
pub use workspace::Workspace;
