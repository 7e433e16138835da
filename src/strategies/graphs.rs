//! Random graphs, and the edits that shrink them.

use std::ops::{Range, RangeInclusive};

use proptest::collection::vec;
use proptest::prelude::Strategy;

use super::Graph;
use super::shrink::{ByEdits, Shrink, runs};

/// Directed graphs of up to `most_nodes` nodes, with up to four edges a node, whose costs are in
/// `costs`. Most have a path. A narrow range of costs makes ties common.
///
/// They shrink by losing edges and nodes, by joining the two ends of an edge, and by lowering costs
/// within their range.
///
/// # Panics
///
/// If `most_nodes` is zero, or `costs` is empty.
pub fn graphs(
    most_nodes: usize,
    costs: RangeInclusive<u32>,
) -> impl Strategy<Value = Graph> + Clone {
    assert!(most_nodes > 0, "a graph needs a node to start from");
    assert!(!costs.is_empty(), "there is no cost in {costs:?}");
    let least_cost = *costs.start();
    let parts = (1..=most_nodes).prop_flat_map(move |node_count| {
        let edges = vec((0..node_count, 0..node_count, costs.clone()), 0..=4 * node_count);
        (edges, 0..node_count, 0..node_count).prop_map(move |(edges, start, goal)| Bounded {
            graph: Graph { node_count, edges, start, goal },
            least_cost,
        })
    });
    ByEdits(parts).prop_map(|bounded| bounded.graph)
}

/// A graph, and the least that its edges may cost.
#[derive(Clone, Debug)]
struct Bounded {
    graph: Graph,
    least_cost: u32,
}

enum Edit {
    RemoveEdges(Range<usize>),
    /// Gives the first node's edges and roles to the second, and removes it.
    Merge(usize, usize),
    /// Gives an edge a lower cost.
    SetCost(usize, u32),
}

impl Shrink for Bounded {
    type Edit = Edit;

    fn edits(&self) -> Vec<Edit> {
        let Graph { node_count, edges, start, .. } = &self.graph;
        let lower = |(edge, &(_, _, cost)): (usize, &(usize, usize, u32))| {
            let cuts = std::iter::successors(Some(cost - self.least_cost), |cut| Some(cut / 2));
            cuts.take_while(|&cut| cut > 0).map(move |cut| Edit::SetCost(edge, cost - cut))
        };
        runs(edges.len())
            .map(Edit::RemoveEdges)
            .chain((0..*node_count).map(|node| Edit::Merge(node, *start)))
            .chain(edges.iter().map(|&(from, to, _)| Edit::Merge(from, to)))
            .chain(edges.iter().enumerate().flat_map(lower))
            .collect()
    }

    fn edited(&self, edit: &Edit) -> Option<Self> {
        let mut graph = self.graph.clone();
        match *edit {
            Edit::RemoveEdges(ref run) => _ = graph.edges.drain(run.clone()),
            Edit::SetCost(edge, cost) => graph.edges[edge].2 = cost,
            Edit::Merge(removed, kept) if removed == kept => return None,
            Edit::Merge(removed, kept) => {
                let ends = graph.edges.iter_mut().flat_map(|(from, to, _)| [from, to]);
                for node in ends.chain([&mut graph.start, &mut graph.goal]) {
                    let merged = if *node == removed { kept } else { *node };
                    *node = merged - usize::from(merged > removed);
                }
                graph.node_count -= 1;
            }
        }
        Some(Self { graph, ..*self })
    }
}
