//! What a sweep measures at one p.

use std::time::Duration;

use super::{Mean, Proportion};
use crate::maze::{Solution, Solver};

/// What a [`Sweep`](super::Sweep) measured at one p.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The side of the mazes.
    pub dim: u32,
    /// The chance of a wall.
    pub p: f64,
    /// How many mazes were drawn, and how many had a path.
    pub solvable: Proportion,
    /// One entry for each solver, in the order given.
    pub solvers: Vec<SolverMeans>,
}

/// One solver's results over the mazes of a [`Row`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolverMeans {
    /// The solver.
    pub solver: Solver,
    /// The moves on its path, over the solvable mazes.
    pub steps: Mean,
    /// The cells that it expanded, over all mazes.
    pub expanded: Mean,
    /// The cells that it expanded, over the solvable mazes.
    pub expanded_solvable: Mean,
    /// Its largest fringe, over all mazes.
    pub max_fringe: Mean,
    /// The time that it took, over all mazes.
    pub nanoseconds: Mean,
}

impl Row {
    pub(super) fn new(dim: u32, p: f64, solvers: &[Solver]) -> Self {
        let empty = Mean::default();
        let means = |&solver| SolverMeans {
            solver,
            steps: empty,
            expanded: empty,
            expanded_solvable: empty,
            max_fringe: empty,
            nanoseconds: empty,
        };
        Self {
            dim,
            p,
            solvable: Proportion::default(),
            solvers: solvers.iter().map(means).collect(),
        }
    }

    pub(super) fn merged(mut self, other: &Self) -> Self {
        self.solvable.merge(other.solvable);
        for (ours, theirs) in self.solvers.iter_mut().zip(&other.solvers) {
            ours.steps.merge(theirs.steps);
            ours.expanded.merge(theirs.expanded);
            ours.expanded_solvable.merge(theirs.expanded_solvable);
            ours.max_fringe.merge(theirs.max_fringe);
            ours.nanoseconds.merge(theirs.nanoseconds);
        }
        self
    }
}

impl SolverMeans {
    pub(super) fn add(&mut self, solution: &Solution, time: Duration) {
        let stats = solution.stats();
        self.expanded.add(stats.expanded);
        self.max_fringe.add(stats.max_fringe);
        self.nanoseconds.add(time.as_nanos() as u64);
        if let Some(steps) = solution.steps() {
            self.steps.add(steps.into());
            self.expanded_solvable.add(stats.expanded);
        }
    }
}
