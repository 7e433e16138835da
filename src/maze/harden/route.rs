//! The shortest path of the current maze, which tells the effect of many edits without a solve.

use super::Edit;
use crate::maze::{Cell, Direction, Grid, Maze};

/// A shortest path of straight steps.
#[derive(Debug)]
pub(super) struct Route {
    /// Its open cells are those on the path.
    pub(super) cells: Grid,
    /// Whether every other cell of the maze is a wall.
    pub(super) is_corridor: bool,
}

/// What an edit does to a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// It is still a shortest path.
    None,
    /// It is cut, and often every path with it.
    Blocks,
    /// There may be a shorter one.
    Unknown,
}

impl Route {
    /// Room for a path through `maze`.
    pub(super) fn new(maze: &Maze) -> Self {
        Self { cells: maze.grid().clone(), is_corridor: false }
    }

    /// Becomes `path`, which is a shortest one in `maze`.
    pub(super) fn trace(&mut self, path: &[Cell], maze: &Maze) {
        self.cells.close_all();
        path.iter().for_each(|&cell| self.cells.open_run(cell, 1));
        self.is_corridor = self.cells == *maze.grid();
    }

    /// The effect of `edit`, which has been applied to `maze`. A wall off the path cannot shorten
    /// another, and no path goes through a dead end.
    #[inline]
    pub(super) fn effect(&self, edit: &Edit, maze: &Maze) -> Effect {
        let is_open = |cell| maze.grid().is_open(cell);
        let ways = |cell| Direction::ALL.into_iter().filter(|way| is_open(way.step(cell))).count();
        if edit.cells().any(|cell| self.cells.is_open(cell)) {
            Effect::Blocks
        } else if edit.cells().all(|cell| !is_open(cell) || ways(cell) < 2) {
            Effect::None
        } else {
            Effect::Unknown
        }
    }

    /// Keeps up with an edit that has no effect, or that turns one corridor into another.
    #[inline]
    pub(super) fn follow(&mut self, edit: &Edit) {
        match edit.gain {
            Some(_) => edit.apply(&mut self.cells),
            None => self.is_corridor &= edit.is_empty(),
        }
    }
}
