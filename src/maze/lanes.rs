//! A grid's rows and columns as bits, which jump point search scans a word at a time.

use super::bits::{Layout, window};
use super::{Cell, MazeError};

/// Cells that one unaligned eight-byte load is sure to hold.
const SPAN: u32 = 56;

/// The grid's rows, or its columns, each starting on a byte so that three side by side load alike.
pub(super) struct Lines {
    bytes: Vec<u8>,
    /// Bytes from one line to the next.
    pitch: usize,
}

impl Lines {
    /// Bits of wall before the first line's margin, so that a backward load never starts too early.
    const LEAD: usize = 64;

    fn new(count: u32, len: u32) -> Option<Self> {
        let pitch = len as usize / 8 + 1;
        let size = (count as usize + 2) * pitch + 2 * Self::LEAD / 8;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).ok()?;
        bytes.resize(size, 0);
        Some(Self { bytes, pitch })
    }

    /// The bit of the cell `along` line number `line`.
    #[inline(always)]
    pub(super) fn bit(&self, line: u32, along: u32) -> usize {
        Self::LEAD + (line as usize + 1) * self.pitch * 8 + along as usize
    }

    /// Stores up to 64 cells, from a multiple of 64 on.
    fn store(&mut self, line: u32, along: u32, cells: u64) {
        let (at, len) = (self.bit(line, along) / 8, (self.pitch - along as usize / 8).min(8));
        self.bytes[at..at + len].copy_from_slice(&cells.to_le_bytes()[..len]);
    }

    fn set(&mut self, line: u32, along: u32, is_open: bool) {
        let bit = self.bit(line, along);
        let byte = &mut self.bytes[bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(is_open) << (bit % 8);
    }

    /// Eight bytes of a line and of the line on each side.
    #[inline(always)]
    fn load(&self, byte: usize) -> [u64; 3] {
        // From 32-bit numbers the compiler sees that no sum overflows, and keeps one bounds check.
        let (first, pitch) = ((byte - self.pitch) as u32 as usize, self.pitch as u32 as usize);
        let word =
            |at: usize| u64::from_le_bytes(self.bytes[at..at + 8].try_into().expect("eight bytes"));
        let last = word(first + 2 * pitch);
        [word(first), word(first + pitch), last]
    }

    /// Scans from `bit` to the first jump point or wall. Returns how far that is, and whether it is
    /// a jump point.
    #[inline(always)]
    pub(super) fn scan(&self, bit: usize, is_forward: bool) -> (u32, bool) {
        let mut distance = 0;
        loop {
            // A jump point has an open cell beside it, with a wall behind that one.
            if is_forward {
                let from = bit + distance as usize;
                let [left, line, right] = self.load(from / 8);
                let stops =
                    (!line | (left & !(left << 1)) | (right & !(right << 1))) >> (from % 8) >> 1;
                if stops != 0 {
                    let ahead = stops.trailing_zeros() + 1;
                    return (distance + ahead, line >> (from as u32 % 8 + ahead) & 1 != 0);
                }
            } else {
                let from = bit - distance as usize;
                let [left, line, right] = self.load(from / 8 - 7);
                let stops = (!line | (left & !(left >> 1)) | (right & !(right >> 1)))
                    << (7 - from % 8)
                    << 1;
                if stops != 0 {
                    let ahead = stops.leading_zeros() + 1;
                    return (distance + ahead, line >> (56 + from as u32 % 8 - ahead) & 1 != 0);
                }
            }
            distance += SPAN;
        }
    }
}

/// A grid's bits by row and by column. It is a copy of the walls, with nothing worked out in advance.
pub(super) struct Lanes {
    pub(super) rows: Lines,
    pub(super) columns: Lines,
}

impl Lanes {
    pub(super) fn new(
        words: &[u64],
        layout: Layout,
        width: u32,
        height: u32,
    ) -> Result<Self, MazeError> {
        let lines = Lines::new(height, width).zip(Lines::new(width, height));
        let (mut rows, mut columns) = lines.ok_or(MazeError::OutOfMemory { width, height })?;
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let mut block = [0; 64];
                for (y, cells) in (top..height).zip(&mut block) {
                    let inside = u64::MAX >> 64_u32.saturating_sub(width - left);
                    *cells = window(words, layout.index(Cell::new(left, y))) & inside;
                    rows.store(y, left, *cells);
                }
                transpose(&mut block);
                (left..width).zip(block).for_each(|(x, cells)| columns.store(x, top, cells));
            }
        }
        Ok(Self { rows, columns })
    }

    pub(super) fn set_open(&mut self, cell: Cell, is_open: bool) {
        self.rows.set(cell.y, cell.x, is_open);
        self.columns.set(cell.x, cell.y, is_open);
    }
}

/// Transposes a square of bits by swapping ever smaller blocks across the diagonal.
fn transpose(block: &mut [u64; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for row in (0..64).filter(|row| row & size == 0) {
            let swapped = (block[row] >> size ^ block[row + size]) & low_halves;
            block[row] ^= swapped << size;
            block[row + size] ^= swapped;
        }
    }
}
