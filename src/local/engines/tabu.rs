//! Tabu search.

use super::tabu_walk::TabuWalk;
use crate::local::context::Context;
use crate::local::driver::solve;
use crate::local::engine::{Engine, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::report::Report;

/// Tabu search: always makes the best move, even a worse one, but may not undo a recent move.
///
/// What is forbidden is every move that [touches](LocalSearchProblem::touches) what the undoing would,
/// or if the problem names nothing, the move that [`apply`](LocalSearchProblem::apply) returns. A move
/// that gives the best score yet is always allowed. If every feasible move is forbidden, all are freed.
///
/// Where a state has more than 8,192 moves, it looks at only some: it carries on down the list from
/// where it was, until it has an improving move or has seen 65,536 or more.
///
/// - **Finds** a local optimum, and then walks on to others.
/// - **Ties:** drawn at random.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** `PartialEq` for states and moves. Without `touches`, the move that undoes another must
///   equal one that is listed. A move that changes nothing is passed over.
/// - **Takes** memory for three states and the moves from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Tabu {
    tenure: Option<u64>,
    sample: Option<u64>,
}

impl Tabu {
    /// Tabu search whose tenure adapts: it grows while the search circles, and shrinks otherwise. A
    /// search that only ever makes tiny changes is shaken with some random moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forbids the undoing of each move for exactly this many moves.
    pub fn tenure(mut self, moves: u64) -> Self {
        self.tenure = Some(moves);
        self
    }

    /// Looks at this many random moves from each state, and not at all its moves.
    pub fn sample(mut self, moves: u64) -> Self {
        self.sample = Some(moves);
        self
    }
}

/// Runs tabu search for 1,000,000 evaluations. See [`Tabu`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// let report = searchwright::tabu_search(&Sort(6), 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn tabu_search<P: LocalSearchProblem<State: PartialEq, Move: PartialEq>>(
    problem: &P,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    solve(problem, Tabu::new(), seed)
}

impl<P: LocalSearchProblem<State: PartialEq, Move: PartialEq>> Engine<P> for Tabu {
    type Memory = TabuWalk<P::State, P::Move, P::Score>;

    fn begin(&self, _: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        TabuWalk::new(self.sample)
    }

    #[inline(always)]
    fn advance(
        &self,
        walk: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        Ok(walk.advance(run, self.tenure, P::Move::eq, Some(P::State::eq)))
    }
}
