//! The search for one maze: carries out a plan, as runs of the library's engines.

use std::ops::ControlFlow;
use std::time::Duration;

use rand::Rng as _;
use rayon::prelude::*;

use super::layouts::corridor;
use super::patch::{Patch, Placed};
use super::plan::Plan;
use super::record::Record;
use super::refill::Corridor;
use super::stage::{Run, Stage, Work};
use super::{HardenError, Hardening, Hardness, Method};
use crate::local::{LocalSearch, Restarts};
use crate::maze::{Maze, MazeError};
use crate::{Budget, LocalSearchError, Rng, StopReason, seeded_rng};

/// How many layouts are built between two looks at the budget. Being fixed, it makes a stop at the
/// target the same for any number of threads.
const LAYOUTS_AT_ONCE: usize = 4;

/// How many patches each thread is given between two reports of progress.
const PATCHES_FOR_A_THREAD: usize = 8;

/// How many of the hardest mazes are kept for later runs to start from.
const LEADERS: usize = 4;

pub(super) struct Search<'s, 'r, 'a, Memory> {
    problem: &'s Hardening<'a, Memory>,
    plan: &'s Plan,
    record: &'s mut Record<'r>,
    rng: Rng,
    /// Where heats begin, in turn; none for random mazes.
    starts: Vec<Maze>,
    /// The hardest mazes that finished runs have found, hardest first.
    leaders: Vec<(Maze, i64)>,
    /// The best score of a layout or a woven motif.
    built: Option<i64>,
}

impl<'s, 'r, 'a, Memory: Default + Send> Search<'s, 'r, 'a, Memory> {
    pub(super) fn new(
        problem: &'s Hardening<'a, Memory>,
        plan: &'s Plan,
        record: &'s mut Record<'r>,
        rng: Rng,
    ) -> Self {
        Self { problem, plan, record, rng, starts: Vec::new(), leaders: Vec::new(), built: None }
    }

    /// Why the search ended, and the score of the hardest start that was built.
    pub(super) fn run(mut self) -> Result<(StopReason, Option<i64>), HardenError> {
        let given = self.record.best.clone();
        self.build_layouts()?;
        self.choose_starts(given)?;
        let (stages, mut reason) = (self.plan.stages(&self.record.budget), StopReason::Evaluations);
        for first in 0..stages.len() {
            match self.run_stage(&stages[first..])? {
                ControlFlow::Break(reason) => return Ok((reason, self.built)),
                ControlFlow::Continue(ended) => reason = ended.unwrap_or(reason),
            }
        }
        Ok((self.record.stop_reason().unwrap_or(reason), self.built))
    }

    /// Runs the first of `stages`. Gives the reason why it ended, if it had anything to do, or why the
    /// whole search must.
    fn run_stage(
        &mut self,
        stages: &[Stage],
    ) -> Result<ControlFlow<StopReason, Option<StopReason>>, HardenError> {
        let (stage, budget) = (&stages[0], &self.record.budget);
        let (is_default, stall) = (!budget.sets_length(), budget.stall_limit());
        let conjecture = self.plan.conjecture().filter(|_| is_default);
        let (mut ended, mut idle_runs, mut gained_at) = (None, 0, self.record.spent);
        for (number, run) in Stage::runs(stages, self.record.left()).enumerate() {
            let before = self.record.best.1;
            if let Some(reason) = self.record.stop_reason() {
                return Ok(ControlFlow::Break(reason));
            } else if conjecture.is_some_and(|score| before >= score) {
                return Ok(ControlFlow::Break(StopReason::Stalled));
            } else if run.budget.evaluation_limit() == Some(0) {
                break;
            }
            self.record.begin_run(run.budget.clone(), run.share);
            match stage.work {
                Work::Motifs => self.search_motif(stage, number, &run)?,
                Work::Patches => self.search_patches(stage, &run)?,
                Work::Heats | Work::Final => match self.search_maze(stage, &run)? {
                    StopReason::Evaluations | StopReason::Time => {}
                    reason => return Ok(ControlFlow::Break(reason)),
                },
            }
            ended = Some(
                run.budget.evaluation_limit().map_or(StopReason::Time, |_| StopReason::Evaluations),
            );
            idle_runs += 1;
            if self.record.best.1 > before {
                (idle_runs, gained_at) = (0, self.record.spent);
            }
            // A run that is too short to do anything counts as one evaluation.
            let idle = (self.record.spent - gained_at).max(idle_runs.into());
            let has_stalled = stage.work != Work::Final && stall.is_some_and(|stall| idle >= stall);
            if has_stalled || (is_default && idle_runs >= stage.patience) {
                // What no heat can match is not worth a final.
                return Ok(match stage.work {
                    Work::Heats => ControlFlow::Break(StopReason::Stalled),
                    _ => ControlFlow::Continue(Some(StopReason::Stalled)),
                });
            }
        }
        Ok(ControlFlow::Continue(ended))
    }

    /// Builds the plan's layouts, at an evaluation each.
    fn build_layouts(&mut self) -> Result<(), HardenError> {
        let (problem, seed) = (self.problem, self.rng.next_u64());
        let affordable = self.record.left().evaluation_limit().unwrap_or(u64::MAX);
        let layouts: Vec<_> = (0..affordable).zip(&self.plan.layouts).collect();
        for batch in layouts.chunks(LAYOUTS_AT_ONCE) {
            if self.record.stop_reason().is_some() {
                break;
            }
            let (best, are_starts) = (self.record.best.1, self.plan.anneals_layouts());
            let mazes = batch.par_iter().map(|&(number, layout)| {
                let maze = layout.build(problem, &seeded_rng(seed, number))?;
                // No score reaches the number of open cells.
                let is_wanted = are_starts || maze.grid.open_count() as i64 > best;
                let score = if is_wanted { problem.score_afresh(&maze)? } else { None };
                Ok((score, maze, are_starts && layout.runs_along(problem.ends())))
            });
            for (score, maze, is_start) in mazes.collect::<Result<Vec<_>, MazeError>>()? {
                self.record.spent += 1;
                score.into_iter().for_each(|score| self.keep(&maze, score));
                self.built = self.built.max(score);
                if is_start && score.is_some() {
                    self.starts.push(maze);
                }
            }
        }
        Ok(())
    }

    /// Heats start from the given maze. For a corridor they start from the leaders too, walled in.
    fn choose_starts(&mut self, (given, score): (Maze, i64)) -> Result<(), HardenError> {
        // In an empty maze no single wall lengthens the path, so a random walk would never move.
        if self.plan.method == Method::RandomWalk && !self.problem.has_walls() {
            return Ok(());
        }
        self.lead(&given, score);
        if !self.plan.uses_corridors {
            self.starts.push(given);
            return Ok(());
        }
        for (maze, score) in &mut self.leaders {
            let mut walled = maze.clone();
            // Walled in, it may be too like a maze already found.
            if wall_in(&mut walled, *score)?
                && let Some(steps) = self.problem.score_afresh(&walled)?
            {
                self.record.offer(&walled, steps, 0);
                (*maze, *score) = (walled, steps);
            }
            self.starts.push(maze.clone());
        }
        Ok(())
    }

    /// Hardens a motif for one of the weaves in turn, and tries it at full size.
    fn search_motif(&mut self, stage: &Stage, number: usize, run: &Run) -> Result<(), HardenError> {
        let (motif, weave) = &self.plan.motifs[number % self.plan.motifs.len()];
        // Trying each chain's motif takes an evaluation.
        let left = run.budget.clone().after(run.chains as u64, Duration::ZERO).evaluation_limit();
        if left == Some(0) {
            return Ok(());
        }
        let budget = left.into_iter().fold(run.budget.time_and_cancel(), Budget::evaluations);
        let restarts = Restarts::new(motif, stage.annealing(), run.chains);
        let mut restarts = restarts.seed(self.rng.next_u64()).observer(&mut *self.record);
        let ended = restarts.run_within(&budget).map(drop);
        let found: Vec<_> = restarts.chains().map(|chain| chain.state().0.clone()).collect();
        self.record.spent += restarts.stats().evaluations;
        motif.failure.get().cloned().map_or(Ok(()), Err)?;
        // Fixed cells can wall an end in.
        if !matches!(ended, Err(LocalSearchError::NoFeasibleState { .. })) {
            ended?;
        }
        for motif in found {
            self.built = self.built.max(self.try_maze(weave.maze(&motif))?);
        }
        Ok(())
    }

    /// Lengthens the hardest maze's path, patch by patch.
    fn search_patches(&mut self, stage: &Stage, run: &Run) -> Result<(), HardenError> {
        let (problem, (mut maze, score)) = (self.problem, self.record.best.clone());
        wall_in(&mut maze, score)?;
        let (frozen, ends) = (problem.frozen_cells(), problem.ends());
        let patches =
            Patch::cut(Corridor { grid: &maze.grid, ends, locked: &frozen }, &mut self.rng)?;
        let waste: u64 = patches.iter().map(|(patch, _)| patch.waste()).sum();
        let (engine, seed, threads) =
            (self.plan.engine(stage), self.rng.next_u64(), rayon::current_num_threads());
        // Solving the whole maze afterwards takes an evaluation.
        let budget = run.budget.clone().after(1, Duration::ZERO);
        let search = |(patch, _): &Placed| {
            let share = patch.waste() as f64 / waste as f64;
            let evaluations = budget.clone().part(share).evaluation_limit();
            let time = budget.time_and_cancel().part(share * threads as f64);
            let own = evaluations.into_iter().fold(time, Budget::evaluations);
            let mut search = LocalSearch::new(patch, engine).seed(seed);
            (evaluations != Some(0)).then(|| search.run_within(&own).cloned()).transpose()
        };
        let mut spent = 0;
        for batch in patches.chunks(PATCHES_FOR_A_THREAD * threads) {
            let reports: Result<Vec<_>, _> = batch.par_iter().with_max_len(1).map(search).collect();
            for ((patch, places), report) in batch.iter().zip(reports?) {
                let Some(report) = report else { continue };
                spent += report.stats().evaluations;
                places.iter().for_each(|&place| patch.paste(report.state(), place, &mut maze.grid));
            }
            self.record.show(spent);
            if self.record.stop_reason().is_some() {
                break;
            }
        }
        self.record.spent += spent;
        self.try_maze(maze).map(drop)
    }

    /// Runs chains on the whole maze: from the starts in a heat, and from the leaders in a final.
    fn search_maze(&mut self, stage: &Stage, run: &Run) -> Result<StopReason, HardenError> {
        let starts: Vec<_> = match stage.work {
            Work::Final => self.leaders.iter().map(|(maze, _)| maze.clone()).collect(),
            _ => self.starts.clone(),
        };
        let used = run.chains % self.starts.len().max(1);
        self.starts.rotate_left(used);
        let restarts = Restarts::new(self.problem, self.plan.engine(stage), run.chains);
        let mut restarts =
            restarts.seed(self.rng.next_u64()).starts(starts).observer(&mut *self.record);
        let reason = match restarts.run_within(&run.budget.clone().map_target(Hardness::from)) {
            Err(LocalSearchError::NoFeasibleState { .. }) => Ok(StopReason::NoMoves),
            ended => ended.map(|report| report.stop_reason()),
        };
        let found: Vec<_> =
            restarts.chains().map(|chain| (chain.state().clone(), chain.score())).collect();
        self.record.spent += restarts.stats().evaluations;
        found.iter().for_each(|(maze, hardness)| self.lead(maze, hardness.score()));
        self.problem.failure().map_or(Ok(reason?), |failure| Err(failure.clone().into()))
    }

    /// Restores the locked cells of `maze`, and scores it by a fresh solve.
    fn try_maze(&mut self, mut maze: Maze) -> Result<Option<i64>, HardenError> {
        self.problem.restore_locked(&mut maze);
        let score = self.problem.score_afresh(&maze)?;
        self.record.spent += 1;
        score.into_iter().for_each(|score| self.keep(&maze, score));
        Ok(score)
    }

    fn keep(&mut self, maze: &Maze, score: i64) {
        self.record.offer(maze, score, 0);
        self.lead(maze, score);
    }

    /// Puts `maze` among the leaders, ahead of its equals, if it is hard enough and new.
    fn lead(&mut self, maze: &Maze, score: i64) {
        if self.leaders.iter().all(|(leader, _)| leader != maze) {
            let place = self.leaders.partition_point(|&(_, other)| other > score);
            self.leaders.insert(place, (maze.clone(), score));
            self.leaders.truncate(LEADERS);
        }
    }
}

/// Closes every cell of `maze` that is off its shortest path of straight steps, given that a solver
/// takes this many `steps`. Says whether there were any.
fn wall_in(maze: &mut Maze, steps: i64) -> Result<bool, MazeError> {
    let has_others = maze.grid.open_count() as i64 > steps + 1;
    if has_others && let Some(path) = corridor(maze)? {
        maze.grid = path;
    }
    Ok(has_others)
}
