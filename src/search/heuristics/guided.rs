//! A query with the landmarks' estimate.

use std::fmt;

use super::pockets::Place;
use super::table::{Reach, Row, Table};
use super::values::larger;
use super::{Difference, Landmarks};
use crate::SearchProblem;
use crate::search::{Indexer, Reversible};

impl<C: Difference> Landmarks<C> {
    /// `query`, with the larger of its own estimate and the landmarks'.
    ///
    /// The query must be on the space that the landmarks were built for, and `goal` must be its only
    /// goal. If its indexer has another count, or `goal` is no goal of it, it gets no help. This
    /// allocates nothing.
    ///
    /// It also prunes dead ends that do not hold the goal, and states that are cut off from it. So most
    /// queries with no path end at once, and [`nearest`](crate::search::Report::nearest) is of no use.
    pub fn guide<P: SearchProblem<Cost = C>>(&self, query: P, goal: &P::State) -> Guided<'_, P> {
        let table = &self.table;
        let indexer = query.indexer().filter(|indexer| indexer.count() == table.index_count());
        let index = indexer.filter(|_| query.is_goal(goal)).map(|indexer| indexer.index(goal));
        let goal_row = index.and_then(|index| table.row(index));
        let goal_place = index.and_then(|index| self.places.get(index).copied());
        let goal = index.map(|index| table.reach(index));
        Guided { table, places: &self.places, query, goal, goal_row, goal_place }
    }
}

/// The problem that [`Landmarks::guide`] makes.
#[derive(Clone)]
pub struct Guided<'l, P: SearchProblem> {
    table: &'l Table<P::Cost>,
    places: &'l [Place],
    query: P,
    /// `None` if the landmarks do not apply to this query.
    goal: Option<Reach>,
    goal_row: Option<&'l Row<P::Cost>>,
    goal_place: Option<Place>,
}

impl<P: SearchProblem> Guided<'_, P> {
    #[inline]
    fn index(&self, state: &P::State) -> Option<usize> {
        self.query.indexer().map(|indexer| indexer.index(state))
    }
}

impl<P: SearchProblem<Cost: Difference>> SearchProblem for Guided<'_, P> {
    type State = P::State;
    type Cost = P::Cost;

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        let own = self.query.heuristic(state);
        let rows = self.goal_row.and_then(|goal| Some((self.table.row(self.index(state)?)?, goal)));
        rows.map_or(own, |(here, goal)| larger(own, self.table.estimate(here, goal)))
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.query.starts()
    }

    fn start(&self) -> P::State {
        self.query.start()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.query.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        self.query.successors(state)
    }

    #[inline(always)]
    fn successors_from(
        &self,
        state: &P::State,
        parent: Option<&P::State>,
    ) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        let steps = self.query.successors_from(state, parent).into_iter();
        let ends =
            self.goal_place.and_then(|goal| Some((*self.places.get(self.index(state)?)?, goal)));
        steps.filter(
            #[inline(always)]
            move |(next, _)| {
                let Some((goal, next)) = self.goal.zip(self.index(next)) else { return true };
                let place = ends.and_then(|ends| Some((self.places.get(next)?, ends)));
                !place.is_some_and(|(place, (from, goal))| place.is_dead_end(from, goal))
                    && !self.table.reach(next).rules_out(goal)
            },
        )
    }

    #[inline]
    fn has_failed(&self) -> Option<bool> {
        self.query.has_failed()
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<P::State>> {
        self.query.indexer()
    }
}

impl<P: Reversible<Cost: Difference>> Reversible for Guided<'_, P> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.query.goals()
    }

    #[inline]
    fn predecessors(&self, state: &P::State) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        self.query.predecessors(state)
    }
}

impl<P: SearchProblem> fmt::Debug for Guided<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guided").finish_non_exhaustive()
    }
}
