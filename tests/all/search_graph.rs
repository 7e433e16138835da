//! petgraph's graphs as problems.
#![cfg(feature = "petgraph")]

use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::{EdgeFiltered, EdgeRef, NodeFiltered, Reversed};
use proptest::prelude::*;
use searchwright::graph::{paths_from, route};
use searchwright::search::End;
use searchwright::{
    SearchError, SearchProblem, astar, bidirectional_dijkstra, dijkstra, distances,
};

use crate::edges::seeded;

/// Asserts that each engine agrees with petgraph's A* on this graph.
macro_rules! assert_agrees {
    ($graph:expr, $start:expr, $goal:expr; $($engine:ident),+) => {{
        let (graph, start, goal) = ($graph, $start, $goal);
        let expected = petgraph::algo::astar(graph, start, |node| node == goal, |edge| *edge.weight(), |_| 0);
        let problem = route(graph, start, goal, |edge| *edge.weight()).unwrap();
        $(prop_assert_eq!($engine(&problem).unwrap().cost(), expected.as_ref().map(|found| found.0), "{}", stringify!($graph));)+
    }};
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_kind_of_graph_agrees_with_petgraph(edges in prop::collection::vec((0..12_u32, 0..12_u32, 0..20_u32), 0..40)) {
        let edges = [&edges[..], &[(0, 0, 1), (5, 5, 1), (11, 11, 1)]].concat();
        let (start, goal) = (NodeIndex::new(0), NodeIndex::new(11));
        let directed = DiGraph::<(), u32>::from_edges(&edges);
        assert_agrees!(&directed, start, goal; astar, bidirectional_dijkstra);
        assert_agrees!(Reversed(&directed), start, goal; astar, bidirectional_dijkstra);
        assert_agrees!(&UnGraph::<(), u32>::from_edges(&edges), start, goal; astar, bidirectional_dijkstra);
        assert_agrees!(&NodeFiltered::from_fn(&directed, |node| node.index() != 5), start, goal; astar, bidirectional_dijkstra);
        assert_agrees!(&EdgeFiltered::from_fn(&directed, |edge| *edge.weight() < 15), start, goal; astar, bidirectional_dijkstra);
        assert_agrees!(&DiGraphMap::<u32, u32>::from_edges(&edges), 0, 11; astar, bidirectional_dijkstra);
        assert_agrees!(&UnGraphMap::<u32, u32>::from_edges(&edges), 0, 11; astar, bidirectional_dijkstra);

        let mut stable = StableDiGraph::<(), u32>::from(directed.clone());
        stable.remove_node(NodeIndex::new(5));
        assert_agrees!(&stable, start, goal; astar, bidirectional_dijkstra);

        let mut csr = Csr::<(), u32>::with_nodes(12);
        edges.iter().for_each(|&(from, to, cost)| _ = csr.add_edge(from, to, cost));
        assert_agrees!(&csr, 0, 11; astar);

        let problem = route(&directed, start, goal, |edge| *edge.weight()).unwrap();
        let report = dijkstra(&problem).unwrap();
        let taken = report.actions(|&node| problem.edges(node)).unwrap();
        prop_assert_eq!(taken.map(|edges| edges.iter().map(|&edge| directed[edge]).sum()), report.cost());

        let everywhere = paths_from(&directed, start, |edge| *edge.weight()).unwrap();
        let expected = petgraph::algo::dijkstra(&directed, start, None, |edge| *edge.weight());
        prop_assert_eq!(&distances(&everywhere).unwrap().settled().collect::<Vec<_>>().len(), &expected.len());
        let nearest_odd = expected.iter().filter(|(node, _)| node.index() % 2 == 1).map(|(_, &cost)| cost).min();
        prop_assert_eq!(dijkstra(&everywhere.with_goal(|node| node.index() % 2 == 1)).unwrap().cost(), nearest_odd);
    }
}

#[test]
fn a_missing_end_is_an_error() {
    let map = DiGraphMap::<&str, u32>::from_edges([("a", "b", 1)]);
    assert_eq!(
        route(&map, "x", "b", |edge| *edge.weight()).unwrap_err(),
        SearchError::MissingNode(End::Start)
    );
    assert_eq!(
        route(&map, "a", "x", |edge| *edge.weight()).unwrap_err(),
        SearchError::MissingNode(End::Goal)
    );
    let graph = DiGraph::<(), u32>::from_edges([(0, 1, 1)]);
    assert_eq!(
        paths_from(&graph, NodeIndex::new(2), |_| 1).unwrap_err(),
        SearchError::MissingNode(End::Start)
    );
}
