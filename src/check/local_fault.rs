//! The counterexamples that the check of a local search problem returns.

use crate::local::Score;

/// A mistake in a [`LocalSearchProblem`](crate::LocalSearchProblem), with the state and the move that
/// show it. A score of `None` means infeasible.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LocalFault<State, Move, S: Score> {
    /// Every initial state drawn is infeasible.
    #[error("no state drawn from `initial` is feasible")]
    NoFeasibleState,
    /// No initial state has a move.
    #[error("no initial state has a move; write `moves` or `random_move`")]
    NoMoves,
    /// [`Score::as_f64`] reverses the order of two scores.
    #[error("`as_f64` reverses the order of the scores {0:?} and {1:?}")]
    Misordered(S, S),
    /// A score is NaN or infinitely good.
    #[error("{state:?} scores {score:?}; a score must not be NaN or infinitely good")]
    InvalidScore {
        /// The state.
        state: State,
        /// Its score.
        score: S,
    },
    /// A state's score changes between calls, or with what the scratch space holds.
    #[error("{state:?} scores {:?} and then {:?}", scores[0], scores[1])]
    UnstableScore {
        /// The state.
        state: State,
        /// With scratch space that is in use, and with fresh.
        scores: [Option<S>; 2],
    },
    /// The move that `apply` returns does not restore the state, or `score_move` leaves it changed.
    #[error("after `{method}` of the move {change:?}, {state:?} is not restored, but is {after:?}")]
    NotRestored {
        /// `apply`, for applying and undoing, or `score_move`.
        method: &'static str,
        /// The state before the move.
        state: State,
        /// The move.
        change: Move,
        /// What should have been that state again.
        after: State,
    },
    /// `score_move` disagrees with making the move and scoring the result.
    #[error(
        "for the move {change:?} from {state:?}, `score_move` gives {}, but making it gives {}",
        describe(*score, *reported),
        describe(*score, *actual)
    )]
    WrongDelta {
        /// The state before the move.
        state: State,
        /// The move.
        change: Move,
        /// The score before the move.
        score: S,
        /// The score after it, by `score_move`.
        reported: Option<S>,
        /// The true score after it.
        actual: Option<S>,
    },
}

fn describe<S: Score>(old: S, new: Option<S>) -> String {
    let scored = |new: S| format!("{new:?} (a change of {})", new.as_f64() - old.as_f64());
    new.map_or("an infeasible state".to_owned(), scored)
}
