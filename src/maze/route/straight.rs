//! Routes of straight steps.

use std::hint::select_unpredictable;
use std::ops::Deref;

use super::{CellIndex, Route};
use crate::SearchProblem;
use crate::maze::bits::is_set;
use crate::maze::{Cell, Grid, MazeError, Order};
use crate::search::{Indexer, Reversible};

/// The moves of a [`Route`] that goes up, down, left and right.
///
/// A step into a wall is listed as a step that stays put, which engines skip. With four successors
/// every time, there is no branch to mispredict.
#[derive(Clone, Copy, Debug)]
pub struct Straight {
    offsets: [u32; 4],
}

impl Straight {
    #[inline]
    fn new(grid: &Grid, order: Order) -> Self {
        Self {
            offsets: order.directions().map(|direction| grid.layout().offset(direction.offset())),
        }
    }
}

impl<G: Deref<Target = Grid>> Route<G, Straight> {
    /// The way from `start` to `goal` by straight steps, which are tried in the default order.
    ///
    /// # Errors
    ///
    /// If an end is on a wall or outside the grid.
    #[inline]
    pub fn new(grid: G, start: Cell, goal: Cell) -> Result<Self, MazeError> {
        grid.check_ends(start, goal)?;
        Ok(Self::between_open(grid, start, goal))
    }

    #[inline]
    pub(in crate::maze) fn between_open(grid: G, start: Cell, goal: Cell) -> Self {
        let moves = Straight::new(&grid, Order::NSEW);
        Self::with(grid, moves, start, goal)
    }

    /// Tries the directions in another order, which breaks ties another way.
    #[inline]
    #[must_use]
    pub fn order(self, order: Order) -> Self {
        Self { moves: Straight::new(&self.grid, order), ..self }
    }

    /// An array, not a lazy iterator: the walls are then read before the engine writes anything.
    #[inline(always)]
    pub(super) fn neighbours(&self, CellIndex(index): CellIndex) -> [CellIndex; 4] {
        let words = self.grid.words();
        let step = |offset| {
            let next = index.wrapping_add(offset);
            CellIndex(select_unpredictable(is_set(words, next), next, index))
        };
        let [a, b, c, d] = self.moves.offsets;
        [step(a), step(b), step(c), step(d)]
    }
}

impl<G: Deref<Target = Grid>> SearchProblem for Route<G, Straight> {
    type State = CellIndex;
    type Cost = u32;

    fn start(&self) -> CellIndex {
        self.start
    }

    #[inline]
    fn is_goal(&self, index: &CellIndex) -> bool {
        *index == self.goal
    }

    #[inline(always)]
    fn successors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, u32)> {
        let [a, b, c, d] = self.neighbours(*index);
        match self.grid.costs() {
            None => [(a, 1), (b, 1), (c, 1), (d, 1)],
            Some(costs) => {
                let step = |next: CellIndex| (next, costs[next.0 as usize].into());
                [step(a), step(b), step(c), step(d)]
            }
        }
    }

    #[inline]
    fn heuristic(&self, index: &CellIndex) -> u32 {
        self.cell(*index).manhattan(self.goal_cell).saturating_mul(self.least_cost)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<CellIndex>> {
        self.numbering()
    }
}

impl<G: Deref<Target = Grid>> Reversible for Route<G, Straight> {
    fn goals(&self) -> impl IntoIterator<Item = CellIndex> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, u32)> {
        let cost = self.grid.cost_at(index.0).into();
        self.neighbours(*index).map(|previous| (previous, cost))
    }
}
