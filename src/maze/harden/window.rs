//! A small rectangle of a maze, with the ring of cells around it.

use rand::RngExt;

use crate::Rng;
use crate::maze::bits::window;
use crate::maze::{Cell, Grid};

/// The longest side of a window. Seven takes four times as long, and gains no more.
const MAX_SIDE: u32 = 6;

/// The side of a window with the *ring* of cells around it. A *place* in it is `y * FRAME + x`.
pub(super) const FRAME: usize = MAX_SIDE as usize + 2;

/// A bit for each cell of a window and its ring, by rows.
pub(super) type Rows = [u32; FRAME];

/// A rectangle inside a maze, at most [`MAX_SIDE`] each way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) corner: Cell,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Window {
    /// A window of 3 cells or more each way. Those on the border, where corridors waste the most, are
    /// twice as likely as the others.
    #[inline]
    pub(super) fn random(grid: &Grid, rng: &mut Rng) -> Self {
        let mut span = |side: u32| {
            let length = rng.random_range(3..=MAX_SIDE).min(side);
            (rng.random_range(0..side - length + 3).saturating_sub(1).min(side - length), length)
        };
        let ((x, width), (y, height)) = (span(grid.width()), span(grid.height()));
        Self { corner: Cell::new(x, y), width, height }
    }

    pub(super) fn read(self, grid: &Grid) -> Rows {
        let layout = grid.layout();
        let first = layout.index(self.corner).wrapping_add(layout.offset((-1, -1)));
        let mut rows = [0; FRAME];
        for (y, row) in (0..self.height + 2).zip(&mut rows) {
            let cells = window(grid.words(), first + y * layout.stride);
            *row = cells as u32 & ((4 << self.width) - 1);
        }
        rows
    }

    pub(super) fn cell(self, place: usize) -> Cell {
        let [x, y] = [place % FRAME, place / FRAME].map(|offset| offset as u32);
        Cell::new((self.corner.x + x).wrapping_sub(1), (self.corner.y + y).wrapping_sub(1))
    }

    pub(super) fn place(self, cell: Cell) -> u8 {
        ((cell.y + 1 - self.corner.y) * FRAME as u32 + cell.x + 1 - self.corner.x) as u8
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        cell.x.wrapping_sub(self.corner.x) < self.width
            && cell.y.wrapping_sub(self.corner.y) < self.height
    }
}
