//! The eight headings, and tables of those worth taking from a cell.

use crate::maze::Cell;
use crate::maze::bits::{Index, window};

/// North, south, east, west, then the diagonals. A set of them is a byte.
pub(super) const HEADINGS: [(i32, i32); 8] =
    [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];

/// The 3 × 3 cells around `index` as nine bits in reading order.
#[inline]
pub(super) fn surroundings(words: &[u64], stride: u32, index: Index) -> usize {
    let row = |middle: Index| (window(words, middle - 1) & 7) as usize;
    row(index - stride) | row(index) << 3 | row(index + stride) << 6
}

/// Whether `(x, y)`, counted from the middle of these surroundings, is within them and open.
pub(super) const fn is_open_at(surroundings: usize, (x, y): (i32, i32)) -> bool {
    x.abs() <= 1 && y.abs() <= 1 && surroundings >> (4 + 3 * y + x) & 1 != 0
}

/// Whether one move leads from `from` to `to` within these surroundings.
pub(super) const fn is_move(surroundings: usize, from: (i32, i32), to: (i32, i32)) -> bool {
    (from.0 - to.0).abs() <= 1
        && (from.1 - to.1).abs() <= 1
        && is_open_at(surroundings, to)
        && is_open_at(surroundings, (from.0, to.1))
        && is_open_at(surroundings, (to.0, from.1))
}

/// Builds a table of the headings worth taking, by the way that a cell was entered (see [`entry`])
/// and its surroundings. `$is_wanted` picks among the legal moves of a cell that has a parent.
macro_rules! heading_table {
    ($is_wanted:ident) => {{
        let mut table = [[0_u8; 512]; 9];
        let mut at = 0;
        while at < 9 * 512 * 8 {
            let (entry, surroundings, heading) = (at / 4096, at / 8 % 512, at % 8);
            let (came, next) = ((entry as i32 % 3 - 1, entry as i32 / 3 - 1), HEADINGS[heading]);
            if is_move(surroundings, (0, 0), next)
                && (entry == NO_ENTRY || $is_wanted(surroundings, came, next))
            {
                table[entry][surroundings] |= 1 << heading;
            }
            at += 1;
        }
        table
    }};
}

pub(super) use heading_table;

/// The row of a heading table for a cell with no parent.
pub(super) const NO_ENTRY: usize = 4;

/// The row of a heading table for travel from `parent` to `cell`.
#[inline]
pub(super) fn entry(parent: Cell, cell: Cell) -> usize {
    (4 + 3 * cell.y.cmp(&parent.y) as i32 + cell.x.cmp(&parent.x) as i32) as usize
}
