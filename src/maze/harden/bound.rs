//! How hard a maze can be.

use std::fmt;

use super::{Metric, Objective};
use crate::maze::{Maze, Moves, Solver};

/// The most steps in a shortest path between opposite corners, for dims 1 to 16: OEIS A357234, which
/// counts cells, less one.
const LONGEST_SHORTEST_PATHS: [i64; 16] =
    [0, 2, 4, 6, 16, 22, 30, 38, 50, 62, 74, 88, 104, 120, 138, 158];

/// The best known ceiling on a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bound {
    /// The score that no maze is known to exceed.
    pub score: i64,
    /// How far to trust it.
    pub kind: BoundKind,
}

/// What is known of a [`Bound`]. As text it is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoundKind {
    /// Some maze reaches it, and none exceeds it.
    Proven,
    /// It is believed to be the highest score, without proof.
    Conjectured,
    /// It only counts cells. No maze exceeds it, and the hardest may fall far short.
    Trivial,
}

impl fmt::Display for BoundKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["proven", "conjectured", "trivial"][*self as usize])
    }
}

impl Objective {
    /// The best known bound for mazes with the size and the ends of `maze`.
    ///
    /// ```
    /// use searchwright::maze::harden::{BoundKind, Metric, Objective};
    /// use searchwright::maze::{Grid, Maze, Solver};
    ///
    /// let maze = Maze::corner_to_corner(Grid::open(10, 10)?)?;
    /// let bound = Objective::new(Solver::Bfs, Metric::Path).bound(&maze);
    /// assert_eq!((bound.score, bound.kind), (62, BoundKind::Proven));
    /// # Ok::<(), searchwright::maze::MazeError>(())
    /// ```
    pub fn bound(self, maze: &Maze) -> Bound {
        let [width, height] = [maze.grid().width(), maze.grid().height()].map(i64::from);
        let is_across = i64::from(maze.start().manhattan(maze.goal())) == width + height - 2;
        let is_straight_bfs = self.solver == Solver::Bfs && self.moves != Moves::Diagonal;
        let (score, kind) = if maze.start() == maze.goal() {
            (i64::from(self.metric == Metric::Fringe), BoundKind::Proven)
        } else if self.is_shortest_path() && maze.start().manhattan(maze.goal()) == 1 {
            (1, BoundKind::Proven)
        } else if is_across && self.is_shortest_path() && width == height {
            match LONGEST_SHORTEST_PATHS.get(width as usize - 1) {
                Some(&steps) => (steps, BoundKind::Proven),
                // The same entry conjectures round((2n² − 4n + 28) / 3) cells.
                None => ((2 * width * width - 4 * width + 29) / 3 - 1, BoundKind::Conjectured),
            }
        } else if is_across && is_straight_bfs && self.metric == Metric::Expanded {
            // Without walls, the goal is the one farthest cell.
            (width * height - 1, BoundKind::Proven)
        } else {
            (width * height - 1, BoundKind::Trivial)
        };
        Bound { score, kind }
    }
}
