//! Checks a path problem.

use super::survey::{Fault, Survey};
use super::{estimates, pruning};
use crate::SearchProblem;

/// How much of a problem passed a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PathCoverage {
    /// The states whose steps were checked.
    pub states: usize,
    /// Whether that is all that a search can reach.
    pub is_complete: bool,
    /// Whether the check met a goal. Without one it cannot tell what pruning loses, and if the check
    /// is complete too, the problem has no path.
    pub has_goal: bool,
}

/// Checks the first `states` states of a breadth-first search: their costs, heuristic, hashes and
/// indices, that they and the states equal to them give the same answers, and that
/// `successors_from` neither adds a step nor loses the cheapest path.
///
/// An overestimate shows as such if a goal is among those states, and otherwise as an inconsistency.
/// Pruning is tried under many orders of ties, as an engine keeps only one of a state's equally
/// cheap parents.
///
/// # Errors
///
/// The first [`PathFault`](super::PathFault) found.
pub fn path_problem<P: SearchProblem>(
    problem: &P,
    states: usize,
) -> Result<PathCoverage, Fault<P>> {
    conclude(&Survey::explore(problem, states)?)
}

/// The checks that need all of the survey.
pub(super) fn conclude<P: SearchProblem>(survey: &Survey<P>) -> Result<PathCoverage, Fault<P>> {
    pruning::check(survey)?;
    estimates::check(survey)?;
    Ok(PathCoverage {
        states: survey.expanded,
        is_complete: survey.expanded == survey.nodes.len(),
        has_goal: survey.nodes.iter().any(|node| node.is_goal),
    })
}
