//! Runs an engine: budgets, stepping, resuming and the report.

use std::fmt;
use std::time::Instant;

use super::chain::{Chain, Leg};
use super::limits::Horizon;
use super::{Engine, LocalLimits, LocalSearchError, LocalSearchProblem, Observer, Report, Stats};
use crate::run::Meter;
use crate::{Budget, StopReason, seeded_rng};

/// A local search that can be limited, watched, stepped and resumed.
///
/// It takes the problem by value; pass `&problem` to keep it. `O` is the observer.
///
/// ```
#[doc = include_str!("doc_problem.txt")]
/// use searchwright::local::{Anneal, LocalSearch};
/// use searchwright::{Budget, StopReason};
///
/// let mut search = LocalSearch::new(Sort(8), Anneal::new()).seed(7);
/// let report = search.run_within(&Budget::new().evaluations(50_000).target(0))?;
/// assert_eq!(report.stop_reason(), StopReason::Target);
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5, 6, 7]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct LocalSearch<P: LocalSearchProblem, E: Engine<P>, O = ()> {
    problem: P,
    engine: E,
    observer: O,
    chain: Chain<P, E>,
}

impl<P: LocalSearchProblem, E: Engine<P>> LocalSearch<P, E> {
    /// A search of `problem` by `engine`, with seed 0, that has done no work yet.
    pub fn new(problem: P, engine: E) -> Self {
        Self { problem, engine, observer: (), chain: Chain::new(seeded_rng(0, 0), None) }
    }

    /// Shows the search to `observer` from now on. Pass `&mut observer` to keep it.
    pub fn observer<O: Observer<P::State, P::Score>>(self, observer: O) -> LocalSearch<P, E, O> {
        let Self { problem, engine, chain, .. } = self;
        LocalSearch { problem, engine, observer, chain }
    }
}

impl<P: LocalSearchProblem, E: Engine<P>, O: Observer<P::State, P::Score>> LocalSearch<P, E, O> {
    /// Sets the seed of every random choice. Call it before the first run.
    pub fn seed(mut self, seed: u64) -> Self {
        self.chain.rng = seeded_rng(seed, 0);
        self
    }

    /// Starts from `state` and not from an initial state. The result is never worse than it. Call this
    /// before the first run.
    pub fn start(mut self, state: P::State) -> Self {
        self.chain.start = Some(state);
        self
    }

    /// Runs, or resumes, to the engine's own end, which its documentation gives.
    ///
    /// # Errors
    ///
    /// A [`LocalSearchError`] from the problem or the engine ends the search: later calls return it
    /// again.
    pub fn run(&mut self) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        self.run_within(&Budget::new())
    }

    /// Runs, or resumes, until `budget` is spent or the engine can go no further. Each call gets the
    /// whole budget afresh. A limit on evaluations, time or stalling replaces the engine's default
    /// length.
    ///
    /// Stopping and resuming changes neither the result nor the statistics, except that
    /// [`Anneal`](super::Anneal) fits its cooling to each budget unless told otherwise.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_within(
        &mut self,
        budget: &Budget<LocalLimits<P::Score>>,
    ) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        let done = self.stats().evaluations;
        budget.limits.validate(done)?;
        let clock = budget.time.map(|time| (Instant::now(), time));
        let horizon = Horizon::new(&budget.limits, clock, done, self.engine.default_evaluations());
        let reason = self.advance(budget, horizon, horizon.last())?;
        self.chain.write_report(&self.problem, reason)
    }

    /// Makes one evaluation of those that [`run`](Self::run) would. Returns the report once the search
    /// has ended or its observer stops it.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    #[expect(clippy::type_complexity, reason = "an alias would hide what comes back")]
    #[inline]
    pub fn step(&mut self) -> Result<Option<&Report<P::State, P::Score>>, LocalSearchError> {
        let end = self.engine.default_evaluations();
        let (next, horizon) = (self.stats().evaluations + 1, Horizon::Total(end));
        let Self { problem, engine, observer, chain } = self;
        let quick = if next <= end { chain.step(problem, engine, observer, horizon) } else { None };
        match quick.unwrap_or_else(|| self.advance(&Budget::new(), horizon, end.min(next)))? {
            StopReason::Evaluations if next < end => Ok(None),
            reason => self.chain.write_report(&self.problem, reason).map(Some),
        }
    }

    /// The report that the latest run returned, by value; `None` before any feasible state.
    pub fn into_report(self) -> Option<Report<P::State, P::Score>> {
        self.chain.into_report()
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.chain.stats()
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    fn advance(
        &mut self,
        budget: &Budget<LocalLimits<P::Score>>,
        horizon: Horizon,
        last: u64,
    ) -> Result<StopReason, LocalSearchError> {
        let LocalLimits { stall, target, .. } = budget.limits;
        let leg = Leg { horizon, last, stall, target, must_begin: true };
        self.chain.run(&self.problem, &self.engine, &mut self.observer, &leg, Meter::start(budget))
    }
}

impl<P: LocalSearchProblem, E: Engine<P> + fmt::Debug, O> fmt::Debug for LocalSearch<P, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LocalSearch")
            .field("engine", &self.engine)
            .field("best", &self.chain.best())
            .field("stats", &self.chain.stats())
            .finish_non_exhaustive()
    }
}

/// What the one-call functions do.
pub(super) fn solve<'p, P: LocalSearchProblem>(
    problem: &'p P,
    engine: impl Engine<&'p P>,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    let mut search = LocalSearch::new(problem, engine).seed(seed);
    let attempts = search.run()?.stats.evaluations;
    search.into_report().ok_or(LocalSearchError::NoFeasibleState { attempts })
}
