//! "Is there a path?" beside `pathfinding`'s BFS and DFS, and a sweep on two threads beside one.

mod harness;

use harness::Table;
use pathfinding::prelude::{bfs, dfs};
use searchwright::maze::sweep::Sweep;
use searchwright::maze::{Cell, Maze, Moves};

/// A maze as the peer does best with it: a flat array inside a border of walls.
struct Flat {
    is_open: Vec<bool>,
    stride: u32,
    goal: u32,
}

impl Flat {
    fn new(maze: &Maze) -> Self {
        let (grid, stride) = (maze.grid(), maze.grid().width() + 2);
        let index = |cell: Cell| (cell.y + 1) * stride + cell.x + 1;
        let mut is_open = vec![false; (stride * (grid.height() + 2)) as usize];
        grid.cells().for_each(|cell| is_open[index(cell) as usize] = grid.is_open(cell));
        Self { is_open, stride, goal: index(maze.goal()) }
    }

    /// Towards the goal first, which is what suits DFS.
    fn neighbours(&self, at: u32) -> impl Iterator<Item = u32> {
        let around = [at + 1, at + self.stride, at - 1, at - self.stride];
        around.into_iter().filter(|&next| self.is_open[next as usize])
    }

    fn by_bfs(&self) -> bool {
        bfs(&(self.stride + 1), |&at| self.neighbours(at), |&at| at == self.goal).is_some()
    }

    fn by_dfs(&self) -> bool {
        dfs(self.stride + 1, |&at| self.neighbours(at), |&at| at == self.goal).is_some()
    }
}

fn solvability(table: &mut Table, name: &str, mazes: &[Maze]) {
    let flats: Vec<_> = mazes.iter().map(Flat::new).collect();
    for (peer_name, peer) in [("BFS", Flat::by_bfs as fn(&Flat) -> bool), ("DFS", Flat::by_dfs)] {
        table.compare(
            &format!("Is there a path? {name}, against {peer_name}"),
            25.0,
            || mazes.iter().map(|maze| maze.is_solvable().unwrap()).collect::<Vec<_>>(),
            || flats.iter().map(peer).collect(),
        );
    }
}

fn threads(table: &mut Table, name: &str, sweep: &Sweep) {
    let [two, one] = [2, 1].map(|count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        move || pool.install(|| sweep.run().unwrap()[0].solvable)
    });
    table.compare(&format!("Sweep, {name}, 2 threads against 1"), 1.8, two, one);
}

fn main() {
    let mut table = Table::from_args();
    // At p 0.4 a few mazes take most of the time, so it needs more of them to be typical.
    for (dim, p, count) in [(128, 0.3, 200), (128, 0.4, 1000), (1024, 0.3, 12), (1024, 0.4, 150)] {
        let maze = |seed| Maze::random(dim, dim, p, seed).unwrap();
        let mazes: Vec<_> = (0..count).map(maze).collect();
        solvability(&mut table, &format!("dim {dim}, p {p}"), &mazes);
    }
    let sweep = |trials| Sweep::new(128, &[0.3], trials).unwrap();
    threads(&mut table, "solvability alone", &sweep(30_000));
    threads(&mut table, "four solvers", &sweep(200).solvers(Moves::default().solvers()));
    table.print();
}
