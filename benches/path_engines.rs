//! Every path engine through every interface, on tiny and large inputs, beside `pathfinding`.

mod harness;
mod robot;

use std::hint::black_box;
use std::time::Duration;

use pathfinding::prelude as peer;
use rustc_hash::FxHashMap;
use searchwright::search::{self, Engine, Observer, Report, Search, Workspace};
use searchwright::{Budget, SearchProblem, from_fn};

use harness::Table;
use robot::{Ground, Pose, Trip};

const WIDTH: usize = 64;

struct Count(u64);

impl Observer<Pose> for Count {
    fn discovered(&mut self, _: &Pose) {
        self.0 = black_box(self.0 + 1);
    }
}

/// One engine's row. `digest` takes what both sides must agree on from a report.
fn row<'g, E: Engine<Trip<'g>> + Copy>(
    table: &mut Table,
    (name, trips): (&str, &[Trip<'g>]),
    (engine, digest): (E, impl Fn(&Report<Pose, u32>) -> u64),
    (one_call, closures): (impl Fn(&Trip<'g>) -> u64, impl Fn(&Trip<'g>) -> u64),
    peer: impl Fn(&Trip<'g>) -> u64,
) {
    let mut workspace = Workspace::new();
    let mut warm = |&trip: &Trip<'g>| digest(workspace.run(trip, engine).unwrap());
    let stepped = |&trip: &Trip<'g>| {
        let mut search = Search::new(trip, engine);
        loop {
            if let Some(report) = search.step().unwrap() {
                break digest(report);
            }
        }
    };
    let minute = Budget::new().time(Duration::from_secs(60));
    let watched = |&trip: &Trip<'g>| {
        digest(Search::new(trip, engine).observer(Count(0)).run_within(&minute).unwrap())
    };
    table.compare_ways(
        name,
        &mut [
            ("one call", &mut || trips.iter().map(&one_call).sum::<u64>()),
            ("closures", &mut || trips.iter().map(&closures).sum()),
            ("workspace", &mut || trips.iter().map(&mut warm).sum()),
            ("stepped", &mut || trips.iter().map(stepped).sum()),
            ("watched", &mut || trips.iter().map(watched).sum()),
        ],
        || trips.iter().map(&peer).sum(),
    );
}

/// The same trip, described by closures.
fn closures(trip: &Trip<'_>) -> impl search::Reversible<State = Pose, Cost = u32> {
    from_fn(trip.start, |&pose| trip.ground.after(pose), |pose| trip.is_goal(pose))
        .with_heuristic(|pose| trip.heuristic(pose))
        .with_predecessors([trip.goal], |&pose| trip.ground.before(pose))
}

/// `pathfinding` has no beam search, so this is what one would write by hand.
fn plain_beam(trip: &Trip<'_>) -> Option<Vec<Pose>> {
    let mut parents = FxHashMap::default();
    let mut layer = vec![(0, 0, trip.start, None)];
    while !layer.is_empty() {
        layer.sort_unstable_by_key(|&(total, cost, ..)| (total, u32::MAX - cost));
        let (mut next, mut kept) = (Vec::new(), 0);
        for (_, cost, pose, parent) in layer {
            if kept == WIDTH || parents.contains_key(&pose) {
                continue;
            }
            kept += 1;
            parents.insert(pose, parent);
            if trip.is_goal(&pose) {
                return Some(std::iter::successors(Some(pose), |pose| parents[pose]).collect());
            }
            let unseen = trip.ground.after(pose).filter(|step| !parents.contains_key(&step.0));
            next.extend(unseen.map(|(to, step)| {
                (cost + step + trip.heuristic(&to), cost + step, to, Some(pose))
            }));
        }
        layer = next;
    }
    None
}

/// `far` are for the engines that remember states, `near` for those that do not.
fn engines(table: &mut Table, size: &str, far: &[Trip<'_>], near: &[Trip<'_>]) {
    type Found = Report<Pose, u32>;
    let cost = |report: &Found| u64::from(report.cost().unwrap());
    let len = |report: &Found| report.path().unwrap().len() as u64;
    // Where ties decide the path, the sides need only both find one.
    let any = |report: &Found| u64::from(report.path().is_some());
    macro_rules! row {
        ($name:literal, $trips:ident, $engine:expr, $function:ident($($setting:expr)?), $digest:ident, $peer:expr) => {
            row(
                table,
                (&format!("{}, {size}", $name), $trips),
                ($engine, $digest),
                (
                    |trip| $digest(&searchwright::$function(trip $(, $setting)?).unwrap()),
                    |trip| $digest(&searchwright::$function(&closures(trip) $(, $setting)?).unwrap()),
                ),
                $peer,
            )
        };
    }
    let ground = far[0].ground;
    let (after, before) = (|&pose: &Pose| ground.after(pose), |&pose: &Pose| ground.before(pose));
    let unpriced = |(pose, _)| pose;
    let next = |pose: &Pose| after(pose).map(unpriced);
    let last = |pose: &Pose| before(pose).map(unpriced);
    let steps = |path: Option<Vec<Pose>>| path.unwrap().len() as u64;
    let total = |found: Option<(Vec<Pose>, u32)>| u64::from(found.unwrap().1);

    row!("BFS", far, search::Bfs, bfs(), len, |trip| {
        steps(peer::bfs(&trip.start, next, |pose| trip.is_goal(pose)))
    });
    row!("DFS", far, search::Dfs, dfs(), len, |trip| {
        steps(peer::dfs(trip.start, next, |pose| trip.is_goal(pose)))
    });
    row!("Dijkstra", far, search::Dijkstra, dijkstra(), cost, |trip| {
        total(peer::dijkstra(&trip.start, after, |pose| trip.is_goal(pose)))
    });
    row!("A*", far, search::AStar, astar(), cost, |trip| {
        total(peer::astar(&trip.start, after, |at| trip.heuristic(at), |at| trip.is_goal(at)))
    });
    row!("weighted A*", far, search::WeightedAStar::new(2.0), weighted_astar(2.0), any, |trip| {
        let estimate = |pose: &Pose| 2 * trip.heuristic(pose);
        peer::astar(&trip.start, after, estimate, |pose| trip.is_goal(pose)).is_some().into()
    });
    row!("greedy", far, search::Greedy, greedy(), any, |trip| {
        let free = |pose: &Pose| next(pose).map(|pose| (pose, 0));
        let estimate = |pose: &Pose| trip.heuristic(pose);
        peer::astar(&trip.start, free, estimate, |pose| trip.is_goal(pose)).is_some().into()
    });
    row!("beam", far, search::Beam::new(WIDTH), beam_search(WIDTH), any, |trip| {
        plain_beam(trip).is_some().into()
    });
    row!("bidirectional BFS", far, search::BidirectionalBfs, bidirectional_bfs(), len, |trip| {
        steps(peer::bfs_bidirectional(&trip.start, &trip.goal, next, last))
    });
    let engine = search::BidirectionalDijkstra;
    row!("bidirectional Dijkstra", far, engine, bidirectional_dijkstra(), cost, |trip| {
        total(peer::dijkstra_bidirectional(&trip.start, &trip.goal, after, before))
    });
    row!("IDA*", near, search::IdaStar, ida_star(), cost, |trip| {
        total(peer::idastar(&trip.start, after, |at| trip.heuristic(at), |at| trip.is_goal(at)))
    });
    let engine = search::IterativeDeepening;
    row!("iterative deepening", near, engine, iterative_deepening(), len, |trip| {
        steps(peer::iddfs(trip.start, next, |pose| trip.is_goal(pose)))
    });
    row(
        table,
        (&format!("distances, {size}"), &far[..far.len().div_ceil(4)]),
        (search::Distances, |report| report.stats().expanded),
        (
            |trip| searchwright::distances(trip).unwrap().stats().expanded,
            |trip| searchwright::distances(&closures(trip)).unwrap().stats().expanded,
        ),
        |trip| peer::dijkstra_all(&trip.start, after).len() as u64 + 1,
    );
}

fn main() {
    let mut table = Table::from_args();
    let (yard, field) = (Ground::new(4), Ground::new(200));
    engines(&mut table, "tiny", &yard.trips(500, 3), &yard.trips(500, 1));
    engines(&mut table, "large", &field.trips(8, 190), &field.trips(20, 8));
    table.print_under(&[
        "Engine",
        "Peer",
        "One call",
        "Closures",
        "Workspace",
        "Stepped",
        "Watched",
    ]);
}
