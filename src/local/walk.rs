//! The current state and the best one: what every engine does to them.
//!
//! Copying the state at each improvement would cost more than the search when states are large. So
//! the best state is first remembered as a *trail*: the moves that lead back to it from the current
//! state. An improvement just clears the trail. Only when the trail grows long, or the current state
//! is replaced, or a report is due, is the state copied and the trail played on the copy.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::{fmt, mem};

use super::{LocalSearchError, LocalSearchProblem, Observer, Report, Score, Stats, Trial};
use crate::{Rng, StopReason};

/// The fewest moves made for each copy of the state.
const LONGEST_TRAIL: usize = 256;

/// Scores built move by move count as equal within this many roundings. Otherwise a circle of
/// neutral moves can seem to improve for ever.
const ROUNDINGS: f64 = 8.0;

/// A sum of changes may drift by this share of the largest score, or by what so many roundings
/// explain. More than that is a wrong change.
const DRIFT: f64 = 1e-5;

/// A chain that has a feasible state.
pub(super) struct Walk<P: LocalSearchProblem> {
    state: P::State,
    score: P::Score,
    scratch: P::Scratch,
    rng: Rng,
    pub(super) stats: Stats,
    pub(super) best: P::Score,
    /// Applied last to first, these lead to the best state, if `is_trailing`.
    trail: Vec<P::Move>,
    /// If not, the best state is the report's.
    is_trailing: bool,
    is_incremental: Cell<bool>,
    /// The largest size of any score so far, for scores that round.
    magnitude: f64,
    is_start_given: bool,
    pub(super) report: Report<P::State, P::Score>,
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
        problem.prepare(&report.state, &mut scratch);
        Self {
            state: report.state.clone(),
            score: report.score,
            scratch,
            rng,
            stats: report.stats,
            best: report.score,
            trail: Vec::with_capacity(LONGEST_TRAIL),
            is_trailing: false,
            is_incremental: Cell::new(false),
            magnitude: report.score.as_f64().abs(),
            is_start_given,
            report,
        }
    }

    /// Brings the report up to date.
    pub(super) fn write_report(
        &mut self,
        problem: &P,
        stop_reason: StopReason,
    ) -> Result<(), LocalSearchError> {
        self.settle(problem);
        if self.report.stats.best_at != self.stats.best_at {
            self.report.score = self.true_best(problem)?;
        }
        (self.report.stop_reason, self.report.stats) = (stop_reason, self.stats);
        Ok(())
    }

    /// The score of the report's state, free of accumulated error.
    fn true_best(&mut self, problem: &P) -> Result<P::Score, LocalSearchError> {
        if !self.is_incremental.get() {
            return Ok(self.best);
        }
        let score =
            problem.sense().validate(problem.score(&self.report.state, &mut self.scratch))?;
        let roundings = ROUNDINGS * P::Score::EPSILON * (self.stats.accepted as f64).sqrt();
        let drift = DRIFT.max(roundings) * self.magnitude.max(self.best.as_f64().abs());
        let is_close =
            |score: P::Score| P::Score::EPSILON > 0.0 && score.distance(self.best) <= drift;
        let is_right = |&score: &P::Score| score == self.best || is_close(score);
        score.filter(is_right).ok_or(LocalSearchError::InconsistentScore)
    }

    /// Puts the best state in the report.
    #[inline(never)]
    fn settle(&mut self, problem: &P) {
        if mem::take(&mut self.is_trailing) {
            self.report.state.clone_from(&self.state);
            for change in self.trail.drain(..).rev() {
                problem.apply(&mut self.report.state, &change);
            }
        }
    }
}

/// What an engine works with during one batch of evaluations.
pub struct Run<'a, P: LocalSearchProblem, O> {
    pub(super) problem: &'a P,
    pub(super) walk: &'a mut Walk<P>,
    pub(super) observer: &'a mut O,
    pub(super) target: Option<P::Score>,
    /// The total of evaluations at which the batch ends.
    pub(super) until: u64,
}

impl<P: LocalSearchProblem, O> fmt::Debug for Run<'_, P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("stats", &self.walk.stats).finish_non_exhaustive()
    }
}

impl<P: LocalSearchProblem, O: Observer<P::State, P::Score>> Run<'_, P, O> {
    /// The current state.
    #[inline(always)]
    pub(super) fn state(&self) -> &P::State {
        &self.walk.state
    }

    /// The score of the current state.
    #[inline(always)]
    pub(super) fn score(&self) -> P::Score {
        self.walk.score
    }

    #[inline(always)]
    pub(super) fn rng(&mut self) -> &mut Rng {
        &mut self.walk.rng
    }

    pub(super) fn is_start_given(&self) -> bool {
        self.walk.is_start_given
    }

    /// Whether `score` beats `other` by more than rounding can explain.
    #[inline(always)]
    pub(super) fn improves(&self, score: P::Score, other: P::Score) -> bool {
        self.problem.sense().prefers(score, other)
            && (P::Score::EPSILON == 0.0
                || !self.walk.is_incremental.get()
                || score.distance(other) > ROUNDINGS * P::Score::EPSILON * other.as_f64().abs())
    }

    /// Whether `score` is worse than the current state's.
    #[inline(always)]
    pub(super) fn worsens(&self, score: P::Score) -> bool {
        self.problem.sense().prefers(self.walk.score, score)
    }

    #[inline(always)]
    pub(super) fn random_move(&mut self) -> Option<P::Move> {
        let Walk { state, scratch, rng, .. } = self.walk;
        self.problem.random_move(state, scratch, rng)
    }

    /// One evaluation: scores a move. The engine has no use for a score worse than `cutoff`.
    #[inline(always)]
    pub(super) fn score_move(
        &mut self,
        change: &P::Move,
        cutoff: f64,
    ) -> Result<Option<P::Score>, LocalSearchError> {
        let Walk { state, score, scratch, stats, is_incremental, .. } = self.walk;
        stats.evaluations += 1;
        let trial = Trial::new(*score, cutoff, is_incremental);
        self.problem.sense().validate(self.problem.score_move(state, change, trial, scratch))
    }

    /// Shows the latest evaluation to the observer.
    #[inline(always)]
    pub(super) fn show_evaluation(&mut self) -> ControlFlow<()> {
        self.observer.evaluated(self.walk.best, &self.walk.stats)
    }

    /// One evaluation: draws an initial state, and moves to it if it is feasible and `is_wanted` says
    /// so of its score. Returns whether it moved.
    pub(super) fn restart(
        &mut self,
        is_wanted: impl FnOnce(&Self, P::Score) -> bool,
    ) -> Result<bool, LocalSearchError> {
        let mut state = self.problem.initial(&mut self.walk.rng);
        self.walk.stats.evaluations += 1;
        let score = self.problem.score(&state, &mut self.walk.scratch);
        let score = self.problem.sense().validate(score)?;
        let Some(mut score) = score.filter(|&score| is_wanted(self, score)) else {
            return Ok(false);
        };
        self.exchange(&mut state, &mut score);
        self.record_if_best(self.walk.score);
        Ok(true)
    }

    /// Makes the move that has just been scored.
    #[inline(always)]
    pub(super) fn accept(&mut self, change: &P::Move, score: P::Score) {
        self.advance(change, score);
        self.problem.accepted(&self.walk.state, change, &mut self.walk.scratch);
    }

    /// Makes a move that was scored some time ago, and returns the move that undoes it.
    pub(super) fn make(&mut self, change: &P::Move, score: P::Score) -> P::Move {
        let undo = self.advance(change, score);
        self.problem.prepare(&self.walk.state, &mut self.walk.scratch);
        undo
    }

    /// Remembers the result of a move that is not made yet, if it is the best so far.
    #[inline(always)]
    pub(super) fn notice(&mut self, change: &P::Move, score: P::Score) {
        if self.improves(score, self.walk.best) {
            let undo = self.problem.apply(&mut self.walk.state, change);
            self.record_if_best(score);
            self.problem.apply(&mut self.walk.state, &undo);
            self.walk.trail.push(change.clone());
        }
    }

    /// Shows the result of a move to `look`, and stays at the current state.
    pub(super) fn peek<T>(&mut self, change: &P::Move, look: impl FnOnce(&P::State) -> T) -> T {
        let undo = self.problem.apply(&mut self.walk.state, change);
        let seen = look(&self.walk.state);
        self.problem.apply(&mut self.walk.state, &undo);
        seen
    }

    /// Swaps the current state with another feasible one.
    pub(super) fn exchange(&mut self, state: &mut P::State, score: &mut P::Score) {
        self.walk.settle(self.problem);
        mem::swap(&mut self.walk.state, state);
        mem::swap(&mut self.walk.score, score);
        self.walk.magnitude = self.walk.magnitude.max(self.walk.score.as_f64().abs());
        self.arrive();
    }

    /// Goes back to the best state, if the current one is worse.
    pub(super) fn return_to_best(&mut self) {
        if self.improves(self.walk.best, self.walk.score) {
            self.walk.settle(self.problem);
            self.walk.state.clone_from(&self.walk.report.state);
            self.walk.score = self.walk.best;
            self.arrive();
        }
    }

    fn arrive(&mut self) {
        self.problem.prepare(&self.walk.state, &mut self.walk.scratch);
        self.observer.moved(&self.walk.state, self.walk.score);
    }

    #[inline(always)]
    fn advance(&mut self, change: &P::Move, score: P::Score) -> P::Move {
        let undo = self.problem.apply(&mut self.walk.state, change);
        self.walk.score = score;
        if P::Score::EPSILON > 0.0 && score.as_f64().abs() > self.walk.magnitude {
            self.walk.magnitude = score.as_f64().abs();
        }
        self.walk.stats.accepted += 1;
        self.observer.moved(&self.walk.state, score);
        if !self.record_if_best(score) && self.walk.is_trailing {
            self.walk.trail.push(undo.clone());
            if self.walk.trail.len() >= LONGEST_TRAIL {
                self.walk.settle(self.problem);
            }
        }
        undo
    }

    /// Takes the state as it now is, which has this score, for the best if it is.
    #[inline(always)]
    fn record_if_best(&mut self, score: P::Score) -> bool {
        if !self.improves(score, self.walk.best) {
            return false;
        }
        let Walk { state, stats, best, trail, is_trailing, .. } = self.walk;
        trail.clear();
        (*best, *is_trailing) = (score, true);
        stats.improvements += 1;
        stats.best_at = stats.evaluations;
        self.observer.improved(state, score, stats);
        if meets(self.problem, score, self.target) {
            self.until = 0;
        }
        true
    }
}

/// Whether there is a target and `score` is as good.
#[inline]
pub(super) fn meets<P: LocalSearchProblem>(
    problem: &P,
    score: P::Score,
    target: Option<P::Score>,
) -> bool {
    target.is_some_and(|target| !problem.sense().prefers(target, score))
}
