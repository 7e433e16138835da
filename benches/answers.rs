//! All cheapest paths, the k cheapest and the lazy iterators, against pathfinding. Both sides get the
//! same successors, on hashed states.

mod harness;

use pathfinding::prelude::{astar_bag, bfs_reach, dfs_reach, dijkstra_reach, yen};
use searchwright::rand::RngExt;
use searchwright::search::{Bfs, Dfs, Dijkstra};
use searchwright::{SearchProblem, all_cheapest, from_fn, k_cheapest, reachable, seeded_rng};

use harness::Table;

type Cell = (usize, usize);

/// The cost of entering each cell, row by row; 0 is a wall.
struct Terrain(Vec<Vec<u32>>);

impl Terrain {
    /// The cells near the two corners are open.
    fn new(side: usize, most_cost: u32, wall_chance: f64) -> Self {
        let mut rng = seeded_rng(1, 0);
        let mut cost = |distance: usize| {
            let is_wall = (4..2 * side - 6).contains(&distance) && rng.random_bool(wall_chance);
            if is_wall { 0 } else { rng.random_range(1..=most_cost) }
        };
        Self((0..side).map(|y| (0..side).map(|x| cost(x + y)).collect()).collect())
    }

    fn steps<'a>(&'a self, &(x, y): &Cell) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let step = |(x, y): Cell| Some(((x, y), *self.0.get(y)?.get(x).filter(|&&cost| cost > 0)?));
        beside.into_iter().filter_map(step)
    }

    /// The Manhattan distance to the far corner.
    fn estimate(&self, &(x, y): &Cell) -> u32 {
        (2 * self.0.len() - 2 - x - y) as u32
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.estimate(cell) == 0
    }

    /// With no heuristic.
    fn problem(&self) -> impl SearchProblem<State = Cell, Cost = u32> {
        from_fn((0, 0), |cell| self.steps(cell), |cell| self.is_goal(cell))
    }
}

/// Both sides find the cost, and list up to 100 paths.
fn all_cheapest_rows(table: &mut Table) {
    for (name, terrain) in [
        ("all cheapest, 300 × 300 digit costs", Terrain::new(300, 9, 0.0)),
        ("all cheapest, 500 × 500 maze", Terrain::new(500, 1, 0.2)),
        ("all cheapest, 30 × 30 digit costs", Terrain::new(30, 9, 0.0)),
    ] {
        let problem = terrain.problem().with_heuristic(|cell| terrain.estimate(cell));
        let ours = || {
            let ways = all_cheapest(&problem).unwrap();
            (ways.cost().unwrap(), ways.paths().take(100).count())
        };
        let peer = || {
            let (steps, is_goal) =
                (|cell: &_| terrain.steps(cell), |cell: &_| terrain.is_goal(cell));
            let (paths, cost) =
                astar_bag(&(0, 0), steps, |cell| terrain.estimate(cell), is_goal).unwrap();
            (cost, paths.take(100).count())
        };
        table.compare(name, 2.0, ours, peer);
    }

    // The far end of the 8-puzzle, in which 8 stands for the blank.
    type Board = [u8; 9];
    let slides = |&board: &Board| {
        let blank = board.iter().position(|&tile| tile == 8).unwrap();
        let is_beside = move |&square: &usize| {
            (square % 3).abs_diff(blank % 3) + (square / 3).abs_diff(blank / 3) == 1
        };
        (0..9).filter(is_beside).map(move |square| {
            let mut next = board;
            next.swap(blank, square);
            (next, 1_u32)
        })
    };
    let misplaced = |board: &Board| {
        board.iter().zip(0..).filter(|&(&tile, home)| tile != 8 && tile != home).count() as u32
    };
    let (start, is_goal) = ([7, 5, 6, 1, 4, 3, 2, 8, 0], |board: &Board| board.is_sorted());
    let puzzle = from_fn(start, slides, is_goal).with_heuristic(misplaced);
    table.compare(
        "all cheapest, 8-puzzle",
        2.0,
        || all_cheapest(&puzzle).unwrap().paths().count(),
        || astar_bag(&start, slides, misplaced, is_goal).unwrap().0.count(),
    );
}

/// `yen` takes no heuristic, so neither side has one. They must agree on every cost.
fn k_cheapest_rows(table: &mut Table) {
    fn costs<State>(paths: Vec<(Vec<State>, u32)>) -> Vec<u32> {
        paths.into_iter().map(|(_, cost)| cost).collect()
    }
    for (name, terrain, k) in [
        ("3 cheapest, 40 × 40 digit costs", Terrain::new(40, 9, 0.0), 3),
        ("100 cheapest, 20 × 20 digit costs", Terrain::new(20, 9, 0.0), 100),
        ("20 cheapest, 40 × 40 maze", Terrain::new(40, 1, 0.25), 20),
    ] {
        table.compare(
            name,
            5.0,
            || costs(k_cheapest(&terrain.problem(), k).unwrap()),
            || costs(yen(&(0, 0), |cell| terrain.steps(cell), |cell| terrain.is_goal(cell), k)),
        );
    }

    // Its paths have few steps, which suits `yen` best.
    let mut rng = seeded_rng(2, 0);
    let mut edge = |_| (rng.random_range(0..5_000_usize), rng.random_range(1..100_u32));
    let graph: Vec<[_; 6]> = (0..5_000).map(|_| std::array::from_fn(&mut edge)).collect();
    let (steps, is_goal) = (|&node: &usize| graph[node], |&node: &usize| node == 1);
    table.compare(
        "10 cheapest, random graph of 5,000",
        5.0,
        || costs(k_cheapest(&from_fn(0, steps, is_goal), 10).unwrap()),
        || costs(yen(&0, steps, is_goal, 10)),
    );
}

fn iterator_rows(table: &mut Table) {
    let terrain = Terrain::new(300, 9, 0.1);
    let (problem, cells) =
        (terrain.problem(), |cell: &Cell| terrain.steps(cell).map(|step| step.0));
    table.compare(
        "reachable, breadth first",
        2.0,
        || reachable(&problem, Bfs).count(),
        || bfs_reach((0, 0), cells).count(),
    );
    table.compare(
        "reachable, depth first",
        2.0,
        || reachable(&problem, Dfs).count(),
        || dfs_reach((0, 0), cells).count(),
    );
    table.compare(
        "reachable, cheapest first",
        2.0,
        || reachable(&problem, Dijkstra).map(|item| item.unwrap().1).sum::<u32>(),
        || dijkstra_reach(&(0, 0), |cell| terrain.steps(cell)).map(|item| item.total_cost).sum(),
    );
}

fn main() {
    let mut table = Table::from_args();
    all_cheapest_rows(&mut table);
    k_cheapest_rows(&mut table);
    iterator_rows(&mut table);
    table.print();
}
