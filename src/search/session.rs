//! Takes an engine through one search: begins it, advances it, and writes the report.

use super::expansion::Batches;
use super::growth::push;
use super::journal::Journal;
use super::parts::{Label, Trail};
use super::run::Run;
use super::store::{Id, NO_PARENT, Store, Table};
use super::{
    Cost, Engine, Halt, Indexer, Observer, Outcome, PathLimits, Progress, Report, SearchError,
    SearchProblem,
};
use crate::StopReason;
use crate::run::Meter;

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Unbegun,
    Paused,
    Ended(Progress),
    Failed,
}

/// All of a search but its problem, its engine and the engine's memory.
pub(super) struct Session<State, C> {
    pub(super) phase: Phase,
    /// Why the search has failed, if it has. Within the phase, it would be copied at every step.
    error: SearchError,
    pub(super) table: Table<State>,
    batches: Batches<State, C>,
    trails: Vec<Trail<State, C>>,
    pub(super) journal: Journal<C>,
    pub(super) report: Report<State, C>,
}

/// What bounds and watches one run.
pub(super) struct Controls<'a, 'm, C, O> {
    /// Its `expansions` is a total.
    pub(super) limits: &'a PathLimits<C>,
    pub(super) meter: &'a mut Meter<'m>,
    pub(super) observer: &'a mut O,
}

impl<State, C: Cost> Session<State, C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            phase: Phase::Unbegun,
            error: SearchError::Panicked,
            table: Table::new(),
            batches: Batches::new(),
            trails: Vec::new(),
            journal: Journal::new(),
            report: Report::blank(),
        }
    }
}

impl<State: Clone + Eq + std::hash::Hash, C: Cost> Session<State, C> {
    /// Runs the engine until it ends or stops, and says which.
    #[inline(always)]
    pub(super) fn advance<P: SearchProblem<State = State, Cost = C>, E: Engine<P>>(
        &mut self,
        problem: &P,
        engine: &E,
        memory: &mut E::Memory,
        controls: &mut Controls<'_, '_, C, impl Observer<State>>,
    ) -> Result<Outcome, SearchError> {
        // This is what a panic leaves behind.
        let mut phase = std::mem::replace(&mut self.phase, Phase::Failed);
        let result = loop {
            phase = match phase {
                Phase::Unbegun => match self.begin(problem, engine, memory, controls) {
                    Ok(()) => Phase::Paused,
                    Err(error) => self.fail(error),
                },
                Phase::Paused => match if self.is_direct(controls.limits) {
                    self.expand::<true, P, E>(problem, engine, memory, controls)
                } else {
                    self.expand::<false, P, E>(problem, engine, memory, controls)
                } {
                    Err(Halt::Stopped(reason)) => break Ok(Outcome::Stopped(reason)),
                    Err(Halt::Interrupted) => Phase::Paused,
                    Err(Halt::Failed(error)) => self.fail(error),
                    Ok(progress) => Phase::Ended(progress),
                },
                Phase::Ended(progress @ (Progress::Improved(id) | Progress::Found(id))) => {
                    match self.take_path(problem, engine, memory, controls, id) {
                        Ok(_) if progress == Progress::Improved(id) => Phase::Paused,
                        Ok(true) => break Ok(Outcome::Found),
                        Ok(false) => break Ok(Outcome::Stopped(StopReason::Cost)),
                        Err(error) => self.fail(error),
                    }
                }
                Phase::Ended(Progress::NoPath) => {
                    self.journal.lower_bound = self.report.cost;
                    break Ok(self.report.cost.map_or(Outcome::NoPath, |_| Outcome::Found));
                }
                Phase::Ended(Progress::Complete) => break Ok(Outcome::Complete),
                Phase::Failed => break Err(self.error),
            }
        };
        self.phase = phase;
        result
    }

    #[cold]
    fn fail(&mut self, error: SearchError) -> Phase {
        self.error = error;
        Phase::Failed
    }

    /// Forgets an earlier search.
    #[inline]
    pub(super) fn reset(&mut self) {
        (self.phase, self.error) = (Phase::Failed, SearchError::Panicked);
        self.journal.clear();
        self.table.clear();
        self.batches.clear();
        self.trails.truncate(1);
        self.trails.iter_mut().for_each(Trail::clear);
        self.report.cost = None;
        self.report.path.clear();
        self.report.nearest.clear();
        self.phase = Phase::Unbegun;
    }

    /// Brings the rest of the report up to date.
    #[inline]
    pub(super) fn write_report<P: SearchProblem<State = State, Cost = C>>(
        &mut self,
        problem: &P,
        label: impl Fn(Id) -> Option<Label<C>>,
        outcome: Outcome,
    ) -> Result<&Report<State, C>, SearchError> {
        let Report { cost, .. } = self.report;
        (self.report.outcome, self.report.stats) = (outcome, self.journal.stats);
        let at_most_cost = |bound| cost.filter(|&cost| cost < bound).unwrap_or(bound);
        self.report.lower_bound = self.journal.lower_bound.map(at_most_cost);
        if cost.is_some() {
            self.report.nearest.clear();
            self.journal.nearest_ids.clear();
        } else if self.journal.nearest != NO_PARENT {
            self.trace_nearest(problem.indexer().as_ref(), label)?;
        }
        Ok(&self.report)
    }

    /// Takes back the answer, so that the engine goes on from the goal that it has found.
    pub(super) fn pass_goal(&mut self) -> Result<(), SearchError> {
        if let Phase::Ended(Progress::Found(id)) = self.phase
            && self.report.cost.is_some()
        {
            self.journal.goal.filter(|&goal| goal == id).ok_or(SearchError::OneGoalOnly)?;
            self.journal.passed_goals.insert(id);
            (self.phase, self.report.cost) = (Phase::Paused, None);
            self.report.path.clear();
        }
        Ok(())
    }

    /// Whether the engine's direct form will do.
    #[inline]
    fn is_direct(&self, limits: &PathLimits<C>) -> bool {
        let Journal { looks_ahead, has_shared, .. } = self.journal;
        !looks_ahead && !has_shared && limits.cost.is_none() && limits.states == u64::MAX
    }

    #[inline]
    fn context<'a, 'm, const IS_DIRECT: bool, P: SearchProblem<State = State, Cost = C>, I, O>(
        &'a mut self,
        indexer: Option<&'a I>,
        Controls { limits, meter, observer }: &'a mut Controls<'_, 'm, C, O>,
    ) -> Run<'a, 'm, P, I, O, IS_DIRECT> {
        let Self { table, batches, trails, journal, report, .. } = self;
        let (store, nearest) = (Store { indexer, table }, &mut report.nearest);
        Run { store, batches, trails, journal, nearest, observer, meter, limits }
    }

    fn begin<P: SearchProblem<State = State, Cost = C>, E: Engine<P>>(
        &mut self,
        problem: &P,
        engine: &E,
        memory: &mut E::Memory,
        controls: &mut Controls<'_, '_, C, impl Observer<State>>,
    ) -> Result<(), SearchError> {
        let indexer = problem.indexer();
        if indexer.as_ref().is_some_and(|indexer| indexer.count() >= NO_PARENT as usize) {
            return Err(SearchError::TooManyStates);
        }
        engine.begin(
            problem,
            memory,
            &mut self.context::<true, P, _, _>(indexer.as_ref(), controls),
        )
    }

    /// A function of its own so that the compiler knows that its arguments do not overlap.
    #[inline(never)]
    fn expand<const IS_DIRECT: bool, P: SearchProblem<State = State, Cost = C>, E: Engine<P>>(
        &mut self,
        problem: &P,
        engine: &E,
        memory: &mut E::Memory,
        controls: &mut Controls<'_, '_, C, impl Observer<State>>,
    ) -> Result<Progress, Halt> {
        let indexer = problem.indexer();
        let run = &mut self.context::<IS_DIRECT, P, _, _>(indexer.as_ref(), controls);
        engine.advance(problem, memory, run)
    }

    /// Puts the path to `id` in the report, unless the limit on cost forbids it. Returns whether it did.
    fn take_path<P: SearchProblem<State = State, Cost = C>, E: Engine<P>>(
        &mut self,
        problem: &P,
        engine: &E,
        memory: &E::Memory,
        controls: &mut Controls<'_, '_, C, impl Observer<State>>,
        id: Id,
    ) -> Result<bool, SearchError> {
        let (mut path, indexer) = (std::mem::take(&mut self.report.path), problem.indexer());
        self.report.cost = None;
        path.clear();
        let run = self.context::<true, P, _, _>(indexer.as_ref(), controls);
        let cost = engine.trace(problem, memory, &run, id, &mut path)?;
        if run.limits.forbids(cost, path.len() as u64) {
            path.clear();
        } else {
            self.report.cost = Some(cost);
        }
        self.report.path = path;
        Ok(self.report.cost.is_some())
    }

    /// Updates the path to the nearest state, in time proportional to how much of it has changed. A
    /// search in many small slices would otherwise trace a long path again for each.
    fn trace_nearest(
        &mut self,
        indexer: Option<&impl Indexer<State>>,
        label: impl Fn(Id) -> Option<Label<C>>,
    ) -> Result<(), SearchError> {
        let Journal { nearest, nearest_ids: ids, nearest_as_of, reopened, .. } = &mut self.journal;
        // The last state may have had a better path since, and after a reopening so may any.
        let is_current = std::mem::replace(nearest_as_of, *reopened) == *reopened;
        let mut kept = if is_current { ids.len().saturating_sub(1) } else { 0 };
        let (old_len, cost) = (ids.len(), |id| label(id).and_then(|label| label.cost));
        for id in std::iter::successors(Some(*nearest), |&id| label(id)?.parent) {
            // Costs fall towards the root, so a dearer state of the old path is not on the new one.
            while kept > 0 && cost(ids[kept - 1]) > cost(id) {
                kept -= 1;
            }
            if kept > 0 && ids[kept - 1] == id {
                break;
            }
            push(ids, id)?;
            kept = if label(id).is_some_and(|label| label.parent.is_some()) { kept } else { 0 };
        }
        ids.drain(kept..old_len);
        ids[kept..].reverse();
        let (store, path) = (Store { indexer, table: &self.table }, &mut self.report.nearest);
        path.truncate(kept);
        ids[kept..].iter().try_for_each(|&id| push(path, store.state(id).into_owned()))
    }
}
