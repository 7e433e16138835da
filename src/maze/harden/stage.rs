//! A stage of hardening, and its share of a budget.

use super::record::Limits;
use crate::local::{Anneal, Schedule};

/// What a stage does in each of its runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    /// Hardens a motif on a small sample, and weaves it to full size.
    Motifs,
    /// Lengthens the hardest maze's path, patch by patch.
    Patches,
    /// Runs chains from the starts. A chain is soon set in its layout, so many short ones pay.
    Heats,
    /// Goes on from the hardest mazes so far.
    Final,
}

/// Runs of one kind, one after another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub(super) work: Work,
    /// Hot and cold, unless the engine is to find them.
    pub(super) temperatures: Option<(f64, f64)>,
    /// The evaluations of the whole stage by default. Another budget is shared in proportion.
    pub(super) evaluations: f64,
    /// The rough time of one of them, by which a time limit is shared.
    pub(super) nanoseconds: f64,
    /// The evaluations after which a new chain is worth more than a longer one.
    pub(super) chain_length: f64,
    /// More runs, and not larger ones, let a search stop soon at a bound.
    pub(super) most_chains: u64,
    pub(super) fewest_runs: u64,
    /// By default the stage ends after this many runs in a row with no gain.
    pub(super) patience: u32,
}

/// One run of a stage.
pub(super) struct Run {
    pub(super) budget: Limits,
    /// An even number, to keep two threads busy.
    pub(super) chains: usize,
    /// Its share of the work that remains when it begins.
    pub(super) share: f64,
}

impl Stage {
    pub(super) fn annealing(&self) -> Anneal {
        let given = self.temperatures.map(|(hot, cold)| Schedule::Geometric { hot, cold });
        Anneal::new().schedule(given.unwrap_or_default())
    }

    /// Shares what is `left` among `stages`, and divides the part of the first into its runs.
    pub(super) fn runs(stages: &[Self], left: Limits) -> impl Iterator<Item = Run> + use<> {
        let stage = stages[0];
        let share = |weight: fn(&Self) -> f64| match stages {
            [_] => 1.0,
            _ => weight(&stage) / stages.iter().map(weight).sum::<f64>(),
        };
        let counted = left.clone().part(share(|stage| stage.evaluations)).evaluation_limit();
        let stalls = stage.work == Work::Final && left.stall_limit().is_some();
        let has_end = stalls || left.time_limit().is_some();
        let evaluations = counted.or((!has_end).then_some(stage.evaluations as u64));
        let of_time = share(|stage| stage.evaluations * stage.nanoseconds);
        let whole = left.part(of_time);

        // A time limit is taken to be for two threads.
        let timed = whole.time_limit().map(|time| 2e9 * time.as_secs_f64() / stage.nanoseconds);
        let length = evaluations.map(|all| all as f64).into_iter().chain(timed).reduce(f64::min);
        let chains = (length.unwrap_or(0.0) / stage.chain_length) as u64;
        let count = chains.div_ceil(stage.most_chains).max(stage.fewest_runs);
        let chains = chains.div_ceil(count).max(1).next_multiple_of(2) as usize;
        (0..count).map(move |run| {
            let exact = evaluations.map(|all| all / count + u64::from(run < all % count));
            let part = whole.clone().part(1.0 / count as f64);
            let share = of_time / (count as f64 - of_time * run as f64);
            Run { budget: exact.into_iter().fold(part, Limits::evaluations), chains, share }
        })
    }
}
