//! Checks that a problem is the same backwards.

use std::collections::{HashMap, HashSet};

use super::path::conclude;
use super::steps::StepSet;
use super::survey::{Fault, Survey};
use super::{PathCoverage, PathFault};
use crate::search::{Cost, Reversible};

/// As [`path_problem`](super::path_problem), and checks that the predecessors mirror the successors
/// and that `goals` agrees with `is_goal`.
///
/// # Errors
///
/// The first [`PathFault`] found.
pub fn reversible_problem<P: Reversible>(
    problem: &P,
    states: usize,
) -> Result<PathCoverage, Fault<P>> {
    let survey = Survey::explore(problem, states)?;
    let mut goals = HashSet::new();
    for goal in problem.goals() {
        if !problem.is_goal(&goal) {
            return Err(PathFault::GoalsDiffer(goal));
        }
        goals.insert(goal);
    }
    let mut successors = HashMap::new();
    for node in &survey.nodes[..survey.expanded] {
        let to = &node.state;
        if node.is_goal && !goals.contains(to) {
            return Err(PathFault::GoalsDiffer(to.clone()));
        }
        let unmirrored = |from: &P::State, cost, missing_from| {
            Err(PathFault::Unmirrored { from: from.clone(), to: to.clone(), cost, missing_from })
        };
        let listed = problem.predecessors(to).into_iter();
        let listed: Vec<_> = listed.filter(|step| !step.1.is_infinite()).collect();
        let predecessors = StepSet::new(listed.iter().cloned());
        for &(from, cost) in &node.arrivals {
            let from = &survey.nodes[from].state;
            if !predecessors.contains(from, cost) {
                return unmirrored(from, cost, "predecessors");
            }
        }
        for (from, cost) in listed {
            let steps = successors.entry(from.clone());
            let steps = steps.or_insert_with_key(|from| StepSet::new(problem.successors(from)));
            if !steps.contains(to, cost) {
                return unmirrored(&from, cost, "successors");
            }
        }
    }
    conclude(&survey)
}
