//! The settings that suit each objective, and how a budget is divided into rounds.
//!
//! The figures come from `benches/hardness.rs`. They affect only how hard the mazes get.

use std::time::Duration;

use super::{Hardening, Method, Metric};
use crate::local::Schedule;
use crate::maze::Solver;

/// The most chains in one round. More rounds, and not larger ones, let a run stop soon at a bound.
const MOST_CHAINS: u64 = 8;

/// The chains of the final, and the fewest in any round.
pub(super) const FINALISTS: usize = 2;

/// What suits one problem.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub(super) method: Method,
    /// The first temperature of a heat, the first of the final, and the last of both.
    temperatures: Option<[f64; 3]>,
    /// The evaluations after which a new chain is worth more than a longer one.
    chain_length: u64,
    /// The share of a budget that goes to the final.
    final_share: f64,
    /// The rough time of an evaluation, which sizes default budgets and the rounds of timed ones.
    nanoseconds: u64,
    pub(super) default_evaluations: u64,
    /// Whether the search begins with walls on every cell off the path.
    pub(super) uses_corridors: bool,
    is_resumed: bool,
}

/// Some chains that run side by side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub(super) chains: usize,
    /// Its share of the budget that the earlier rounds have left.
    pub(super) share: f64,
    /// Whether its chains go on from the best mazes so far. A heat's begin afresh.
    pub(super) is_final: bool,
    /// Hot and cold, unless the engine is to find them.
    pub(super) temperatures: Option<(f64, f64)>,
}

impl Round {
    pub(super) fn schedule(&self) -> Schedule {
        self.temperatures
            .map_or(Schedule::Automatic, |(hot, cold)| Schedule::Geometric { hot, cold })
    }
}

impl Tuning {
    pub(super) fn new<Memory>(problem: &Hardening<'_, Memory>, method: Method) -> Self {
        let cells =
            u64::from(problem.maze.grid().width()) * u64::from(problem.maze.grid().height());
        let uses_corridors = problem.suits_corridors && !method.is_baseline();
        let objective = problem.objective().map(|objective| (objective.solver, objective.metric));
        let (temperatures, per_cell, final_share) = match objective {
            None => (None, 300, 0.5),
            Some(_) if uses_corridors => (Some([0.8, 0.6, 0.45]), 600, 0.1),
            // The hardest mazes for this objective need a long wall, which only a hot search builds.
            Some((Solver::AStarEuclidean, Metric::Fringe)) => {
                let hot = (cells.isqrt() as f64 / 10.0).clamp(1.0, 3.0);
                (Some([hot, 0.6, 0.15]), 80, 0.4)
            }
            Some((Solver::AStarManhattan, Metric::Fringe)) => (Some([1.2, 0.6, 0.15]), 200, 0.3),
            Some((_, Metric::Fringe)) => (Some([1.0, 0.6, 0.15]), 300, 0.5),
            Some(_) => (None, 100, 0.2),
        };
        let nanoseconds = match objective {
            _ if uses_corridors => 1_000,
            Some((Solver::Bfs | Solver::Dfs | Solver::AStarManhattan, _)) => 200 + 6 * cells,
            _ => 200 + 18 * cells,
        };
        // About ten seconds on two cores, or less for a small maze.
        let enough = cells * if uses_corridors { 300 * cells } else { 20_000 };
        let default_evaluations = (20_000_000_000 / nanoseconds).min(enough).max(100);
        Self {
            method,
            temperatures,
            chain_length: per_cell * cells,
            final_share,
            nanoseconds,
            default_evaluations,
            uses_corridors,
            is_resumed: problem.has_walls(),
        }
    }

    /// The evaluations that the finalists' threads make in `time`, roughly.
    pub(super) fn evaluations_in(&self, time: Duration) -> u64 {
        (time.as_nanos() * FINALISTS as u128 / u128::from(self.nanoseconds)).min(u64::MAX.into())
            as u64
    }

    /// The rounds of a run of this many evaluations. Annealing, if it has enough, holds heats from
    /// the start and then a final for their winners, since a chain is soon set in its layout.
    pub(super) fn rounds(&self, evaluations: u64) -> impl Iterator<Item = Round> + use<> {
        let Self { temperatures, final_share, is_resumed, .. } = *self;
        let entrants = (evaluations as f64 * (1.0 - final_share)) as u64 / self.chain_length;
        let has_heats = self.method == Method::Anneal && entrants > FINALISTS as u64;
        let heats = if has_heats { entrants.div_ceil(MOST_CHAINS) } else { 0 };
        let chains = entrants.div_ceil(heats.max(1)).next_multiple_of(2) as usize;
        let from = move |first: usize| temperatures.map(|all| (all[first], all[2]));
        let heat_share = (1.0 - final_share) / heats as f64;
        let heat = move |done| {
            let share = heat_share / (1.0 - heat_share * done as f64);
            Round { chains, share, is_final: false, temperatures: from(0) }
        };
        let temperatures = from(usize::from(has_heats || is_resumed));
        (0..heats).map(heat).chain([Round {
            chains: FINALISTS,
            share: 1.0,
            is_final: true,
            temperatures,
        }])
    }
}
