//! Any petgraph graph as a search problem, on dense storage.
//!
//! `Graph`, `StableGraph`, `GraphMap`, `MatrixGraph`, `Csr`, `List` and their filtered, reversed or
//! undirected views all work. Pass a reference, as to petgraph's own algorithms.
//!
//! ```
//! use petgraph::Graph;
//! use searchwright::{dijkstra, graph};
//!
//! let mut map = Graph::new();
//! let (home, work) = (map.add_node("home"), map.add_node("work"));
//! let _bus = map.add_edge(home, work, 5);
//! let train = map.add_edge(home, work, 2);
//!
//! let commute = graph::route(&map, home, work, |edge| *edge.weight())?;
//! let report = dijkstra(&commute)?;
//! assert_eq!(report.cost(), Some(2));
//! assert_eq!(report.actions(|&node| commute.edges(node))?, Some(vec![train]));
//! # Ok::<(), searchwright::SearchError>(())
//! ```
//!
//! # Directed matrices
//!
//! petgraph 0.8.3 swaps the two ends of a directed `MatrixGraph`'s incoming edges. The problems here
//! put them right, which costs a scan of one row for each such edge. Two swaps are beyond their
//! reach: `EdgeFiltered` shows one to its filter, and `Reversed` and `UndirectedAdaptor` show one to
//! `edge_cost` and in the ids of edges. On those views of a matrix, decide by an edge's weight and
//! not by which end is which.

use std::fmt;
use std::hash::Hash;

use petgraph::Direction::Incoming;
use petgraph::visit::{
    EdgeRef, GraphBase, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable,
};

use crate::search::{Cost, End, Indexer, Reversible};
use crate::{SearchError, SearchProblem};

/// The problem of getting from `start` to `goal`, where `edge_cost` prices each edge.
///
/// Add a heuristic for A* with [`with_heuristic`](SearchProblem::with_heuristic).
///
/// # Errors
///
/// [`SearchError::MissingNode`] if `start` or `goal` is not in the graph.
///
/// # Panics
///
/// `Csr` itself panics when asked about a node beyond its last.
pub fn route<G, C, EdgeCost>(
    graph: G,
    start: G::NodeId,
    goal: G::NodeId,
    edge_cost: EdgeCost,
) -> Result<GraphProblem<G, EdgeCost>, SearchError>
where
    G: IntoEdges + IntoNodeIdentifiers,
    EdgeCost: Fn(G::EdgeRef) -> C,
{
    Ok(GraphProblem {
        goal: Some(member(graph, goal, End::Goal)?),
        ..paths_from(graph, start, edge_cost)?
    })
}

/// As [`route`] with no goal: for [`distances`](crate::distances), or for a test of your own given to
/// [`with_goal`](SearchProblem::with_goal).
///
/// # Errors
///
/// [`SearchError::MissingNode`] if `start` is not in the graph.
///
/// # Panics
///
/// As for [`route`].
pub fn paths_from<G, C, EdgeCost>(
    graph: G,
    start: G::NodeId,
    edge_cost: EdgeCost,
) -> Result<GraphProblem<G, EdgeCost>, SearchError>
where
    G: IntoEdges + IntoNodeIdentifiers,
    EdgeCost: Fn(G::EdgeRef) -> C,
{
    let start = member(graph, start, End::Start)?;
    Ok(GraphProblem { graph, start, goal: None, edge_cost, contains: contains::<G> })
}

fn member<G: IntoEdges + IntoNodeIdentifiers>(
    graph: G,
    node: G::NodeId,
    end: End,
) -> Result<G::NodeId, SearchError> {
    if contains(graph, node) { Ok(node) } else { Err(SearchError::MissingNode(end)) }
}

/// petgraph has no common test for membership. A node with an edge passes at once, which spares most
/// queries a scan of every node.
fn contains<G: IntoEdges + IntoNodeIdentifiers>(graph: G, node: G::NodeId) -> bool {
    graph.edges(node).next().is_some() || graph.node_identifiers().any(|other| other == node)
}

/// The problem that [`route`] and [`paths_from`] make. Its states are the graph's node ids.
#[derive(Clone)]
pub struct GraphProblem<G: GraphBase, EdgeCost> {
    graph: G,
    start: G::NodeId,
    goal: Option<G::NodeId>,
    edge_cost: EdgeCost,
    /// Held as a pointer, so that searching asks for no more of the graph's traits than its edges.
    contains: fn(G, G::NodeId) -> bool,
}

impl<G: IntoEdges, C, EdgeCost: Fn(G::EdgeRef) -> C> GraphProblem<G, EdgeCost> {
    /// The edges that leave `node`, as `(edge id, target, cost)`: the form that
    /// [`Report::actions`](crate::search::Report::actions) takes.
    #[inline]
    pub fn edges(&self, node: G::NodeId) -> impl Iterator<Item = (G::EdgeId, G::NodeId, C)> {
        self.graph.edges(node).filter_map(move |edge| {
            let target = if edge.source() == node {
                edge.target()
            } else {
                // The ends are swapped, so a filter of nodes has tested the wrong one.
                Some(edge.source()).filter(|&target| (self.contains)(self.graph, target))?
            };
            Some((edge.id(), target, (self.edge_cost)(edge)))
        })
    }
}

impl<G: GraphBase<NodeId: fmt::Debug>, EdgeCost> fmt::Debug for GraphProblem<G, EdgeCost> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphProblem")
            .field("start", &self.start)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}

impl<G, C, EdgeCost> SearchProblem for GraphProblem<G, EdgeCost>
where
    G: IntoEdges + NodeIndexable<NodeId: Eq + Hash>,
    C: Cost,
    EdgeCost: Fn(G::EdgeRef) -> C,
{
    type State = G::NodeId;
    type Cost = C;

    fn start(&self) -> G::NodeId {
        self.start
    }

    #[inline]
    fn is_goal(&self, node: &G::NodeId) -> bool {
        self.goal == Some(*node)
    }

    #[inline]
    fn successors(&self, node: &G::NodeId) -> impl IntoIterator<Item = (G::NodeId, C)> {
        self.edges(*node).map(|(_, target, cost)| (target, cost))
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<G::NodeId>> {
        Some(NodeIndexer(self.graph))
    }
}

impl<G, C, EdgeCost> Reversible for GraphProblem<G, EdgeCost>
where
    G: IntoEdgesDirected + NodeIndexable<NodeId: Eq + Hash>,
    C: Cost,
    EdgeCost: Fn(G::EdgeRef) -> C,
{
    fn goals(&self) -> impl IntoIterator<Item = G::NodeId> {
        self.goal
    }

    #[inline]
    fn predecessors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::NodeId, C)> {
        self.graph.edges_directed(node, Incoming).filter_map(move |edge| {
            let edge = if edge.target() == node {
                edge
            } else {
                // The ends are swapped. Seen from its source, the edge is the right way round.
                self.graph.edges(edge.target()).find(|edge| edge.target() == node)?
            };
            Some((edge.source(), (self.edge_cost)(edge)))
        })
    }
}

struct NodeIndexer<G>(G);

impl<G: NodeIndexable> Indexer<G::NodeId> for NodeIndexer<G> {
    #[inline]
    fn count(&self) -> usize {
        self.0.node_bound()
    }

    #[inline]
    fn index(&self, node: &G::NodeId) -> usize {
        self.0.to_index(*node)
    }

    #[inline]
    fn state(&self, index: usize) -> G::NodeId {
        self.0.from_index(index)
    }
}
