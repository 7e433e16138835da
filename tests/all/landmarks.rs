//! Landmarks, against Dijkstra's algorithm.

use proptest::prelude::*;
use searchwright::maze::Maze;
use searchwright::search::{Difference, Landmarks, Outcome};
use searchwright::strategies::{Graph, graphs};
use searchwright::{SearchError, SearchProblem, astar, check, dijkstra, from_fn, ida_star};

use crate::edges::{Edges, seeded};

/// The graph with each edge as `edges` makes it.
fn dense<C: Difference, Made: IntoIterator<Item = (usize, usize, C)>>(
    graph: &Graph,
    edges: impl FnMut((usize, usize, u32)) -> Made,
) -> Edges<C> {
    let mut dense = Edges::new(
        &graph.edges.iter().copied().flat_map(edges).collect::<Vec<_>>(),
        graph.node_count - 1,
    );
    (dense.starts, dense.is_dense) = (vec![graph.start], true);
    dense
}

fn query<C: Difference>(space: &Edges<C>, start: usize, goal: usize) -> Edges<C> {
    let mut query = space.clone();
    (query.starts, query.goals) = (vec![start], vec![goal]);
    query
}

/// Asserts that every query on `space` gets a consistent estimate, and the cheapest path.
fn assert_guides<C: Difference>(marks: &Landmarks<C>, space: &Edges<C>) {
    for (start, goal) in (0..space.count).flat_map(|a| (0..space.count).map(move |b| (a, b))) {
        let query = query(space, start, goal);
        let (guided, cheapest) = (marks.guide(&query, &goal), dijkstra(&query).unwrap().cost());
        check::reversible_problem(&guided, 100).unwrap();
        assert_eq!(astar(&guided).unwrap().cost(), cheapest, "from {start} to {goal}");
        assert_eq!(ida_star(&guided).unwrap().cost(), cheapest, "from {start} to {goal}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn queries_are_right_directed_or_not(graph in graphs(8, 0..=8), count in 1..7_usize) {
        let directed = dense(&graph, |edge| [edge]);
        let undirected = dense(&graph, |(a, b, cost)| [(a, b, cost), (b, a, cost)]);
        for space in [directed, undirected] {
            assert_guides(&Landmarks::new(&space, count).unwrap(), &space);
            let everywhere = (&space).with_starts(0..space.count);
            assert_guides(&Landmarks::new(&everywhere, count).unwrap(), &space);
        }
    }

    #[test]
    fn costs_may_rise_and_doors_may_shut(graph in graphs(8, 0..=8)) {
        let marks = Landmarks::new(&dense(&graph, |(a, b, cost)| [(a, b, f64::from(cost))]), 4).unwrap();
        let risen = |(a, b, cost): (usize, usize, u32)| {
            [(a, b, f64::from(cost) + [0.0, 2.5, f64::INFINITY][(a + 2 * b) % 3])]
        };
        assert_guides(&marks, &dense(&graph, risen));
    }

    /// Beside a step of 2²⁴, an `f32` cannot hold the others.
    #[test]
    fn rounding_never_overestimates(graph in graphs(8, 0..=8)) {
        let cost = |cost| if cost > 6 { 16_777_216.0 } else { cost as f32 * 0.75 };
        let space = dense(&graph, |(a, b, c)| [(a, b, cost(c)), (b, a, cost(c))]);
        let marks = Landmarks::new(&space, 4).unwrap();
        for (from, to, cost) in space.edges() {
            prop_assert!(marks.guide(query(&space, from, to), &to).heuristic(&from) <= cost);
        }
    }
}

/// 0 ⇄ 1 ⇄ 2 → 3, with 4 → 0, and 5 ⇄ 6 apart.
fn one_way_streets() -> Edges<u32> {
    let edges = [(0, 1), (1, 0), (1, 2), (2, 1), (2, 3), (4, 0), (5, 6), (6, 5)];
    let mut space = Edges::new(&edges.map(|(from, to)| (from, to, 10)), 6);
    space.is_dense = true;
    space
}

#[test]
fn the_estimate_is_zero_where_the_landmarks_never_came() {
    let space = one_way_streets();
    let estimates = |marks: Landmarks<u32>| {
        [(0, 2), (4, 2), (5, 6)]
            .map(|(start, goal)| marks.guide(query(&space, start, goal), &goal).heuristic(&start))
    };
    assert_eq!(estimates(Landmarks::new(&space, 4).unwrap()), [20, 0, 0]);
    assert_eq!(estimates(Landmarks::new(&(&space).with_starts(0..7), 4).unwrap()), [20, 30, 10]);
}

#[test]
fn a_query_with_no_path_ends_at_once() {
    let space = one_way_streets();
    let marks = Landmarks::new(&(&space).with_starts(0..7), 2).unwrap();
    for goal in [4, 5] {
        let report = astar(&marks.guide(query(&space, 0, goal), &goal)).unwrap();
        assert_eq!((report.outcome(), report.stats().expanded), (Outcome::NoPath, 1));
    }
}

#[test]
fn a_dead_end_is_entered_only_for_a_goal() {
    // A ring 0, 1, 2, 3, with the loop 4, 5, 6 hanging from 1.
    let ways = [(0, 1), (1, 2), (2, 3), (3, 0), (1, 4), (4, 5), (5, 6), (6, 4)];
    let mut space = Edges::new(&ways.map(|(a, b)| [(a, b, 1_u32), (b, a, 1)]).concat(), 6);
    space.is_dense = true;
    let marks = Landmarks::new(&space, 1).unwrap();
    let is_offered = |goal| {
        let guided = marks.guide(query(&space, 0, goal), &goal);
        guided.successors_from(&1, Some(&0)).into_iter().any(|(next, _)| next == 4)
    };
    assert_eq!([2, 4, 6].map(is_offered), [false, true, true]);
}

#[test]
fn another_space_or_another_goal_gets_no_estimate() {
    let space = one_way_streets();
    let marks = Landmarks::new(&space, 4).unwrap();
    assert_eq!(marks.guide(query(&space, 0, 1), &2).heuristic(&0), 0);
    let mut smaller = Edges::new(&[(0, 2, 1)], 2);
    smaller.is_dense = true;
    assert_eq!(marks.guide(smaller, &2).heuristic(&0), 0);
}

#[test]
fn they_see_the_walls_of_a_maze() {
    let mut maze = Maze::prim(61, 61, 3).unwrap();
    let marks = Landmarks::new(&maze, 16).unwrap();
    let (mut guided, mut plain) = (0, 0);
    let open: Vec<_> = maze.grid().cells().filter(|&cell| maze.grid().is_open(cell)).collect();
    for (&start, &goal) in open.iter().zip(open.iter().rev()).step_by(100) {
        maze.set_ends(start, goal).unwrap();
        guided += astar(&marks.guide(&maze, &maze.goal())).unwrap().stats().expanded;
        plain += astar(&maze).unwrap().stats().expanded;
    }
    assert!(3 * guided < plain, "{guided} against {plain}");
}

#[test]
fn bad_input_is_an_error() {
    let endless = from_fn(0_u32, |&n| [(n + 1, 1_u32)], |_| false);
    assert_eq!(Landmarks::new(&endless, 4).unwrap_err(), SearchError::NoIndexer);
    for count in [0, usize::MAX] {
        let error = Landmarks::new(&one_way_streets(), count).unwrap_err();
        assert!(matches!(error, SearchError::InvalidSetting { .. }));
    }
    let mut negative = Edges::new(&[(0, 1, -1)], 1);
    negative.is_dense = true;
    assert_eq!(Landmarks::new(&negative, 4).unwrap_err(), SearchError::InvalidCost(-1.0));
    assert!(Landmarks::new(&one_way_streets().with_starts([]), 4).is_ok());
}
