//! Runs an engine: budgets, stepping, resuming and the report.

use std::borrow::BorrowMut;
use std::fmt;

use super::engine::Run;
use super::store::{Store, with_store};
use super::workspace::Buffers;
use super::{
    Engine, Observer, Outcome, PathLimits, Report, SearchError, SearchProblem, Stats, Workspace,
};
use crate::run::Meter;
use crate::{Budget, StopReason};

/// A path search that can be limited, watched, stepped and resumed.
///
/// It takes the problem by value; pass `&problem` to keep it. `O` is the observer and `W` the
/// workspace, which is its own unless the search came from [`Workspace::search`].
///
/// ```
/// use searchwright::search::{Bfs, Outcome, Search};
/// use searchwright::{Budget, StopReason, from_fn};
///
/// let count_up = from_fn(0, |&n| [(n + 1, 1)], |&n| n == 150);
/// let mut search = Search::new(count_up, Bfs);
/// let budget = Budget::new().expansions(100);
///
/// assert_eq!(search.run_within(&budget)?.outcome(), Outcome::Stopped(StopReason::Expansions));
/// assert_eq!(search.run_within(&budget)?.cost(), Some(150));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<
    P: SearchProblem,
    E,
    O = (),
    W = Workspace<<P as SearchProblem>::State, <P as SearchProblem>::Cost>,
> {
    pub(super) problem: P,
    engine: E,
    observer: O,
    pub(super) workspace: W,
    /// Whether the workspace outlives this search.
    is_reused: bool,
    /// Whether the workspace's report is this search's.
    has_reported: bool,
    progress: Progress,
}

impl<P: SearchProblem, E: fmt::Debug, O, W> fmt::Debug for Search<P, E, O, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("engine", &self.engine)
            .field("stats", &self.progress.stats)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    stats: Stats,
    has_begun: bool,
    /// What cut an expansion short, so that the search cannot go on.
    error: Option<SearchError>,
}

impl<P: SearchProblem, E: Engine<P>> Search<P, E> {
    /// A search of `problem` by `engine` that has done no work yet.
    pub fn new(problem: P, engine: E) -> Self {
        Search::in_workspace(problem, engine, Workspace::new(), false)
    }
}

impl<P: SearchProblem, E, O> Search<P, E, O> {
    /// The report that the latest run returned, by value; `None` if none has.
    pub fn into_report(self) -> Option<Report<P::State, P::Cost>> {
        self.has_reported.then_some(self.workspace.report)
    }
}

impl<P: SearchProblem, E, W> Search<P, E, (), W> {
    pub(super) fn in_workspace(problem: P, engine: E, workspace: W, is_reused: bool) -> Self {
        Self {
            problem,
            engine,
            observer: (),
            workspace,
            is_reused,
            has_reported: false,
            progress: Progress::default(),
        }
    }

    /// Shows the search to `observer` from now on. Pass `&mut observer` to keep it.
    pub fn observer<O: Observer<P::State>>(self, observer: O) -> Search<P, E, O, W> {
        let Self { problem, engine, workspace, is_reused, has_reported, progress, .. } = self;
        Search { problem, engine, observer, workspace, is_reused, has_reported, progress }
    }
}

impl<P, E, O, W> Search<P, E, O, W>
where
    P: SearchProblem,
    E: Engine<P>,
    O: Observer<P::State>,
    W: BorrowMut<Workspace<P::State, P::Cost>>,
{
    /// Runs, or resumes, with no limits.
    ///
    /// # Errors
    ///
    /// A [`SearchError`] ends the search: later calls return it again.
    #[inline]
    pub fn run(&mut self) -> Result<&Report<P::State, P::Cost>, SearchError> {
        let outcome = self.advance::<false>(&PathLimits::default())?;
        self.report(outcome, &PathLimits::default())
    }

    /// Runs, or resumes, until there is an answer or `budget` is spent. Each call gets the whole
    /// budget afresh. Stopping and resuming changes neither the answer nor the statistics.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_within(
        &mut self,
        budget: &Budget<PathLimits<P::Cost>>,
    ) -> Result<&Report<P::State, P::Cost>, SearchError> {
        let mut meter = Meter::start(budget);
        let last = self.stats().expanded.saturating_add(budget.limits.expansions);
        let outcome = loop {
            // With no time left a search still begins, and sees an answer that needs no work.
            let batch = meter.next_batch();
            let expansions = last.min(self.stats().expanded.saturating_add(batch.unwrap_or(0)));
            match (self.advance::<false>(&PathLimits { expansions, ..budget.limits })?, batch) {
                (Outcome::Stopped(StopReason::Expansions), Err(reason)) => {
                    break Outcome::Stopped(reason);
                }
                (Outcome::Stopped(StopReason::Expansions), _) if expansions < last => {}
                (outcome, _) => break outcome,
            }
        };
        self.report(outcome, &budget.limits)
    }

    /// Expands one state. Returns the report once the search has an answer or its observer stops it.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    #[expect(clippy::type_complexity, reason = "an alias would hide what comes back")]
    #[inline]
    pub fn step(&mut self) -> Result<Option<&Report<P::State, P::Cost>>, SearchError> {
        let limits = PathLimits { expansions: self.stats().expanded + 1, ..PathLimits::default() };
        match self.advance::<true>(&limits)? {
            Outcome::Stopped(StopReason::Expansions) => Ok(None),
            outcome => self.report(outcome, &PathLimits::default()).map(Some),
        }
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.progress.stats
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    pub(super) fn has_begun(&self) -> bool {
        self.progress.has_begun && self.progress.error.is_none()
    }

    /// A single step takes its own copy of the engine's loop, as a call would cost as much as the step.
    #[inline(always)]
    fn advance<const IS_STEP: bool>(
        &mut self,
        limits: &PathLimits<P::Cost>,
    ) -> Result<Outcome, SearchError> {
        let Self { problem, engine, observer, progress, .. } = self;
        let Workspace { table, buffers, .. } = self.workspace.borrow_mut();
        if let Some(error) = progress.error {
            return Err(error);
        }
        let (result, stats) = with_store!(problem, table, |store| {
            let mut run = Run { store, observer, stats: progress.stats, limits: *limits };
            if IS_STEP && progress.has_begun {
                (engine.advance(problem, &mut run, buffers), run.stats)
            } else {
                run_batch(engine, problem, run, buffers, progress.has_begun)
            }
        });
        (progress.stats, progress.has_begun) = (stats, true);
        result.inspect_err(|&error| progress.error = Some(error))
    }

    #[inline(always)]
    fn report(
        &mut self,
        outcome: Outcome,
        limits: &PathLimits<P::Cost>,
    ) -> Result<&Report<P::State, P::Cost>, SearchError> {
        let stats = self.stats();
        let Workspace { table, buffers, report } = self.workspace.borrow_mut();
        (report.outcome, report.stats, report.cost) = (outcome, stats, None);
        report.path.clear();
        self.has_reported = false;
        if self.is_reused {
            buffers.provision(&stats);
        }
        with_store!(self.problem, table, |store| {
            if outcome == Outcome::Found {
                let cost = self.engine.trace(&self.problem, store, buffers, &mut report.path)?;
                if limits.forbids(cost) {
                    report.outcome = Outcome::Stopped(StopReason::Cost);
                    report.path.clear();
                } else {
                    report.cost = Some(cost);
                }
            }
            if let Outcome::Stopped(_) = report.outcome {
                self.engine.trace_nearest(store, buffers, &mut report.path)?;
            }
        });
        self.has_reported = true;
        Ok(report)
    }
}

/// A function of its own so that the compiler knows that its arguments do not overlap.
#[inline(never)]
fn run_batch<P: SearchProblem, T: Store<P::State, P::Cost>, O: Observer<P::State>>(
    engine: &impl Engine<P>,
    problem: &P,
    mut run: Run<'_, P::Cost, T, O>,
    buffers: &mut Buffers<P::State, P::Cost>,
    has_begun: bool,
) -> (Result<Outcome, SearchError>, Stats) {
    if !has_begun {
        run.store.clear();
        if let Err(error) = engine.begin(problem, &mut run, buffers) {
            return (Err(error), run.stats);
        }
    }
    // A fresh local, whose address `begin` has not seen, can live in registers.
    let mut run = Run { ..run };
    (engine.advance(problem, &mut run, buffers), run.stats)
}

/// What the one-call functions do.
#[inline]
pub(super) fn solve<P: SearchProblem>(
    problem: &P,
    engine: impl for<'p> Engine<&'p P>,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    let mut workspace = Workspace::new();
    Search::in_workspace(problem, engine, &mut workspace, false).run()?;
    Ok(workspace.report)
}
