//! How a grid's cells lie in memory, and reading them.
//!
//! Rows follow one another in one run of bits, `stride` apart, with walls between them and a margin
//! of walls above and below. So a cell is one number, its *index*; a neighbour is a fixed offset away;
//! and no step needs to look for the edge.

use num_traits::{PrimInt, WrappingSub};

use super::Cell;

/// A cell's position among the bits of its grid.
pub(super) type Index = u32;

/// Converts between cells and indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub(super) stride: u32,
    /// 2⁶⁴ / stride, rounded up: multiplying by it divides any 32-bit number exactly.
    reciprocal: u64,
}

impl Layout {
    pub(super) fn new(width: u32) -> Self {
        // Near a multiple of 256, the cells of a column or a diagonal would compete for the same few
        // cache sets, so such rows are padded.
        let is_resonant = width > 500 && (width + 5) % 256 < 9;
        let stride = width + if is_resonant { 24 } else { 1 };
        Self { stride, reciprocal: u64::MAX / u64::from(stride) + 1 }
    }

    #[inline]
    pub(super) fn index(self, cell: Cell) -> Index {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    #[inline]
    pub(super) fn cell(self, index: Index) -> Cell {
        let row = ((u128::from(self.reciprocal) * u128::from(index)) >> 64) as u32;
        // The wall column comes first in each row, so no cell lies at the start of one.
        Cell::new(index - row * self.stride - 1, row - 1)
    }

    /// What to add to an index, wrapping, to move by `(dx, dy)`.
    #[inline]
    pub(super) fn offset(self, (dx, dy): (i32, i32)) -> u32 {
        (dy as u32).wrapping_mul(self.stride).wrapping_add_signed(dx)
    }
}

/// Whether the cell at `index` is open.
#[inline]
pub(super) fn is_set(words: &[u64], index: Index) -> bool {
    words[index as usize / 64] >> (index % 64) & 1 != 0
}

/// Opens or closes the cell at `index`.
#[inline]
pub(super) fn put(words: &mut [u64], index: Index, is_open: bool) {
    let word = &mut words[index as usize / 64];
    *word = *word & !(1 << (index % 64)) | u64::from(is_open) << (index % 64);
}

/// The 64 bits from `index` on, the first lowest.
#[inline]
pub(super) fn window(words: &[u64], index: Index) -> u64 {
    let pair = &words[index as usize / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn set_bits<Set: PrimInt + WrappingSub>(mut set: Set) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (!set.is_zero()).then(|| set.trailing_zeros());
        set = set & set.wrapping_sub(&Set::one());
        lowest
    })
}
