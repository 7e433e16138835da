//! The traits that describe a path problem.

use std::hash::Hash;

use super::Cost;
use super::wrappers::{WithGoal, WithHeuristic, WithPredecessors, WithStarts};

/// A space of states joined by steps, with a start and a test for goals.
///
/// Every method must give the same answer each time that it is asked about the same state.
/// [`check::path_problem`](crate::check::path_problem) tests that, and the other contracts here.
///
/// ```
/// use searchwright::{SearchProblem, astar};
///
/// /// Reach a number from 1 by adding one or doubling.
/// struct Reach(u32);
///
/// impl SearchProblem for Reach {
///     type State = u32;
///     type Cost = u32;
///
///     fn start(&self) -> u32 { 1 }
///     fn is_goal(&self, n: &u32) -> bool { *n == self.0 }
///     fn successors(&self, n: &u32) -> impl IntoIterator<Item = (u32, u32)> {
///         [(n + 1, 1), (n * 2, 1)]
///     }
/// }
///
/// assert_eq!(astar(&Reach(100))?.cost(), Some(8));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a path search problem",
    note = "implement `SearchProblem` for it, or build a problem from closures with `searchwright::from_fn`"
)]
pub trait SearchProblem {
    /// Where the search can be. Equal states must have the same successors.
    type State: Clone + Eq + Hash;

    /// What a step costs: any primitive integer or float, `Duration`, or your own [`Cost`].
    type Cost: Cost;

    /// The state that paths begin at.
    fn start(&self) -> Self::State;

    /// Whether a path may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The states one step from `state`, each with the cost of that step.
    ///
    /// Return an array, an iterator or a `Vec`; the first two save an allocation. The order breaks
    /// ties. A negative or NaN cost is an error, and an infinite one means impassable.
    ///
    /// A large search may ask a few states early, so a state that is never expanded can be asked
    /// too. That state is reachable and no goal, and what it returns has no effect.
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::State, Self::Cost)>;

    /// An estimate of the cost from `state` to the nearest goal; zero by default.
    ///
    /// A* and IDA* find a cheapest path if this never overestimates. A negative or NaN estimate is
    /// an error, and an infinite one means that no goal can be reached from `state`. Integers have no
    /// infinity, and `MAX` would overflow: with them, leave dead ends out of the successors.
    #[inline]
    fn heuristic(&self, state: &Self::State) -> Self::Cost {
        let _ = state;
        Self::Cost::ZERO
    }

    /// Every state that a path may begin at; by default only [`start`](Self::start).
    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [self.start()]
    }

    /// The successors worth trying when `state` was reached from `parent` (`None` at a start). By
    /// default they are all of [`successors`](Self::successors).
    ///
    /// Override it to leave out steps that no cheapest path to a goal needs after that parent, such as
    /// undoing the last move. Only the engines that reach each state by a cheapest path can rely on
    /// that, so only they call it: Dijkstra's algorithm, A*, weighted A* and IDA*.
    #[inline(always)]
    fn successors_from(
        &self,
        state: &Self::State,
        parent: Option<&Self::State>,
    ) -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
        let _ = parent;
        self.successors(state)
    }

    /// A numbering of the states, which lets engines use arrays in place of a hash table.
    #[inline]
    fn indexer(&self) -> Option<impl Indexer<Self::State>> {
        None::<NoIndexer>
    }

    /// For a problem whose successors can fail, whether they have; by default `None`, for one whose
    /// successors cannot. [`try_from_fn`](super::try_from_fn) is the easy way to write such a problem.
    ///
    /// Engines ask after each call for successors, and end with
    /// [`SuccessorsFailed`](super::SearchError::SuccessorsFailed). Unless this is `None`, they never
    /// ask for successors ahead of need.
    #[inline]
    fn has_failed(&self) -> Option<bool> {
        None
    }

    /// This problem with another heuristic.
    fn with_heuristic<Heuristic>(self, heuristic: Heuristic) -> WithHeuristic<Self, Heuristic>
    where
        Self: Sized,
        Heuristic: Fn(&Self::State) -> Self::Cost,
    {
        WithHeuristic { problem: self, heuristic }
    }

    /// This problem with another test for goals. It has no heuristic and prunes nothing, since both
    /// were written for other goals.
    fn with_goal<IsGoal>(self, is_goal: IsGoal) -> WithGoal<Self, IsGoal>
    where
        Self: Sized,
        IsGoal: Fn(&Self::State) -> bool,
    {
        WithGoal { problem: self, is_goal }
    }

    /// This problem with `starts` in place of its own. [`start`](Self::start) gives the first, if there
    /// is one. It prunes nothing, since other starts have other cheapest paths.
    fn with_starts(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> WithStarts<Self, Self::State>
    where
        Self: Sized,
    {
        WithStarts { problem: self, starts: starts.into_iter().collect() }
    }

    /// This problem made [`Reversible`], from its goals and a function that gives predecessors.
    fn with_predecessors<Predecessors, Steps>(
        self,
        goals: impl IntoIterator<Item = Self::State>,
        predecessors: Predecessors,
    ) -> WithPredecessors<Self, Self::State, Predecessors>
    where
        Self: Sized,
        Predecessors: Fn(&Self::State) -> Steps,
        Steps: IntoIterator<Item = (Self::State, Self::Cost)>,
    {
        WithPredecessors { problem: self, goals: goals.into_iter().collect(), predecessors }
    }
}

/// A problem that can also be searched backwards from its goals, as bidirectional engines need.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    note = "implement `Reversible` for it, or call `.with_predecessors(goals, predecessors)` on it"
)]
pub trait Reversible: SearchProblem {
    /// Every state that [`is_goal`](SearchProblem::is_goal) accepts.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;

    /// The states that have `state` as a successor, each with the cost of that step.
    fn predecessors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::State, Self::Cost)>;
}

/// Numbers the states `0..count`, so that a search can keep them in arrays.
///
/// A search then takes a few bytes for each number, used or not, and stores no states. `count` must
/// be less than `u32::MAX`. A wrong numbering gives a panic or a wrong path, never undefined
/// behaviour; [`check::path_problem`](crate::check::path_problem) finds the state at fault.
///
/// ```
/// use searchwright::search::Indexer;
///
/// struct Board { width: usize, height: usize }
///
/// impl Indexer<(usize, usize)> for Board {
///     fn count(&self) -> usize { self.width * self.height }
///     fn index(&self, &(x, y): &(usize, usize)) -> usize { y * self.width + x }
///     fn state(&self, index: usize) -> (usize, usize) { (index % self.width, index / self.width) }
/// }
/// ```
pub trait Indexer<State> {
    /// One more than the largest index.
    fn count(&self) -> usize;

    /// The number of `state`, which no other state shares.
    fn index(&self, state: &State) -> usize;

    /// The state with this number. It is only called with numbers that `index` returned.
    fn state(&self, index: usize) -> State;
}

impl<State, I: Indexer<State>> Indexer<State> for &I {
    #[inline]
    fn count(&self) -> usize {
        (**self).count()
    }

    #[inline]
    fn index(&self, state: &State) -> usize {
        (**self).index(state)
    }

    #[inline]
    fn state(&self, index: usize) -> State {
        (**self).state(index)
    }
}

/// Has no values, so the compiler drops the dense half of an engine for problems without an indexer.
enum NoIndexer {}

impl<State> Indexer<State> for NoIndexer {
    fn count(&self) -> usize {
        match *self {}
    }

    fn index(&self, _: &State) -> usize {
        match *self {}
    }

    fn state(&self, _: usize) -> State {
        match *self {}
    }
}
