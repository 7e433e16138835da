//! Lazy iterators over the states that the starts reach: searches in which every state is a goal.

use std::cell::Cell;
use std::fmt;
use std::iter::FusedIterator;

use crate::search::parts::{Id, Label};
use crate::search::{
    Bfs, Context, Cost, Dfs, Dijkstra, Engine, Halt, Progress, Search, SearchError, SearchProblem,
    WithGoal,
};

/// A problem in which every state is a goal.
type Everything<P> = WithGoal<P, fn(&<P as SearchProblem>::State) -> bool>;

/// Every state that the starts reach, once each, with its distance. Goals and estimates play no part.
///
/// | `order` | Gives the states | With |
/// | --- | --- | --- |
/// | [`Bfs`] | by the fewest steps | those steps |
/// | [`Dfs`] | as a recursive search enters them | their depth in that search |
/// | [`Dijkstra`] | by the least cost | that cost |
///
/// States are expanded only as more are asked for, so the space may be endless. It takes
/// memory for every state discovered. An error, such as a negative cost, is the last item.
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
pub fn reachable<P: SearchProblem, O: Order<P>>(problem: P, order: O) -> Reachable<P, O> {
    let everything: Everything<P> = problem.with_goal(|_| true);
    let search = Search::new(everything, Visitor { order, latest: Cell::new(None) });
    Reachable { search, has_ended: false }
}

/// An engine whose order [`reachable`] can follow: [`Bfs`], [`Dfs`] or [`Dijkstra`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an order in which to visit the states of `{P}`",
    note = "use `Bfs`, `Dfs` or `Dijkstra`"
)]
pub trait Order<P: SearchProblem>: Engine<Everything<P>> {
    /// What comes with each state.
    type Distance;

    /// The distance of a state that is so many `steps` from a start, at this `cost` if the engine keeps
    /// costs.
    fn distance(steps: usize, cost: Option<P::Cost>) -> Self::Distance;
}

impl<P: SearchProblem> Order<P> for Bfs {
    type Distance = usize;

    fn distance(steps: usize, _: Option<P::Cost>) -> usize {
        steps
    }
}

impl<P: SearchProblem> Order<P> for Dfs {
    type Distance = usize;

    fn distance(steps: usize, _: Option<P::Cost>) -> usize {
        steps
    }
}

impl<P: SearchProblem> Order<P> for Dijkstra {
    type Distance = P::Cost;

    fn distance(_: usize, cost: Option<P::Cost>) -> P::Cost {
        cost.unwrap_or(Cost::ZERO)
    }
}

/// The iterator that [`reachable`] returns.
#[must_use = "iterators are lazy"]
pub struct Reachable<P: SearchProblem, O: Order<P>> {
    search: Search<Everything<P>, Visitor<P, O>>,
    has_ended: bool,
}

impl<P: SearchProblem, O: Order<P>> Reachable<P, O> {
    /// The path by which the iterator came to a state that it has given, both ends included.
    pub fn path_to(&self, state: &P::State) -> Option<Vec<P::State>> {
        self.search.path_to(state)
    }
}

impl<P: SearchProblem, O: Order<P>> Iterator for Reachable<P, O> {
    type Item = Result<(P::State, O::Distance), SearchError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let result = self.search.next_goal().and_then(|search| search.run().map(drop));
        let item = result.map(|()| self.search.engine().latest.take());
        self.has_ended = !matches!(item, Ok(Some(_)));
        item.transpose()
    }
}

impl<P: SearchProblem, O: Order<P>> FusedIterator for Reachable<P, O> {}

impl<P: SearchProblem, O: Order<P>> fmt::Debug for Reachable<P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").finish_non_exhaustive()
    }
}

/// The engine `O`, but it leaves each goal in a cell in place of tracing a path to it.
struct Visitor<P: SearchProblem, O: Order<P>> {
    order: O,
    latest: Cell<Option<(P::State, O::Distance)>>,
}

impl<P: SearchProblem, O: Order<P>> Engine<Everything<P>> for Visitor<P, O> {
    /// The engine's own, and the steps to each state that has been given, by id.
    type Memory = (O::Memory, Vec<u32>);

    fn begin(
        &self,
        problem: &Everything<P>,
        (memory, _): &mut Self::Memory,
        run: &mut impl Context<Everything<P>>,
    ) -> Result<(), SearchError> {
        self.order.begin(problem, memory, run)
    }

    #[inline]
    fn advance(
        &self,
        problem: &Everything<P>,
        (memory, depths): &mut Self::Memory,
        run: &mut impl Context<Everything<P>>,
    ) -> Result<Progress, Halt> {
        let progress = self.order.advance(problem, memory, run)?;
        if let Progress::Found(id) = progress {
            let label = self.order.label(memory, id).ok_or(SearchError::MissingStep)?;
            let depth = label.parent.map_or(0, |parent| depths[parent as usize] + 1);
            depths.resize(depths.len().max(id as usize + 1), 0);
            depths[id as usize] = depth;
            let distance = O::distance(depth as usize, label.cost);
            self.latest.set(Some((run.state(id).into_owned(), distance)));
        }
        Ok(progress)
    }

    fn label(&self, (memory, _): &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        self.order.label(memory, id)
    }

    #[inline]
    fn trace(
        &self,
        _: &Everything<P>,
        _: &Self::Memory,
        _: &impl Context<Everything<P>>,
        _: Id,
        _: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        Ok(Cost::ZERO)
    }
}
