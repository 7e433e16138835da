//! The stretch of a run that one cooling, or one method's turn, fills.

use crate::local::context::Context;
use crate::local::problem::LocalSearchProblem;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Span {
    /// This share of the run, from the share `first`.
    Shares { first: f64, length: f64 },
    /// So many evaluations from the total `first`.
    Evaluations { first: u64, length: u64 },
}

impl Span {
    /// From this share of the run to its end.
    pub(super) fn rest(first: f64) -> Self {
        Self::Shares { first, length: 1.0 - first }
    }

    /// How much of it is done: 1 at its end, and less than 0 if the run has begun anew.
    #[inline]
    pub(super) fn share_done<P: LocalSearchProblem>(self, run: &impl Context<P>) -> f64 {
        match self {
            Self::Shares { first, length } => (run.share_done() - first) / length,
            Self::Evaluations { first, length } => {
                (run.stats().evaluations - first) as f64 / length as f64
            }
        }
    }

    /// Makes the run pause no later than when this share is done, but after one evaluation at least.
    #[inline]
    pub(super) fn pause_at<P: LocalSearchProblem>(self, run: &mut impl Context<P>, share: f64) {
        match self {
            Self::Shares { first, length } => run.pause_at(first + share * length),
            Self::Evaluations { first, length } => {
                let done = run.stats().evaluations - first;
                run.pause_after(((share * length as f64) as u64).saturating_sub(done).max(1));
            }
        }
    }
}
