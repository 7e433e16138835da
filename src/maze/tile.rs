//! A grid seen as squares of 8 × 8 cells, each of which is one word.
//!
//! Byte `r` of the word is the square's row `r`, and the lowest bit of a byte is its leftmost cell.

use super::bits::window;
use super::{Cell, Grid};

/// The leftmost column of a tile.
pub(super) const LEFT: u64 = 0x0101_0101_0101_0101;
/// The rightmost column of a tile.
pub(super) const RIGHT: u64 = LEFT << 7;

/// The position of a square of 8 × 8 cells, counted in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile {
    pub(super) x: u32,
    pub(super) y: u32,
}

impl Tile {
    /// The tile that holds `cell`, and the cell's bit in it.
    #[inline]
    pub(super) fn of(cell: Cell) -> (Self, u64) {
        (Self { x: cell.x / 8, y: cell.y / 8 }, 1 << (cell.y % 8 * 8 + cell.x % 8))
    }

    /// The bits of the cells that lie inside a grid of this size. The first must.
    #[inline]
    pub(super) fn inside(self, width: u32, height: u32) -> u64 {
        let (columns, rows) = ((width - 8 * self.x).min(8), (height - 8 * self.y).min(8));
        (LEFT * (0xff >> (8 - columns))) >> (64 - 8 * rows)
    }

    /// The first cell of each row that lies inside a grid of this height.
    #[inline]
    pub(super) fn rows(self, height: u32) -> impl Iterator<Item = Cell> {
        (8 * self.y..height.min(8 * self.y + 8)).map(move |y| Cell::new(8 * self.x, y))
    }
}

/// Anything that can say which cells of a tile are open.
pub(super) trait Tiles {
    /// The width and the height, in cells.
    fn size(&self) -> (u32, u32);

    /// The open cells of `tile`. Those past the edge are walls.
    fn open_cells(&self, tile: Tile) -> u64;
}

impl Tiles for Grid {
    #[inline]
    fn size(&self) -> (u32, u32) {
        (self.width(), self.height())
    }

    #[inline]
    fn open_cells(&self, tile: Tile) -> u64 {
        let rows = tile.rows(self.height()).enumerate().fold(0, |rows, (row, first)| {
            rows | (window(self.words(), self.layout().index(first)) & 0xff) << (8 * row)
        });
        rows & tile.inside(self.width(), self.height())
    }
}

impl Grid {
    /// Opens or closes the given cells of `tile`, which must be inside the grid.
    #[inline]
    pub(super) fn set_tile(&mut self, tile: Tile, cells: u64, is_open: bool) {
        for (first, row) in tile.rows(self.height()).zip(cells.to_le_bytes()) {
            if is_open {
                self.open_run(first, row.into());
            } else {
                self.close_run(first, row.into());
            }
        }
    }

    /// Becomes a copy of `source`, which must be the same size.
    pub(super) fn copy_tiles(&mut self, source: &impl Tiles) {
        self.close_all();
        let across = self.width().div_ceil(8);
        for y in 0..self.height().div_ceil(8) {
            // Eight tiles side by side cover 64 columns, so they can be written as eight whole words.
            for x in (0..across).step_by(8) {
                let mut words = [0; 8];
                for (word, x) in words.iter_mut().zip(x..across) {
                    *word = source.open_cells(Tile { x, y });
                }
                for (first, row) in (Tile { x, y }).rows(self.height()).zip(transposed(words)) {
                    self.open_run(first, row);
                }
            }
        }
    }
}

/// Swaps byte `i` of word `j` with byte `j` of word `i`.
#[inline]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (span, mask) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0xff_00ff_00ff_00ff)] {
        for pair in 0..4 {
            let upper = pair + pair / span * span;
            let differing = (words[upper] >> (8 * span) ^ words[upper + span]) & mask;
            words[upper] ^= differing << (8 * span);
            words[upper + span] ^= differing;
        }
    }
    words
}
