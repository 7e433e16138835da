//! A* that remembers the steps that it sees, and goes on after a goal.
//!
//! If the heuristic never overestimates, every path that costs less than the least key in the
//! frontier consists of steps that have been seen.

use super::ceiling::Appraiser;
use super::links::{Links, SINK, SOURCE, node_of};
use crate::search::parts::{Arrival, Direction, Entry, Frontier, PriorityTree, Step, Tree};
use crate::search::{Context, Cost, Halt, SearchError, SearchProblem};

/// Forwards, and back to the parent too, since other paths than the tree's take that step.
#[derive(Clone, Copy)]
struct EveryStep;

impl<P: SearchProblem> Direction<P> for EveryStep {
    const STEPS_BACK: bool = true;

    #[inline(always)]
    fn steps(
        self,
        problem: &P,
        state: &P::State,
        _: Option<&P::State>,
    ) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        problem.successors(state)
    }
}

/// With `KEEPS_ALL` it remembers every step, and otherwise those that tie with the tree's own.
#[derive(Debug)]
pub(super) struct Exploration<C, const KEEPS_ALL: bool> {
    pub(super) tree: PriorityTree<C, C>,
    pub(super) record: Record<C, KEEPS_ALL>,
    /// The least cost of a goal so far.
    pub(super) cheapest: Option<C>,
}

/// What the rule for each step needs beside the tree.
#[derive(Debug)]
pub(super) struct Record<C, const KEEPS_ALL: bool> {
    pub(super) links: Links<C>,
    pub(super) appraiser: Appraiser<C>,
}

impl<C: Cost, const KEEPS_ALL: bool> Default for Exploration<C, KEEPS_ALL> {
    fn default() -> Self {
        let record = Record { links: Links::default(), appraiser: Appraiser::default() };
        Self { tree: Tree::default(), record, cheapest: None }
    }
}

impl<C: Cost, const KEEPS_ALL: bool> Exploration<C, KEEPS_ALL> {
    pub(super) fn begin<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        *self = Self::default();
        run.plant(problem, EveryStep, &mut self.tree, |tree, step| {
            self.record.offer(problem, tree, step)
        })
    }

    /// Expands states, least key first, until `is_enough` says so of that key, and returns the key.
    /// `None` means that no state is left. A path ends at its first goal, so goals are not expanded.
    #[inline]
    pub(super) fn advance<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
        mut is_enough: impl FnMut(&Self, C) -> bool,
    ) -> Result<Option<C>, Halt> {
        run.resume(problem, &mut self.tree, |tree, step| self.record.offer(problem, tree, step))?;
        while let Some(Entry { id, key, cost, .. }) = self.tree.best()? {
            if is_enough(self, key) {
                return Ok(Some(key));
            }
            run.at_least(key)?;
            if run.is_goal(problem, id) {
                run.check_time()?;
                self.tree.frontier.remove_next();
                self.tree.labels.close(id);
                self.record.links.add(node_of(id), SINK, C::ZERO)?;
                self.cheapest = self.cheapest.filter(|&cheapest| cheapest < cost).or(Some(cost));
                continue;
            }
            run.expand(
                problem,
                EveryStep,
                id,
                &mut self.tree,
                #[inline(always)]
                |tree, step| self.record.offer(problem, tree, step),
            )?;
        }
        Ok(None)
    }
}

impl<C: Cost, const KEEPS_ALL: bool> Record<C, KEEPS_ALL> {
    #[inline(always)]
    fn offer<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        tree: &mut PriorityTree<C, C>,
        step: &Step<'_, P::State, C>,
    ) -> Result<Arrival, SearchError> {
        let arrival = self.appraiser.queue(problem, tree, step)?;
        let is_tie = || {
            let known = tree.labels.get(step.to).and_then(|label| label.cost);
            let cost = step.cost_before().checked_add(step.cost);
            cost.zip(known)
                .is_some_and(|(cost, known)| !self.appraiser.rounding.exceeds(cost, known))
        };
        let is_wanted = match arrival {
            Arrival::Postponed => false,
            Arrival::Ignored => KEEPS_ALL || is_tie(),
            // The tree holds this step, but may drop it for one that is cheaper only by rounding.
            _ => KEEPS_ALL || C::TOLERANCE > 0.0,
        };
        if is_wanted {
            self.links.add(step.from().map_or(SOURCE, node_of), node_of(step.to), step.cost)?;
        }
        Ok(arrival)
    }
}
