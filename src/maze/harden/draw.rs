//! Draws random edits of any maze. None holds a pattern: a block is only ever copied from nearby.

use rand::RngExt;

use super::edit::{Edit, SIDE};
use crate::Rng;
use crate::maze::{Cell, Grid};

/// The farthest that a block is copied, each way. Hard mazes repeat every few cells.
const LONGEST_COPY: i32 = 4;

/// A change in x and in y.
type Offset = (i32, i32);

/// An edit in the making, which leaves out cells that are locked or outside.
struct Sketch<'a> {
    grid: &'a Grid,
    locked: &'a Grid,
    edit: Edit,
}

impl<'a> Sketch<'a> {
    #[inline]
    fn around(centre: Cell, grid: &'a Grid, locked: &'a Grid) -> Self {
        Self { grid, locked, edit: Edit::around(centre, grid) }
    }

    #[inline]
    fn put(&mut self, cell: Cell, is_open: bool) {
        if self.grid.contains(cell) && !self.locked.is_open(cell) {
            self.edit.set(cell, self.grid.is_open(cell) != is_open);
        }
    }

    #[inline]
    fn flip(&mut self, cell: Cell) {
        self.put(cell, !self.grid.is_open(cell));
    }

    /// Gives each cell of a block the value at `source` from it. If it `repeats`, that is the new
    /// value, so that the edge of the block tiles the rest.
    fn copy(&mut self, block: Block, source: Offset, repeats: bool) {
        block.cells_from(source).for_each(|cell| {
            let from = cell.shifted(source);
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

/// The kinds of edit.
#[derive(Clone, Copy)]
enum Kind {
    Flip,
    /// Flips two to four neighbours.
    Cluster,
    MoveWall,
    /// Opens or closes a straight or diagonal line.
    Line,
    /// Opens a block.
    Clear,
    /// Moves what is in a block by one cell.
    Shift,
    /// Copies a block from a few cells away.
    Copy,
    /// Repeats the edge of a block across it.
    Tile,
}

/// An edit of any kind.
pub(super) fn varied(grid: &Grid, locked: &Grid, rng: &mut Rng) -> Edit {
    // Of all the kinds of edit, shifting a block helps most often: the pattern inside it survives, and
    // only its edges change.
    let kind = match rng.random_range(0..176_u32) {
        0..30 => Kind::Flip,
        30..60 => Kind::Cluster,
        60..80 => Kind::MoveWall,
        80..90 => Kind::Line,
        90 => Kind::Clear,
        91..151 => Kind::Shift,
        151..161 => Kind::Copy,
        _ => Kind::Tile,
    };
    let mut cell = match kind {
        Kind::MoveWall => random_wall(grid, rng),
        Kind::Line => line_start(grid, rng),
        _ => random_cell(grid, rng),
    };
    let mut sketch = Sketch::around(cell, grid, locked);
    let block = |rng: &mut Rng| Block::around(cell, grid, rng);
    match kind {
        Kind::Flip => sketch.flip(cell),
        Kind::Cluster => {
            for _ in 0..[2, 2, 2, 3, 3, 3, 3, 4][rng.random_range(0..8_u32) as usize] {
                sketch.flip(cell);
                cell = cell.shifted(random_offset(1, rng));
            }
        }
        Kind::MoveWall => {
            sketch.flip(cell);
            sketch.put(cell.shifted(random_offset(1, rng)), false);
        }
        Kind::Line => {
            let length = random_length(grid.width().max(grid.height()), rng);
            let (step, is_open) = (random_offset(1, rng), rng.random_ratio(1, 3));
            for _ in 0..length {
                sketch.put(cell, is_open);
                cell = cell.shifted(step);
            }
        }
        Kind::Clear => block(rng).cells_from((0, 0)).for_each(|cell| sketch.put(cell, true)),
        Kind::Shift => sketch.copy(block(rng), random_offset(1, rng), false),
        Kind::Copy => sketch.copy(block(rng), random_offset(LONGEST_COPY, rng), false),
        Kind::Tile => {
            let (period, (x, y)) = (rng.random_range(1..=LONGEST_COPY), random_offset(1, rng));
            sketch.copy(block(rng), (x * period, y * period), true);
        }
    }
    sketch.edit
}

/// A wall, unless they are too few to find.
fn random_wall(grid: &Grid, rng: &mut Rng) -> Cell {
    let cells = std::iter::repeat_with(|| random_cell(grid, rng));
    cells.take(256).find(|&cell| !grid.is_open(cell)).unwrap_or_else(|| random_cell(grid, rng))
}

/// Any cell, or as often one on the border, where a line of walls does the most.
fn line_start(grid: &Grid, rng: &mut Rng) -> Cell {
    let Cell { x, y } = random_cell(grid, rng);
    match rng.random_range(0..8_u32) {
        0 => Cell::new(0, y),
        1 => Cell::new(x, 0),
        2 => Cell::new(grid.width() - 1, y),
        3 => Cell::new(x, grid.height() - 1),
        _ => Cell::new(x, y),
    }
}

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
struct Block {
    first: Cell,
    last: Cell,
}

impl Block {
    fn around(centre: Cell, grid: &Grid, rng: &mut Rng) -> Self {
        let mut span = |centre: u32, side: u32| {
            let length = random_length(side, rng);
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

/// From 2 to about half of `side` or of an edit's side, with every scale as likely as the next.
fn random_length(side: u32, rng: &mut Rng) -> u32 {
    1 + libm::pow(f64::from(side.clamp(2, SIDE) / 2 + 1), rng.random()) as u32
}
