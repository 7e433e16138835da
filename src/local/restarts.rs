//! Independent chains on threads.
//!
//! The chains advance in *rounds* of fixed numbers of evaluations, and the target and the stall limit
//! are tested only between rounds. That is what makes an early stop the same for any thread count.
//! Where there is a time limit or an observer, a round is cut into *turns* of time. Those change
//! nothing, but share the time among the chains and let the observer show progress.

use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::time::Duration;

use super::chains::Chains;
use super::clock::Clock;
use super::engine::{Engine, ParallelEngine};
use super::error::LocalSearchError;
use super::limits::LocalLimits;
use super::observer::Observer;
use super::problem::LocalSearchProblem;
use super::report::{Report, Stats};
use super::status::Reminder;
use crate::search::parts::StateHasher;
use crate::{Budget, StopReason};

/// How long a chain runs before the observer hears of it.
const LONGEST_TURN: Duration = Duration::from_millis(25);

/// Reading the clock panics on bare WebAssembly, so there observers hear only of whole rounds.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Chains that share a time budget take at least this many turns, so that each cools gradually.
const FEWEST_TURNS: u32 = 128;

/// Runs several independent chains of one engine, on rayon's threads, and keeps the best result.
///
/// Chain `i` draws from stream `i` of the seed, and ties go to the lowest chain. Unless time, a cancel
/// flag or the observer ends the run, the result is the same for any number of threads. Every chain
/// is in memory throughout.
///
/// ```
#[doc = include_str!("doc_problem.txt")]
/// use searchwright::Budget;
/// use searchwright::local::{Anneal, Restarts};
///
/// let mut restarts = Restarts::new(Sort(8), Anneal::new(), 4).seed(7);
/// let report = restarts.run_within(&Budget::new().evaluations(40_000))?;
/// assert_eq!((report.score(), report.stats().evaluations), (0, 40_000));
/// assert!(restarts.chains().all(|chain| chain.stats().evaluations == 10_000));
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Restarts<P: LocalSearchProblem, E: Engine<P>, O = ()> {
    pub(super) chains: Chains<P, E>,
    observer: O,
    is_observed: bool,
}

impl<P: LocalSearchProblem, E: Engine<P>> Restarts<P, E> {
    /// This many chains (1 to 2²⁰) of `engine` on `problem`, with seed 0. Pass `&problem` to keep it.
    pub fn new(problem: P, engine: E, chains: usize) -> Self {
        Self { chains: Chains::new(problem, engine, chains), observer: (), is_observed: false }
    }

    /// Shows the search as a whole to `observer`, on the calling thread, with the statistics summed.
    ///
    /// [`improved`](Observer::improved) is called between rounds, each of which adds about a quarter
    /// to the evaluations made, and is as repeatable as the result.
    /// [`evaluated`](Observer::evaluated) is called then too, and whenever every chain has run for
    /// another 25 ms; [`status`](Observer::status) is called at those times if it is due.
    /// [`moved`](Observer::moved) is never called.
    pub fn observer<O: Observer<P::State, P::Score>>(self, observer: O) -> Restarts<P, E, O> {
        Restarts { chains: self.chains, observer, is_observed: true }
    }
}

impl<P: LocalSearchProblem, E: Engine<P>, O> Restarts<P, E, O> {
    /// Sets the seed of every random choice. Call it before the first run.
    pub fn seed(mut self, seed: u64) -> Self {
        self.chains.seed = seed;
        self
    }

    /// Deals these states to the chains in turn, to start from. The result is never worse than any
    /// that a chain has scored. Call this before the first run.
    pub fn starts(mut self, states: impl IntoIterator<Item = P::State>) -> Self {
        self.chains.starts = states.into_iter().take(self.chains.count).collect();
        self
    }

    /// Uses at most this many threads, in place of rayon's current pool.
    pub fn threads(mut self, count: usize) -> Self {
        self.chains.use_threads(count);
        self
    }

    /// The work done so far by all chains. `best_at` is the total at the end of the round that found
    /// the best state.
    pub fn stats(&self) -> Stats {
        self.chains.stats()
    }

    /// The report that the latest run returned, by value; `None` before any feasible state.
    pub fn into_report(self) -> Option<Report<P::State, P::Score>> {
        self.chains.report
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.chains.problem
    }

    /// The report of each chain that has found a feasible state, in the order of the chains. One that
    /// could have gone on has the stop reason of the whole run.
    pub fn chains(&self) -> impl Iterator<Item = &Report<P::State, P::Score>> {
        self.chains.reports()
    }

    /// The reports of the best chains whose states differ, best first: `count` of them, or all there are.
    pub fn best_distinct(&self, count: usize) -> Vec<&Report<P::State, P::Score>>
    where
        P::State: Eq + Hash,
    {
        let mut reports: Vec<_> = self.chains().collect();
        reports.sort_by(|a, b| self.chains.problem.sense().rank(a.score, b.score));
        let mut seen = HashSet::with_hasher(StateHasher);
        reports.into_iter().filter(|report| seen.insert(&report.state)).take(count).collect()
    }
}

impl<P, E, O> Restarts<P, E, O>
where
    P: LocalSearchProblem<State: Send, Move: Send, Score: Send, Scratch: Send> + Sync,
    E: ParallelEngine<P>,
    O: Observer<P::State, P::Score>,
{
    /// Runs, or resumes, every chain to the engine's own end.
    ///
    /// # Errors
    ///
    /// Any chain's [`LocalSearchError`], except that one chain with a feasible state is enough.
    pub fn run(&mut self) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        self.run_within(&Budget::new())
    }

    /// Runs, or resumes, until `budget` is spent or no chain can go further. The report has the best
    /// state of all chains, the best of their starting scores, and their summed statistics.
    ///
    /// The budget is for all chains together, and its evaluations are shared evenly. The target and
    /// the stall limit take effect at the end of a round, so after up to a quarter more work. When time or
    /// the cancel flag stops the run, only the best chain's state is scored again in full.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_within(
        &mut self,
        budget: &Budget<LocalLimits<P::Score>>,
    ) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        let (clock, limits) = (Clock::start(budget), &budget.limits);
        limits.validate(self.stats().evaluations)?;
        self.chains.assemble()?;
        self.chains.plan(limits, budget.time.is_some());
        let mut reminder = Reminder::default();
        self.show_status(&mut reminder);
        let reason = loop {
            let interruption = self.run_round(limits, clock, &mut reminder)?;
            self.chains.gather(&mut self.observer)?;
            let interruption = interruption.or_else(|| self.show_progress(&mut reminder));
            if let Some(reason) = self.chains.verdict(limits, interruption) {
                break reason;
            }
        };
        if reminder.wait().is_some() {
            self.show_status(&mut reminder);
        }
        self.chains.finish(reason)
    }

    /// Gives the chains turns until the round is over, or says what cut it short.
    fn run_round(
        &mut self,
        limits: &LocalLimits<P::Score>,
        clock: Clock<'_>,
        reminder: &mut Reminder,
    ) -> Result<Option<StopReason>, LocalSearchError> {
        // A run that only time limits cannot be repeated anyway, so no chain need wait for another.
        let is_open = clock.time_limit().is_some() && limits.evaluations.is_none();
        let fair = clock.time_limit().map(|time| time / FEWEST_TURNS / self.chains.count as u32);
        let turn = fair.or((self.is_observed && HAS_CLOCK).then_some(LONGEST_TURN));
        self.chains.deal_round(limits.stall, is_open);
        loop {
            self.chains.take_turns(clock, turn.map(|turn| turn.min(LONGEST_TURN)))?;
            let interruption = clock.interruption();
            if interruption.is_some() || is_open || !self.chains.any_stopped_by(StopReason::Time) {
                return Ok(interruption);
            }
            if let Some(reason) = self.show_progress(reminder) {
                return Ok(Some(reason));
            }
        }
    }

    fn show_status(&mut self, reminder: &mut Reminder) {
        reminder.show(|elapsed| self.observer.status(&self.chains.status(elapsed)));
    }

    fn show_progress(&mut self, reminder: &mut Reminder) -> Option<StopReason> {
        if reminder.wait() == Some(Duration::ZERO) {
            self.show_status(reminder);
        }
        let best = self.chains.best()?;
        self.observer
            .evaluated(best, &self.chains.stats())
            .is_break()
            .then_some(StopReason::Observer)
    }
}

impl<P: LocalSearchProblem, E: Engine<P> + fmt::Debug, O> fmt::Debug for Restarts<P, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Restarts")
            .field("engine", &self.chains.engine)
            .field("chains", &self.chains.count)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
