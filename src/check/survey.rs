//! Explores a path problem, and checks each state and step as it meets them.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rand::seq::IndexedRandom;

use super::PathFault;
use super::steps::StepSet;
use crate::search::{Cost, Indexer};
use crate::{SearchProblem, seeded_rng};

/// Equal states with different hashes show only by comparing. This many states are compared with
/// all before them, and later ones with the latest few.
const COMPARED_WITH_ALL: usize = 2048;
const LATEST: usize = 64;

/// The steps of one random walk. There is a walk for every so many states.
const WALK_STEPS: usize = 200;
const STATES_PER_WALK: usize = 32;

type Step<P> = (<P as SearchProblem>::State, <P as SearchProblem>::Cost);

pub(super) type Fault<P> = PathFault<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// The part of a problem that has been explored.
pub(super) struct Survey<'p, P: SearchProblem> {
    pub(super) problem: &'p P,
    /// In breadth-first order.
    pub(super) nodes: Vec<Node<P>>,
    by_hash: HashMap<u64, Vec<usize>>,
    /// How many of the first nodes are starts.
    pub(super) starts: usize,
    /// How many of the first nodes have had their steps followed.
    pub(super) expanded: usize,
}

pub(super) struct Node<P: SearchProblem> {
    pub(super) state: P::State,
    pub(super) is_goal: bool,
    pub(super) estimate: P::Cost,
    /// The passable steps from here, each with the node that it enters.
    pub(super) departures: Vec<(usize, P::Cost)>,
    /// The passable steps that lead here, each with the node that it leaves.
    pub(super) arrivals: Vec<(usize, P::Cost)>,
}

impl<'p, P: SearchProblem> Survey<'p, P> {
    pub(super) fn explore(problem: &'p P, states: usize) -> Result<Self, Fault<P>> {
        let mut survey =
            Self { problem, nodes: Vec::new(), by_hash: HashMap::new(), starts: 0, expanded: 0 };
        problem.starts().into_iter().try_for_each(|start| survey.meet(start).map(drop))?;
        survey.starts = survey.nodes.len();
        while survey.expanded < states.min(survey.nodes.len()) {
            // No engine looks beyond a goal.
            if !survey.nodes[survey.expanded].is_goal {
                survey.expand(survey.expanded)?;
            }
            survey.expanded += 1;
        }
        survey.check_twins()?;
        Ok(survey)
    }

    /// The node of `state`, if it has been met.
    pub(super) fn find(&self, state: &P::State) -> Option<usize> {
        let alike = self.by_hash.get(&hash(state))?;
        alike.iter().copied().find(|&node| self.nodes[node].state == *state)
    }

    /// The states of these nodes.
    pub(super) fn states(&self, nodes: impl IntoIterator<Item = usize>) -> Vec<P::State> {
        nodes.into_iter().map(|node| self.nodes[node].state.clone()).collect()
    }

    /// Walks at random, through states equal to those met. A search drops such twins, so if `Eq`
    /// overlooks a key in hand, only a walk carries that key back to its door.
    fn check_twins(&self) -> Result<(), Fault<P>> {
        let mut rng = seeded_rng(0, 0);
        let starts = self.nodes[..self.starts].iter().cycle();
        for start in starts.take(8 + self.expanded / STATES_PER_WALK) {
            let mut state = start.state.clone();
            for _ in 0..WALK_STEPS {
                let Some(node) = self.find(&state).filter(|&node| node < self.expanded) else {
                    break;
                };
                self.check_same_verdicts(node, &state)?;
                if self.nodes[node].is_goal {
                    break;
                }
                self.check_same_steps(&self.steps(&self.nodes[node].state)?, &state)?;
                let steps = self.steps(&state)?;
                let Some((next, _)) = steps.choose(&mut rng) else { break };
                state = next.clone();
            }
        }
        Ok(())
    }

    fn expand(&mut self, from: usize) -> Result<(), Fault<P>> {
        let state = self.nodes[from].state.clone();
        let steps = self.steps(&state)?;
        self.check_same_steps(&steps, &state)?;
        self.check_no_extra_step(from, &steps)?;
        for (next, cost) in steps {
            let to = self.meet(next)?;
            self.nodes[from].departures.push((to, cost));
            self.nodes[to].arrivals.push((from, cost));
        }
        Ok(())
    }

    /// Checks that `successors_from` only leaves out some of the node's `steps`, after each of its
    /// first few parents.
    fn check_no_extra_step(&self, node: usize, steps: &[Step<P>]) -> Result<(), Fault<P>> {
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

    /// Asks again for the estimate and the goal test of `node`, by way of a `state` equal to its own.
    fn check_same_verdicts(&self, node: usize, state: &P::State) -> Result<(), Fault<P>> {
        require(self.problem.heuristic(state) == self.nodes[node].estimate, "heuristic", state)?;
        require(self.problem.is_goal(state) == self.nodes[node].is_goal, "is_goal", state)
    }

    /// The node of `state`, which is checked against it, or added.
    fn meet(&mut self, state: P::State) -> Result<usize, Fault<P>> {
        let Some(known) = self.find(&state) else { return self.add(state) };
        self.check_same_verdicts(known, &state)?;
        let node = &self.nodes[known];
        // An `Eq` that overlooks something often shows at one of the first twins of a state.
        if !node.is_goal && node.arrivals.len() < 4 {
            self.check_same_steps(&self.steps(&node.state)?, &state)?;
        }
        Ok(known)
    }

    fn add(&mut self, state: P::State) -> Result<usize, Fault<P>> {
        let (estimate, is_goal) = (self.problem.heuristic(&state), self.problem.is_goal(&state));
        if !estimate.is_valid() {
            return Err(PathFault::InvalidEstimate { state, estimate });
        }
        self.check_identity(&state)?;
        if is_goal && estimate > P::Cost::ZERO {
            return Err(PathFault::EstimateAtGoal { goal: state, estimate });
        }
        let node = self.nodes.len();
        self.by_hash.entry(hash(&state)).or_default().push(node);
        let (departures, arrivals) = (Vec::new(), Vec::new());
        self.nodes.push(Node { state, is_goal, estimate, departures, arrivals });
        self.check_same_verdicts(node, &self.nodes[node].state)?;
        Ok(node)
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
}

fn hash(state: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
}

fn require<State: Clone, C>(
    is_stable: bool,
    method: &'static str,
    state: &State,
) -> Result<(), PathFault<State, C>> {
    if is_stable { Ok(()) } else { Err(PathFault::Unstable { method, state: state.clone() }) }
}
