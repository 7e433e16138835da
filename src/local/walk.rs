//! What a chain holds once it has a feasible state, whatever its engine.

use super::best::Best;
use super::drift::{Drift, Unverified};
use super::error::LocalSearchError;
use super::problem::LocalSearchProblem;
use super::replica::Replica;
use super::report::{Report, Stats};
use super::score::Score;
use crate::{Rng, StopReason};

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "P: super::problem::Saveable"))]
pub(super) struct Walk<P: LocalSearchProblem> {
    pub(super) current: Replica<P>,
    pub(super) best: Best<P>,
    pub(super) rng: Rng,
    pub(super) stats: Stats,
    pub(super) drift: Drift,
    /// Draws in a row that have found no move from the current state.
    pub(super) empty_draws: u32,
    /// The evaluation at which the engine last excused a stall.
    pub(super) excused_at: u64,
    pub(super) is_start_given: bool,
    /// The `best_at` of the latest best state that is known to have the report's score.
    verified_at: u64,
}

impl<P: LocalSearchProblem> Walk<P> {
    /// Starts from the state of `report`.
    pub(super) fn new(
        problem: &P,
        report: Report<P::State, P::Score>,
        mut scratch: P::Scratch,
        rng: Rng,
        is_start_given: bool,
    ) -> Self {
        let (state, score, stats) = (report.state.clone(), report.score, report.stats);
        problem.prepare(&state, &mut scratch);
        Self {
            current: Replica { state, score, scratch, unverified: Unverified::new(score) },
            best: Best::new(report),
            rng,
            stats,
            drift: Drift::new(score),
            empty_draws: 0,
            excused_at: 0,
            is_start_given,
            verified_at: stats.best_at,
        }
    }

    /// Brings the report up to date, with the score that the moves added up to.
    pub(super) fn write_report(&mut self, problem: &P, stop_reason: StopReason) {
        self.best.settle(problem, &self.current.state);
        let report = &mut self.best.report;
        if self.verified_at != self.stats.best_at {
            report.score = self.best.score;
        }
        (report.stop_reason, report.stats) = (stop_reason, self.stats);
    }

    /// Gives the report the best state and its true score, which may take a full scoring.
    pub(super) fn verify_best(&mut self, problem: &P) -> Result<P::Score, LocalSearchError> {
        if self.verified_at != self.stats.best_at {
            self.best.settle(problem, &self.current.state);
            let Best { score: sum, report, .. } = &mut self.best;
            report.score = *sum;
            if self.drift.is_incremental.get() {
                let full = problem.score(&report.state, &mut self.current.scratch);
                let full = problem.sense().validate(full)?;
                report.score = self.drift.verify(*sum, full, self.stats.accepted)?;
            }
            self.verified_at = self.stats.best_at;
        }
        Ok(self.best.report.score)
    }

    /// Replaces the current score, a sum of changes, with the full one.
    #[cold]
    pub(super) fn verify_current(&mut self, problem: &P) -> Result<(), LocalSearchError> {
        let Replica { state, score, scratch, unverified } = &mut self.current;
        let full = problem.sense().validate(problem.score(state, scratch))?;
        let full = self.drift.verify(*score, full, self.stats.accepted)?;
        self.drift.learn::<P::Score>(*unverified, full.distance(*score));
        (*score, *unverified) = (full, Unverified::new(full));
        Ok(())
    }

    /// Whether the best score, found in full, might meet `target`.
    #[inline]
    pub(super) fn may_meet(&self, problem: &P, target: P::Score) -> bool {
        !problem.sense().prefers(target, self.best.score)
            || self.drift.may_equal(self.best.score, target)
    }

    /// Whether the true score of the best state is as good as `target`.
    pub(super) fn meets(
        &mut self,
        problem: &P,
        target: P::Score,
    ) -> Result<bool, LocalSearchError> {
        if self.may_meet(problem, target) {
            self.best.score = self.verify_best(problem)?;
        }
        Ok(!problem.sense().prefers(target, self.best.score))
    }
}
