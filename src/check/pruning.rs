//! Checks that `successors_from` keeps a cheapest path.
//!
//! No single step can be judged alone, since pruning may keep one of many equally cheap paths. So
//! this searches as an engine that prunes would, and sees whether it arrives. Such an engine keeps
//! one of a state's cheapest parents, and ties decide which; each trial breaks them at random.

use rand::RngExt;

use super::PathFault;
use super::steps::exceeds;
use super::survey::{Fault, Survey};
use crate::search::{Cost, Distances, Search};
use crate::{Budget, SearchProblem, dijkstra, from_fn, seeded_rng};

const TRIALS: u64 = 16;

/// How a trial reached a node.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Never,
    Start,
    From(usize),
}

/// What a search with no pruning finds in the survey.
struct Unpruned<C> {
    /// A cheapest path to a goal.
    path: Vec<usize>,
    cost: C,
    /// The least cost of each node, or the path's cost if that is less.
    costs: Vec<C>,
}

pub(super) fn check<P: SearchProblem>(survey: &Survey<P>) -> Result<(), Fault<P>> {
    let Some(unpruned) = search_unpruned(survey) else { return Ok(()) };
    let failure = (0..TRIALS).find_map(|trial| search_pruned(survey, &unpruned.costs, trial).err());
    failure.map_or(Ok(()), |arrivals| Err(counterexample(survey, &unpruned, &arrivals)))
}

/// `None` if there is no path to lose.
fn search_unpruned<P: SearchProblem>(survey: &Survey<P>) -> Option<Unpruned<P::Cost>> {
    let departures = |&node: &usize| survey.nodes[node].departures.iter().copied();
    let is_goal = |&node: &usize| survey.nodes[node].is_goal;
    let problem = from_fn(0, departures, is_goal).with_starts(0..survey.starts);
    let report = dijkstra(&problem).ok()?;
    let cost = report.cost()?;
    let mut nearer = Search::new(&problem, Distances);
    nearer.run_within(&Budget::new().cost(cost)).ok()?;
    let costs = (0..survey.nodes.len()).map(|node| nearer.cost_to(&node).unwrap_or(cost)).collect();
    Some(Unpruned { path: report.into_path()?, cost, costs })
}

/// Follows the steps that pruning keeps, where they reach a node at its least cost. It succeeds at a
/// goal, or at the edge of the survey, beyond which a path may be cheaper still.
fn search_pruned<P: SearchProblem>(
    survey: &Survey<P>,
    costs: &[P::Cost],
    trial: u64,
) -> Result<(), Vec<Arrival>> {
    let mut rng = seeded_rng(0, trial);
    let mut arrivals = vec![Arrival::Never; survey.nodes.len()];
    arrivals[..survey.starts].fill(Arrival::Start);
    let mut waiting: Vec<usize> = (0..survey.starts).collect();
    while !waiting.is_empty() {
        let from = waiting.swap_remove(rng.random_range(0..waiting.len() as u64) as usize);
        if survey.nodes[from].is_goal || from >= survey.expanded {
            return Ok(());
        }
        let parent = arrivals[from].parent().map(|parent| &survey.nodes[parent].state);
        for (next, cost) in survey.problem.successors_from(&survey.nodes[from].state, parent) {
            if let Some(to) = survey.find(&next)
                && arrivals[to] == Arrival::Never
                && costs[from].checked_add(cost).is_some_and(|sum| !exceeds(sum, costs[to]))
            {
                arrivals[to] = Arrival::From(from);
                waiting.push(to);
            }
        }
    }
    Err(arrivals)
}

/// Joins the failed trial's own path to the cheapest path, at the last node that both reach.
fn counterexample<P: SearchProblem>(
    survey: &Survey<P>,
    Unpruned { path, cost, .. }: &Unpruned<P::Cost>,
    arrivals: &[Arrival],
) -> Fault<P> {
    // The trial reached the path's start and not its goal, so a step follows this node.
    let last = path.iter().rposition(|&node| arrivals[node] != Arrival::Never).unwrap_or(0);
    let back = std::iter::successors(Some(path[last]), |&node| arrivals[node].parent());
    let mut nodes: Vec<usize> = back.collect();
    nodes.reverse();
    nodes.extend(&path[last + 1..]);
    let state = |node: usize| survey.nodes[node].state.clone();
    PathFault::PrunedPath {
        from: state(path[last]),
        to: state(path[last + 1]),
        parent: arrivals[path[last]].parent().map(state),
        path: survey.states(nodes),
        cost: *cost,
    }
}

impl Arrival {
    fn parent(self) -> Option<usize> {
        match self {
            Self::From(parent) => Some(parent),
            Self::Never | Self::Start => None,
        }
    }
}
