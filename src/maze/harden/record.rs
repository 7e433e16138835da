//! What the search for one maze has found and spent.

use std::ops::{ControlFlow, Range};

use super::{Hardness, Progress};
use crate::local::{LocalLimits, Observer, Stats};
use crate::maze::{Grid, Maze};
use crate::run::Instant;
use crate::{Budget, Cancel, StopReason};

/// A budget whose target is a score.
pub(super) type Limits = Budget<LocalLimits<i64>>;

/// The hardest maze so far. As an observer, it reports the progress of any run that serves the search.
pub(super) struct Record<'r> {
    pub(super) budget: Limits,
    began: Instant,
    /// The evaluations of the finished runs, and the one that scored the start.
    pub(super) spent: u64,
    /// Of equals, it is the first.
    pub(super) best: (Maze, i64),
    run: PresentRun,
    on_progress: &'r mut dyn FnMut(Progress<'_>),
}

/// What progress within a run is measured against.
struct PresentRun {
    budget: Limits,
    began: Instant,
    /// The shares of the whole search at which it begins and ends.
    span: Range<f64>,
}

impl<'r> Record<'r> {
    pub(super) fn new(
        start: (Maze, i64),
        budget: Limits,
        on_progress: &'r mut dyn FnMut(Progress<'_>),
    ) -> Self {
        let began = Instant::now();
        let run = PresentRun { budget: Budget::new(), began, span: 0.0..0.0 };
        let mut record = Self { budget, began, spent: 1, best: start, run, on_progress };
        record.show(0);
        record
    }

    /// What is left of the budget.
    pub(super) fn left(&self) -> Limits {
        self.budget.clone().after(self.spent, self.began.elapsed())
    }

    /// Why the search must stop, if it must.
    pub(super) fn stop_reason(&self) -> Option<StopReason> {
        let left = self.left();
        if left.target_score().is_some_and(|&target| self.best.1 >= target) {
            Some(StopReason::Target)
        } else if left.cancel_flag().is_some_and(Cancel::is_cancelled) {
            Some(StopReason::Cancelled)
        } else if left.evaluation_limit() == Some(0) {
            Some(StopReason::Evaluations)
        } else {
            left.time_limit().is_some_and(|time| time.is_zero()).then_some(StopReason::Time)
        }
    }

    /// Notes that a run within `budget` begins, which takes `share` of what is left to do.
    pub(super) fn begin_run(&mut self, budget: Limits, share: f64) {
        let done = self.run.span.end;
        let span = done..done + (1.0 - done) * share;
        self.run = PresentRun { budget, began: Instant::now(), span };
    }

    /// Keeps `maze` if it is the hardest so far, `evaluations` into a run.
    pub(super) fn offer(&mut self, maze: &Maze, score: i64, evaluations: u64) {
        if score > self.best.1 {
            self.best.0.clone_from(maze);
            self.best.1 = score;
            self.show(evaluations);
        }
    }

    /// Reports progress, `evaluations` into a run.
    pub(super) fn show(&mut self, evaluations: u64) {
        let PresentRun { budget, began, span } = &self.run;
        let done = budget.share_spent(evaluations, began.elapsed()).unwrap_or(0.0);
        let share = span.start + (span.end - span.start) * done;
        let (maze, score, evaluations) = (&self.best.0, self.best.1, self.spent + evaluations);
        (self.on_progress)(Progress { index: 0, maze, score, evaluations, share });
    }
}

impl Observer<Maze, Hardness> for Record<'_> {
    fn improved(&mut self, maze: &Maze, hardness: Hardness, stats: &Stats) {
        self.offer(maze, hardness.score(), stats.evaluations);
    }

    fn evaluated(&mut self, _: Hardness, stats: &Stats) -> ControlFlow<()> {
        self.show(stats.evaluations);
        ControlFlow::Continue(())
    }
}

impl Observer<(Grid, Maze), Hardness> for Record<'_> {
    fn evaluated(&mut self, _: Hardness, stats: &Stats) -> ControlFlow<()> {
        self.show(stats.evaluations);
        ControlFlow::Continue(())
    }
}
