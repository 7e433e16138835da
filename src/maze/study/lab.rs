//! What every measurement needs: the plan, fresh seeds, and a place to report progress.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rand::Rng as _;

use super::Plan;
use crate::maze::MazeError;
use crate::maze::sweep::{Row, Sweep};
use crate::seeded_rng;

/// How far a study has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, such as `Timing the solvers`.
    pub stage: &'static str,
    /// The stage's work so far, in its own unit.
    pub done: u64,
    /// All the stage's work.
    pub total: u64,
}

type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// One run of a study.
pub(super) struct Lab<'a> {
    pub(super) seed: u64,
    /// The time within which the largest mazes are found by trial, if they are.
    pub(super) real_limit: Option<Duration>,
    pub(super) plan: &'static Plan,
    /// A `Cell` keeps the lab on one thread, so seeds are always dealt in the same order.
    seeds_dealt: std::cell::Cell<u64>,
    listener: Listener<'a>,
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        plan: &'static Plan,
        seed: u64,
        real_limit: Option<Duration>,
        listener: Listener<'a>,
    ) -> Self {
        Self { seed, real_limit, plan, seeds_dealt: 0.into(), listener }
    }

    /// A seed that is independent of all the others.
    pub(super) fn next_seed(&self) -> u64 {
        let stream = self.seeds_dealt.replace(self.seeds_dealt.get() + 1);
        seeded_rng(self.seed, stream).next_u64()
    }

    /// The time within which question 1 asks for the largest maze.
    pub(super) fn time_limit(&self) -> Duration {
        self.real_limit.unwrap_or(Duration::from_secs(60))
    }

    /// Announces a stage of `total` units of work.
    pub(super) fn stage(&self, name: &'static str, total: u64) -> Stage<'a> {
        let stage = Stage { name, total, done: AtomicU64::new(0), listener: self.listener };
        stage.advance(0);
        stage
    }
}

/// A part of the study with its own progress bar.
pub(super) struct Stage<'a> {
    name: &'static str,
    total: u64,
    done: AtomicU64,
    listener: Listener<'a>,
}

impl Stage<'_> {
    pub(super) fn advance(&self, work: u64) {
        let done = self.done.fetch_add(work, Ordering::Relaxed) + work;
        (self.listener)(Progress { stage: self.name, done, total: self.total });
    }

    /// Runs `sweep`, counting a unit for each maze.
    pub(super) fn run(&self, sweep: &Sweep) -> Result<Vec<Row>, MazeError> {
        sweep.run_observed(|trials| self.advance(trials)).collect()
    }
}
