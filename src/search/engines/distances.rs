//! Distances from the start to everything reachable.

use std::borrow::{Borrow, BorrowMut};

use super::best_first::BestFirst;
use crate::search::labels::Labels;
use crate::search::store::{Hashed, Id};
use crate::search::weighted::{Policy, Weighted};
use crate::search::workspace::Buffers;
use crate::search::{Cost, Indexer, Observer, Search, SearchError, SearchProblem, Workspace};

/// Dijkstra's algorithm with no goal: it settles every reachable state, cheapest first, and ends
/// with [`Outcome::Complete`](crate::search::Outcome::Complete).
///
/// Read the answers from the [`Search`], with [`cost_to`](Search::cost_to),
/// [`path_to`](Search::path_to) and [`settled`](Search::settled). They are final even after a stop,
/// so a budget's [`cost`](crate::Budget::cost) gives everything within a radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Distances;

/// Finds the cheapest path from the start to every reachable state. See [`Distances`].
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{distances, from_fn};
///
/// let clock = from_fn(0, |&hour| [((hour + 3) % 12, 1)], |_| false);
/// let from_noon = distances(&clock)?;
/// assert_eq!(from_noon.cost_to(&9), Some(3));
/// assert_eq!(from_noon.path_to(&6), Some(vec![0, 3, 6]));
/// assert_eq!(from_noon.cost_to(&1), None);
/// assert_eq!(from_noon.settled().count(), 4);
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn distances<P: SearchProblem>(problem: &P) -> Result<Search<&P, Distances>, SearchError> {
    let mut search = Search::new(problem, Distances);
    search.run()?;
    Ok(search)
}

impl<P, O, W> Search<P, Distances, O, W>
where
    P: SearchProblem,
    O: Observer<P::State>,
    W: BorrowMut<Workspace<P::State, P::Cost>>,
{
    /// The cost of the cheapest path to `state`, if the search has settled it.
    pub fn cost_to(&self, state: &P::State) -> Option<P::Cost> {
        self.settled_id(state).map(|id| self.labels().cost(id))
    }

    /// The cheapest path to `state`, both ends included, if the search has settled it.
    pub fn path_to(&self, state: &P::State) -> Option<Vec<P::State>> {
        let mut path: Vec<_> =
            self.labels().ancestors(self.settled_id(state)?).map(|id| self.state(id)).collect();
        path.reverse();
        Some(path)
    }

    /// Every settled state with its cost, in no particular order.
    pub fn settled(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        let ids = self.labels().expanded().take(self.stats().expanded as usize);
        ids.map(|id| (self.state(id), self.labels().cost(id)))
    }

    fn labels(&self) -> &Labels<P::Cost> {
        &Borrow::<Workspace<_, _>>::borrow(&self.workspace).buffers.weighted.labels
    }

    fn table(&self) -> &Hashed<P::State, P::Cost> {
        &Borrow::<Workspace<_, _>>::borrow(&self.workspace).table
    }

    fn settled_id(&self, state: &P::State) -> Option<Id> {
        let id = match self.problem.indexer() {
            Some(indexer) => Id::try_from(indexer.index(state)).ok()?,
            None => self.table().find(state)?,
        };
        let is_settled =
            self.has_begun() && self.labels().has_seen(id) && self.labels().is_expanded(id);
        // A state outside the space may share its index with one inside.
        (is_settled && (self.problem.indexer().is_none() || self.state(id) == *state)).then_some(id)
    }

    fn state(&self, id: Id) -> P::State {
        self.problem
            .indexer()
            .map_or_else(|| self.table().state(id).clone(), |indexer| indexer.state(id as usize))
    }
}

impl BestFirst for Distances {}

impl<C: Cost> Policy<C> for Distances {
    type Key = C;
    const IS_INFORMED: bool = false;
    const SEEKS_GOAL: bool = false;

    #[inline(always)]
    fn key(&self, cost: C, _: C) -> Option<C> {
        Some(cost)
    }

    #[inline(always)]
    fn progress<State>(buffers: &mut Buffers<State, C>) -> &mut Weighted<C, C> {
        &mut buffers.weighted
    }
}
