//! Routes of straight and diagonal steps.

use std::ops::Deref;

use super::headings::{HEADINGS, NO_ENTRY, entry, heading_table, is_move, surroundings};
use super::{CellIndex, Distance, Route, Straight};
use crate::SearchProblem;
use crate::maze::Grid;
use crate::maze::bits::set_bits;
use crate::search::{Indexer, Reversible};

/// The parent has already reached its own neighbours, and more cheaply than through this cell.
const fn is_beyond_parent(surroundings: usize, came: (i32, i32), next: (i32, i32)) -> bool {
    !is_move(surroundings, (-came.0, -came.1), next)
}

/// Where cells have costs, that is certain only of the neighbours that the parent reaches straight:
/// two straight steps may be cheaper than a diagonal into a dear cell.
const fn is_not_beside_parent(_: usize, came: (i32, i32), next: (i32, i32)) -> bool {
    (came.0 + next.0).abs() + (came.1 + next.1).abs() > 1
}

/// The headings worth taking: on a grid without costs, and on one with them.
static USEFUL: [[[u8; 512]; 9]; 2] =
    [heading_table!(is_beyond_parent), heading_table!(is_not_beside_parent)];

/// The moves of a [`Route`] that goes in eight directions. A diagonal step needs both cells beside it
/// to be open.
#[derive(Clone, Copy, Debug)]
pub struct Diagonal {
    /// The offset and the length of a step along each heading.
    steps: [(u32, Distance); 8],
}

impl<G: Deref<Target = Grid>> Route<G, Straight> {
    /// The same query, with diagonal steps too.
    #[inline]
    pub fn diagonal(self) -> Route<G, Diagonal> {
        let step = |(dx, dy)| {
            let is_diagonal = dx * dy != 0;
            (self.layout.offset((dx, dy)), Distance::new((!is_diagonal).into(), is_diagonal.into()))
        };
        let steps = HEADINGS.map(step);
        self.moving(Diagonal { steps })
    }
}

impl<G: Deref<Target = Grid>> Route<G, Diagonal> {
    /// The straight-line distance to the goal, at the least cost.
    #[inline]
    pub(in crate::maze) fn euclidean(&self, index: CellIndex) -> Distance {
        Distance::euclidean(self.cell(index), self.goal_cell).times(self.least_cost)
    }

    /// The cells that are worth a step from `index`, which was entered by way of `entry`, each with the
    /// length of the step.
    #[inline]
    fn neighbours(
        &self,
        CellIndex(index): CellIndex,
        entry: usize,
    ) -> impl Iterator<Item = (CellIndex, Distance)> {
        let table = &USEFUL[usize::from(self.grid.has_terrain())];
        set_bits(table[entry][surroundings(self.grid.words(), self.layout.stride, index)]).map(
            move |heading| {
                let (offset, length) = self.moves.steps[heading as usize];
                (CellIndex(index.wrapping_add(offset)), length)
            },
        )
    }

    #[inline]
    fn steps(&self, index: CellIndex, entry: usize) -> impl Iterator<Item = (CellIndex, Distance)> {
        let costs = self.grid.costs();
        self.neighbours(index, entry).map(move |(next, length)| {
            (next, costs.map_or(length, |costs| length.times(costs[next.0 as usize].into())))
        })
    }
}

impl<G: Deref<Target = Grid>> SearchProblem for Route<G, Diagonal> {
    type State = CellIndex;
    type Cost = Distance;

    fn start(&self) -> CellIndex {
        self.start
    }

    #[inline]
    fn is_goal(&self, index: &CellIndex) -> bool {
        *index == self.goal
    }

    #[inline]
    fn successors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, Distance)> {
        self.steps(*index, NO_ENTRY)
    }

    #[inline]
    fn successors_from(
        &self,
        index: &CellIndex,
        parent: Option<&CellIndex>,
    ) -> impl IntoIterator<Item = (CellIndex, Distance)> {
        self.steps(
            *index,
            parent.map_or(NO_ENTRY, |parent| entry(self.cell(*parent), self.cell(*index))),
        )
    }

    #[inline]
    fn heuristic(&self, index: &CellIndex) -> Distance {
        Distance::octile(self.cell(*index), self.goal_cell).times(self.least_cost)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<CellIndex>> {
        self.numbering()
    }
}

impl<G: Deref<Target = Grid>> Reversible for Route<G, Diagonal> {
    fn goals(&self) -> impl IntoIterator<Item = CellIndex> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, index: &CellIndex) -> impl IntoIterator<Item = (CellIndex, Distance)> {
        let cost = self.grid.cost_at(index.0).into();
        self.neighbours(*index, NO_ENTRY)
            .map(move |(previous, length)| (previous, length.times(cost)))
    }
}
