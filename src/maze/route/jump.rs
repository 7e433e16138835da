//! Jump point search (Harabor and Grastien), as a problem for the generic A*.
//!
//! Among equally short paths it follows only those that take their diagonal steps first. Such a path
//! leaves a straight line only just past the corner of a wall, at a *jump point*. So a state's
//! successors are the next jump points in the directions that its parent leaves open, and the cells
//! between them are scanned, a word at a time, but never queued. A diagonal is walked in place, with
//! the jump points seen from it becoming successors directly.

use std::ops::Deref;

use super::headings::{
    HEADINGS, NO_ENTRY, entry, heading_table, is_move, is_open_at, surroundings,
};
use super::{CellIndex, Distance, Route, Straight};
use crate::SearchProblem;
use crate::maze::bits::{Layout, is_set};
use crate::maze::lanes::Lanes;
use crate::maze::{Cell, Grid, MazeError, Solver};
use crate::search::Indexer;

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

/// The moves of a [`Route`] that jumps to the cells where a shortest path may turn. Its paths are as
/// short as those of [`Diagonal`](super::Diagonal) moves, and [`Route::cells`] fills them in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct JumpPoints;

impl<G: Deref<Target = Grid>> Route<G, Straight> {
    /// The same query, by jump point search. The first such query of a grid copies its walls, at two
    /// bits a cell; the grid then keeps the copy up to date.
    ///
    /// # Errors
    ///
    /// If the grid [has costs](Grid::has_costs), which jumps would ignore, or memory runs out.
    #[inline]
    pub fn jump_points(self) -> Result<Route<G, JumpPoints>, MazeError> {
        if self.grid.has_costs() {
            return Err(MazeError::IgnoresCosts(Solver::JumpPoint));
        }
        self.grid.make_lanes()?;
        Ok(self.moving(JumpPoints))
    }
}

/// What a scan reads.
#[derive(Clone, Copy)]
struct Board<'g> {
    words: &'g [u64],
    lanes: &'g Lanes,
    layout: Layout,
    goal: CellIndex,
    goal_cell: Cell,
}

impl Board<'_> {
    /// Looks along a straight heading. Returns the distance to the goal or the next jump point, if
    /// there is one, and whether the very next cell is open.
    #[inline(always)]
    fn look(&self, from: Cell, (dx, dy): (i32, i32)) -> (Option<u32>, bool) {
        let goal = self.goal_cell;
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
struct Jumps<'g> {
    board: Board<'g>,
    from: Cell,
    /// The headings not yet finished with.
    headings: u8,
    /// The steps taken along the first of them, if it is a diagonal.
    walked: u32,
    /// The second successor, when one cell of a diagonal sees two.
    spare: Option<(CellIndex, Distance)>,
}

impl Jumps<'_> {
    /// The state `distance` cells from `at`, which is `walked` steps along a diagonal.
    #[inline(always)]
    fn landing(
        &self,
        at: Cell,
        walked: u32,
        heading: (i32, i32),
        distance: u32,
    ) -> (CellIndex, Distance) {
        let layout = self.board.layout;
        let index = layout.index(at).wrapping_add(layout.offset(heading).wrapping_mul(distance));
        (CellIndex(index), Distance::within_grid(distance, walked))
    }

    #[inline(always)]
    fn finish_heading(&mut self) {
        (self.headings, self.walked) = (self.headings & (self.headings - 1), 0);
    }

    /// Follows one heading to its next successor. The heading is a constant so that each gets its
    /// own straight-line scan.
    #[inline(always)]
    fn follow<const HEADING: usize>(&mut self) -> Option<(CellIndex, Distance)> {
        let (board, (dx, dy)) = (self.board, HEADINGS[HEADING]);
        if dx == 0 || dy == 0 {
            self.finish_heading();
            return board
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
            let index = board.layout.index(at);
            if index == board.goal.0 {
                self.finish_heading();
                return Some(self.landing(at, walked, (dx, dy), 0));
            }
            let ((across, is_open_across), (along, is_open_along)) =
                (board.look(at, (dx, 0)), board.look(at, (0, dy)));
            let is_open_ahead =
                is_set(board.words, index.wrapping_add(board.layout.offset((dx, dy))));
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

impl Iterator for Jumps<'_> {
    type Item = (CellIndex, Distance);

    #[inline(always)]
    fn next(&mut self) -> Option<(CellIndex, Distance)> {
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

impl<G: Deref<Target = Grid>> SearchProblem for Route<G, JumpPoints> {
    type State = CellIndex;
    type Cost = Distance;

    fn start(&self) -> CellIndex {
        self.start
    }

    #[inline]
    fn is_goal(&self, index: &CellIndex) -> bool {
        *index == self.goal
    }

    fn successors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, Distance)> {
        self.successors_from(index, None)
    }

    #[inline(always)]
    fn successors_from(
        &self,
        index: &CellIndex,
        parent: Option<&CellIndex>,
    ) -> impl IntoIterator<Item = (CellIndex, Distance)> {
        let Self { layout, goal, goal_cell, .. } = *self;
        let (words, lanes, from) = (self.grid.words(), self.grid.lanes(), self.cell(*index));
        let entry = parent.map_or(NO_ENTRY, |parent| entry(elbow(self.cell(*parent), from), from));
        let headings = CANONICAL[entry][surroundings(words, layout.stride, index.0)];
        let board = Board { words, lanes, layout, goal, goal_cell };
        Jumps { board, from, headings, walked: 0, spare: None }
    }

    #[inline]
    fn heuristic(&self, index: &CellIndex) -> Distance {
        Distance::octile(self.cell(*index), self.goal_cell)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<CellIndex>> {
        self.numbering()
    }
}
