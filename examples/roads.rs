//! Routes on a road network held in a petgraph graph.
//!
//! With no arguments it uses a small built-in network. It also reads the DIMACS shortest-path format:
//!
//! ```text
//! cargo run --release --example roads [FILE.gr]
//! ```

use std::error::Error;

use petgraph::graph::{DiGraph, NodeIndex};
use searchwright::{bidirectional_dijkstra, distances, graph};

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
fn read(text: &str) -> Result<DiGraph<(), u32>, Box<dyn Error>> {
    let mut map = DiGraph::new();
    for (line, number) in text.lines().zip(1..) {
        let junction = |map: &DiGraph<(), u32>, id: &str| match id.parse() {
            Ok(id) if (1..=map.node_count()).contains(&id) => Ok(NodeIndex::new(id - 1)),
            _ => Err(format!("line {number}: there is no junction {id}")),
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["c", ..] => {}
            ["p", "sp", junctions, _] => match junctions.parse() {
                Ok(count @ 1..=100_000_000) => (0..count).for_each(|_: u32| _ = map.add_node(())),
                _ => {
                    return Err(
                        format!("line {number}: expected 1 to 100,000,000 junctions").into()
                    );
                }
            },
            ["a", from, to, metres] => {
                let metres = metres
                    .parse()
                    .map_err(|_| format!("line {number}: {metres} is not a length"))?;
                map.add_edge(junction(&map, from)?, junction(&map, to)?, metres);
            }
            _ => return Err(format!("line {number} is not a DIMACS line: {line}").into()),
        }
    }
    Ok(map)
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
    Ok(())
}
