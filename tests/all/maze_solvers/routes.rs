//! Terrain costs, and queries on a shared grid.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use proptest::prelude::*;
use searchwright::maze::{Cell, Grid, Maze, MazeError, Moves, Route, Solver, Workspace};
use searchwright::rand::RngExt;
use searchwright::search::{AStar, Cost, Landmarks, Outcome, Search};
use searchwright::{
    Budget, astar, bidirectional_dijkstra, check, dijkstra, distances, from_fn, seeded_rng,
};

use super::{is_legal, is_move, mazes};
use crate::edges::seeded;

/// Mazes whose costs are narrow or wide, and whose least cost need not be 1.
fn costly_mazes() -> impl Strategy<Value = Maze> {
    (mazes(), 1..5_u16, prop_oneof![1..10_u16, Just(60_000)], any::<u64>()).prop_map(
        |(mut maze, least, span, seed)| {
            let mut rng = seeded_rng(seed, 0);
            for cell in maze.grid().cells() {
                maze.set_cost(cell, least + rng.random_range(0..=span)).unwrap();
            }
            maze
        },
    )
}

/// The least cost, from the rules alone.
fn cheapest(maze: &Maze, moves: Moves) -> Option<f64> {
    let steps = |&from: &Cell| {
        let around = (0..9).map(move |at| {
            Cell::new((from.x + at % 3).wrapping_sub(1), (from.y + at / 3).wrapping_sub(1))
        });
        around.filter(move |&to| is_move(maze, from, to)).filter_map(move |to| {
            let cost = f64::from(maze.grid().cost(to)?);
            match from.manhattan(to) {
                1 => Some((to, cost)),
                _ => (moves == Moves::Diagonal).then_some((to, cost * SQRT_2)),
            }
        })
    };
    dijkstra(&from_fn(maze.start(), steps, |&cell| cell == maze.goal())).unwrap().cost()
}

fn is_near(found: Option<f64>, expected: Option<f64>) -> bool {
    found.zip(expected).map_or(found == expected, |(a, b)| (a - b).abs() <= 1e-9 * b)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_solver_that_takes_costs_finds_the_cheapest_path(maze in costly_mazes()) {
        let mut workspace = Workspace::new();
        for moves in [Moves::default(), Moves::Diagonal] {
            let expected = cheapest(&maze, moves);
            for &solver in moves.solvers_on(maze.grid()).iter().filter(|solver| solver.honours_costs()) {
                let solution = workspace.solve(&maze, solver, moves).unwrap();
                prop_assert!(is_legal(&maze, solution, moves));
                prop_assert!(is_near(solution.cost(), expected), "{solver} {moves:?}");
            }
        }
    }

    #[test]
    fn routes_cost_the_same_forwards_backwards_and_with_landmarks(maze in costly_mazes()) {
        let (straight, diagonal) = (maze.route(), maze.route().diagonal());
        let start = straight.index(maze.start()).unwrap();
        let expected = cheapest(&maze, Moves::default()).map(|cost| cost as u32);
        prop_assert_eq!(bidirectional_dijkstra(&maze).unwrap().cost(), expected);
        prop_assert_eq!(bidirectional_dijkstra(&straight).unwrap().cost(), expected);
        prop_assert_eq!(distances(&straight.from_goal()).unwrap().cost_to(&start), expected);

        let forwards = astar(&diagonal).unwrap().cost();
        prop_assert!(is_near(forwards.map(Cost::as_f64), cheapest(&maze, Moves::Diagonal)));
        prop_assert_eq!(distances(&diagonal.from_goal()).unwrap().cost_to(&start), forwards);
        let marks = Landmarks::new(&diagonal, 3).unwrap();
        prop_assert_eq!(astar(&marks.guide(diagonal, &diagonal.goal())).unwrap().cost(), forwards);
    }

    #[test]
    fn jumps_follow_the_cells_as_they_change(mut maze in mazes(), seed: u64) {
        let mut rng = seeded_rng(seed, 0);
        for _ in 0..4 {
            let jumps = maze.route().jump_points().unwrap();
            let report = astar(&jumps).unwrap();
            prop_assert_eq!(report.cost(), astar(&maze.route().diagonal()).unwrap().cost());
            let cells: Vec<_> = jumps.cells(report.path().unwrap_or_default()).collect();
            prop_assert!(cells.windows(2).all(|pair| is_move(&maze, pair[0], pair[1])));
            let (width, height) = (maze.grid().width(), maze.grid().height());
            let anywhere = Cell::new(rng.random_range(0..width), rng.random_range(0..height));
            maze.set_open(anywhere, true).unwrap();
            if cells.len() > 2 {
                maze.set_open(cells[cells.len() / 2], false).unwrap();
            }
        }
    }
}

#[test]
fn routes_keep_the_contract_of_a_problem() {
    let mut maze = Maze::random_solvable(12, 9, 0.2, 1).unwrap();
    check::path_problem(&maze.route().jump_points().unwrap(), 1000).unwrap();
    for cell in maze.grid().cells() {
        maze.set_cost(cell, 2 + (cell.x * cell.y % 7) as u16).unwrap();
    }
    check::path_problem(&maze.route(), 1000).unwrap();
    check::path_problem(&maze.route().diagonal(), 1000).unwrap();
}

#[test]
fn only_the_costs_of_open_cells_count() {
    let (plain, door) =
        (Maze::corner_to_corner(Grid::open(3, 2).unwrap()).unwrap(), Cell::new(1, 0));
    let mut maze = plain.clone();
    maze.set_cost(door, 5).unwrap();
    assert_ne!(maze, plain);
    for solver in [Solver::Dfs, Solver::Bfs, Solver::JumpPoint] {
        assert_eq!(solver.solve(&maze), Err(MazeError::IgnoresCosts(solver)));
    }
    maze.set_open(door, false).unwrap();
    assert_eq!(Solver::JumpPoint.solve(&maze).unwrap().steps(), Some(3));
    maze.set_open(door, true).unwrap();
    assert_eq!(maze.grid().cost(door), Some(5));
    assert_eq!(maze.set_cost(door, 0), Err(MazeError::ZeroCost(door)));
    maze.set_cost(door, 1).unwrap();
    assert_eq!(maze, plain);
}

#[test]
fn threads_route_on_one_grid_within_budgets() {
    let grid = Arc::new(Grid::open(40, 40).unwrap());
    let threads = [10, 20, 39].map(|x| {
        let route = Route::new(Arc::clone(&grid), Cell::new(0, 0), Cell::new(x, 39)).unwrap();
        std::thread::spawn(move || {
            let (mut search, slice) = (Search::new(route, AStar), Budget::new().expansions(10));
            let slices =
                (1..).find(|_| search.run_within(&slice).unwrap().outcome() == Outcome::Found);
            (slices, search.run().unwrap().cost())
        })
    });
    let results = threads.map(|thread| thread.join().unwrap());
    assert_eq!(results, [(Some(5), Some(49)), (Some(6), Some(59)), (Some(8), Some(78))]);
    assert!(Route::new(grid, Cell::new(0, 0), Cell::new(40, 0)).is_err());
}
