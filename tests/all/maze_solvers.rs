//! The maze's generators and solvers.

mod routes;

use std::collections::HashSet;

use proptest::prelude::*;
use searchwright::maze::{
    Cell, Direction, Grid, Maze, MazeError, Moves, Order, Reader, Solution, Solver, Workspace,
};
use searchwright::search::Outcome;
use searchwright::{SearchProblem, astar, bidirectional_bfs, dijkstra, from_fn};

use crate::edges::seeded;

/// Random mazes of any shape with any ends, some wide or tall enough to span several words.
pub fn mazes() -> impl Strategy<Value = Maze> {
    let size = prop_oneof![4 => (1..24_u32, 1..24_u32), 1 => (50..200_u32, 1..9_u32), 1 => (1..9_u32, 50..200_u32), 1 => (60..80_u32, 60..80_u32)];
    (size, prop_oneof![0.0..0.03, 0.0..0.4], any::<u64>(), any::<[u32; 4]>()).prop_map(
        |((width, height), p, seed, ends)| {
            let mut maze = Maze::random(width, height, p, seed).unwrap();
            let [start, goal] = [0, 2].map(|at| Cell::new(ends[at] % width, ends[at + 1] % height));
            maze.set_open(start, true)
                .and(maze.set_open(goal, true))
                .and(maze.set_ends(start, goal))
                .unwrap();
            maze
        },
    )
}

fn orders() -> impl Strategy<Value = Order> {
    Just(Direction::ALL).prop_shuffle().prop_map(|directions| Order::new(directions).unwrap())
}

fn is_move(maze: &Maze, from: Cell, to: Cell) -> bool {
    let cells = [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) == 1
        && cells.iter().all(|&cell| maze.grid().is_open(cell))
}

fn is_legal(maze: &Maze, solution: &Solution, moves: Moves) -> bool {
    solution.path().is_none_or(|path| {
        let is_allowed = |pair: &[Cell]| {
            is_move(maze, pair[0], pair[1])
                && (moves == Moves::Diagonal || pair[0].manhattan(pair[1]) == 1)
        };
        (path[0], path[path.len() - 1]) == (maze.start(), maze.goal())
            && path.windows(2).all(is_allowed)
            && path.iter().collect::<HashSet<_>>().len() == path.len()
    })
}

#[test]
fn counts_match_the_worked_values() {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    let table = std::fs::read_to_string(format!("{cases}/counts.tsv")).unwrap();
    let mut workspace = Workspace::new();
    assert_eq!(table.lines().count(), 57);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let maze = Reader::new().open(format!("{cases}/mazes/{}.txt", fields[0])).unwrap();
        let solution = workspace
            .solve(&maze, fields[1].parse().unwrap(), Moves::Straight(fields[2].parse().unwrap()))
            .unwrap();
        let outcome = if solution.outcome() == Outcome::NoPath { "no-path" } else { "found" };
        let steps = solution.steps().map(|steps| steps.to_string()).unwrap_or_default();
        let stats = solution.stats();
        assert_eq!(
            [outcome, &steps, &stats.expanded.to_string(), &stats.max_fringe.to_string()],
            fields[3..],
            "{row}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn bfs_and_astar_agree_on_length(maze in mazes(), order in orders()) {
        let (mut workspace, moves) = (Workspace::new(), Moves::Straight(order));
        let shortest = bidirectional_bfs(&maze).unwrap().cost();
        prop_assert_eq!(maze.is_solvable().unwrap(), shortest.is_some());
        for &solver in moves.solvers() {
            let solution = workspace.solve(&maze, solver, moves).unwrap();
            prop_assert!(is_legal(&maze, solution, moves), "{}", solver);
            prop_assert_eq!(solution.path().is_some(), shortest.is_some());
            prop_assert!(solver == Solver::Dfs || solution.steps() == shortest, "{}", solver);
        }
    }

    #[test]
    fn the_maze_as_a_plain_problem_counts_as_its_solver_does(maze in mazes()) {
        let (report, solution) = (astar(&maze).unwrap(), Solver::AStarManhattan.solve(&maze).unwrap());
        prop_assert_eq!((report.path(), report.stats()), (solution.path(), solution.stats()));
    }

    #[test]
    fn jump_point_search_and_astar_find_the_shortest_diagonal_path(maze in mazes(), flipped in any::<(u32, u32)>()) {
        let (mut maze, mut workspace) = (maze, Workspace::new());
        for _before_and_after_an_edit in 0..2 {
            let around = |&from: &Cell| {
                let cells = (0..9).map(move |n| Cell::new((from.x + n % 3).wrapping_sub(1), (from.y + n / 3).wrapping_sub(1)));
                let maze = &maze;
                cells.filter(move |&to| is_move(maze, from, to)).map(move |to| (to, from.euclidean(to)))
            };
            let plain = from_fn(maze.start(), around, |&cell| cell == maze.goal());
            let (shortest, fewest) = (dijkstra(&plain).unwrap().cost(), searchwright::bfs(&plain).unwrap().into_path());
            for &solver in Moves::Diagonal.solvers() {
                let solution = workspace.solve(&maze, solver, Moves::Diagonal).unwrap();
                prop_assert!(is_legal(&maze, solution, Moves::Diagonal), "{}", solver);
                prop_assert_eq!(solution.path().is_some(), shortest.is_some(), "{}", solver);
                match (solver, solution.cost().zip(shortest)) {
                    (Solver::Bfs, _) => prop_assert_eq!(solution.path().map(<[_]>::len), fewest.as_ref().map(Vec::len)),
                    (Solver::Dfs, _) | (_, None) => {}
                    (_, Some((cost, shortest))) => prop_assert!((cost - shortest).abs() < 1e-9, "{}: {} for {}", solver, cost, shortest),
                }
            }
            let cell = Cell::new(flipped.0 % maze.grid().width(), flipped.1 % maze.grid().height());
            let is_end = [maze.start(), maze.goal()].contains(&cell);
            maze.set_open(cell, is_end || !maze.grid().is_open(cell)).unwrap();
        }
    }

    #[test]
    fn prim_mazes_are_trees(width in 1..30_u32, height in 1..30_u32, seed in any::<u64>()) {
        prop_assume!(width * height > 1);
        let maze = Maze::prim(width, height, seed).unwrap();
        let open: Vec<Cell> = maze.grid().cells().filter(|&cell| maze.grid().is_open(cell)).collect();
        let links: usize = open.iter().map(|cell| maze.successors(cell).into_iter().count()).sum();
        prop_assert_eq!((maze.grid().width(), maze.grid().height()), (width, height));
        prop_assert_eq!(links / 2, open.len() - 1);
        prop_assert_eq!(searchwright::distances(&maze).unwrap().settled().count(), open.len());
        prop_assert!(open.len() as u32 >= (width / 2) * (height / 2));
        prop_assert_eq!((maze.start(), maze.goal()), (open[0], open[open.len() - 1]));
        prop_assert_eq!(&maze, &Maze::prim(width, height, seed).unwrap());
    }
}

#[test]
fn equal_diagonal_paths_tie_exactly() {
    // With exact ties, A* on an open grid goes straight to the goal.
    let maze = Maze::corner_to_corner(Grid::open(500, 173).unwrap()).unwrap();
    assert_eq!(Solver::AStarOctile.solve(&maze).unwrap().stats().expanded, 499);
}

#[test]
fn walls_are_as_frequent_as_asked() {
    for p in [0.0, 0.001, 0.3, 0.5, 0.93, 1.0] {
        let maze = Maze::random(1022, 1000, p, 5).unwrap();
        let share = 1.0 - maze.grid().open_count() as f64 / 1_022_000.0;
        assert!((share - p).abs() < 4.0 * (p * (1.0 - p) / 1e6).sqrt() + 3e-6, "{share} at {p}");
        assert!(maze.grid().is_open(maze.start()) && maze.grid().is_open(maze.goal()));
    }
    assert_ne!(Maze::prim(20, 20, 1), Maze::prim(20, 20, 2));
}

#[test]
fn bad_mazes_are_refused_with_the_cause() {
    let message = |result: Result<Maze, MazeError>| result.unwrap_err().to_string();
    for p in [-0.1, 1.1, f64::NAN] {
        assert!(message(Maze::random(4, 4, p, 0)).starts_with(&format!("p is {p}")));
    }
    assert!(message(Maze::random(0, 4, 0.3, 0)).contains("0 wide"));
    assert!(message(Maze::prim(u32::MAX, u32::MAX, 0)).contains("limit"));
    assert_eq!(Maze::prim(1, 1, 0), Err(MazeError::PrimTooSmall));
    assert!(message(Maze::random_solvable(3, 3, 1.0, 0)).starts_with("gave up"));

    let (inside, outside) = (Cell::new(1, 1), Cell::new(3, 0));
    assert!(
        message(Maze::new(Grid::walled(3, 3).unwrap(), inside, inside))
            .contains("start 1,1 is on a wall")
    );
    assert!(
        message(Maze::new(Grid::open(3, 3).unwrap(), inside, outside))
            .contains("goal 3,0 is outside")
    );
    let mut maze = Maze::corner_to_corner(Grid::open(3, 3).unwrap()).unwrap();
    assert!(matches!(
        maze.set_open(maze.goal(), false),
        Err(MazeError::EndOnWall { end: searchwright::search::End::Goal, .. })
    ));

    let mut workspace = Workspace::new();
    assert!(workspace.solve(&maze, Solver::JumpPoint, Moves::default()).is_err());
    assert!(workspace.solve(&maze, Solver::AStarManhattan, Moves::Diagonal).is_err());
    assert!(["NSE", "NSEE", "NSEWN", "NSEX"].iter().all(|text| text.parse::<Order>().is_err()));
}
