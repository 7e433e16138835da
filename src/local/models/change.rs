//! The optional closure with which a ready problem scores a move.

use crate::local::problem::{LocalSearchProblem, Trial};
use crate::local::score::Score;

/// How a ready problem scores a move of type `M` without making it: a closure given to `with_change`,
/// or [`NoChange`].
pub trait Change<M, S> {
    /// The score after `change`, or `None` to have the move made and scored in full.
    fn score_after(&self, state: &[usize], change: M, trial: Trial<'_, S>) -> Option<S>;
}

/// Has every move made and scored in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoChange;

impl<M, S> Change<M, S> for NoChange {
    #[inline]
    fn score_after(&self, _: &[usize], _: M, _: Trial<'_, S>) -> Option<S> {
        None
    }
}

impl<M, S: Score, F: Fn(&[usize], M, S) -> Option<S>> Change<M, S> for F {
    #[inline]
    fn score_after(&self, state: &[usize], change: M, trial: Trial<'_, S>) -> Option<S> {
        self(state, change, trial.current())
    }
}

/// The score of a move by `quick` if that gives one, and otherwise by making it.
#[inline]
pub(super) fn score_move<P: LocalSearchProblem<State = Vec<usize>, Move: Copy, Scratch = ()>>(
    problem: &P,
    quick: &impl Change<P::Move, P::Score>,
    state: &mut Vec<usize>,
    change: &P::Move,
    trial: Trial<'_, P::Score>,
) -> Option<P::Score> {
    quick.score_after(state, *change, trial).or_else(|| {
        let undo = problem.apply(state, change);
        let score = problem.score(state, &mut ());
        problem.apply(state, &undo);
        score
    })
}
