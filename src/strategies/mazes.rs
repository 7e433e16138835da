//! Random mazes, and the edits that shrink them.

use std::ops::Range;

use proptest::prelude::{Strategy, any};
use rand::RngExt;

use super::shrink::{ByEdits, Shrink, runs};
use crate::maze::{Cell, Grid, Maze};
use crate::seeded_rng;

/// Mazes up to this wide and high, from empty to half walls, with their ends anywhere. About three in
/// four have a path.
///
/// They shrink by losing rows, columns and walls, and by moving their ends towards the top left.
///
/// # Panics
///
/// If there can be no [`Grid`] of this size.
pub fn mazes(most_width: u32, most_height: u32) -> impl Strategy<Value = Maze> + Clone {
    if let Err(error) = Grid::walled(most_width, most_height) {
        panic!("{error}");
    }
    let parts = (1..=most_width, 1..=most_height, 0.0..=0.5, any::<u64>());
    ByEdits(parts.prop_filter_map(
        "no memory for the maze",
        |(width, height, wall_chance, seed)| {
            let mut rng = seeded_rng(seed, 0);
            let ends = [(); 2]
                .map(|()| Cell::new(rng.random_range(0..width), rng.random_range(0..height)));
            build(width, height, ends, |_| !rng.random_bool(wall_chance))
        },
    ))
}

/// The ends are open, whatever `is_open` says.
fn build(
    width: u32,
    height: u32,
    ends: [Cell; 2],
    mut is_open: impl FnMut(Cell) -> bool,
) -> Option<Maze> {
    let mut grid = Grid::open(width, height).ok()?;
    for cell in grid.cells().filter(|&cell| !is_open(cell) && !ends.contains(&cell)) {
        grid.set_open(cell, false).ok()?;
    }
    Maze::new(grid, ends[0], ends[1]).ok()
}

pub(super) enum Edit {
    /// Removes these columns and these rows.
    Cut(Range<u32>, Range<u32>),
    /// Opens these of the walls, counted in reading order.
    OpenWalls(Range<usize>),
    /// Moves the start (0) or the goal (1) to an open cell.
    MoveEnd(usize, Cell),
}

impl Shrink for Maze {
    type Edit = Edit;

    fn edits(&self) -> Vec<Edit> {
        let lines = |count: u32| runs(count as usize).map(|run| run.start as u32..run.end as u32);
        let nearer_corner = |(end, cell): (usize, Cell)| {
            let left = cell.x.checked_sub(1).map(|x| Cell::new(x, cell.y));
            let above = cell.y.checked_sub(1).map(|y| Cell::new(cell.x, y));
            left.into_iter().chain(above).map(move |cell| Edit::MoveEnd(end, cell))
        };
        lines(self.grid().width())
            .map(|columns| Edit::Cut(columns, 0..0))
            .chain(lines(self.grid().height()).map(|rows| Edit::Cut(0..0, rows)))
            .chain(runs(walls(self.grid()).count()).map(Edit::OpenWalls))
            .chain([self.start(), self.goal()].into_iter().enumerate().flat_map(nearer_corner))
            .collect()
    }

    fn edited(&self, edit: &Edit) -> Option<Self> {
        let (mut maze, mut ends) = (self.clone(), [self.start(), self.goal()]);
        match edit {
            Edit::Cut(columns, rows) => return without(self, columns, rows),
            Edit::OpenWalls(run) => {
                let mut opened = walls(self.grid()).take(run.end).skip(run.start);
                opened.try_for_each(|cell| maze.set_open(cell, true)).ok()?;
            }
            &Edit::MoveEnd(end, cell) => {
                ends[end] = cell;
                maze.set_ends(ends[0], ends[1]).ok()?;
            }
        }
        Some(maze)
    }
}

fn walls(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.cells().filter(|&cell| !grid.is_open(cell))
}

/// The maze with these columns and rows cut out. An end among them moves to the edge of the cut.
fn without(maze: &Maze, columns: &Range<u32>, rows: &Range<u32>) -> Option<Maze> {
    let grid = maze.grid();
    let (width, height) = (grid.width() - columns.len() as u32, grid.height() - rows.len() as u32);
    let last = Cell::new(width.checked_sub(1)?, height.checked_sub(1)?);
    let new = |old: u32, cut: &Range<u32>| old - (old.clamp(cut.start, cut.end) - cut.start);
    let old =
        |new: u32, cut: &Range<u32>| if new < cut.start { new } else { new + cut.len() as u32 };
    let moved =
        |end: Cell| Cell::new(new(end.x, columns).min(last.x), new(end.y, rows).min(last.y));
    build(width, height, [maze.start(), maze.goal()].map(moved), |cell| {
        grid.is_open(Cell::new(old(cell.x, columns), old(cell.y, rows)))
    })
}
