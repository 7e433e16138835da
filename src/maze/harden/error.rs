//! What can go wrong in hardening a maze.

use crate::local::LocalSearchError;
use crate::maze::MazeError;
use crate::maze::limits::{MAX_HARDENED_CELLS, MAX_HARDENED_COUNT};

/// Why a maze cannot be hardened.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HardenError {
    /// No path joins the ends of the starting maze.
    #[error("the starting maze is unsolvable: it has no path from its start to its goal")]
    Unsolvable,
    /// The starting maze has terrain costs.
    #[error("the starting maze has costs, but hardening moves only walls")]
    HasCosts,
    /// A custom score gave `None` for the starting maze.
    #[error("the score rejects the starting maze; start from one that it accepts")]
    StartRejected,
    /// A limit of the budget is zero.
    #[error("the evaluations, the time and the stall limit must be more than zero")]
    ZeroBudget,
    /// The number of mazes asked for is zero, or more than [`Hardener::MAX_COUNT`](super::Hardener::MAX_COUNT).
    #[error("the count is {0}, but must be from 1 to {most}", most = MAX_HARDENED_COUNT)]
    Count(usize),
    /// The maze has more than [`Hardener::MAX_CELLS`](super::Hardener::MAX_CELLS) cells.
    #[error(
        "a {width} × {height} maze is too large to harden: the limit is {} cells (4096 × 4096)",
        MAX_HARDENED_CELLS
    )]
    #[non_exhaustive]
    TooLarge {
        /// The maze's columns.
        width: u32,
        /// The maze's rows.
        height: u32,
    },
    /// A cell is outside the maze, the solver cannot make the moves, or memory ran out.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// The local search failed.
    #[error(transparent)]
    Local(#[from] LocalSearchError),
}
