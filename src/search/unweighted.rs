//! The progress of an engine that ignores costs: BFS, DFS, or one half of a bidirectional BFS.

use std::borrow::Borrow;

use rustc_hash::FxHashMap;

use super::cost::{path_cost, step_cost};
use super::engine::Run;
use super::frontier::{Deque, Visit};
use super::labels::{Labels, NoCost};
use super::store::{Id, NO_PARENT, Store};
use super::{Cost, Observer, SearchError, SearchProblem};
use crate::StopReason;

pub(super) struct Unweighted<C> {
    pub(super) labels: Labels<NoCost>,
    pub(super) frontier: Deque,
    /// The goal, once it is found.
    pub(super) goal: Option<Id>,
    /// The costs of paths, worked out only under a limit on cost.
    costs: FxHashMap<Id, C>,
}

impl<C> Default for Unweighted<C> {
    #[inline]
    fn default() -> Self {
        Self {
            labels: Labels::new([]),
            frontier: Deque::default(),
            goal: None,
            costs: FxHashMap::default(),
        }
    }
}

impl<C: Cost> Unweighted<C> {
    /// Forgets any earlier search and queues the starts. The first that passes `is_goal` becomes the goal.
    #[inline]
    pub(super) fn begin<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, C, impl Store<P::State, C>, impl Observer<P::State>>,
        mut is_goal: impl FnMut(Id, &P::State) -> bool,
    ) -> Result<(), SearchError> {
        self.labels.reset();
        self.frontier.clear();
        self.goal = None;
        self.costs.clear();
        for start in problem.starts() {
            let id = run.store.insert(start)?;
            run.store.fit(&mut self.labels)?;
            if !self.labels.is_seen(id) {
                self.labels.reach(id, NO_PARENT, []);
                self.frontier.push_if(true, Visit { id, parent: NO_PARENT })?;
                let start = run.store.state(id);
                run.observer.discovered(start.borrow());
                run.stats.discovered += 1;
                if self.goal.is_none() && is_goal(id, start.borrow()) {
                    self.goal = Some(id);
                }
            }
        }
        run.stats.max_fringe = run.stats.discovered;
        Ok(())
    }

    /// Why the budget forbids expanding `id`, whose parent is set, if it does.
    #[inline(always)]
    pub(super) fn forbidden<P: SearchProblem<Cost = C>, O>(
        &mut self,
        problem: &P,
        run: &Run<'_, C, impl Store<P::State, C>, O>,
        id: Id,
    ) -> Result<Option<StopReason>, SearchError> {
        if let Some(limit) = run.limits.cost
            && cost_to(problem, &run.store, &self.labels, &mut self.costs, id)?
                .is_none_or(|cost| cost > limit)
        {
            return Ok(Some(StopReason::Cost));
        }
        Ok(run.limits.spent(&run.stats))
    }

    /// Expands the front of the queue, and appends its unseen successors. The first of those that
    /// passes `is_goal` becomes the goal.
    #[inline(always)]
    pub(super) fn expand_front<P: SearchProblem<Cost = C>, T: Store<P::State, C>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, C, T, impl Observer<P::State>>,
        Visit { id, parent }: Visit,
        is_goal: impl Fn(Id, &P::State) -> bool,
    ) -> Result<(), SearchError> {
        let Self { labels, frontier, goal, .. } = self;
        frontier.pop_front();
        let before = frontier.len();
        run.store.expand(
            problem,
            id,
            parent,
            labels,
            #[inline(always)]
            |labels, next, state, _| {
                let is_new = !labels.is_seen(next);
                labels.mark_waiting(next);
                if is_new {
                    run.observer.discovered(state);
                }
                // Where states are cheap, testing old ones too spares an unpredictable branch.
                let is_worth_testing = T::IS_DENSE || is_new;
                if is_worth_testing && is_goal(next, state) && is_new && goal.is_none() {
                    labels.set_parent(next, id);
                    *goal = Some(next);
                }
                frontier.push_if(is_new, Visit { id: next, parent: id })
            },
        )?;
        run.stats.discovered += (frontier.len() - before) as u64;
        Ok(())
    }

    /// Fills the empty `path` with the path to the goal, and returns its cost.
    #[inline]
    pub(super) fn trace<P: SearchProblem<Cost = C>>(
        &self,
        problem: &P,
        store: &impl Store<P::State, C>,
        path: &mut Vec<P::State>,
    ) -> Result<C, SearchError> {
        self.labels.trace(store, self.goal.unwrap_or(NO_PARENT), path)?;
        path_cost(problem, path)
    }
}

/// The cost of the path to `id`, or `None` if it overflows. Costs are remembered, so that a whole
/// search takes one step for each state.
#[cold]
fn cost_to<P: SearchProblem>(
    problem: &P,
    store: &impl Store<P::State, P::Cost>,
    labels: &Labels<NoCost>,
    costs: &mut FxHashMap<Id, P::Cost>,
    id: Id,
) -> Result<Option<P::Cost>, SearchError> {
    let mut cost = P::Cost::ZERO;
    let mut at = id;
    while labels.parent(at) != NO_PARENT {
        let parent = labels.parent(at);
        let known = costs.get(&at).copied();
        let part = match known {
            Some(rest) => rest,
            None => step_cost(problem, store.state(parent).borrow(), store.state(at).borrow())?,
        };
        let Some(sum) = cost.checked_add(part) else { return Ok(None) };
        cost = sum;
        if known.is_some() {
            break;
        }
        at = parent;
    }
    costs.insert(id, cost);
    Ok(Some(cost))
}
