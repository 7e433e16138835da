//! A position in a grid.

use std::fmt;

/// A position in a grid; (0,0) is the top left. As text it is `x,y`. Cells sort by `x`, then `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The cell `(dx, dy)` away. Past the top or left edge it wraps to a cell outside every grid.
    #[inline]
    pub(super) const fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The number of straight steps to `other` if no walls were in the way, up to `u32::MAX`.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// The length of the straight line to `other`.
    #[inline]
    pub fn euclidean(self, other: Self) -> f64 {
        let (dx, dy) =
            (f64::from(self.x) - f64::from(other.x), f64::from(self.y) - f64::from(other.y));
        (dx * dx + dy * dy).sqrt()
    }
}

impl From<(u32, u32)> for Cell {
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
