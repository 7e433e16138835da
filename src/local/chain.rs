//! One chain: finds a feasible start, then advances an engine until a limit is reached.

use std::time::Duration;

use super::batch::{Batch, BatchLimit};
use super::clock::Turn;
use super::engine::{Engine, Length};
use super::error::{LocalSearchError, require_some};
use super::limits::LocalLimits;
use super::observer::Observer;
use super::pace::{Horizon, Pace};
use super::problem::LocalSearchProblem;
use super::report::{Report, Stats};
use super::status::Status;
use super::walk::Walk;
use crate::{Rng, StopReason};

/// How many infeasible initial states a chain draws before it gives up.
const MOST_ATTEMPTS: u64 = 1_000;

/// Why a chain has stopped, for now or for good.
pub(super) type Stop = Result<StopReason, LocalSearchError>;

/// What has come of [`Chain::step`].
pub(super) enum Stepping {
    Done,
    StoppedByObserver,
    /// The step needs [`Chain::run`], which also reports any end or fault.
    NotDone,
}

/// The limits on a run of one chain, in totals of its evaluations.
#[derive(Clone, Copy, Debug)]
pub(super) struct RunLimits<S> {
    pub(super) first: u64,
    pub(super) last: u64,
    pub(super) stall: Option<u64>,
    pub(super) target: Option<S>,
    /// Whether to score the start even with no time left, so that there is something to report.
    pub(super) must_begin: bool,
}

/// The progress of one engine, whose memory is `M`, on one problem. The alignment keeps the chains of
/// different threads on different cache lines.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(
        bound = "P: super::problem::Saveable, M: serde::Serialize + serde::de::DeserializeOwned"
    )
)]
#[repr(align(128))]
pub(super) struct Chain<P: LocalSearchProblem, M> {
    /// Passes to the walk when that begins.
    pub(super) rng: Rng,
    pub(super) start: Option<P::State>,
    attempts: u64,
    walking: Option<(Walk<P>, M)>,
    pace: Pace,
    /// Where the latest run of the engine's default length ends.
    default_end: u64,
    /// Set once the chain can go no further.
    end: Option<StopReason>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) failure: Option<LocalSearchError>,
}

impl<P: LocalSearchProblem, M> Chain<P, M> {
    pub(super) fn new(rng: Rng, start: Option<P::State>) -> Self {
        let (walking, pace) = (None, Pace::new());
        Self { rng, start, attempts: 0, walking, pace, default_end: 0, end: None, failure: None }
    }

    #[inline]
    pub(super) fn walk(&self) -> Option<&Walk<P>> {
        self.walking.as_ref().map(|(walk, _)| walk)
    }

    #[inline]
    pub(super) fn stats(&self) -> Stats {
        let seeking = Stats { evaluations: self.attempts, ..Stats::default() };
        self.walk().map_or(seeking, |walk| walk.stats)
    }

    /// The best score, if the chain has found a feasible state.
    pub(super) fn best(&self) -> Option<P::Score> {
        self.walk().map(|walk| walk.best.score)
    }

    pub(super) fn share_done(&self) -> f64 {
        self.pace.share(self.stats().evaluations)
    }

    #[inline]
    pub(super) fn status(
        &self,
        engine: &impl Engine<P, Memory = M>,
        elapsed: Duration,
    ) -> Status<P::Score> {
        Status {
            best: self.best(),
            current: self.walk().map(|walk| walk.current.score),
            temperature: self.walking.as_ref().and_then(|(_, memory)| engine.temperature(memory)),
            share_done: self.share_done(),
            elapsed,
            stats: self.stats(),
        }
    }

    /// The evaluation at which the engine last excused a stall, if that counts in this run.
    pub(super) fn excused_at(&self) -> u64 {
        self.walk().filter(|_| !self.pace.is_endless()).map_or(0, |walk| walk.excused_at)
    }

    /// The report as last written.
    pub(super) fn report(&self) -> Option<&Report<P::State, P::Score>> {
        self.walk().map(|walk| &walk.best.report)
    }

    pub(super) fn into_report(self) -> Option<Report<P::State, P::Score>> {
        self.walking.map(|(walk, _)| walk.best.report)
    }

    /// Makes sure of the best score, by scoring the best state in full if need be.
    pub(super) fn verify(&mut self, problem: &P) -> Result<(), LocalSearchError> {
        let verified = self.walking.as_mut().map(|(walk, _)| walk.verify_best(problem));
        verified.transpose().map(drop).inspect_err(|&error| self.failure = Some(error))
    }

    /// Brings the report up to date.
    pub(super) fn write_report(
        &mut self,
        problem: &P,
        reason: StopReason,
    ) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        let attempts = self.attempts;
        let (walk, _) =
            self.walking.as_mut().ok_or(LocalSearchError::NoFeasibleState { attempts })?;
        walk.write_report(problem, reason);
        Ok(&walk.best.report)
    }

    /// Begins a run under `limits`, and perhaps a time limit, of an engine of this `length`.
    pub(super) fn plan(
        &mut self,
        limits: &LocalLimits<P::Score>,
        is_timed: bool,
        length: Length,
    ) -> RunLimits<P::Score> {
        let first = self.stats().evaluations;
        let last = match (limits.evaluations, length) {
            (Some(evaluations), _) => first.saturating_add(evaluations),
            (None, Length::Default(default)) if !is_timed && limits.stall.is_none() => {
                if first >= self.default_end {
                    let is_first_run = self.default_end == 0 && first < default;
                    self.default_end = default.saturating_add(if is_first_run { 0 } else { first });
                }
                self.default_end
            }
            (None, _) => u64::MAX,
        };
        let horizon = match (length, limits.evaluations, limits.stall) {
            (Length::Fixed(total), ..) => Horizon::Total(total),
            _ if is_timed => Horizon::Timed(last),
            (_, None, Some(stall)) => Horizon::Stall(stall),
            _ => Horizon::Total(last),
        };
        self.pace.aim_at(horizon, first);
        RunLimits { first, last, stall: limits.stall, target: limits.target, must_begin: true }
    }

    /// Runs until a limit is reached or the engine ends. There may still be no feasible state.
    pub(super) fn run(
        &mut self,
        problem: &P,
        engine: &impl Engine<P, Memory = M>,
        observer: &mut impl Observer<P::State, P::Score>,
        limits: &RunLimits<P::Score>,
        mut turn: Turn<'_>,
    ) -> Stop {
        let fixed_end = if let Length::Fixed(total) = engine.length() { total } else { u64::MAX };
        loop {
            let Stats { evaluations, best_at, .. } = self.stats();
            let idle_since = best_at.max(limits.first).max(self.excused_at());
            let stall = limits.stall.filter(|_| self.walking.is_some());
            let stalled_at = stall.map_or(u64::MAX, |stall| idle_since.saturating_add(stall));
            self.failure.map_or(Ok(()), Err)?;
            require_some("the fixed length", fixed_end)?;
            let is_target_met = self.meets(problem, limits.target)?;
            match self.end {
                _ if is_target_met => return Ok(StopReason::Target),
                Some(reason) => return Ok(reason),
                None if evaluations >= limits.last => return Ok(StopReason::Evaluations),
                None if evaluations >= stalled_at => return Ok(StopReason::Stalled),
                None if evaluations >= fixed_end => return Ok(StopReason::Cooled),
                None => {}
            }
            // Set first, so that nothing can happen between it and the meter's answer unnoticed.
            let alarm = turn.alarm();
            let size = match turn.next_batch(&mut self.pace, evaluations) {
                Ok(size) => size,
                Err(_) if limits.must_begin && evaluations == 0 => 1,
                Err(reason) => return Ok(reason),
            };
            let until = evaluations.saturating_add(size).min(limits.last).min(stalled_at);
            let limit = BatchLimit { until: until.min(fixed_end), target: limits.target, alarm };
            let stop =
                match &mut self.walking {
                    None => self.try_start(problem, engine, observer).transpose(),
                    Some((walk, memory)) => Batch::new(problem, walk, observer, &self.pace, limit)
                        .run(engine, memory, &mut self.end),
                };
            if let Some(stop) = stop {
                self.failure = stop.err();
                return stop;
            }
        }
    }

    /// As `run` for one evaluation that leaves the total short of `before`, with less to check.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        problem: &P,
        engine: &impl Engine<P, Memory = M>,
        observer: &mut impl Observer<P::State, P::Score>,
        before: u64,
    ) -> Stepping {
        let Self { walking: Some((walk, memory)), end: end @ None, failure: None, pace, .. } = self
        else {
            return Stepping::NotDone;
        };
        let until = walk.stats.evaluations + 1;
        if until >= before {
            return Stepping::NotDone;
        }
        let limit = BatchLimit { until, target: None, alarm: None };
        match Batch::new(problem, walk, observer, pace, limit).run(engine, memory, end) {
            None if walk.stats.evaluations >= until => Stepping::Done,
            Some(Ok(_)) => Stepping::StoppedByObserver,
            stop => {
                self.failure = stop.and_then(Result::err);
                Stepping::NotDone
            }
        }
    }

    fn meets(&mut self, problem: &P, target: Option<P::Score>) -> Result<bool, LocalSearchError> {
        let Some(((walk, _), target)) = self.walking.as_mut().zip(target) else { return Ok(false) };
        walk.meets(problem, target).inspect_err(|&error| self.failure = Some(error))
    }

    /// One evaluation: scores the given start or an initial state, and begins to walk if it can.
    #[inline(never)]
    fn try_start(
        &mut self,
        problem: &P,
        engine: &impl Engine<P, Memory = M>,
        observer: &mut impl Observer<P::State, P::Score>,
    ) -> Result<Option<StopReason>, LocalSearchError> {
        let is_given = self.start.is_some();
        let state = self.start.take().unwrap_or_else(|| problem.initial(&mut self.rng));
        let mut scratch = P::Scratch::default();
        self.attempts += 1;
        let Some(score) = problem.sense().validate(problem.score(&state, &mut scratch))? else {
            self.end = (self.attempts >= MOST_ATTEMPTS).then_some(StopReason::NoMoves);
            return if is_given { Err(LocalSearchError::InfeasibleStart) } else { Ok(None) };
        };
        let stats = Stats { best_at: self.attempts, ..self.stats() };
        let stop_reason = StopReason::Evaluations;
        let report = Report { state, score, starting_score: score, stop_reason, stats };
        let mut walk = Walk::new(problem, report, scratch, self.rng.clone(), is_given);
        let limit = BatchLimit { until: 0, target: None, alarm: None };
        let memory = engine.begin(&Batch::new(problem, &mut walk, observer, &self.pace, limit))?;
        observer.moved(&walk.current.state, score);
        observer.improved(&walk.current.state, score, &stats);
        self.walking = Some((walk, memory));
        Ok(observer.evaluated(score, &stats).is_break().then_some(StopReason::Observer))
    }
}
