//! Checks a path problem.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::PathFault;
use super::rounding::differ;
use super::steps::StepSet;
use crate::search::{Cost, Indexer};
use crate::{SearchProblem, distances, from_fn};

/// Equal states with different hashes show only by comparing. This many states are compared with
/// all before them, and later ones with the latest few.
const COMPARED_WITH_ALL: usize = 2048;
const LATEST: usize = 64;

type Step<P> = (<P as SearchProblem>::State, <P as SearchProblem>::Cost);

pub(super) type Fault<P> = PathFault<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// How much of a problem passed a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PathCoverage {
    /// The states whose steps were checked.
    pub states: usize,
    /// Whether that is all that a search can reach.
    pub is_complete: bool,
}

/// Checks the first `states` states of a breadth-first search: their costs, heuristic, hashes and
/// indices, that they give the same answers twice, and that `successors_from` adds no step.
///
/// An overestimate shows as such if a goal is among those states, and otherwise as an inconsistency.
///
/// # Errors
///
/// The first [`PathFault`] found.
pub fn path_problem<P: SearchProblem>(
    problem: &P,
    states: usize,
) -> Result<PathCoverage, Fault<P>> {
    Survey::explore(problem, states)?.check_heuristic()
}

/// The part of a problem that has been explored.
pub(super) struct Survey<'p, P: SearchProblem> {
    problem: &'p P,
    pub(super) nodes: Vec<Node<P>>,
    by_hash: HashMap<u64, Vec<usize>>,
    pub(super) expanded: usize,
}

pub(super) struct Node<P: SearchProblem> {
    pub(super) state: P::State,
    pub(super) is_goal: bool,
    estimate: P::Cost,
    /// The passable steps that lead here, each with the node that it leaves.
    pub(super) arrivals: Vec<(usize, P::Cost)>,
}

impl<'p, P: SearchProblem> Survey<'p, P> {
    pub(super) fn explore(problem: &'p P, states: usize) -> Result<Self, Fault<P>> {
        let mut survey = Self { problem, nodes: Vec::new(), by_hash: HashMap::new(), expanded: 0 };
        problem.starts().into_iter().try_for_each(|start| survey.meet(start).map(drop))?;
        while survey.expanded < states.min(survey.nodes.len()) {
            // No engine looks beyond a goal.
            if !survey.nodes[survey.expanded].is_goal {
                survey.expand(survey.expanded)?;
            }
            survey.expanded += 1;
        }
        Ok(survey)
    }

    fn expand(&mut self, from: usize) -> Result<(), Fault<P>> {
        let state = self.nodes[from].state.clone();
        let steps = self.steps(&state)?;
        self.check_same_steps(&steps, &state)?;
        self.check_pruning(from, &steps)?;
        for (next, cost) in steps {
            let to = self.meet(next)?;
            self.nodes[to].arrivals.push((from, cost));
        }
        Ok(())
    }

    /// Checks that `successors_from` only leaves out some of the node's `steps`, after each of its
    /// first few parents.
    fn check_pruning(&self, node: usize, steps: &[Step<P>]) -> Result<(), Fault<P>> {
        let (Node { state, arrivals, .. }, all) = (&self.nodes[node], StepSet::new(steps.to_vec()));
        let parents = arrivals.iter().take(4).map(|&(parent, _)| Some(&self.nodes[parent].state));
        for parent in parents.chain(arrivals.is_empty().then_some(None)) {
            let mut kept = self.problem.successors_from(state, parent).into_iter();
            if let Some((to, cost)) = kept.find(|(to, c)| !c.is_infinite() && !all.contains(to, *c))
            {
                let (from, parent) = (state.clone(), parent.cloned());
                return Err(PathFault::ExtraStep { from, to, cost, parent });
            }
        }
        Ok(())
    }

    /// The passable steps from `state`.
    fn steps(&self, state: &P::State) -> Result<Vec<Step<P>>, Fault<P>> {
        let checked = |(to, cost): Step<P>| match cost.is_valid() {
            true => Ok((to, cost)),
            false => Err(PathFault::InvalidCost { from: state.clone(), to, cost }),
        };
        let steps = self.problem.successors(state).into_iter();
        steps.filter(|step| !step.1.is_infinite()).map(checked).collect()
    }

    /// Asks for the steps from `state` again. They may come in another order, as from a hash map.
    fn check_same_steps(&self, steps: &[Step<P>], state: &P::State) -> Result<(), Fault<P>> {
        let again = self.steps(state)?;
        let covers = |all: &[Step<P>], part: &[Step<P>]| {
            let all = StepSet::new(all.iter().cloned());
            part.iter().all(|(next, cost)| all.contains_exactly(next, *cost))
        };
        let is_same = again == steps || (covers(&again, steps) && covers(steps, &again));
        require(is_same, "successors", state)
    }

    /// The node of `state`, which is checked if it is new.
    fn meet(&mut self, state: P::State) -> Result<usize, Fault<P>> {
        let (estimate, is_goal) = (self.problem.heuristic(&state), self.problem.is_goal(&state));
        if !estimate.is_valid() {
            return Err(PathFault::InvalidEstimate { state, estimate });
        }
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&state);
        let alike = self.by_hash.entry(hash).or_default();
        let Some(&known) = alike.iter().find(|&&known| self.nodes[known].state == state) else {
            alike.push(self.nodes.len());
            self.check_identity(&state)?;
            require(self.problem.heuristic(&state) == estimate, "heuristic", &state)?;
            require(self.problem.is_goal(&state) == is_goal, "is_goal", &state)?;
            if is_goal && estimate > P::Cost::ZERO {
                return Err(PathFault::EstimateAtGoal { goal: state, estimate });
            }
            self.nodes.push(Node { state, is_goal, estimate, arrivals: Vec::new() });
            return Ok(self.nodes.len() - 1);
        };
        let node = &self.nodes[known];
        require(node.estimate == estimate, "heuristic", &state)?;
        require(node.is_goal == is_goal, "is_goal", &state)?;
        // An `Eq` that overlooks something shows at the first twin of a state, or soon after.
        if !is_goal && node.arrivals.len() < 4 {
            self.check_same_steps(&self.steps(&node.state)?, &state)?;
        }
        Ok(known)
    }

    /// Checks that a state with a new hash is new, and that its index is its own.
    fn check_identity(&self, state: &P::State) -> Result<(), Fault<P>> {
        require(state.clone() == *state, "clone", state)?;
        let count = self.nodes.len();
        let compared = &self.nodes[if count < COMPARED_WITH_ALL { 0 } else { count - LATEST }..];
        if let Some(twin) = compared.iter().find(|node| node.state == *state) {
            return Err(PathFault::HashDiffers(twin.state.clone(), state.clone()));
        }
        let Some(indexer) = self.problem.indexer() else { return Ok(()) };
        let (index, count) = (indexer.index(state), indexer.count());
        if index >= count {
            return Err(PathFault::IndexOutOfRange { state: state.clone(), index, count });
        }
        match indexer.state(index) {
            other if other == *state => Ok(()),
            other => Err(PathFault::IndexCollision { state: state.clone(), index, other }),
        }
    }

    pub(super) fn check_heuristic(&self) -> Result<PathCoverage, Fault<P>> {
        let steps = self.nodes.iter().flat_map(|to| to.arrivals.iter().map(move |step| (step, to)));
        for (&(from, cost), to) in steps {
            let from = &self.nodes[from];
            if to.estimate.checked_add(cost).is_some_and(|sum| exceeds(from.estimate, sum)) {
                // Every overestimate has an inconsistent step on its path.
                return Err(self.overestimate().unwrap_or_else(|| PathFault::Inconsistent {
                    from: from.state.clone(),
                    to: to.state.clone(),
                    cost,
                    estimates: [from.estimate, to.estimate],
                }));
            }
        }
        Ok(PathCoverage { states: self.expanded, is_complete: self.expanded == self.nodes.len() })
    }

    /// The first state whose estimate exceeds the cost of a known path to a goal.
    fn overestimate(&self) -> Option<Fault<P>> {
        let goals = (0..self.nodes.len()).filter(|&node| self.nodes[node].is_goal);
        let arrivals = |&node: &usize| self.nodes[node].arrivals.iter().copied();
        let backwards = from_fn(0, arrivals, |_| false).with_starts(goals);
        let to_goals = distances(&backwards).ok()?;
        self.nodes.iter().enumerate().find_map(|(node, &Node { estimate, .. })| {
            let cost = to_goals.cost_to(&node).filter(|&cost| exceeds(estimate, cost))?;
            let path = to_goals.path_to(&node)?.into_iter().rev();
            let path = path.map(|node| self.nodes[node].state.clone()).collect();
            Some(PathFault::Overestimate { path, estimate, cost })
        })
    }
}

fn exceeds<C: Cost>(estimate: C, cost: C) -> bool {
    estimate > cost && differ(estimate.as_f64(), cost.as_f64(), 0.0, C::EPSILON)
}

fn require<State: Clone, C>(
    is_stable: bool,
    method: &'static str,
    state: &State,
) -> Result<(), PathFault<State, C>> {
    if is_stable { Ok(()) } else { Err(PathFault::Unstable { method, state: state.clone() }) }
}
