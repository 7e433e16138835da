//! Hardening beyond the sizes that a search can fill alone: built starts, motifs and patches.

use proptest::prelude::*;
use searchwright::maze::harden::{Hardened, Hardener, Hardening, Method, Metric, Objective};
use searchwright::maze::{Cell, Grid, Maze, Moves, Solver};
use searchwright::{Budget, StopReason};

use super::{LONGEST, empty, fresh_score, hardener, objectives, within};
use crate::edges::seeded;

/// The result for `objective`, whose score a fresh solve confirms.
fn hardest(maze: &Maze, objective: Objective, evaluations: u64) -> Hardened {
    let found = within(hardener(maze, objective), evaluations).remove(0);
    assert_eq!(fresh_score(&found.maze, objective), Some(found.score));
    assert!(found.built_score <= Some(found.score));
    found
}

/// Every other row is a wall, with a gap at alternate ends.
fn serpentine(width: u32, height: u32) -> Grid {
    let mut grid = Grid::open(width, height).unwrap();
    for Cell { x, y } in grid.cells().filter(|cell| cell.y % 2 == 1) {
        grid.set_open(Cell::new(x, y), x == if y % 4 == 1 { width - 1 } else { 0 }).unwrap();
    }
    grid
}

#[test]
fn a_built_path_is_within_ten_steps_of_the_conjecture_with_either_moves() {
    for dim in [41, 78, 137, 202] {
        let diagonal = Objective::new(Solver::AStarOctile, Metric::Path);
        for objective in [LONGEST, diagonal] {
            let found = hardest(&empty(dim, dim), objective, 40);
            let gap = LONGEST.bound(&found.maze).score - found.built_score.unwrap();
            assert!((0..=10).contains(&gap), "{gap} short at dim {dim}");
            assert_eq!(found.bound, Some(LONGEST.bound(&found.maze)));
        }
    }
    assert!(hardest(&empty(3000, 60), LONGEST, 40).score > 3000 * 40 * 98 / 100);
}

#[test]
fn a_default_run_stops_at_the_conjecture_or_when_it_gains_nothing() {
    let found = &hardener(&empty(17, 17), LONGEST).run().unwrap()[0];
    assert_eq!((found.score, found.stop_reason), (178, StopReason::Stalled));
    let found =
        &hardener(&empty(6, 6), Objective::new(Solver::Dfs, Metric::Fringe)).run().unwrap()[0];
    assert_eq!(found.stop_reason, StopReason::Stalled);
}

#[test]
fn a_stall_limit_holds_for_motifs_and_patches_too() {
    for objective in [LONGEST, Objective::new(Solver::Dfs, Metric::Fringe)] {
        for stall in [1, 400] {
            let found = hardener(&empty(70, 70), objective).run_within(&Budget::new().stall(stall));
            let Hardened { stop_reason, evaluations, .. } = found.unwrap()[0];
            assert!(stop_reason == StopReason::Stalled && evaluations < 40 + 50 * stall);
        }
    }
}

#[test]
fn patches_lengthen_a_path_among_locked_cells() {
    let mut maze =
        Maze::new(Grid::open(90, 80).unwrap(), Cell::new(30, 40), Cell::new(61, 9)).unwrap();
    let locked: Vec<_> = maze.grid().cells().skip(7).step_by(211).collect();
    locked.iter().step_by(2).for_each(|&cell| maze.set_open(cell, false).unwrap());
    let problem = Hardening::new(maze, LONGEST).lock(locked).unwrap();
    let found = &within(Hardener::new(problem), 100_000)[0];
    assert_eq!(fresh_score(&found.maze, LONGEST), Some(found.score));
    assert!(found.score > found.built_score.unwrap() + 100 && found.score > 90 * 80 * 59 / 100);
}

#[test]
fn a_motif_keeps_its_share_of_the_fringe_in_a_large_maze() {
    for (solver, percent) in [(Solver::Dfs, 60), (Solver::AStarManhattan, 30), (Solver::Bfs, 11)] {
        let found = hardest(&empty(131, 127), Objective::new(solver, Metric::Fringe), 60_000);
        assert!(found.built_score > Some(131 * 127 * percent / 100), "{solver}: {}", found.score);
    }
}

#[test]
fn no_start_is_built_for_a_baseline_or_on_request() {
    let start = empty(30, 30);
    for hardener in [
        hardener(&start, LONGEST).build_start(false),
        hardener(&start, LONGEST).method(Method::Sample),
    ] {
        let found = &within(hardener, 40)[0];
        assert!(found.built_score.is_none() && found.score < 300);
    }
}

#[test]
fn patches_and_motifs_are_the_same_on_any_number_of_threads() {
    for objective in [LONGEST, Objective::new(Solver::Bfs, Metric::Fringe)] {
        let run = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| within(hardener(&empty(100, 45), objective).count(2), 6_000))
        };
        assert_eq!(run(1), run(3));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_shape_keeps_its_ends_and_locks_and_spends_its_budget(
        (width, height, ends) in (1..110_u32, 1..110_u32, any::<[u32; 4]>()),
        objective in prop::sample::select(Vec::from_iter(objectives(Moves::default()).chain(objectives(Moves::Diagonal)))),
        method in prop::sample::select(Method::ALL),
        (spacing, locks_open_cells, evaluations) in (3..400_usize, any::<bool>(), 40..400_u64),
    ) {
        // The ends and the locked cells are those of a serpentine, which therefore fits.
        let fitting = serpentine(width, height);
        let [start, goal] = [0, 2].map(|at| Cell::new(ends[at] % width, (ends[at + 1] % height) & !1));
        let may_lock = |&cell: &Cell| locks_open_cells || !fitting.is_open(cell);
        let locked: Vec<_> = fitting.cells().step_by(spacing).filter(may_lock).collect();
        let mut given = Maze::new(Grid::open(width, height)?, start, goal)?;
        locked.iter().try_for_each(|&cell| given.set_open(cell, fitting.is_open(cell)))?;

        let problem = Hardening::new(given, objective).lock(locked.iter().copied())?;
        let found = &within(Hardener::new(problem).method(method), evaluations)[0];
        prop_assert_eq!(fresh_score(&found.maze, objective), Some(found.score));
        prop_assert_eq!((found.maze.start(), found.maze.goal()), (start, goal));
        prop_assert!(locked.iter().all(|&cell| found.maze.grid().is_open(cell) == fitting.is_open(cell)));
        prop_assert!(found.evaluations == evaluations || found.stop_reason != StopReason::Evaluations);
        if objective.metric != Metric::Fringe && ![Method::RandomWalk, Method::Sample].contains(&method) {
            prop_assert!(Some(found.score) >= fresh_score(&Maze::new(fitting, start, goal)?, objective));
        }
    }
}
