//! What can go wrong in a local search.

/// Why a local search cannot give an answer.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LocalSearchError {
    /// A score is NaN or infinitely good.
    #[error("a state scores {0}, but a score must not be NaN or infinitely good")]
    InvalidScore(f64),
    /// Every initial state drawn so far is infeasible.
    #[error("no feasible state to start from, in {attempts} drawn from `initial`")]
    #[non_exhaustive]
    NoFeasibleState {
        /// How many were drawn.
        attempts: u64,
    },
    /// The state given as the start is infeasible.
    #[error("the state given as the start is infeasible")]
    InfeasibleStart,
    /// The engine needs moves, and the problem has neither of the methods that give them.
    #[error("the problem has no moves to search with; write `moves` or `random_move`")]
    MovesNotWritten,
    /// Scored afresh, a state does not have the score that its moves added up to.
    #[error(
        "a state does not have the score that its moves added up to: `score_move` or the \
         undoing of a move is wrong; `check::local_problem` finds where"
    )]
    InconsistentScore,
    /// A setting is out of range.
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
    /// The system refused to start the threads asked for.
    #[error("the system refused to start {0} threads")]
    Threads(usize),
}

impl LocalSearchError {
    /// For an engine's [`begin`](super::Engine::begin): refuses the setting `name`, which has this
    /// `value` and must be as `allowed` says, unless it `is_valid`.
    ///
    /// # Errors
    ///
    /// [`InvalidSetting`](Self::InvalidSetting), if it is not.
    pub fn require(
        is_valid: bool,
        name: &'static str,
        value: f64,
        allowed: &'static str,
    ) -> Result<(), Self> {
        if is_valid { Ok(()) } else { Err(Self::InvalidSetting { name, value, allowed }) }
    }
}

/// Refuses a count of zero.
#[inline]
pub(super) fn require_some(name: &'static str, count: u64) -> Result<(), LocalSearchError> {
    LocalSearchError::require(count > 0, name, count as f64, "at least 1")
}
