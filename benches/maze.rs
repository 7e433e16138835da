//! The maze solvers beside `pathfinding`, on random mazes and on the Moving AI maps.

mod flat;
mod harness;

use std::fs::File;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use searchwright::maze::{Cell, Maze, Moves, Reader, Route, Scenario, Solver, Workspace};
use searchwright::rand::RngExt;
use searchwright::search::{self, AStar, Difference, Landmarks};
use searchwright::{SearchProblem, seeded_rng};

use flat::{Flat, FlatTerrain};
use harness::Table;

/// Times `solver` on a set of mazes, in one workspace and through the one-call function.
fn compare(
    table: &mut Table,
    name: &str,
    mazes: &[Maze],
    solver: Solver,
    [target, one_call_target]: [f64; 2],
) {
    let flats: Vec<Flat> = mazes.iter().map(|maze| Flat::new(maze.grid())).collect();
    let peer = || {
        mazes
            .iter()
            .zip(&flats)
            .map(|(maze, flat)| flat.solve(solver, maze.start(), maze.goal()))
            .collect::<Vec<_>>()
    };
    let mut workspace = Workspace::new();
    let warm = || {
        mazes
            .iter()
            .map(|maze| workspace.solve(maze, solver, Moves::default()).unwrap().steps())
            .collect()
    };
    table.compare(&format!("{solver}, {name}, workspace"), target, warm, peer);
    let cold = || mazes.iter().map(|maze| solver.solve(maze).unwrap().steps()).collect();
    table.compare(&format!("{solver}, {name}, one call"), one_call_target, cold, peer);
}

fn main() {
    let mut table = Table::from_args();
    // Small mazes come in sets, so that the branch predictor cannot learn one by heart.
    for (dim, count, bfs_target) in [(32, 400, 5.0), (256, 16, 7.0), (2048, 1, 10.0)] {
        let mazes: Vec<Maze> =
            (0..count).map(|seed| Maze::random_solvable(dim, dim, 0.3, seed).unwrap()).collect();
        for (&solver, target) in Moves::default().solvers().iter().zip([5.0, bfs_target, 3.0, 4.0])
        {
            compare(&mut table, &format!("{count} of dim {dim}"), &mazes, solver, [target, 2.0]);
        }
    }
    let prims: Vec<Maze> = (0..4).map(|seed| Maze::prim(701, 333, seed).unwrap()).collect();
    for &solver in Moves::default().solvers() {
        compare(&mut table, "4 Prim 701 × 333", &prims, solver, [2.0, 2.0]);
    }
    terrain(&mut table);
    maps(&mut table);
    reading(&mut table);
    table.print();
}

/// Queries between random cells of a 512 × 512 map with a wall in one cell of ten. Costs are from 1
/// to 9, drawn for each cell or for each square patch.
fn terrain(table: &mut Table) {
    for (name, patch) in [("each cell", 1), ("patches of 16", 16)] {
        let mut grid = Maze::random(512, 512, 0.1, 3).unwrap().into_grid();
        for cell in grid.cells() {
            let patch = u64::from(cell.y / patch * 512 + cell.x / patch);
            grid.set_cost(cell, seeded_rng(3, patch).random_range(1..=9)).unwrap();
        }
        let mut rng = seeded_rng(4, 0);
        let mut cell = || Cell::new(rng.random_range(0..512), rng.random_range(0..512));
        let ends = std::iter::repeat_with(|| (cell(), cell()));
        let ends: Vec<_> =
            ends.filter(|ends| grid.is_open(ends.0) && grid.is_open(ends.1)).take(20).collect();
        let (flat, mut workspace) = (FlatTerrain::new(&grid), search::Workspace::new());
        let ours = || {
            let cheapest = |&(start, goal)| {
                workspace.run(Route::new(&grid, start, goal).unwrap(), AStar).unwrap().cost()
            };
            ends.iter().map(cheapest).collect::<Vec<_>>()
        };
        let peer = || ends.iter().map(|&(start, goal)| flat.cheapest(start, goal)).collect();
        table.compare(&format!("terrain, 20 queries, a cost for {name}"), 5.0, ours, peer);

        let route = |&(start, goal)| Route::new(&grid, start, goal).unwrap();
        let marks = landmarks(&format!("terrain, a cost for {name}"), &route(&ends[0]), 8);
        let guided = || {
            let queries = ends.iter().map(route).map(|route| marks.guide(route, &route.goal()));
            queries.map(|query| workspace.run(query, AStar).unwrap().cost()).collect::<Vec<_>>()
        };
        let name = format!("terrain, 20 queries, a cost for {name}, with 8 landmarks");
        table.compare(&name, 5.0, guided, peer);
    }
}

/// Landmarks are placed once for any number of queries, so that is timed apart.
fn landmarks<P: SearchProblem<Cost: Difference>>(
    name: &str,
    space: &P,
    count: usize,
) -> Landmarks<P::Cost> {
    let began = Instant::now();
    let marks = Landmarks::new(space, count).unwrap();
    println!("{name}: {count} landmarks take {:.0?} to place", began.elapsed());
    marks
}

/// Reading maze text, beside the few lines that one would write by hand, which check nothing.
fn reading(table: &mut Table) {
    let text = Maze::random(4000, 4000, 0.3, 0).unwrap().to_string();
    // One cell of each row and of each column stands for the rest, which would take longer to compare
    // than to read.
    let sample = || (0..4000).map(|y| Cell::new(y * 7 % 4000, y));
    let ours = || {
        let maze = Reader::new().read(text.as_bytes()).unwrap();
        sample().map(|cell| maze.grid().is_open(cell)).collect::<Vec<_>>()
    };
    let by_hand = || {
        let row = |line: &str| line.chars().map(|cell| cell != '#').collect::<Vec<_>>();
        let rows = black_box(text.lines().map(row).collect::<Vec<_>>());
        sample().map(|cell| rows[cell.y as usize][cell.x as usize]).collect()
    };
    table.compare("reading 16 MB of maze text, against a plain loop", 1.0, ours, by_hand);
}

/// Evenly spaced rows of each published scenario.
fn maps(table: &mut Table) {
    let Some(data) = std::env::var_os("SEARCHWRIGHT_DATA") else {
        return eprintln!("SEARCHWRIGHT_DATA is not set: skipping the Moving AI maps");
    };
    let targets = [
        ("brc202d", 39.0),
        ("random512-20-0", 2.0),
        ("maze512-8-0", 154.0),
        ("32room_000", 164.0),
        ("Berlin_0_256", 61.0),
    ];
    for (map, jump_target) in targets {
        let path = Path::new(&data).join(format!("movingai/{map}.map"));
        let (mut maze, ends) = load(&path);
        let ends: Vec<_> = ends.iter().skip(ends.len() / 80).step_by(ends.len() / 40).collect();
        let (flat, mut workspace) = (Flat::new(maze.grid()), Workspace::new());
        let name = |solver: &str| format!("{solver}, {} queries on {map}", ends.len());
        let peer = || {
            let solve = |&&(start, goal)| flat.solve(Solver::AStarOctile, start, goal);
            ends.iter().map(solve).collect::<Vec<_>>()
        };
        for (solver, target) in [(Solver::AStarOctile, 3.0), (Solver::JumpPoint, jump_target)] {
            let ours = || {
                let solve = |&&(start, goal): &&(Cell, Cell)| {
                    maze.set_ends(start, goal).unwrap();
                    workspace.solve(&maze, solver, Moves::Diagonal).unwrap().steps()
                };
                ends.iter().map(solve).collect()
            };
            table.compare(&name(solver.name()), target, ours, peer);
        }

        let route = |&&(start, goal)| Route::new(maze.grid(), start, goal).unwrap().diagonal();
        let routes = || ends.iter().map(route);
        let space = route(&ends[0]).with_starts(routes().map(|route| route.start()));
        let (marks, mut workspace) = (landmarks(map, &space, 16), search::Workspace::new());
        let guided = || {
            let queries = routes().map(|route| marks.guide(route, &route.goal()));
            let steps = |query| Some(workspace.run(query, AStar).unwrap().steps()? as u32);
            queries.map(steps).collect()
        };
        table.compare(&name("astar-octile with 16 landmarks"), 5.0, guided, peer);
    }
}

/// A map, and the ends of the queries on it that can be run.
fn load(path: &Path) -> (Maze, Vec<(Cell, Cell)>) {
    let grid = Reader::new().read_grid(File::open(path).unwrap()).unwrap();
    let scenario =
        Scenario::read(grid, File::open(path.with_extension("map.scen")).unwrap()).unwrap();
    let grid = scenario.grid().clone();
    let ends = scenario.queries().iter().map(|query| (query.start, query.goal));
    let ends: Vec<_> = ends.filter(|ends| grid.is_open(ends.0) && grid.is_open(ends.1)).collect();
    (Maze::new(grid, ends[0].0, ends[0].1).unwrap(), ends)
}
