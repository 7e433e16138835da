//! Where a straight run across a grid must stop, as bits that jump point search scans a word at a time.
//!
//! A run stops at a wall, and at a *jump point*: a cell that has an open cell beside it, with a wall
//! behind that one. That depends only on a cell's neighbours, so a change to the grid is a few bits'
//! work. No distances are kept.

use super::bits::{Index, Layout, is_set, window};
use super::{Cell, Direction, MazeError};

/// Cells that one unaligned eight-byte load is sure to hold.
const SPAN: u32 = 56;

/// The stops for runs in one direction, laid out so that each step that way is to the next bit.
pub(super) struct Lane {
    bytes: Vec<u8>,
    /// The bit of the cell 0,0, and what a step to the right and a step down add to it, wrapping.
    origin: u32,
    per_column: u32,
    per_row: u32,
}

impl Lane {
    /// The lanes forwards and backwards along the lines of `words`, which are `stride` bits apart.
    /// `steps` has the bits from a cell to the next on its right, and to the next below.
    fn pair(words: &[u64], stride: u32, steps: [u32; 2]) -> Option<[Self; 2]> {
        // Bits before the first word and after the last are walls.
        let bits = |from: i64| match from {
            ..-63 => 0,
            -63..0 => words[0] << -from,
            _ if from as usize / 64 + 1 < words.len() => window(words, from as Index),
            _ => 0,
        };
        let stops = |word: usize, behind: i64| {
            let corner =
                |side: i64| bits(64 * word as i64 + side) & !bits(64 * word as i64 + side + behind);
            !words[word] | corner(stride.into()) | corner(-i64::from(stride))
        };
        let (mut forwards, mut backwards) = (Vec::new(), Vec::new());
        for bytes in [&mut forwards, &mut backwards] {
            bytes.try_reserve_exact(8 * words.len() + 8).ok()?;
        }
        for (first, last) in (0..words.len()).zip((0..words.len()).rev()) {
            forwards.extend(stops(first, -1).to_le_bytes());
            backwards.extend(stops(last, 1).reverse_bits().to_le_bytes());
        }
        backwards.extend([u8::MAX; 8]);
        let (origin, [per_column, per_row]) = (stride + 1, steps);
        let mirrored = (64 * words.len() - 1) as u32 - origin;
        let [back_column, back_row] = steps.map(u32::wrapping_neg);
        Some([
            Self { bytes: forwards, origin, per_column, per_row },
            Self { bytes: backwards, origin: mirrored, per_column: back_column, per_row: back_row },
        ])
    }

    #[inline]
    pub(super) fn bit(&self, cell: Cell) -> u32 {
        self.origin.wrapping_add(self.offset((cell.x as i32, cell.y as i32)))
    }

    /// What to add to a bit, wrapping, to move by `(dx, dy)`.
    #[inline]
    pub(super) fn offset(&self, (dx, dy): (i32, i32)) -> u32 {
        (dx as u32)
            .wrapping_mul(self.per_column)
            .wrapping_add((dy as u32).wrapping_mul(self.per_row))
    }

    /// The steps from `bit` to the next stop.
    #[inline]
    pub(super) fn scan(&self, bit: u32) -> u32 {
        let mut steps = 1;
        loop {
            let from = (bit + steps) as usize;
            let word = self.bytes[from / 8..from / 8 + 8].try_into().expect("eight bytes");
            let stops = u64::from_le_bytes(word) >> (from % 8);
            if stops != 0 {
                return steps + stops.trailing_zeros();
            }
            steps += SPAN;
        }
    }
}

/// A lane for each of [`Direction::ALL`].
pub(super) struct Lanes(pub(super) [Lane; 4]);

impl Lanes {
    pub(super) fn new(
        words: &[u64],
        layout: Layout,
        width: u32,
        height: u32,
    ) -> Result<Self, MazeError> {
        let lanes = || {
            let [east, west] = Lane::pair(words, layout.stride, [1, layout.stride])?;
            let (columns, stride) = (transposed(words, layout, width, height)?, height + 1);
            let [south, north] = Lane::pair(&columns, stride, [stride, 1])?;
            Some(Self([north, south, east, west]))
        };
        lanes().ok_or(MazeError::OutOfMemory { width, height })
    }

    /// Works out the stops of `cell` again, from the grid's `words`.
    pub(super) fn refresh(&mut self, words: &[u64], layout: Layout, cell: Cell) {
        let is_open =
            |offset| is_set(words, layout.index(cell).wrapping_add(layout.offset(offset)));
        for (lane, (dx, dy)) in self.0.iter_mut().zip(Direction::ALL.map(Direction::offset)) {
            let is_corner = |(x, y): (i32, i32)| is_open((x, y)) && !is_open((x - dx, y - dy));
            let is_stop = !is_open((0, 0)) || is_corner((dy, dx)) || is_corner((-dy, -dx));
            let bit = lane.bit(cell) as usize;
            let byte = &mut lane.bytes[bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(is_stop) << (bit % 8);
        }
    }
}

/// The grid's columns, laid out as its rows are: `height + 1` bits apart, with walls all round.
fn transposed(words: &[u64], layout: Layout, width: u32, height: u32) -> Option<Vec<u64>> {
    let (mut columns, stride) = (Vec::new(), height as usize + 1);
    let len = ((width as usize + 2) * stride + 1).div_ceil(64) + 1;
    columns.try_reserve_exact(len).ok()?;
    columns.resize(len, 0);
    for top in (0..height).step_by(64) {
        for left in (0..width).step_by(64) {
            let mut block = [0; 64];
            for (y, cells) in (top..height).zip(&mut block) {
                *cells = window(words, layout.index(Cell::new(left, y)));
            }
            transpose(&mut block);
            for (x, cells) in (left..width).zip(block) {
                let bit = (x as usize + 1) * stride + top as usize + 1;
                let shifted = u128::from(cells) << (bit % 64);
                columns[bit / 64] |= shifted as u64;
                columns[bit / 64 + 1] |= (shifted >> 64) as u64;
            }
        }
    }
    Some(columns)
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
