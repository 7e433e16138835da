//! Checks a heuristic against the steps of a survey.

use super::PathFault;
use super::steps::exceeds;
use super::survey::{Fault, Node, Survey};
use crate::search::Cost;
use crate::{SearchProblem, distances, from_fn};

/// Checks that no estimate falls by more than a step costs.
pub(super) fn check<P: SearchProblem>(survey: &Survey<P>) -> Result<(), Fault<P>> {
    let steps = survey.nodes.iter().flat_map(|to| to.arrivals.iter().map(move |step| (step, to)));
    for (&(from, cost), to) in steps {
        let from = &survey.nodes[from];
        if to.estimate.checked_add(cost).is_some_and(|sum| exceeds(from.estimate, sum)) {
            // Every overestimate has an inconsistent step on its path.
            return Err(overestimate(survey).unwrap_or_else(|| PathFault::Inconsistent {
                from: from.state.clone(),
                to: to.state.clone(),
                cost,
                estimates: [from.estimate, to.estimate],
            }));
        }
    }
    Ok(())
}

/// The first state whose estimate exceeds the cost of a known path to a goal.
fn overestimate<P: SearchProblem>(survey: &Survey<P>) -> Option<Fault<P>> {
    let nodes = &survey.nodes;
    let goals = (0..nodes.len()).filter(|&node| nodes[node].is_goal);
    let arrivals = |&node: &usize| nodes[node].arrivals.iter().copied();
    let backwards = from_fn(0, arrivals, |_| false).with_starts(goals);
    let to_goals = distances(&backwards).ok()?;
    nodes.iter().enumerate().find_map(|(node, &Node { estimate, .. })| {
        let cost = to_goals.cost_to(&node).filter(|&cost| exceeds(estimate, cost))?;
        let path = survey.states(to_goals.path_to(&node)?.into_iter().rev());
        Some(PathFault::Overestimate { path, estimate, cost })
    })
}
