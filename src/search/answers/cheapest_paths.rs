//! The answer of [`all_cheapest`](super::all_cheapest): a graph of paths, to list or to count.

use std::iter::FusedIterator;
use std::sync::Arc;

use super::links::{Node, SINK, SOURCE, id_of};
use crate::search::{Outcome, SearchError, Stats};

/// Every cheapest path of a problem. There may be astronomically many, so they are kept as the graph of
/// their steps.
#[derive(Clone, Debug)]
pub struct CheapestPaths<State, C> {
    outcome: Outcome,
    stats: Stats,
    cost: Option<C>,
    graph: Arc<PathGraph<State>>,
}

impl<State, C: Copy> CheapestPaths<State, C> {
    pub(super) fn new(
        outcome: Outcome,
        stats: Stats,
        cost: Option<C>,
        graph: PathGraph<State>,
    ) -> Self {
        Self { outcome, stats, cost, graph: Arc::new(graph) }
    }

    /// Whether the search found the paths, proved that there are none, or stopped.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// What each path costs, if there are any.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// The paths, one at a time and in no particular order, each with its start and its goal.
    ///
    /// None visits a state twice, so the list ends even if a cycle costs nothing. Without such a cycle,
    /// each takes time in proportion to its length.
    pub fn paths(&self) -> Paths<State> {
        let is_on_path = vec![false; self.graph.node_count()];
        Paths { graph: Arc::clone(&self.graph), path: vec![(SINK, 0)], is_on_path }
    }

    /// How many paths there are, without listing them.
    ///
    /// # Errors
    ///
    /// [`SearchError::ZeroCostCycle`] if a path could go round a cycle for nothing, and otherwise
    /// [`SearchError::TooManyPaths`] if the count overflows.
    pub fn count(&self) -> Result<u128, SearchError> {
        let graph = &*self.graph;
        let mut uncounted_children = vec![0_u32; graph.node_count()];
        graph.parents.iter().for_each(|&parent| uncounted_children[parent as usize] += 1);
        // The ways from each node to a goal; `None` after an overflow.
        let mut ways = vec![Some(0_u128); graph.node_count()];
        ways[SINK as usize] = Some(1);
        let mut counted = vec![SINK];
        while let Some(node) = counted.pop() {
            for &parent in graph.parents_of(node) {
                let both = ways[parent as usize].zip(ways[node as usize]);
                ways[parent as usize] = both.and_then(|(one, other)| one.checked_add(other));
                uncounted_children[parent as usize] -= 1;
                counted.extend((uncounted_children[parent as usize] == 0).then_some(parent));
            }
        }
        if uncounted_children.iter().any(|&children| children > 0) {
            return Err(SearchError::ZeroCostCycle);
        }
        ways[SOURCE as usize].ok_or(SearchError::TooManyPaths)
    }

    /// Each state that is on any of the paths, or on a cycle that one could take for nothing. The goals
    /// come first.
    pub fn states(&self) -> &[State] {
        &self.graph.states
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// The iterator that [`CheapestPaths::paths`] returns.
#[derive(Clone, Debug)]
pub struct Paths<State> {
    graph: Arc<PathGraph<State>>,
    /// A depth-first search from the sink: each node, and how many of its parents it has tried.
    path: Vec<(Node, u32)>,
    is_on_path: Vec<bool>,
}

impl<State: Clone> Iterator for Paths<State> {
    type Item = Vec<State>;

    fn next(&mut self) -> Option<Vec<State>> {
        loop {
            let (node, tried) = self.path.last_mut()?;
            let Some(&parent) = self.graph.parents_of(*node).get(*tried as usize) else {
                self.is_on_path[*node as usize] = false;
                self.path.pop();
                continue;
            };
            *tried += 1;
            if parent == SOURCE {
                let state = |&(node, _): &(Node, u32)| self.graph.state(node).clone();
                return Some(self.path[1..].iter().rev().map(state).collect());
            }
            if !std::mem::replace(&mut self.is_on_path[parent as usize], true) {
                self.path.push((parent, 0));
            }
        }
    }
}

impl<State: Clone> FusedIterator for Paths<State> {}

/// The steps of the cheapest paths. Its nodes are the source, the sink and then the states.
#[derive(Debug)]
pub(super) struct PathGraph<State> {
    states: Vec<State>,
    parents: Vec<Node>,
    /// Where each node's parents begin, and where the last node's end.
    bounds: Vec<usize>,
}

/// The graph with no paths.
impl<State> Default for PathGraph<State> {
    fn default() -> Self {
        Self { bounds: vec![0; 3], ..Self::unfinished() }
    }
}

impl<State> PathGraph<State> {
    /// A graph that does not even have its source and its sink yet.
    pub(super) fn unfinished() -> Self {
        Self { states: Vec::new(), parents: Vec::new(), bounds: vec![0] }
    }

    /// Adds the next node, and takes its `parents`, which may repeat.
    pub(super) fn push(&mut self, state: Option<State>, parents: &mut Vec<Node>) {
        parents.sort_unstable();
        parents.dedup();
        self.states.extend(state);
        self.parents.append(parents);
        self.bounds.push(self.parents.len());
    }

    pub(super) fn node_count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    fn parents_of(&self, node: Node) -> &[Node] {
        &self.parents[self.bounds[node as usize]..self.bounds[node as usize + 1]]
    }

    #[inline]
    fn state(&self, node: Node) -> &State {
        &self.states[id_of(node).unwrap_or(0) as usize]
    }
}
