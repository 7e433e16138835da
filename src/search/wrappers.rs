//! The types that wrap a problem to replace one part of it. `adapters.rs` makes them problems.

use std::fmt;

/// The problem that [`with_heuristic`](super::SearchProblem::with_heuristic) makes.
#[derive(Clone)]
pub struct WithHeuristic<P, Heuristic> {
    pub(super) problem: P,
    pub(super) heuristic: Heuristic,
}

/// The problem that [`with_goal`](super::SearchProblem::with_goal) makes.
#[derive(Clone)]
pub struct WithGoal<P, IsGoal> {
    pub(super) problem: P,
    pub(super) is_goal: IsGoal,
}

/// The problem that [`with_starts`](super::SearchProblem::with_starts) makes.
#[derive(Clone, Debug)]
pub struct WithStarts<P, State> {
    pub(super) problem: P,
    pub(super) starts: Vec<State>,
}

/// The problem that [`with_predecessors`](super::SearchProblem::with_predecessors) makes.
#[derive(Clone)]
pub struct WithPredecessors<P, State, Predecessors> {
    pub(super) problem: P,
    pub(super) goals: Vec<State>,
    pub(super) predecessors: Predecessors,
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

pub(super) use debug_as_name;

debug_as_name!(WithGoal<A, B>, WithHeuristic<A, B>, WithPredecessors<A, B, C>);
