//! What searches allocate, measured by a counting allocator. It has a test crate to itself because
//! an allocator is global.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use searchwright::local::{Anneal, LocalSearch, Schedule};
use searchwright::maze::harden::{Hardening, Metric, Objective};
use searchwright::maze::{self, Maze, Moves, Solver};
use searchwright::search::{self, Workspace};
use searchwright::{Budget, SearchProblem, from_fn};

#[derive(Clone, Copy, Default)]
struct Usage {
    allocations: usize,
    bytes: isize,
    peak_bytes: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0, peak_bytes: 0 }) };
    /// No block grows past this many bytes.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

fn record(allocations: usize, bytes: isize) {
    let usage = USAGE.get();
    let bytes = usage.bytes + bytes;
    USAGE.set(Usage {
        allocations: usage.allocations + allocations,
        bytes,
        peak_bytes: usage.peak_bytes.max(bytes),
    });
}

struct Counting;

// SAFETY: every call is refused, or passed on unchanged to the system's allocator.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if size > LARGEST.get() {
            return std::ptr::null_mut();
        }
        record(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(0, -(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What `job` allocates on this thread.
fn usage_of<T>(job: impl FnOnce() -> T) -> Usage {
    USAGE.set(Usage::default());
    std::hint::black_box(job());
    USAGE.get()
}

/// Asserts that `job` allocates when it is first run, and not when it is run again.
fn assert_warms_up(name: impl std::fmt::Debug, mut job: impl FnMut()) {
    assert!(usage_of(&mut job).allocations > 0, "{name:?} is not being counted");
    for run in 2..5 {
        assert_eq!(usage_of(&mut job).allocations, 0, "{name:?} allocates in run {run}");
    }
}

#[test]
fn a_workspace_survives_running_out_of_memory() {
    let count_to = |goal: u32| from_fn(0, |&n| [(n + 1, 1)], move |&n| n == goal);
    for largest in (10..18).map(|bits| 1 << bits) {
        let mut workspace = Workspace::new();
        LARGEST.set(largest);
        let refused = workspace.run(count_to(100_000), search::Bfs).err();
        LARGEST.set(usize::MAX);
        assert_eq!(refused, Some(searchwright::SearchError::OutOfMemory));
        assert_eq!(workspace.run(count_to(50_000), search::Bfs).unwrap().cost(), Some(50_000));
    }
}

#[test]
fn a_warm_maze_solver_allocates_nothing() {
    for (dim, p) in [(10, 0.1), (32, 0.3), (100, 0.0), (150, 0.25), (300, 0.3)] {
        let maze = Maze::random_solvable(dim, dim, p, 1).unwrap();
        for moves in [Moves::default(), Moves::Diagonal] {
            for &solver in moves.solvers() {
                let mut workspace = maze::Workspace::new();
                assert_warms_up((dim, solver, moves), || {
                    assert!(workspace.solve(&maze, solver, moves).unwrap().path().is_some())
                });
            }
        }
    }
}

#[test]
fn a_warm_hashed_search_allocates_nothing() {
    let steps = |&n: &u32| {
        [(n + 1, 1_u32), (n + 7, 3), (n + 30, 11)].into_iter().filter(|step| step.0 <= 70)
    };
    let problem = from_fn(0, steps, |&n| n == 70)
        .with_heuristic(|&n| (70 - n) / 3)
        .with_predecessors([70], |&n| {
            [(n.wrapping_sub(1), 1), (n.wrapping_sub(7), 3), (n.wrapping_sub(30), 11)]
        });
    macro_rules! try_each {
        ($($engine:expr),+) => {$(
            let mut workspace = Workspace::new();
            assert_warms_up($engine, || assert!(workspace.run(&problem, $engine).unwrap().path().is_some()));
        )+};
    }
    try_each!(
        search::Bfs,
        search::Dfs,
        search::AStar,
        search::Dijkstra,
        search::Greedy,
        search::WeightedAStar::new(2.0)
    );
    try_each!(
        search::Beam::new(20),
        search::IdaStar,
        search::IterativeDeepening,
        search::BidirectionalBfs,
        search::BidirectionalDijkstra
    );
}

#[test]
fn a_warm_hardening_step_allocates_nothing() {
    let start = Maze::random_solvable(12, 12, 0.2, 1).unwrap();
    let corridor: Maze = "S.....\n#####.\n#####.\n#####.\n#####G".parse().unwrap();
    for maze in [start, corridor] {
        for &solver in Moves::default().solvers() {
            for &metric in Metric::ALL {
                let problem = Hardening::new(maze.clone(), Objective::new(solver, metric));
                let engine = Anneal::new().schedule(Schedule::Constant(1.0));
                let mut search = LocalSearch::new(problem, engine).start(maze.clone());
                let mut run = |count| {
                    let budget = Budget::new().evaluations(count);
                    usage_of(|| search.run_within(&budget).unwrap().score()).allocations
                };
                assert!(run(30_000) > 0);
                assert_eq!(run(2_000), 0, "{solver} {metric}");
            }
        }
    }
}

#[test]
fn a_maze_with_its_bfs_takes_at_most_eight_bytes_a_cell() {
    for (dim, p) in [(256, 0.0), (511, 0.2), (1000, 0.3)] {
        let maze = Maze::random_solvable(dim, dim, p, 1).unwrap();
        let usage = usage_of(|| Solver::Bfs.solve(&maze.clone()).unwrap());
        assert!(
            usage.peak_bytes <= 8 * (dim * dim) as isize,
            "{} bytes at dim {dim}",
            usage.peak_bytes
        );
    }
}

#[test]
fn a_hashed_search_takes_no_more_memory_than_pathfindings() {
    use pathfinding::prelude::{bfs, dfs, dijkstra};

    let mut worst = Vec::new();
    // These sizes fall on both sides of each library's steps in capacity.
    for count in
        [8_200_u64, 14_000, 14_400, 20_000, 28_000, 30_000, 33_000, 45_000, 57_000, 60_000, 66_000]
    {
        let next = |&n: &u64| [n + 1, 2 * n, 3 * n + 1].map(|next| next % count);
        let steps = |n: &u64| next(n).map(|next| (next, 1 + next as u32 % 5));
        let problem = from_fn(0, steps, |_| false);
        let pairs = [
            (
                "bfs",
                usage_of(|| searchwright::bfs(&problem)),
                usage_of(|| bfs(&0, next, |_| false)),
            ),
            ("dfs", usage_of(|| searchwright::dfs(&problem)), usage_of(|| dfs(0, next, |_| false))),
            (
                "dijkstra",
                usage_of(|| searchwright::dijkstra(&problem)),
                usage_of(|| dijkstra(&0, steps, |_| false)),
            ),
        ];
        worst.extend(pairs.map(|(name, ours, peer)| {
            (name, count, ours.peak_bytes as f64 / peer.peak_bytes as f64)
        }));
    }
    assert!(worst.iter().all(|&(_, _, ratio)| ratio <= 1.0), "{worst:.2?}");
}
