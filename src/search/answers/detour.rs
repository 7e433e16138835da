//! The search inside Yen's algorithm: back from one node to the source, round some obstacles.

use super::links::{Links, Node, SOURCE, cost_of};
use crate::Budget;
use crate::search::parts::Labels;
use crate::search::{AStar, Cost, Halt, Indexer, Outcome, SearchError, SearchProblem, Workspace};

/// The search looks at the clock after this many expansions.
const EXPANSIONS_PER_CHECK: u64 = 2048;

/// Its steps run against the links, and its heuristic is each node's cost with no obstacles.
pub(super) struct Detour<'a, C> {
    pub(super) links: &'a Links<C>,
    pub(super) labels: &'a Labels<C>,
    pub(super) start: Node,
    /// The nodes that it must not enter.
    pub(super) is_blocked: &'a [bool],
    /// Those that it must not enter by its first step.
    pub(super) banned: &'a [Node],
}

impl<C: Cost> Detour<'_, C> {
    /// Adds the cheapest detour to `route`, which ends at its start and holds the cost so far at each
    /// node. Returns whether there is one.
    pub(super) fn extend(
        &self,
        route: &mut Vec<(Node, C)>,
        workspace: &mut Workspace<Node, C>,
        check_time: &mut dyn FnMut() -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let mut search = workspace.search(self, AStar);
        let slice = Budget::new().expansions(EXPANSIONS_PER_CHECK);
        let report = loop {
            check_time()?;
            let report = search.run_within(&slice)?;
            if !matches!(report.outcome(), Outcome::Stopped(_)) {
                break report;
            }
        };
        let Some(path) = report.path() else { return Ok(false) };
        let mut cost = route.last().map_or(C::ZERO, |&(_, cost)| cost);
        for (&to, &from) in path.iter().zip(&path[1..]) {
            cost =
                cost.checked_add(self.links.step_cost(from, to)?).ok_or(SearchError::Overflow)?;
            route.push((from, cost));
        }
        Ok(true)
    }
}

impl<C: Cost> SearchProblem for Detour<'_, C> {
    type State = Node;
    type Cost = C;

    fn start(&self) -> Node {
        self.start
    }

    #[inline]
    fn is_goal(&self, &node: &Node) -> bool {
        node == SOURCE
    }

    #[inline]
    fn successors(&self, &node: &Node) -> impl IntoIterator<Item = (Node, C)> {
        let banned = if node == self.start { self.banned } else { &[] };
        let is_open = |from: &Node| !self.is_blocked[*from as usize] && !banned.contains(from);
        self.links.arrivals(node).filter(move |(from, _)| is_open(from))
    }

    #[inline]
    fn heuristic(&self, &node: &Node) -> C {
        cost_of(self.labels, node)
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<Node>> {
        Some(self)
    }
}

impl<C> Indexer<Node> for Detour<'_, C> {
    #[inline]
    fn count(&self) -> usize {
        self.is_blocked.len()
    }

    #[inline]
    fn index(&self, &node: &Node) -> usize {
        node as usize
    }

    #[inline]
    fn state(&self, index: usize) -> Node {
        index as Node
    }
}
