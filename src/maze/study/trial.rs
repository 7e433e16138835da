//! Runs of hardening, with their scores along the way.

use super::estimate::Estimate;
use super::{Lab, StudyError};
use crate::Budget;
use crate::local::LocalLimits;
use crate::maze::harden::{Hardened, Hardener, Hardening, Method, Objective};
use crate::maze::sweep::Mean;
use crate::maze::{Grid, Maze};

/// The units of progress in one trial.
const TICKS: f64 = 100.0;

/// One run of hardening, from the empty maze.
pub(super) struct Trial {
    pub(super) objective: Objective,
    pub(super) budget: Budget<LocalLimits<i64>>,
    pub(super) method: Method,
    pub(super) count: usize,
    pub(super) builds_start: bool,
    pub(super) seed: u64,
}

pub(super) struct Outcome {
    pub(super) mazes: Vec<Hardened>,
    /// The evaluations at each change of the best score, with the new score.
    rises: Vec<(u64, i64)>,
}

impl Trial {
    /// Annealing for one maze, with a seed of its own. It builds no start, so that trials compare.
    pub(super) fn new(lab: &Lab, objective: Objective, budget: Budget<LocalLimits<i64>>) -> Self {
        Self {
            objective,
            budget,
            method: Method::Anneal,
            count: 1,
            builds_start: false,
            seed: lab.next_seed(),
        }
    }

    /// Runs `trials` on mazes of side `dim`, as one stage of the study.
    pub(super) fn run_all(
        lab: &Lab,
        dim: u32,
        name: &'static str,
        trials: Vec<Self>,
    ) -> Result<Vec<Outcome>, StudyError> {
        let empty = Maze::corner_to_corner(Grid::open(dim, dim)?)?;
        let stage = lab.stage(name, trials.len() as u64 * TICKS as u64);
        let run = |Self { objective, budget, method, count, builds_start, seed }| {
            let hardener = Hardener::new(Hardening::new(empty.clone(), objective));
            let (mut rises, mut shown) = (Vec::new(), 0);
            let mut show = |share: f64| {
                let due = shown.max((share * TICKS) as u64);
                if due > shown {
                    stage.advance(due - std::mem::replace(&mut shown, due));
                }
            };
            let hardener =
                hardener.method(method).count(count).build_start(builds_start).seed(seed);
            let mazes = hardener.run_observed(&budget, |progress| {
                show(progress.share);
                if rises.last().is_none_or(|&(_, score)| score != progress.score) {
                    rises.push((progress.evaluations, progress.score));
                }
            })?;
            show(1.0);
            Ok(Outcome { mazes, rises })
        };
        // A trial has threads of its own. Taking them in turn keeps a timed one from waiting.
        trials.into_iter().map(run).collect()
    }
}

impl Outcome {
    /// The best score of a search for one maze, after this many evaluations.
    pub(super) fn score_at(&self, evaluations: u64) -> i64 {
        let earlier = self.rises.iter().take_while(|&&(at, _)| at <= evaluations);
        earlier.last().map_or(0, |&(_, score)| score)
    }
}

/// The mean of some counts.
pub(super) fn mean(counts: impl IntoIterator<Item = i64>) -> Estimate {
    let mut mean = Mean::default();
    counts.into_iter().for_each(|count| mean.add(count as u64));
    Estimate::mean(mean).unwrap_or(Estimate::exact(0.0))
}

/// What ended a search, in a few words.
pub(super) fn ending(hardened: &Hardened) -> String {
    if hardened.is_optimal() { "proven bound".to_owned() } else { hardened.stop_reason.to_string() }
}
