//! How large the study's mazes and samples are.
//!
//! The budgets are counts and not times, so that a seed gives the same mazes anywhere.

use crate::maze::Solver;

/// The solvers that the study compares. A solver's place here picks its colour in the plots.
pub(super) const SOLVERS: [Solver; 4] =
    [Solver::Dfs, Solver::Bfs, Solver::AStarEuclidean, Solver::AStarManhattan];

/// The sizes of one kind of study.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) name: &'static str,
    /// The dims that are timed, each with its number of mazes at each p.
    pub(super) timed: &'static [(u32, u64)],
    /// The dims at which solvability is measured. The last three are in geometric progression.
    pub(super) solvability_dims: &'static [u32],
    pub(super) solvability_mazes: u64,
    /// The dim at which the solvers are compared, and the mazes at each p.
    pub(super) dim: u32,
    pub(super) mazes: u64,
    /// The dim at which methods and stopping rules are compared, the runs of each, and the
    /// evaluations in a run.
    pub(super) race_dim: u32,
    pub(super) hardening_runs: usize,
    pub(super) race_evaluations: u64,
    /// The dim of the hard mazes that are shown, and the evaluations for each.
    pub(super) gallery_dim: u32,
    pub(super) gallery_evaluations: u64,
}

impl Plan {
    pub(super) const FULL: Self = Self {
        name: "full",
        timed: &[(64, 100), (128, 100), (256, 50), (512, 20), (1024, 10), (2048, 6)],
        solvability_dims: &[16, 64, 256, 1024],
        solvability_mazes: 8000,
        dim: 128,
        mazes: 1500,
        race_dim: 24,
        hardening_runs: 8,
        race_evaluations: 60_000,
        gallery_dim: 16,
        gallery_evaluations: 350_000,
    };

    pub(super) const QUICK: Self = Self {
        name: "quick",
        timed: &[(32, 40), (64, 40), (128, 20), (256, 12), (512, 8)],
        solvability_dims: &[16, 64, 256],
        solvability_mazes: 4000,
        dim: 64,
        mazes: 600,
        race_dim: 16,
        hardening_runs: 5,
        race_evaluations: 20_000,
        gallery_dim: 10,
        gallery_evaluations: 100_000,
    };
}
