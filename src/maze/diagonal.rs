//! A maze with diagonal moves, as a search problem.

use super::Cell;
use super::bits::{Index, set_bits, window};
use super::query::Board;
use crate::SearchProblem;
use crate::search::Indexer;

/// The costs of a straight and a diagonal step. They are integers, so equal paths tie exactly. Their
/// ratio is a convergent of √2 so close that no two paths in the largest grid compare wrongly.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

/// North, south, east, west, then the diagonals. A set of them is a byte.
pub(super) const HEADINGS: [(i32, i32); 8] =
    [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];

/// The cost between two cells if no walls were in the way.
#[inline(always)]
pub(super) fn octile(from: Cell, to: Cell) -> u64 {
    let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    u64::from(dx.max(dy)) * STRAIGHT + u64::from(dx.min(dy)) * (DIAGONAL - STRAIGHT)
}

/// The straight-line distance, in the units of the steps and shrunk past any rounding error.
#[inline(always)]
pub(super) fn euclidean(from: Cell, to: Cell) -> u64 {
    (from.euclidean(to) * (STRAIGHT - 1) as f64) as u64
}

/// The 3 × 3 cells around `index` as nine bits in reading order.
#[inline(always)]
pub(super) fn surroundings(board: &Board<'_>, index: Index) -> usize {
    let row = |middle: Index| (window(board.words, middle - 1) & 7) as usize;
    row(index - board.layout.stride) | row(index) << 3 | row(index + board.layout.stride) << 6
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
#[inline(always)]
pub(super) fn entry(parent: Cell, cell: Cell) -> usize {
    (4 + 3 * cell.y.cmp(&parent.y) as i32 + cell.x.cmp(&parent.x) as i32) as usize
}

/// The parent has already reached its own neighbours, and more cheaply than through this cell.
const fn is_beyond_parent(surroundings: usize, came: (i32, i32), next: (i32, i32)) -> bool {
    !is_move(surroundings, (-came.0, -came.1), next)
}

static USEFUL: [[u8; 512]; 9] = heading_table!(is_beyond_parent);

/// Moves in eight directions without cutting corners, with `estimate` giving the cost between cells.
/// With `PRUNES` it leaves out the parent's neighbours, which changes nothing for BFS or A*.
pub(super) struct Diagonal<'m, Estimate, const PRUNES: bool> {
    board: Board<'m>,
    steps: [(u32, u64); 8],
    estimate: Estimate,
}

impl<'m, Estimate, const PRUNES: bool> Diagonal<'m, Estimate, PRUNES> {
    pub(super) fn new(board: Board<'m>, estimate: Estimate) -> Self {
        let step = |(dx, dy)| {
            (board.layout.offset((dx, dy)), if dx * dy == 0 { STRAIGHT } else { DIAGONAL })
        };
        Self { board, steps: HEADINGS.map(step), estimate }
    }

    #[inline(always)]
    fn steps_from(&self, index: Index, entry: usize) -> impl Iterator<Item = (Index, u64)> {
        set_bits(USEFUL[entry][surroundings(&self.board, index)]).map(move |heading| {
            let (offset, cost) = self.steps[heading as usize];
            (index.wrapping_add(offset), cost)
        })
    }
}

impl<Estimate: Fn(Cell, Cell) -> u64, const PRUNES: bool> SearchProblem
    for Diagonal<'_, Estimate, PRUNES>
{
    type State = Index;
    type Cost = u64;

    fn start(&self) -> Index {
        self.board.start
    }

    #[inline(always)]
    fn is_goal(&self, index: &Index) -> bool {
        *index == self.board.goal
    }

    #[inline(always)]
    fn successors(&self, index: &Index) -> impl IntoIterator<Item = (Index, u64)> {
        self.steps_from(*index, NO_ENTRY)
    }

    #[inline(always)]
    fn successors_from(
        &self,
        index: &Index,
        parent: Option<&Index>,
    ) -> impl IntoIterator<Item = (Index, u64)> {
        let cell = |index: &Index| self.board.layout.cell(*index);
        self.steps_from(
            *index,
            parent.filter(|_| PRUNES).map_or(NO_ENTRY, |parent| entry(cell(parent), cell(index))),
        )
    }

    #[inline(always)]
    fn heuristic(&self, index: &Index) -> u64 {
        (self.estimate)(self.board.layout.cell(*index), self.board.goal_cell)
    }

    #[inline(always)]
    fn indexer(&self) -> Option<impl Indexer<Index>> {
        Some(&self.board)
    }
}
