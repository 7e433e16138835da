//! The path engines on the 15-puzzle beside `pathfinding`, and on graphs beside `petgraph`.

mod harness;
#[path = "../examples/sliding_puzzle/puzzle.rs"]
mod puzzle;
mod scrambles;

use std::hint::black_box;

use pathfinding::prelude as peer;
use petgraph::graph::{DiGraph, NodeIndex};
use searchwright::rand::RngExt;
use searchwright::search::{self, Search, Workspace};
use searchwright::{SearchProblem, graph, seeded_rng};

use harness::Table;
use puzzle::{Board, Puzzle, moves};
use scrambles::scrambles;

fn total<T, N: Into<u64>>(items: &[T], solve: impl FnMut(&T) -> Option<N>) -> Option<u64> {
    items.iter().map(solve).map(|answer| answer.map(N::into)).sum()
}

fn puzzles(table: &mut Table) {
    for (name, puzzles) in
        [("200 easy 15-puzzles", scrambles(200, 24)), ("8 harder 15-puzzles", scrambles(8, 50))]
    {
        let peer = || {
            total(&puzzles, |p| {
                Some(peer::astar(&p.0, |&b| moves(b), |b| p.heuristic(b), |b| p.is_goal(b))?.1)
            })
        };
        let ours = || total(&puzzles, |p| searchwright::astar(p).unwrap().cost());
        table.compare(&format!("A*, {name}, one call"), 2.5, ours, peer);
        let mut workspace = Workspace::new();
        let ours = || total(&puzzles, |p| workspace.run(p, search::AStar).unwrap().cost());
        table.compare(&format!("A*, {name}, workspace"), 2.5, ours, peer);

        let peer = || {
            total(&puzzles, |p| {
                Some(peer::idastar(&p.0, |&b| moves(b), |b| p.heuristic(b), |b| p.is_goal(b))?.1)
            })
        };
        table.compare(
            &format!("IDA*, {name}"),
            6.0,
            || total(&puzzles, |p| searchwright::ida_star(p).unwrap().cost()),
            peer,
        );
    }

    let puzzles = scrambles(40, 30);
    let peer = || {
        total(&puzzles, |p| {
            Some(peer::astar(&p.0, |&b| moves(b), |b| p.heuristic(b), |b| p.is_goal(b))?.1)
        })
    };
    let stepped = |puzzle: &Puzzle| {
        let mut search = Search::new(puzzle, search::AStar);
        loop {
            if let Some(report) = search.step().unwrap() {
                break report.cost();
            }
        }
    };
    table.compare("A*, 40 15-puzzles, single steps", 1.0, || total(&puzzles, stepped), peer);
    struct Count(u64);
    impl search::Observer<Board> for Count {
        fn discovered(&mut self, _: &Board) {
            self.0 = black_box(self.0 + 1);
        }
    }
    let minute = searchwright::Budget::new().time(std::time::Duration::from_secs(60));
    let watched = |p: &Puzzle| {
        Search::new(p, search::AStar).observer(Count(0)).run_within(&minute).unwrap().cost()
    };
    table.compare("A*, 40 15-puzzles, observer and clock", 2.0, || total(&puzzles, watched), peer);

    let puzzles = scrambles(10, 12);
    let peer = || {
        total(&puzzles, |p| {
            Some(
                peer::iddfs(p.0, |&b| moves(b).map(|step| step.0), |b| p.is_goal(b))?.len() as u8
                    - 1,
            )
        })
    };
    let ours = || total(&puzzles, |p| searchwright::iterative_deepening(p).unwrap().cost());
    table.compare("iterative deepening, 10 15-puzzles", 2.0, ours, peer);

    let (puzzles, solved) = (scrambles(10, 26), scrambles(1, 0)[0].0);
    let next = |&board: &Board| moves(board).map(|step| step.0);
    let peer = || {
        total(&puzzles, |p| {
            Some(peer::bfs_bidirectional(&p.0, &solved, next, next)?.len() as u8 - 1)
        })
    };
    let ours = || {
        total(&puzzles, |p| {
            searchwright::bidirectional_bfs(&p.with_predecessors([solved], |&b| moves(b)))
                .unwrap()
                .cost()
        })
    };
    table.compare("bidirectional BFS, 10 15-puzzles", 2.0, ours, peer);
}

/// Junctions scattered over a plane, each joined to some of its neighbours by a winding road.
fn road_map(side: u32) -> DiGraph<(f64, f64), f64> {
    let (mut rng, mut map) = (seeded_rng(3, 0), DiGraph::new());
    for n in 0..side * side {
        map.add_node((
            f64::from(n % side) + rng.random::<f64>(),
            f64::from(n / side) + rng.random::<f64>(),
        ));
        for other in [(n % side > 0).then(|| n - 1), n.checked_sub(side)].into_iter().flatten() {
            if rng.random_bool(0.8) {
                let (a, b) = (NodeIndex::from(n), NodeIndex::from(other));
                let length = crow_flies(map[a], map[b]) * rng.random_range(1.0..1.5);
                map.extend_with_edges([(a, b, length), (b, a, length)]);
            }
        }
    }
    map
}

fn crow_flies(a: (f64, f64), b: (f64, f64)) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

fn graphs(table: &mut Table) {
    for (side, count) in [(60, 100), (400, 10)] {
        let (map, mut rng) = (road_map(side), seeded_rng(4, 0));
        let mut node = || NodeIndex::from(rng.random_range(0..side * side));
        let ends: Vec<_> = (0..count).map(|_| (node(), node())).collect();
        let digest = |cost: Option<f64>| Some((cost.unwrap_or(0.0) * 1e3) as u64);
        let route =
            |&(start, goal): &_| graph::route(&map, start, goal, |edge| *edge.weight()).unwrap();
        let (name, mut workspace) =
            (format!("{count} queries on {} junctions", side * side), Workspace::new());

        // petgraph's `dijkstra` returns no path, so the peer does less here.
        let ours = || {
            total(&ends, |ends| {
                digest(workspace.run(route(ends), search::Dijkstra).unwrap().cost())
            })
        };
        let peer = || {
            total(&ends, |&(a, b)| {
                digest(
                    petgraph::algo::dijkstra(&map, a, Some(b), |edge| *edge.weight())
                        .get(&b)
                        .copied(),
                )
            })
        };
        table.compare(&format!("petgraph Dijkstra, {name}"), 3.0, ours, peer);

        let guided = |ends: &(NodeIndex, NodeIndex)| {
            let (map, goal) = (&map, map[ends.1]);
            route(ends).with_heuristic(move |&node| crow_flies(map[node], goal))
        };
        let ours = || {
            total(&ends, |ends| digest(workspace.run(guided(ends), search::AStar).unwrap().cost()))
        };
        let peer = || {
            total(&ends, |&(a, b)| {
                let goal = map[b];
                let found = petgraph::algo::astar(
                    &map,
                    a,
                    |node| node == b,
                    |edge| *edge.weight(),
                    |node| crow_flies(map[node], goal),
                );
                digest(found.map(|found| found.0))
            })
        };
        table.compare(&format!("petgraph A*, {name}"), 3.0, ours, peer);

        let ours = || {
            total(&ends, |ends| {
                digest(workspace.run(route(ends), search::BidirectionalDijkstra).unwrap().cost())
            })
        };
        let peer = || {
            total(&ends, |&(a, b)| {
                digest(petgraph::algo::bidirectional_dijkstra(&map, a, b, |edge| *edge.weight()))
            })
        };
        table.compare(&format!("petgraph bidirectional Dijkstra, {name}"), 2.0, ours, peer);
    }
}

fn main() {
    let mut table = Table::from_args();
    puzzles(&mut table);
    graphs(&mut table);
    table.print();
}
