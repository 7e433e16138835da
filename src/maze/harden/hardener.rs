//! Runs hardening: checks the request, and searches for each maze in turn.

use std::time::Duration;

use super::plan::Plan;
use super::record::Record;
use super::search::Search;
use super::{BoundKind, HardenError, Hardened, Hardening, Method, Progress};
use crate::local::LocalLimits;
use crate::maze::Maze;
use crate::maze::limits::{MAX_HARDENED_CELLS, MAX_HARDENED_COUNT};
use crate::run::Instant;
use crate::{Budget, Cancel, LocalSearchProblem, Rng, seeded_rng};

/// How many random mazes are drawn, in search of one unlike those already found.
const MOST_DRAWS: u32 = 1_000;

/// Runs a local engine on a [`Hardening`] problem, with settings tuned to its objective.
///
/// It uses the threads of the current `rayon` pool. Unless time or a cancel flag ends a run, a seed
/// gives the same mazes for any number of them.
#[derive(Debug)]
#[must_use = "a search does nothing until it is run"]
pub struct Hardener<'a, Memory = ()> {
    problem: Hardening<'a, Memory>,
    method: Method,
    seed: u64,
    count: usize,
    builds_start: bool,
}

impl Hardener<'_> {
    /// The most cells in a maze to harden: 4,096 × 4,096.
    pub const MAX_CELLS: u64 = MAX_HARDENED_CELLS;

    /// The most mazes that one run finds.
    pub const MAX_COUNT: usize = MAX_HARDENED_COUNT;

    /// Checks a size, before memory is taken for a maze that cannot be hardened.
    ///
    /// # Errors
    ///
    /// If it has more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn check_size(width: u32, height: u32) -> Result<(), HardenError> {
        let fits = u64::from(width) * u64::from(height) <= Self::MAX_CELLS;
        if fits { Ok(()) } else { Err(HardenError::TooLarge { width, height }) }
    }
}

impl<'a, Memory: Default + Send> Hardener<'a, Memory> {
    /// Finds one maze, by annealing, with seed 0.
    pub fn new(problem: Hardening<'a, Memory>) -> Self {
        Self { problem, method: Method::default(), seed: 0, count: 1, builds_start: true }
    }

    /// Sets the engine.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the seed of every random choice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets whether starts are built for the search, by rule and by repeating what is hard in a small
    /// maze. It is on by default, but does not apply to a baseline or a custom score.
    ///
    /// Without it the method begins from the given maze, which suits a comparison of methods. A large
    /// maze then gets far less hard.
    pub fn build_start(self, builds_start: bool) -> Self {
        Self { builds_start, ..self }
    }

    /// Finds this many mazes, or fewer if no more turn up.
    ///
    /// Any two differ in a third of the cells that are a wall in either, and in as many cells as a
    /// quarter of the width plus the height. Later searches avoid the earlier mazes, so they may
    /// score less. If the given maze has walls, none is easier than it.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// The score of the given maze. It fails as [`run`](Self::run) would before its search.
    ///
    /// # Errors
    ///
    /// If the maze is too large, unsolvable or rejected by its score, if it has costs, if the solver
    /// cannot make the moves, or if the count is out of range.
    pub fn starting_score(&self) -> Result<i64, HardenError> {
        let maze = &self.problem.maze;
        Hardener::check_size(maze.grid().width(), maze.grid().height())?;
        if self.problem.had_costs {
            return Err(HardenError::HasCosts);
        }
        if !(1..=Hardener::MAX_COUNT).contains(&self.count) {
            return Err(HardenError::Count(self.count));
        }
        match self.problem.score_afresh(maze)? {
            Some(score) => Ok(score),
            None if maze.is_solvable()? => Err(HardenError::StartRejected),
            None => Err(HardenError::Unsolvable),
        }
    }

    /// The hardest mazes found, hardest first, after a number of evaluations that suits their size.
    ///
    /// # Errors
    ///
    /// As for [`starting_score`](Self::starting_score), or if memory runs out.
    pub fn run(self) -> Result<Vec<Hardened>, HardenError> {
        self.run_within(&Budget::new())
    }

    /// As [`run`](Self::run), within `budget`. The mazes share its evaluations and its time, and each
    /// has its own target and stall limit. A search also stops at a bound that no maze exceeds.
    ///
    /// # Errors
    ///
    /// As for `run`, or if a limit is zero.
    pub fn run_within(
        self,
        budget: &Budget<LocalLimits<i64>>,
    ) -> Result<Vec<Hardened>, HardenError> {
        self.run_observed(budget, |_| {})
    }

    /// As [`run_within`](Self::run_within), calling `on_progress` many times a second.
    ///
    /// # Errors
    ///
    /// As for `run_within`.
    pub fn run_observed(
        mut self,
        budget: &Budget<LocalLimits<i64>>,
        mut on_progress: impl FnMut(Progress<'_>),
    ) -> Result<Vec<Hardened>, HardenError> {
        let began = Instant::now();
        let counts = [budget.evaluation_limit(), budget.stall_limit()];
        if counts.contains(&Some(0)) || budget.time_limit() == Some(Duration::ZERO) {
            return Err(HardenError::ZeroBudget);
        }
        let starting_score = self.starting_score()?;
        let count = self.count;
        let bound = self.problem.objective().map(|objective| objective.bound(&self.problem.maze));
        let certain = bound.filter(|bound| bound.kind != BoundKind::Conjectured);
        let targets = budget.target_score().copied().into_iter();
        let target = targets.chain(certain.map(|bound| bound.score)).min();
        let budget = target.into_iter().fold(budget.clone(), Budget::target);
        let least = if self.problem.has_walls() { starting_score } else { i64::MIN };
        let plan = Plan::new(&self.problem, self.method, self.builds_start)?;
        self.problem.only_flips = self.method == Method::RandomWalk;

        let (mut found, mut spent_in_all) = (Vec::<Hardened>::new(), 0);
        for index in 0..count {
            let mut rng = seeded_rng(self.seed, index as u64);
            let Some(start) = self.start(&mut rng)? else { break };
            let left = budget.clone().after(spent_in_all, began.elapsed());
            let mut share = left.part(1.0 / (count - index) as f64);
            if let Some(all) = budget.evaluation_limit() {
                // Rounded up, so that no search goes without.
                share = share.evaluations((all - spent_in_all).div_ceil((count - index) as u64));
            }
            let mut on_progress = |progress: Progress<'_>| {
                let share = (index as f64 + progress.share) / count as f64;
                on_progress(Progress { index, share, ..progress });
            };
            let mut record = Record::new(start, share, &mut on_progress);
            let search = Search::new(&self.problem, &plan, &mut record, rng);
            let (stop_reason, built_score) = search.run()?;
            let Record { best: (maze, score), spent, .. } = record;
            spent_in_all += spent;
            self.problem.taken.push(maze.grid().clone());
            found.extend((score >= least).then_some(Hardened {
                maze,
                score,
                starting_score,
                built_score,
                bound,
                evaluations: spent,
                stop_reason,
                index,
            }));
            let is_spent = budget.evaluation_limit().is_some_and(|all| spent_in_all >= all);
            if is_spent || budget.cancel_flag().is_some_and(Cancel::is_cancelled) {
                break;
            }
        }
        found.sort_by_key(|hardened| std::cmp::Reverse(hardened.score));
        Ok(found)
    }

    /// The given maze or, if that is too like one already found, a random one. With its score.
    fn start(&self, rng: &mut Rng) -> Result<Option<(Maze, i64)>, HardenError> {
        let drawn = (0..MOST_DRAWS).map(|_| self.problem.initial(rng));
        for maze in std::iter::once(self.problem.maze.clone()).chain(drawn) {
            if let Some(score) = self.problem.score_afresh(&maze)? {
                return Ok(Some((maze, score)));
            }
        }
        Ok(None)
    }
}
