//! Problems whose successors can fail.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;

use super::wrappers::debug_as_name;
use super::{Cost, SearchError, SearchProblem};

/// A problem whose successors return a `Result`, and may change what they capture.
///
/// Search it through [`try_search`](TryFromFn::try_search). The first error ends the search, and comes
/// back as it is. Successors are asked for only when they are needed: once for each expansion and, in
/// an engine that keeps no costs, once more for each step of the path. They must give the same steps
/// each time.
///
/// ```
/// use std::collections::HashMap;
/// use searchwright::search::TrySearchError;
/// use searchwright::{SearchProblem, astar, dijkstra, try_from_fn};
///
/// let pages = ["1 2", "3", "3", "x"];
/// let mut parsed = HashMap::new();
/// let mut links = |&page: &usize| {
///     let parse = || pages[page].split(' ').map(|to| Ok((to.parse()?, 1))).collect();
///     let links: &Result<Vec<(usize, u32)>, std::num::ParseIntError> =
///         parsed.entry(page).or_insert_with(parse);
///     links.clone()
/// };
///
/// let near = try_from_fn(0, &mut links, |&page| page == 3);
/// assert_eq!(near.try_search(dijkstra)?.cost(), Some(2));
///
/// let far = try_from_fn(0, &mut links, |&page| page == 4);
/// let failure = far.try_search(|far| astar(&far.with_heuristic(|_| 0))).unwrap_err();
/// assert_eq!(failure, TrySearchError::Successors("x".parse::<usize>().unwrap_err()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn try_from_fn<State, C, Successors, Steps, IsGoal, E>(
    start: State,
    successors: Successors,
    is_goal: IsGoal,
) -> TryFromFn<State, Successors, IsGoal, E>
where
    Successors: FnMut(&State) -> Result<Steps, E>,
    Steps: IntoIterator<Item = (State, C)>,
    IsGoal: Fn(&State) -> bool,
{
    TryFromFn { start, successors: RefCell::new(successors), is_goal, error: RefCell::new(None) }
}

/// The problem that [`try_from_fn`] makes.
pub struct TryFromFn<State, Successors, IsGoal, E> {
    start: State,
    successors: RefCell<Successors>,
    is_goal: IsGoal,
    /// The first failure since the last was taken.
    error: RefCell<Option<E>>,
}

debug_as_name!(TryFromFn<A, B, C, D>);

impl<State, Successors, IsGoal, E> TryFromFn<State, Successors, IsGoal, E> {
    /// Calls `search` on this problem: an engine's function such as [`bfs`](crate::bfs), or a closure
    /// that adds a heuristic, a budget or a workspace.
    ///
    /// # Errors
    ///
    /// The successors' own error if they fail, and otherwise any that `search` returns.
    pub fn try_search<'p, T>(
        &'p self,
        search: impl FnOnce(&'p Self) -> Result<T, SearchError>,
    ) -> Result<T, TrySearchError<E>> {
        let result = search(self);
        match self.error.take() {
            Some(error) => Err(TrySearchError::Successors(error)),
            None => result.map_err(TrySearchError::Search),
        }
    }
}

impl<State, C, Successors, Steps, IsGoal, E> SearchProblem
    for TryFromFn<State, Successors, IsGoal, E>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Successors: FnMut(&State) -> Result<Steps, E>,
    Steps: IntoIterator<Item = (State, C)>,
    IsGoal: Fn(&State) -> bool,
{
    type State = State;
    type Cost = C;

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &State) -> impl IntoIterator<Item = (State, C)> {
        let steps = (self.successors.borrow_mut())(state);
        let keep = |error| _ = self.error.borrow_mut().get_or_insert(error);
        steps.map_err(keep).into_iter().flatten()
    }

    #[inline]
    fn has_failed(&self) -> Option<bool> {
        Some(self.error.borrow().is_some())
    }
}

/// Why a search of a problem from [`try_from_fn`] cannot give an answer.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TrySearchError<E> {
    /// The successors returned this error.
    #[error(transparent)]
    Successors(E),
    /// The search itself failed.
    #[error(transparent)]
    Search(SearchError),
}
