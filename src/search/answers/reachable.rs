//! Lazy iterators over the states that the starts reach.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;

use super::visitor::{Order, Visitor};
use crate::search::{Search, SearchError, SearchProblem};

/// Every state that the starts reach, once each, with its distance. Goals and estimates play no part.
///
/// | `order` | Gives the states | With |
/// | --- | --- | --- |
/// | [`Bfs`](crate::search::Bfs) | by the fewest steps | those steps |
/// | [`Dfs`](crate::search::Dfs) | as a recursive search enters them | their depth in that search |
/// | [`Dijkstra`](crate::search::Dijkstra) | by the least cost | that cost |
///
/// States are expanded only as more are asked for, so the space may be endless. For speed it works
/// ahead by a sixteenth of the states given so far, and at most 256. It takes memory for every state
/// discovered. An error, such as a negative cost, is the last item, and comes only in its turn.
///
/// # Example
///
/// ```
/// use searchwright::search::{Bfs, Dijkstra};
/// use searchwright::{from_fn, reachable};
///
/// let numbers = from_fn(1, |&n| [(n * 2, 5), (n * 3, 1)], |_| false);
/// let by_steps: Vec<_> = reachable(&numbers, Bfs).take(4).collect::<Result<_, _>>()?;
/// assert_eq!(by_steps, [(1, 0), (2, 1), (3, 1), (4, 2)]);
/// let by_cost: Vec<_> = reachable(&numbers, Dijkstra).take(3).collect::<Result<_, _>>()?;
/// assert_eq!(by_cost, [(1, 0), (3, 1), (9, 2)]);
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn reachable<P: SearchProblem, O: Order<P::Cost>>(problem: P, order: O) -> Reachable<P, O> {
    let visitor = Visitor { _order: order, visits: RefCell::default() };
    Reachable { search: Search::new(problem, visitor), ready: VecDeque::new(), has_ended: false }
}

/// The iterator that [`reachable`] returns.
#[must_use = "iterators are lazy"]
pub struct Reachable<P: SearchProblem, O: Order<P::Cost>> {
    search: Search<P, Visitor<P::State, O, O::Distance>>,
    ready: VecDeque<(P::State, O::Distance)>,
    has_ended: bool,
}

impl<P: SearchProblem, O: Order<P::Cost>> Reachable<P, O> {
    /// The path by which the iterator came to a state that it has given, both ends included.
    pub fn path_to(&self, state: &P::State) -> Option<Vec<P::State>> {
        self.search.path_to(state)
    }

    /// A search that has failed fails again, so an error can wait until the states before it are given.
    fn refill(&mut self) -> Result<(), SearchError> {
        let result = self.search.run().map(drop);
        std::mem::swap(&mut self.ready, &mut self.search.engine().visits.borrow_mut());
        self.has_ended = self.ready.is_empty();
        if self.has_ended { result } else { Ok(()) }
    }
}

impl<P: SearchProblem, O: Order<P::Cost>> Iterator for Reachable<P, O> {
    type Item = Result<(P::State, O::Distance), SearchError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty()
            && !self.has_ended
            && let Err(error) = self.refill()
        {
            return Some(Err(error));
        }
        self.ready.pop_front().map(Ok)
    }
}

impl<P: SearchProblem, O: Order<P::Cost>> FusedIterator for Reachable<P, O> {}

impl<P: SearchProblem, O: Order<P::Cost>> fmt::Debug for Reachable<P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").finish_non_exhaustive()
    }
}
