//! What a file holds, and making a maze of it.

use super::ReadError;
use super::ends::implied_end;
#[cfg(feature = "pictures")]
use super::pictures::outline::Paper;
#[cfg(feature = "pictures")]
use crate::maze::picture::Drawing;
use crate::maze::{Cell, Grid, Maze};
use crate::search::End;

/// How a file gives its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Characters or costs.
    Text,
    /// The numbers 0 and 1. Either may be meant as the wall, and the file does not say which.
    ZerosAndOnes,
    /// A Moving AI map.
    MovingAi,
    /// A picture, with a cell for each pixel.
    Picture,
    /// A PNG that this library made, which carries its maze.
    CarriedByPng,
}

/// What a [`Reader`](super::Reader) found in a file, before the ends are settled.
#[derive(Debug)]
pub struct MazeFile {
    pub(super) grid: Grid,
    pub(super) form: Form,
    /// The start and the goal that the file marks.
    pub(super) marks: [Option<Cell>; 2],
    /// The start and the goal that the reader was given.
    pub(super) given: [Option<Cell>; 2],
    /// The ends to take if none is marked, or why there are none. By default the grid implies them.
    pub(super) implied_ends: Option<Result<[Cell; 2], String>>,
    pub(super) water: Option<Grid>,
    #[cfg(feature = "pictures")]
    pub(super) paper: Option<Paper>,
    #[cfg(feature = "pictures")]
    pub(super) drawing: Option<Drawing>,
}

impl MazeFile {
    pub(super) fn new(grid: Grid, form: Form) -> Self {
        Self {
            grid,
            form,
            marks: [None; 2],
            given: [None; 2],
            implied_ends: None,
            water: None,
            #[cfg(feature = "pictures")]
            paper: None,
            #[cfg(feature = "pictures")]
            drawing: None,
        }
    }

    /// How the file gives its cells.
    pub fn form(&self) -> Form {
        self.form
    }

    /// Takes the water of a Moving AI map that has some, as a grid in which only the water is open.
    /// In the map's own grid, water is a wall.
    pub fn take_water(&mut self) -> Option<Grid> {
        self.water.take()
    }

    /// Takes the pixels of a [`Form::Picture`], for drawing a path over them.
    #[cfg(feature = "pictures")]
    pub fn take_drawing(&mut self) -> Option<Drawing> {
        self.drawing.take()
    }

    /// The cells, without ends.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The maze with the ends that the reader was given, or else those marked, or else those that the
    /// walls imply. If both ends are on water, the water is what is open.
    ///
    /// # Errors
    ///
    /// If an end cannot be told, or is on a wall or outside.
    pub fn into_maze(self) -> Result<Maze, ReadError> {
        let start = self.end(End::Start, self.given[1])?;
        let goal = self.end(End::Goal, Some(start))?;
        let water = self.water.filter(|water| water.is_open(start) && water.is_open(goal));
        let grid = water.unwrap_or(self.grid);
        #[cfg(feature = "pictures")]
        if let Some(paper) = self.paper {
            return Ok(Maze::new(paper.lead_in(grid, [start, goal])?, start, goal)?);
        }
        Ok(Maze::new(grid, start, goal)?)
    }

    fn end(&self, end: End, other: Option<Cell>) -> Result<Cell, ReadError> {
        if let Some(cell) = self.given[end as usize].or(self.marks[end as usize]) {
            return Ok(cell);
        }
        let is_one_cell = (self.grid.width(), self.grid.height()) == (1, 1);
        let cell = match &self.implied_ends {
            _ if self.marks != [None; 2] && !is_one_cell => {
                Err("only the other end is marked".into())
            }
            Some(Ok(ends)) => {
                let (usual, opposite) = (ends[end as usize], ends[1 - end as usize]);
                // The other end has taken a gap if it is much nearer to that one.
                let is_taken = |other: Cell| 4 * other.manhattan(usual) < other.manhattan(opposite);
                Ok(if other.is_some_and(is_taken) { opposite } else { usual })
            }
            Some(Err(reason)) => Err(reason.clone()),
            None => implied_end(&self.grid, end, other),
        };
        cell.map_err(|reason| ReadError::MissingEnd { end, reason })
    }
}
