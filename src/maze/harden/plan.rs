//! The starts, stages and settings that suit each objective and size.
//!
//! The figures come from `benches/hardness.rs`. They affect only how hard the mazes get.

use super::growth::{Motif, Repeat, Weave};
use super::layouts::Layout;
use super::record::Limits;
use super::stage::{Stage, Work};
use super::{Bound, BoundKind, Hardening, Method, Metric, Objective};
use crate::local::{AnyEngine, Beam, HillClimb, RandomDescent, RandomSampling, Tabu, Tempering};
use crate::maze::{MazeError, Solver};

/// The most work in a default run, in nanoseconds of one thread: about ten seconds on two.
const DEFAULT_WORK: f64 = 20e9;

/// The rough time to refill a window of a corridor.
const REFILL_NANOSECONDS: f64 = 1_600.0;

/// The last temperature of a search by the general moves.
const COLD: f64 = 0.15;

/// The most cells for which chains on the whole maze can find a layout of their own.
const SMALL: f64 = 48.0 * 48.0;

/// The most cells of a corridor that chains improve as a whole. A larger one is cut into patches.
const SMALL_CORRIDOR: f64 = 64.0 * 64.0;

/// How one problem is hardened.
pub(super) struct Plan {
    pub(super) method: Method,
    pub(super) layouts: Vec<Layout>,
    /// Each with the weave that takes it to full size.
    pub(super) motifs: Vec<(Motif, Weave)>,
    /// Whether chains begin with walls on every cell off the path.
    pub(super) uses_corridors: bool,
    bound: Option<Bound>,
    stages: Vec<Stage>,
}

impl Plan {
    pub(super) fn new<Memory>(
        problem: &Hardening<'_, Memory>,
        method: Method,
        builds_start: bool,
    ) -> Result<Self, MazeError> {
        let (maze, objective) = (&problem.maze, problem.objective());
        let cells = f64::from(maze.grid().width()) * f64::from(maze.grid().height());
        let tuned = objective.filter(|_| !method.is_baseline() && maze.start() != maze.goal());
        let mut plan = Self {
            method,
            layouts: Vec::new(),
            motifs: Vec::new(),
            uses_corridors: problem.suits_corridors && !method.is_baseline(),
            bound: objective.map(|objective| objective.bound(maze)),
            stages: Vec::new(),
        };
        if let Some(objective) = tuned.filter(|_| builds_start) {
            plan.layouts = layouts(objective, cells);
            for repeat in repeats(objective) {
                if let Some([sample, weave]) = repeat.fit(problem)? {
                    plan.motifs.push((Motif::new(objective, sample)?, weave));
                }
            }
        }
        plan.stages = match tuned {
            Some(objective) if objective.is_shortest_path() => plan.corridor_stages(
                objective,
                cells,
                f64::from(maze.grid().width() + maze.grid().height()),
            ),
            _ => plan.general_stages(objective, cells, problem.has_walls()),
        };
        Ok(plan)
    }

    /// `sides` is the width plus the height, which is about how much there is to put right in a layout.
    fn corridor_stages(&self, objective: Objective, cells: f64, sides: f64) -> Vec<Stage> {
        let evaluations = (DEFAULT_WORK / REFILL_NANOSECONDS).min(300.0 * cells * cells);
        let from_nothing = 600.0 * cells;
        let heats = Stage {
            work: Work::Heats,
            temperatures: Some((0.8, 0.45)),
            evaluations: 0.9 * evaluations,
            nanoseconds: REFILL_NANOSECONDS,
            chain_length: if self.layouts.is_empty() {
                from_nothing
            } else {
                from_nothing.min(1_200.0 * sides)
            },
            most_chains: 8,
            fewest_runs: 1,
            // Few chains gain the last two steps, so a tight bound is not given up early.
            patience: if self.bound.is_some_and(|bound| bound.kind != BoundKind::Trivial) {
                16
            } else {
                3
            },
        };
        let patches = Stage {
            work: Work::Patches,
            temperatures: Some((0.6, 0.35)),
            evaluations,
            chain_length: 1.2e6,
            most_chains: 1,
            fewest_runs: 6,
            patience: 2,
            ..heats
        };
        let last = Stage {
            work: Work::Final,
            temperatures: Some((0.6, 0.4)),
            evaluations: 0.1 * evaluations,
            chain_length: f64::INFINITY,
            ..heats
        };
        if !self.uses_corridors {
            // Only the general moves can lead the path another way through locked open cells.
            let nanoseconds = solve_nanoseconds(Some(objective), cells);
            let general = (0.3 * DEFAULT_WORK / nanoseconds).min(6_000.0 * cells);
            let patches = Stage { evaluations: 0.4 * evaluations, ..patches };
            vec![patches, Stage { nanoseconds, evaluations: general, ..last }]
        } else if cells <= SMALL_CORRIDOR {
            vec![heats, last]
        } else {
            // This final only takes what the patches leave of a given budget.
            vec![patches, Stage { evaluations: 0.0, ..last }]
        }
    }

    fn general_stages(
        &self,
        objective: Option<Objective>,
        cells: f64,
        is_resumed: bool,
    ) -> Vec<Stage> {
        // The first temperature of a heat and of a final, the evaluations of a heat's chain for each
        // cell, and the shares of the motifs and the heats on a small maze.
        let (hot, per_cell, of_motifs, of_heats) = match objective.map(|o| (o.solver, o.metric)) {
            None => (None, 300.0, 0.0, 0.5),
            // The hardest mazes for this objective need a long wall, which only a hot search builds.
            Some((Solver::AStarEuclidean, Metric::Fringe)) => {
                (Some([(cells.sqrt() / 10.0).clamp(1.0, 3.0), 0.6]), 80.0, 0.0, 0.62)
            }
            Some((Solver::Bfs | Solver::Dijkstra, Metric::Fringe)) => {
                (Some([1.0, 0.5]), 300.0, 0.2, 0.2)
            }
            Some((_, Metric::Fringe)) => (Some([1.2, 0.6]), 200.0, 0.4, 0.4),
            Some(_) => (None, 100.0, 0.3, 0.5),
        };
        let (has_motifs, is_small) = (!self.motifs.is_empty(), cells <= SMALL);
        let has_heats = is_small && self.method == Method::Anneal;
        let (of_motifs, of_heats) = match (has_motifs, has_heats) {
            (true, true) => (of_motifs, of_heats),
            (true, false) => (0.5, 0.0),
            (false, true) => (0.0, of_motifs + of_heats),
            (false, false) => (0.0, 0.0),
        };
        let nanoseconds = solve_nanoseconds(objective, cells);
        let evaluations = (DEFAULT_WORK / nanoseconds).min(20_000.0 * cells).max(100.0);
        let heats = Stage {
            work: Work::Heats,
            temperatures: hot.map(|hot| (hot[0], COLD)),
            evaluations: evaluations * of_heats,
            nanoseconds,
            chain_length: per_cell * cells,
            most_chains: 8,
            fewest_runs: if has_motifs { 2 } else { 1 },
            patience: 2,
        };
        let is_prepared = is_resumed || of_motifs + of_heats > 0.0;
        let mut last = Stage {
            work: Work::Final,
            temperatures: hot.map(|hot| (hot[usize::from(is_prepared)], COLD)),
            evaluations: evaluations * (1.0 - of_motifs - of_heats),
            chain_length: f64::INFINITY,
            fewest_runs: 1,
            ..heats
        };
        if has_motifs && !is_small {
            // A few evaluations for each cell can only take the gains that lie at hand.
            last.temperatures = Some((2.0 * COLD, COLD));
            last.evaluations *= (8.0 * SMALL / cells).clamp(0.3, 1.0);
            (last.fewest_runs, last.patience) = (4, 1);
        }
        let motifs =
            self.motif_stage(objective, nanoseconds * evaluations * of_motifs, nanoseconds);
        motifs
            .into_iter()
            .chain([heats])
            .filter(|stage| stage.evaluations >= 1.0)
            .chain([last])
            .collect()
    }

    /// The stage that spends `work` on the motifs, if there are any. `solve` is the time of a solve at
    /// full size, and both are in nanoseconds.
    fn motif_stage(&self, objective: Option<Objective>, work: f64, solve: f64) -> Option<Stage> {
        let (objective, count) = (objective?, self.motifs.len() as f64);
        let mean = |of: fn(&Motif) -> f64| {
            self.motifs.iter().map(|(motif, _)| of(motif)).sum::<f64>() / count
        };
        let chain_length = 250.0 * mean(Motif::cells);
        let of_sample = solve_nanoseconds(Some(objective), mean(Motif::sample_cells));
        let nanoseconds = of_sample + 2.0 * solve / chain_length;
        (count > 0.0).then_some(Stage {
            work: Work::Motifs,
            temperatures: Some((2.0, 0.3)),
            evaluations: work / nanoseconds,
            nanoseconds,
            chain_length,
            most_chains: 4,
            fewest_runs: count as u64,
            patience: if objective.metric == Metric::Fringe { 12 } else { 3 },
        })
    }

    /// The score that a default run does not try to beat.
    pub(super) fn conjecture(&self) -> Option<i64> {
        self.bound.filter(|bound| bound.kind == BoundKind::Conjectured).map(|bound| bound.score)
    }

    /// Whether layouts that are not the hardest may still be where heats begin.
    pub(super) fn anneals_layouts(&self) -> bool {
        self.uses_corridors && self.stages[0].work == Work::Heats
    }

    /// The stages of a search within `budget`. Under a stall limit there are no heats, which start
    /// again from nothing, and the runs before the final are no longer than the limit.
    pub(super) fn stages(&self, budget: &Limits) -> Vec<Stage> {
        let Some(stall) = budget.stall_limit() else { return self.stages.clone() };
        let shortened = |&stage: &Stage| match stage.work {
            Work::Heats => None,
            Work::Final => Some(Stage { fewest_runs: 1, ..stage }),
            Work::Motifs | Work::Patches => {
                let chain_length = stage.chain_length.min(stall as f64 / stage.most_chains as f64);
                Some(Stage { chain_length, ..stage })
            }
        };
        self.stages.iter().filter_map(shortened).collect()
    }

    /// The method, with the settings of `stage`.
    pub(super) fn engine(&self, stage: &Stage) -> AnyEngine {
        // Most windows of a corridor leave its length alone, so few need to be tried.
        let sample = if self.uses_corridors { 8 } else { 64 };
        match self.method {
            Method::Anneal => stage.annealing().into(),
            Method::HillClimb => HillClimb::first_improvement()
                .sample(sample)
                .sideways(u64::MAX)
                .until_spent()
                .into(),
            Method::Beam => Beam::new(4).sample(sample).patience(u64::MAX).into(),
            Method::Tabu => Tabu::new().sample(sample).into(),
            Method::Tempering => {
                let ladder = Tempering::new().replicas(4);
                stage
                    .temperatures
                    .map_or(ladder, |(hot, cold)| ladder.temperatures(hot, cold))
                    .into()
            }
            Method::RandomWalk => RandomDescent.into(),
            Method::Sample => RandomSampling.into(),
        }
    }
}

/// A long path also makes every solver expand many cells, but keeps its fringe small.
fn layouts(objective: Objective, cells: f64) -> Vec<Layout> {
    // In a huge maze each takes a second, and the offset of its lanes matters little.
    let staircases =
        if objective.is_shortest_path() { (64e6 / cells).max(8.0) as usize } else { 2 };
    let all = Layout::staircases().take(staircases).chain(Layout::serpentines());
    all.filter(|_| objective.metric != Metric::Fringe).collect()
}

fn repeats(objective: Objective) -> Vec<Repeat> {
    let bands = [(3, 3), (6, 2)].map(|(period, margin)| Repeat::Bands { period, margin });
    match (objective.solver, objective.metric) {
        _ if objective.is_shortest_path() => Vec::new(),
        (Solver::Bfs | Solver::Dijkstra, Metric::Fringe) => {
            [10, 5].map(|side| Repeat::Folds { side }).into()
        }
        _ => bands.into(),
    }
}

/// The rough time of a solve.
fn solve_nanoseconds(objective: Option<Objective>, cells: f64) -> f64 {
    match objective.map(|objective| objective.solver) {
        Some(Solver::Bfs | Solver::Dfs | Solver::AStarManhattan) => 200.0 + 6.0 * cells,
        _ => 200.0 + 18.0 * cells,
    }
}
