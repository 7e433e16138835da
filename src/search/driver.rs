//! A search as its user holds it: budgets, stepping, resuming, and questions about what it has reached.

use std::borrow::BorrowMut;
use std::fmt;

use super::parts::{Id, Label};
use super::price::{step_cost, total};
use super::session::{Controls, Phase, Session};
use super::store::Store;
use super::{
    Cost, Engine, Observer, Outcome, PathLimits, Report, SearchError, SearchProblem, Stats,
    Workspace,
};
use crate::run::Meter;
use crate::{Budget, StopReason};

/// A path search that can be limited, watched, stepped and resumed.
///
/// It takes the problem by value; pass `&problem`, or an `Arc` of it, to keep it. `O` is the observer
/// and `W` the workspace, which is its own unless the search came from [`Workspace::search`].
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
    problem: P,
    engine: E,
    observer: O,
    workspace: W,
    /// Whether the workspace serves other searches too.
    is_reused: bool,
    /// Whether the workspace's report is this search's.
    has_reported: bool,
}

impl<P: SearchProblem, E: fmt::Debug, O, W> fmt::Debug for Search<P, E, O, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("engine", &self.engine).finish_non_exhaustive()
    }
}

impl<State, C: Cost> Workspace<State, C> {
    /// Searches `problem` to the end, and lends the report.
    ///
    /// # Errors
    ///
    /// See [`SearchError`].
    pub fn run<P>(
        &mut self,
        problem: P,
        engine: impl Engine<P>,
    ) -> Result<&Report<State, C>, SearchError>
    where
        P: SearchProblem<State = State, Cost = C>,
    {
        self.search(problem, engine).run()?;
        Ok(&self.session.report)
    }

    /// A search in this workspace, to limit, watch or step.
    pub fn search<P, E>(&mut self, problem: P, engine: E) -> Search<P, E, (), &mut Self>
    where
        P: SearchProblem<State = State, Cost = C>,
        E: Engine<P>,
    {
        Search::in_workspace(problem, engine, self)
    }

    /// A search that owns this workspace, so that both fit in one struct.
    /// [`Search::into_workspace`] gives it back.
    pub fn into_search<P, E>(self, problem: P, engine: E) -> Search<P, E>
    where
        P: SearchProblem<State = State, Cost = C>,
        E: Engine<P>,
    {
        Search::in_workspace(problem, engine, self)
    }
}

impl<P: SearchProblem, E: Engine<P>> Search<P, E> {
    /// A search of `problem` by `engine` that has done no work yet.
    pub fn new(problem: P, engine: E) -> Self {
        let workspace = Workspace::new();
        Self { problem, engine, observer: (), workspace, is_reused: false, has_reported: false }
    }
}

impl<P: SearchProblem, E, O> Search<P, E, O> {
    /// The report that the latest run returned, by value; `None` if none has.
    pub fn into_report(self) -> Option<Report<P::State, P::Cost>> {
        self.has_reported.then_some(self.workspace.session.report)
    }

    /// The workspace, for another problem or another engine.
    pub fn into_workspace(self) -> Workspace<P::State, P::Cost> {
        self.workspace
    }
}

impl<P: SearchProblem, E, W: BorrowMut<Workspace<P::State, P::Cost>>> Search<P, E, (), W> {
    fn in_workspace(problem: P, engine: E, mut workspace: W) -> Self {
        workspace.borrow_mut().session.reset();
        Self { problem, engine, observer: (), workspace, is_reused: true, has_reported: false }
    }
}

impl<P: SearchProblem, E, W> Search<P, E, (), W> {
    /// Shows the search to `observer` from now on. Pass `&mut observer` to keep it.
    pub fn observer<O: Observer<P::State>>(self, observer: O) -> Search<P, E, O, W> {
        let Self { problem, engine, workspace, is_reused, has_reported, .. } = self;
        Search { problem, engine, observer, workspace, is_reused, has_reported }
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
    /// A [`SearchError`] ends the search: later calls return it again. So does a panic in the problem.
    #[inline]
    pub fn run(&mut self) -> Result<&Report<P::State, P::Cost>, SearchError> {
        let outcome = self.advance(&PathLimits::default(), &mut Meter::unlimited())?;
        self.report(outcome)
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
        let expansions = self.stats().expanded.saturating_add(budget.limits.expansions);
        let limits = PathLimits { expansions, ..budget.limits };
        let outcome = self.advance(&limits, &mut Meter::start(budget))?;
        self.report(outcome)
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
        match self.advance(&limits, &mut Meter::unlimited())? {
            Outcome::Stopped(StopReason::Expansions) => Ok(None),
            outcome => self.report(outcome).map(Some),
        }
    }

    /// Passes the goal that the search has found, so that the next run looks for another. The search
    /// goes on through that goal, and ends with [`Outcome::NoPath`] when there are no more. Unless the
    /// latest run found a goal, this does nothing.
    ///
    /// ```
    /// use searchwright::from_fn;
    /// use searchwright::search::{Dijkstra, Search};
    ///
    /// let count_up = from_fn(1, |&n| [(n + 1, 1)], |&n| n % 7 == 0);
    /// let mut search = Search::new(count_up, Dijkstra);
    /// assert_eq!(search.run()?.cost(), Some(6));
    /// assert_eq!(search.next_goal()?.run()?.cost(), Some(13));
    /// # Ok::<(), searchwright::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SearchError::OneGoalOnly`] with a bidirectional engine, or any other that does not test for
    /// goals through its context.
    pub fn next_goal(&mut self) -> Result<&mut Self, SearchError> {
        self.workspace.borrow_mut().session.pass_goal()?;
        self.has_reported &= self.session().phase != Phase::Paused;
        Ok(self)
    }

    /// Starts over on a new query, in the same memory, and returns the old one. A restarted search
    /// is as quick as one in a warm [`Workspace`].
    pub fn restart(&mut self, problem: P) -> P {
        std::mem::replace(self.restart_in_place(), problem)
    }

    /// Starts over, and lends the problem so that it can be changed first.
    pub fn restart_in_place(&mut self) -> &mut P {
        self.workspace.borrow_mut().session.reset();
        (self.is_reused, self.has_reported) = (true, false);
        &mut self.problem
    }

    /// Makes room for this many states, as [`Workspace::reserve`] does. Call it before the first run.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn reserve(&mut self, states: usize) -> Result<(), SearchError> {
        self.workspace.borrow_mut().reserve(states)
    }

    /// The work done so far.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.session().journal.stats
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The engine that searches it.
    pub fn engine(&self) -> &E {
        &self.engine
    }

    /// The cost of the best path so far to `state`, if the search has reached it.
    ///
    /// For [`Distances`](super::Distances) that means settled, so the cost is final. BFS and DFS keep no
    /// costs, and price the path. IDA* and iterative deepening remember no states, and give `None`. A
    /// bidirectional search answers for its forward half.
    pub fn cost_to(&self, state: &P::State) -> Option<P::Cost> {
        self.label(self.find(state)?)?.cost.or_else(|| {
            let path = self.path_to(state)?;
            total(path.windows(2).map(|pair| step_cost(&self.problem, &pair[0], &pair[1]))).ok()
        })
    }

    /// The state before `state` on that path; `None` at a start too.
    pub fn parent_of(&self, state: &P::State) -> Option<P::State> {
        Some(self.state(self.label(self.find(state)?)?.parent?))
    }

    /// That path, both ends included.
    pub fn path_to(&self, state: &P::State) -> Option<Vec<P::State>> {
        let ids = std::iter::successors(Some(self.find(state)?), |&id| self.label(id)?.parent);
        let mut path: Vec<_> = ids.map(|id| self.state(id)).collect();
        path.reverse();
        Some(path)
    }

    /// Every expanded state with its cost, in no particular order, if the engine keeps costs.
    pub fn settled(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        let indexer = self.problem.indexer();
        let count = Store { indexer: indexer.as_ref(), table: &self.session().table }.count();
        let memory = self.memory();
        let entry = move |id| {
            let label = self.engine.label(memory?, id).filter(|label| label.is_expanded)?;
            Some((self.state(id), label.cost?))
        };
        (0..count as Id).filter_map(entry).take(self.stats().expanded as usize)
    }

    #[inline]
    fn session(&self) -> &Session<P::State, P::Cost> {
        &self.workspace.borrow().session
    }

    /// The engine's memory, while what it holds is this search's and sound.
    #[inline]
    fn memory(&self) -> Option<&E::Memory> {
        let is_sound = matches!(self.session().phase, Phase::Paused | Phase::Ended(_));
        self.workspace.borrow().memories.get().filter(|_| is_sound)
    }

    #[inline]
    fn label(&self, id: Id) -> Option<Label<P::Cost>> {
        self.engine.label(self.memory()?, id)
    }

    #[inline]
    fn state(&self, id: Id) -> P::State {
        let indexer = self.problem.indexer();
        Store { indexer: indexer.as_ref(), table: &self.session().table }.state(id).into_owned()
    }

    /// The id of a state that has a label.
    fn find(&self, state: &P::State) -> Option<Id> {
        let indexer = self.problem.indexer();
        let store = Store { indexer: indexer.as_ref(), table: &self.session().table };
        // A state outside the space may share its index with one inside.
        store.find(state).filter(|&id| self.label(id).is_some() && *store.state(id) == *state)
    }

    #[inline(always)]
    fn advance(
        &mut self,
        limits: &PathLimits<P::Cost>,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, SearchError> {
        let Workspace { session, memories } = self.workspace.borrow_mut();
        let controls = &mut Controls { limits, meter, observer: &mut self.observer };
        let outcome = session.advance(&self.problem, &self.engine, memories.get_mut(), controls);
        self.has_reported &= outcome.is_ok();
        outcome
    }

    #[inline]
    fn report(&mut self, outcome: Outcome) -> Result<&Report<P::State, P::Cost>, SearchError> {
        let Workspace { session, memories } = self.workspace.borrow_mut();
        let memory = memories.get_mut();
        if self.is_reused {
            self.engine.keep_warm(memory);
        }
        let report =
            session.write_report(&self.problem, |id| self.engine.label(memory, id), outcome);
        self.has_reported = report.is_ok();
        report
    }
}

/// Searches `problem` to the end in fresh memory. It is what the one-call functions do, and so gives
/// your own engine one.
///
/// # Errors
///
/// See [`SearchError`].
#[inline]
pub fn solve<P: SearchProblem, E: Engine<P>>(
    problem: &P,
    engine: E,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    let (mut session, mut memory) = (Session::new(), E::Memory::default());
    let (limits, meter) = (&PathLimits::default(), &mut Meter::unlimited());
    let controls = &mut Controls { limits, meter, observer: &mut () };
    let outcome = session.advance(problem, &engine, &mut memory, controls)?;
    session.write_report(problem, |id| engine.label(&memory, id), outcome)?;
    Ok(session.report)
}
