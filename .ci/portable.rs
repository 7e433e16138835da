//! Prints what every engine and generator makes of fixed seeds, for `portable` to compare between builds.

use std::error::Error;
use std::fmt::Debug;
use std::time::Duration;

use searchwright::local::{self, Assignment, LocalSearch, Permutation, Restarts, Status};
use searchwright::maze::harden::{Hardener, Hardening, Method, Metric, Objective};
use searchwright::maze::sweep::Sweep;
use searchwright::maze::{Grid, Maze, Moves, Reader, Scenario, Solver, Workspace};
use searchwright::search::{self, AStar, Landmarks, Search};
use searchwright::*;

type Done = Result<(), Box<dyn Error>>;

#[cfg(target_family = "wasm")]
fn print(text: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(byte: u32);
    }
    text.bytes().for_each(|byte| put(byte.into()));
}

#[cfg(not(target_family = "wasm"))]
fn print(text: &str) {
    print!("{text}");
}

fn show(name: &str, result: impl Debug) {
    print(&format!("- {name}: {result:?}\n"));
}

/// Sorts pancakes. The state's hash holds a `usize`, so it differs between the builds.
fn pancakes(start: &[usize]) -> impl SearchProblem<State = Vec<usize>, Cost = u32> + Sync {
    let flips = |stack: &Vec<usize>| {
        let flipped = |count| stack[..count].iter().rev().chain(&stack[count..]).copied().collect();
        (2..=stack.len()).map(|count| (flipped(count), 1)).collect::<Vec<_>>()
    };
    let gaps =
        |stack: &Vec<usize>| stack.windows(2).filter(|w| w[0].abs_diff(w[1]) > 1).count() as u32;
    from_fn(start.to_vec(), flips, |stack| stack.is_sorted()).with_heuristic(gaps)
}

fn paths() -> Done {
    let problem = pancakes(&[3, 0, 5, 2, 6, 4, 1]);
    let brief = |report: search::Report<_, _>| (report.stats(), report.into_path());
    for name in [
        "astar",
        "dijkstra",
        "bfs",
        "dfs",
        "ida_star",
        "iterative_deepening",
        "greedy",
        "weighted_astar(1.5)",
        "beam_search(8)",
    ] {
        show(name, brief(search::solve(&problem, name.parse::<search::AnyEngine>()?)?));
    }
    show("parallel_bfs", parallel_bfs(&problem)?.path());
    show("parallel_astar", parallel_astar(&problem)?.cost());
    show("parallel_ida_star", parallel_ida_star(&problem)?.cost());
    show("anytime", brief(anytime(&problem, &Budget::new().expansions(40))?));
    show("k_cheapest", k_cheapest(&problem, 5)?);
    show("all_cheapest", all_cheapest(&problem)?.paths().collect::<Vec<_>>());
    show("engines_agree", check::engines_agree(&pancakes(&[3, 0, 2, 1]), 1_000)?);

    // So many states that the store looks ahead.
    let space = from_fn(1_u64, |&n| [(n + 7, 1_u32), (n * 3, 2), (n * 5 + 1, 3)], |_| false);
    let budget = Budget::new().expansions(150_000);
    show("a large BFS", Search::new(&space, search::Bfs).run_within(&budget)?.stats());
    show("a large A*", Search::new(&space, AStar).run_within(&budget)?.stats());

    let flag = Cancel::new();
    flag.cancel();
    show("cancelled", Search::new(&space, AStar).run_within(&budget.cancel_on(&flag))?.outcome());
    Ok(())
}

/// Asks for a status by the clock, which must not change the result.
struct Watcher;

impl<State, S> local::Observer<State, S> for Watcher {
    fn status(&mut self, _: &Status<S>) -> Option<Duration> {
        Some(Duration::from_millis(1))
    }
}

fn local_search() -> Done {
    let place = |city: usize| ((city * city * 37 % 101) as f64, (city * 59 % 103) as f64);
    let leg = |a, b| {
        let (dx, dy): (f64, f64) = (place(a).0 - place(b).0, place(a).1 - place(b).1);
        (dx * dx + dy * dy).sqrt()
    };
    let tour = Permutation::new(24, |order| order.windows(2).map(|w| leg(w[0], w[1])).sum::<f64>());
    let colours = Assignment::new(40, 3, |of| {
        (0..120).filter(|edge| of[edge % 40] == of[(edge * edge / 7 + 1) % 40]).count()
    });
    for name in local::AnyEngine::NAMES {
        let engine: local::AnyEngine = name.parse()?;
        let mut search = LocalSearch::new(&tour, engine).seed(7);
        show(name, search.run_within(&Budget::new().evaluations(8_000))?);
        let mut search = LocalSearch::new(&colours, engine).seed(u64::MAX);
        show(name, search.run_within(&Budget::new().evaluations(8_000))?);
    }
    let budget = Budget::new().evaluations(30_000);
    show("optimize", optimize(&tour, &budget, 3)?);
    show("optimize until it stalls", optimize(&colours, &Budget::new().stall(2_000), 3)?);
    show(
        "observed",
        LocalSearch::new(&tour, local::Anneal::new()).observer(Watcher).run_within(&budget)?,
    );
    show(
        "Restarts",
        Restarts::new(&tour, local::Anneal::new(), 5).observer(Watcher).run_within(&budget)?,
    );
    Ok(())
}

fn mazes() -> Done {
    let maze = Maze::random_solvable(70, 45, 0.3, 7)?;
    for maze in [&maze, &Maze::random(70, 45, 0.4, u64::MAX)?, &Maze::prim(41, 21, 7)?] {
        show(
            "generated",
            (maze.is_solvable()?, Reader::new().read(maze.to_string().as_bytes())?.to_string()),
        );
        for moves in [Moves::default(), Moves::Diagonal] {
            for &solver in moves.solvers() {
                show(solver.name(), Workspace::new().solve(maze, solver, moves)?);
            }
        }
    }
    let route = maze.route();
    let guided = astar(&Landmarks::new(&route, 4)?.guide(route, &route.goal()))?;
    show("landmarks", (guided.path(), guided.stats()));
    show("bidirectional_bfs", bidirectional_bfs(&maze)?.path());
    show("bidirectional_dijkstra", bidirectional_dijkstra(&maze)?.path());

    let row = Sweep::new(24, &[0.3], 200)?.solvers(&[Solver::Dfs]).seed(7).run()?.remove(0);
    show("sweep", (row.solvable, row.solvers[0].expanded));
    let scenario = Scenario::read(Grid::open(9, 9)?, "0 open 9 9 0 0 8 0 8".as_bytes())?;
    show("scenario", scenario.run(Solver::JumpPoint)?.matched);
    Ok(())
}

fn hardening() -> Done {
    let harden = |solver, metric, method, evaluations| -> Done {
        let empty = Maze::corner_to_corner(Grid::open(11, 11)?)?;
        let hardener = Hardener::new(Hardening::new(empty, Objective::new(solver, metric)));
        let budget = Budget::new().evaluations(evaluations);
        let hardest = hardener.method(method).seed(7).run_within(&budget)?.remove(0);
        show(
            &format!("{method} for {solver}'s {metric}"),
            (hardest.score, hardest.maze.to_string()),
        );
        Ok(())
    };
    for &metric in Metric::ALL {
        for solver in [Solver::Dfs, Solver::Bfs, Solver::AStarManhattan] {
            harden(solver, metric, Method::default(), 1_500)?;
        }
    }
    Method::ALL.iter().try_for_each(|&method| harden(Solver::Bfs, Metric::Path, method, 500))
}

fn main() {
    std::panic::set_hook(Box::new(|panic| print(&format!("{panic}\n"))));
    [paths, local_search, mazes, hardening].iter().for_each(|part| part().unwrap());
}
