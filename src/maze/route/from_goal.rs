//! A route searched backwards, which tells every cell its next step to the goal.

use super::Route;
use crate::SearchProblem;
use crate::search::{Indexer, Reversible};

/// The problem that [`Route::from_goal`] makes.
#[derive(Clone, Copy, Debug)]
pub struct FromGoal<R>(R);

impl<G, M> Route<G, M>
where
    Self: Reversible,
{
    /// This route from its goal back to its start, with each step costing what it does forwards.
    ///
    /// In a search of it by [`Distances`](crate::search::Distances), the cost of a cell is what the
    /// way from there to the goal costs, and its parent is its next step. So one search serves every
    /// unit that has this goal. It has no estimate.
    pub fn from_goal(self) -> FromGoal<Self> {
        FromGoal(self)
    }
}

impl<R> FromGoal<R> {
    /// The route, for converting cells.
    #[inline]
    pub fn route(&self) -> &R {
        &self.0
    }
}

impl<G, M> SearchProblem for FromGoal<Route<G, M>>
where
    Route<G, M>: Reversible<State = super::CellIndex>,
{
    type State = super::CellIndex;
    type Cost = <Route<G, M> as SearchProblem>::Cost;

    fn start(&self) -> Self::State {
        let Self(forward) = self;
        forward.goal
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        *state == self.0.start
    }

    #[inline]
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
        self.0.predecessors(state)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<Self::State>> {
        self.0.indexer()
    }
}
