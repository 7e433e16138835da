//! A change to a maze.

use crate::maze::bits::set_bits;
use crate::maze::{Cell, Grid};

/// The side of the square that holds an edit.
pub(super) const SIDE: u32 = 32;

/// A move of [`Hardening`](super::Hardening): flips some cells within a 32 × 32 square, and so adds,
/// removes or moves walls. It undoes itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    corner: Cell,
    /// A bit for each row that may have a flip.
    used: u32,
    rows: [u32; SIDE as usize],
    /// The steps that this adds to the corridor that it was drawn for, if it leaves a corridor.
    pub(super) gain: Option<i32>,
}

impl Edit {
    /// No change so far, in the square with this upper-left corner.
    #[inline]
    pub(super) fn at(corner: Cell) -> Self {
        Self { corner, used: 0, rows: [0; _], gain: None }
    }

    /// No change so far, in a square around `centre`.
    #[inline]
    pub(super) fn around(centre: Cell, grid: &Grid) -> Self {
        let first = |at: u32, side: u32| at.saturating_sub(SIDE / 2).min(side.saturating_sub(SIDE));
        Self::at(Cell::new(first(centre.x, grid.width()), first(centre.y, grid.height())))
    }

    /// The cells that it flips, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs()
            .flat_map(|(first, row)| set_bits(row).map(move |x| Cell::new(first.x + x, first.y)))
    }

    /// Each row's first cell, with a bit for each flip from there on.
    #[inline]
    pub(super) fn runs(&self) -> impl Iterator<Item = (Cell, u32)> {
        let Cell { x, y } = self.corner;
        set_bits(self.used).map(move |row| (Cell::new(x, y + row), self.rows[row as usize]))
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.runs().all(|(_, row)| row == 0)
    }

    /// Flips or keeps `cell`, if it is within the square.
    #[inline]
    pub(super) fn set(&mut self, cell: Cell, flips: bool) {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y));
        if x < SIDE && y < SIDE {
            let row = &mut self.rows[y as usize];
            *row = *row & !(1 << x) | u32::from(flips) << x;
            self.used |= u32::from(flips) << y;
        }
    }

    /// Whether `cell` is flipped.
    #[inline]
    pub(super) fn flips(&self, cell: Cell) -> bool {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y));
        x < SIDE && y < SIDE && self.rows[y as usize] >> x & 1 != 0
    }

    /// Sets the flips of row `y` of the square.
    #[inline]
    pub(super) fn set_row(&mut self, y: usize, flips: u32) {
        self.rows[y] = flips;
        self.used |= u32::from(flips != 0) << y;
    }

    /// The same flips, as the move that undoes this one.
    #[inline]
    pub(super) fn undoing(&self) -> Self {
        Self { gain: self.gain.map(|gain| -gain), ..*self }
    }

    /// Makes the change. Every flip must be inside `grid`.
    #[inline]
    pub(super) fn apply(&self, grid: &mut Grid) {
        self.runs().for_each(|(first, row)| grid.flip_run(first, row.into()));
    }
}
