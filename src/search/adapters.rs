//! Problems made from closures, from pointers to problems, and from the wrappers.

use std::fmt;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use super::wrappers::{WithGoal, WithHeuristic, WithPredecessors, WithStarts, debug_as_name};
use super::{Cost, Indexer, Reversible, SearchProblem};

/// Writes the named methods of a problem as calls to the wrapped problem, `$inner`.
macro_rules! forward {
    ($this:ident => $inner:expr; $($method:ident),+) => { $(forward!(@$method $this $inner);)+ };
    (@space $this:ident $inner:expr) => {
        #[inline(always)]
        fn successors(&$this, state: &Self::State) -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
            $inner.successors(state)
        }
        #[inline(always)]
        fn indexer(&$this) -> Option<impl Indexer<Self::State>> { $inner.indexer() }
        #[inline(always)]
        fn has_failed(&$this) -> Option<bool> { $inner.has_failed() }
    };
    (@pruning $this:ident $inner:expr) => {
        #[inline(always)]
        fn successors_from(&$this, state: &Self::State, parent: Option<&Self::State>)
        -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
            $inner.successors_from(state, parent)
        }
    };
    (@is_goal $this:ident $inner:expr) => {
        #[inline(always)]
        fn is_goal(&$this, state: &Self::State) -> bool { $inner.is_goal(state) }
    };
    (@heuristic $this:ident $inner:expr) => {
        #[inline(always)]
        fn heuristic(&$this, state: &Self::State) -> Self::Cost { $inner.heuristic(state) }
    };
    (@starts $this:ident $inner:expr) => {
        #[inline(always)]
        fn start(&$this) -> Self::State { $inner.start() }
        #[inline(always)]
        fn starts(&$this) -> impl IntoIterator<Item = Self::State> { $inner.starts() }
    };
    (@reverse $this:ident $inner:expr) => {
        #[inline(always)]
        fn goals(&$this) -> impl IntoIterator<Item = Self::State> { $inner.goals() }
        #[inline(always)]
        fn predecessors(&$this, state: &Self::State) -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
            $inner.predecessors(state)
        }
    };
}

macro_rules! pointers_are_problems {
    ($($pointer:ty),+) => {$(
        impl<P: SearchProblem> SearchProblem for $pointer {
            type State = P::State;
            type Cost = P::Cost;
            forward!(self => (**self); space, pruning, is_goal, heuristic, starts);
        }

        impl<P: Reversible> Reversible for $pointer {
            forward!(self => (**self); reverse);
        }
    )+};
}

pointers_are_problems!(&P, Box<P>, Rc<P>, Arc<P>);

/// A problem from a start and two closures. Add a heuristic with
/// [`with_heuristic`](SearchProblem::with_heuristic).
///
/// If the successors can fail, use [`try_from_fn`](super::try_from_fn). A closure that returns a
/// `Result` of one step compiles here too, since a `Result` can be iterated, but an `Err` then passes
/// for a dead end.
///
/// ```
/// use searchwright::{SearchProblem, astar, from_fn};
///
/// let walk = from_fn(0_i32, |&n| [(n - 3, 1), (n + 7, 1)], |&n| n == 22)
///     .with_heuristic(|&n| n.abs_diff(22) / 7);
/// assert_eq!(astar(&walk)?.cost(), Some(6));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn from_fn<State, C, Successors, Steps, IsGoal>(
    start: State,
    successors: Successors,
    is_goal: IsGoal,
) -> FromFn<State, Successors, IsGoal>
where
    Successors: Fn(&State) -> Steps,
    Steps: IntoIterator<Item = (State, C)>,
    IsGoal: Fn(&State) -> bool,
{
    FromFn { start, successors, is_goal }
}

/// The problem that [`from_fn`] makes.
#[derive(Clone)]
pub struct FromFn<State, Successors, IsGoal> {
    start: State,
    successors: Successors,
    is_goal: IsGoal,
}

debug_as_name!(FromFn<A, B, C>);

impl<State, C, Successors, Steps, IsGoal> SearchProblem for FromFn<State, Successors, IsGoal>
where
    State: Clone + Eq + Hash,
    C: Cost,
    Successors: Fn(&State) -> Steps,
    Steps: IntoIterator<Item = (State, C)>,
    IsGoal: Fn(&State) -> bool,
{
    type State = State;
    type Cost = C;

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &State) -> impl IntoIterator<Item = (State, C)> {
        (self.successors)(state)
    }
}

impl<P: SearchProblem, Heuristic: Fn(&P::State) -> P::Cost> SearchProblem
    for WithHeuristic<P, Heuristic>
{
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; space, pruning, is_goal, starts);

    #[inline(always)]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        (self.heuristic)(state)
    }
}

impl<P: Reversible, Heuristic: Fn(&P::State) -> P::Cost> Reversible
    for WithHeuristic<P, Heuristic>
{
    forward!(self => self.problem; reverse);
}

impl<P: SearchProblem, IsGoal: Fn(&P::State) -> bool> SearchProblem for WithGoal<P, IsGoal> {
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; space, starts);

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        (self.is_goal)(state)
    }
}

impl<P: SearchProblem> SearchProblem for WithStarts<P, P::State> {
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; space, is_goal, heuristic);

    fn start(&self) -> P::State {
        self.starts.first().cloned().unwrap_or_else(|| self.problem.start())
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.starts.iter().cloned()
    }
}

impl<P: Reversible> Reversible for WithStarts<P, P::State> {
    forward!(self => self.problem; reverse);
}

impl<P: SearchProblem, Predecessors> SearchProblem for WithPredecessors<P, P::State, Predecessors> {
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; space, pruning, is_goal, heuristic, starts);
}

impl<P, Predecessors, Steps> Reversible for WithPredecessors<P, P::State, Predecessors>
where
    P: SearchProblem,
    Predecessors: Fn(&P::State) -> Steps,
    Steps: IntoIterator<Item = (P::State, P::Cost)>,
{
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.goals.iter().cloned()
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        (self.predecessors)(state)
    }
}
