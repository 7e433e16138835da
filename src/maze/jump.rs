//! Jump point search (Harabor and Grastien), as a problem for the generic A*.
//!
//! Among equally short paths it follows only those that take their diagonal steps first. Such a path
//! leaves a straight line only just past the corner of a wall, at a *jump point*. So a state's
//! successors are the next jump points in the directions that its parent leaves open, and the cells
//! between them are scanned, a word at a time, but never queued. A diagonal is walked in place, with
//! the jump points seen from it becoming successors directly.

use super::diagonal::{
    DIAGONAL, HEADINGS, NO_ENTRY, STRAIGHT, entry, heading_table, is_move, is_open_at, octile,
    surroundings,
};
use super::grid::{Spot, is_set, window};
use super::query::Board;
use super::{Cell, Grid, MazeError};
use crate::SearchProblem;
use crate::search::Indexer;

/// Cells that one unaligned eight-byte load is sure to hold.
const SPAN: u32 = 56;

/// The grid's rows, or its columns, each starting on a byte so that three side by side load alike.
struct Lines {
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
    fn bit(&self, line: u32, along: u32) -> usize {
        Self::LEAD + (line as usize + 1) * self.pitch * 8 + along as usize
    }

    /// Stores up to 64 cells, from a multiple of 64 on.
    fn store(&mut self, line: u32, along: u32, cells: u64) {
        let (at, len) = (self.bit(line, along) / 8, (self.pitch - along as usize / 8).min(8));
        self.bytes[at..at + len].copy_from_slice(&cells.to_le_bytes()[..len]);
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
    fn scan(&self, bit: usize, is_forward: bool) -> (u32, bool) {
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
    rows: Lines,
    columns: Lines,
}

impl Lanes {
    pub(super) fn new(grid: &Grid) -> Result<Self, MazeError> {
        let (width, height) = (grid.width(), grid.height());
        let lines = Lines::new(height, width).zip(Lines::new(width, height));
        let (mut rows, mut columns) = lines.ok_or(MazeError::OutOfMemory { width, height })?;
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let mut block = [0; 64];
                for (y, cells) in (top..height).zip(&mut block) {
                    let inside = u64::MAX >> 64_u32.saturating_sub(width - left);
                    *cells = window(grid.words(), grid.layout().spot(Cell::new(left, y))) & inside;
                    rows.store(y, left, *cells);
                }
                transpose(&mut block);
                (left..width).zip(block).for_each(|(x, cells)| columns.store(x, top, cells));
            }
        }
        Ok(Self { rows, columns })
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

/// Whether a diagonal-first path that came straight along `came` may go on along `next`: ahead, or
/// round the corner of a wall that it has just passed.
const fn is_canonical(surroundings: usize, came: (i32, i32), next: (i32, i32)) -> bool {
    let ahead = came.0 * next.0 + came.1 * next.1;
    let side = (next.0 - ahead * came.0, next.1 - ahead * came.1);
    ahead >= 0
        && ((side.0 == 0 && side.1 == 0)
            || !is_open_at(surroundings, (side.0 - came.0, side.1 - came.1)))
}

static CANONICAL: [[u8; 512]; 9] = heading_table!(is_canonical);

/// Where a jump from `from` to `to` stops going diagonally and goes straight.
#[inline(always)]
fn elbow(from: Cell, to: Cell) -> Cell {
    let run = from.x.abs_diff(to.x).min(from.y.abs_diff(to.y));
    let towards = |from: u32, to: u32| if to < from { from - run } else { from + run };
    Cell::new(towards(from.x, to.x), towards(from.y, to.y))
}

/// Appends the cells of a jump, without `from`.
pub(super) fn fill_jump(from: Cell, to: Cell, path: &mut Vec<Cell>) {
    let (dx, dy) = (to.x.abs_diff(from.x), to.y.abs_diff(from.y));
    let along =
        |from: u32, to: u32, steps: u32| if to < from { from - steps } else { from + steps };
    path.extend((1..dx.max(dy) + 1).map(|step| {
        Cell::new(along(from.x, to.x, step.min(dx)), along(from.y, to.y, step.min(dy)))
    }));
}

/// The maze as a graph of jump points.
pub(super) struct JumpPoints<'m> {
    pub(super) board: Board<'m>,
    pub(super) lanes: &'m Lanes,
}

impl JumpPoints<'_> {
    /// Looks along a straight heading. Returns the distance to the goal or the next jump point, if
    /// there is one, and whether the very next cell is open.
    #[inline(always)]
    fn look(&self, from: Cell, (dx, dy): (i32, i32)) -> (Option<u32>, bool) {
        let goal = self.board.goal_cell;
        let (lines, line, along, goal_line, goal_along) = if dy == 0 {
            (&self.lanes.rows, from.y, from.x, goal.y, goal.x)
        } else {
            (&self.lanes.columns, from.x, from.y, goal.x, goal.y)
        };
        let is_forward = dx + dy > 0;
        let (distance, is_jump_point) = lines.scan(lines.bit(line, along), is_forward);
        let to_goal = if is_forward {
            goal_along.wrapping_sub(along)
        } else {
            along.wrapping_sub(goal_along)
        };
        if line == goal_line && (1..distance).contains(&to_goal) {
            return (Some(to_goal), true);
        }
        (is_jump_point.then_some(distance), is_jump_point | (distance > 1))
    }
}

/// The successors of one state.
struct Jumps<'p, 'm> {
    problem: &'p JumpPoints<'m>,
    from: Cell,
    /// The headings not yet finished with.
    headings: u8,
    /// The steps taken along the first of them, if it is a diagonal.
    walked: u32,
    /// The second successor, when one cell of a diagonal sees two.
    spare: Option<(Spot, u64)>,
}

impl Jumps<'_, '_> {
    /// The state `distance` cells from `at`, which is `walked` steps along a diagonal.
    #[inline(always)]
    fn landing(&self, at: Cell, walked: u32, heading: (i32, i32), distance: u32) -> (Spot, u64) {
        let layout = self.problem.board.layout;
        let spot = layout.spot(at).wrapping_add(layout.offset(heading).wrapping_mul(distance));
        (spot, u64::from(walked) * DIAGONAL + u64::from(distance) * STRAIGHT)
    }

    #[inline(always)]
    fn finish_heading(&mut self) {
        (self.headings, self.walked) = (self.headings & (self.headings - 1), 0);
    }

    /// Follows one heading to its next successor. The heading is a constant so that each gets its
    /// own straight-line scan.
    #[inline(always)]
    fn follow<const HEADING: usize>(&mut self) -> Option<(Spot, u64)> {
        let (problem, (dx, dy)) = (self.problem, HEADINGS[HEADING]);
        if dx == 0 || dy == 0 {
            self.finish_heading();
            return problem
                .look(self.from, (dx, dy))
                .0
                .map(|distance| self.landing(self.from, 0, (dx, dy), distance));
        }
        let mut walked = self.walked;
        loop {
            walked += 1;
            let shifted =
                |origin: u32, by: i32| origin.wrapping_add(walked.wrapping_mul(by as u32));
            let at = Cell::new(shifted(self.from.x, dx), shifted(self.from.y, dy));
            let spot = problem.board.layout.spot(at);
            if spot == problem.board.goal {
                self.finish_heading();
                return Some(self.landing(at, walked, (dx, dy), 0));
            }
            let ((across, is_open_across), (along, is_open_along)) =
                (problem.look(at, (dx, 0)), problem.look(at, (0, dy)));
            let is_open_ahead = is_set(
                problem.board.words,
                spot.wrapping_add(problem.board.layout.offset((dx, dy))),
            );
            let goes_on = is_open_across & is_open_along & is_open_ahead;
            if goes_on & across.is_none() & along.is_none() {
                continue;
            }
            self.walked = walked;
            if !goes_on {
                self.finish_heading();
            }
            self.spare = along.map(|distance| self.landing(at, walked, (0, dy), distance));
            return across.map(|distance| self.landing(at, walked, (dx, 0), distance));
        }
    }
}

impl Iterator for Jumps<'_, '_> {
    type Item = (Spot, u64);

    #[inline(always)]
    fn next(&mut self) -> Option<(Spot, u64)> {
        loop {
            if let Some(spare) = self.spare.take() {
                return Some(spare);
            }
            let found = match self.headings.trailing_zeros() {
                0 => self.follow::<0>(),
                1 => self.follow::<1>(),
                2 => self.follow::<2>(),
                3 => self.follow::<3>(),
                4 => self.follow::<4>(),
                5 => self.follow::<5>(),
                6 => self.follow::<6>(),
                7 => self.follow::<7>(),
                _ => return None,
            };
            if found.is_some() {
                return found;
            }
        }
    }
}

impl SearchProblem for JumpPoints<'_> {
    type State = Spot;
    type Cost = u64;

    fn start(&self) -> Spot {
        self.board.start
    }

    #[inline(always)]
    fn is_goal(&self, spot: &Spot) -> bool {
        *spot == self.board.goal
    }

    fn successors(&self, spot: &Spot) -> impl IntoIterator<Item = (Spot, u64)> {
        self.successors_from(spot, None)
    }

    #[inline(always)]
    fn successors_from(
        &self,
        spot: &Spot,
        parent: Option<&Spot>,
    ) -> impl IntoIterator<Item = (Spot, u64)> {
        let from = self.board.layout.cell(*spot);
        let entry = parent
            .map_or(NO_ENTRY, |parent| entry(elbow(self.board.layout.cell(*parent), from), from));
        Jumps {
            problem: self,
            from,
            headings: CANONICAL[entry][surroundings(&self.board, *spot)],
            walked: 0,
            spare: None,
        }
    }

    #[inline(always)]
    fn heuristic(&self, spot: &Spot) -> u64 {
        octile(self.board.layout.cell(*spot), self.board.goal_cell)
    }

    #[inline(always)]
    fn indexer(&self) -> Option<impl Indexer<Spot>> {
        Some(&self.board)
    }
}
