//! What a user must be able to trust at the edges: "no path", floats, failures and budgets.

use std::cell::Cell;
use std::f64::consts::SQRT_2;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ordered_float::OrderedFloat;
use proptest::prelude::*;
use searchwright::search::{
    self, AStar, AnyEngine, AnyReversibleEngine, Cost, Outcome, Reversible, Search, TrySearchError,
    solve,
};
use searchwright::{
    Budget, Cancel, SearchError, SearchProblem, StopReason, astar, bfs, dijkstra, distances,
    from_fn, ida_star, iterative_deepening, try_from_fn,
};

use crate::edges::{Edges, Kind, graphs, seeded};

const FORWARD: [AnyEngine; 9] = {
    use AnyEngine::*;
    [AStar, Dijkstra, Bfs, Dfs, IdaStar, IterativeDeepening, Greedy, WeightedAStar(2.0), Beam(999)]
};

fn every_engine() -> impl Iterator<Item = AnyReversibleEngine> {
    let both_ways =
        [AnyReversibleEngine::BidirectionalBfs, AnyReversibleEngine::BidirectionalDijkstra];
    FORWARD.into_iter().map(AnyReversibleEngine::Forward).chain(both_ways)
}

/// A graph whose states own memory, and which prunes every step that is on no cheapest path to a goal
/// after its parent: the most that the contract allows.
struct Pruning {
    graph: Edges<u32>,
    from_start: Vec<Option<u32>>,
    to_goal: Vec<Option<u32>>,
}

impl Pruning {
    fn new(graph: Edges<u32>) -> Self {
        let backward = from_fn(
            0,
            |state| graph.predecessors(state).into_iter().collect::<Vec<_>>(),
            |_| false,
        )
        .with_starts(graph.goals.clone());
        let (ahead, behind) = (distances(&graph).unwrap(), distances(&backward).unwrap());
        let from_start = (0..graph.count).map(|state| ahead.cost_to(&state)).collect();
        let to_goal = (0..graph.count).map(|state| behind.cost_to(&state)).collect();
        Self { graph: graph.clone(), from_start, to_goal }
    }

    fn is_on_a_cheapest_path(
        &self,
        parent: Option<usize>,
        state: usize,
        step: (usize, u32),
    ) -> bool {
        let total = || {
            let before = match parent {
                None => 0,
                Some(parent) => {
                    let steps = self.graph.successors(&parent).into_iter();
                    self.from_start[parent]?
                        + steps.filter(|to| to.0 == state).map(|to| to.1).min()?
                }
            };
            Some(before + step.1 + self.to_goal[step.0]?)
        };
        let best = self.graph.goals.iter().filter_map(|&goal| self.from_start[goal]).min();
        best.is_some() && total() == best
    }
}

fn boxed((state, cost): (usize, u32)) -> (Box<usize>, u32) {
    (Box::new(state), cost)
}

impl SearchProblem for Pruning {
    type State = Box<usize>;
    type Cost = u32;

    fn start(&self) -> Box<usize> {
        Box::new(self.graph.start())
    }

    fn starts(&self) -> impl IntoIterator<Item = Box<usize>> {
        self.graph.starts.iter().copied().map(Box::new)
    }

    fn is_goal(&self, state: &Box<usize>) -> bool {
        self.graph.is_goal(state)
    }

    fn successors(&self, state: &Box<usize>) -> impl IntoIterator<Item = (Box<usize>, u32)> {
        self.graph.successors(state).into_iter().map(boxed)
    }

    fn successors_from(
        &self,
        state: &Box<usize>,
        parent: Option<&Box<usize>>,
    ) -> impl IntoIterator<Item = (Box<usize>, u32)> {
        let (parent, steps) = (parent.map(|parent| **parent), self.graph.successors(state));
        steps
            .into_iter()
            .filter(move |&step| self.is_on_a_cheapest_path(parent, **state, step))
            .map(boxed)
    }
}

impl Reversible for Pruning {
    fn goals(&self) -> impl IntoIterator<Item = Box<usize>> {
        self.graph.goals.iter().copied().map(Box::new)
    }

    fn predecessors(&self, state: &Box<usize>) -> impl IntoIterator<Item = (Box<usize>, u32)> {
        self.graph.predecessors(state).into_iter().map(boxed)
    }
}

#[test]
fn pruning_cannot_mislead_depth_first_search() {
    let problem = Pruning::new(Edges::new(&[(0, 1, 1), (0, 2, 1), (1, 2, 1), (2, 3, 1)], 3));
    assert_eq!(searchwright::dfs(&problem).unwrap().steps(), Some(3));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pruning_and_owned_states_change_no_answer(graph in graphs(9, 0..6_u32)) {
        let problem = Pruning::new(graph.clone());
        for engine in every_engine() {
            let (pruned, plain) = (solve(&problem, engine).unwrap(), solve(&graph, engine).unwrap());
            prop_assert_eq!((pruned.outcome(), pruned.cost()), (plain.outcome(), plain.cost()), "{}", engine);
        }
        let (all, last) = (distances(&problem).unwrap(), graph.count - 1);
        prop_assert_eq!(all.cost_to(&Box::new(last)), problem.from_start[last]);
        let elsewhere = (&problem).with_goal(|state| **state == last);
        prop_assert_eq!(astar(&elsewhere).unwrap().cost(), problem.from_start[last]);
        let from_elsewhere = (&problem).with_starts([Box::new(last)]);
        prop_assert_eq!(astar(&from_elsewhere).unwrap().cost(), problem.to_goal[last]);
    }

    #[test]
    fn a_float_cost_limit_that_is_met_exactly_lets_the_path_through(graph in graphs(9, 1..40_u32)) {
        let edges: Vec<_> = graph.edges().map(|(a, b, cost)| (a, b, f64::from(cost) / 10.0)).collect();
        let mut problem = Edges::new(&edges, graph.count - 1);
        let Some(best) = dijkstra(&problem).unwrap().cost() else { return Ok(()) };
        // The exact estimate is summed from the other end, and so rounds differently.
        let backward = from_fn(graph.count - 1, |state| problem.predecessors(state).into_iter().collect::<Vec<_>>(), |_| false);
        let to_goal = distances(&backward).unwrap();
        let estimates = (0..graph.count).map(|state| to_goal.cost_to(&state).unwrap_or(0.0)).collect();
        problem.estimates = estimates;
        for kind in Kind::CHEAPEST {
            prop_assert!(kind.run_within(&problem, Budget::new().cost(best)).unwrap().path().is_some(), "{:?}", kind);
            let outcome = kind.run_within(&problem, Budget::new().cost(best - 1e-9)).unwrap().outcome();
            prop_assert_eq!(outcome, Outcome::Stopped(StopReason::Cost), "{:?}", kind);
        }
    }
}

/// An empty 8-way grid with the octile estimate of the way to `goal`, which may be outside it.
fn octile<C: Cost>(
    side: i32,
    goal: (i32, i32),
    [straight, diagonal]: [C; 2],
    estimate: impl Fn(i32, i32) -> C,
) -> impl SearchProblem<State = (i32, i32), Cost = C> {
    let steps = move |&(x, y): &(i32, i32)| {
        let around = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let step =
            move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { straight } else { diagonal });
        around
            .into_iter()
            .map(step)
            .filter(move |((x, y), _)| (0..side).contains(x) && (0..side).contains(y))
    };
    from_fn((0, 0), steps, move |&cell| cell == goal).with_heuristic(move |&(x, y)| {
        let (dx, dy) = ((goal.0 - x).abs(), (goal.1 - y).abs());
        estimate((dx - dy).abs(), dx.min(dy))
    })
}

#[test]
fn floats_search_a_grid_as_integers_do() {
    fn expanded<C: Cost>(side: i32, goal: (i32, i32), cost: impl Fn(f64) -> C) -> u64 {
        let estimate =
            |straight, diagonal| cost(f64::from(straight) + f64::from(diagonal) * SQRT_2);
        astar(&octile(side, goal, [cost(1.0), cost(SQRT_2)], estimate)).unwrap().stats().expanded
    }
    for (side, goal, count) in [
        (1000, (999, 499), 999),
        (777, (123, 776), 776),
        (2000, (1999, 1998), 1999),
        (300, (300, 150), 90_000),
    ] {
        assert_eq!(expanded(side, goal, |cost| cost), count);
        assert_eq!(expanded(side, goal, |cost| OrderedFloat(cost * 1e-9)), count);
        assert_eq!(expanded(side, goal, |cost| cost as f32), count);
    }
    let estimate = |straight, diagonal| f64::from(straight) + f64::from(diagonal) * SQRT_2;
    let report = ida_star(&octile(60, (59, 23), [1.0, SQRT_2], estimate)).unwrap();
    assert_eq!(report.stats().expanded, 59);
}

#[test]
fn real_differences_between_floats_still_decide() {
    fn is_found<C: Cost>(direct: C, [first, second]: [C; 2]) -> bool {
        let problem =
            Edges::new(&[(0, 2, direct), (0, 1, first), (1, 2, second)], 2).estimate(1, second);
        Kind::CHEAPEST.iter().all(|kind| kind.run(&problem).unwrap().steps() == Some(2))
    }
    assert!(is_found(0.3 + 1e-13, [0.1, 0.2]));
    assert!(is_found(1e12 + 1.0, [1e12, 0.5]));
    assert!(is_found(0.300_001_f32, [0.1, 0.2]));
    assert!(is_found(100_001_f32, [50_000.0, 50_000.0]));
}

#[test]
fn deepening_ends_on_a_small_space_with_no_path() {
    for side in [2, 6, 25] {
        let grid =
            octile(side, (side, side), [2, 3], |straight, diagonal| 2 * straight + 3 * diagonal);
        assert_eq!(ida_star(&grid).unwrap().outcome(), Outcome::NoPath);
        assert_eq!(iterative_deepening(&grid).unwrap().outcome(), Outcome::NoPath);
    }
    for step in [0_u32, 1] {
        let ring = from_fn(0, |&n| [((n + 1) % 700, step)], |_| false);
        assert_eq!(ida_star(&ring).unwrap().outcome(), Outcome::NoPath);
    }
}

#[test]
fn a_failure_comes_back_intact_from_every_engine() {
    for engine in FORWARD {
        for (goal, expected) in
            [(3, Ok(Some(3))), (9, Err(TrySearchError::Successors("no 4".to_owned())))]
        {
            let mut asked = Vec::new();
            let successors = |&n: &u32| {
                asked.push(n);
                if n == 4 { Err(format!("no {n}")) } else { Ok([(n + 1, 1)]) }
            };
            let problem = try_from_fn(0, successors, |&n| n == goal);
            let cost =
                problem.try_search(|problem| solve(problem, engine)).map(|report| report.cost());
            assert_eq!(cost, expected, "{engine}");
            assert_eq!(asked.iter().max(), Some(&(goal - 1).min(4)), "{engine}");
        }
    }
    let failing = try_from_fn(0, |_| Err::<[(u8, u8); 1], _>(()), |_| false);
    assert_eq!(bfs(&failing), Err(SearchError::SuccessorsFailed));
}

#[test]
fn a_search_that_has_panicked_does_not_go_on() {
    for engine in every_engine() {
        let is_armed = Cell::new(true);
        let step = |n: u32, next| {
            assert!(n != 2 || !is_armed.replace(false), "this panic is expected");
            [(next, 1)]
        };
        let problem = from_fn(0, |&n| step(n, n + 1), |&n| n == 5)
            .with_predecessors([5], |&n| step(n, n.wrapping_sub(1)));
        let mut search = Search::new(&problem, engine);
        assert!(catch_unwind(AssertUnwindSafe(|| search.run().is_ok())).is_err());
        assert_eq!(search.run(), Err(SearchError::Panicked));
        search.restart(&problem);
        assert_eq!(search.run().unwrap().cost(), Some(5));
    }
}

#[test]
fn new_starts_replace_the_start() {
    assert_eq!(from_fn(0, |&n| [(n + 1, 1)], |&n| n == 9).with_starts([5, 7]).start(), 5);
}

/// The flag is raised in the middle of an expansion, as a timer would be by a slow call.
#[test]
fn a_raised_flag_is_honoured_within_two_calls() {
    for engine in every_engine() {
        for raised_at in [1, 2, 30, 45, 100] {
            let (flag, calls) = (Cancel::new(), Cell::new(0));
            let call = || {
                calls.set(calls.get() + 1);
                if calls.get() == raised_at {
                    flag.cancel();
                }
            };
            let steps = |n: u32, sign: i32| {
                call();
                (1..=20).rev().map(move |k| (n.wrapping_add_signed(sign * k), 1))
            };
            let is_goal = |&n: &u32| (call(), n == 2_000).1;
            let problem = from_fn(0, |&n| steps(n, 1), is_goal)
                .with_heuristic(|&n| (call(), 2_000_u32.saturating_sub(n) / 20).1)
                .with_predecessors([2_000], |&n| steps(n, -1));
            let mut search = Search::new(&problem, engine);
            let outcome = search.run_within(&Budget::new().cancel_on(&flag)).unwrap().outcome();
            assert_eq!(outcome, Outcome::Stopped(StopReason::Cancelled), "{engine}");
            assert!(calls.get() <= raised_at + 2, "{engine}: {} after {raised_at}", calls.get());
            // It then goes on as if it had never stopped.
            let rest = Budget::new().expansions(500 - search.stats().expanded);
            let unbroken =
                Search::new(&problem, engine).run_within(&Budget::new().expansions(500)).cloned();
            assert_eq!(search.run_within(&rest).cloned(), unbroken, "{engine}");
        }
    }
}

#[test]
fn a_limit_on_states_counts_those_that_the_engine_has_no_use_for() {
    let generated = Cell::new(0);
    let fan = |&n: &u64| {
        generated.set(generated.get() + 1000);
        (1..=1000).map(move |k| (n.wrapping_mul(1009).wrapping_add(k), 1.0))
    };
    let problem = from_fn(0, fan, |_| false);
    let picky = (&problem).with_heuristic(|n| if n % 1009 < 2 { 0.0 } else { f64::INFINITY });
    let budget = Budget::new().states(100);
    let beam = Search::new(&problem, search::Beam::new(1)).run_within(&budget).unwrap().outcome();
    assert_eq!((beam, generated.take()), (Outcome::Stopped(StopReason::States), 1000));
    let best_first = Search::new(picky, AStar).run_within(&budget).unwrap().outcome();
    assert_eq!((best_first, generated.take()), (Outcome::Stopped(StopReason::States), 1000));
}

#[test]
fn many_small_slices_copy_each_state_only_a_few_times() {
    thread_local!(static CLONES: Cell<u32> = const { Cell::new(0) });
    #[derive(PartialEq, Eq, Hash)]
    struct Counted(u32);
    impl Clone for Counted {
        fn clone(&self) -> Self {
            CLONES.set(CLONES.get() + 1);
            Self(self.0)
        }
    }
    let chain = from_fn(Counted(0), |n| [(Counted(n.0 + 1), 1)], |n| n.0 == 4_000)
        .with_heuristic(|n| 4_000 - n.0);
    for engine in [AnyEngine::AStar, AnyEngine::Greedy, AnyEngine::Beam(1), AnyEngine::IdaStar] {
        let mut search = Search::new(&chain, engine);
        while let Some(way) = search.run_within(&Budget::new().expansions(10)).unwrap().nearest() {
            assert!(way.iter().zip(0..).all(|(state, place)| state.0 == place));
        }
        assert!(CLONES.take() < 40_000, "{engine}");
    }
}

#[test]
fn states_that_differ_in_their_top_bits_do_not_collide() {
    thread_local!(static COMPARISONS: Cell<u32> = const { Cell::new(0) });
    #[derive(Clone, Eq)]
    struct Signs([OrderedFloat<f64>; 16]);
    impl PartialEq for Signs {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }
    impl std::hash::Hash for Signs {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }
    let flips = |signs: &Signs| -> [_; 13] {
        std::array::from_fn(|at| {
            let mut next = signs.clone();
            next.0[at] = -next.0[at];
            (next, 1)
        })
    };
    let report = bfs(&from_fn(Signs([OrderedFloat(1.0); 16]), flips, |_| false)).unwrap();
    assert_eq!(report.stats().expanded, 1 << 13);
    assert!(COMPARISONS.get() < 2 * (13 << 13));
}

/// These searches are large enough to look ahead, unless states have an index.
#[test]
fn looking_ahead_does_not_show() {
    let count = 300_000;
    let edges = (0..count)
        .flat_map(|n| [n + 1, 2 * n, 3 * n + 1].map(|to| (n, to % count, 1 + (n ^ to) as u32 % 3)));
    let mut graph = Edges::new(&edges.collect::<Vec<_>>(), count - 7);
    graph.estimates = (0..count).map(|n| u32::from(n % 5 == 0)).collect();
    let [hashed, dense] = graph.on_both_stores();
    for kind in Kind::ALL.into_iter().filter(|kind| kind.remembers_states()) {
        assert_eq!(kind.run(&hashed), kind.run(&dense), "{kind:?}");
    }

    for engine in [AnyEngine::Bfs, AnyEngine::Dijkstra] {
        let (calls, poisoned) = (Cell::new(0), Cell::new(u64::MAX));
        let tree = |&n: &u64| {
            calls.set(calls.get() + 1);
            assert_ne!(n, 600_000, "a goal has no successors");
            [2 * n, 2 * n + 1].map(|next| (next, if n == poisoned.get() { -1 } else { 1 }))
        };
        let problem = from_fn(1, tree, |&n| n == 600_000);
        Search::new(&problem, engine).run_within(&Budget::new().expansions(200_001)).unwrap();
        assert_eq!(calls.get(), 200_001, "{engine}");
        // BFS ends by expanding 300,000, with the next states already asked for their successors.
        poisoned.set(if engine == AnyEngine::Bfs { 300_001 } else { u64::MAX });
        assert_eq!(solve(&problem, engine).unwrap().cost(), Some(19), "{engine}");
    }
}
