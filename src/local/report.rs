//! The result of a local search.

use super::score::Score;
use crate::StopReason;

/// The work that a local search has done since it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// States and moves scored, feasible or not.
    pub evaluations: u64,
    /// Moves made. For a beam, moves whose result entered the next generation, if only for a while.
    pub accepted: u64,
    /// Times that the best score improved, not counting the start.
    pub improvements: u64,
    /// What `evaluations` was when the best state was found.
    pub best_at: u64,
}

/// The result of a local search: the best state seen, why the run stopped and the work done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report<State, S> {
    pub(super) state: State,
    pub(super) score: S,
    pub(super) starting_score: S,
    pub(super) stop_reason: StopReason,
    pub(super) stats: Stats,
}

impl<State, S: Score> Report<State, S> {
    /// The best state seen: feasible, and never worse than the start. Of equals, it is the first.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The best state seen, by value.
    pub fn into_state(self) -> State {
        self.state
    }

    /// The score of the best state.
    pub fn score(&self) -> S {
        self.score
    }

    /// The score of the start.
    pub fn starting_score(&self) -> S {
        self.starting_score
    }

    /// Why the run stopped.
    pub fn stop_reason(&self) -> StopReason {
        self.stop_reason
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
