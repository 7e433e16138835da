//! What can go wrong in making or solving a maze.

use super::limits::MAX_CELLS;
use super::{Cell, Solver};
use crate::search::{End, SearchError};

/// Why a maze cannot be made, changed or solved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// A side is zero, or there are more than [`Grid::MAX_CELLS`](super::Grid::MAX_CELLS) cells.
    #[error(
        "a maze cannot be {width} wide and {height} high: each side must be at least 1, and the limit is {} cells (32768 × 32768)",
        MAX_CELLS
    )]
    #[non_exhaustive]
    Size {
        /// The columns asked for.
        width: u64,
        /// The rows asked for.
        height: u64,
    },
    /// The system refused the memory for a maze.
    #[error("not enough memory for a {width} × {height} maze")]
    #[non_exhaustive]
    OutOfMemory {
        /// The maze's columns.
        width: u32,
        /// The maze's rows.
        height: u32,
    },
    /// A cell is outside the grid.
    #[error(
        "the {} {cell} is outside the maze, which is {width} wide and {height} high (x is the column and y the row, from 0)",
        end.map_or("cell".to_owned(), |end| end.to_string())
    )]
    #[non_exhaustive]
    Outside {
        /// The end that it was to be, if any.
        end: Option<End>,
        /// The cell.
        cell: Cell,
        /// The maze's columns.
        width: u32,
        /// The maze's rows.
        height: u32,
    },
    /// The start or the goal is, or would be, a wall.
    #[error("the {end} {cell} is on a wall")]
    #[non_exhaustive]
    EndOnWall {
        /// Which of them.
        end: End,
        /// The cell.
        cell: Cell,
    },
    /// The chance of a wall is not a probability.
    #[error("p is {0}, but the chance of a wall must be from 0 to 1")]
    Probability(f64),
    /// A Prim maze of one cell was asked for.
    #[error("a 1 × 1 Prim maze has no room for both a start and a goal")]
    PrimTooSmall,
    /// Every random maze drawn was unsolvable.
    #[error(
        "gave up: none of {attempts} random mazes at p = {p} was solvable; lower p (large mazes need it below 0.407)"
    )]
    #[non_exhaustive]
    NoneSolvable {
        /// The chance of a wall.
        p: f64,
        /// The mazes drawn.
        attempts: u64,
    },
    /// A solver that needs diagonal moves was given straight ones.
    #[error("the solver {0} needs diagonal moves")]
    NeedsDiagonalMoves(Solver),
    /// A solver that needs straight moves was given diagonal ones.
    #[error(
        "the solver {0} overestimates with diagonal moves and could miss the shortest path; use astar-octile"
    )]
    NeedsStraightMoves(Solver),
    /// A solver that takes no notice of costs was given a grid that has them.
    #[error(
        "the solver {0} ignores what cells cost and could miss the cheapest path; use dijkstra or A*"
    )]
    IgnoresCosts(Solver),
    /// Landmarks were asked for with a solver that they do not guide.
    #[error("landmarks guide astar-octile and jps, and not {0}")]
    IgnoresLandmarks(Solver),
    /// A cell was given a cost of zero.
    #[error("the cell {0} cannot cost 0: a cost is from 1 to 65535")]
    ZeroCost(Cell),
    /// Text does not name a cell, an order, a solver or the like.
    #[error("{text:?} is not {expected}")]
    #[non_exhaustive]
    Unrecognized {
        /// The text.
        text: String,
        /// What it should have been.
        expected: String,
    },
    /// The search failed, as when memory runs out.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl MazeError {
    pub(super) fn unrecognized(text: &str, expected: &str) -> Self {
        Self::Unrecognized { text: text.to_owned(), expected: expected.to_owned() }
    }
}
