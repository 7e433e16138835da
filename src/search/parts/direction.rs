//! Which steps of a problem an engine follows.

use crate::search::{Reversible, SearchProblem};

/// Where a [`Tree`](super::Tree) begins, and which steps it grows along.
pub trait Direction<P: SearchProblem>: Copy {
    /// Whether the steps run against the problem's own.
    const IS_BACKWARD: bool = false;

    /// Whether a step back to the parent must be offered too. It never improves a tree, so by default
    /// it may be left out.
    const STEPS_BACK: bool = false;

    /// The roots of the tree.
    #[inline]
    fn roots(self, problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.starts()
    }

    /// The steps from `state`, which was reached from `parent`.
    fn steps(
        self,
        problem: &P,
        state: &P::State,
        parent: Option<&P::State>,
    ) -> impl IntoIterator<Item = (P::State, P::Cost)>;
}

/// From the starts, along all [successors](SearchProblem::successors). It suits any engine.
#[derive(Clone, Copy, Debug)]
pub struct Forward;

impl<P: SearchProblem> Direction<P> for Forward {
    #[inline(always)]
    fn steps(
        self,
        problem: &P,
        state: &P::State,
        _: Option<&P::State>,
    ) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        problem.successors(state)
    }
}

/// From the starts, along [`successors_from`](SearchProblem::successors_from). It suits only an engine
/// that, before it gives up, expands each state by a cheapest path. Any other could miss the goal.
#[derive(Clone, Copy, Debug)]
pub struct Pruned;

impl<P: SearchProblem> Direction<P> for Pruned {
    #[inline(always)]
    fn steps(
        self,
        problem: &P,
        state: &P::State,
        parent: Option<&P::State>,
    ) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        problem.successors_from(state, parent)
    }
}

/// From the goals, along [predecessors](Reversible::predecessors).
#[derive(Clone, Copy, Debug)]
pub struct Backward;

impl<P: Reversible> Direction<P> for Backward {
    const IS_BACKWARD: bool = true;

    #[inline]
    fn roots(self, problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.goals()
    }

    #[inline(always)]
    fn steps(
        self,
        problem: &P,
        state: &P::State,
        _: Option<&P::State>,
    ) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        problem.predecessors(state)
    }
}
