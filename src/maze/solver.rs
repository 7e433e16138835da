//! The named maze solvers.

use std::fmt;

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
    /// Dijkstra's algorithm: a cheapest path, with no estimate.
    Dijkstra,
}

impl Solver {
    pub(super) const ALL: [Self; 7] = [
        Self::Dfs,
        Self::Bfs,
        Self::AStarEuclidean,
        Self::AStarManhattan,
        Self::AStarOctile,
        Self::JumpPoint,
        Self::Dijkstra,
    ];

    /// `dfs`, `bfs`, `astar-euclidean`, `astar-manhattan`, `astar-octile`, `jps` or `dijkstra`.
    pub fn name(self) -> &'static str {
        ["dfs", "bfs", "astar-euclidean", "astar-manhattan", "astar-octile", "jps", "dijkstra"]
            [self as usize]
    }

    /// Whether it finds a cheapest path on a grid that [has costs](super::Grid::has_costs). The others
    /// refuse such a grid.
    pub const fn honours_costs(self) -> bool {
        !matches!(self, Self::Dfs | Self::Bfs | Self::JumpPoint)
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
