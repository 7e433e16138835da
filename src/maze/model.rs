//! A maze: a grid with a start and a goal.

use super::{Cell, Direction, Grid, MazeError, Route, Straight};
use crate::SearchProblem;
use crate::search::{End, Indexer, Reversible};

/// A grid with a start and a goal, both on open cells.
///
/// A [`Solver`](super::Solver) is the quickest way to solve one. It is also an ordinary
/// [`SearchProblem`], with straight moves in the default order and the Manhattan heuristic, so every
/// engine takes it:
///
/// ```
/// use searchwright::maze::{Cell, Grid, Maze};
///
/// let mut maze = Maze::corner_to_corner(Grid::open(3, 2)?)?;
/// maze.set_open(Cell::new(1, 0), false)?;
/// assert_eq!(searchwright::bidirectional_bfs(&maze)?.cost(), Some(3));
/// # Ok::<(), searchwright::maze::MazeError>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(super) grid: Grid,
    start: Cell,
    goal: Cell,
}

impl Maze {
    /// A maze with these ends, which may be the same cell.
    ///
    /// # Errors
    ///
    /// If an end is on a wall or outside the grid.
    pub fn new(grid: Grid, start: Cell, goal: Cell) -> Result<Self, MazeError> {
        let mut maze = Self { grid, start, goal };
        maze.set_ends(start, goal)?;
        Ok(maze)
    }

    /// A maze from the upper-left corner to the lower-right.
    ///
    /// # Errors
    ///
    /// If either corner is a wall.
    pub fn corner_to_corner(grid: Grid) -> Result<Self, MazeError> {
        let goal = Cell::new(grid.width() - 1, grid.height() - 1);
        Self::new(grid, Cell::new(0, 0), goal)
    }

    /// The walls.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The walls, without the ends.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// Where paths begin.
    #[inline]
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where paths end.
    #[inline]
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// Moves both ends.
    ///
    /// # Errors
    ///
    /// If an end is on a wall or outside the grid. The maze is then unchanged.
    pub fn set_ends(&mut self, start: Cell, goal: Cell) -> Result<(), MazeError> {
        self.grid.check_ends(start, goal)?;
        (self.start, self.goal) = (start, goal);
        Ok(())
    }

    /// Opens `cell`, or makes it a wall.
    ///
    /// # Errors
    ///
    /// If `cell` is outside the grid, or this would put a wall on an end.
    #[inline]
    pub fn set_open(&mut self, cell: Cell, is_open: bool) -> Result<(), MazeError> {
        if !is_open && (cell == self.start || cell == self.goal) {
            return Err(MazeError::EndOnWall {
                end: if cell == self.start { End::Start } else { End::Goal },
                cell,
            });
        }
        self.grid.set_open(cell, is_open)
    }

    /// Sets what it costs to enter `cell`.
    ///
    /// # Errors
    ///
    /// As for [`Grid::set_cost`].
    pub fn set_cost(&mut self, cell: Cell, cost: u16) -> Result<(), MazeError> {
        self.grid.set_cost(cell, cost)
    }

    /// The way between the ends, as a problem that is quicker to search than the maze itself.
    #[inline]
    pub fn route(&self) -> Route<&Grid, Straight> {
        Route::between_open(&self.grid, self.start, self.goal)
    }
}

impl Clone for Maze {
    fn clone(&self) -> Self {
        Self { grid: self.grid.clone(), ..*self }
    }

    /// Reuses the buffer, which a derived `Clone` would not.
    fn clone_from(&mut self, source: &Self) {
        self.grid.clone_from(&source.grid);
        (self.start, self.goal) = (source.start, source.goal);
    }
}

impl SearchProblem for Maze {
    type State = Cell;
    type Cost = u32;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal
    }

    #[inline]
    fn successors(&self, cell: &Cell) -> impl IntoIterator<Item = (Cell, u32)> {
        let neighbours = Direction::ALL.map(|direction| direction.step(*cell));
        neighbours.into_iter().filter_map(|next| Some((next, self.grid.cost(next)?.into())))
    }

    #[inline]
    fn heuristic(&self, cell: &Cell) -> u32 {
        cell.manhattan(self.goal)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<Cell>> {
        Some(CellIndexer(&self.grid))
    }
}

impl Reversible for Maze {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, cell: &Cell) -> impl IntoIterator<Item = (Cell, u32)> {
        let cost = self.grid.cost(*cell).unwrap_or(1).into();
        self.successors(cell).into_iter().map(move |(previous, _)| (previous, cost))
    }
}

struct CellIndexer<'g>(&'g Grid);

impl Indexer<Cell> for CellIndexer<'_> {
    #[inline]
    fn count(&self) -> usize {
        self.0.index_count()
    }

    /// A cell outside the grid, which only a caller can bring, gets an index past the count.
    #[inline]
    fn index(&self, cell: &Cell) -> usize {
        if self.0.contains(*cell) { self.0.layout().index(*cell) as usize } else { usize::MAX }
    }

    #[inline]
    fn state(&self, index: usize) -> Cell {
        self.0.layout().cell(index as u32)
    }
}
