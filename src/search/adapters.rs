//! Problems made from closures, and wrappers that replace one part of a problem.

use std::fmt;
use std::hash::Hash;

use super::{Cost, Indexer, Reversible, SearchProblem};

/// Writes the named methods of a problem as calls to the wrapped problem, `$inner`.
macro_rules! forward {
    ($this:ident => $inner:expr; $($method:ident),+) => { $(forward!(@$method $this $inner);)+ };
    (@steps $this:ident $inner:expr) => {
        #[inline(always)]
        fn start(&$this) -> Self::State { $inner.start() }
        #[inline(always)]
        fn successors(&$this, state: &Self::State) -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
            $inner.successors(state)
        }
        #[inline(always)]
        fn successors_from(&$this, state: &Self::State, parent: Option<&Self::State>)
        -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
            $inner.successors_from(state, parent)
        }
        #[inline(always)]
        fn indexer(&$this) -> Option<impl Indexer<Self::State>> { $inner.indexer() }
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
        #[inline]
        fn starts(&$this) -> impl IntoIterator<Item = Self::State> { $inner.starts() }
    };
    (@reverse $this:ident $inner:expr) => {
        #[inline]
        fn goals(&$this) -> impl IntoIterator<Item = Self::State> { $inner.goals() }
        #[inline(always)]
        fn predecessors(&$this, state: &Self::State) -> impl IntoIterator<Item = (Self::State, Self::Cost)> {
            $inner.predecessors(state)
        }
    };
}

/// Closures have no `Debug`, so a type that holds one shows only its name.
macro_rules! debug_as_name {
    ($($name:ident<$($parameter:ident),+>),+) => {$(
        impl<$($parameter),+> fmt::Debug for $name<$($parameter),+> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

debug_as_name!(FromFn<A, B, C>, WithGoal<A, B>, WithHeuristic<A, B>, WithPredecessors<A, B, C>);

impl<P: SearchProblem> SearchProblem for &P {
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => (**self); steps, is_goal, heuristic, starts);
}

impl<P: Reversible> Reversible for &P {
    forward!(self => (**self); reverse);
}

/// A problem from a start and two closures. Add a heuristic with
/// [`with_heuristic`](SearchProblem::with_heuristic).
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

/// The problem that [`SearchProblem::with_heuristic`] makes.
#[derive(Clone)]
pub struct WithHeuristic<P, Heuristic> {
    pub(super) problem: P,
    pub(super) heuristic: Heuristic,
}

impl<P: SearchProblem, Heuristic: Fn(&P::State) -> P::Cost> SearchProblem
    for WithHeuristic<P, Heuristic>
{
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; steps, is_goal, starts);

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

/// The problem that [`SearchProblem::with_goal`] makes.
#[derive(Clone)]
pub struct WithGoal<P, IsGoal> {
    pub(super) problem: P,
    pub(super) is_goal: IsGoal,
}

impl<P: SearchProblem, IsGoal: Fn(&P::State) -> bool> SearchProblem for WithGoal<P, IsGoal> {
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; steps, starts);

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        (self.is_goal)(state)
    }
}

/// The problem that [`SearchProblem::with_starts`] makes.
#[derive(Clone, Debug)]
pub struct WithStarts<P, State> {
    pub(super) problem: P,
    pub(super) starts: Vec<State>,
}

impl<P: SearchProblem> SearchProblem for WithStarts<P, P::State> {
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; steps, is_goal, heuristic);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.starts.iter().cloned()
    }
}

impl<P: Reversible> Reversible for WithStarts<P, P::State> {
    forward!(self => self.problem; reverse);
}

/// The problem that [`SearchProblem::with_predecessors`] makes.
#[derive(Clone)]
pub struct WithPredecessors<P, State, Predecessors> {
    pub(super) problem: P,
    pub(super) goals: Vec<State>,
    pub(super) predecessors: Predecessors,
}

impl<P: SearchProblem, Predecessors> SearchProblem for WithPredecessors<P, P::State, Predecessors> {
    type State = P::State;
    type Cost = P::Cost;
    forward!(self => self.problem; steps, is_goal, heuristic, starts);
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

/// One half of a bidirectional search: from the starts, or with `BACKWARD` from the goals.
///
/// Neither half prunes by parent, since the halves could then keep different paths and never meet.
pub(super) struct Half<'p, P, const BACKWARD: bool>(pub(super) &'p P);

/// Implements one direction of [`Half`].
macro_rules! half {
    ($backward:literal, $starts:ident, $successors:ident) => {
        impl<P: Reversible> SearchProblem for Half<'_, P, $backward> {
            type State = P::State;
            type Cost = P::Cost;

            fn start(&self) -> P::State {
                self.0.start()
            }

            fn starts(&self) -> impl IntoIterator<Item = P::State> {
                self.0.$starts()
            }

            /// A half ends by meeting the other.
            fn is_goal(&self, _: &P::State) -> bool {
                false
            }

            #[inline(always)]
            fn successors(
                &self,
                state: &P::State,
            ) -> impl IntoIterator<Item = (P::State, P::Cost)> {
                self.0.$successors(state)
            }
        }
    };
}

half!(false, starts, successors);
half!(true, goals, predecessors);
