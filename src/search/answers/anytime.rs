//! Anytime search: a first path soon, and better ones as the budget allows.

use std::fmt;

use super::ceiling::Appraiser;
use super::widening::{Candidates, LayerTree};
use crate::search::parts::{Entry, Forward, Frontier, Id, Label, PriorityTree, Pruned};
use crate::search::{
    Context, Cost, Engine, Halt, IdaStar, PathLimits, Progress, Report, Search, SearchError,
    SearchProblem,
};
use crate::{Budget, StopReason};

/// The layers that the first beam may have. Any beam that uses them up doubles this for the next.
const FIRST_DEPTH: u64 = 1024;

/// Anytime search, for problems too hard for A*. It takes turns between a beam search, twice as wide
/// each time, and an A* with as many expansions. The beams find paths and A* proves bounds. Each turn
/// starts afresh, and looks only at states that could beat the best path so far.
///
/// - **Finds** a first path soon, and then better ones. After a stop, [`Report::path`] is the best so
///   far, and [`Report::lower_bound`] is proven if the heuristic never overestimates. The outcome is
///   `Found` only once the two have met.
/// - **Ties:** among equally cheap paths, the first that it finds.
/// - **Takes** memory for one turn's states. To end, it takes several times the expansions of A*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Anytime {
    outlasts_memory: bool,
}

impl Anytime {
    /// An anytime search that stops when it holds as many states as its budget allows.
    pub fn new() -> Self {
        Self::default()
    }

    /// When it holds as many states as its budget allows, it goes on with [`IdaStar`], which holds only
    /// a path. That raises the bound and in the end finds a cheapest path, but may take very long.
    #[must_use]
    pub fn then_ida_star(self) -> Self {
        Self { outlasts_memory: true }
    }
}

/// The best path that can be found within `budget`, and a bound on how far from the cheapest it is. See
/// [`Anytime`] for its guarantees.
///
/// A limit on states ends the search only if there is none on time or expansions. Otherwise it
/// [goes on](Anytime::then_ida_star) within that memory.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{Budget, SearchProblem, anytime, from_fn};
///
/// // Motorways along every tenth row are quicker, and the estimate assumes them everywhere.
/// let steps = |&(x, y): &(i32, i32)| {
///     [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, if to.1 % 10 == 0 { 1 } else { 3 }))
/// };
/// let trip = from_fn((0, 4), steps, |&at| at == (500, 4))
///     .with_heuristic(|&(x, y)| x.abs_diff(500) + y.abs_diff(4));
///
/// let early = anytime(&trip, &Budget::new().expansions(600))?;
/// assert!(early.lower_bound() >= Some(500) && early.cost() == Some(1500));
/// let last = anytime(&trip, &Budget::new())?;
/// assert_eq!((last.lower_bound(), last.cost()), (Some(522), Some(522)));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn anytime<P: SearchProblem>(
    problem: &P,
    budget: &Budget<PathLimits<P::Cost>>,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    let outlasts_memory = budget.time_limit().is_some() || budget.expansion_limit().is_some();
    Search::new(problem, Anytime { outlasts_memory }).run_within(budget).cloned()
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Turn {
    #[default]
    AStar,
    Beam,
    IdaStar,
}

/// The memory of [`Anytime`]. `Deep` is that of IDA*.
pub struct Turns<C, Deep> {
    turn: Turn,
    /// The count of expansions at which this turn began, and at which it ends.
    span: std::ops::Range<u64>,
    width: u64,
    depth: u64,
    /// The least estimate of a start.
    first_estimate: Option<C>,
    /// Its ceiling is the cost of the best path so far.
    appraiser: Appraiser<C>,
    queue: PriorityTree<C, C>,
    layers: LayerTree<C>,
    candidates: Candidates<C>,
    deep: Deep,
}

impl<C: Cost, Deep: Default> Default for Turns<C, Deep> {
    fn default() -> Self {
        Self {
            turn: Turn::AStar,
            span: 0..0,
            width: 0,
            depth: FIRST_DEPTH,
            first_estimate: None,
            appraiser: Appraiser::default(),
            queue: PriorityTree::default(),
            layers: LayerTree::default(),
            candidates: Candidates::default(),
            deep: Deep::default(),
        }
    }
}

impl<C, Deep> fmt::Debug for Turns<C, Deep> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turns").field("turn", &self.turn).finish_non_exhaustive()
    }
}

impl<P: SearchProblem> Engine<P> for Anytime {
    type Memory = Turns<P::Cost, <IdaStar as Engine<P>>::Memory>;

    /// The first turn is an A* of no expansions, which gives the first bound.
    fn begin(
        &self,
        problem: &P,
        turns: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        (turns.width, turns.depth) = (0, FIRST_DEPTH);
        (turns.first_estimate, turns.appraiser) = (None, Appraiser::default());
        turns.begin_astar(problem, run, 0)
    }

    fn advance(
        &self,
        problem: &P,
        turns: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        const FULL: Halt = Halt::Stopped(StopReason::States);
        run.at_least(Cost::ZERO)?;
        loop {
            match turns.turn {
                Turn::Beam => match turns.beam(problem, run) {
                    Ok(Some(goal)) => return Ok(Progress::Improved(goal)),
                    Ok(None) => {
                        let spent = run.stats().expanded - turns.span.start;
                        turns.begin_astar(problem, run, spent.max(turns.width))?;
                    }
                    // No wider beam would fit, so A* has the last turn.
                    Err(FULL) => turns.begin_astar(problem, run, u64::MAX)?,
                    Err(halt) => return Err(halt),
                },
                Turn::AStar => match turns.astar(problem, run) {
                    Ok(Some(progress)) => return Ok(progress),
                    Ok(None) => turns.begin_beam(problem, run)?,
                    Err(FULL) if self.outlasts_memory => {
                        run.forget_states();
                        turns.turn = Turn::IdaStar;
                        IdaStar.begin(problem, &mut turns.deep, run)?;
                    }
                    Err(halt) => return Err(halt),
                },
                Turn::IdaStar => {
                    let progress = IdaStar.advance(problem, &mut turns.deep, run)?;
                    let Progress::Found(id) = progress else { return Ok(progress) };
                    // With a heuristic that overestimates, its path may be no better.
                    let cost = self.trace(problem, turns, run, id, &mut Vec::new())?;
                    let is_better = turns.appraiser.is_promising(cost);
                    return Ok(if is_better { progress } else { Progress::NoPath });
                }
            }
        }
    }

    fn label(&self, turns: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        match turns.turn {
            Turn::AStar => turns.queue.labels.get(id),
            Turn::Beam => turns.layers.labels.get(id),
            Turn::IdaStar => None,
        }
    }

    fn trace(
        &self,
        problem: &P,
        turns: &Self::Memory,
        run: &impl Context<P>,
        id: Id,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        match turns.turn {
            Turn::IdaStar => IdaStar.trace(problem, &turns.deep, run, id, path),
            _ => run.trace(problem, id, |id| Engine::<P>::label(self, turns, id), path),
        }
    }
}

impl<C: Cost, Deep> Turns<C, Deep> {
    fn begin_turn<P: SearchProblem>(
        &mut self,
        turn: Turn,
        expansions: u64,
        run: &mut impl Context<P>,
    ) {
        let expanded = run.stats().expanded;
        (self.turn, self.span) = (turn, expanded..expanded.saturating_add(expansions));
        run.forget_states();
    }

    fn begin_astar<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
        expansions: u64,
    ) -> Result<(), SearchError> {
        self.begin_turn(Turn::AStar, expansions, run);
        let Self { queue, appraiser, .. } = self;
        run.plant(problem, Forward, queue, |tree, step| appraiser.queue(problem, tree, step))
    }

    /// A* until it has the answer, or `None` at the end of its turn.
    fn astar<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
    ) -> Result<Option<Progress>, Halt> {
        let Self { queue, appraiser, .. } = self;
        run.resume(problem, queue, |tree, step| appraiser.queue(problem, tree, step))?;
        while let Some(Entry { id, key, .. }) = queue.best()? {
            self.first_estimate.get_or_insert(key);
            run.at_least(key)?;
            if run.is_goal(problem, id) {
                return Ok(Some(Progress::Found(id)));
            }
            if run.stats().expanded >= self.span.end {
                return Ok(None);
            }
            run.expand(problem, Pruned, id, queue, |tree, step| {
                appraiser.queue(problem, tree, step)
            })?;
        }
        if appraiser.ceiling.is_none() {
            run.exhausted(problem, &queue.labels)?;
        }
        Ok(Some(Progress::NoPath))
    }

    fn begin_beam<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        self.width = self.width.saturating_mul(2).max(1);
        self.begin_turn(Turn::Beam, self.width.saturating_mul(self.depth), run);
        let Self { layers, candidates, appraiser, .. } = self;
        candidates.restart(appraiser.ceiling, self.first_estimate.unwrap_or(C::ZERO));
        run.plant(problem, Forward, layers, |tree, step| {
            candidates.offer(problem, appraiser, tree, step)
        })
    }

    /// Beam search until it has a better path, or `None` at the end of its turn.
    fn beam<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
    ) -> Result<Option<Id>, Halt> {
        const TOO_DEAR: Halt = Halt::Stopped(StopReason::Cost);
        let Self { layers, candidates, appraiser, .. } = self;
        run.resume(problem, layers, |tree, step| candidates.offer(problem, appraiser, tree, step))?;
        while run.stats().expanded < self.span.end {
            if layers.frontier.is_empty() {
                candidates.promote(self.width.try_into().unwrap_or(usize::MAX), layers);
            }
            let Some(&id) = layers.frontier.last() else { return Ok(None) };
            let cost = layers.labels.cost(id);
            if !appraiser.is_promising(cost) || run.check_budget(cost, 0) == Err(TOO_DEAR) {
                layers.frontier.remove_next();
            } else if run.is_goal(problem, id) {
                // The path may be cheaper than its label, if a state on it has had a better path since.
                let label = |id| layers.labels.get(id);
                appraiser.ceiling = Some(run.trace(problem, id, label, &mut Vec::new())?);
                return Ok(Some(id));
            } else {
                run.expand(problem, Forward, id, layers, |tree, step| {
                    candidates.offer(problem, appraiser, tree, step)
                })?;
            }
        }
        self.depth = self.depth.saturating_mul(2);
        Ok(None)
    }
}
