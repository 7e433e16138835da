//! One chain: finds a feasible start, then steps an engine until a limit is reached.

use super::engine::Stepped;
use super::limits::Horizon;
use super::walk::{Run, Walk, meets};
use super::{Engine, LocalSearchError, LocalSearchProblem, Observer, Report, Stats};
use crate::run::Meter;
use crate::{Rng, StopReason};

/// How many infeasible initial states a chain draws before it gives up.
const MOST_ATTEMPTS: u64 = 1_000;

/// The limits on one call of [`Chain::run`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg<S> {
    pub(super) horizon: Horizon,
    /// The total of evaluations at which to stop, which may fall short of the horizon.
    pub(super) last: u64,
    pub(super) stall: Option<u64>,
    pub(super) target: Option<S>,
    /// Whether to score the start even with no time left, so that there is something to report.
    pub(super) must_begin: bool,
}

/// The progress of one engine on one problem. The alignment keeps the chains of different threads
/// on different cache lines.
#[repr(align(128))]
pub(super) struct Chain<P: LocalSearchProblem, E: Engine<P>> {
    /// Passes to the walk when that begins.
    pub(super) rng: Rng,
    pub(super) start: Option<P::State>,
    attempts: u64,
    walking: Option<(Walk<P>, E::Memory)>,
    /// Set once the chain can go no further.
    end: Option<Result<StopReason, LocalSearchError>>,
}

impl<P: LocalSearchProblem, E: Engine<P>> Chain<P, E> {
    pub(super) fn new(rng: Rng, start: Option<P::State>) -> Self {
        Self { rng, start, attempts: 0, walking: None, end: None }
    }

    pub(super) fn stats(&self) -> Stats {
        let seeking = Stats { evaluations: self.attempts, ..Stats::default() };
        self.walking.as_ref().map_or(seeking, |(walk, _)| walk.stats)
    }

    /// The best score, if the chain has found a feasible state.
    pub(super) fn best(&self) -> Option<P::Score> {
        self.walking.as_ref().map(|(walk, _)| walk.best)
    }

    /// The report as last written.
    pub(super) fn report(&self) -> Option<&Report<P::State, P::Score>> {
        self.walking.as_ref().map(|(walk, _)| &walk.report)
    }

    pub(super) fn into_report(self) -> Option<Report<P::State, P::Score>> {
        self.walking.map(|(walk, _)| walk.report)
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
        walk.write_report(problem, reason).inspect_err(|&error| self.end = Some(Err(error)))?;
        Ok(&walk.report)
    }

    /// Runs until a limit is reached or the engine ends. There may still be no feasible state.
    pub(super) fn run(
        &mut self,
        problem: &P,
        engine: &E,
        observer: &mut impl Observer<P::State, P::Score>,
        leg: &Leg<P::Score>,
        mut meter: Meter<'_>,
    ) -> Result<StopReason, LocalSearchError> {
        let first = self.stats().evaluations;
        loop {
            let Stats { evaluations, best_at, .. } = self.stats();
            let stalled = leg.stall.filter(|_| self.walking.is_some());
            let stalled =
                stalled.map_or(u64::MAX, |stall| best_at.max(first).saturating_add(stall));
            match self.end {
                Some(Err(error)) => return Err(error),
                _ if self.best().is_some_and(|best| meets(problem, best, leg.target)) => {
                    return Ok(StopReason::Target);
                }
                Some(Ok(reason)) => return Ok(reason),
                None if evaluations >= leg.last => return Ok(StopReason::Evaluations),
                None if evaluations >= stalled => return Ok(StopReason::Stalled),
                None => {}
            }
            let batch = match meter.next_batch() {
                Ok(batch) => batch,
                Err(_) if leg.must_begin && evaluations == 0 => 1,
                Err(reason) => return Ok(reason),
            };
            let stopped = match &mut self.walking {
                None => self.try_start(problem, engine, observer),
                Some((walk, memory)) => {
                    engine.plan(memory, leg.horizon, evaluations);
                    let until = evaluations.saturating_add(batch).min(leg.last).min(stalled);
                    run_batch(problem, engine, memory, walk, observer, leg.target, until)
                }
            };
            match stopped {
                Ok(Some(StopReason::Observer)) => return Ok(StopReason::Observer),
                _ => self.end = stopped.transpose(),
            }
        }
    }

    /// As `run` for one evaluation with no other limit, and with less to check. `None` if the chain
    /// has not begun, or has ended.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        problem: &P,
        engine: &E,
        observer: &mut impl Observer<P::State, P::Score>,
        horizon: Horizon,
    ) -> Option<Result<StopReason, LocalSearchError>> {
        let (walk, memory) = self.walking.as_mut().filter(|_| self.end.is_none())?;
        let done = walk.stats.evaluations;
        engine.plan(memory, horizon, done);
        let stopped =
            Run { problem, walk, observer, target: None, until: done + 1 }.step(engine, memory);
        if !matches!(stopped, Ok(None | Some(StopReason::Observer))) {
            self.end = stopped.transpose();
        }
        Some(stopped.map(|reason| reason.unwrap_or(StopReason::Evaluations)))
    }

    /// One evaluation: scores the given start or an initial state, and begins to walk if it can.
    fn try_start(
        &mut self,
        problem: &P,
        engine: &E,
        observer: &mut impl Observer<P::State, P::Score>,
    ) -> Result<Option<StopReason>, LocalSearchError> {
        let memory = engine.begin()?;
        let is_given = self.start.is_some();
        let state = self.start.take().unwrap_or_else(|| problem.initial(&mut self.rng));
        let mut scratch = P::Scratch::default();
        self.attempts += 1;
        let Some(score) = problem.sense().validate(problem.score(&state, &mut scratch))? else {
            if is_given {
                return Err(LocalSearchError::InfeasibleStart);
            }
            return Ok((self.attempts >= MOST_ATTEMPTS).then_some(StopReason::NoMoves));
        };
        let stats = Stats { best_at: self.attempts, ..self.stats() };
        observer.moved(&state, score);
        observer.improved(&state, score, &stats);
        let stop_reason = StopReason::Evaluations;
        let report = Report { state, score, starting_score: score, stop_reason, stats };
        let walk = Walk::new(problem, report, scratch, self.rng.clone(), is_given);
        self.walking = Some((walk, memory));
        Ok(observer.evaluated(score, &stats).is_break().then_some(StopReason::Observer))
    }
}

/// A function of its own so that the compiler knows that its arguments do not overlap.
#[inline(never)]
fn run_batch<P: LocalSearchProblem, E: Engine<P>>(
    problem: &P,
    engine: &E,
    memory: &mut E::Memory,
    walk: &mut Walk<P>,
    observer: &mut impl Observer<P::State, P::Score>,
    target: Option<P::Score>,
    until: u64,
) -> Result<Option<StopReason>, LocalSearchError> {
    let mut run = Run { problem, walk, observer, target, until };
    while run.walk.stats.evaluations < run.until {
        if let Some(reason) = run.step(engine, memory)? {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

impl<P: LocalSearchProblem, O: Observer<P::State, P::Score>> Run<'_, P, O> {
    /// One step of `engine`, and why it or the observer then stops, if either does.
    #[inline(always)]
    fn step<E: Engine<P>>(&mut self, engine: &E, memory: &mut E::Memory) -> Stepped {
        let end = engine.step(memory, self)?;
        Ok(end.or_else(|| self.show_evaluation().is_break().then_some(StopReason::Observer)))
    }
}
