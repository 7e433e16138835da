//! Independent chains on threads.
//!
//! The chains advance in *rounds* of fixed numbers of evaluations, and the target and the stall limit
//! are tested only between rounds. That is what makes an early stop the same for any thread count.
//! A round is cut into *slices* of time, which change nothing but let the observer show progress.

use std::fmt;
use std::hash::Hash;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::team::Team;
use super::{
    Engine, LocalLimits, LocalSearchError, LocalSearchProblem, Observer, ParallelEngine, Report,
    Stats,
};
use crate::{Budget, Cancel, StopReason};

/// How long a chain runs before the observer hears of it.
const LONGEST_SLICE: Duration = Duration::from_millis(25);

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
    team: Team<P, E>,
    observer: O,
}

impl<P: LocalSearchProblem, E: Engine<P>> Restarts<P, E> {
    /// This many chains (1 to 2²⁰) of `engine` on `problem`, with seed 0. Pass `&problem` to keep it.
    pub fn new(problem: P, engine: E, chains: usize) -> Self {
        Self { team: Team::new(problem, engine, chains), observer: () }
    }

    /// Shows the search as a whole to `observer`, on the calling thread, with the statistics summed.
    ///
    /// [`improved`](Observer::improved) is called between rounds, each of which adds about a quarter
    /// to the evaluations made, and is as repeatable as the result.
    /// [`evaluated`](Observer::evaluated) is called then too, and whenever every chain has run for
    /// another 25 ms. [`moved`](Observer::moved) is never called.
    pub fn observer<O: Observer<P::State, P::Score>>(self, observer: O) -> Restarts<P, E, O> {
        Restarts { team: self.team, observer }
    }
}

impl<P: LocalSearchProblem, E: Engine<P>, O> Restarts<P, E, O> {
    /// Sets the seed of every random choice. Call it before the first run.
    pub fn seed(mut self, seed: u64) -> Self {
        self.team.seed = seed;
        self
    }

    /// Deals these states to the chains in turn, to start from. The result is never worse than any
    /// that a chain has scored. Call this before the first run.
    pub fn starts(mut self, states: impl IntoIterator<Item = P::State>) -> Self {
        self.team.starts = states.into_iter().take(self.team.count).collect();
        self
    }

    /// Uses at most this many threads, in place of rayon's current pool.
    pub fn threads(mut self, count: usize) -> Self {
        self.team.use_threads(count);
        self
    }

    /// The work done so far by all chains. `best_at` is the total at the end of the round that found
    /// the best state.
    pub fn stats(&self) -> Stats {
        self.team.stats()
    }

    /// The report that the latest run returned, by value; `None` before any feasible state.
    pub fn into_report(self) -> Option<Report<P::State, P::Score>> {
        self.team.report
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.team.problem
    }

    /// The report of each chain that has found a feasible state, in the order of the chains. One that
    /// could have gone on has the stop reason of the whole run.
    pub fn chains(&self) -> impl Iterator<Item = &Report<P::State, P::Score>> {
        self.team.reports()
    }

    /// The reports of the best chains whose states differ, best first: `count` of them, or all there are.
    pub fn best_distinct(&self, count: usize) -> Vec<&Report<P::State, P::Score>>
    where
        P::State: Eq + Hash,
    {
        let mut reports: Vec<_> = self.chains().collect();
        reports.sort_by(|a, b| self.team.problem.sense().rank(a.score, b.score));
        let mut seen = FxHashSet::default();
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
    /// the stall limit take effect at the end of a round, so after up to a quarter more work.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_within(
        &mut self,
        budget: &Budget<LocalLimits<P::Score>>,
    ) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        let clock = budget.time.map(|time| (Instant::now(), time));
        let first = self.stats().evaluations;
        budget.limits.validate(first)?;
        self.team.assemble()?;
        self.team.plan(&budget.limits, clock);
        let reason = loop {
            let interruption = self.run_round(budget, clock, first)?;
            self.team.gather(&mut self.observer)?;
            let interruption = interruption.or_else(|| self.show_progress());
            if let Some(reason) = self.team.verdict(&budget.limits, first, interruption) {
                break reason;
            }
        };
        self.team.finish(reason)
    }

    /// Runs slices until the round is over, or says what cut it short.
    fn run_round(
        &mut self,
        budget: &Budget<LocalLimits<P::Score>>,
        clock: Option<(Instant, Duration)>,
        first: u64,
    ) -> Result<Option<StopReason>, LocalSearchError> {
        // A run that only time limits cannot be repeated anyway, so no chain need wait for another.
        let is_timed = clock.is_some() && budget.limits.evaluations.is_none();
        let turn = clock.map(|(_, time)| time / FEWEST_TURNS / self.team.count as u32);
        let slice = turn.unwrap_or(LONGEST_SLICE).clamp(Duration::from_micros(20), LONGEST_SLICE);
        self.team.deal_round(budget.limits.stall, first, is_timed);
        loop {
            self.team.run_slice(slice, clock, budget.cancel.as_ref())?;
            let is_over = !self.team.any_stopped_by(StopReason::Time);
            if budget.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
                return Ok(Some(StopReason::Cancelled));
            } else if clock.is_some_and(|(began, time)| began.elapsed() >= time) {
                return Ok(Some(StopReason::Time));
            } else if is_over || is_timed {
                return Ok(None);
            } else if let Some(reason) = self.show_progress() {
                return Ok(Some(reason));
            }
        }
    }

    fn show_progress(&mut self) -> Option<StopReason> {
        let best = self.team.best()?;
        self.observer.evaluated(best, &self.team.stats()).is_break().then_some(StopReason::Observer)
    }
}

impl<P: LocalSearchProblem, E: Engine<P> + fmt::Debug, O> fmt::Debug for Restarts<P, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Restarts")
            .field("engine", &self.team.engine)
            .field("chains", &self.team.count)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
