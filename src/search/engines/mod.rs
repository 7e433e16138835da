//! The engines, one to a file, each with its one-call function.

mod any;
mod astar;
mod beam;
mod best_first;
mod bfs;
mod bidirectional_bfs;
mod bidirectional_dijkstra;
mod crew;
mod deepening;
mod dfs;
mod dijkstra;
mod distances;
mod greedy;
mod ida_star;
mod iterative_deepening;
mod join;
mod late_bfs;
mod parallel_astar;
mod parallel_bfs;
mod parallel_ida_star;
mod path_costs;
mod repeats;
mod ties;
mod weighted_astar;

pub use any::{AnyEngine, AnyReversibleEngine, UnknownEngine};
pub use astar::AStar;
pub use beam::Beam;
pub use best_first::Policy;
pub use bfs::Bfs;
pub use bidirectional_bfs::BidirectionalBfs;
pub use bidirectional_dijkstra::BidirectionalDijkstra;
pub use dfs::Dfs;
pub use dijkstra::Dijkstra;
pub use distances::Distances;
pub use greedy::Greedy;
pub use ida_star::IdaStar;
pub use iterative_deepening::IterativeDeepening;
pub use late_bfs::LateBfs;
pub use parallel_astar::ParallelAStar;
pub use parallel_bfs::ParallelBfs;
pub use parallel_ida_star::ParallelIdaStar;
pub use weighted_astar::WeightedAStar;

/// The rules that other engines borrow.
pub(super) mod rules {
    pub(in crate::search) use super::dfs::{push, unexpanded_top};
    pub(in crate::search) use super::distances::relax;
}

/// The one-call functions, which are exported from the crate's root.
pub(crate) mod functions {
    pub use super::astar::astar;
    pub use super::beam::beam_search;
    pub use super::bfs::bfs;
    pub use super::bidirectional_bfs::bidirectional_bfs;
    pub use super::bidirectional_dijkstra::bidirectional_dijkstra;
    pub use super::dfs::dfs;
    pub use super::dijkstra::dijkstra;
    pub use super::distances::distances;
    pub use super::greedy::greedy;
    pub use super::ida_star::ida_star;
    pub use super::iterative_deepening::iterative_deepening;
    pub use super::parallel_astar::parallel_astar;
    pub use super::parallel_bfs::parallel_bfs;
    pub use super::parallel_ida_star::parallel_ida_star;
    pub use super::weighted_astar::weighted_astar;
}
