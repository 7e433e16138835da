//! Jump point search (Harabor and Grastien), as a problem for the generic A*.
//!
//! Among equally short paths it follows only those that take their diagonal steps first. Such a path
//! leaves a straight line only just past the corner of a wall, at a *jump point*. So a state's
//! successors are the next jump points in the directions that its parent leaves open, and the cells
//! between them are scanned, a word at a time, but never queued. A diagonal is walked in place, with
//! the jump points seen from it becoming successors directly.
//!
//! Without `inline(always)` on the scans, searches of the Moving AI maps are 6% slower.

use std::ops::Deref;

use super::headings::{
    HEADINGS, NO_ENTRY, entry, heading_table, is_move, is_open_at, surroundings,
};
use super::{CellIndex, Distance, Route, Straight};
use crate::SearchProblem;
use crate::maze::bits::{Index, Layout, is_set};
use crate::maze::lanes::{Lane, Lanes};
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
    /// The same query, by jump point search. The first such query of a grid lays out its walls and
    /// corners for scanning, at four bits a cell; the grid then keeps that up to date.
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

/// Looks in one straight direction.
#[derive(Clone, Copy)]
struct Look<'g> {
    lane: &'g Lane,
    /// Where it looks from, and where the goal is, as bits of the lane.
    from: u32,
    goal: u32,
    /// What a step adds to an index.
    offset: u32,
}

impl Look<'_> {
    /// The steps from `index` to the goal, a jump point or a wall; where that is; and whether it is open.
    #[inline(always)]
    fn stop(&self, words: &[u64], index: Index) -> (u32, Index, bool) {
        let steps = self.lane.scan(self.from).min(self.goal.wrapping_sub(self.from));
        let stop = index.wrapping_add(self.offset.wrapping_mul(steps));
        (steps, stop, is_set(words, stop))
    }
}

/// The successors of one state.
struct Jumps<'g> {
    words: &'g [u64],
    lanes: &'g Lanes,
    layout: Layout,
    goal: Cell,
    from: Cell,
    /// The headings not yet finished with.
    headings: u8,
    /// The steps taken along the first of them, if it is a diagonal.
    walked: u32,
    /// The second successor, when one cell of a diagonal sees two.
    spare: Option<(CellIndex, Distance)>,
}

impl<'g> Jumps<'g> {
    /// `heading` is a straight one.
    #[inline(always)]
    fn look(&self, from: Cell, heading: usize) -> Look<'g> {
        let (lane, offset) = (&self.lanes.0[heading], self.layout.offset(HEADINGS[heading]));
        Look { lane, from: lane.bit(from), goal: lane.bit(self.goal), offset }
    }

    #[inline(always)]
    fn finish_heading(&mut self) {
        (self.headings, self.walked) = (self.headings & (self.headings - 1), 0);
    }

    /// Follows a straight heading to its successor.
    #[inline(always)]
    fn go_straight(&mut self, heading: usize) -> Option<(CellIndex, Distance)> {
        self.finish_heading();
        let mut look = self.look(self.from, heading);
        if look.goal == look.from {
            // From the goal itself, the next stop is another.
            look.goal = look.from - 1;
        }
        let (steps, stop, is_open) = look.stop(self.words, self.layout.index(self.from));
        is_open.then(|| (CellIndex(stop), Distance::within_grid(steps, 0)))
    }

    /// Follows a diagonal heading to the next cell that sees a successor, or to its end.
    #[inline(always)]
    fn go_diagonally(&mut self, heading: usize) -> Option<(CellIndex, Distance)> {
        let (words, (dx, dy)) = (self.words, HEADINGS[heading]);
        let mut walked = self.walked;
        let at = self.from.shifted((walked as i32 * dx, walked as i32 * dy));
        let (mut index, step) = (self.layout.index(at), self.layout.offset((dx, dy)));
        let mut across = self.look(at, if dx > 0 { 2 } else { 3 });
        let mut along = self.look(at, if dy < 0 { 0 } else { 1 });
        loop {
            (walked, index) = (walked + 1, index.wrapping_add(step));
            across.from = across.from.wrapping_add(across.lane.offset((dx, dy)));
            along.from = along.from.wrapping_add(along.lane.offset((dx, dy)));
            let (first, second) = (across.stop(words, index), along.stop(words, index));
            // Either look sees the goal if it is here, and then it is no step away.
            let goes_on = (first.0 > 1 || first.2)
                & (second.0 > 1 || second.2)
                & is_set(words, index.wrapping_add(step));
            if goes_on & !first.2 & !second.2 {
                continue;
            }
            let landing = |(steps, stop, is_open): (u32, Index, bool)| {
                is_open.then(|| (CellIndex(stop), Distance::within_grid(steps, walked)))
            };
            self.walked = walked;
            if !goes_on || first.0 == 0 {
                self.finish_heading();
            }
            self.spare = landing(second).filter(|_| second.0 > 0);
            return landing(first);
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
            let found = match self.headings.trailing_zeros() as usize {
                heading @ 0..4 => self.go_straight(heading),
                heading @ 4..8 => self.go_diagonally(heading),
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
        let Self { layout, goal_cell: goal, .. } = *self;
        let (words, lanes, from) = (self.grid.words(), self.grid.lanes(), self.cell(*index));
        let entry = parent.map_or(NO_ENTRY, |parent| entry(elbow(self.cell(*parent), from), from));
        let headings = CANONICAL[entry][surroundings(words, layout.stride, index.0)];
        Jumps { words, lanes, layout, goal, from, headings, walked: 0, spare: None }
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
