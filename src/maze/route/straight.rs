//! Routes of straight steps.
//!
//! Without `inline(always)` on the successors, the Euclidean solver is a fifth slower.

use std::hint::select_unpredictable;
use std::ops::Deref;

use super::{CellIndex, Route};
use crate::SearchProblem;
use crate::maze::bits::is_set;
use crate::maze::{Cell, Grid, MazeError, Order};
use crate::search::{Cost, Indexer, Reversible};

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
    fn neighbours(&self, CellIndex(index): CellIndex) -> [CellIndex; 4] {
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

    #[inline(always)]
    fn successors_from(
        &self,
        index: &CellIndex,
        _: Option<&CellIndex>,
    ) -> impl IntoIterator<Item = (CellIndex, u32)> {
        self.successors(index)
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

/// A straight route on a grid without costs. With every cost known to be 1, BFS is a tenth quicker.
pub(in crate::maze) struct UnitSteps<'g>(pub(in crate::maze) Route<&'g Grid, Straight>);

impl SearchProblem for UnitSteps<'_> {
    type State = CellIndex;
    type Cost = u32;

    fn start(&self) -> CellIndex {
        self.0.start
    }

    #[inline]
    fn is_goal(&self, index: &CellIndex) -> bool {
        self.0.is_goal(index)
    }

    #[inline(always)]
    fn successors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, u32)> {
        let [a, b, c, d] = self.0.neighbours(*index);
        [(a, 1), (b, 1), (c, 1), (d, 1)]
    }

    #[inline(always)]
    fn successors_from(
        &self,
        index: &CellIndex,
        _: Option<&CellIndex>,
    ) -> impl IntoIterator<Item = (CellIndex, u32)> {
        self.successors(index)
    }

    #[inline]
    fn heuristic(&self, index: &CellIndex) -> u32 {
        self.0.cell(*index).manhattan(self.0.goal_cell)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<CellIndex>> {
        self.0.numbering()
    }
}

/// A straight route whose estimate is the straight-line distance.
pub(in crate::maze) struct Euclidean<'g>(pub(in crate::maze) Route<&'g Grid, Straight>);

/// The cost of a [`Euclidean`] route.
///
/// The engines allow for rounding in an `f64`, and compare any other cost exactly. The solvers' counts
/// are defined by exact comparison. A length in a grid is never negative, NaN or infinite.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::maze) struct Length(f64);

impl Cost for Length {
    const ZERO: Self = Self(0.0);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self(self.0 + other.0))
    }

    #[inline]
    fn as_f64(self) -> f64 {
        self.0
    }

    #[inline]
    fn is_valid(self) -> bool {
        true
    }
}

impl SearchProblem for Euclidean<'_> {
    type State = CellIndex;
    type Cost = Length;

    fn start(&self) -> CellIndex {
        self.0.start
    }

    #[inline]
    fn is_goal(&self, index: &CellIndex) -> bool {
        self.0.is_goal(index)
    }

    #[inline(always)]
    fn successors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, Length)> {
        self.0.successors(index).into_iter().map(|(next, cost)| (next, Length(cost.into())))
    }

    #[inline(always)]
    fn successors_from(
        &self,
        index: &CellIndex,
        _: Option<&CellIndex>,
    ) -> impl IntoIterator<Item = (CellIndex, Length)> {
        self.successors(index)
    }

    #[inline]
    fn heuristic(&self, index: &CellIndex) -> Length {
        Length(self.0.cell(*index).euclidean(self.0.goal_cell) * f64::from(self.0.least_cost))
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<CellIndex>> {
        self.0.numbering()
    }
}
