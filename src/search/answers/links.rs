//! The steps that a search has seen, listed by the state that they lead to.

use crate::SearchError;
use crate::search::Cost;
use crate::search::parts::{Id, Labels};

/// A state, or one of the two nodes below. With them, every path has the same two ends.
pub(super) type Node = u32;

/// It has a free step to each start.
pub(super) const SOURCE: Node = 0;
/// Each goal has a free step to it.
pub(super) const SINK: Node = 1;

#[inline]
pub(super) fn node_of(id: Id) -> Node {
    id + 2
}

/// `None` for the source and the sink.
#[inline]
pub(super) fn id_of(node: Node) -> Option<Id> {
    node.checked_sub(2)
}

/// The cost of the best known path to a node that a step leaves.
#[inline]
pub(super) fn cost_of<C: Cost>(labels: &Labels<C>, node: Node) -> C {
    id_of(node).map_or(C::ZERO, |id| labels.cost(id))
}

/// Ends a list. No link has this position.
const END: u32 = u32::MAX;

/// A linked list for each node, all in one array. A step may be listed more than once.
#[derive(Debug)]
pub(super) struct Links<C> {
    latest: Vec<u32>,
    links: Vec<Link<C>>,
}

#[derive(Debug)]
struct Link<C> {
    from: Node,
    earlier: u32,
    cost: C,
}

impl<C> Default for Links<C> {
    fn default() -> Self {
        Self { latest: vec![END; 2], links: Vec::new() }
    }
}

impl<C: Cost> Links<C> {
    #[inline(always)]
    pub(super) fn add(&mut self, from: Node, to: Node, cost: C) -> Result<(), SearchError> {
        if to as usize >= self.latest.len() || self.links.len() == self.links.capacity() {
            self.make_room(to)?;
        }
        let earlier = std::mem::replace(&mut self.latest[to as usize], self.links.len() as u32);
        self.links.push(Link { from, earlier, cost });
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, to: Node) -> Result<(), SearchError> {
        let count = self.latest.len().max((to as usize + 1).next_multiple_of(256));
        self.latest.try_reserve(count - self.latest.len()).or(Err(SearchError::OutOfMemory))?;
        self.latest.resize(count, END);
        self.links.try_reserve(1).or(Err(SearchError::OutOfMemory))?;
        if self.links.capacity() > END as usize { Err(SearchError::TooManyStates) } else { Ok(()) }
    }

    /// More than any node that has a step.
    pub(super) fn node_count(&self) -> usize {
        self.latest.len()
    }

    /// The steps that lead to `node`, each with the node that it leaves.
    #[inline]
    pub(super) fn arrivals(&self, node: Node) -> impl Iterator<Item = (Node, C)> {
        let link = |at: u32| self.links.get(at as usize);
        let latest = self.latest.get(node as usize).and_then(|&at| link(at));
        std::iter::successors(latest, move |later| link(later.earlier))
            .map(|link| (link.from, link.cost))
    }

    /// The cost of the cheapest step from one node to the next.
    pub(super) fn step_cost(&self, from: Node, to: Node) -> Result<C, SearchError> {
        let costs = self.arrivals(to).filter(|step| step.0 == from).map(|step| step.1);
        let cheapest = costs.reduce(|one, other| if other < one { other } else { one });
        cheapest.ok_or(SearchError::MissingStep)
    }
}
