//! The exact length of a path of straight and diagonal steps.

use std::fmt;

use crate::maze::Cell;
use crate::search::{Cost, Difference};

/// The cost of a path with diagonal steps. [`Cost::as_f64`] gives it in cells, as does its text.
///
/// Inside it is a whole number, so equal paths tie exactly. It holds up to 7 × 10⁹.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distance(i64);

/// The lengths of a straight and a diagonal step. Their ratio is a convergent of √2 so close that no
/// two paths in the largest grid compare wrongly.
const STRAIGHT: i64 = 1_311_738_121;
const DIAGONAL: i64 = 1_855_077_841;

impl Distance {
    /// The length of so many straight steps and so many diagonal ones, up to the most that it holds.
    #[inline]
    pub const fn new(straight: u32, diagonal: u32) -> Self {
        Self((straight as i64 * STRAIGHT).saturating_add(diagonal as i64 * DIAGONAL))
    }

    /// The length of a path that is no longer than a grid is.
    #[inline]
    pub(super) const fn within_grid(straight: u32, diagonal: u32) -> Self {
        Self(straight as i64 * STRAIGHT + diagonal as i64 * DIAGONAL)
    }

    /// The distance between two cells of a grid, if no walls were in the way.
    #[inline]
    pub(super) fn octile(from: Cell, to: Cell) -> Self {
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        Self(i64::from(dx.max(dy)) * STRAIGHT + i64::from(dx.min(dy)) * (DIAGONAL - STRAIGHT))
    }

    /// The length of the straight line, shrunk past any rounding error.
    #[inline]
    pub(super) fn euclidean(from: Cell, to: Cell) -> Self {
        Self((from.euclidean(to) * (STRAIGHT - 1) as f64) as i64)
    }

    #[inline]
    pub(super) fn times(self, factor: u32) -> Self {
        Self(self.0.saturating_mul(factor.into()))
    }
}

impl Cost for Distance {
    const ZERO: Self = Self(0);
    const EPSILON: f64 = 0.0;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn as_f64(self) -> f64 {
        self.0 as f64 * (1.0 / STRAIGHT as f64)
    }

    #[inline]
    fn is_valid(self) -> bool {
        true
    }
}

impl Difference for Distance {
    #[inline]
    fn excess_over(self, other: Self) -> Self {
        Self((self.0 - other.0).max(0))
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / STRAIGHT as f64).fmt(f)
    }
}

impl fmt::Debug for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
