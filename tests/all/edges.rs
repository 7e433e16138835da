//! Small explicit graphs as problems, and a way to run every path engine on one.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use searchwright::search::{self, Cost, Indexer, PathLimits, Report, Reversible, Workspace};
use searchwright::{Budget, SearchError, SearchProblem};

#[path = "../../examples/own_path_engine.rs"]
#[expect(dead_code, reason = "its `main` is the example's")]
mod own_path_engine;

pub use own_path_engine::Fringe;

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// A directed graph on the states `0..count`.
#[derive(Clone, Debug)]
pub struct Edges<C> {
    pub count: usize,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub estimates: Vec<C>,
    pub is_dense: bool,
    out: Vec<Vec<(usize, C)>>,
    into: Vec<Vec<(usize, C)>>,
}

impl<C: Cost> Edges<C> {
    /// The start is 0.
    pub fn new(edges: &[(usize, usize, C)], goal: usize) -> Self {
        let count = edges.iter().map(|&(from, to, _)| from.max(to)).fold(goal, usize::max) + 1;
        let (mut out, mut into) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for &(from, to, cost) in edges {
            out[from].push((to, cost));
            into[to].push((from, cost));
        }
        Self {
            count,
            starts: vec![0],
            goals: vec![goal],
            estimates: vec![C::ZERO; count],
            is_dense: false,
            out,
            into,
        }
    }

    pub fn estimate(mut self, state: usize, estimate: C) -> Self {
        self.estimates[state] = estimate;
        self
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, C)> {
        self.out
            .iter()
            .enumerate()
            .flat_map(|(from, steps)| steps.iter().map(move |&(to, cost)| (from, to, cost)))
    }

    /// The problem on hashed storage and on dense storage.
    pub fn on_both_stores(&self) -> [Self; 2] {
        [false, true].map(|is_dense| Self { is_dense, ..self.clone() })
    }
}

impl<C: Cost> SearchProblem for Edges<C> {
    type State = usize;
    type Cost = C;

    fn start(&self) -> usize {
        self.starts[0]
    }

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.iter().copied()
    }

    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }

    fn successors(&self, state: &usize) -> impl IntoIterator<Item = (usize, C)> {
        self.out[*state].iter().copied()
    }

    fn heuristic(&self, state: &usize) -> C {
        self.estimates[*state]
    }

    fn indexer(&self) -> Option<impl Indexer<usize>> {
        self.is_dense.then_some(Identity(self.count))
    }
}

impl<C: Cost> Reversible for Edges<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.iter().copied()
    }

    fn predecessors(&self, state: &usize) -> impl IntoIterator<Item = (usize, C)> {
        self.into[*state].iter().copied()
    }
}

pub struct Identity(pub usize);

impl Indexer<usize> for Identity {
    fn count(&self) -> usize {
        self.0
    }

    fn index(&self, state: &usize) -> usize {
        *state
    }

    fn state(&self, index: usize) -> usize {
        index
    }
}

/// Random graphs of up to `most` states, with parallel edges, loops, and several starts and goals.
pub fn graphs(
    most: usize,
    costs: impl Strategy<Value = u32> + Clone,
) -> impl Strategy<Value = Edges<u32>> {
    (2..=most).prop_flat_map(move |count| {
        let edges = prop::collection::vec((0..count, 0..count, costs.clone()), 0..=3 * count);
        let ends = || prop::collection::vec(0..count, 1..=2);
        (edges, ends(), ends()).prop_map(move |(edges, starts, goals)| Edges {
            starts,
            goals,
            ..Edges::new(&edges, count - 1)
        })
    })
}

/// Each path engine that seeks a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bfs,
    LateBfs,
    Dfs,
    AStar,
    Dijkstra,
    Greedy,
    Weighted,
    Beam,
    IdaStar,
    Deepening,
    BidirectionalBfs,
    BidirectionalDijkstra,
    ParallelBfs,
    ParallelAStar,
    ParallelIdaStar,
    /// An engine written outside the library.
    Fringe,
}

/// Evaluates `$body` with the engine of this kind.
macro_rules! with_engine {
    ($kind:expr, |$engine:ident| $body:expr) => {
        with_engine!(@arms $kind, $engine, $body;
            Bfs: search::Bfs,
            LateBfs: search::LateBfs,
            Dfs: search::Dfs,
            AStar: search::AStar,
            Dijkstra: search::Dijkstra,
            Greedy: search::Greedy,
            Weighted: search::WeightedAStar::new(2.0),
            Beam: search::Beam::new(1000),
            IdaStar: search::IdaStar,
            Deepening: search::IterativeDeepening,
            BidirectionalBfs: search::BidirectionalBfs,
            BidirectionalDijkstra: search::BidirectionalDijkstra,
            ParallelBfs: search::ParallelBfs,
            ParallelAStar: search::ParallelAStar,
            ParallelIdaStar: search::ParallelIdaStar,
            Fringe: $crate::edges::Fringe)
    };
    (@arms $kind:expr, $engine:ident, $body:expr; $($name:ident: $value:expr),+) => {
        match $kind {
            $(Kind::$name => { let $engine = $value; $body })+
        }
    };
}

pub type Answer<C> = Result<Report<usize, C>, SearchError>;

impl Kind {
    pub const ALL: [Self; 16] = {
        use Kind::*;
        [
            Bfs,
            LateBfs,
            Dfs,
            AStar,
            Dijkstra,
            Greedy,
            Weighted,
            Beam,
            IdaStar,
            Deepening,
            BidirectionalBfs,
            BidirectionalDijkstra,
            ParallelBfs,
            ParallelAStar,
            ParallelIdaStar,
            Fringe,
        ]
    };
    pub const CHEAPEST: [Self; 7] = [
        Self::AStar,
        Self::Dijkstra,
        Self::IdaStar,
        Self::BidirectionalDijkstra,
        Self::ParallelAStar,
        Self::ParallelIdaStar,
        Self::Fringe,
    ];
    pub const FEWEST_STEPS: [Self; 5] =
        [Self::Bfs, Self::LateBfs, Self::Deepening, Self::BidirectionalBfs, Self::ParallelBfs];
    pub const INFORMED: [Self; 8] = [
        Self::AStar,
        Self::Greedy,
        Self::Weighted,
        Self::Beam,
        Self::IdaStar,
        Self::ParallelAStar,
        Self::ParallelIdaStar,
        Self::Fringe,
    ];

    pub fn remembers_states(self) -> bool {
        !matches!(self, Self::IdaStar | Self::ParallelIdaStar | Self::Deepening)
    }

    pub fn run<C: Cost>(self, problem: &Edges<C>) -> Answer<C> {
        self.run_in(&mut Workspace::new(), problem, &[Budget::new()])
    }

    pub fn run_within<C: Cost>(
        self,
        problem: &Edges<C>,
        budget: Budget<PathLimits<C>>,
    ) -> Answer<C> {
        self.run_in(&mut Workspace::new(), problem, &[budget])
    }

    /// Runs one search under each budget in turn, and returns the last report.
    pub fn run_in<C: Cost>(
        self,
        workspace: &mut Workspace<usize, C>,
        problem: &Edges<C>,
        budgets: &[Budget<PathLimits<C>>],
    ) -> Answer<C> {
        with_engine!(self, |engine| {
            let mut search = workspace.search(problem, engine);
            budgets
                .iter()
                .map(|budget| search.run_within(budget).cloned())
                .fold(None, |_, last| Some(last))
                .unwrap()
        })
    }

    /// Single-steps to the end.
    pub fn step_through<C: Cost>(self, problem: &Edges<C>) -> Answer<C> {
        let mut workspace = Workspace::new();
        with_engine!(self, |engine| {
            let mut search = workspace.search(problem, engine);
            loop {
                let before = search.stats().expanded;
                if let Some(report) = search.step()? {
                    break Ok(report.clone());
                }
                assert_eq!(search.stats().expanded, before + 1);
            }
        })
    }

    pub fn run_observed(
        self,
        problem: &Edges<u32>,
        observer: &mut dyn search::Observer<usize>,
    ) -> [Answer<u32>; 2] {
        with_engine!(self, |engine| {
            let mut search = search::Search::new(problem, engine).observer(observer);
            [search.run().cloned(), search.run().cloned()]
        })
    }
}
