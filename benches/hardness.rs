//! How hard the mazes get by default, and method against method. It takes about a quarter of an hour
//! on two cores, so plain `cargo bench` leaves it out. Set `FIRST_SEED` to try other seeds.
//!
//! ```text
//! cargo bench --bench hardness [-- paths | large | objectives | methods]
//! ```

use std::time::Instant;

use searchwright::Budget;
use searchwright::maze::harden::{Hardened, Hardener, Hardening, Method, Metric, Objective};
use searchwright::maze::{Cell, Grid, Maze, Moves, Solver, Workspace};

const LONGEST: Objective = Objective::new(Solver::AStarManhattan, Metric::Path);

fn empty(width: u32, height: u32) -> Maze {
    Maze::corner_to_corner(Grid::open(width, height).unwrap()).unwrap()
}

fn seeds(count: u64) -> impl Iterator<Item = u64> {
    let first = std::env::var("FIRST_SEED").map_or(101, |seed| seed.parse().unwrap());
    first..first + count
}

fn confirm(found: &Hardened, objective: Objective) {
    let mut workspace = Workspace::new();
    let solution = workspace.solve(&found.maze, objective.solver, objective.moves).unwrap();
    assert_eq!(objective.metric.of(solution), Some(found.score));
}

/// A run with the default settings, and its seconds.
fn by_default(maze: Maze, objective: Objective, seed: u64) -> (Hardened, f64) {
    let began = Instant::now();
    let found = Hardener::new(Hardening::new(maze, objective)).seed(seed).run().unwrap().remove(0);
    let seconds = began.elapsed().as_secs_f64();
    confirm(&found, objective);
    (found, seconds)
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn objectives() -> impl Iterator<Item = Objective> {
    let each = |&solver| Metric::ALL.iter().map(move |&metric| Objective::new(solver, metric));
    Moves::default().solvers().iter().flat_map(each)
}

/// The longest shortest path at every dim up to 64.
fn paths() {
    heading(&["dims", "Runs", "At the bound", "Worst shortfall", "Longest run"]);
    for (dims, count) in [(5..=16, 5), (17..=24, 3), (25..=44, 1), (45..=64, 1)] {
        let (mut gaps, mut longest) = (Vec::new(), 0.0_f64);
        for (dim, seed) in dims.clone().flat_map(|dim| seeds(count).map(move |seed| (dim, seed))) {
            let (found, seconds) = by_default(empty(dim, dim), LONGEST, seed);
            let gap = found.bound.unwrap().score - found.score;
            assert!(gap >= 0, "this maze beats the bound:\n{}", found.maze);
            gaps.push(gap);
            longest = longest.max(seconds);
        }
        let (reached, worst) =
            (gaps.iter().filter(|&&gap| gap == 0).count(), gaps.iter().max().unwrap());
        let dims = format!("{}–{}", dims.start(), dims.end());
        println!("| {dims} | {} | {reached} | {worst} steps | {longest:.1} s |", gaps.len());
    }
}

/// The longest shortest path in large mazes.
fn large() {
    heading(&["Maze", "Built start", "Result", "Conjecture", "Of two cells in three", "Time"]);
    let diagonal = Objective::new(Solver::AStarOctile, Metric::Path);
    let inner = Maze::new(Grid::open(400, 250).unwrap(), Cell::new(133, 90), Cell::new(20, 201));
    let squares = [100, 200, 500, 1000, 4096].map(|dim| (empty(dim, dim), LONGEST, ""));
    let others = [
        (empty(137, 137), diagonal, ", diagonal moves"),
        (empty(64, 30_000), LONGEST, ""),
        (empty(30_000, 12), LONGEST, ""),
        (inner.unwrap(), LONGEST, ", inner ends"),
    ];
    for ((maze, objective, remark), seed) in squares.into_iter().chain(others).zip(seeds(99)) {
        let (width, height) = (maze.grid().width(), maze.grid().height());
        let (found, seconds) = by_default(maze, objective, seed);
        let conjecture =
            found.bound.filter(|_| width == height).map(|bound| bound.score.to_string());
        println!(
            "| {width} × {height}{remark} | {} | {} | {} | {:.1}% | {seconds:.0} s |",
            found.built_score.unwrap(),
            found.score,
            conjecture.unwrap_or_default(),
            150.0 * found.score as f64 / f64::from(width * height),
        );
    }
}

/// The least and the greatest score at small dims, and the share of the cells at large ones.
fn other_objectives() {
    heading(&["Solver", "Metric", "dim 10", "dim 32", "dim 120", "dim 900", "Longest run"]);
    // The shortest path is the same search for BFS and both A*s.
    for objective in objectives().filter(|o| o.metric != Metric::Path || o.solver == Solver::Dfs) {
        let mut longest = 0.0_f64;
        let cells = [(10, 3), (32, 3), (120, 1), (900, 1)].map(|(dim, count)| {
            let runs = seeds(count).map(|seed| by_default(empty(dim, dim), objective, seed));
            let runs = runs.inspect(|&(_, seconds)| longest = longest.max(seconds));
            let mut scores: Vec<_> = runs.map(|(found, _)| found.score).collect();
            scores.sort();
            match (scores[0], scores[scores.len() - 1]) {
                (score, _) if count == 1 => {
                    format!("{:.1}%", 100.0 * score as f64 / f64::from(dim * dim))
                }
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least}–{most}"),
            }
        });
        let Objective { solver, metric, .. } = objective;
        println!("| {solver} | {metric} | {} | {longest:.0} s |", cells.join(" | "));
    }
}

/// The median score at dim 16 after 200,000 evaluations from the empty maze.
fn methods() {
    let names = Method::ALL.iter().map(|method| method.name());
    heading(&Vec::from_iter(["Objective"].into_iter().chain(names)));
    for objective in objectives() {
        let median = |&method| {
            let score = |seed| {
                let hardener = Hardener::new(Hardening::new(empty(16, 16), objective));
                let hardener = hardener.method(method).build_start(false).seed(seed);
                let found = hardener.run_within(&Budget::new().evaluations(200_000)).unwrap();
                confirm(&found[0], objective);
                found[0].score
            };
            let mut scores: Vec<_> = seeds(5).map(score).collect();
            scores.sort();
            scores[2].to_string()
        };
        let medians: Vec<_> = Method::ALL.iter().map(median).collect();
        println!("| {} {} | {} |", objective.solver, objective.metric, medians.join(" | "));
    }
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let tables = [paths, large, other_objectives, methods];
    for (name, table) in ["paths", "large", "objectives", "methods"].into_iter().zip(tables) {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            table();
        }
    }
}
