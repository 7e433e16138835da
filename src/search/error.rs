//! What can go wrong in a path search.

use super::End;
use crate::StopReason;

/// Why a path search cannot give an answer. Finding no path is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A step's cost is negative or NaN.
    #[error("a step costs {0}, but a cost must not be negative or NaN")]
    InvalidCost(f64),
    /// The heuristic's value is negative or NaN.
    #[error("the heuristic returned {0}, but an estimate must not be negative or NaN")]
    InvalidEstimate(f64),
    /// The answer depends on a sum that the cost type cannot hold.
    #[error("overflow: a path costs more than the cost type can hold; use a wider type")]
    Overflow,
    /// A step of the path is missing from `successors`.
    #[error(
        "a step of the path is missing from `successors`: they change between calls, or disagree \
         with the predecessors or the indexer; `check::path_problem` finds where"
    )]
    MissingStep,
    /// The problem's successors have failed. [`TryFromFn::try_search`](super::TryFromFn::try_search)
    /// gives their own error in place of this one.
    #[error("the problem's successors have failed")]
    SuccessorsFailed,
    /// An earlier run of this search panicked, and left an expansion half done.
    #[error("the search cannot go on, since an earlier run of it panicked")]
    Panicked,
    /// [`Search::next_goal`](super::Search::next_goal) was called with an engine that seeks only one.
    #[error("this engine cannot go on to another goal")]
    OneGoalOnly,
    /// The function given to [`Report::actions`](super::Report::actions) omits this step, from 0.
    #[error("the labelled successors omit step {0} of the path")]
    MissingAction(usize),
    /// This end is not a node of the graph.
    #[error("the {0} is not a node of the graph")]
    MissingNode(End),
    /// Landmarks keep their distances in arrays, and the problem has no indexer.
    #[error("landmarks need the states numbered: give the problem an `indexer`")]
    NoIndexer,
    /// There are more cheapest paths than a `u128` can count.
    #[error("overflow: there are more than {} cheapest paths", u128::MAX)]
    TooManyPaths,
    /// A cheapest path can go round a cycle for nothing, so there is no end of them to count.
    #[error("the cheapest paths cannot be counted: they pass a cycle of steps that cost nothing")]
    ZeroCostCycle,
    /// An engine's setting is out of range.
    #[error("{name} is {value}, but must be {allowed}")]
    #[non_exhaustive]
    InvalidSetting {
        /// The setting.
        name: &'static str,
        /// What it was set to.
        value: f64,
        /// What it may be.
        allowed: &'static str,
    },
    /// The search needs to number more states than fit in 32 bits.
    #[error("the search needs more than {} states", u32::MAX - 1)]
    TooManyStates,
    /// The system refused the memory that the search needs.
    #[error("not enough memory for the search")]
    OutOfMemory,
}

impl SearchError {
    /// Refuses an engine's setting: "`name` is `value`, but must be `allowed`".
    pub fn invalid_setting(name: &'static str, value: f64, allowed: &'static str) -> Self {
        Self::InvalidSetting { name, value, allowed }
    }
}

/// Why an [`Engine`](super::Engine) has to return without an answer. It passes each on with `?`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// The run has stopped. The search can be resumed.
    Stopped(StopReason),
    /// The search has failed for good.
    Failed(SearchError),
    /// Nothing is wrong. The context has something to see to, and then calls the engine again.
    Interrupted,
}

impl From<StopReason> for Halt {
    #[inline]
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<SearchError> for Halt {
    #[inline]
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}
