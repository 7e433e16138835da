//! The progress of an engine that ignores costs: BFS, DFS, or one half of a bidirectional BFS.

use std::borrow::Borrow;

use rustc_hash::FxHashMap;

use super::cost::{path_cost, step_cost};
use super::engine::Run;
use super::frontier::{Deque, Visit};
use super::labels::{Labels, NoCost};
use super::memory::{push, reserve};
use super::store::{Id, NO_PARENT, Step, Store};
use super::{Cost, Observer, SearchError, SearchProblem};
use crate::StopReason;

pub(super) struct Unweighted<C> {
    pub(super) labels: Labels<NoCost>,
    pub(super) frontier: Deque,
    /// The goal, once it is found.
    pub(super) goal: Option<Id>,
    pub(super) steps: StepCosts<C>,
    /// The costs of paths, worked out only under a limit on cost.
    costs: FxHashMap<Id, C>,
}

impl<C: Cost> Default for Unweighted<C> {
    #[inline]
    fn default() -> Self {
        Self {
            labels: Labels::default(),
            frontier: Deque::default(),
            goal: None,
            steps: StepCosts::default(),
            costs: FxHashMap::default(),
        }
    }
}

impl<C: Cost> Unweighted<C> {
    /// Forgets any earlier search and queues the starts. The first that passes `is_goal` becomes the
    /// goal. With `IS_SOLE_QUEUE`, states leave in the order that they come, and no other side shares
    /// the store: if that numbers them in order, the counts then stand in for the frontier.
    #[inline(always)]
    pub(super) fn begin<
        const IS_SOLE_QUEUE: bool,
        P: SearchProblem<Cost = C>,
        T: Store<P::State, C>,
    >(
        &mut self,
        problem: &P,
        run: &mut Run<'_, C, T, impl Observer<P::State>>,
        mut is_goal: impl FnMut(Id, &P::State) -> bool,
    ) -> Result<(), SearchError> {
        let Self { labels, frontier, goal, steps, costs } = self;
        steps.clear();
        labels.reset();
        frontier.clear();
        *goal = None;
        costs.clear();
        for start in problem.starts() {
            let id = run.store.insert(start)?;
            run.store.fit(labels)?;
            if !labels.is_seen(id) {
                labels.reach(id, NO_PARENT, []);
                if !(IS_SOLE_QUEUE && T::IS_SEQUENTIAL) {
                    frontier.push_back(Visit { id, parent: NO_PARENT })?;
                }
                run.stats.discovered += 1;
                let start = run.store.state(id);
                run.observer.discovered(start.borrow());
                if goal.is_none() && is_goal(id, start.borrow()) {
                    *goal = Some(id);
                }
            }
        }
        run.stats.max_fringe = run.stats.discovered;
        Ok(())
    }

    /// The state at the front of the queue, whose parent is then set.
    #[inline(always)]
    pub(super) fn front<const IS_SOLE_QUEUE: bool, State, T: Store<State, C>, O>(
        &mut self,
        Run { stats, .. }: &Run<'_, C, T, O>,
    ) -> Option<Visit> {
        if IS_SOLE_QUEUE && T::IS_SEQUENTIAL {
            let id = (stats.expanded < stats.discovered).then_some(stats.expanded as Id)?;
            return Some(Visit { id, parent: self.labels.parent(id) });
        }
        self.frontier.front().inspect(|visit| self.labels.set_parent(visit.id, visit.parent))
    }

    /// Expands the front of the queue, and appends its unseen successors. The first of those that
    /// passes `is_goal` becomes the goal.
    #[inline(always)]
    pub(super) fn expand_front<
        const IS_SOLE_QUEUE: bool,
        P: SearchProblem<Cost = C>,
        T: Store<P::State, C>,
    >(
        &mut self,
        problem: &P,
        run: &mut Run<'_, C, T, impl Observer<P::State>>,
        Visit { id, parent }: Visit,
        is_goal: impl Fn(Id, &P::State) -> bool,
    ) -> Result<(), SearchError> {
        let Self { labels, frontier, goal, steps, .. } = self;
        let mut uniform = steps.uniform;
        let mut batch = None;
        if !(IS_SOLE_QUEUE && T::IS_SEQUENTIAL) {
            frontier.pop_front();
            batch = Some(frontier.batch()?);
        }
        run.store.expand(
            problem,
            id,
            parent,
            labels,
            #[inline(always)]
            |labels, Step { id: next, state, cost, is_first_meeting }| {
                if is_first_meeting.is_none() {
                    uniform.note(cost);
                }
                let is_new = match is_first_meeting {
                    Some(true) => true,
                    Some(false) if IS_SOLE_QUEUE => return Ok(()),
                    _ => !labels.is_seen(next),
                };
                if is_new {
                    run.observer.discovered(state);
                }
                // Testing old states too spares an unpredictable branch.
                if is_goal(next, state) && is_new && goal.is_none() {
                    labels.set_parent(next, id);
                    *goal = Some(next);
                }
                let Some(batch) = &mut batch else {
                    labels.set_parent(next, id);
                    run.stats.discovered += 1;
                    return Ok(());
                };
                labels.mark_waiting(next);
                batch.push_if(is_new, Visit { id: next, parent: id })
            },
        )?;
        steps.uniform = uniform;
        if let Some(filled) = batch.map(|batch| batch.filled) {
            run.stats.discovered += frontier.append::<false>(filled)? as u64;
        }
        Ok(())
    }

    /// Fills the empty `path` with the path to the goal, and returns its cost.
    #[inline]
    pub(super) fn trace<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        store: &impl Store<P::State, C>,
        path: &mut Vec<P::State>,
    ) -> Result<C, SearchError> {
        let goal = self.goal.unwrap_or(NO_PARENT);
        self.labels.trace(store, goal, path)?;
        let add = |sum: C, step| sum.checked_add(step).ok_or(SearchError::Overflow);
        if let Some(step) = self.steps.uniform.cost() {
            return std::iter::repeat_n(step, path.len() - 1).try_fold(C::ZERO, add);
        }
        if self.steps.by_id.is_empty() {
            return path_cost(problem, path);
        }
        // Floats must be added from the start, to round as they do in every other engine.
        let StepCosts { by_id, of_path, .. } = &mut self.steps;
        of_path.clear();
        reserve(of_path, path.len())?;
        of_path
            .extend(self.labels.ancestors(goal).take(path.len() - 1).map(|id| by_id[id as usize]));
        of_path.iter().copied().rev().try_fold(C::ZERO, add)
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
            && self.cost_to(problem, run.store, id)?.is_none_or(|cost| cost > limit)
        {
            return Ok(Some(StopReason::Cost));
        }
        Ok(run.limits.spent(&run.stats))
    }

    /// The cost of the path to `id`, or `None` if it overflows. Costs are remembered, so that a whole
    /// search takes one step for each state.
    #[cold]
    #[inline(never)]
    fn cost_to<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        store: &impl Store<P::State, C>,
        id: Id,
    ) -> Result<Option<C>, SearchError> {
        let Self { labels, costs, .. } = self;
        let (mut at, mut cost) = (id, Some(C::ZERO));
        while labels.parent(at) != NO_PARENT && !costs.contains_key(&at) {
            let step = step_cost(
                problem,
                store.state(labels.parent(at)).borrow(),
                store.state(at).borrow(),
            )?;
            (at, cost) = (labels.parent(at), cost.and_then(|cost| cost.checked_add(step)));
        }
        let cost =
            cost.and_then(|cost| cost.checked_add(costs.get(&at).copied().unwrap_or(C::ZERO)));
        costs.extend(cost.map(|cost| (id, cost)));
        Ok(cost)
    }
}

/// What is noted about steps so that the final path need not be generated again to be priced.
pub(super) struct StepCosts<C> {
    pub(super) uniform: Uniform<C>,
    /// The cost of the step from each state's parent. Only DFS, whose paths are long, keeps this,
    /// and only for hashed states, which are dear to generate.
    by_id: Vec<C>,
    of_path: Vec<C>,
}

impl<C: Cost> Default for StepCosts<C> {
    fn default() -> Self {
        Self {
            uniform: Uniform { last: C::ZERO, changes: 0 },
            by_id: Vec::new(),
            of_path: Vec::new(),
        }
    }
}

impl<C: Cost> StepCosts<C> {
    /// Notes the step to a hashed state that has only now got its `id`.
    #[inline(always)]
    pub(super) fn note_first(&mut self, id: Id, cost: C) -> Result<(), SearchError> {
        // The starts have ids too.
        while self.by_id.len() <= id as usize {
            push(&mut self.by_id, cost)?;
        }
        Ok(())
    }

    /// Notes another step to the hashed state `id`, which is waiting; `is_parallel` if it comes from
    /// the same parent as the last.
    #[inline(always)]
    pub(super) fn note_again(
        &mut self,
        id: Id,
        cost: C,
        is_parallel: bool,
    ) -> Result<(), SearchError> {
        match self.by_id.get_mut(id as usize) {
            Some(known) if is_parallel && *known < cost => {}
            Some(known) => *known = cost,
            None => return self.note_first(id, cost),
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.uniform = Self::default().uniform;
        self.by_id.clear();
    }
}

/// Whether every step so far has had the same cost. It is kept only for dense states: a hashed BFS is
/// quicker if the compiler can drop the costs altogether.
#[derive(Clone, Copy)]
pub(super) struct Uniform<C> {
    last: C,
    /// The first step counts, since `last` begins at zero. So does a step of zero.
    changes: u64,
}

impl<C: Cost> Uniform<C> {
    #[inline(always)]
    pub(super) fn note(&mut self, cost: C) {
        self.changes += u64::from((cost != self.last) | (cost == C::ZERO));
        self.last = cost;
    }

    fn cost(self) -> Option<C> {
        (self.changes == 1).then_some(self.last)
    }
}
