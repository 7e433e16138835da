//! Every path engine against independent oracles, and against itself run in other ways.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::ControlFlow;

use petgraph::graph::{DiGraph, NodeIndex};
use proptest::prelude::*;
use searchwright::search::{AStar, Cost, Distances, Observer, Outcome, Search, Stats, Workspace};
use searchwright::{Budget, SearchProblem, StopReason, distances};

use crate::edges::{Edges, Kind, graphs, seeded};

/// By Bellman-Ford, each state's distance from the nearest of `sources`.
fn oracle(
    count: usize,
    edges: impl Iterator<Item = (usize, usize, u32)>,
    sources: &[usize],
) -> Vec<Option<u32>> {
    let from_root = sources.iter().map(|&source| (count, source, 0));
    let mut graph = DiGraph::<(), f64>::from_edges(
        edges.chain(from_root).map(|(a, b, cost)| (a as u32, b as u32, f64::from(cost))),
    );
    graph.add_node(());
    let paths = petgraph::algo::bellman_ford(&graph, NodeIndex::new(count)).unwrap();
    paths.distances[..count]
        .iter()
        .map(|&distance| distance.is_finite().then_some(distance as u32))
        .collect()
}

fn cheapest(problem: &Edges<u32>, price: impl Fn(u32) -> u32) -> Option<u32> {
    let distances = oracle(
        problem.count,
        problem.edges().map(|(a, b, cost)| (a, b, price(cost))),
        &problem.starts,
    );
    problem.goals.iter().filter_map(|&goal| distances[goal]).min()
}

/// Graphs whose heuristic is admissible and, as a rule, inconsistent.
fn guided(
    most: usize,
    costs: impl Strategy<Value = u32> + Clone,
) -> impl Strategy<Value = Edges<u32>> {
    (graphs(most, costs), prop::collection::vec(0..=4_u32, most)).prop_map(
        |(mut problem, quarters)| {
            let remaining = oracle(
                problem.count,
                problem.edges().map(|(a, b, cost)| (b, a, cost)),
                &problem.goals,
            );
            problem.estimates = remaining
                .iter()
                .zip(quarters)
                .map(|(cost, quarters)| cost.unwrap_or(8) * quarters / 4)
                .collect();
            problem
        },
    )
}

fn any_costs() -> impl Strategy<Value = u32> + Clone {
    prop_oneof![6 => 0..4_u32, 3 => 0..100_u32, 1 => 0..1_000_000_u32]
}

#[derive(Default)]
struct Log {
    discovered: Vec<usize>,
    expanded: Vec<usize>,
}

impl Observer<usize> for Log {
    fn discovered(&mut self, state: &usize) {
        self.discovered.push(*state);
    }

    fn expanded(&mut self, state: &usize, _: &Stats) -> ControlFlow<()> {
        self.expanded.push(*state);
        ControlFlow::Continue(())
    }
}

fn recursive_dfs(
    problem: &Edges<u32>,
    state: usize,
    path: &mut Vec<usize>,
    visited: &mut Vec<usize>,
) -> bool {
    if visited.contains(&state) {
        return false;
    }
    path.push(state);
    if problem.is_goal(&state) {
        return true;
    }
    visited.push(state);
    let is_found = problem
        .successors(&state)
        .into_iter()
        .any(|(next, _)| recursive_dfs(problem, next, path, visited));
    path.truncate(path.len() - usize::from(!is_found));
    is_found
}

/// A* written straight from the counting rules. Returns the states expanded and the largest fringe.
fn textbook_astar(problem: &Edges<u32>) -> (Vec<usize>, u64) {
    let (mut queue, mut costs, mut waiting) = (BTreeSet::new(), HashMap::new(), HashSet::new());
    let (mut expanded, mut max_fringe, mut serial) = (Vec::new(), 0, 0);
    let mut reached: Vec<_> = problem.starts.iter().map(|&start| (start, 0)).collect();
    loop {
        for (state, cost) in reached {
            if costs.get(&state).is_none_or(|&known| cost < known) {
                costs.insert(state, cost);
                waiting.insert(state);
                serial += 1;
                queue.insert((
                    cost + problem.estimates[state],
                    Reverse(cost),
                    Reverse(serial),
                    state,
                ));
            }
        }
        max_fringe = max_fringe.max(waiting.len() as u64);
        let live = std::iter::from_fn(|| queue.pop_first())
            .find(|(_, Reverse(cost), _, state)| costs[state] == *cost);
        let Some((_, Reverse(cost), _, state)) = live.filter(|entry| !problem.is_goal(&entry.3))
        else {
            return (expanded, max_fringe);
        };
        waiting.remove(&state);
        expanded.push(state);
        reached = problem
            .successors(&state)
            .into_iter()
            .map(|(next, step)| (next, cost + step))
            .collect();
    }
}

/// A cost that gives the frontier nothing to bucket by, so that only its heap can hold many entries.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Opaque(u32);

impl Cost for Opaque {
    const ZERO: Self = Self(0);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    fn as_f64(self) -> f64 {
        0.0
    }
}

fn astar_order<C: Cost>(problem: &Edges<u32>, convert: impl Fn(u32) -> C) -> Vec<usize> {
    let edges: Vec<_> = problem.edges().map(|(a, b, cost)| (a, b, convert(cost))).collect();
    let mut converted = Edges::new(&edges, problem.count - 1);
    (converted.starts, converted.goals) = (problem.starts.clone(), problem.goals.clone());
    converted.estimates = problem.estimates.iter().copied().map(convert).collect();
    let mut log = Log::default();
    Search::new(converted, AStar).observer(&mut log).run().unwrap();
    log.expanded
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_engine_keeps_its_guarantee(problem in guided(9, any_costs())) {
        let (least_cost, fewest_steps) = (cheapest(&problem, |cost| cost), cheapest(&problem, |_| 1));
        for kind in Kind::ALL {
            let report = kind.run(&problem).unwrap();
            let Some(path) = report.path() else {
                prop_assert_eq!((report.outcome(), least_cost), (Outcome::NoPath, None), "{:?}", kind);
                continue;
            };
            prop_assert!(problem.starts.contains(&path[0]) && problem.is_goal(&path[path.len() - 1]));
            prop_assert_eq!(path.iter().collect::<HashSet<_>>().len(), path.len());
            let step = |pair: &[usize]| problem.edges().filter(|edge| [edge.0, edge.1] == pair).map(|edge| edge.2).min();
            prop_assert_eq!(path.windows(2).map(step).sum::<Option<u32>>(), report.cost(), "{:?}", kind);
            if Kind::CHEAPEST.contains(&kind) {
                prop_assert_eq!(report.cost(), least_cost, "{:?}", kind);
            }
            if Kind::FEWEST_STEPS.contains(&kind) {
                prop_assert_eq!(Some(path.len() as u32 - 1), fewest_steps, "{:?}", kind);
            }
            if kind == Kind::Weighted {
                prop_assert!(report.cost() <= least_cost.map(|cost| 2 * cost));
            }
        }
    }

    #[test]
    fn the_way_of_running_changes_nothing(problem in guided(9, any_costs()), other in graphs(30, 0..9_u32), pause in 0..6_u32) {
        let [hashed, dense] = problem.on_both_stores();
        let mut workspace = Workspace::new();
        for kind in Kind::ALL {
            let expected = kind.run(&hashed);
            prop_assert_eq!(&kind.run(&dense), &expected, "{:?}, dense", kind);
            for (problem, other) in [&hashed, &dense].into_iter().zip(other.on_both_stores()) {
                prop_assert_eq!(&kind.step_through(problem), &expected, "{:?}, stepped", kind);
                // The workspace is left dirty by a stopped search of another problem, and by every earlier engine.
                kind.run_in(&mut workspace, &other, &[Budget::new().expansions(12)]).unwrap();
                let pauses = [Budget::new().expansions(pause.into()), Budget::new().cost(pause), Budget::new().states(5)];
                let budgets = [&pauses[..], &[Budget::new(), Budget::new()]].concat();
                prop_assert_eq!(&kind.run_in(&mut workspace, problem, &budgets), &expected, "{:?}, resumed", kind);
            }
        }
    }

    #[test]
    fn an_observer_sees_what_is_counted(problem in guided(9, any_costs())) {
        for kind in Kind::ALL {
            let mut log = Log::default();
            let [report, _] = kind.run_observed(&problem, &mut log);
            prop_assert_eq!(&report, &kind.run(&problem));
            let stats = report.unwrap().stats();
            prop_assert_eq!((log.discovered.len() as u64, log.expanded.len() as u64), (stats.discovered, stats.expanded));
        }
    }

    #[test]
    fn dfs_is_the_recursive_procedure(problem in graphs(40, 0..9_u32)) {
        let (mut path, mut visited, mut log) = (Vec::new(), Vec::new(), Log::default());
        let is_found = problem.starts.iter().any(|&start| recursive_dfs(&problem, start, &mut path, &mut visited));
        let [report, _] = Kind::Dfs.run_observed(&problem, &mut log);
        prop_assert_eq!(report.unwrap().into_path(), is_found.then_some(path));
        prop_assert_eq!(log.expanded, visited);
    }

    #[test]
    fn distances_are_bellman_fords(problem in graphs(60, any_costs()), radius in 0..20_u32) {
        let expected = oracle(problem.count, problem.edges(), &problem.starts);
        for problem in problem.on_both_stores() {
            let all = distances(&problem).unwrap();
            prop_assert_eq!(&(0..problem.count).map(|state| all.cost_to(&state)).collect::<Vec<_>>(), &expected);
            prop_assert_eq!(all.cost_to(&problem.count), None);
            prop_assert!(all.settled().all(|(state, _)| all.path_to(&state).unwrap().last() == Some(&state)));

            let mut near = Search::new(&problem, Distances);
            let outcome = near.run_within(&Budget::new().cost(radius)).unwrap().outcome();
            let within = expected.iter().enumerate().filter_map(|(state, cost)| Some((state, cost.filter(|&cost| cost <= radius)?)));
            prop_assert_eq!(near.settled().collect::<BTreeSet<_>>(), within.collect());
            let is_cut = expected.iter().any(|&cost| cost > Some(radius));
            prop_assert_eq!(outcome, if is_cut { Outcome::Stopped(StopReason::Cost) } else { Outcome::Complete });
        }
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    /// These graphs are large enough to make the frontier use its ring and its heap, and change width.
    #[test]
    fn buckets_and_the_heap_expand_in_the_textbook_order(
        problem in prop_oneof![guided(2000, 0..4_u32), guided(2000, 0..1000_u32), guided(2000, any_costs())],
        is_guided in any::<bool>(),
    ) {
        let mut problem = problem;
        if !is_guided {
            problem.estimates.fill(0);
        }
        let (order, max_fringe) = textbook_astar(&problem);
        prop_assert_eq!(&astar_order(&problem, |cost| cost), &order);
        prop_assert_eq!(&astar_order(&problem, Opaque), &order);
        prop_assert_eq!(&astar_order(&problem, |cost| f64::from(cost) / 1024.0), &order);
        prop_assert_eq!(Kind::AStar.run(&problem).unwrap().stats().max_fringe, max_fringe);
        for kind in [Kind::AStar, Kind::Dijkstra, Kind::BidirectionalDijkstra] {
            prop_assert_eq!(kind.run(&problem).unwrap().cost(), cheapest(&problem, |cost| cost));
        }
        prop_assert_eq!(Kind::BidirectionalBfs.run(&problem).unwrap().path().map(|path| path.len() as u32 - 1), cheapest(&problem, |_| 1));
    }
}
