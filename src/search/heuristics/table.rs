//! The costs between every state and the landmarks, and the estimates that follow from them.

use super::Difference;
use super::pieces::UNKNOWN;
use super::values::{filled, larger};
use crate::SearchError;

/// Costs are compared in blocks, which the compiler turns into vector instructions.
const BLOCK: usize = 4;

pub(super) type Row<C> = [[C; BLOCK]];

/// Which way the paths of a column run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    ToLandmark,
    FromLandmark,
}

/// A row for each index: the costs to the landmarks and then, in a directed space, from them.
#[derive(Clone)]
pub(super) struct Table<C> {
    blocks: Vec<[C; BLOCK]>,
    blocks_each_way: usize,
    row_length: usize,
    reach: Vec<Reach>,
}

/// Where a state lies: in which piece, and on which side of that piece's core.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The piece's label, cut short: pieces that share it are merely not told apart.
    piece: u8,
    /// Whether the starts reach it. If so, they reach all that it does.
    is_known: bool,
    reaches_core: bool,
    is_reached_from_core: bool,
}

impl Reach {
    fn new(label: u32) -> Self {
        let (piece, is_known) = (label as u8, label != UNKNOWN);
        Self { piece, is_known, reaches_core: false, is_reached_from_core: false }
    }

    /// Whether no way can lead from here to `goal`.
    #[inline]
    pub(super) fn rules_out(self, goal: Self) -> bool {
        let is_apart = !goal.is_known | (self.piece != goal.piece);
        let is_upstream = goal.reaches_core & !self.reaches_core
            | self.is_reached_from_core & !goal.is_reached_from_core;
        self.is_known & (is_apart | is_upstream)
    }
}

impl<C: Difference> Table<C> {
    /// A table for indices in these pieces, whose columns are all zero, and so add nothing to an estimate.
    pub(super) fn new(
        labels: &[u32],
        landmarks: usize,
        is_directed: bool,
    ) -> Result<Self, SearchError> {
        let blocks_each_way = landmarks.div_ceil(BLOCK);
        let row_length = if is_directed { 2 * blocks_each_way } else { blocks_each_way };
        let blocks = filled(labels.len().saturating_mul(row_length), [C::ZERO; BLOCK])?;
        let reach = labels.iter().copied().map(Reach::new).collect();
        Ok(Self { blocks, blocks_each_way, row_length, reach })
    }

    /// Fills one column. Where there is no way the greatest cost stands in, which keeps the estimates
    /// consistent.
    pub(super) fn fill(&mut self, landmark: usize, way: Way, costs: &[Option<C>]) {
        let greatest = costs.iter().flatten().copied().fold(C::ZERO, larger);
        let block =
            landmark / BLOCK + if way == Way::ToLandmark { 0 } else { self.blocks_each_way };
        let rows = self.blocks.chunks_exact_mut(self.row_length).zip(&mut self.reach);
        for ((row, reach), cost) in rows.zip(costs).filter(|((_, reach), _)| reach.is_known) {
            row[block][landmark % BLOCK] = cost.unwrap_or(greatest);
            match way {
                Way::ToLandmark => reach.reaches_core = cost.is_some(),
                Way::FromLandmark => reach.is_reached_from_core = cost.is_some(),
            }
        }
    }

    pub(super) fn index_count(&self) -> usize {
        self.reach.len()
    }

    #[inline]
    pub(super) fn reach(&self, index: usize) -> Reach {
        self.reach.get(index).copied().unwrap_or(Reach::new(UNKNOWN))
    }

    /// The row of a state that the starts reach.
    #[inline]
    pub(super) fn row(&self, index: usize) -> Option<&Row<C>> {
        let row = || &self.blocks[index * self.row_length..][..self.row_length];
        self.reach(index).is_known.then(row)
    }

    /// The least that the way between the states of these two rows can cost.
    #[inline]
    pub(super) fn estimate(&self, here: &Row<C>, goal: &Row<C>) -> C {
        let (to_here, from_here) = here.split_at(self.blocks_each_way);
        let (to_goal, from_goal) = goal.split_at(self.blocks_each_way);
        let mut bounds = [C::ZERO; BLOCK];
        let mut raise = |bound: &dyn Fn(usize) -> C| {
            bounds = std::array::from_fn(|lane| larger(bounds[lane], bound(lane)));
        };
        if from_here.is_empty() {
            for (here, goal) in here.iter().zip(goal) {
                raise(&|lane| distance(here[lane], goal[lane]));
            }
        } else {
            for ((a, b), (c, d)) in to_here.iter().zip(to_goal).zip(from_goal.iter().zip(from_here))
            {
                raise(&|lane| larger(a[lane].excess_over(b[lane]), c[lane].excess_over(d[lane])));
            }
        }
        bounds.into_iter().fold(C::ZERO, larger)
    }
}

#[inline]
fn distance<C: Difference>(one: C, other: C) -> C {
    let (far, near) = if one > other { (one, other) } else { (other, one) };
    far.excess_over(near)
}
