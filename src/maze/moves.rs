//! The ways that a solver may move.

use std::fmt;

use super::{Cell, MazeError, Solver};

/// A straight step. North is up, towards row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up.
    North,
    /// Down.
    South,
    /// Right.
    East,
    /// Left.
    West,
}

impl Direction {
    /// All four, in the default order.
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    /// The change in x and in y.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::South => (0, 1),
            Self::East => (1, 0),
            Self::West => (-1, 0),
        }
    }

    /// The next cell this way. Past the top or left edge it wraps to a cell outside every grid.
    #[inline]
    pub const fn step(self, from: Cell) -> Cell {
        from.shifted(self.offset())
    }

    pub(super) const fn letter(self) -> char {
        ['N', 'S', 'E', 'W'][self as usize]
    }
}

/// The order in which a solver tries the four directions. As text it is four letters; the default
/// is `NSEW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([Direction; 4]);

impl Order {
    /// The default: north, south, east, west.
    pub const NSEW: Self = Self(Direction::ALL);

    /// The order of `directions`, unless one is repeated.
    pub fn new(directions: [Direction; 4]) -> Option<Self> {
        Direction::ALL
            .iter()
            .all(|direction| directions.contains(direction))
            .then_some(Self(directions))
    }

    /// The directions, first to last.
    #[inline]
    pub fn directions(self) -> [Direction; 4] {
        self.0
    }
}

impl Default for Order {
    fn default() -> Self {
        Self::NSEW
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(Direction::letter).iter().collect::<String>())
    }
}

/// The moves that a solver may make. The default is straight, in the default order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right, tried in this order.
    Straight(Order),
    /// North, south, east and west, then the diagonals. A diagonal costs √2 and needs both cells
    /// beside it to be open.
    Diagonal,
}

impl Moves {
    /// The solvers that are worth comparing with these moves, on a grid without costs. Dijkstra's
    /// algorithm can make them too.
    pub fn solvers(self) -> &'static [Solver] {
        use Solver::{AStarEuclidean, AStarManhattan, AStarOctile, Bfs, Dfs, JumpPoint};
        match self {
            Self::Straight(_) => &[Dfs, Bfs, AStarEuclidean, AStarManhattan],
            Self::Diagonal => &[Dfs, Bfs, AStarEuclidean, AStarOctile, JumpPoint],
        }
    }

    /// Checks that `solver` can use these moves.
    ///
    /// # Errors
    ///
    /// If it needs the other kind.
    pub fn check(self, solver: Solver) -> Result<(), MazeError> {
        if solver == Solver::Dijkstra || self.solvers().contains(&solver) {
            Ok(())
        } else {
            Err(self.refusal(solver))
        }
    }

    pub(super) fn refusal(self, solver: Solver) -> MazeError {
        match self {
            Self::Straight(_) => MazeError::NeedsDiagonalMoves(solver),
            Self::Diagonal => MazeError::NeedsStraightMoves(solver),
        }
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::Straight(Order::default())
    }
}

impl Solver {
    /// Straight moves in the default order, or diagonal ones if this solver needs them.
    pub const fn default_moves(self) -> Moves {
        match self {
            Self::AStarOctile | Self::JumpPoint => Moves::Diagonal,
            _ => Moves::Straight(Order::NSEW),
        }
    }
}
