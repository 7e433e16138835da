//! Yen's algorithm, on the steps that an exploration has seen.
//!
//! The paths that differ from those found fall into classes, by the node at which they first leave a
//! found path (Lawler's form). The next path is the cheapest of the cheapest in each class.
//!
//! Two things make it quick. It works backwards from the goals, so that the exploration's costs from
//! the start are a perfect heuristic. And a class is searched only once its lower bound is the least.

use super::detour::Detour;
use super::links::{Links, Node, SINK, SOURCE, cost_of};
use crate::search::parts::{Frontier, Id, Labels, PriorityFrontier};
use crate::search::{Cost, Halt, SearchError, Workspace};

/// A loop-free path, from the sink back to the source.
pub(super) struct Route<C> {
    /// Each node, with the cost of the path from it to the sink.
    pub(super) nodes: Vec<(Node, C)>,
    /// The position at which it leaves the route that it was derived from.
    fork: usize,
    /// The nodes that earlier routes go on to from there.
    banned: Vec<Node>,
}

/// The paths that follow a found route up to a position, and no further.
enum Class<C> {
    Unsearched {
        route: usize,
        fork: usize,
    },
    /// The cheapest of them, until it is found.
    Searched(Option<Route<C>>),
}

/// Finds routes, cheapest first.
pub(super) struct Yen<'e, C> {
    links: &'e Links<C>,
    labels: &'e Labels<C>,
    pub(super) found: Vec<Route<C>>,
    /// Whether a path has been left out because its cost overflows.
    pub(super) has_overflowed: bool,
    classes: Vec<Class<C>>,
    /// Positions in `classes`, by what their cheapest path costs at least.
    queue: PriorityFrontier<C, C>,
    is_blocked: Vec<bool>,
    workspace: Workspace<Node, C>,
}

impl<'e, C: Cost> Yen<'e, C> {
    pub(super) fn new(links: &'e Links<C>, labels: &'e Labels<C>) -> Self {
        Self {
            links,
            labels,
            found: Vec::new(),
            has_overflowed: false,
            classes: Vec::new(),
            queue: PriorityFrontier::default(),
            is_blocked: vec![false; links.node_count()],
            workspace: Workspace::new(),
        }
    }

    /// Finds `count` routes, or all that there are.
    pub(super) fn find(
        &mut self,
        count: usize,
        check_time: &mut dyn FnMut() -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.search(vec![(SINK, C::ZERO)], Vec::new(), check_time)?;
        while self.found.len() < count
            && let Some(least) = self.queue.peek()?
        {
            self.queue.remove_next();
            match &mut self.classes[least.id as usize] {
                Class::Searched(route) => {
                    self.found.extend(route.take());
                    self.split_latest()?;
                }
                &mut Class::Unsearched { route, fork } => {
                    let route = &self.found[route];
                    let (shared, banned) =
                        (route.nodes[..=fork].to_vec(), route.bans(fork).collect());
                    self.search(shared, banned, check_time)?;
                }
            }
        }
        Ok(())
    }

    /// Queues a class for each position at which a path can leave the latest route.
    fn split_latest(&mut self) -> Result<(), SearchError> {
        let index = self.found.len() - 1;
        let (route, mut classes) = (&self.found[index], Vec::new());
        for (fork, &(node, cost)) in route.nodes.iter().enumerate() {
            self.is_blocked[node as usize] = true;
            if fork < route.fork || node == SOURCE {
                continue;
            }
            let is_open =
                |from| !self.is_blocked[from as usize] && route.bans(fork).all(|ban| ban != from);
            let mut least = None;
            for (from, step) in self.links.arrivals(node).filter(|step| is_open(step.0)) {
                match cost
                    .checked_add(step)
                    .and_then(|sum| sum.checked_add(cost_of(self.labels, from)))
                {
                    Some(bound) => least = least.filter(|&least| least < bound).or(Some(bound)),
                    None => self.has_overflowed = true,
                }
            }
            classes
                .extend(least.map(|bound| (bound, cost, Class::Unsearched { route: index, fork })));
        }
        route.nodes.iter().for_each(|&(node, _)| self.is_blocked[node as usize] = false);
        classes.into_iter().try_for_each(|(bound, known, class)| self.enqueue(bound, known, class))
    }

    /// Queues the cheapest route that begins with `nodes`, and does not go on to a `banned` one.
    fn search(
        &mut self,
        mut nodes: Vec<(Node, C)>,
        banned: Vec<Node>,
        check_time: &mut dyn FnMut() -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let fork = nodes.len() - 1;
        nodes.iter().for_each(|&(node, _)| self.is_blocked[node as usize] = true);
        let (links, labels, is_blocked) = (self.links, self.labels, &self.is_blocked[..]);
        let detour = Detour { links, labels, is_blocked, start: nodes[fork].0, banned: &banned };
        let result = detour.extend(&mut nodes, &mut self.workspace, check_time);
        nodes[..=fork].iter().for_each(|&(node, _)| self.is_blocked[node as usize] = false);
        match result {
            Ok(true) => {
                let route = Route { nodes, fork, banned };
                self.enqueue(route.cost(), route.cost(), Class::Searched(Some(route)))?;
            }
            Ok(false) => {}
            Err(Halt::Failed(SearchError::Overflow)) => self.has_overflowed = true,
            Err(halt) => return Err(halt),
        }
        Ok(())
    }

    /// Of two classes with the same bound, the one with more of it `known` comes first.
    fn enqueue(&mut self, bound: C, known: C, class: Class<C>) -> Result<(), SearchError> {
        let id = Id::try_from(self.classes.len()).or(Err(SearchError::TooManyStates))?;
        self.classes.try_reserve(1).or(Err(SearchError::OutOfMemory))?;
        self.classes.push(class);
        self.queue.push(bound, known, id)
    }
}

impl<C: Cost> Route<C> {
    pub(super) fn cost(&self) -> C {
        self.nodes.last().map_or(C::ZERO, |&(_, cost)| cost)
    }

    /// The nodes that a path must not go on to, if it leaves this route at `fork`.
    fn bans(&self, fork: usize) -> impl Iterator<Item = Node> {
        let inherited = if fork == self.fork { &self.banned[..] } else { &[] };
        inherited.iter().copied().chain([self.nodes[fork + 1].0])
    }
}
