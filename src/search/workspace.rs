//! The buffers that searches reuse.

use std::fmt;

use super::engines::{Deepening, Layers, Meeting, Turn};
use super::store::Hashed;
use super::unweighted::Unweighted;
use super::weighted::Weighted;
use super::{Cost, Engine, Outcome, Report, Search, SearchError, SearchProblem, Stats};

/// Every buffer that a path search needs, kept for the next search.
///
/// A search in a warm workspace allocates nothing of its own, and gives the same result as in a
/// fresh one. Starting it takes time in proportion to the last search at most, not to the size of
/// the map. One workspace serves any problems and engines that share state and cost types.
///
/// ```
/// use searchwright::from_fn;
/// use searchwright::search::{Dijkstra, Workspace};
///
/// let mut workspace = Workspace::new();
/// for (goal, steps) in [(8, 3), (9, 4)] {
///     let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == goal);
///     assert_eq!(workspace.run(reach, Dijkstra)?.cost(), Some(steps));
/// }
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub struct Workspace<State, C> {
    pub(super) table: Hashed<State, C>,
    pub(super) buffers: Buffers<State, C>,
    pub(super) report: Report<State, C>,
}

impl<State, C: Cost> Workspace<State, C> {
    /// An empty workspace, which has allocated nothing.
    #[inline]
    pub fn new() -> Self {
        let buffers = Buffers {
            unweighted: Unweighted::default(),
            weighted: Weighted::default(),
            rare: None,
            deepening: None,
        };
        let report = Report {
            outcome: Outcome::NoPath,
            path: Vec::new(),
            cost: None,
            stats: Stats::default(),
        };
        Self { table: Hashed::default(), buffers, report }
    }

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
        Ok(&self.report)
    }

    /// A search in this workspace, to limit, watch or step.
    pub fn search<P, E>(&mut self, problem: P, engine: E) -> Search<P, E, (), &mut Self>
    where
        P: SearchProblem<State = State, Cost = C>,
        E: Engine<P>,
    {
        Search::in_workspace(problem, engine, self, true)
    }
}

impl<State, C: Cost> Default for Workspace<State, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<State, C> fmt::Debug for Workspace<State, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

/// The engines' progress.
#[expect(missing_debug_implementations, reason = "public only so that a sealed trait can name it")]
pub struct Buffers<State, C> {
    pub(super) unweighted: Unweighted<C>,
    pub(super) weighted: Weighted<C, C>,
    /// These are boxed on first use, which keeps a workspace cheap to make for one tiny search.
    pub(super) rare: Option<Box<Rare<C>>>,
    pub(super) deepening: Option<Box<Deepening<State, C>>>,
}

impl<State, C: Cost> Buffers<State, C> {
    /// Makes sure that a search no larger than the last will not allocate.
    #[inline]
    pub(super) fn provision(&mut self, stats: &Stats) {
        self.unweighted.frontier.provision(stats.max_fringe as usize);
        self.weighted.fringe.frontier.provision();
        if let Some(rare) = &mut self.rare {
            rare.weighted_backward.fringe.frontier.provision();
            rare.unweighted_backward.frontier.provision(stats.max_fringe as usize);
            rare.inflated.fringe.frontier.provision();
        }
    }
}

/// The buffers that only one engine needs.
pub(super) struct Rare<C> {
    pub(super) unweighted_backward: Unweighted<C>,
    pub(super) weighted_backward: Weighted<C, C>,
    pub(super) turn: Turn,
    pub(super) meeting: Meeting<C>,
    pub(super) inflated: Weighted<f64, C>,
    pub(super) layers: Layers<C>,
}

impl<C: Cost> Default for Rare<C> {
    fn default() -> Self {
        Self {
            unweighted_backward: Unweighted::default(),
            weighted_backward: Weighted::default(),
            turn: Turn::default(),
            meeting: Meeting::default(),
            inflated: Weighted::default(),
            layers: Layers::default(),
        }
    }
}
