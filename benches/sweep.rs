//! "Is there a path?" beside `pathfinding`'s BFS and DFS, which search from both ends as we do; and a
//! sweep on two threads beside one.

mod flat;
mod harness;

use searchwright::maze::sweep::Sweep;
use searchwright::maze::{Maze, Moves};

use flat::{Flat, Trail};
use harness::Table;

fn solvability(table: &mut Table, name: &str, mazes: &[Maze]) {
    let flats: Vec<_> = mazes.iter().map(|maze| Flat::new(maze.grid())).collect();
    let (start, goal) = (mazes[0].start(), mazes[0].goal());
    let ours = || mazes.iter().map(|maze| maze.is_solvable().unwrap()).collect::<Vec<_>>();
    let name = |peer| format!("Is there a path? {name}, against {peer} from both ends");
    let bfs = || flats.iter().map(|flat| flat.is_solvable_by_bfs(start, goal)).collect();
    table.compare(&name("BFS"), 10.0, ours, bfs);
    let mut trail = Trail::default();
    let dfs =
        || flats.iter().map(|flat| flat.is_solvable_by_dfs(start, goal, &mut trail)).collect();
    table.compare(&name("DFS"), 10.0, ours, dfs);
}

fn threads(table: &mut Table, name: &str, sweep: &Sweep) {
    let [two, one] = [2, 1].map(|count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        move || {
            let row = pool.install(|| sweep.run().unwrap().remove(0));
            let counts =
                row.solvers.iter().map(|means| [means.steps, means.expanded, means.max_fringe]);
            (row.solvable, counts.collect::<Vec<_>>())
        }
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
