//! Hardening: its scores are true, its shortcuts sound, and its results repeatable.

use proptest::prelude::*;
use searchwright::local::{Anneal, LocalSearch};
use searchwright::maze::harden::{
    BoundKind, HardenError, Hardened, Hardener, Hardening, Method, Metric, Objective,
};
use searchwright::maze::{Cell, Grid, Maze, Moves, Solver, Workspace};
use searchwright::{Budget, Cancel, StopReason, check};

use crate::edges::seeded;

mod large;

const LONGEST: Objective = Objective::new(Solver::Bfs, Metric::Path);

fn empty(width: u32, height: u32) -> Maze {
    Maze::corner_to_corner(Grid::open(width, height).unwrap()).unwrap()
}

fn hardener(maze: &Maze, objective: Objective) -> Hardener<'static> {
    Hardener::new(Hardening::new(maze.clone(), objective))
}

fn within(hardener: Hardener<'_>, evaluations: u64) -> Vec<Hardened> {
    hardener.run_within(&Budget::new().evaluations(evaluations)).unwrap()
}

fn fresh_score(maze: &Maze, objective: Objective) -> Option<i64> {
    objective.metric.of(Workspace::new().solve(maze, objective.solver, objective.moves).unwrap())
}

fn objectives(moves: Moves) -> impl Iterator<Item = Objective> {
    let each = move |&solver| {
        Metric::ALL.iter().map(move |&m| Objective::new(solver, m).with_moves(moves))
    };
    moves.solvers().iter().flat_map(each)
}

/// Solvable mazes with any ends. Some are wider or taller than an edit.
fn starts() -> impl Strategy<Value = Maze> {
    let size = prop_oneof![4 => (1..14_u32, 1..14_u32), 1 => (33..70_u32, 2..6_u32), 1 => (2..6_u32, 33..40_u32)];
    let maze = (size, 0.0..0.2, any::<u64>(), any::<[u32; 4]>());
    maze.prop_filter_map("unsolvable", |((width, height), p, seed, ends)| {
        let [start, goal] = [0, 2].map(|at| Cell::new(ends[at] % width, ends[at + 1] % height));
        let maze = Maze::new(Maze::random(width, height, p, seed).ok()?.into_grid(), start, goal);
        maze.ok().filter(|maze| maze.is_solvable().unwrap())
    })
}

#[test]
fn every_method_hardens_all_twelve_objectives() {
    let start = Maze::random_solvable(8, 8, 0.2, 5).unwrap();
    for objective in objectives(Moves::default()) {
        for &method in Method::ALL {
            let found = &within(hardener(&start, objective).method(method), 3_000)[0];
            assert_eq!(fresh_score(&found.maze, objective), Some(found.score));
            assert_eq!(fresh_score(&start, objective), Some(found.starting_score));
            let least = found.starting_score
                + i64::from(![Method::RandomWalk, Method::Sample].contains(&method));
            assert!(found.score >= least, "{objective:?} by {method}");
            assert!(found.evaluations == 3_000 || found.is_optimal());
        }
    }
}

#[test]
fn the_default_reaches_the_proven_optimum() {
    for (dim, steps) in (1..).zip([0, 2, 4, 6, 16, 22, 30, 38, 50, 62, 74, 88]) {
        let found = &hardener(&empty(dim, dim), LONGEST).seed(dim.into()).run().unwrap()[0];
        assert_eq!((found.score, found.stop_reason), (steps, StopReason::Target), "dim {dim}");
        assert_eq!(Solver::AStarEuclidean.solve(&found.maze).unwrap().steps(), Some(steps as u32));
    }
}

#[test]
fn no_small_maze_exceeds_a_bound_and_some_maze_reaches_a_proven_one() {
    for (width, height) in [(2, 2), (3, 3), (4, 3), (4, 4)] {
        let maze = |walls: u32| {
            let mut maze = empty(width, height);
            for (bit, cell) in
                maze.grid().cells().skip(1).take((width * height - 2) as usize).enumerate()
            {
                maze.set_open(cell, walls >> bit & 1 == 0).unwrap();
            }
            maze
        };
        let all: Vec<Maze> = (0..1 << (width * height - 2)).map(maze).collect();
        for objective in objectives(Moves::default()) {
            let best = all.iter().filter_map(|maze| fresh_score(maze, objective)).max().unwrap();
            let bound = objective.bound(&all[0]);
            assert!(
                best == bound.score || (best < bound.score && bound.kind == BoundKind::Trivial)
            );
        }
    }
    let neighbours: Maze = "...\n.SG".parse().unwrap();
    assert_eq!(hardener(&neighbours, LONGEST).run().unwrap()[0].evaluations, 1);
    let conjecture = |dim| LONGEST.bound(&empty(dim, dim));
    assert_eq!([32, 100].map(|dim| conjecture(dim).score), [648, 6542]);
    assert_eq!(conjecture(17).kind, BoundKind::Conjectured);
}

#[test]
fn several_mazes_are_clearly_different_and_as_many_as_exist() {
    let found = within(hardener(&empty(12, 12), LONGEST).count(4), 200_000);
    assert_eq!(found.len(), 4);
    assert!(found.is_sorted_by_key(|hardened| -hardened.score) && found[3].score >= 84);
    for (index, one) in found.iter().enumerate() {
        for other in &found[..index] {
            let differs =
                |&cell: &Cell| one.maze.grid().is_open(cell) != other.maze.grid().is_open(cell);
            assert!(one.maze.grid().cells().filter(differs).count() >= 18);
        }
    }
    assert_eq!(
        [1, 2].map(|dim| hardener(&empty(dim, dim), LONGEST).count(9).run().unwrap().len()),
        [1, 3]
    );
}

#[test]
fn each_stopping_rule_is_named() {
    let objective = Objective::new(Solver::Dfs, Metric::Fringe);
    let run = |budget| hardener(&empty(9, 9), objective).run_within(&budget).unwrap().remove(0);
    let cancel = Cancel::new();
    cancel.cancel();
    let rules = [
        (Budget::new().evaluations(1), StopReason::Evaluations),
        (Budget::new().evaluations(777), StopReason::Evaluations),
        (Budget::new().time(std::time::Duration::from_millis(5)), StopReason::Time),
        (Budget::new().stall(500), StopReason::Stalled),
        (Budget::new().target(36), StopReason::Target),
        (Budget::new().cancel_on(&cancel), StopReason::Cancelled),
    ];
    for (budget, reason) in rules {
        assert_eq!(run(budget).stop_reason, reason);
    }
}

#[test]
fn bad_requests_are_refused() {
    let blocked: Maze = "S#\n#G".parse().unwrap();
    assert_eq!(hardener(&blocked, LONGEST).run(), Err(HardenError::Unsolvable));
    assert_eq!(hardener(&empty(3, 3), LONGEST).count(0).run(), Err(HardenError::Count(0)));
    let unfunded = hardener(&empty(3, 3), LONGEST).run_within(&Budget::new().evaluations(0));
    assert_eq!(unfunded, Err(HardenError::ZeroBudget));
    assert!(matches!(
        hardener(&empty(5000, 5000), LONGEST).run(),
        Err(HardenError::TooLarge { .. })
    ));
    let choosy = Hardening::custom(empty(3, 3), |_, (): &mut ()| None);
    assert_eq!(Hardener::new(choosy).run(), Err(HardenError::StartRejected));
    let jumps = Objective::new(Solver::JumpPoint, Metric::Path).with_moves(Moves::default());
    assert!(matches!(hardener(&empty(3, 3), jumps).run(), Err(HardenError::Maze(_))));
}

#[test]
fn a_custom_score_sees_only_solvable_mazes() {
    let walls = |maze: &Maze, (): &mut ()| Some(36 - maze.grid().open_count() as i64);
    let found = &within(Hardener::new(Hardening::custom(empty(6, 6), walls)), 20_000)[0];
    assert_eq!((found.score, found.bound), (36 - 11, None));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn undo_restores_and_shortcuts_agree_with_a_fresh_solve(start in starts()) {
        for objective in objectives(Moves::default()).chain(objectives(Moves::Diagonal)) {
            let problem = Hardening::new(start.clone(), objective);
            prop_assert_eq!(check::local_problem(&problem, 100).err(), None);
        }
    }

    #[test]
    fn every_step_along_a_corridor_has_its_true_score(start in starts(), seed: u64) {
        struct Audit(u32);
        impl searchwright::local::Observer<Maze, searchwright::maze::harden::Hardness> for Audit {
            fn moved(&mut self, maze: &Maze, hardness: searchwright::maze::harden::Hardness) {
                assert_eq!(fresh_score(maze, LONGEST), Some(hardness.score()), "{maze}");
                self.0 += 1;
            }
        }
        let mut grid = Grid::walled(start.grid().width(), start.grid().height()).unwrap();
        for &cell in Solver::Bfs.solve(&start).unwrap().path().unwrap() {
            grid.set_open(cell, true).unwrap();
        }
        let (corridor, mut audit) = (Maze::new(grid, start.start(), start.goal()).unwrap(), Audit(0));
        let search = LocalSearch::new(Hardening::new(start, LONGEST), Anneal::new()).seed(seed);
        let budget = Budget::new().evaluations(5_000);
        search.start(corridor).observer(&mut audit).run_within(&budget).unwrap();
        prop_assert!(audit.0 > 100);
    }

    #[test]
    fn a_result_keeps_its_ends_and_locks_and_is_never_easier(
        start in starts(),
        objective in prop::sample::select(objectives(Moves::default()).collect::<Vec<_>>()),
        method in prop::sample::select(Method::ALL),
        (spacing, only_walls) in (2..9_usize, any::<bool>()),
    ) {
        let is_open = |maze: &Maze, cell| maze.grid().is_open(cell);
        let locked = || start.grid().cells().step_by(spacing).filter(|&c| !only_walls || !is_open(&start, c));
        let problem = Hardening::new(start.clone(), objective).lock(locked()).unwrap();
        let found = &within(Hardener::new(problem).method(method), 2_000)[0];
        prop_assert_eq!(fresh_score(&found.maze, objective), Some(found.score));
        prop_assert!(Some(found.score) >= fresh_score(&start, objective));
        prop_assert_eq!((found.maze.start(), found.maze.goal()), (start.start(), start.goal()));
        prop_assert!(locked().all(|cell| is_open(&found.maze, cell) == is_open(&start, cell)));
    }

    #[test]
    fn the_thread_count_changes_nothing(
        objective in prop::sample::select(objectives(Moves::default()).collect::<Vec<_>>()),
        seed: u64,
    ) {
        let run = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| within(hardener(&empty(5, 5), objective).seed(seed).count(2), 100_000))
        };
        prop_assert_eq!(run(1), run(4));
    }
}
