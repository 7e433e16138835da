//! The answers beyond one path, against brute force.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use searchwright::search::{Anytime, Bfs, Cost, Dfs, Dijkstra, Outcome, Search};
use searchwright::strategies::{graphs, mazes};
use searchwright::{
    Budget, Cancel, SearchError, SearchProblem, StopReason, all_cheapest, all_cheapest_within,
    anytime, astar, bfs, dijkstra, distances, from_fn, k_cheapest, k_cheapest_within, reachable,
};

use crate::edges::{Edges, seeded};

type Priced = (Vec<usize>, u32);

/// Graphs with up to two starts and two goals, and an admissible estimate that is seldom consistent.
fn problems(costs: std::ops::RangeInclusive<u32>) -> impl Strategy<Value = Edges<u32>> {
    let extras = (any::<[Option<u8>; 2]>(), any::<[u8; 8]>(), any::<bool>());
    (graphs(8, costs), extras).prop_map(|(graph, ([start, goal], shares, is_dense))| {
        let mut problem = Edges::new(&graph.edges, graph.node_count - 1);
        let ends = |end, extra: Option<u8>| {
            [end]
                .into_iter()
                .chain(extra.map(|node| usize::from(node) % graph.node_count))
                .collect()
        };
        (problem.starts, problem.goals) = (ends(graph.start, start), ends(graph.goal, goal));
        problem.is_dense = is_dense;
        let estimate = |node| {
            let cost = dijkstra(&(&problem).with_starts([node])).unwrap().cost().unwrap_or(50);
            cost * u32::from(shares[node] % 3) / 2
        };
        problem.estimates = (0..problem.count).map(estimate).collect();
        problem
    })
}

/// Every loop-free path from a start to its first goal, cheapest first.
fn brute_force(problem: &Edges<u32>) -> Vec<Priced> {
    let mut waiting: Vec<Priced> = problem.starts.iter().map(|&start| (vec![start], 0)).collect();
    let mut paths = BTreeMap::new();
    while let Some((path, cost)) = waiting.pop() {
        let last = path[path.len() - 1];
        if problem.is_goal(&last) {
            paths
                .entry(path)
                .and_modify(|least: &mut u32| *least = cost.min(*least))
                .or_insert(cost);
            continue;
        }
        let steps = problem.successors(&last).into_iter().filter(|step| !path.contains(&step.0));
        waiting.extend(steps.map(|(next, step)| ([&path[..], &[next]].concat(), cost + step)));
    }
    let mut paths = Vec::from_iter(paths);
    paths.sort_by_key(|path| path.1);
    paths
}

fn cheapest_of(paths: &[Priced]) -> Vec<Vec<usize>> {
    paths.iter().take_while(|path| path.1 == paths[0].1).map(|path| path.0.clone()).collect()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

/// The same problem in tenths, which floats cannot hold exactly.
fn in_tenths(problem: &Edges<u32>) -> Edges<f32> {
    let edges: Vec<_> = problem.edges().map(|(a, b, cost)| (a, b, cost as f32 / 10.0)).collect();
    let mut tenths = Edges::new(&edges, problem.count - 1);
    (tenths.starts, tenths.goals) = (problem.starts.clone(), problem.goals.clone());
    tenths.estimates = problem.estimates.iter().map(|&estimate| estimate as f32 / 10.0).collect();
    tenths
}

/// Asserts that `found` are distinct paths of `all`, with the costs of its first ones.
fn assert_ranks(found: &[Priced], all: &[Priced]) {
    let costs = |paths: &[Priced]| paths.iter().map(|path| path.1).collect::<Vec<_>>();
    assert_eq!(costs(found), costs(&all[..found.len()]));
    assert!(found.iter().all(|path| all.contains(path)), "{found:?}");
    assert_eq!(BTreeSet::from_iter(found).len(), found.len(), "{found:?}");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn all_cheapest_lists_counts_and_covers(problem in problems(1..=3)) {
        let all = brute_force(&problem);
        let (expected, ways) = (cheapest_of(&all), all_cheapest(&problem)?);
        prop_assert_eq!(ways.cost(), all.first().map(|path| path.1));
        prop_assert_eq!(ways.outcome(), astar(&problem)?.outcome());
        prop_assert_eq!(ways.count()?, expected.len() as u128);
        prop_assert_eq!(sorted(ways.states()), Vec::from_iter(BTreeSet::from_iter(expected.iter().flatten())));
        prop_assert_eq!(&sorted(ways.paths()), &expected);
        prop_assert_eq!(sorted(all_cheapest(&in_tenths(&problem))?.paths()), expected);
    }

    #[test]
    fn all_cheapest_copes_with_free_steps(problem in problems(0..=2)) {
        let (expected, ways) = (cheapest_of(&brute_force(&problem)), all_cheapest(&problem)?);
        prop_assert_eq!(&sorted(ways.paths()), &expected);
        let free: Vec<_> = problem.edges().filter(|edge| edge.2 == 0 && !problem.is_goal(&edge.0)).collect();
        let is_on_free_cycle = |&node: &usize| {
            let onward = |&from: &usize| free.iter().filter(move |edge| edge.0 == from).map(|edge| (edge.1, 1));
            let round = from_fn(node, onward, |&at| at == node).with_starts(onward(&node).map(|step| step.0));
            bfs(&round).unwrap().path().is_some()
        };
        let has_cycle = expected.iter().flatten().any(is_on_free_cycle);
        let count = if has_cycle { Err(SearchError::ZeroCostCycle) } else { Ok(expected.len() as u128) };
        prop_assert_eq!(ways.count(), count);
    }

    #[test]
    fn k_cheapest_ranks(problem in problems(0..=9), k in prop_oneof![0..12_usize, Just(usize::MAX)]) {
        let (all, found) = (brute_force(&problem), k_cheapest(&problem, k)?);
        prop_assert_eq!(found.len(), k.min(all.len()));
        assert_ranks(&found, &all);
        let tenths = k_cheapest(&in_tenths(&problem), k)?;
        prop_assert!(tenths.is_sorted_by_key(|path| path.1));
        let whole = tenths.into_iter().map(|(path, cost)| (path, (cost * 10.0).round() as u32));
        assert_ranks(&whole.collect::<Vec<_>>(), &all);
    }

    #[test]
    fn k_cheapest_keeps_to_its_budget(problem in problems(0..=9), limit in 0..12_u32) {
        let all = brute_force(&problem);
        let ranking = k_cheapest_within(&problem, 6, &Budget::new().expansions(limit.into()))?;
        assert_ranks(&ranking.paths, &all);
        prop_assert!(ranking.stats.expanded <= limit.into());
        prop_assert!(ranking.stop.is_some() || ranking.paths.len() == all.len().min(6));

        let ranking = k_cheapest_within(&problem, 6, &Budget::new().cost(limit))?;
        assert_ranks(&ranking.paths, &all);
        prop_assert_eq!(ranking.paths.len(), all.iter().take(6).filter(|path| path.1 <= limit).count());
        prop_assert!(ranking.stop.is_some() || ranking.paths.len() == all.len().min(6));
    }

    #[test]
    fn reachable_gives_each_state_once_in_order(problem in problems(0..=9)) {
        let by_cost: Vec<_> = reachable(&problem, Dijkstra).collect::<Result<_, _>>()?;
        prop_assert!(by_cost.is_sorted_by_key(|item| item.1));
        prop_assert_eq!(sorted(by_cost.clone()), sorted(distances(&problem)?.settled()));

        let by_steps: Vec<_> = reachable(&problem, Bfs).collect::<Result<_, _>>()?;
        prop_assert!(by_steps.is_sorted_by_key(|item| item.1));
        let steps = |&(node, _): &(usize, u32)| {
            (node, bfs(&(&problem).with_goal(|&at| at == node)).unwrap().steps().unwrap())
        };
        prop_assert_eq!(sorted(by_steps), sorted(by_cost.iter().map(steps)));

        fn enter(problem: &Edges<u32>, node: usize, depth: usize, order: &mut Vec<(usize, usize)>) {
            if order.iter().all(|item| item.0 != node) {
                order.push((node, depth));
                problem.successors(&node).into_iter().for_each(|step| enter(problem, step.0, depth + 1, order));
            }
        }
        let mut recursive = Vec::new();
        problem.starts.iter().for_each(|&start| enter(&problem, start, 0, &mut recursive));
        prop_assert_eq!(reachable(&problem, Dfs).collect::<Result<Vec<_>, _>>()?, recursive);
    }

    #[test]
    fn anytime_closes_in_on_the_cheapest_path(problem in problems(0..=9), limit in 1..12_u32) {
        let all = brute_force(&problem);
        let cheapest = all.first().map(|path| path.1);
        let mut search = Search::new(&problem, Anytime::new());
        let (mut low, mut high) = (0, u32::MAX);
        let last = loop {
            let report = search.run_within(&Budget::new().expansions(1))?;
            if let Some((path, cost)) = report.path().zip(report.cost()) {
                prop_assert!(all.contains(&(path.to_vec(), cost)) && cost <= high);
                high = cost;
            }
            let Outcome::Stopped(_) = report.outcome() else { break report.clone() };
            let bound = report.lower_bound().expect("there is always a bound");
            prop_assert!(low <= bound && bound <= cheapest.unwrap_or(bound));
            low = bound;
        };
        prop_assert_eq!((last.cost(), last.lower_bound()), (cheapest, cheapest));
        prop_assert_eq!(last, anytime(&problem, &Budget::new())?);

        let within = anytime(&problem, &Budget::new().cost(limit))?;
        prop_assert_eq!(within.cost(), cheapest.filter(|&cost| cost <= limit));
        prop_assert!(within.outcome() != Outcome::NoPath || cheapest.is_none());
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn anytime_solves_mazes(maze in mazes(30, 30)) {
        prop_assert_eq!(anytime(&maze, &Budget::new())?.cost(), bfs(&maze)?.cost());
    }
}

/// A row of diamonds, which has two paths for each.
fn diamonds(count: usize) -> Edges<u32> {
    let diamond = |at| [(at, at + 1, 1), (at, at + 2, 1), (at + 1, at + 3, 1), (at + 2, at + 3, 1)];
    Edges::new(&(0..count).flat_map(|index| diamond(3 * index)).collect::<Vec<_>>(), 3 * count)
}

#[test]
fn a_count_that_overflows_is_an_error_and_the_paths_still_come() {
    assert_eq!(all_cheapest(&diamonds(127)).unwrap().count(), Ok(1 << 127));
    let ways = all_cheapest(&diamonds(128)).unwrap();
    assert_eq!(ways.count(), Err(SearchError::TooManyPaths));
    assert_eq!(BTreeSet::from_iter(ways.paths().take(50)).len(), 50);
    assert_eq!(k_cheapest(&diamonds(128), 50).unwrap().len(), 50);
}

#[test]
fn a_long_path_needs_no_recursion() {
    let chain = from_fn(0_u32, |&n| [(n + 1, 1_u32)], |&n| n == 200_000);
    let ways = all_cheapest(&chain).unwrap();
    assert_eq!((ways.count(), ways.paths().next().unwrap().len()), (Ok(1), 200_001));
    assert_eq!(k_cheapest(&chain, 3).unwrap().len(), 1);
    assert_eq!(anytime(&chain, &Budget::new()).unwrap().cost(), Some(200_000));
}

/// An endless 8-way grid, to (30, 12).
fn octile<C: Cost>(
    straight: C,
    diagonal: C,
    estimate: impl Fn(u32, u32) -> C,
) -> impl SearchProblem<State = (i32, i32), Cost = C> {
    let steps = move |&(x, y): &(i32, i32)| {
        let all = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        all.map(|(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { straight } else { diagonal }))
    };
    from_fn((0, 0), steps, |&at| at == (30, 12)).with_heuristic(move |&(x, y)| {
        let (dx, dy) = (x.abs_diff(30), y.abs_diff(12));
        estimate(dx.abs_diff(dy), dx.min(dy))
    })
}

#[test]
fn float_ties_are_ties_and_real_differences_are_not() {
    let root = 2_f64.sqrt();
    let grid =
        octile(1.0, root, |straight, diagonal| f64::from(straight) + root * f64::from(diagonal));
    // The 12 diagonal steps may be any of the 30.
    assert_eq!(all_cheapest(&grid).unwrap().count(), Ok(86_493_225));
    assert!(anytime(&grid, &Budget::new()).unwrap().stats().expanded < 40);

    let close = Edges::new(&[(0, 1, 1e12), (1, 2, 1.0), (0, 2, 1e12 + 2.0)], 2);
    assert_eq!(all_cheapest(&close).unwrap().count(), Ok(1));
}

#[test]
fn an_endless_space_ends_or_stops() {
    let grid = octile(5_u32, 7, |_, _| 0);
    assert_eq!(k_cheapest(&grid, 20).unwrap().len(), 20);

    let one_path = from_fn(0_i32, |&n| [(n + 1, 1), (n - 1, 1)], |&n| n == 3);
    let ranking = k_cheapest_within(&one_path, 2, &Budget::new().states(100)).unwrap();
    assert_eq!(
        (ranking.paths, ranking.stop),
        (vec![(vec![0, 1, 2, 3], 3)], Some(StopReason::States))
    );

    let ways = all_cheapest_within(&grid, &Budget::new().expansions(100)).unwrap();
    assert_eq!(ways.outcome(), Outcome::Stopped(StopReason::Expansions));
    assert_eq!((ways.stats().expanded, ways.cost(), ways.paths().count()), (100, None, 0));

    let cancel = Cancel::new();
    cancel.cancel();
    let budget = Budget::new().cancel_on(&cancel);
    let ranking = k_cheapest_within(&diamonds(100), usize::MAX, &budget).unwrap();
    assert_eq!(ranking.stop, Some(StopReason::Cancelled));
    assert!(anytime(&grid, &budget).unwrap().lower_bound().is_some());
}

#[test]
fn an_overflow_is_an_error_only_if_the_answer_needs_it() {
    for narrow in Edges::new(&[(0, 1, 200_u8), (1, 2, 100), (0, 2, 250)], 2).on_both_stores() {
        assert_eq!(all_cheapest(&narrow).unwrap().cost(), Some(250));
        assert_eq!(anytime(&narrow, &Budget::new()).unwrap().cost(), Some(250));
        assert_eq!(k_cheapest(&narrow, 1), Ok(vec![(vec![0, 2], 250)]));
        assert_eq!(k_cheapest(&narrow, 2), Err(SearchError::Overflow));
    }
    let beyond = Edges::new(&[(0, 1, 200_u8), (1, 2, 100)], 2);
    assert_eq!(all_cheapest(&beyond).unwrap_err(), SearchError::Overflow);
    assert_eq!(k_cheapest(&beyond, 1), Err(SearchError::Overflow));
    assert_eq!(anytime(&beyond, &Budget::new()), Err(SearchError::Overflow));
}

#[test]
fn an_iterator_is_lazy_and_ends_with_its_error() {
    let steps = |&n: &i32| [(n + 1, if n < 2 { 1 } else { -1 })];
    let problem = from_fn(0, steps, |_| false);
    let mut states = reachable(&problem, Bfs);
    assert_eq!(states.by_ref().take(3).collect::<Vec<_>>(), [Ok((0, 0)), Ok((1, 1)), Ok((2, 2))]);
    assert_eq!(states.path_to(&2), Some(vec![0, 1, 2]));
    assert_eq!(states.collect::<Vec<_>>(), [Err(SearchError::InvalidCost(-1.0))]);
}

#[test]
fn an_error_that_is_met_ahead_waits_for_its_turn() {
    let mut steps: Vec<_> = (0..1_000).map(|node| (node, node + 1, 1)).collect();
    steps.push((1_000, 0, -1));
    let items: Vec<_> = reachable(&Edges::new(&steps, 0), Bfs).collect();
    let expected =
        (0..=1_000).map(|node| Ok((node, node))).chain([Err(SearchError::InvalidCost(-1.0))]);
    assert_eq!(items, Vec::from_iter(expected));
}

/// Sorts pancakes, with the gaps among all but the first `blind` of them as its estimate.
fn pancakes<const N: usize>(
    stack: [u8; N],
    blind: u8,
) -> impl SearchProblem<State = [u8; N], Cost = u32> {
    let flip = |mut stack: [u8; N], count: usize| {
        stack[..count].reverse();
        (stack, 1)
    };
    let is_gap = move |pair: &&[u8]| pair[0].min(pair[1]) >= blind && pair[0].abs_diff(pair[1]) > 1;
    from_fn(
        stack,
        move |&stack| (2..=N).map(move |count| flip(stack, count)),
        |stack| stack.is_sorted(),
    )
    .with_heuristic(move |stack| stack.windows(2).filter(is_gap).count() as u32)
}

#[test]
fn anytime_has_a_path_long_before_astar() {
    let problem = pancakes::<30>(std::array::from_fn(|at| (at * 7 % 30) as u8), 1);
    let budget = Budget::new().expansions(3_000);
    assert_eq!(
        Search::new(&problem, searchwright::search::AStar).run_within(&budget).unwrap().cost(),
        None
    );
    let report = anytime(&problem, &budget).unwrap();
    let (cost, bound) = (report.cost().unwrap(), report.lower_bound().unwrap());
    assert!(bound < cost && cost < 2 * bound, "{cost} against {bound}");
}

#[test]
fn anytime_keeps_within_its_memory() {
    let problem = pancakes([3, 7, 1, 5, 8, 2, 6, 0, 4], 2);
    let full = anytime(&problem, &Budget::new().states(100)).unwrap();
    assert_eq!(full.outcome(), Outcome::Stopped(StopReason::States));
    let patient = anytime(&problem, &Budget::new().states(100).expansions(10_000_000)).unwrap();
    assert_eq!(
        (patient.outcome(), patient.cost()),
        (Outcome::Found, astar(&problem).unwrap().cost())
    );
    assert!(full.stats().max_fringe.max(patient.stats().max_fringe) <= 108);
}
