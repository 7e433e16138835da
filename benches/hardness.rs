//! How hard the mazes get: against the known optima, and method against method. It takes about 25
//! minutes on two cores, so plain `cargo bench` leaves it out.
//!
//! ```text
//! cargo bench --bench hardness [-- paths | objectives | methods]
//! ```

use std::time::{Duration, Instant};

use searchwright::Budget;
use searchwright::local::LocalLimits;
use searchwright::maze::harden::{Hardener, Hardening, Method, Metric, Objective};
use searchwright::maze::{Grid, Maze, Moves, Solver};

/// Set `FIRST_SEED` to try others.
const SEEDS: u64 = 5;

fn empty(dim: u32) -> Maze {
    Maze::corner_to_corner(Grid::open(dim, dim).unwrap()).unwrap()
}

/// The score for each seed, lowest first, and the longest time that one took.
fn scores(
    dim: u32,
    objective: Objective,
    method: Method,
    budget: &Budget<LocalLimits<i64>>,
) -> (Vec<i64>, Duration) {
    let first = std::env::var("FIRST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mut scores, mut longest) = (Vec::new(), Duration::ZERO);
    for seed in first..first + SEEDS {
        let (began, problem) = (Instant::now(), Hardening::new(empty(dim), objective));
        scores.push(
            Hardener::new(problem).method(method).seed(seed).run_within(budget).unwrap()[0].score,
        );
        longest = longest.max(began.elapsed());
    }
    scores.sort();
    (scores, longest)
}

/// The least and the greatest score that annealing reaches in this time, and the longest run.
fn timed(dim: u32, objective: Objective, seconds: u64) -> (String, Duration) {
    let budget = Budget::new().time(Duration::from_secs(seconds));
    let (scores, longest) = scores(dim, objective, Method::Anneal, &budget);
    let (least, most) = (scores[0], scores[scores.len() - 1]);
    (if least == most { least.to_string() } else { format!("{least}–{most}") }, longest)
}

fn objectives() -> impl Iterator<Item = Objective> {
    let each = |&solver| Metric::ALL.iter().map(move |&metric| Objective::new(solver, metric));
    Moves::default().solvers().iter().flat_map(each)
}

fn paths() {
    let objective = Objective::new(Solver::AStarManhattan, Metric::Path);
    println!(
        "\n| dim | Bound | Reached | Time allowed | Longest run |\n| --- | --- | --- | --- | --- |"
    );
    let allowed = |dim| match dim {
        ..=12 => 2,
        13..=16 | 100 => 20,
        _ => 4,
    };
    for dim in (5..=24).chain([32, 100]) {
        let (bound, seconds) = (objective.bound(&empty(dim)), allowed(dim));
        let (reached, longest) = timed(dim, objective, seconds);
        let longest = longest.as_secs_f64();
        println!(
            "| {dim} | {} ({}) | {reached} | {seconds} s | {longest:.2} s |",
            bound.score, bound.kind
        );
    }
}

fn all_objectives() {
    println!("\n| Solver | Metric | dim 10 in 2 s | dim 32 in 15 s |\n| --- | --- | --- | --- |");
    // The shortest path is the same search for BFS and both A*s.
    for objective in objectives().filter(|o| o.metric != Metric::Path || o.solver == Solver::Dfs) {
        let [small, large] = [(10, 2), (32, 15)].map(|(dim, time)| timed(dim, objective, time).0);
        println!("| {} | {} | {small} | {large} |", objective.solver, objective.metric);
    }
}

/// The median score at dim 16 after 200,000 evaluations.
fn methods() {
    let names: Vec<_> = Method::ALL.iter().map(|method| method.name()).collect();
    println!("\n| Objective | {} |\n|{}", names.join(" | "), " --- |".repeat(names.len() + 1));
    for objective in objectives() {
        let budget = Budget::new().evaluations(200_000);
        let median =
            |&method| scores(16, objective, method, &budget).0[SEEDS as usize / 2].to_string();
        let medians: Vec<_> = Method::ALL.iter().map(median).collect();
        println!("| {} {} | {} |", objective.solver, objective.metric, medians.join(" | "));
    }
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, table) in
        [("paths", paths as fn()), ("objectives", all_objectives), ("methods", methods)]
    {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            table();
        }
    }
}
