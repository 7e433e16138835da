//! A search that is kept: restarting it, asking what it has reached, and going on to the next goal.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use proptest::prelude::*;
use searchwright::search::{
    AStar, AnyEngine, AnyReversibleEngine, Bfs, BidirectionalBfs, Dijkstra, LateBfs, Observer,
    Outcome, Search, Workspace, solve,
};
use searchwright::{Budget, SearchError, SearchProblem, astar, distances, from_fn};

use crate::edges::{Edges, Kind, graphs, seeded};

/// The latest parent and cost that an observer has been shown for each state.
#[derive(Default)]
struct Seen(BTreeMap<usize, (Option<usize>, Option<f64>)>);

impl Observer<usize> for Seen {
    fn reached(&mut self, state: &usize, parent: Option<&usize>, cost: Option<f64>) {
        self.0.insert(*state, (parent.copied(), cost));
    }
}

fn cost_along(problem: &Edges<u32>, path: &[usize]) -> Option<u32> {
    let step = |pair: &[usize]| {
        problem.edges().filter(|edge| [edge.0, edge.1] == pair).map(|edge| edge.2).min()
    };
    path.windows(2).map(step).sum()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_reached_state_has_its_parent_and_its_cost(graph in graphs(12, 0..9_u32), expansions in 0..12_u64) {
        for problem in graph.on_both_stores() {
            for engine in [AnyEngine::Bfs, AnyEngine::Dfs, AnyEngine::AStar, AnyEngine::Dijkstra, AnyEngine::Greedy] {
                let mut seen = Seen::default();
                let mut search = Search::new(&problem, engine).observer(&mut seen);
                prop_assert_eq!(search.cost_to(&problem.start()), None);
                search.run_within(&Budget::new().expansions(expansions)).unwrap();
                let mut answers = BTreeMap::new();
                for (state, path) in (0..=problem.count).filter_map(|state| Some((state, search.path_to(&state)?))) {
                    prop_assert!(problem.starts.contains(&path[0]));
                    prop_assert_eq!(search.cost_to(&state), cost_along(&problem, &path), "{}", engine);
                    prop_assert_eq!(search.parent_of(&state), path.iter().nth_back(1).copied());
                    let keeps_costs = !matches!(engine, AnyEngine::Bfs | AnyEngine::Dfs);
                    let cost = search.cost_to(&state).filter(|_| keeps_costs).map(f64::from);
                    answers.insert(state, (search.parent_of(&state), cost));
                }
                prop_assert_eq!(answers.len() as u64, search.stats().discovered);
                prop_assert_eq!(answers, seen.0, "{}", engine);
            }
        }
    }

    #[test]
    fn a_search_goes_on_to_every_goal(mut graph in graphs(10, 0..9_u32)) {
        graph.goals = (0..graph.count).step_by(2).collect();
        let all = distances(&graph).unwrap();
        let expected: BTreeMap<_, _> = graph.goals.iter().filter_map(|&goal| Some((goal, all.cost_to(&goal)?))).collect();
        for problem in graph.on_both_stores() {
            for name in ["astar", "dijkstra", "ida_star", "bfs", "dfs", "iterative_deepening", "greedy", "beam_search(99)"] {
                let (mut search, mut found) = (Search::new(&problem, name.parse::<AnyEngine>().unwrap()), Vec::new());
                while let report = search.next_goal().unwrap().run().unwrap() && let Some(path) = report.path() {
                    prop_assert_eq!(report.cost(), cost_along(&problem, path));
                    found.push((path[path.len() - 1], report.cost().unwrap()));
                }
                prop_assert_eq!(found.len(), expected.len(), "{}", name);
                if ["astar", "dijkstra", "ida_star"].contains(&name) {
                    prop_assert!(found.is_sorted_by_key(|&(_, cost)| cost));
                    prop_assert_eq!(&found.into_iter().collect::<BTreeMap<_, _>>(), &expected);
                }
            }
        }
    }

    #[test]
    fn the_lower_bound_rises_to_the_cost(graph in graphs(12, 0..9_u32)) {
        let best = Kind::Dijkstra.run(&graph).unwrap().cost();
        for kind in Kind::CHEAPEST {
            let bound = |limit| kind.run_within(&graph, Budget::new().expansions(limit)).unwrap().lower_bound();
            let bounds: Vec<_> = [0, 1, 2, 4, 8, u64::MAX].map(bound).into();
            prop_assert_eq!(bounds[5], best, "{:?}", kind);
            prop_assert!(best.is_none() || bounds.is_sorted(), "{:?}: {:?}", kind, bounds);
        }
    }

    /// In slices, the way to the nearest state is mended and not traced again.
    #[test]
    fn the_nearest_state_is_the_same_in_slices(mut graph in graphs(40, 0..9_u32), estimates in prop::collection::vec(0..30_u32, 40)) {
        (graph.goals, graph.estimates) = (Vec::new(), estimates);
        for engine in [AnyEngine::AStar, AnyEngine::Greedy, AnyEngine::Beam(3)] {
            let mut sliced = Search::new(&graph, engine);
            for expansions in 1..30 {
                let at_once = Search::new(&graph, engine).run_within(&Budget::new().expansions(expansions)).cloned();
                prop_assert_eq!(sliced.run_within(&Budget::new().expansions(1)).cloned(), at_once);
            }
        }
    }
}

#[test]
fn with_no_path_one_can_still_walk_as_close_as_possible() {
    let mut problem = Edges::new(&[(0, 1, 1_u32), (1, 2, 1), (0, 3, 1)], 4);
    problem.estimates = vec![3, 2, 1, 4, 0];
    for kind in Kind::INFORMED {
        let report = kind.run(&problem).unwrap();
        assert_eq!((report.outcome(), report.nearest()), (Outcome::NoPath, Some(&[0, 1, 2][..])));
    }
}

#[test]
fn a_stored_search_restarts_on_new_queries() {
    let line = |goal| Edges::new(&(0..50).map(|n| (n, n + 1, 1_u32)).collect::<Vec<_>>(), goal);
    let mut search = Workspace::new().into_search(line(40), AStar);
    search.reserve(1_000).unwrap();
    assert_eq!(search.run().unwrap().cost(), Some(40));
    assert_eq!(search.restart(line(7)).goals, [40]);
    assert_eq!((search.stats().expanded, search.cost_to(&3)), (0, None));
    assert_eq!(search.run().cloned(), astar(&line(7)));
    search.restart_in_place().goals = vec![49];
    assert_eq!(search.run().cloned(), astar(&line(49)));
    assert_eq!(search.into_workspace().run(line(9), Bfs).unwrap().cost(), Some(9));
    assert_eq!(Workspace::<u8, u8>::new().reserve(usize::MAX), Err(SearchError::TooManyStates));
}

#[test]
fn pointers_to_problems_are_problems() {
    let problem = Edges::new(&[(0, 1, 2_u32), (1, 2, 3)], 2);
    assert_eq!(solve(&Box::new(problem.clone()), BidirectionalBfs).unwrap().cost(), Some(5));
    assert_eq!(solve(&Rc::new(problem.clone()), Dijkstra).unwrap().cost(), Some(5));
    let mut search = Search::new(Arc::new(problem), BidirectionalBfs);
    assert_eq!(search.run().unwrap().cost(), Some(5));
    assert_eq!(search.next_goal().err(), Some(SearchError::OneGoalOnly));
}

#[test]
fn states_may_borrow() {
    let text = "abcd".to_owned();
    let shorten =
        from_fn(text.as_str(), |word| word.get(1..).map(|rest| (rest, 1)), |word| word.is_empty());
    let mut workspace = Workspace::new();
    for engine in [AnyEngine::IdaStar, AnyEngine::Bfs, AnyEngine::IdaStar] {
        assert_eq!(workspace.run(&shorten, engine).unwrap().cost(), Some(4));
    }
}

#[test]
fn engines_have_names() {
    for name in ["astar", "ida_star", "weighted_astar(1.5)", "beam_search(64)", "bidirectional_bfs"]
    {
        assert_eq!(name.parse::<AnyReversibleEngine>().unwrap().to_string(), name);
    }
    assert_eq!(" Weighted-AStar( 2 ) ".parse(), Ok(AnyEngine::WeightedAStar(2.0)));
    for name in ["", "beam_search", "beam_search(-1)", "bfs(2)", "bidirectional_bfs"] {
        let message = name.parse::<AnyEngine>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("{name:?} is not an engine")));
    }
}

#[test]
fn a_budget_is_split_and_mapped() {
    let second = std::time::Duration::from_secs(1);
    let rest = Budget::new()
        .expansions(10)
        .time(3 * second)
        .cost(4_u8)
        .after(7, second)
        .map_cost(f64::from);
    assert_eq!((rest.expansion_limit(), rest.time_limit()), (Some(3), Some(2 * second)));
    assert_eq!(rest.cost_limit(), Some(&4.0));
}

/// A queue finds room for a few successors at a time, and holds hashed states in another form.
#[test]
fn one_queue_serves_both_stores_with_many_starts_and_many_successors() {
    let steps = |from| (1..=40).map(move |k| (from, (from * 41 + k * k) % 3000, 1_u32));
    let mut graph = Edges::new(&(0..3000).flat_map(steps).collect::<Vec<_>>(), 2999);
    graph.starts = (0..70).collect();
    let (stores, mut workspace) = (graph.on_both_stores(), Workspace::new());
    let mut parents = |problem| {
        let mut search = workspace.search(problem, LateBfs);
        search.run_within(&Budget::new().expansions(100)).unwrap();
        (0..3000).map(|state| search.parent_of(&state)).collect::<Vec<_>>()
    };
    let first = parents(&stores[0]);
    assert!(first.iter().flatten().count() > 1000);
    assert_eq!(parents(&stores[1]), first);
    assert_eq!(parents(&stores[0]), first);
}
