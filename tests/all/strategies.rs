//! The strategies: what they make, and how far planted faults shrink.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use searchwright::maze::Maze;
use searchwright::strategies::{graphs, mazes};
use searchwright::{SearchProblem, astar, bfs, dijkstra};

use crate::edges::seeded;

/// The shrunken counterexample to `holds`, from each of several seeds.
fn shrunken<S: Strategy>(strategy: S, holds: impl Fn(&S::Value) -> bool) -> Vec<S::Value> {
    let shrink = |seed| {
        let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..seeded(256) });
        let result = runner.run(&strategy, |value| {
            prop_assert!(holds(&value));
            Ok(())
        });
        let Err(TestError::Fail(_, value)) = result else { panic!("no fault is found") };
        assert!(!holds(&value));
        value
    };
    (0..20).map(shrink).collect()
}

fn cells(maze: &Maze) -> usize {
    maze.grid().cells().count()
}

#[test]
fn a_fault_shrinks_to_a_maze_of_a_few_cells() {
    for maze in shrunken(mazes(40, 40), |maze| maze.is_solvable().unwrap()) {
        assert!(cells(&maze) <= 4, "{maze:?}");
    }
    let is_direct = |maze: &Maze| bfs(maze).unwrap().cost() <= Some(maze.heuristic(&maze.start()));
    for maze in shrunken(mazes(40, 40), is_direct) {
        assert!(cells(&maze) <= 12, "{maze:?}");
    }
    // This fault needs two ways round, of which the longer looks nearer.
    let survives_overestimates = |maze: &Maze| {
        let hasty = maze.with_heuristic(|cell| 3 * maze.heuristic(cell));
        astar(&hasty).unwrap().cost() == bfs(maze).unwrap().cost()
    };
    for maze in shrunken(mazes(40, 40), survives_overestimates) {
        assert!(cells(&maze) <= 40, "{maze:?}");
    }
}

#[test]
fn a_fault_shrinks_to_a_triangle_whose_costs_stay_in_range() {
    let is_shortest_cheapest =
        |graph: &_| bfs(graph).unwrap().cost() == dijkstra(graph).unwrap().cost();
    for graph in shrunken(graphs(20, 10..=1000), is_shortest_cheapest) {
        assert!(graph.node_count <= 4 && graph.edges.len() <= 4, "{graph:?}");
        assert!(graph.edges.iter().all(|edge| (10..=21).contains(&edge.2)), "{graph:?}");
    }
}

#[test]
fn a_filter_holds_while_shrinking() {
    let solvable = mazes(12, 12).prop_filter("no path", |maze| maze.is_solvable().unwrap());
    for maze in shrunken(solvable, |maze| bfs(maze).unwrap().steps().unwrap() < 3) {
        assert_eq!(
            (cells(&maze) <= 6, bfs(&maze).unwrap().steps() >= Some(3)),
            (true, true),
            "{maze:?}"
        );
    }
}

#[test]
fn most_cases_have_a_path_and_many_have_none() {
    fn solvable(strategy: impl Strategy<Value: SearchProblem>) -> usize {
        let mut runner = TestRunner::new(seeded(0));
        let cases = (0..400).map(|_| strategy.new_tree(&mut runner).unwrap().current());
        cases.filter(|case| bfs(case).unwrap().path().is_some()).count()
    }
    assert!((260..340).contains(&solvable(mazes(16, 16))));
    assert!((200..340).contains(&solvable(graphs(12, 1..=9))));
}
