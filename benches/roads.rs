//! Road queries with 16 landmarks, against petgraph's A* without an estimate.
//!
//! It reads Bremen's and Rome's roads from the folder `SEARCHWRIGHT_DATA`. Building is timed apart.

mod harness;

use std::path::Path;
use std::time::Instant;

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use searchwright::rand::RngExt;
use searchwright::search::{AStar, Landmarks, Workspace};
use searchwright::{SearchProblem, astar, graph, seeded_rng};

use harness::Table;

type Map = DiGraph<(), u32>;

/// The `a FROM TO WEIGHT` lines of a DIMACS file.
fn read(file: &Path) -> Map {
    let text = std::fs::read_to_string(file).expect("SEARCHWRIGHT_DATA holds the road files");
    let road = |line: &str| {
        let mut numbers =
            line.strip_prefix("a ")?.split_whitespace().map(|n| n.parse::<u32>().ok());
        Some((numbers.next()??, numbers.next()??, numbers.next()??))
    };
    Map::from_edges(text.lines().filter_map(road))
}

fn weight(road: EdgeReference<u32>) -> u32 {
    *road.weight()
}

fn rows(table: &mut Table, city: &str, map: &Map) {
    let began = Instant::now();
    let network = graph::paths_from(map, NodeIndex::new(0), weight).unwrap();
    let marks = Landmarks::new(&network.with_starts(map.node_indices()), 16).unwrap();
    println!("{city}: the landmarks take {:.0?} to build", began.elapsed());

    let peer = |&[from, to]: &[NodeIndex; 2]| {
        petgraph::algo::astar(map, from, |node| node == to, weight, |_| 0).map(|found| found.0)
    };
    let guided = |&[from, to]: &[NodeIndex; 2]| {
        marks.guide(graph::route(map, from, to, weight).unwrap(), &to)
    };
    let mut rng = seeded_rng(7, 0);
    let mut trip = |_| [(); 2].map(|()| NodeIndex::new(rng.random_range(0..map.node_count())));
    let any: Vec<_> = (0..200).map(&mut trip).collect();
    let possible: Vec<_> = any.iter().copied().filter(|trip| peer(trip).is_some()).collect();

    let mut workspace = Workspace::new();
    for (kind, trips) in [("random trips", &any), ("trips with a route", &possible)] {
        let each =
            |cost: &mut dyn FnMut(&_) -> Option<u32>| trips.iter().map(cost).collect::<Vec<_>>();
        table.compare_ways(
            &format!("{city}, {} {kind}", trips.len()),
            &mut [
                ("one call", &mut || each(&mut |trip| astar(&guided(trip)).unwrap().cost())),
                ("workspace", &mut || {
                    each(&mut |trip| workspace.run(guided(trip), AStar).unwrap().cost())
                }),
            ],
            || each(&mut |trip| peer(trip)),
        );
    }
}

fn main() {
    let Some(folder) = std::env::var_os("SEARCHWRIGHT_DATA") else {
        return println!("SEARCHWRIGHT_DATA is not set: there are no roads to search");
    };
    let mut table = Table::from_args();
    for (city, file) in [("Bremen", "bremen_time.gr"), ("Rome", "rome99.gr")] {
        rows(&mut table, city, &read(&Path::new(&folder).join(file)));
    }
    table.print_under(&["Work", "petgraph", "One call", "In a workspace"]);
}
