//! A state with all that is known about it.

use std::fmt;

use super::drift::Unverified;
use super::problem::LocalSearchProblem;

/// A feasible state with its score and the problem's notes on it, for an engine that moves several in
/// turn. [`Context::replicate`](super::Context::replicate) makes one.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "P: super::problem::Saveable"))]
pub struct Replica<P: LocalSearchProblem> {
    pub(super) state: P::State,
    pub(super) score: P::Score,
    pub(super) scratch: P::Scratch,
    pub(super) unverified: Unverified,
}

impl<P: LocalSearchProblem> Replica<P> {
    /// The state.
    pub fn state(&self) -> &P::State {
        &self.state
    }

    /// Its score.
    pub fn score(&self) -> P::Score {
        self.score
    }
}

impl<P: LocalSearchProblem> fmt::Debug for Replica<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replica").field("score", &self.score).finish_non_exhaustive()
    }
}
