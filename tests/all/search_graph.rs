//! petgraph's graphs as problems.
#![cfg(feature = "petgraph")]

use std::collections::BTreeSet;

use petgraph::acyclic::Acyclic;
use petgraph::adj::List;
use petgraph::csr::Csr;
use petgraph::data::Build;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::matrix_graph::{DiMatrix, UnMatrix};
use petgraph::stable_graph::{StableDiGraph, StableUnGraph};
use petgraph::visit::{
    EdgeFiltered, EdgeRef, IntoNodeIdentifiers, NodeFiltered, NodeIndexable, Reversed,
    UndirectedAdaptor,
};
use petgraph::{Directed, EdgeType, Undirected};
use proptest::prelude::*;
use searchwright::graph::{paths_from, route};
use searchwright::search::{End, Reversible};
use searchwright::{
    SearchError, SearchProblem, bidirectional_dijkstra, check, dijkstra, distances,
};

use crate::edges::{Edges, Kind, seeded};

const NODES: usize = 8;
const GOAL: usize = NODES - 1;
/// The node that filters leave out, and the least weight that they do.
const HIDDEN: usize = 3;
const HEAVY: u32 = 15;

/// From, to and weight.
type Edge = (usize, usize, u32);

/// The graphs have no parallel edges, since some types cannot hold them.
fn edges() -> impl Strategy<Value = Vec<Edge>> {
    let weights = prop::collection::btree_map((0..NODES, 0..NODES), 0..20_u32, 0..24);
    weights.prop_map(|weights| weights.into_iter().map(|((a, b), weight)| (a, b, weight)).collect())
}

fn reversed(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().map(|&(from, to, weight)| (to, from, weight)).collect()
}

fn both_ways(edges: &[Edge]) -> Vec<Edge> {
    [edges, &reversed(edges)].concat()
}

fn visible(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().copied().filter(|&(from, to, _)| from != HIDDEN && to != HIDDEN).collect()
}

fn light(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().copied().filter(|edge| edge.2 < HEAVY).collect()
}

/// The least cost from node 0 to the goal, by Bellman and Ford.
fn brute_force(edges: &[Edge]) -> Option<u32> {
    let mut costs = [None; NODES];
    costs[0] = Some(0);
    for &(from, to, weight) in edges.iter().cycle().take(NODES * edges.len()) {
        costs[to] = costs[from].map(|cost| cost + weight).into_iter().chain(costs[to]).min();
    }
    costs[GOAL]
}

/// Asserts that the steps that a problem lists are the `expected` ones, and that every engine is right
/// on them. Copying the steps out spares compiling each engine for each view.
fn assert_steps(name: &str, listed: Vec<Edge>, expected: &[Edge]) {
    let set = |edges: &[Edge]| edges.iter().copied().collect::<BTreeSet<_>>();
    assert_eq!(set(&listed), set(expected), "{name}");
    let (problem, cheapest) = (Edges::new(&listed, GOAL), brute_force(expected));
    for kind in Kind::ALL {
        let cost = kind.run(&problem).unwrap().cost();
        assert_eq!(cost.is_some(), cheapest.is_some(), "{name}, {kind:?}");
        assert!(cost == cheapest || !Kind::CHEAPEST.contains(&kind), "{name}, {kind:?}");
    }
}

/// The steps that `steps_at` lists at each node of `graph`, by index.
fn list<G: IntoNodeIdentifiers + NodeIndexable>(
    graph: G,
    steps_at: impl Fn(G::NodeId) -> Vec<(G::NodeId, u32)>,
) -> Vec<Edge> {
    let edge = |from, (to, cost)| (graph.to_index(from), graph.to_index(to), cost);
    let at = |from| steps_at(from).into_iter().map(move |step| edge(from, step));
    graph.node_identifiers().flat_map(at).collect()
}

/// Checks the successors of a view, and with `backward` its predecessors too.
macro_rules! assert_view {
    ($view:expr, $expected:expr $(, $backward:ident)?) => {{
        let view = $view;
        let (start, goal) = (view.from_index(0), view.from_index(GOAL));
        let problem = route(view, start, goal, |edge| *edge.weight()).unwrap();
        let forward = list(view, |node| problem.successors(&node).into_iter().collect());
        assert_steps(stringify!($view), forward, $expected);
        $(
            let $backward = list(view, |node| problem.predecessors(&node).into_iter().collect());
            assert_steps(stringify!($view), reversed(&$backward), $expected);
        )?
    }};
}

/// Checks a graph and its filtered views, and with `backward` those that need incoming edges.
macro_rules! assert_views {
    ($graph:expr, $edges:expr $(, $backward:ident)?) => {{
        let (graph, edges): (_, &[Edge]) = (&$graph, $edges);
        let is_visible = |node| NodeIndexable::to_index(&graph, node) != HIDDEN;
        let nodes = &NodeFiltered::from_fn(graph, is_visible);
        let weights = &EdgeFiltered::from_fn(graph, |edge| *edge.weight() < HEAVY);
        assert_view!(graph, edges $(, $backward)?);
        assert_view!(nodes, &visible(edges) $(, $backward)?);
        assert_view!(weights, &light(edges) $(, $backward)?);
        $(
            assert_view!(Reversed(graph), &reversed(edges), $backward);
            assert_view!(Reversed(Reversed(graph)), edges, $backward);
            assert_view!(Reversed(nodes), &reversed(&visible(edges)), $backward);
            assert_view!(Reversed(weights), &reversed(&light(edges)), $backward);
            let filtered = &NodeFiltered::from_fn(Reversed(graph), is_visible);
            assert_view!(filtered, &reversed(&visible(edges)), $backward);
            assert_view!(UndirectedAdaptor(graph), &both_ways(edges));
            assert_view!(UndirectedAdaptor(nodes), &both_ways(&visible(edges)));
        )?
    }};
}

/// A graph of any type that petgraph can build step by step.
fn build<G: Build<NodeWeight = usize, EdgeWeight = u32> + Default>(edges: &[Edge]) -> G {
    let mut graph = G::default();
    let nodes: Vec<_> = (0..NODES).map(|node| graph.add_node(node)).collect();
    for &(from, to, weight) in edges {
        graph.update_edge(nodes[from], nodes[to], weight);
    }
    graph
}

fn csr<Direction: EdgeType>(edges: &[Edge]) -> Csr<(), u32, Direction> {
    let mut csr = Csr::with_nodes(NODES);
    edges.iter().for_each(|&(from, to, weight)| _ = csr.add_edge(from as u32, to as u32, weight));
    csr
}

#[test]
fn a_directed_matrix_is_searched_backwards() {
    let matrix: DiMatrix<usize, u32> = build(&[(0, 1, 1), (1, 2, 1), (0, 2, 3)]);
    let problem = route(&matrix, 0.into(), 2.into(), |edge| *edge.weight()).unwrap();
    assert_eq!(bidirectional_dijkstra(&problem).unwrap().cost(), Some(2));

    // The cost of an edge may depend on which end is which.
    let climb = route(&matrix, 0.into(), 2.into(), |edge| edge.target().index().pow(2)).unwrap();
    assert_eq!(bidirectional_dijkstra(&climb).unwrap().cost(), Some(4));
    check::reversible_problem(&climb, 9).unwrap();
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_directed_graph_and_view_agrees_with_brute_force(edges in edges()) {
        assert_views!(build::<DiGraph<_, _>>(&edges), &edges, backward);
        assert_views!(build::<DiGraphMap<_, _>>(&edges), &edges, backward);
        assert_views!(build::<DiMatrix<_, _>>(&edges), &edges, backward);
        assert_views!(csr::<Directed>(&edges), &edges);

        let mut stable: StableDiGraph<_, _> = build(&edges);
        assert_views!(stable, &edges, backward);
        stable.remove_node(NodeIndex::new(HIDDEN));
        assert_views!(stable, &visible(&edges), backward);

        let mut adjacency = List::<u32>::new();
        (0..NODES).for_each(|_| _ = adjacency.add_node());
        edges.iter().for_each(|&(from, to, weight)| _ = adjacency.add_edge(from as u32, to as u32, weight));
        assert_views!(adjacency, &edges);

        let onward: Vec<_> = edges.into_iter().filter(|&(from, to, _)| from < to).collect();
        assert_view!(&Acyclic::try_from_graph(build::<DiGraph<_, _>>(&onward)).unwrap(), &onward, backward);
    }

    #[test]
    fn every_undirected_graph_and_view_agrees_with_brute_force(edges in edges()) {
        let once: Vec<_> = edges.into_iter().filter(|&(from, to, _)| from <= to).collect();
        let edges = both_ways(&once);
        assert_views!(build::<UnGraph<_, _>>(&once), &edges, backward);
        assert_views!(build::<StableUnGraph<_, _>>(&once), &edges, backward);
        assert_views!(build::<UnGraphMap<_, _>>(&once), &edges, backward);
        assert_views!(build::<UnMatrix<_, _>>(&once), &edges);
        assert_views!(csr::<Undirected>(&once), &edges);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn routes_edges_and_distances_agree_with_petgraph(edges in prop::collection::vec((0..12_u32, 0..12_u32, 0..20_u32), 0..40)) {
        let directed = DiGraph::<(), u32>::from_edges([&edges[..], &[(11, 11, 1)]].concat());
        let (start, goal) = (NodeIndex::new(0), NodeIndex::new(11));
        let problem = route(&directed, start, goal, |edge| *edge.weight()).unwrap();
        let report = dijkstra(&problem).unwrap();
        let taken = report.actions(|&node| problem.edges(node)).unwrap();
        prop_assert_eq!(taken.map(|edges| edges.iter().map(|&edge| directed[edge]).sum()), report.cost());

        let everywhere = paths_from(&directed, start, |edge| *edge.weight()).unwrap();
        let expected = petgraph::algo::dijkstra(&directed, start, None, |edge| *edge.weight());
        prop_assert_eq!(&distances(&everywhere).unwrap().settled().collect::<Vec<_>>().len(), &expected.len());
        prop_assert_eq!(report.cost(), expected.get(&goal).copied());
        prop_assert_eq!(bidirectional_dijkstra(&problem).unwrap().cost(), report.cost());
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
