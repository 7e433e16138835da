//! The flood fill against BFS, and the random mazes that it draws tile by tile.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use searchwright::maze::{Cell, FloodFill, Maze, MazeError, Solver};

fn bfs_finds_a_path(maze: &Maze) -> bool {
    Solver::Bfs.solve(maze).unwrap().path().is_some()
}

/// Any shape, with its ends anywhere, and mostly near the threshold.
fn any_maze() -> impl Strategy<Value = Maze> {
    let p = prop_oneof![3 => 0.25..0.45, 1 => 0.0..=1.0];
    (1..150_u32, 1..70_u32, p, any::<u64>(), any::<[(u32, u32); 2]>()).prop_map(
        |(width, height, p, seed, ends)| {
            let mut grid = Maze::random(width, height, p, seed).unwrap().into_grid();
            let [start, goal] = ends.map(|(x, y)| Cell::new(x % width, y % height));
            grid.set_open(start, true).unwrap();
            grid.set_open(goal, true).unwrap();
            Maze::new(grid, start, goal).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn a_reused_fill_agrees_with_bfs(mazes in prop::collection::vec(any_maze(), 8)) {
        let mut flood = FloodFill::new();
        for maze in &mazes {
            prop_assert_eq!(flood.is_solvable(maze)?, bfs_finds_a_path(maze));
        }
    }

    #[test]
    fn raising_p_only_adds_walls(dim in 1..80_u32, p in 0.0..0.9, more in 0.0..0.1, seed: u64) {
        let (sparse, dense) = (Maze::random(dim, dim, p, seed)?, Maze::random(dim, dim, p + more, seed)?);
        let (sparse, dense) = (sparse.grid(), dense.grid());
        prop_assert!(dense.cells().all(|cell| sparse.is_open(cell) || !dense.is_open(cell)));
    }

    #[test]
    fn solvable_mazes_are_solvable(width in 1..70_u32, height in 12..70_u32, seed: u64) {
        let p = if width < 12 { 0.05 } else { 0.38 };
        prop_assert!(bfs_finds_a_path(&Maze::random_solvable(width, height, p, seed)?));
    }
}

#[test]
fn one_wall_anywhere_on_the_only_path_blocks_it() {
    let mut maze = Maze::prim(67, 35, 1).unwrap();
    let path = Solver::Bfs.solve(&maze).unwrap().path().unwrap().to_vec();
    for &cell in &path[1..path.len() - 1] {
        maze.set_open(cell, false).unwrap();
        assert!(!maze.is_solvable().unwrap(), "{cell}");
        maze.set_open(cell, true).unwrap();
        assert!(maze.is_solvable().unwrap());
    }
}

#[test]
fn walls_are_independent_within_and_across_tiles() {
    let maze = Maze::random(509, 512, 0.3, 3).unwrap();
    let is_wall = |x, y| !maze.grid().is_open(Cell::new(x, y));
    for (dx, dy) in [(0, 0), (1, 0), (0, 1), (8, 0), (0, 8), (8, 8), (64, 0)] {
        let pairs = (0..440).flat_map(|y| (0..440).map(move |x| (x, y)));
        let both = pairs.filter(|&(x, y)| is_wall(x, y) && is_wall(x + dx, y + dy)).count();
        let expected = if (dx, dy) == (0, 0) { 0.3 } else { 0.09 };
        assert!((both as f64 / (440.0 * 440.0) - expected).abs() < 0.004, "{dx},{dy}: {both}");
    }
}

#[test]
fn a_hopeless_p_is_given_up() {
    let result = Maze::random_solvable(2000, 2000, 0.9, 1);
    assert!(matches!(result, Err(MazeError::NoneSolvable { .. })), "{result:?}");
}
