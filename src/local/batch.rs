//! The [`Context`] that engines get: a chain during one batch of evaluations.

use std::mem;

use super::context::Context;
use super::drift::Unverified;
use super::engine::{Engine, Progress};
use super::error::LocalSearchError;
use super::observer::Observer;
use super::pace::Pace;
use super::problem::{LocalSearchProblem, Trial, draw_noting_defaults};
use super::replica::Replica;
use super::report::Stats;
use super::score::Score;
use super::walk::Walk;
use crate::run::Meter;
use crate::{Rng, StopReason};

/// This many empty draws in a row mean that a state has no moves.
const MOST_EMPTY_DRAWS: u32 = 1_000;

pub(super) struct Batch<'a, P: LocalSearchProblem, O> {
    problem: &'a P,
    walk: &'a mut Walk<P>,
    observer: &'a mut O,
    pace: &'a Pace,
    limit: BatchLimit<P::Score>,
    /// The total of evaluations at which the engine is to pause: the limit's, or one that it asked for.
    pause_at: u64,
    /// Whether the observer has yet to hear of the latest evaluation.
    is_unshown: bool,
    /// The observer's stop, or a fault.
    interruption: Option<Result<StopReason, LocalSearchError>>,
}

/// What ends a batch.
pub(super) struct BatchLimit<S> {
    /// A total of evaluations.
    pub(super) until: u64,
    pub(super) target: Option<S>,
    /// Comes due when the run's own meter may have something to say.
    pub(super) alarm: Option<Meter<'static>>,
}

impl<'a, P: LocalSearchProblem, O: Observer<P::State, P::Score>> Batch<'a, P, O> {
    #[inline]
    pub(super) fn new(
        problem: &'a P,
        walk: &'a mut Walk<P>,
        observer: &'a mut O,
        pace: &'a Pace,
        limit: BatchLimit<P::Score>,
    ) -> Self {
        let (pause_at, is_unshown, interruption) = (limit.until, false, None);
        Self { problem, walk, observer, pace, limit, pause_at, is_unshown, interruption }
    }

    /// Advances `engine` to the end of the batch. Notes in `end` why the engine has ended, if it has,
    /// and returns a fault or the observer's stop.
    #[inline(always)]
    pub(super) fn run<E: Engine<P>>(
        mut self,
        engine: &E,
        memory: &mut E::Memory,
        end: &mut Option<StopReason>,
    ) -> Option<Result<StopReason, LocalSearchError>> {
        loop {
            let progress = engine.advance(memory, &mut self);
            self.show_evaluation();
            let is_stuck = self.has_no_moves() && self.may_evaluate();
            self.pause_at = self.limit.until;
            match progress {
                Err(error) => return Some(Err(error)),
                Ok(Progress::Ended(reason)) => *end = Some(reason),
                Ok(Progress::Paused) if is_stuck => *end = Some(StopReason::NoMoves),
                Ok(Progress::Paused) if self.may_evaluate() => continue,
                Ok(Progress::Paused) => {}
            }
            return self.interruption;
        }
    }

    #[inline]
    fn cut_short(&mut self) {
        (self.limit.until, self.pause_at) = (0, 0);
    }

    #[inline]
    fn show_evaluation(&mut self) {
        if mem::take(&mut self.is_unshown)
            && self.observer.evaluated(self.walk.best.score, &self.walk.stats).is_break()
        {
            self.interruption.get_or_insert(Ok(StopReason::Observer));
            self.cut_short();
        }
    }

    /// Ends the batch with the error, if there is one.
    #[inline]
    fn unless_failed<T>(&mut self, result: Result<T, LocalSearchError>) -> Option<T> {
        let fail = |error| {
            self.interruption = Some(Err(error));
            self.cut_short();
        };
        result.map_err(fail).ok()
    }

    #[inline]
    fn count_evaluation(&mut self) {
        self.walk.stats.evaluations += 1;
        self.is_unshown = true;
    }

    /// Asks the problem for the score of a move, and counts nothing.
    #[inline]
    fn ask_score(&mut self, change: &P::Move, cutoff: f64) -> Option<P::Score> {
        let Walk { current: Replica { state, score, scratch, .. }, drift, .. } = self.walk;
        let trial = Trial::watched(*score, cutoff, &drift.is_incremental);
        self.problem.score_move(state, change, trial, scratch)
    }

    /// Lets a finite score through, and notes its size.
    #[inline]
    fn validate(&mut self, score: P::Score) -> Option<P::Score> {
        let size = score.as_f64().abs();
        if P::Score::EPSILON == 0.0 || size <= self.walk.drift.magnitude {
            return Some(score);
        }
        crate::run::cold_path();
        let score = self.unless_failed(self.sense().validate(Some(score)))??;
        self.walk.drift.magnitude = size;
        Some(score)
    }

    /// The score of a move by making it, where the sum of changes has lost its digits.
    #[cold]
    fn score_in_full(&mut self, change: &P::Move, cutoff: f64) -> Option<P::Score> {
        let Replica { state, scratch, .. } = &mut self.walk.current;
        let undo = self.problem.apply(state, change);
        let score = self.problem.score(state, scratch);
        self.problem.apply(state, &undo);
        self.restore_scratch(change, cutoff);
        self.validate(score?)
    }

    /// Leaves the scratch as scoring `change` does, which is what `accepted` expects.
    #[inline]
    fn restore_scratch(&mut self, change: &P::Move, cutoff: f64) {
        if size_of::<P::Scratch>() > 0 {
            self.ask_score(change, cutoff);
        }
    }

    /// Draws until there is a move, or the state has none, or a pause is due.
    ///
    /// It is inlined, though rare, so that the batch can stay in registers: 7% of a random descent.
    #[inline(always)]
    fn draw_again(&mut self) -> Option<P::Move> {
        crate::run::cold_path();
        self.walk.empty_draws += 1;
        while !self.has_no_moves() && self.may_evaluate() {
            let Walk { current: Replica { state, scratch, .. }, rng, .. } = self.walk;
            let drawn = draw_noting_defaults(self.problem, state, scratch, rng);
            if let Some(change) = self.unless_failed(drawn)? {
                self.walk.empty_draws = 0;
                return Some(change);
            }
            self.walk.empty_draws += 1;
        }
        None
    }

    fn verify_current(&mut self) {
        let verified = self.walk.verify_current(self.problem);
        self.unless_failed(verified);
    }

    /// Follows the replacement of the current state with one that has this score.
    #[inline]
    fn arrive(&mut self, score: P::Score) {
        let current = &mut self.walk.current;
        (current.score, current.unverified) = (score, Unverified::new(score));
        self.problem.prepare(&current.state, &mut current.scratch);
        if self.walk.drift.affects::<P::Score>() {
            self.verify_current();
        }
        self.walk.empty_draws = 0;
        self.observer.moved(&self.walk.current.state, self.walk.current.score);
        self.record_if_best(self.walk.current.score);
    }

    /// Takes the state as it now is, which has this score, for the best if it is.
    #[inline]
    fn record_if_best(&mut self, score: P::Score) -> bool {
        if !self.improves(score, self.walk.best.score) {
            return false;
        }
        let Walk { current, best, stats, .. } = self.walk;
        best.is_current(score);
        stats.improvements += 1;
        stats.best_at = stats.evaluations;
        self.observer.improved(&current.state, score, stats);
        if self.limit.target.is_some_and(|target| self.walk.may_meet(self.problem, target)) {
            self.cut_short();
        }
        true
    }
}

impl<P: LocalSearchProblem, O: Observer<P::State, P::Score>> Context<P> for Batch<'_, P, O> {
    #[inline]
    fn problem(&self) -> &P {
        self.problem
    }

    #[inline]
    fn state(&self) -> &P::State {
        &self.walk.current.state
    }

    #[inline]
    fn score(&self) -> P::Score {
        self.walk.current.score
    }

    #[inline]
    fn scratch(&self) -> &P::Scratch {
        &self.walk.current.scratch
    }

    #[inline]
    fn best(&self) -> P::Score {
        self.walk.best.score
    }

    #[inline]
    fn stats(&self) -> Stats {
        self.walk.stats
    }

    #[inline]
    fn rng(&mut self) -> &mut Rng {
        &mut self.walk.rng
    }

    fn is_start_given(&self) -> bool {
        self.walk.is_start_given
    }

    #[inline]
    fn improves(&self, score: P::Score, other: P::Score) -> bool {
        self.sense().prefers(score, other) && self.walk.drift.tells_apart(score, other)
    }

    #[inline]
    fn share_done(&self) -> f64 {
        self.pace.share(self.walk.stats.evaluations)
    }

    #[inline]
    fn may_evaluate(&mut self) -> bool {
        self.show_evaluation();
        self.walk.stats.evaluations < self.pause_at
            && !self.limit.alarm.as_ref().is_some_and(Meter::is_due)
    }

    #[inline]
    fn pause_after(&mut self, evaluations: u64) {
        let until = self.walk.stats.evaluations.saturating_add(evaluations);
        self.pause_at = self.pause_at.min(until);
    }

    #[inline]
    fn pause_at(&mut self, share: f64) {
        let done = self.walk.stats.evaluations;
        // A single step is spared the division.
        if self.pause_at > done + 1 {
            self.pause_after(self.pace.evaluations_to(share, done));
        }
    }

    #[inline]
    fn excuse_stall(&mut self) {
        self.walk.excused_at = self.walk.stats.evaluations;
    }

    #[inline(always)]
    fn random_move(&mut self) -> Option<P::Move> {
        if !self.may_evaluate() {
            return None;
        }
        let Walk { current: Replica { state, scratch, .. }, rng, .. } = self.walk;
        self.problem.random_move(state, scratch, rng).or_else(|| self.draw_again())
    }

    #[inline]
    fn has_no_moves(&self) -> bool {
        self.walk.empty_draws >= MOST_EMPTY_DRAWS
    }

    #[inline(always)]
    fn score_move(&mut self, change: &P::Move, cutoff: f64) -> Option<P::Score> {
        self.count_evaluation();
        let score = self.ask_score(change, cutoff)?;
        if self.walk.drift.affects::<P::Score>() && self.walk.current.unverified.swamps(score) {
            return self.score_in_full(change, cutoff);
        }
        self.validate(score)
    }

    #[inline(always)]
    fn accept(&mut self, change: &P::Move, score: P::Score) -> P::Move {
        let Walk { current, stats, drift, .. } = self.walk;
        let undo = self.problem.apply(&mut current.state, change);
        self.problem.accepted(&current.state, change, &mut current.scratch);
        current.score = score;
        stats.accepted += 1;
        if drift.affects::<P::Score>() && drift.note_move(&mut current.unverified, score) {
            self.verify_current();
        }
        self.observer.moved(&self.walk.current.state, self.walk.current.score);
        if !self.record_if_best(self.walk.current.score) {
            self.walk.best.follow(self.problem, &self.walk.current.state, &undo);
        }
        undo
    }

    #[inline]
    fn accept_earlier(&mut self, change: &P::Move, score: P::Score) -> P::Move {
        self.restore_scratch(change, self.sense().worst());
        self.walk.empty_draws = 0;
        self.accept(change, score)
    }

    #[inline]
    fn keep_if_best(&mut self, change: &P::Move, score: P::Score) {
        if self.improves(score, self.walk.best.score) {
            let undo = self.problem.apply(&mut self.walk.current.state, change);
            self.record_if_best(score);
            self.problem.apply(&mut self.walk.current.state, &undo);
            self.walk.best.follow(self.problem, &self.walk.current.state, change);
        }
    }

    #[inline]
    fn peek<T>(&mut self, change: &P::Move, look: impl FnOnce(&P::State) -> T) -> T {
        let state = &mut self.walk.current.state;
        let undo = self.problem.apply(state, change);
        let seen = look(state);
        self.problem.apply(state, &undo);
        seen
    }

    #[inline]
    fn count_accepted(&mut self) {
        self.walk.stats.accepted += 1;
    }

    #[inline]
    fn draw_state(&mut self) -> Option<(P::State, P::Score)> {
        let state = self.problem.initial(&mut self.walk.rng);
        self.count_evaluation();
        self.walk.empty_draws = 0;
        let score = self.problem.score(&state, &mut self.walk.current.scratch)?;
        Some((state, self.validate(score)?))
    }

    #[inline]
    fn jump_to(&mut self, state: P::State, score: P::Score) -> P::State {
        self.walk.best.settle(self.problem, &self.walk.current.state);
        let left = mem::replace(&mut self.walk.current.state, state);
        self.arrive(score);
        left
    }

    #[inline]
    fn return_to_best(&mut self) {
        if self.improves(self.best(), self.score()) {
            let Walk { current, best, .. } = self.walk;
            best.settle(self.problem, &current.state);
            current.state.clone_from(&best.report.state);
            self.arrive(self.best());
        }
    }

    fn replicate(&self) -> Replica<P> {
        let Replica { ref state, score, unverified, .. } = self.walk.current;
        let mut scratch = P::Scratch::default();
        self.problem.prepare(state, &mut scratch);
        Replica { state: state.clone(), score, scratch, unverified }
    }

    #[inline]
    fn exchange(&mut self, replica: &mut Replica<P>) {
        self.walk.best.settle(self.problem, &self.walk.current.state);
        mem::swap(&mut self.walk.current, replica);
        self.walk.empty_draws = 0;
        self.observer.moved(&self.walk.current.state, self.walk.current.score);
    }
}
