//! Runs an engine: budgets, stepping, resuming and the report.

use std::fmt;

use super::chain::{Chain, Stepping, Stop};
use super::clock::Clock;
use super::engine::{Engine, Length};
use super::error::LocalSearchError;
use super::limits::LocalLimits;
use super::observer::Observer;
use super::problem::LocalSearchProblem;
use super::report::{Report, Stats};
use super::status::Reminder;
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
    pub(super) engine: E,
    observer: O,
    pub(super) chain: Chain<P, E::Memory>,
    /// Up to this total of evaluations, `step` has no run to plan or to end.
    pub(super) stepping_until: u64,
}

impl<P: LocalSearchProblem, E: Engine<P>> LocalSearch<P, E> {
    /// A search of `problem` by `engine`, with seed 0, that has done no work yet.
    pub fn new(problem: P, engine: E) -> Self {
        let chain = Chain::new(seeded_rng(0, 0), None);
        Self { problem, engine, observer: (), chain, stepping_until: 0 }
    }

    /// Shows the search to `observer` from now on. Pass `&mut observer` to keep it.
    pub fn observer<O: Observer<P::State, P::Score>>(self, observer: O) -> LocalSearch<P, E, O> {
        let Self { problem, engine, chain, stepping_until, .. } = self;
        LocalSearch { problem, engine, observer, chain, stepping_until }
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

    /// Runs, or resumes, to the engine's own end, which its documentation gives. If that is a number of
    /// evaluations and it has been reached, this is another run of that length.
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
    /// Stopping and resuming changes neither the result nor the statistics, except that an engine
    /// with a schedule, such as [`Anneal`](super::Anneal), fits it to each budget.
    /// [`FixedLength`](super::FixedLength) spreads one schedule over several.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_within(
        &mut self,
        budget: &Budget<LocalLimits<P::Score>>,
    ) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        budget.limits.validate(self.stats().evaluations)?;
        let clock = Clock::start(budget);
        let limits = self.chain.plan(&budget.limits, budget.time.is_some(), self.engine.length());
        self.stepping_until = 0;
        let mut reminder = Reminder::default();
        self.show_status(&mut reminder);
        let reason = loop {
            let (turn, Self { problem, engine, observer, chain, .. }) =
                (clock.turn(reminder.wait()), &mut *self);
            let reason = chain.run(problem, engine, observer, &limits, turn)?;
            if reminder.wait().is_none() {
                break reason;
            }
            let is_turn_over = reason == StopReason::Time && !clock.is_out_of_time();
            self.show_status(&mut reminder);
            if !is_turn_over {
                break reason;
            }
        };
        self.finish(Ok(reason))
    }

    /// Makes one evaluation of those that [`run`](Self::run) would. Returns the report once the search
    /// has ended or its observer stops it.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    #[expect(clippy::type_complexity, reason = "an alias would hide what comes back")]
    #[inline(always)]
    pub fn step(&mut self) -> Result<Option<&Report<P::State, P::Score>>, LocalSearchError> {
        let Self { problem, engine, observer, chain, stepping_until } = self;
        match chain.step(problem, engine, observer, *stepping_until) {
            Stepping::Done => Ok(None),
            Stepping::StoppedByObserver => self.finish(Ok(StopReason::Observer)).map(Some),
            Stepping::NotDone => self.step_at_an_end(),
        }
    }

    /// A step that may begin or end a run.
    #[expect(clippy::type_complexity, reason = "an alias would hide what comes back")]
    #[cold]
    fn step_at_an_end(&mut self) -> Result<Option<&Report<P::State, P::Score>>, LocalSearchError> {
        let Self { problem, engine, observer, chain, stepping_until } = self;
        let mut limits = chain.plan(&LocalLimits::default(), false, engine.length());
        let (next, last) = (limits.first + 1, limits.last);
        *stepping_until = if let Length::Fixed(total) = engine.length() { total } else { last };
        limits.last = next;
        match chain.run(problem, engine, observer, &limits, Clock::UNLIMITED.turn(None)) {
            Ok(StopReason::Evaluations) if next < last => Ok(None),
            stop => self.finish(stop).map(Some),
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

    fn finish(&mut self, stop: Stop) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        let reason = stop?;
        self.chain.verify(&self.problem)?;
        self.chain.write_report(&self.problem, reason)
    }

    #[inline]
    fn show_status(&mut self, reminder: &mut Reminder) {
        reminder.show(|elapsed| self.observer.status(&self.chain.status(&self.engine, elapsed)));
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
