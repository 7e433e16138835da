//! What a game sees of a stored search: the cost of a restart, of slices, and the longest slice.

use std::hint::black_box;
use std::time::{Duration, Instant};

use searchwright::maze::{Cell, Grid, Maze};
use searchwright::search::{AStar, Bfs, Dijkstra, Engine, Outcome, Search, Workspace};
use searchwright::{Budget, SearchProblem, StopReason, from_fn};

/// The least time of several for `job`, whose answer must be `expected`.
fn best_time(expected: Option<u32>, mut job: impl FnMut() -> Option<u32>) -> Duration {
    let time = |_| {
        let began = Instant::now();
        assert_eq!(black_box(job()), expected);
        began.elapsed()
    };
    (0..200).map(time).min().unwrap_or_default()
}

fn short_queries() {
    let map = Maze::new(Grid::open(512, 512).unwrap(), Cell::new(100, 100), Cell::new(110, 110));
    let map = &map.unwrap();
    let (mut workspace, mut stored) = (Workspace::new(), Search::new(map, AStar));
    let fresh = best_time(Some(20), || Search::new(map, AStar).run().unwrap().cost());
    let warm = best_time(Some(20), || workspace.run(map, AStar).unwrap().cost());
    let restarted = best_time(Some(20), || {
        stored.restart(map);
        stored.run().unwrap().cost()
    });
    println!(
        "| a 20-step query: new search / workspace / restart | {fresh:.1?} / {warm:.1?} / {restarted:.1?} |"
    );
}

fn small_slices() {
    let chain = from_fn(0, |&n| [(n + 1, 1)], |&n| n == 40_000).with_heuristic(|&n| 40_000 - n);
    let in_slices = |expansions| {
        best_time(Some(40_000), || {
            let (mut search, slice) =
                (Search::new(&chain, AStar), Budget::new().expansions(expansions));
            std::iter::repeat_with(|| search.run_within(&slice).unwrap().cost())
                .find(Option::is_some)?
        })
    };
    let [whole, sliced] = [u64::MAX, 10].map(in_slices);
    println!("| a chain of 40,000: one run / slices of 10 | {whole:.1?} / {sliced:.1?} |");
}

fn longest_slice<P: SearchProblem>(
    name: &str,
    problem: P,
    engine: impl for<'p> Engine<&'p P> + Copy,
) {
    const STATES: usize = 7_500_000;
    let slice = Budget::new().time(Duration::from_millis(2)).states(STATES as u64);
    let [growing, reserved] = [0, STATES + 100].map(|room| {
        let (mut search, mut longest) = (Search::new(&problem, engine), Duration::ZERO);
        search.reserve(room).unwrap();
        loop {
            let began = Instant::now();
            let outcome = search.run_within(&slice).unwrap().outcome();
            longest = longest.max(began.elapsed());
            if outcome != Outcome::Stopped(StopReason::Time) {
                assert_eq!(outcome, Outcome::Stopped(StopReason::States));
                break longest;
            }
        }
    });
    println!(
        "| the longest 2 ms slice of {name} to 7.5 million states: growing / reserved | {growing:.1?} / {reserved:.1?} |"
    );
}

fn main() {
    println!("| Work | Time |\n| --- | --- |");
    short_queries();
    small_slices();
    let around = |&[x, y, z]: &[i32; 3]| {
        let cells = [
            [x + 1, y, z],
            [x - 1, y, z],
            [x, y + 1, z],
            [x, y - 1, z],
            [x, y, z + 1],
            [x, y, z - 1],
        ];
        cells.map(|cell| (cell, 1 + (x ^ y ^ z).rem_euclid(4)))
    };
    let space = from_fn([0; 3], around, |_| false);
    longest_slice("BFS", &space, Bfs);
    longest_slice("Dijkstra", &space, Dijkstra);
}
