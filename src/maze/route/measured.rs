//! Straight routes as the solvers measure them.
//!
//! Without `inline(always)` on the successors, the Euclidean solver is a fifth slower.

use super::{CellIndex, Route, Straight};
use crate::SearchProblem;
use crate::maze::Grid;
use crate::search::{Cost, Indexer};

type StraightRoute<'g> = Route<&'g Grid, Straight>;

/// A straight route with the costs and the estimate of `M`.
pub(in crate::maze) struct Measured<'g, M>(
    pub(in crate::maze) StraightRoute<'g>,
    pub(in crate::maze) M,
);

/// Other costs and another estimate for a straight route.
pub(in crate::maze) trait Measure {
    type Cost: Cost;

    fn steps(
        &self,
        route: &StraightRoute<'_>,
        from: &CellIndex,
    ) -> impl IntoIterator<Item = (CellIndex, Self::Cost)>;

    fn estimate(&self, route: &StraightRoute<'_>, from: CellIndex) -> Self::Cost;
}

impl<M: Measure> SearchProblem for Measured<'_, M> {
    type State = CellIndex;
    type Cost = M::Cost;

    fn start(&self) -> CellIndex {
        self.0.start
    }

    #[inline]
    fn is_goal(&self, index: &CellIndex) -> bool {
        self.0.is_goal(index)
    }

    #[inline(always)]
    fn successors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, M::Cost)> {
        self.1.steps(&self.0, index)
    }

    #[inline]
    fn heuristic(&self, index: &CellIndex) -> M::Cost {
        self.1.estimate(&self.0, *index)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<CellIndex>> {
        self.0.numbering()
    }
}

/// For a grid without costs. With every cost known to be 1, BFS is a tenth quicker.
pub(in crate::maze) struct UnitSteps;

impl Measure for UnitSteps {
    type Cost = u32;

    #[inline(always)]
    fn steps(
        &self,
        route: &StraightRoute<'_>,
        from: &CellIndex,
    ) -> impl IntoIterator<Item = (CellIndex, u32)> {
        let [a, b, c, d] = route.neighbours(*from);
        [(a, 1), (b, 1), (c, 1), (d, 1)]
    }

    #[inline]
    fn estimate(&self, route: &StraightRoute<'_>, from: CellIndex) -> u32 {
        route.cell(from).manhattan(route.goal_cell)
    }
}

/// The estimate is the straight-line distance.
pub(in crate::maze) struct Euclidean;

impl Measure for Euclidean {
    type Cost = Length;

    #[inline(always)]
    fn steps(
        &self,
        route: &StraightRoute<'_>,
        from: &CellIndex,
    ) -> impl IntoIterator<Item = (CellIndex, Length)> {
        route.successors(from).into_iter().map(|(next, cost)| (next, Length(cost.into())))
    }

    #[inline]
    fn estimate(&self, route: &StraightRoute<'_>, from: CellIndex) -> Length {
        Length(route.cell(from).euclidean(route.goal_cell) * f64::from(route.least_cost))
    }
}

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
