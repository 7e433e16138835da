//! Checks that a problem is the same backwards.

use std::collections::HashSet;

use super::path::{Fault, Survey};
use super::{Coverage, PathFault, differ};
use crate::search::{Cost, Reversible};

/// As [`path_problem`](super::path_problem), and checks that the predecessors mirror the successors
/// and that `goals` agrees with `is_goal`.
///
/// # Errors
///
/// The first [`PathFault`] found.
pub fn reversible_problem<P: Reversible>(problem: &P, states: usize) -> Result<Coverage, Fault<P>> {
    let survey = Survey::explore(problem, states)?;
    let mut goals = HashSet::new();
    for goal in problem.goals() {
        if !problem.is_goal(&goal) {
            return Err(PathFault::GoalsDiffer(goal));
        }
        goals.insert(goal);
    }
    for node in &survey.nodes[..survey.expanded] {
        let to = &node.state;
        if node.is_goal && !goals.contains(to) {
            return Err(PathFault::GoalsDiffer(to.clone()));
        }
        let unmirrored = |from: &P::State, cost, missing_from| {
            Err(PathFault::Unmirrored { from: from.clone(), to: to.clone(), cost, missing_from })
        };
        for &(from, cost) in &node.arrivals {
            let from = &survey.nodes[from].state;
            if !lists(problem.predecessors(to), from, cost) {
                return unmirrored(from, cost, "predecessors");
            }
        }
        for (from, cost) in problem.predecessors(to) {
            if !cost.is_infinite() && !lists(problem.successors(&from), to, cost) {
                return unmirrored(&from, cost, "successors");
            }
        }
    }
    survey.check_heuristic()
}

fn lists<State: Eq, C: Cost>(
    steps: impl IntoIterator<Item = (State, C)>,
    state: &State,
    cost: C,
) -> bool {
    let is_same = |own: C| own == cost || !differ(own.as_f64(), cost.as_f64(), 0.0);
    steps.into_iter().any(|(other, own)| other == *state && is_same(own))
}
