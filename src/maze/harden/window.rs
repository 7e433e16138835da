//! A small rectangle of a maze, with the ring of cells around it.

use rand::RngExt;

use crate::Rng;
use crate::maze::bits::window;
use crate::maze::{Cell, Grid};

/// The longest side of a window. Seven takes four times as long, and gains no more.
pub(super) const MAX_SIDE: u32 = 6;

/// How many windows are drawn in search of a promising one.
const MOST_DRAWS: u32 = 32;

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
    /// A window of 3 cells or more each way, at least `margin` cells from the edge of `corridor`. Only
    /// one with two walls side by side can gain, so it has those unless they are too few to find.
    #[inline]
    pub(super) fn promising(corridor: &Grid, margin: u32, rng: &mut Rng) -> Self {
        let mut window = Self::random(corridor, margin, rng);
        for _ in 1..MOST_DRAWS {
            if window.waste(&window.read(corridor)) > 0 {
                break;
            }
            window = Self::random(corridor, margin, rng);
        }
        window
    }

    /// Windows on the border, where corridors waste the most, are twice as likely as the others.
    #[inline]
    fn random(grid: &Grid, margin: u32, rng: &mut Rng) -> Self {
        let mut span = |side: u32| {
            let side = side - 2 * margin;
            let length = rng.random_range(3..=MAX_SIDE).min(side);
            let first = rng.random_range(0..side - length + 3).saturating_sub(1).min(side - length);
            (margin + first, length)
        };
        let ((x, width), (y, height)) = (span(grid.width()), span(grid.height()));
        Self { corner: Cell::new(x, y), width, height }
    }

    /// The bits of a row that are not in the ring.
    #[inline]
    pub(super) fn inside(self) -> u32 {
        ((1 << self.width) - 1) << 1
    }

    /// The pairs of neighbouring walls in `rows` of which at least one is inside.
    #[inline]
    pub(super) fn waste(self, rows: &Rows) -> u32 {
        let (height, inside) = (self.height as usize, self.inside());
        let above: u32 = (1..=height).map(|y| row_waste(rows[y - 1], rows[y], inside)).sum();
        above + (!rows[height] & !rows[height + 1] & inside).count_ones()
    }

    pub(super) fn read(self, grid: &Grid) -> Rows {
        let mut rows = [0; FRAME];
        for (row, cells) in
            rows.iter_mut().zip(ringed_rows(grid, self.corner, self.width, self.height))
        {
            *row = cells as u32;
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

/// The rows of a rectangle of `grid`, at most 62 cells wide, and of the ring of cells around it.
#[inline]
pub(super) fn ringed_rows(
    grid: &Grid,
    corner: Cell,
    width: u32,
    height: u32,
) -> impl Iterator<Item = u64> {
    let (layout, cells) = (grid.layout(), u64::MAX >> (62 - width));
    let first = layout.index(corner).wrapping_add(layout.offset((-1, -1)));
    (0..height + 2).map(move |y| window(grid.words(), first + y * layout.stride) & cells)
}

/// The pairs of neighbouring walls within `row`, and between it and the row `above`.
#[inline]
pub(super) fn row_waste(above: u32, row: u32, inside: u32) -> u32 {
    ((!above & !row & inside) << 16 | !row & !(row >> 1) & (inside | 1)).count_ones()
}
