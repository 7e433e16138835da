//! Routes on a road network held in a petgraph graph: one, all from one place, and many.
//!
//! With no arguments it uses a small built-in network. It also reads the DIMACS shortest-path format:
//!
//! ```text
//! cargo run --release --example roads [FILE.gr]
//! ```

use std::error::Error;

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use searchwright::rand::RngExt;
use searchwright::search::{AStar, Landmarks, Workspace};
use searchwright::{SearchProblem, bidirectional_dijkstra, distances, graph, seeded_rng};

const VILLAGE: &str = "\
c Five junctions; two roads lead from 2 to 4.
p sp 5 7
a 1 2 300
a 1 3 900
a 2 3 400
a 2 4 1200
a 2 4 700
a 3 5 1000
a 4 5 500
";

/// Reads one `p sp JUNCTIONS ROADS` line, then `a FROM TO METRES` lines with junctions numbered from 1.
/// A line that begins with `c` is a comment.
pub fn read(text: &str) -> Result<DiGraph<(), u32>, Box<dyn Error>> {
    let (mut map, mut promised_roads) = (DiGraph::new(), None);
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let fault = |what: &str| format!("line {number}: {what}: {line}");
        let junction = |map: &DiGraph<(), u32>, id: &str| match id.parse() {
            Ok(id) if (1..=map.node_count()).contains(&id) => Ok(NodeIndex::new(id - 1)),
            _ => Err(fault(&format!("no `p sp` line provides junction {id}"))),
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [first, ..] if first.starts_with('c') => {}
            ["p", "sp", junctions, roads] if promised_roads.is_none() => {
                let (Ok(junctions @ 1..=100_000_000), Ok(roads)) =
                    (junctions.parse(), roads.parse())
                else {
                    return Err(fault("expected 1 to 100,000,000 junctions, then the roads").into());
                };
                (0..junctions).for_each(|_: u32| _ = map.add_node(()));
                promised_roads = Some(roads);
            }
            ["a", from, to, metres] => {
                let metres = metres.parse().map_err(|_| fault("expected a whole length"))?;
                map.add_edge(junction(&map, from)?, junction(&map, to)?, metres);
            }
            _ => return Err(fault("expected a comment, a road or the one `p sp` line").into()),
        }
    }
    match (promised_roads, map.edge_count()) {
        (None, _) => Err("there is no `p sp` line".into()),
        (Some::<usize>(promised), found) if promised != found => {
            Err(format!("the `p sp` line promises {promised} roads, but {found} follow").into())
        }
        _ => Ok(map),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let map = match std::env::args().nth(1) {
        Some(file) => {
            read(&std::fs::read_to_string(&file).map_err(|error| format!("{file}: {error}"))?)?
        }
        None => read(VILLAGE)?,
    };
    let (first, last) =
        (NodeIndex::new(0), map.node_indices().next_back().ok_or("the network is empty")?);

    let trip = graph::route(&map, first, last, |road| u64::from(*road.weight()))?;
    let report = bidirectional_dijkstra(&trip)?;
    match report.cost().zip(report.actions(|&junction| trip.edges(junction))?) {
        Some((metres, roads)) => {
            println!("junction 1 to {}: {metres} m over {} roads", map.node_count(), roads.len())
        }
        None => println!("no road leads from junction 1 to {}", map.node_count()),
    }

    let everywhere = distances(&trip)?;
    let total: u64 = everywhere.settled().map(|(_, metres)| metres).sum();
    println!(
        "{} junctions are within reach; their distances sum to {total} m",
        everywhere.settled().count()
    );
    many_trips(&map)
}

/// Landmarks are built once, and then guide every query on the network.
fn many_trips(map: &DiGraph<(), u32>) -> Result<(), Box<dyn Error>> {
    let metres = |road: EdgeReference<u32>| u64::from(*road.weight());
    let network =
        graph::paths_from(map, NodeIndex::new(0), metres)?.with_starts(map.node_indices());
    let marks = Landmarks::new(&network, 16)?;

    let (mut rng, mut workspace) = (seeded_rng(1, 0), Workspace::new());
    let (mut plain, mut guided) = (0, 0);
    for _ in 0..100 {
        let [from, to] = [(); 2].map(|()| NodeIndex::new(rng.random_range(0..map.node_count())));
        let trip = graph::route(map, from, to, metres)?;
        plain += workspace.run(&trip, AStar)?.stats().expanded;
        guided += workspace.run(marks.guide(&trip, &to), AStar)?.stats().expanded;
    }
    println!("100 random trips take {plain} expansions, or {guided} with 16 landmarks");
    Ok(())
}
