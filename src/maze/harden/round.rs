//! The search for one maze: rounds of chains, of which the best mazes are kept.

use std::ops::ControlFlow;

use super::plan::{FINALISTS, Round, Tuning};
use super::{HardenError, Hardening, Hardness, Method, Progress};
use crate::local::{
    Anneal, Beam, HillClimb, LocalLimits, Observer, ParallelEngine, RandomDescent, RandomSampling,
    Restarts, Stats, Tabu, Tempering,
};
use crate::maze::{Grid, Maze, MazeError, Solver};
use crate::run::Instant;
use crate::{Budget, LocalSearchError, StopReason};

pub(super) struct Tournament<'t, 'a, Memory> {
    problem: &'t Hardening<'a, Memory>,
    budget: Budget<LocalLimits<i64>>,
    began: Instant,
    /// The evaluations of the finished rounds, and the one that scored the start.
    spent: u64,
    /// The hardest maze so far. Of equals, it is the first.
    best: (Maze, i64),
    /// The hardest that the chains of the finished rounds have found, hardest first.
    finalists: Vec<(Maze, i64)>,
    on_progress: &'t mut dyn FnMut(Progress<'_>),
}

impl<'t, 'a, Memory: Default + Send> Tournament<'t, 'a, Memory> {
    pub(super) fn new(
        problem: &'t Hardening<'a, Memory>,
        start: (Maze, i64),
        budget: Budget<LocalLimits<i64>>,
        on_progress: &'t mut dyn FnMut(Progress<'_>),
    ) -> Self {
        let (began, finalists) = (Instant::now(), Vec::new());
        Self { problem, budget, began, spent: 1, best: start, finalists, on_progress }
    }

    /// The hardest maze, its score and the evaluations spent.
    pub(super) fn finish(self) -> (Maze, i64, u64) {
        (self.best.0, self.best.1, self.spent)
    }

    pub(super) fn run(&mut self, tuning: &Tuning, seed: u64) -> Result<StopReason, HardenError> {
        if !self.budget.sets_length() {
            self.budget = self.budget.clone().evaluations(tuning.default_evaluations);
        }
        self.show(0);
        if self.budget.target_score().is_some_and(|&target| self.best.1 >= target) {
            return Ok(StopReason::Target);
        }
        let start = self.start(tuning)?;
        self.finalists.extend(start.clone().map(|start| (start, self.best.1)));
        let timed = self.budget.time_limit().map(|time| tuning.evaluations_in(time));
        // A stall is counted within a round, so a run that can stall has only one.
        let length = self.budget.evaluation_limit().or(timed);
        let length = length.filter(|_| self.budget.stall_limit().is_none()).unwrap_or(0);
        let mut reason = StopReason::Evaluations;
        for (round, number) in tuning.rounds(length).zip(0..) {
            let left = self.budget.clone().after(self.spent, self.began.elapsed());
            let budget = left.part(round.share).map_target(Hardness::from);
            if budget.evaluation_limit() == Some(0) {
                continue;
            }
            let starts = match round.is_final {
                true => self.finalists.iter().map(|(maze, _)| maze.clone()).collect(),
                false => Vec::from_iter(start.clone()),
            };
            let entry =
                Entry { chains: round.chains, starts, seed: seed.wrapping_add(number), budget };
            reason = self.run_method(tuning, &round, entry)?;
            if !matches!(reason, StopReason::Evaluations | StopReason::Time)
                || self.is_out_of_time()
            {
                break;
            }
        }
        Ok(reason)
    }

    /// Where the chains begin, or `None` for random mazes.
    fn start(&self, tuning: &Tuning) -> Result<Option<Maze>, HardenError> {
        let maze = &self.best.0;
        if tuning.uses_corridors
            && let corridor = corridor(maze)?
            && self.problem.score_afresh(&corridor)?.is_some()
        {
            return Ok(Some(corridor));
        }
        // In an empty maze no single wall lengthens the path, so a random walk would never move.
        let is_stuck = tuning.method == Method::RandomWalk && !self.problem.has_walls();
        Ok((!is_stuck).then(|| maze.clone()))
    }

    fn is_out_of_time(&self) -> bool {
        self.budget.time_limit().is_some_and(|time| self.began.elapsed() >= time)
    }

    fn run_method(
        &mut self,
        tuning: &Tuning,
        round: &Round,
        entry: Entry,
    ) -> Result<StopReason, HardenError> {
        // Most windows of a corridor leave its length alone, so few need to be tried.
        let sample = if tuning.uses_corridors { 8 } else { 64 };
        match tuning.method {
            Method::Anneal => self.run_engine(Anneal::new().schedule(round.schedule()), entry),
            Method::HillClimb => {
                let climb = HillClimb::first_improvement().sample(sample).sideways(u64::MAX);
                self.run_engine(climb.until_spent(), entry)
            }
            Method::Beam => self.run_engine(Beam::new(4).sample(sample).patience(u64::MAX), entry),
            Method::Tabu => self.run_engine(Tabu::new().sample(sample), entry),
            Method::Tempering => {
                let ladder = Tempering::new().replicas(4);
                let spaced = round.temperatures.map(|(hot, cold)| ladder.temperatures(hot, cold));
                self.run_engine(spaced.unwrap_or(ladder), entry)
            }
            Method::RandomWalk => self.run_engine(RandomDescent, entry),
            Method::Sample => self.run_engine(RandomSampling, entry),
        }
    }

    fn run_engine(
        &mut self,
        engine: impl ParallelEngine<&'t Hardening<'a, Memory>>,
        Entry { chains, starts, seed, budget }: Entry,
    ) -> Result<StopReason, HardenError> {
        let problem = self.problem;
        let restarts = Restarts::new(problem, engine, chains).seed(seed).starts(starts);
        let mut restarts = restarts.observer(&mut *self);
        let reason = match restarts.run_within(&budget).map(|report| report.stop_reason()) {
            Err(LocalSearchError::NoFeasibleState { .. }) => Ok(StopReason::NoMoves),
            reason => reason,
        };
        let best = restarts.best_distinct(FINALISTS).into_iter();
        let best: Vec<_> =
            best.map(|report| (report.state().clone(), report.score().score())).collect();
        let spent = restarts.stats().evaluations;
        self.spent += spent;
        self.finalists.extend(best);
        self.finalists.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
        self.finalists.truncate(FINALISTS);
        problem.failure().map_or(Ok(reason?), |failure| Err(failure.clone().into()))
    }

    /// Reports progress, `evaluations` into a round.
    fn show(&mut self, evaluations: u64) {
        let evaluations = self.spent + evaluations;
        let share = self.budget.share_spent(evaluations, self.began.elapsed()).unwrap_or(0.0);
        let (maze, score) = (&self.best.0, self.best.1);
        (self.on_progress)(Progress { index: 0, maze, score, evaluations, share });
    }
}

/// `maze` with a wall on every cell off its shortest path.
fn corridor(maze: &Maze) -> Result<Maze, MazeError> {
    let mut grid = Grid::walled(maze.grid().width(), maze.grid().height())?;
    for &cell in Solver::Bfs.solve(maze)?.path().unwrap_or_default() {
        grid.set_open(cell, true)?;
    }
    Maze::new(grid, maze.start(), maze.goal())
}

/// What a round's chains are given.
struct Entry {
    chains: usize,
    starts: Vec<Maze>,
    seed: u64,
    budget: Budget<LocalLimits<Hardness>>,
}

impl<Memory: Default + Send> Observer<Maze, Hardness> for Tournament<'_, '_, Memory> {
    fn improved(&mut self, maze: &Maze, hardness: Hardness, stats: &Stats) {
        if hardness.score() > self.best.1 {
            self.best.0.clone_from(maze);
            self.best.1 = hardness.score();
            self.show(stats.evaluations);
        }
    }

    fn evaluated(&mut self, _: Hardness, stats: &Stats) -> ControlFlow<()> {
        self.show(stats.evaluations);
        ControlFlow::Continue(())
    }
}
