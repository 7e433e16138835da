//! The counterexamples that the checks of a path problem return.

/// A mistake in a [`SearchProblem`](crate::SearchProblem), with the states that show it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PathFault<State, C> {
    /// A step's cost is negative or NaN.
    #[error("the step from {from:?} to {to:?} costs {cost:?}; a cost must not be negative or NaN")]
    InvalidCost {
        /// Where the step begins.
        from: State,
        /// Where it ends.
        to: State,
        /// Its cost.
        cost: C,
    },
    /// An estimate is negative or NaN.
    #[error("the estimate at {state:?} is {estimate:?}; it must not be negative or NaN")]
    InvalidEstimate {
        /// The state.
        state: State,
        /// The heuristic's value there.
        estimate: C,
    },
    /// The estimate at a goal is not zero.
    #[error("{goal:?} is a goal, so its estimate must be zero, not {estimate:?}")]
    EstimateAtGoal {
        /// The goal.
        goal: State,
        /// The heuristic's value there.
        estimate: C,
    },
    /// An estimate exceeds the cost of a real path, so A* and IDA* may miss the cheapest one. If
    /// it is infinite, they may find none.
    #[error(
        "the heuristic overestimates: it says {estimate:?} at the start of {path:?}, which reaches a goal for {cost:?}"
    )]
    Overestimate {
        /// From the state at fault to a goal.
        path: Vec<State>,
        /// The heuristic's value at its first state.
        estimate: C,
        /// Its cost.
        cost: C,
    },
    /// An estimate drops by more than a step costs, so A* may expand states again. This is reported
    /// only if nothing else is wrong, and A* is still right unless the heuristic overestimates.
    #[error("the heuristic is inconsistent: it falls from {:?} at {from:?} to {:?} at {to:?}, but that step costs {cost:?}", estimates[0], estimates[1])]
    Inconsistent {
        /// Where the step begins.
        from: State,
        /// Where it ends.
        to: State,
        /// Its cost.
        cost: C,
        /// The heuristic's values at `from` and at `to`.
        estimates: [C; 2],
    },
    /// Two states are equal, but their hashes are not.
    #[error("{0:?} equals {1:?}, but their hashes differ; `Hash` must use only what `Eq` does")]
    HashDiffers(State, State),
    /// A method answers differently for the same state, or for an equal one.
    #[error("`{method}` changes between calls for {state:?} or a state equal to it")]
    Unstable {
        /// `successors`, `heuristic`, `is_goal` or `clone`.
        method: &'static str,
        /// The state.
        state: State,
    },
    /// `successors_from` gives a step that `successors` does not.
    #[error(
        "after {parent:?}, `successors_from` steps from {from:?} to {to:?} at cost {cost:?}, but `successors` has no such step"
    )]
    ExtraStep {
        /// Where the step begins.
        from: State,
        /// Where it ends.
        to: State,
        /// Its cost.
        cost: C,
        /// The state before `from`.
        parent: Option<State>,
    },
    /// `successors_from` leaves out a step, and keeps no other way to a goal that is as cheap. An
    /// engine that prunes may then return a dearer path, or none.
    #[error(
        "after {parent:?}, `successors_from` leaves out the step from {from:?} to {to:?}, so a search can miss {path:?} and every other path of cost {cost:?}"
    )]
    PrunedPath {
        /// Where the step begins.
        from: State,
        /// Where it ends.
        to: State,
        /// The state before `from`, or `None` at a start.
        parent: Option<State>,
        /// A cheapest path to a goal, which takes that step.
        path: Vec<State>,
        /// The path's cost.
        cost: C,
    },
    /// An index is not below the indexer's count.
    #[error("{state:?} has index {index}, but the indexer's count is {count}")]
    IndexOutOfRange {
        /// The state.
        state: State,
        /// Its index.
        index: usize,
        /// The count.
        count: usize,
    },
    /// An index leads back to another state: two states share it, or `state` does not invert `index`.
    #[error("{state:?} has index {index}, but the indexer says that this is {other:?}")]
    IndexCollision {
        /// The state.
        state: State,
        /// Its index.
        index: usize,
        /// The state that the indexer gives for that index.
        other: State,
    },
    /// A step is among the successors and not the predecessors, or the reverse.
    #[error("the step from {from:?} to {to:?}, of cost {cost:?}, is missing from `{missing_from}`")]
    Unmirrored {
        /// Where the step begins.
        from: State,
        /// Where it ends.
        to: State,
        /// Its cost.
        cost: C,
        /// `successors` or `predecessors`.
        missing_from: &'static str,
    },
    /// `goals` and `is_goal` disagree.
    #[error("`goals` and `is_goal` disagree about {0:?}")]
    GoalsDiffer(State),
}
