//! The rectangle around some pixels, and the middle of them.

use crate::maze::Cell;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Bounds {
    pub(super) fn of(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        cells.map(|cell| Self { first: cell, last: cell }).reduce(Self::joined)
    }

    pub(super) fn joined(self, other: Self) -> Self {
        let first = Cell::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y));
        let last = Cell::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y));
        Self { first, last }
    }

    /// The width and the height.
    pub(super) fn sides(self) -> [u32; 2] {
        [self.last.x - self.first.x + 1, self.last.y - self.first.y + 1]
    }

    pub(super) fn shorter_side(self) -> u32 {
        self.sides()[0].min(self.sides()[1])
    }

    pub(super) fn longer_side(self) -> u32 {
        self.sides()[0].max(self.sides()[1])
    }

    /// Whether `cell` is inside, or at most `margin` outside.
    pub(super) fn is_near(self, cell: Cell, margin: u32) -> bool {
        let Self { first, last } = self;
        (first.x..=last.x + 2 * margin).contains(&(cell.x + margin))
            && (first.y..=last.y + 2 * margin).contains(&(cell.y + margin))
    }
}

/// The one of `cells` that is nearest to the centre of their bounds.
pub(super) fn middle(cells: impl Iterator<Item = Cell> + Clone) -> Option<Cell> {
    let Bounds { first, last } = Bounds::of(cells.clone())?;
    let centre = Cell::new(first.x.midpoint(last.x), first.y.midpoint(last.y));
    cells.min_by_key(|cell| cell.manhattan(centre))
}
