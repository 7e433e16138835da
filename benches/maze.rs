//! The maze solvers beside `pathfinding`, on random mazes and on the Moving AI maps.

mod harness;

use std::fs::File;
use std::path::Path;

use ordered_float::OrderedFloat;
use pathfinding::prelude as peer;
use searchwright::maze::{Cell, Grid, Maze, Moves, Reader, Scenario, Solver, Workspace};

use harness::Table;

/// The same maze as the peer likes it best: a state is an index into a walled array.
struct Flat {
    open: Vec<bool>,
    stride: u32,
}

impl Flat {
    fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let is_open = |at: u32| {
            grid.is_open(Cell::new((at % stride).wrapping_sub(1), (at / stride).wrapping_sub(1)))
        };
        Self { open: (0..stride * (grid.height() + 2)).map(is_open).collect(), stride }
    }

    fn index(&self, cell: Cell) -> u32 {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    fn cell(&self, index: u32) -> Cell {
        Cell::new(index % self.stride - 1, index / self.stride - 1)
    }

    fn straight(&self, at: u32) -> impl Iterator<Item = u32> {
        [at - self.stride, at + self.stride, at + 1, at - 1]
            .into_iter()
            .filter(|&next| self.open[next as usize])
    }

    /// The steps of the path that the peer's counterpart of `solver` finds.
    fn solve(&self, solver: Solver, start: Cell, goal: Cell) -> Option<u32> {
        let (from, to) = (self.index(start), self.index(goal));
        let is_goal = |&at: &u32| at == to;
        let path = match solver {
            Solver::Dfs => peer::dfs(from, |&at| self.straight(at), is_goal),
            Solver::Bfs => peer::bfs(&from, |&at| self.straight(at), is_goal),
            Solver::AStarManhattan => {
                let steps = |&at: &u32| self.straight(at).map(|next| (next, 1));
                peer::astar(&from, steps, |&at| self.cell(at).manhattan(goal), is_goal)
                    .map(|found| found.0)
            }
            Solver::AStarEuclidean => {
                let steps = |&at: &u32| self.straight(at).map(|next| (next, OrderedFloat(1.0)));
                peer::astar(
                    &from,
                    steps,
                    |&at| OrderedFloat(self.cell(at).euclidean(goal)),
                    is_goal,
                )
                .map(|found| found.0)
            }
            _ => self.solve_diagonally(from, goal),
        };
        path.map(|path| path.len() as u32 - 1)
    }

    /// Integer costs, which are quicker for the peer than floats and tie exactly.
    fn solve_diagonally(&self, from: u32, goal: Cell) -> Option<Vec<u32>> {
        const STRAIGHT: u32 = 470_832;
        const DIAGONAL: u32 = 665_857;
        let steps = |&at: &u32| {
            let (north, south) = (at - self.stride, at + self.stride);
            let [n, s, e, w] = [north, south, at + 1, at - 1].map(|next| self.open[next as usize]);
            let corner =
                |next: u32, sides: bool| (next, DIAGONAL, sides && self.open[next as usize]);
            let steps = [
                (north, STRAIGHT, n),
                (south, STRAIGHT, s),
                (at + 1, STRAIGHT, e),
                (at - 1, STRAIGHT, w),
                corner(north + 1, n && e),
                corner(north - 1, n && w),
                corner(south + 1, s && e),
                corner(south - 1, s && w),
            ];
            steps.into_iter().filter(|step| step.2).map(|(next, cost, _)| (next, cost))
        };
        let octile = |&at: &u32| {
            let cell = self.cell(at);
            let (dx, dy) = (cell.x.abs_diff(goal.x), cell.y.abs_diff(goal.y));
            dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
        };
        let to = self.index(goal);
        peer::astar(&from, steps, octile, |&at| at == to).map(|found| found.0)
    }
}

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
            .sum::<Option<u32>>()
    };
    let mut workspace = Workspace::new();
    let warm = || {
        mazes
            .iter()
            .map(|maze| workspace.solve(maze, solver, Moves::default()).unwrap().steps())
            .sum()
    };
    table.compare(&format!("{solver}, {name}, workspace"), target, warm, peer);
    let cold = || mazes.iter().map(|maze| solver.solve(maze).unwrap().steps()).sum();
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
    maps(&mut table);
    table.print();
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
    for (name, jump_target) in targets {
        let path = Path::new(&data).join(format!("movingai/{name}.map"));
        let (mut maze, ends) = load(&path);
        let ends: Vec<_> = ends.iter().skip(ends.len() / 80).step_by(ends.len() / 40).collect();
        let (flat, mut workspace) = (Flat::new(maze.grid()), Workspace::new());
        for (solver, target) in [(Solver::AStarOctile, 3.0), (Solver::JumpPoint, jump_target)] {
            let ours = || {
                let solve = |&&(start, goal): &&(Cell, Cell)| {
                    maze.set_ends(start, goal).unwrap();
                    workspace.solve(&maze, solver, Moves::Diagonal).unwrap().steps()
                };
                ends.iter().filter_map(solve).sum::<u32>()
            };
            let peer =
                || ends.iter().filter_map(|&&(start, goal)| flat.solve(solver, start, goal)).sum();
            table.compare(
                &format!("{solver}, {} queries on {name}", ends.len()),
                target,
                ours,
                peer,
            );
        }
    }
}

/// A map, and the ends of the queries on it that can be run.
fn load(path: &Path) -> (Maze, Vec<(Cell, Cell)>) {
    let grid = Reader::new().read_grid(File::open(path).unwrap()).unwrap();
    let rows = File::open(path.with_extension("map.scen")).unwrap();
    let scenario = Scenario::read(grid.clone(), rows).unwrap();
    let ends = scenario.queries().iter().map(|query| (query.start, query.goal));
    let ends: Vec<_> = ends.filter(|ends| grid.is_open(ends.0) && grid.is_open(ends.1)).collect();
    (Maze::new(grid, ends[0].0, ends[0].1).unwrap(), ends)
}
