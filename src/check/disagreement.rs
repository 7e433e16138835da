//! The counterexamples that comparing engines returns.

use std::fmt;

use crate::SearchError;

/// A path that one engine found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found<State, C> {
    /// The engine's name.
    pub engine: &'static str,
    /// The path, start and goal included.
    pub path: Vec<State>,
    /// Its cost, as the engine reported it.
    pub cost: C,
}

impl<State: fmt::Debug, C: fmt::Debug> fmt::Display for Found<State, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, path, cost } = self;
        write!(f, "{engine} finds {path:?} (steps {}, cost {cost:?})", path.len().saturating_sub(1))
    }
}

/// An answer that is illegal, or that another engine's answer disproves.
///
/// The cause is nearly always a broken contract in the problem, such as a heuristic that
/// overestimates. [`path_problem`](super::path_problem) then names it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Disagreement<State, C> {
    /// An engine returned an error.
    #[error("{engine} fails: {error}")]
    Failed {
        /// The engine's name.
        engine: &'static str,
        /// Its error.
        error: SearchError,
    },
    /// A path does not run from a start to a goal.
    #[error("{0}, which does not run from a start to a goal")]
    WrongEnds(Found<State, C>),
    /// A path takes a step that `successors` does not give.
    #[error("{found}, but `successors` has no step from {from:?} to {to:?}")]
    IllegalStep {
        /// The path.
        found: Found<State, C>,
        /// Where the step begins.
        from: State,
        /// Where it ends.
        to: State,
    },
    /// A path's steps do not add up to its cost.
    #[error("{found}, but its steps add up to {sum:?}")]
    WrongCost {
        /// The path.
        found: Found<State, C>,
        /// The sum of its steps, as `successors` gives them.
        sum: C,
    },
    /// One engine says that there is no path, and another finds one.
    #[error("{engine} says that there is no path, but {found}")]
    Solvability {
        /// The engine that says that there is none.
        engine: &'static str,
        /// The other's path.
        found: Found<State, C>,
    },
    /// An engine that promises the least cost is beaten.
    #[error("{beaten}, which should be cheapest, but {better}")]
    NotCheapest {
        /// Its path.
        beaten: Found<State, C>,
        /// A cheaper one.
        better: Found<State, C>,
    },
    /// An engine that promises the fewest steps is beaten.
    #[error("{beaten}, which should have the fewest steps, but {better}")]
    NotShortest {
        /// Its path.
        beaten: Found<State, C>,
        /// A shorter one.
        better: Found<State, C>,
    },
}
