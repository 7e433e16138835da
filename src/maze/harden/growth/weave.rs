//! A maze made from a small grid, the *motif*.
//!
//! Each column of the maze copies a column of the motif, and each row a row. A few cells are fixed
//! whatever the motif holds.

use crate::maze::{Cell, Grid, Maze, MazeError};

/// How a motif makes a maze of one size.
#[derive(Clone, Debug)]
pub(in crate::maze::harden) struct Weave {
    /// The motif's column for each column of the maze, and its row for each row.
    pub(super) sources: [Vec<u32>; 2],
    /// Its open cells are those that do not follow the motif.
    pub(super) fixed: Grid,
    /// The ends, and the values of the fixed cells.
    pub(super) frame: Maze,
}

/// The size and the ends of a maze, each as x and y.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) size: [u32; 2],
    pub(super) start: [u32; 2],
    pub(super) goal: [u32; 2],
}

impl Weave {
    pub(super) fn new(
        sources: [Vec<u32>; 2],
        [x, y]: [u32; 2],
        goal: [u32; 2],
    ) -> Result<Self, MazeError> {
        let [width, height] = sources.each_ref().map(|lines| lines.len() as u32);
        let (start, goal) = (Cell::new(x, y), Cell::new(goal[0], goal[1]));
        let frame = Maze::new(Grid::open(width, height)?, start, goal)?;
        let mut weave = Self { sources, fixed: Grid::walled(width, height)?, frame };
        [start, goal].into_iter().for_each(|end| weave.fix(end, true));
        Ok(weave)
    }

    /// Fixes `cell`, unless it is outside or fixed already.
    pub(super) fn fix(&mut self, cell: Cell, is_open: bool) {
        if self.fixed.contains(cell) && !self.fixed.is_open(cell) {
            self.fixed.open_run(cell, 1);
            self.frame.grid.close_run(cell, u64::from(!is_open));
        }
    }

    /// The width and the height of the motif.
    pub(in crate::maze::harden) fn motif_size(&self) -> [u32; 2] {
        self.sources.each_ref().map(|lines| lines.iter().max().map_or(0, |last| last + 1))
    }

    /// The maze that `motif` makes.
    pub(in crate::maze::harden) fn maze(&self, motif: &Grid) -> Maze {
        let ([columns, rows], mut maze) = (&self.sources, self.frame.clone());
        let mut runs = rows.iter().flat_map(|&y| columns.chunks(64).map(move |run| (run, y)));
        maze.grid.fill_with(|_| {
            let (run, y) = runs.next().expect("there is a source for every cell");
            run.iter().rfold(0, |bits, &x| bits << 1 | u64::from(motif.is_open(Cell::new(x, y))))
        });
        maze.grid.copy_cells(self.frame.grid(), &self.fixed);
        maze
    }
}
