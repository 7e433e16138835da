//! Why a run stopped.

use std::fmt;

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum StopReason {
    /// The budget's expansions are spent.
    Expansions,
    /// The search holds as many states as the budget allows.
    States,
    /// The next path costs more than the budget allows.
    Cost,
    /// The budget's evaluations are spent.
    Evaluations,
    /// The best score has not improved for as long as the budget, or a local beam's patience, allows.
    Stalled,
    /// The best score has reached the budget's target.
    Target,
    /// The budget's time is up.
    Time,
    /// The budget's [`Cancel`](crate::Cancel) flag was raised.
    Cancelled,
    /// The observer asked to stop.
    Observer,
    /// A beam ran out of states after discarding some, so a path may still exist.
    Pruned,
    /// No move improves on the current state.
    LocalOptimum,
    /// There is no move to make.
    NoMoves,
    /// A local search has come to the end of a cooling, or another run, of fixed length.
    Cooled,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Expansions => "expansion limit",
            Self::States => "state limit",
            Self::Cost => "cost limit",
            Self::Evaluations => "evaluation limit",
            Self::Stalled => "stall limit",
            Self::Target => "target reached",
            Self::Time => "time limit",
            Self::Cancelled => "cancelled",
            Self::Observer => "stopped by the observer",
            Self::Pruned => "every kept state was a dead end",
            Self::LocalOptimum => "local optimum",
            Self::NoMoves => "no moves",
            Self::Cooled => "cooling finished",
        })
    }
}
