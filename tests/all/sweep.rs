//! Sweeps against exact chances and against solving the same mazes one by one.

use std::sync::atomic::{AtomicU64, Ordering};

use searchwright::maze::sweep::{Row, Sweep};
use searchwright::maze::{Maze, MazeError, Moves, Solver, Workspace};

fn all_solvers(dim: u32, ps: &[f64], trials: u64) -> Sweep {
    Sweep::new(dim, ps, trials).unwrap().solvers(Moves::default().solvers())
}

/// Everything but the timings.
fn counts(rows: &[Row]) -> impl PartialEq + std::fmt::Debug + use<> {
    let of_row = |row: &Row| {
        let means = row.solvers.iter();
        let means = means.map(|m| [m.steps, m.expanded, m.expanded_solvable, m.max_fringe]);
        (row.solvable, means.collect::<Vec<_>>())
    };
    rows.iter().map(of_row).collect::<Vec<_>>()
}

#[test]
fn intervals_cover_the_exact_chances_95_times_in_100() {
    // From all 2¹⁴ mazes of dim 4, and OEIS A069343.
    let exact = [
        (4, 0.1, 0.971702),
        (4, 0.2, 0.858668),
        (4, 0.3, 0.661842),
        (4, 0.4, 0.433240),
        (4, 0.5, 0.233643),
        (5, 0.5, 0.146055),
    ];
    for (dim, p, chance) in exact {
        let (mut covered, mut solvable) = (0, 0);
        for seed in 0..200 {
            let row = &Sweep::new(dim, &[p], 2000).unwrap().seed(seed).run().unwrap()[0];
            let (low, high) = row.solvable.interval();
            covered += u32::from((low..=high).contains(&chance));
            solvable += row.solvable.successes();
        }
        assert!((180..200).contains(&covered), "dim {dim}, p {p}: {covered} of 200");
        assert!((solvable as f64 / 400_000.0 - chance).abs() < 0.003, "dim {dim}, p {p}");
    }
}

#[test]
fn a_trial_is_the_solver_run_on_the_whole_maze() {
    // Solvable and sealed mazes alternate, so each is drawn over what the other left.
    let ps = [0.1, 0.6, 0.42, 0.3, 0.45, 0.38, 1.0, 0.0];
    let (order, mut workspace) = ("WSNE".parse().unwrap(), Workspace::new());
    for (dim, seed) in [1, 2, 9, 37, 70].into_iter().flat_map(|dim| (0..30).map(move |s| (dim, s)))
    {
        for row in all_solvers(dim, &ps, 1).order(order).seed(seed).run().unwrap() {
            let maze = Maze::random(dim, dim, row.p, seed).unwrap();
            for means in &row.solvers {
                let alone = workspace.solve(&maze, means.solver, Moves::Straight(order)).unwrap();
                assert_eq!(row.solvable.successes(), u64::from(alone.path().is_some()));
                assert_eq!(means.steps.value(), alone.steps().map(f64::from));
                assert_eq!(means.expanded.value(), Some(alone.stats().expanded as f64));
                assert_eq!(means.max_fringe.value(), Some(alone.stats().max_fringe as f64));
            }
        }
    }
}

#[test]
fn the_thread_count_changes_nothing_but_timings() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        counts(&pool.install(|| all_solvers(24, &[0.2, 0.4], 501).seed(seed).run().unwrap()))
    };
    assert_eq!(on(1, 5), on(2, 5));
    assert_eq!(on(1, 5), on(7, 5));
    assert_ne!(on(1, 5), on(1, 6));
}

#[test]
fn solvers_share_the_mazes_that_the_flood_fill_counts() {
    let solved = &all_solvers(20, &[0.33], 400).run().unwrap()[0];
    assert_eq!(solved.solvable, Sweep::new(20, &[0.33], 400).unwrap().run().unwrap()[0].solvable);
    for means in &solved.solvers {
        assert_eq!(means.steps.count(), solved.solvable.successes());
        assert_eq!(means.expanded.count(), 400);
        assert_eq!(means.steps == solved.solvers[1].steps, means.solver != Solver::Dfs);
    }
}

#[test]
fn a_mean_over_no_maze_is_empty() {
    let means = &all_solvers(9, &[1.0], 10).run().unwrap()[0].solvers[0];
    assert_eq!((means.steps.value(), means.expanded_solvable.value()), (None, None));
    assert_eq!(means.expanded.value(), Some(1.0));
    assert_eq!(all_solvers(9, &[0.1], 0).run().unwrap()[0].solvable.value(), None);
}

#[test]
fn progress_adds_up_to_the_trials() {
    let (sweep, done) = (all_solvers(8, &[0.1, 0.5], 777), AtomicU64::new(0));
    let rows = sweep.run_observed(|trials| _ = done.fetch_add(trials, Ordering::Relaxed));
    assert_eq!(rows.flatten().count(), 2);
    assert_eq!(done.into_inner(), 2 * 777);
}

#[test]
fn bad_settings_are_named() {
    assert_eq!(Sweep::new(4, &[0.1, 1.5], 1).unwrap_err(), MazeError::Probability(1.5));
    assert!(matches!(Sweep::new(4, &[f64::NAN], 1), Err(MazeError::Probability(_))));
    for dim in [0, 32769, u32::MAX] {
        assert!(matches!(Sweep::new(dim, &[0.1], 1), Err(MazeError::Size { .. })));
    }
    let jumps = Sweep::new(4, &[0.1], 1).unwrap().solvers(&[Solver::JumpPoint]).run();
    assert_eq!(jumps.unwrap_err(), MazeError::NeedsDiagonalMoves(Solver::JumpPoint));
}
