//! The named maze solvers.

use std::fmt;
use std::str::FromStr;

use super::{MazeError, Moves, Order};

/// A generic engine paired with a heuristic. As text it is its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solver {
    /// Depth-first search: some path.
    Dfs,
    /// Breadth-first search: a path with the fewest moves. It tests for the goal on leaving the
    /// frontier, so that its counts compare with the others'.
    Bfs,
    /// A* guided by the straight-line distance: a shortest path.
    AStarEuclidean,
    /// A* guided by the Manhattan distance: a shortest path. Straight moves only.
    AStarManhattan,
    /// A* guided by the octile distance: a shortest path. Diagonal moves only.
    AStarOctile,
    /// Jump point search: a shortest path, expanding only cells where it may have to turn. Diagonal
    /// moves only.
    JumpPoint,
}

impl Solver {
    const ALL: [Self; 6] = [
        Self::Dfs,
        Self::Bfs,
        Self::AStarEuclidean,
        Self::AStarManhattan,
        Self::AStarOctile,
        Self::JumpPoint,
    ];

    /// `dfs`, `bfs`, `astar-euclidean`, `astar-manhattan`, `astar-octile` or `jps`.
    pub fn name(self) -> &'static str {
        ["dfs", "bfs", "astar-euclidean", "astar-manhattan", "astar-octile", "jps"][self as usize]
    }

    /// Straight moves in the default order, or diagonal ones if this solver needs them.
    pub const fn default_moves(self) -> Moves {
        match self {
            Self::AStarOctile | Self::JumpPoint => Moves::Diagonal,
            _ => Moves::Straight(Order::NSEW),
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Solver {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let solver = Self::ALL.into_iter().find(|solver| solver.name().eq_ignore_ascii_case(text));
        solver.ok_or_else(|| {
            MazeError::unrecognized(
                text,
                &format!("a solver: choose from {}", Self::ALL.map(Self::name).join(", ")),
            )
        })
    }
}
