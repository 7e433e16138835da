//! The engine behind [`reachable`](super::reachable), and the orders that it can follow.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::StopReason;
use crate::search::engines::rules::{push, relax, unexpanded_top};
use crate::search::parts::{BreadthTree, Forward, Id, Label, PriorityTree, Stack, Tree};
use crate::search::{
    Bfs, Context, Cost, Dfs, Dijkstra, Engine, Halt, Progress, SearchError, SearchProblem,
};

/// Stopping and resuming a search takes as long as an expansion, so a run visits up to this many states.
const MOST_AHEAD: u64 = 256;

/// An order that [`reachable`](super::reachable) can follow, where steps cost `C`: [`Bfs`], [`Dfs`] or
/// [`Dijkstra`]. There can be no others.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an order in which to visit states",
    note = "use `Bfs`, `Dfs` or `Dijkstra`"
)]
pub trait Order<C: Cost> {
    /// What comes with each state: its steps from a start, or its cost.
    type Distance;

    #[doc(hidden)]
    const KIND: Kind;

    #[doc(hidden)]
    fn distance(steps: usize, cost: C) -> Self::Distance;
}

/// It has no public name, which seals [`Order`].
#[derive(Debug, PartialEq)]
pub enum Kind {
    Breadth,
    Depth,
    Cost,
}

impl<C: Cost> Order<C> for Bfs {
    type Distance = usize;
    const KIND: Kind = Kind::Breadth;

    fn distance(steps: usize, _: C) -> usize {
        steps
    }
}

impl<C: Cost> Order<C> for Dfs {
    type Distance = usize;
    const KIND: Kind = Kind::Depth;

    fn distance(steps: usize, _: C) -> usize {
        steps
    }
}

impl<C: Cost> Order<C> for Dijkstra {
    type Distance = C;
    const KIND: Kind = Kind::Cost;

    fn distance(_: usize, cost: C) -> C {
        cost
    }
}

/// A search with no goal. Each run leaves some more states in `visits`.
pub(super) struct Visitor<State, O, Distance> {
    pub(super) _order: O,
    pub(super) visits: RefCell<VecDeque<(State, Distance)>>,
}

/// The memory of a [`Visitor`], which uses one of the trees.
pub(super) struct Trees<C> {
    breadth: BreadthTree,
    depth: Tree<Stack>,
    cost: PriorityTree<C, C>,
    /// The steps to each state visited, by id.
    steps: Vec<u32>,
    /// The latest state visited, which is expanded only when another is wanted.
    latest: Option<Id>,
}

impl<C: Cost> Default for Trees<C> {
    fn default() -> Self {
        let (breadth, depth, cost) = Default::default();
        Self { breadth, depth, cost, steps: Vec::new(), latest: None }
    }
}

impl<P: SearchProblem, O: Order<P::Cost>> Engine<P> for Visitor<P::State, O, O::Distance> {
    type Memory = Trees<P::Cost>;

    fn begin(
        &self,
        problem: &P,
        trees: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        trees.latest = None;
        match O::KIND {
            Kind::Breadth => run.plant(problem, Forward, &mut trees.breadth, BreadthTree::enqueue),
            Kind::Depth => run.plant(problem, Forward, &mut trees.depth, push()),
            Kind::Cost => run.plant(problem, Forward, &mut trees.cost, relax),
        }
    }

    fn advance(
        &self,
        problem: &P,
        trees: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let progress = self.visit(problem, trees, run);
        trees.breadth.record_parents();
        progress
    }

    #[inline]
    fn label(&self, trees: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        match O::KIND {
            Kind::Breadth => trees.breadth.labels.get(id),
            Kind::Depth => trees.depth.labels.get(id),
            Kind::Cost => trees.cost.labels.get(id),
        }
    }
}

impl<State: Clone, O, Distance> Visitor<State, O, Distance> {
    /// Visits the next few states.
    fn visit<P: SearchProblem<State = State>>(
        &self,
        problem: &P,
        trees: &mut Trees<P::Cost>,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt>
    where
        O: Order<P::Cost, Distance = Distance>,
    {
        let mut visits = self.visits.borrow_mut();
        // Successors that can fail are never asked for ahead of need.
        let ahead = problem.has_failed().map_or((run.stats().expanded / 16).min(MOST_AHEAD), |_| 0);
        for _ in 0..=ahead {
            if let Some(id) = trees.latest.take() {
                match O::KIND {
                    Kind::Breadth => {
                        run.expand(problem, Forward, id, &mut trees.breadth, BreadthTree::enqueue)?
                    }
                    Kind::Depth => run.expand(problem, Forward, id, &mut trees.depth, push())?,
                    Kind::Cost => run.expand(problem, Forward, id, &mut trees.cost, relax)?,
                }
            }
            trees.latest = match O::KIND {
                Kind::Breadth => trees.breadth.front()?,
                Kind::Depth => unexpanded_top(&mut trees.depth),
                Kind::Cost => trees.cost.best()?.map(|cheapest| cheapest.id),
            };
            let Some(id) = trees.latest else {
                run.exhausted(problem, &trees.cost.labels)?;
                return Ok(Progress::Complete);
            };
            let label = Engine::<P>::label(self, trees, id).ok_or(SearchError::MissingStep)?;
            let steps = if O::KIND == Kind::Cost { 0 } else { trees.note_steps(id, label.parent) };
            let distance = O::distance(steps as usize, label.cost.unwrap_or(Cost::ZERO));
            visits.push_back((run.state(id).into_owned(), distance));
        }
        Err(StopReason::Observer.into())
    }
}

impl<C> Trees<C> {
    #[inline]
    fn note_steps(&mut self, id: Id, parent: Option<Id>) -> u32 {
        if id as usize >= self.steps.len() {
            self.steps.resize((id as usize + 1).next_multiple_of(64), 0);
        }
        self.steps[id as usize] = parent.map_or(0, |parent| self.steps[parent as usize] + 1);
        self.steps[id as usize]
    }
}
