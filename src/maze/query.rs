//! A maze with straight moves, as the problem that the solvers search.
//!
//! It differs from [`Maze`]'s own implementation in two ways that any problem can copy. A state is
//! its own index. And a step into a wall is a step that stays put, so there are always four
//! successors and no branch to mispredict; the engines skip a state that they have seen.

use std::hint::select_unpredictable;

use super::bits::{Index, Layout, is_set};
use super::{Cell, Maze, Order};
use crate::SearchProblem;
use crate::search::{Cost, Indexer};

/// The parts of a maze that a search reads, held by value so that they stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Board<'m> {
    pub(super) words: &'m [u64],
    pub(super) layout: Layout,
    pub(super) start: Index,
    pub(super) goal: Index,
    pub(super) goal_cell: Cell,
    index_count: usize,
}

impl<'m> Board<'m> {
    #[inline]
    pub(super) fn new(maze: &'m Maze) -> Self {
        let (grid, layout) = (maze.grid(), maze.grid().layout());
        let (start, goal) = (layout.index(maze.start()), layout.index(maze.goal()));
        Self {
            words: grid.words(),
            layout,
            start,
            goal,
            goal_cell: maze.goal(),
            index_count: grid.index_count(),
        }
    }
}

impl Indexer<Index> for Board<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.index_count
    }

    #[inline(always)]
    fn index(&self, index: &Index) -> usize {
        *index as usize
    }

    #[inline(always)]
    fn state(&self, index: usize) -> Index {
        index as Index
    }
}

/// A distance in cells, for the Euclidean estimate.
///
/// The engines allow for rounding in an `f64`, and compare any other cost exactly. The solvers' counts
/// are defined by exact comparison. A length in a grid is never negative, NaN or infinite.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Length(f64);

impl Length {
    #[inline]
    pub(super) fn between(from: Cell, to: Cell) -> Self {
        Self(from.euclidean(to))
    }
}

impl From<u8> for Length {
    #[inline]
    fn from(steps: u8) -> Self {
        Self(steps.into())
    }
}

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

/// Straight moves of one unit each, with `estimate` giving the distance between two cells.
pub(super) struct Straight<'m, Estimate> {
    board: Board<'m>,
    offsets: [u32; 4],
    estimate: Estimate,
}

impl<'m, Estimate> Straight<'m, Estimate> {
    #[inline]
    pub(super) fn new(board: Board<'m>, order: Order, estimate: Estimate) -> Self {
        Self {
            board,
            offsets: order.directions().map(|direction| board.layout.offset(direction.offset())),
            estimate,
        }
    }
}

impl<C: Cost + From<u8>, Estimate: Fn(Cell, Cell) -> C> SearchProblem for Straight<'_, Estimate> {
    type State = Index;
    type Cost = C;

    fn start(&self) -> Index {
        self.board.start
    }

    #[inline(always)]
    fn is_goal(&self, index: &Index) -> bool {
        *index == self.board.goal
    }

    #[inline(always)]
    fn successors(&self, &index: &Index) -> impl IntoIterator<Item = (Index, C)> {
        let step = |offset| {
            let next = index.wrapping_add(offset);
            (select_unpredictable(is_set(self.board.words, next), next, index), C::from(1))
        };
        // An array, not a lazy iterator: the walls are then read before the engine writes anything.
        let [a, b, c, d] = self.offsets;
        [step(a), step(b), step(c), step(d)]
    }

    #[inline(always)]
    fn heuristic(&self, index: &Index) -> C {
        (self.estimate)(self.board.layout.cell(*index), self.board.goal_cell)
    }

    #[inline(always)]
    fn indexer(&self) -> Option<impl Indexer<Index>> {
        Some(&self.board)
    }
}
