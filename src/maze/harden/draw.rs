//! Draws random edits of any maze. None holds a pattern: a block is only ever copied from nearby.

use rand::RngExt;

use super::edit::{Edit, SIDE};
use super::knob;
use crate::Rng;
use crate::maze::{Cell, Grid, Maze};

/// The farthest that a block is copied, each way. Hard mazes repeat every few cells.
const LONGEST_COPY: i32 = 4;

/// A change in x and in y.
type Offset = (i32, i32);

/// How often each kind of edit is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mix {
    pub(super) w: [u32; 9],
    pub(super) reach: f64,
    pub(super) ends: f64,
}

impl Mix {
    pub(super) fn new() -> Self {
        let d = [30., 30., 20., 10., 1., 60., 10., 15., 0.];
        let mut w = [0; 9];
        let mut sum = 0;
        for i in 0..9 {
            sum += knob(&format!("W{i}"), d[i]) as u32;
            w[i] = sum;
        }
        Self { w, reach: knob("REACH", 0.5), ends: knob("ENDS", 0.0) }
    }
}

/// An edit in the making, which leaves out cells that are locked or outside.
pub(super) struct Sketch<'a> {
    grid: &'a Grid,
    locked: &'a Grid,
    pub(super) edit: Edit,
}

impl<'a> Sketch<'a> {
    #[inline]
    pub(super) fn around(centre: Cell, grid: &'a Grid, locked: &'a Grid) -> Self {
        Self { grid, locked, edit: Edit::around(centre, grid) }
    }

    #[inline]
    fn put(&mut self, cell: Cell, is_open: bool) {
        if self.grid.contains(cell) && !self.locked.is_open(cell) {
            self.edit.set(cell, self.grid.is_open(cell) != is_open);
        }
    }

    #[inline]
    pub(super) fn flip(&mut self, cell: Cell) {
        self.put(cell, !self.grid.is_open(cell));
    }

    /// Gives each cell of a block the value at `source` from it. If it `repeats`, that is the new
    /// value, so that the edge of the block tiles the rest.
    fn copy(&mut self, block: Block, source: Offset, repeats: bool) {
        block.cells_from(source).for_each(|cell| {
            let from = shifted(cell, source);
            let is_open = self.grid.is_open(from) ^ (repeats && self.edit.flips(from));
            self.put(cell, is_open || !self.grid.contains(from));
        });
    }
}

/// One cell flipped.
#[inline]
pub(super) fn flip(cell: Cell, grid: &Grid, locked: &Grid) -> Edit {
    let mut sketch = Sketch::around(cell, grid, locked);
    sketch.flip(cell);
    sketch.edit
}

/// An edit of any kind.
pub(super) fn varied(maze: &Maze, locked: &Grid, mix: &Mix, rng: &mut Rng) -> Edit {
    let grid = maze.grid();
    let r = rng.random_range(0..mix.w[8]);
    let kind = mix.w.iter().position(|&w| r < w).unwrap();
    let mut cell = random_cell(grid, rng);
    if rng.random_bool(mix.ends) {
        let end = if rng.random() { maze.start() } else { maze.goal() };
        let mut near =
            |at: u32, side: u32| rng.random_range(at.saturating_sub(4)..side.min(at + 5));
        cell = Cell::new(near(end.x, grid.width()), near(end.y, grid.height()));
    }
    if kind == 2 || kind == 8 {
        cell = std::iter::repeat_with(|| random_cell(grid, rng))
            .take(256)
            .find(|&cell| !grid.is_open(cell))
            .unwrap_or(cell);
    }
    if kind == 3 {
        match rng.random_range(0..8_u32) {
            0 => cell.x = 0,
            1 => cell.y = 0,
            2 => cell.x = grid.width() - 1,
            3 => cell.y = grid.height() - 1,
            _ => {}
        }
    }
    let mut sketch = Sketch::around(cell, grid, locked);
    let block = |rng: &mut Rng| Block::around(cell, mix.reach, grid, rng);
    match kind {
        0 => sketch.flip(cell),
        1 | 8 => {
            for _ in 0..[2, 2, 2, 3, 3, 3, 3, 4][rng.random_range(0..8_u32) as usize] {
                sketch.flip(cell);
                cell = shifted(cell, random_offset(1, rng));
            }
        }
        2 => {
            sketch.flip(cell);
            sketch.put(shifted(cell, random_offset(1, rng)), false);
        }
        3 => {
            let length = 1 + random_length(grid.width().max(grid.height()).min(SIDE) / 2, rng);
            let (step, is_open) = (random_offset(1, rng), rng.random_ratio(1, 3));
            for _ in 0..length {
                sketch.put(cell, is_open);
                cell = shifted(cell, step);
            }
        }
        4 => block(rng).cells_from((0, 0)).for_each(|cell| sketch.put(cell, true)),
        5 => sketch.copy(block(rng), random_offset(1, rng), false),
        6 => sketch.copy(block(rng), random_offset(LONGEST_COPY, rng), false),
        _ => {
            let period = rng.random_range(1..=LONGEST_COPY);
            let (x, y) = random_offset(1, rng);
            sketch.copy(block(rng), (x * period, y * period), true);
        }
    }
    sketch.edit
}

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
struct Block {
    first: Cell,
    last: Cell,
}

impl Block {
    fn around(centre: Cell, reach: f64, grid: &Grid, rng: &mut Rng) -> Self {
        let mut span = |centre: u32, side: u32| {
            let length = 1 + random_length((f64::from(side.min(SIDE)) * reach) as u32, rng);
            (centre.saturating_sub(length / 2), (centre + (length - 1) / 2).min(side - 1))
        };
        let (left, right) = span(centre.x, grid.width());
        let (top, bottom) = span(centre.y, grid.height());
        Self { first: Cell::new(left, top), last: Cell::new(right, bottom) }
    }

    /// Every cell, beginning on the side that `towards` points to.
    fn cells_from(self, towards: Offset) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        let along = |first: u32, last: u32, towards: i32| {
            (first..last + 1).map(move |at| if towards > 0 { first + last - at } else { at })
        };
        along(first.y, last.y, towards.1)
            .flat_map(move |y| along(first.x, last.x, towards.0).map(move |x| Cell::new(x, y)))
    }
}

#[inline]
pub(super) fn random_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    Cell::new(rng.random_range(0..grid.width()), rng.random_range(0..grid.height()))
}

/// An offset other than zero, of at most `reach` each way.
#[inline]
fn random_offset(reach: i32, rng: &mut Rng) -> Offset {
    let side = 2 * reach + 1;
    let index = rng.random_range(0..side * side - 1);
    let index = index + i32::from(index >= side * side / 2);
    (index % side - reach, index / side - reach)
}

/// A length from 1 to `longest`, with every scale as likely as the next.
fn random_length(longest: u32, rng: &mut Rng) -> u32 {
    libm::pow(f64::from(longest.max(1)) + 1.0, rng.random()) as u32
}

/// Past the top or left edge this wraps to a cell outside every grid.
#[inline]
fn shifted(cell: Cell, (dx, dy): Offset) -> Cell {
    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
}
