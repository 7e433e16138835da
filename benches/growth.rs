//! How time and memory grow with the job, for every engine, and every subcommand but `study` and `view`.
//!
//! Each measurement is a process of its own, so that its peak memory can be read: the `maze` tool, or
//! this program again with the name of an engine and a size. A process inherits its parent's peak, so this
//! one has a child write the inputs, and checks the outputs only once all is measured.

mod flat;
mod spins;

use std::collections::HashMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use pathfinding::prelude as peer;
use searchwright::local::{self, LocalSearch};
use searchwright::maze::{Maze, Reader, Solver};
use searchwright::rand::RngExt;
use searchwright::search::{self, Reversible, Search};
use searchwright::{Budget, SearchProblem, seeded_rng};
use serde_json::Value;
use wait4::Wait4;

use flat::{Flat, FlatTerrain};
use spins::Glass;

const RUNS: usize = 3;
const SIZES: [u64; 3] = [0, 1, 10];
const WRITE_INPUTS: &str = "--write-inputs";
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
        assert!(peer::bfs_reach(Space.start(), next).nth((EXPANSIONS * size) as usize).is_some());
    }),
    ("pathfinding's Dijkstra", |size| {
        let mut left = EXPANSIONS * size;
        let is_last = |_: &Point| {
            left -= 1;
            left == 0
        };
        assert!(peer::dijkstra(&Space.start(), |&point| steps(point), is_last).is_some());
    }),
    ("annealing", |size| walk(local::Anneal::new(), size)),
    ("tempering", |size| walk(local::Tempering::new(), size)),
    ("tabu", |size| walk(local::Tabu::new(), size)),
    ("random descent", |size| walk(local::RandomDescent, size)),
    ("hill climbing", |size| walk(local::HillClimb::first_improvement().until_spent(), size)),
    ("local beam", |size| walk(local::Beam::new(8).patience(u64::MAX), size)),
];

/// Panics unless a command's output is right, given the folder of its inputs.
type Check = fn(&str, &Path);

/// What to run at each size. `DIM` is the side of a square of that many million cells, `COUNT` is that
/// many thousand, and the files are made to match.
const COMMANDS: [(&str, &str, Check); 16] = [
    ("cells", "generate random --dim DIM --p 0.2 --solvable --seed 1", is_solvable),
    ("cells", "generate prim --dim DIM --seed 1", is_solvable),
    ("cells", "solve maze.txt --solver all --json", is_shortest),
    ("cells", "solve maze.txt --diagonal --solver jps --json", is_shortest),
    ("cells", "solve maze.txt --solver bfs -o out.png --json", is_shortest),
    ("cells", "solve maze.txt --solver bfs -o out.gif --json", is_shortest),
    ("cells", "solve maze.csv --json", is_shortest),
    ("cells", "solve maze.json --json", is_shortest),
    ("cells", "solve maze.pgm --json", is_shortest),
    ("cells", "solve costs.txt --costs --json", is_cheapest),
    ("cells", "harden --dim DIM --evals 1000 --json --seed 1", has_its_score),
    (
        "evaluations",
        "harden --dim 32 --metric fringe --evals COUNT0 --json --seed 1",
        has_its_score,
    ),
    ("cells", "sweep --dim DIM --p 0.2 --trials 10 --solver bfs --seed 1", crosses_the_maze),
    ("trials", "sweep --dim 64 --p 0.2 --trials COUNT --solver all --seed 1", crosses_the_maze),
    ("queries", "scen small.txt rows.scen --json", matches_every_row),
    ("queries", "scen small.txt rows.scen --landmarks 16 --json", matches_every_row),
];

fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The steps of a shortest path, by `pathfinding`.
fn steps_through(maze: &Maze, has_diagonals: bool) -> Option<u32> {
    let solver = if has_diagonals { Solver::AStarOctile } else { Solver::AStarManhattan };
    Flat::new(maze.grid()).solve(solver, maze.start(), maze.goal())
}

fn is_solvable(output: &str, _: &Path) {
    assert!(steps_through(&output.parse().unwrap(), false).is_some());
}

fn is_shortest(output: &str, folder: &Path) {
    let maze = Reader::new().open(folder.join("maze.txt")).unwrap();
    for line in objects(output).iter().filter(|line| line["solver"] != "dfs") {
        assert_eq!(line["steps"], steps_through(&maze, line["solver"] == "jps").unwrap());
    }
}

fn is_cheapest(output: &str, folder: &Path) {
    let maze = Reader::new().costs().open(folder.join("costs.txt")).unwrap();
    let cost = FlatTerrain::new(maze.grid()).cheapest(maze.start(), maze.goal()).unwrap();
    assert_eq!(objects(output)[0]["cost"], f64::from(cost));
}

fn has_its_score(output: &str, _: &Path) {
    let line = &objects(output)[0];
    let maze: Maze = line["maze"].to_string().parse().unwrap();
    let solver: Solver = line["solver"].as_str().unwrap().parse().unwrap();
    let solution = solver.solve(&maze).unwrap();
    let steps = solution.steps().unwrap().into();
    assert_eq!(
        line["score"],
        if line["metric"] == "path" { steps } else { solution.stats().max_fringe }
    );
}

/// At so low a p, a shortest path is hardly longer than the Manhattan distance.
fn crosses_the_maze(output: &str, _: &Path) {
    let rows = csv::Reader::from_reader(output.as_bytes()).into_deserialize();
    for row in
        rows.map(Result::<HashMap<String, String>, _>::unwrap).filter(|row| row["solver"] != "dfs")
    {
        let [dim, steps] = ["dim", "mean_steps"].map(|column| row[column].parse::<f64>().unwrap());
        assert!((1.0..1.02).contains(&(steps / (2.0 * (dim - 1.0)))), "{row:?}");
    }
}

fn matches_every_row(output: &str, folder: &Path) {
    let rows = fs::read_to_string(folder.join("rows.scen")).unwrap().lines().count();
    assert_eq!(objects(output)[0]["matched"], rows);
}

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
    let report = search.run_within(&Budget::new().evaluations(EVALUATIONS * size)).unwrap().clone();
    assert_eq!(report.stats().evaluations, EVALUATIONS * size);
    assert_eq!(report.score(), search.problem().energy(report.state()));
    assert!(report.score() < report.starting_score());
}

/// The least time of a few runs, and the peak memory in megabytes.
fn measure(command: &mut Command, output: &Path) -> (Duration, f64) {
    let run = |_| {
        command.stdout(File::create(output).unwrap());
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
        arguments.replace("DIM", &dim).replace("COUNT", &(1000 * size).max(10).to_string());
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
    let maze = Reader::new().open(own.join("maze.txt")).unwrap();
    let (grid, dim) = (maze.grid(), maze.grid().width());
    let walls: Vec<_> = grid.cells().map(|cell| u8::from(!grid.is_open(cell))).collect();
    let lists = serde_json::to_string(&walls.chunks(dim as usize).collect::<Vec<_>>()).unwrap();
    fs::write(own.join("maze.csv"), lists.replace("],[", "\n").trim_matches(['[', ']'])).unwrap();
    fs::write(own.join("maze.json"), lists).unwrap();
    let mut picture = format!("P5 {dim} {dim} 255\n").into_bytes();
    picture.extend(walls.iter().map(|wall| wall.wrapping_sub(1)));
    fs::write(own.join("maze.pgm"), picture).unwrap();
    let mut rng = seeded_rng(1, 0);
    let digit = |cell| if cell == '.' { rng.random_range('1'..='9') } else { cell };
    fs::write(own.join("costs.txt"), maze.to_string().chars().map(digit).collect::<String>())
        .unwrap();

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
    if let [job, folder] = &arguments[..]
        && job == WRITE_INPUTS
    {
        return SIZES.into_iter().for_each(|size| write_inputs(size, Path::new(folder)));
    }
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

    let (this, folder) = (std::env::current_exe().unwrap(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    let columns = "Time | At 10× | Memory | At 10× |";
    println!("| Engine | {columns}\n|{}", " --- |".repeat(5));
    for (name, _) in ENGINES.into_iter().filter(|engine| is_wanted(engine.0)) {
        let run = |size| measure(Command::new(&this).args([name, size]), &folder.join("output"));
        println!("| {name} | {} |", growth(["1", "10"].map(run)));
    }

    assert!(Command::new(&this).arg(WRITE_INPUTS).arg(folder).status().unwrap().success());
    println!("| Command | Ten times the | Smallest | {columns}\n|{}", " --- |".repeat(7));
    let commands = || COMMANDS.into_iter().enumerate().filter(|(_, command)| is_wanted(command.1));
    let output = |row: usize, size: u64| folder.join(format!("output-{row}-{size}"));
    for (row, (grown, arguments, _)) in commands() {
        let [least, runs @ ..] =
            SIZES.map(|size| measure(&mut tool(arguments, size, folder), &output(row, size)));
        let shown = arguments.replace("DIM", "1000").replace("COUNT", "1000");
        let shown = shown.trim_end_matches(" --seed 1");
        println!("| `{shown}` | {grown} | {:.0?} | {} |", least.0, growth(runs));
    }
    for (row, (_, arguments, check)) in commands() {
        eprintln!("checking {arguments}");
        for size in SIZES {
            let output = fs::read_to_string(output(row, size)).unwrap();
            assert!(!output.is_empty());
            check(&output, &folder.join(size.to_string()));
        }
    }
}
