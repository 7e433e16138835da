//! A copy of a problem's steps between numbered nodes, which can be searched either way.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Difference;
use super::values::filled;
use crate::search::parts::{check_successors, is_passable};
use crate::search::{Cost, Distances, Indexer, Workspace};
use crate::{SearchError, SearchProblem};

/// The index of a state.
pub(super) type Node = u32;

/// The steps from each node: the cheapest to each neighbour, and no loops.
///
/// A step is kept as the difference of two indices. Most cells of a grid then have the same list of
/// steps, and sharing those lists keeps a search within the processor's cache.
pub(super) struct Network<C> {
    /// The nodes that the starts reach, in order.
    pub(super) nodes: Vec<Node>,
    /// Where each index's list is in `steps`.
    lists: Vec<Range<u32>>,
    steps: Vec<(u32, C)>,
}

impl<C: Difference> Network<C> {
    /// Copies all that the starts reach, goals or not.
    pub(super) fn explore<P: SearchProblem<Cost = C>>(
        problem: &P,
        indexer: &impl Indexer<P::State>,
    ) -> Result<Self, SearchError> {
        Self::new(indexer.count(), reachable(problem, indexer)?, |from, steps| {
            let state = indexer.state(from as usize);
            let passable =
                problem.successors(&state).into_iter().filter(|step| !step.1.is_infinite());
            steps.extend(passable.map(|(next, cost)| (indexer.index(&next) as Node, cost)));
        })
    }

    fn new(
        index_count: usize,
        nodes: Vec<Node>,
        list_steps: impl Fn(Node, &mut Vec<(Node, C)>),
    ) -> Result<Self, SearchError> {
        let (mut lists, mut steps) = (filled(index_count, 0..0)?, Vec::new());
        let (mut list, mut by_hash) = (Vec::new(), FxHashMap::<u64, Range<u32>>::default());
        for &from in &nodes {
            list.clear();
            list_steps(from, &mut list);
            list.iter_mut().for_each(|(to, _)| *to = to.wrapping_sub(from));
            list.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
            list.dedup_by_key(|&mut (offset, _)| offset);
            list.retain(|&(offset, _)| offset != 0);

            let hash = list.iter().fold(0, |hash, &(offset, cost)| {
                FxBuildHasher.hash_one((hash, offset, cost.as_f64().to_bits()))
            });
            let shared = by_hash.entry(hash).or_default();
            if steps[shared.start as usize..shared.end as usize] != list[..] {
                let end =
                    u32::try_from(steps.len() + list.len()).or(Err(SearchError::OutOfMemory))?;
                steps.try_reserve(list.len()).or(Err(SearchError::OutOfMemory))?;
                *shared = steps.len() as u32..end;
                steps.extend_from_slice(&list);
            }
            lists[from as usize] = shared.clone();
        }
        Ok(Self { nodes, lists, steps })
    }

    #[inline]
    fn list(&self, from: Node) -> &[(u32, C)] {
        let list = &self.lists[from as usize];
        &self.steps[list.start as usize..list.end as usize]
    }

    #[inline]
    pub(super) fn steps(&self, from: Node) -> impl Iterator<Item = (Node, C)> + Clone {
        self.list(from).iter().map(move |&(offset, cost)| (from.wrapping_add(offset), cost))
    }

    /// The network with every step turned round, or `None` if that is the same network.
    pub(super) fn reversed(&self) -> Result<Option<Self>, SearchError> {
        let steps_from = |&from: &Node| self.steps(from).map(move |(to, cost)| (from, to, cost));
        let all = self.nodes.iter().flat_map(steps_from);
        let has_twin = |(from, to, cost): (Node, Node, C)| {
            let back = self.list(to);
            let twin = back.binary_search_by_key(&from.wrapping_sub(to), |step| step.0);
            twin.is_ok_and(|twin| back[twin].1 == cost)
        };
        if all.clone().all(has_twin) {
            return Ok(None);
        }
        let mut arrivals = filled(self.count(), Vec::new())?;
        all.for_each(|(from, to, cost)| arrivals[to as usize].push((from, cost)));
        Self::new(self.count(), self.nodes.clone(), |to, steps| {
            steps.extend(&arrivals[to as usize])
        })
        .map(Some)
    }
}

/// The least costs from the nearest of some sources. It keeps its memory from run to run.
pub(super) struct Sweep<C> {
    workspace: Workspace<Node, RoundedDown<C>>,
    /// By index; `None` where there is no way.
    pub(super) costs: Vec<Option<C>>,
}

impl<C: Difference> Sweep<C> {
    pub(super) fn new(index_count: usize) -> Result<Self, SearchError> {
        Ok(Self { workspace: Workspace::new(), costs: filled(index_count, None)? })
    }

    pub(super) fn run(
        &mut self,
        network: &Network<C>,
        sources: &[Node],
    ) -> Result<(), SearchError> {
        let mut search = self.workspace.search(Outwards { network, sources }, Distances);
        search.run()?;
        self.costs.fill(None);
        search.settled().for_each(|(node, cost)| self.costs[node as usize] = Some(cost.0));
        Ok(())
    }
}

/// The indices of the states that the starts reach, in order. It checks the cost of every step.
fn reachable<P: SearchProblem>(
    problem: &P,
    indexer: &impl Indexer<P::State>,
) -> Result<Vec<Node>, SearchError> {
    if indexer.count() >= Node::MAX as usize {
        return Err(SearchError::TooManyStates);
    }
    let mut is_reached = filled(indexer.count(), false)?;
    let mut is_new = |state: &_| !std::mem::replace(&mut is_reached[indexer.index(state)], true);
    let mut waiting: Vec<_> = problem.starts().into_iter().filter(&mut is_new).collect();
    while let Some(state) = waiting.pop() {
        for (next, cost) in problem.successors(&state) {
            if is_passable(cost)? && is_new(&next) {
                waiting.push(next);
            }
        }
        check_successors(problem)?;
    }
    Ok((0..is_reached.len() as Node).filter(|&node| is_reached[node as usize]).collect())
}

/// A cost whose sums never round up, and which a search compares exactly.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct RoundedDown<C>(C);

impl<C: Difference> Cost for RoundedDown<C> {
    const ZERO: Self = Self(C::ZERO);
    const EPSILON: f64 = 0.0;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.add_rounding_down(other.0).map(Self)
    }

    #[inline]
    fn as_f64(self) -> f64 {
        self.0.as_f64()
    }
}

/// The network from some nodes, with no goal.
struct Outwards<'n, C> {
    network: &'n Network<C>,
    sources: &'n [Node],
}

impl<C: Difference> SearchProblem for Outwards<'_, C> {
    type State = Node;
    type Cost = RoundedDown<C>;

    fn start(&self) -> Node {
        self.sources[0]
    }

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        self.sources.iter().copied()
    }

    fn is_goal(&self, _: &Node) -> bool {
        false
    }

    #[inline]
    fn successors(&self, &node: &Node) -> impl IntoIterator<Item = (Node, RoundedDown<C>)> {
        self.network.steps(node).map(|(to, cost)| (to, RoundedDown(cost)))
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<Node>> {
        Some(self.network)
    }
}

impl<C: Difference> Indexer<Node> for Network<C> {
    #[inline]
    fn count(&self) -> usize {
        self.lists.len()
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
