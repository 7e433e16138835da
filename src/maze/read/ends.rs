//! A grid as a file gives it, and finding its ends.

use super::ReadError;
use super::legend::Role;
use super::lines::Line;
use crate::maze::{Cell, Grid, Maze};
use crate::search::End;

/// A grid, with the ends that its file marks.
#[derive(Debug)]
pub(super) struct Marked {
    pub(super) grid: Grid,
    pub(super) start: Option<Cell>,
    pub(super) goal: Option<Cell>,
    /// The line of the first row.
    first_line: usize,
}

impl Marked {
    /// All walls, so far.
    pub(super) fn new(width: usize, height: usize, first_line: usize) -> Result<Self, ReadError> {
        let (width, height) = Grid::check_size(width as u64, height as u64)?;
        Ok(Self { grid: Grid::walled(width, height)?, start: None, goal: None, first_line })
    }

    /// Gives `cell` the role that `part` of `line` stands for.
    #[inline]
    pub(super) fn put(
        &mut self,
        cell: Cell,
        role: Role,
        line: Line<'_>,
        part: &str,
    ) -> Result<(), ReadError> {
        self.grid.open_run(cell, u64::from(role != Role::Wall));
        let ends =
            [(Role::Start, End::Start, &mut self.start), (Role::Goal, End::Goal, &mut self.goal)];
        for (own, name, end) in ends {
            if (role == own || role == Role::Ends)
                && let Some(first) = end.replace(cell)
            {
                let first = self.first_line + first.y as usize;
                let reason = format!(
                    "this is a second {name}, after the one on line {first}; keep only one, and \
                     delete any title"
                );
                return Err(line.error(part, reason));
            }
        }
        Ok(())
    }

    /// The error for a row of `cells` cells, at `part`, where it parts from the first row.
    pub(super) fn ragged(&self, cells: usize, line: Line<'_>, part: &str) -> ReadError {
        let (width, first) = (self.grid.width(), self.first_line);
        let reason = format!(
            "the rows are ragged: this one has {cells} cells, but line {first} has {width}; make \
             them the same length, and delete any title"
        );
        line.error(part, reason)
    }

    /// The maze with the ends given, or else those marked, or else those that the walls imply.
    pub(super) fn into_maze(
        self,
        start: Option<Cell>,
        goal: Option<Cell>,
    ) -> Result<Maze, ReadError> {
        let is_one_cell = (self.grid.width(), self.grid.height()) == (1, 1);
        let implied = |end, other| {
            let cell = if is_one_cell || (self.start, self.goal) == (None, None) {
                implied_end(&self.grid, end, other)
            } else {
                Err("only the other end is marked".to_owned())
            };
            cell.map_err(|reason| ReadError::MissingEnd { end, reason })
        };
        let start = start.or(self.start).map_or_else(|| implied(End::Start, goal), Ok)?;
        let goal = goal.or(self.goal).map_or_else(|| implied(End::Goal, Some(start)), Ok)?;
        Ok(Maze::new(self.grid, start, goal)?)
    }
}

/// The corner for `end` or, if both corners are walls, a gap in the border: not the one that the
/// `other` end is in.
fn implied_end(grid: &Grid, end: End, other: Option<Cell>) -> Result<Cell, String> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let corners = [Cell::new(0, 0), Cell::new(right, bottom)];
    if corners.map(|corner| grid.is_open(corner)) != [false; 2] {
        return match corners[end as usize] {
            corner if grid.is_open(corner) => Ok(corner),
            corner => Err(format!("nothing is marked, and the corner {corner} is on a wall")),
        };
    }
    // Both ways round from the upper-left corner to the lower-right are in reading order.
    let over = (0..right).map(|x| (x, 0)).chain((0..=bottom).map(|y| (right, y)));
    let under = (0..bottom).map(|y| (0, y)).chain((0..=right).map(|x| (x, bottom)));
    let border = over.chain(under.filter(|_| right > 0 && bottom > 0));
    // Each gap's first cell, and whether the other end is in it.
    let (mut gaps, mut count, mut was_open) = (corners.map(|corner| (corner, false)), 0, false);
    for cell in border.map(|(x, y)| Cell::new(x, y)) {
        let is_open = grid.is_open(cell);
        if is_open && !was_open {
            count += 1;
            gaps[count % 2] = (cell, false);
        }
        gaps[count % 2].1 |= is_open && other == Some(cell);
        was_open = is_open;
    }
    gaps.sort_by_key(|(cell, _)| (cell.y, cell.x));
    let (usual, is_taken) = gaps[end as usize];
    match count {
        2 => Ok(if is_taken { gaps[1 - end as usize].0 } else { usual }),
        _ => Err(format!(
            "nothing is marked, the corners are on walls, and the border has {count} gaps, not 2"
        )),
    }
}
