//! How time and memory grow with the job, for every engine, and every subcommand but `study` and `view`.
//!
//! Each measurement is a process of its own, so that its peak memory can be read: the `maze` tool, or
//! this program again with the name of an engine and a size.

mod spins;

use std::fmt::Write as _;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pathfinding::prelude as peer;
use searchwright::local::{self, LocalSearch};
use searchwright::search::{self, Reversible, Search};
use searchwright::{Budget, SearchProblem};
use wait4::Wait4;

use spins::Glass;

const RUNS: usize = 3;
const EXPANSIONS: u64 = 200_000;
const EVALUATIONS: u64 = 2_000_000;

/// Runs an engine at a size.
type Job = fn(u64);

const ENGINES: [(&str, Job); 20] = [
    ("BFS", |size| path(search::Bfs, size)),
    ("DFS", |size| path(search::Dfs, size)),
    ("Dijkstra", |size| path(search::Dijkstra, size)),
    ("A*", |size| path(search::AStar, size)),
    ("weighted A*", |size| path(search::WeightedAStar::new(2.0), size)),
    ("greedy", |size| path(search::Greedy, size)),
    ("beam", |size| path(search::Beam::new(1000), size)),
    ("bidirectional BFS", |size| path(search::BidirectionalBfs, size)),
    ("bidirectional Dijkstra", |size| path(search::BidirectionalDijkstra, size)),
    ("distances", |size| path(search::Distances, size)),
    ("IDA*", |size| path(search::IdaStar, size)),
    ("iterative deepening", |size| path(search::IterativeDeepening, size)),
    ("pathfinding's BFS", |size| {
        let next = |&point: &Point| steps(point).map(|step| step.0);
        black_box(peer::bfs_reach(Space.start(), next).nth((EXPANSIONS * size) as usize));
    }),
    ("pathfinding's Dijkstra", |size| {
        let mut left = EXPANSIONS * size;
        let is_last = |_: &Point| {
            left -= 1;
            left == 0
        };
        black_box(peer::dijkstra(&Space.start(), |&point| steps(point), is_last));
    }),
    ("annealing", |size| walk(local::Anneal::new(), size)),
    ("tempering", |size| walk(local::Tempering::new(), size)),
    ("tabu", |size| walk(local::Tabu::new(), size)),
    ("random descent", |size| walk(local::RandomDescent, size)),
    ("hill climbing", |size| walk(local::HillClimb::first_improvement().until_spent(), size)),
    ("local beam", |size| walk(local::Beam::new(8).patience(u64::MAX), size)),
];

/// What to run at each size. `DIM` is the side of a square of that many million cells, `COUNT` is that
/// many thousand, and the files are made to match.
const COMMANDS: [(&str, &str); 11] = [
    ("cells", "generate random --dim DIM --p 0.2 --solvable --seed 1"),
    ("cells", "generate prim --dim DIM --seed 1"),
    ("cells", "solve maze.txt --solver all --json"),
    ("cells", "solve maze.txt --diagonal --solver jps"),
    ("cells", "solve maze.txt --solver bfs -o out.png"),
    ("cells", "solve maze.txt --solver bfs -o out.gif"),
    ("cells", "harden --dim DIM --evals 1000 --seed 1"),
    ("evaluations", "harden --dim 32 --metric fringe --evals COUNT0 --seed 1"),
    ("cells", "sweep --dim DIM --p 0.3 --trials 10 --solver bfs --seed 1"),
    ("trials", "sweep --dim 64 --p 0.3 --trials COUNT --solver all --seed 1"),
    ("queries", "scen small.txt rows.scen"),
];

type Point = (i32, i32, i32);

/// Space with uneven tolls and no edge, in which no goal is ever reached.
struct Space;

#[inline]
fn steps((x, y, z): Point) -> [(Point, u32); 6] {
    let step = |a: i32, b: i32, c: i32| {
        let middle = (2 * x + a) * 31 + (2 * y + b) * 17 + (2 * z + c) * 7;
        ((x + a, y + b, z + c), 10 + middle.unsigned_abs() % 9)
    };
    [step(1, 0, 0), step(-1, 0, 0), step(0, 1, 0), step(0, -1, 0), step(0, 0, 1), step(0, 0, -1)]
}

impl SearchProblem for Space {
    type State = Point;
    type Cost = u32;

    fn start(&self) -> Point {
        (0, 0, 0)
    }

    fn is_goal(&self, point: &Point) -> bool {
        self.goals().into_iter().any(|goal| goal == *point)
    }

    fn successors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, u32)> {
        steps(point)
    }

    fn heuristic(&self, point: &Point) -> u32 {
        4 * point.0.abs_diff(5_000_000)
    }
}

impl Reversible for Space {
    fn goals(&self) -> impl IntoIterator<Item = Point> {
        [(5_000_000, 5_000_000, 5_000_000)]
    }

    fn predecessors(&self, point: &Point) -> impl IntoIterator<Item = (Point, u32)> {
        self.successors(point)
    }
}

fn path(engine: impl search::Engine<Space>, size: u64) {
    let (mut search, expansions) = (Search::new(Space, engine), EXPANSIONS * size);
    let report = search.run_within(&Budget::new().expansions(expansions)).unwrap();
    assert_eq!(report.stats().expanded, expansions);
}

fn walk(engine: impl local::Engine<Glass>, size: u64) {
    let mut search = LocalSearch::new(Glass::new(10_000 * size as usize), engine);
    let report = search.run_within(&Budget::new().evaluations(EVALUATIONS * size)).unwrap();
    assert_eq!(black_box(report).stats().evaluations, EVALUATIONS * size);
}

/// The least time of a few runs, and the peak memory in megabytes.
fn measure(command: &mut Command) -> (Duration, f64) {
    command.stdout(Stdio::null());
    let run = |_| {
        let began = Instant::now();
        let ended = command.spawn().unwrap().wait4().unwrap();
        assert!(ended.status.success(), "{command:?}");
        (began.elapsed(), ended.rusage.maxrss as f64 / 1e6)
    };
    (0..RUNS).map(run).min_by_key(|&(time, _)| time).unwrap()
}

/// The tool, with `arguments` filled in for a size. At size 0 the job is as small as can be.
fn tool(arguments: &str, size: u64, folder: &Path) -> Command {
    let dim = ((1e6 * size as f64).sqrt() as u64).max(5).to_string();
    let arguments =
        arguments.replace("DIM", &dim).replace("COUNT", &(1000 * size).max(1).to_string());
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze"));
    command.args(arguments.split(' ')).current_dir(folder.join(size.to_string()));
    command
}

fn write_inputs(size: u64, folder: &Path) {
    let own = folder.join(size.to_string());
    fs::create_dir(&own).unwrap();
    for arguments in [
        "generate random --dim DIM --p 0.2 --solvable --seed 1 -o maze.txt",
        "generate random --dim 64 --p 0 --seed 1 -o small.txt",
    ] {
        assert!(tool(arguments, size, folder).status().unwrap().success());
    }
    let mut rows = String::new();
    for row in 0..(1000 * size).max(1) {
        let (x, y) = (row % 64, row / 64 % 64);
        let length = x.abs_diff(y) as f64 + x.min(y) as f64 * std::f64::consts::SQRT_2;
        writeln!(rows, "0 small 64 64 0 0 {x} {y} {length}").unwrap();
    }
    fs::write(own.join("rows.scen"), rows).unwrap();
}

fn growth([(time, memory), (later, more)]: [(Duration, f64); 2]) -> String {
    let (slower, larger) = (later.div_duration_f64(time), more / memory);
    format!("{time:.0?} | {slower:.1}× | {memory:.0} MB | {larger:.1}×")
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [name, size] = &arguments[..]
        && let Ok(size) = size.parse()
    {
        return ENGINES.iter().find(|engine| engine.0 == name).unwrap().1(size);
    }
    // `cargo test` runs benchmarks too, without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let filter = arguments.iter().find(|argument| !argument.starts_with('-'));
    let is_wanted = |name: &str| filter.is_none_or(|filter| name.contains(filter));

    let columns = "Time | At 10× | Memory | At 10× |";
    println!("| Engine | {columns}\n|{}", " --- |".repeat(5));
    for (name, _) in ENGINES.into_iter().filter(|engine| is_wanted(engine.0)) {
        let this = std::env::current_exe().unwrap();
        let runs = ["1", "10"].map(|size| measure(Command::new(&this).args([name, size])));
        println!("| {name} | {} |", growth(runs));
    }

    let folder = tempfile::tempdir().unwrap();
    [0, 1, 10].into_iter().for_each(|size| write_inputs(size, folder.path()));
    println!("| Command | Ten times the | Smallest | {columns}\n|{}", " --- |".repeat(7));
    for (grown, arguments) in COMMANDS.into_iter().filter(|command| is_wanted(command.1)) {
        let [least, runs @ ..] =
            [0, 1, 10].map(|size| measure(&mut tool(arguments, size, folder.path())));
        let shown = arguments.replace("DIM", "1000").replace("COUNT", "1000");
        let shown = shown.trim_end_matches(" --seed 1");
        println!("| `{shown}` | {grown} | {:.0?} | {} |", least.0, growth(runs));
    }
}
