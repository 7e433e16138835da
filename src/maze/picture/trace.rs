//! The observer that feeds every picture.

use std::ops::ControlFlow;

use crate::maze::{Cell, Grid, MazeError};
use crate::search::{Observer, Stats};

/// What a search has touched so far, in two bits a cell. Each grid is a set: its open cells.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub(super) discovered: Grid,
    pub(super) expanded: Grid,
    pub(super) stats: Stats,
}

impl Trace {
    /// The trace of a search of `grid` that has not begun.
    pub(super) fn new(grid: &Grid) -> Result<Self, MazeError> {
        let empty = || Grid::walled(grid.width(), grid.height());
        Ok(Self { discovered: empty()?, expanded: empty()?, stats: Stats::default() })
    }
}

/// Adds a cell to a grid that serves as a set.
#[inline]
pub(super) fn insert(set: &mut Grid, cell: Cell) {
    set.set_index(set.layout().index(cell), true);
}

impl Observer<Cell> for Trace {
    #[inline]
    fn discovered(&mut self, cell: &Cell) {
        insert(&mut self.discovered, *cell);
    }

    #[inline]
    fn expanded(&mut self, cell: &Cell, stats: &Stats) -> ControlFlow<()> {
        insert(&mut self.expanded, *cell);
        self.stats = *stats;
        ControlFlow::Continue(())
    }
}
