//! A small weighted graph as a search problem.

use crate::SearchProblem;
use crate::search::{Indexer, Reversible};

/// A small directed graph with a start and a goal, as [`graphs`](super::graphs) makes it.
///
/// It is a [`Reversible`] problem with an indexer and no heuristic. Its fields are public, so that a
/// test can copy it into a type of its own, and a shrunken case can be pasted in as a test. Listing a
/// node's steps reads every edge, which suits only small graphs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    /// The nodes are `0..node_count`.
    pub node_count: usize,
    /// Each edge's source, target and cost. There may be loops and parallel edges.
    pub edges: Vec<(usize, usize, u32)>,
    /// The node that paths begin at.
    pub start: usize,
    /// The node that they end at, which may be the start.
    pub goal: usize,
}

impl SearchProblem for Graph {
    type State = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        self.start
    }

    fn is_goal(&self, &node: &usize) -> bool {
        node == self.goal
    }

    fn successors(&self, &node: &usize) -> impl IntoIterator<Item = (usize, u32)> {
        self.edges.iter().filter(move |edge| edge.0 == node).map(|&(_, to, cost)| (to, cost))
    }

    fn indexer(&self) -> Option<impl Indexer<usize>> {
        Some(self)
    }
}

impl Reversible for Graph {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [self.goal]
    }

    fn predecessors(&self, &node: &usize) -> impl IntoIterator<Item = (usize, u32)> {
        self.edges.iter().filter(move |edge| edge.1 == node).map(|&(from, _, cost)| (from, cost))
    }
}

impl Indexer<usize> for Graph {
    fn count(&self) -> usize {
        self.node_count
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }

    fn state(&self, index: usize) -> usize {
        index
    }
}
