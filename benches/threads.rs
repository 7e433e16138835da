//! The parallel engines beside their sequential twins, on all of rayon's threads.
//!
//! The serial share is the calling thread's processor time in the parallel search, over the twin's time.
//! It needs Linux. With n cores, expect a gain of at most 1 / (share + (1 − share) / n).

#[path = "../examples/sliding_puzzle/puzzle.rs"]
#[allow(dead_code, reason = "the example uses the rest")]
mod puzzle;
mod scrambles;
#[path = "wide/main.rs"]
#[allow(dead_code, reason = "only some of its problems are used")]
mod wide;

use std::hint::black_box;
use std::time::Instant;

use searchwright::search::{
    AStar, Bfs, Cost, Engine, IdaStar, ParallelAStar, ParallelBfs, ParallelIdaStar, solve,
};
use searchwright::{SearchProblem, from_fn};

use puzzle::Puzzle;
use scrambles::scrambles;
use wide::case::Case;

const ROUNDS: usize = 3;

/// The seconds for which this thread has run.
fn thread_time() -> f64 {
    let stats = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    stats.split(' ').next().and_then(|nanos| nanos.parse().ok()).unwrap_or(f64::NAN) / 1e9
}

/// The costs, the seconds taken, and how many of those were this thread's.
fn time<P: SearchProblem>(problems: &[P], engine: impl Engine<P> + Copy) -> (Vec<f64>, [f64; 2]) {
    let (began, own) = (Instant::now(), thread_time());
    let cost = |problem| solve(problem, engine).unwrap().cost().map_or(-1.0, Cost::as_f64);
    let costs = problems.iter().map(cost).collect();
    (costs, [began.elapsed().as_secs_f64(), thread_time() - own])
}

fn row<P: SearchProblem>(
    name: &str,
    problems: impl FnOnce() -> Vec<P>,
    twin: impl Engine<P> + Copy,
    parallel: impl Engine<P> + Copy,
) {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    if filter.is_some_and(|filter| !name.contains(&filter)) {
        return;
    }
    let problems = problems();
    let mut rounds = [(); ROUNDS].map(|()| {
        let ((expected, [alone, _]), (costs, [together, own])) =
            (time(&problems, twin), time(&problems, parallel));
        assert_eq!(costs, expected, "{name}: the twins disagree");
        [alone / together, alone * 1e3, together * 1e3, 100.0 * own / alone]
    });
    rounds.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [ratio, alone, together, share] = rounds[ROUNDS / 2];
    println!("| {name} | {alone:.0} ms | {together:.0} ms | {ratio:.2}× | {share:.0}% |");
}

/// The same puzzles, with successors that take some microseconds, as a simulation's might.
fn costly(puzzles: Vec<Puzzle>) -> Vec<impl SearchProblem<State: Send + Sync> + Sync> {
    let slow_down = |puzzle: Puzzle| {
        let (start, puzzle) = (puzzle.start(), &*Box::leak(Box::new(puzzle)));
        let successors = move |board: &_| {
            (0..3_000).fold(1_u64, |x, _| black_box(x * 3 % 1_001));
            puzzle.successors(board).into_iter().collect::<Vec<_>>()
        };
        from_fn(start, successors, |board| puzzle.is_goal(board))
            .with_heuristic(|board| puzzle.heuristic(board))
    };
    puzzles.into_iter().map(slow_down).collect()
}

fn main() {
    println!("| Work | Twin | {} threads | Gain | Serial share |", rayon::current_num_threads());
    println!("|{}", " --- |".repeat(5));
    row("BFS, costly successors", || costly(scrambles(3, 15)), Bfs, ParallelBfs);
    row("BFS, cube", wide::cube::Scramble::instances, Bfs, ParallelBfs);
    row("BFS, Hanoi", wide::hanoi::Hanoi::instances, Bfs, ParallelBfs);
    row("BFS, keys", wide::keys::Vault::instances, Bfs, ParallelBfs);
    row("BFS, Rush Hour", wide::rush_hour::RushHour::instances, Bfs, ParallelBfs);
    row("BFS, small searches", || scrambles(2_000, 6), Bfs, ParallelBfs);
    row("A*, costly successors", || costly(scrambles(4, 44)), AStar, ParallelAStar);
    row("A*, tiles", wide::tiles::Tiles::instances, AStar, ParallelAStar);
    row("A*, cart", wide::cart::City::instances, AStar, ParallelAStar);
    row("A*, small searches", wide::queries::Query::instances, AStar, ParallelAStar);
    row("IDA*, 15-puzzles", || scrambles(16, 54), IdaStar, ParallelIdaStar);
    row("IDA*, small searches", || scrambles(2_000, 20), IdaStar, ParallelIdaStar);
}
