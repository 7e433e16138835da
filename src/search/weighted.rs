//! The progress of an engine that orders states by cost: a best-first search, or one half of a
//! bidirectional Dijkstra.

use std::borrow::Borrow;
use std::hint::select_unpredictable;

use super::cost::{estimate, path_cost};
use super::engine::Run;
use super::frontier::{Entry, PriorityFrontier};
use super::labels::{Labels, LabelsMut};
use super::memory::push;
use super::store::{Id, NO_PARENT, Step, Store};
use super::workspace::Buffers;
use super::{Cost, Observer, Outcome, SearchError, SearchProblem, Stats};

/// What sets one best-first engine apart from the others.
pub trait Policy<C: Cost> {
    /// What the frontier is ordered by.
    type Key: Cost;

    /// Whether the heuristic is consulted. If not, estimates are zero.
    const IS_INFORMED: bool;
    /// Whether an expanded state is queued again when a cheaper path to it turns up.
    const REOPENS: bool = true;
    /// Whether the search ends at a goal.
    const SEEKS_GOAL: bool = true;

    /// The key of a state reached at `cost`, or `None` if it overflows.
    fn key(&self, cost: C, estimate: C) -> Option<Self::Key>;

    /// What a limit on cost is compared with: no path through this entry costs less.
    #[inline(always)]
    fn least_cost(_key: Self::Key, cost: C) -> C {
        cost
    }

    /// Checks the engine's settings.
    fn validate(&self) -> Result<(), SearchError> {
        Ok(())
    }

    /// The buffers for this type of key.
    fn progress<State>(buffers: &mut Buffers<State, C>) -> &mut Weighted<Self::Key, C>;
}

/// Labels and a frontier with keys `K`.
#[expect(missing_debug_implementations, reason = "public only so that a sealed trait can name it")]
pub struct Weighted<K, C> {
    pub(super) labels: Labels<C>,
    pub(super) fringe: Fringe<K, C>,
    /// The goal, once it is found.
    pub(super) goal: Option<Id>,
}

/// The waiting states, and what is noted as they arrive.
pub(super) struct Fringe<K, C> {
    pub(super) frontier: PriorityFrontier<K, C>,
    /// Distinct waiting states; the frontier also holds stale entries.
    pub(super) waiting: usize,
    /// The state with the least estimate, or `NO_PARENT`.
    pub(super) nearest: Id,
    least_estimate: C,
    /// States that a step did not reach because its sum overflowed.
    pub(super) dropped: Vec<Id>,
    /// Whether an expanded state got a cheaper path, which leaves its descendants' costs too high.
    has_reopened: bool,
}

impl<K: Cost, C: Cost> Default for Weighted<K, C> {
    #[inline]
    fn default() -> Self {
        let fringe = Fringe {
            frontier: PriorityFrontier::default(),
            waiting: 0,
            nearest: NO_PARENT,
            least_estimate: C::ZERO,
            dropped: Vec::new(),
            has_reopened: false,
        };
        Self { labels: Labels::default(), fringe, goal: None }
    }
}

impl<K: Cost, C: Cost> Fringe<K, C> {
    /// Keeps `id` as the nearest state if its estimate is the least so far.
    #[inline(always)]
    pub(super) fn consider_nearest(&mut self, id: Id, estimate: C) {
        let is_nearer = (estimate < self.least_estimate) | (self.nearest == NO_PARENT);
        self.nearest = select_unpredictable(is_nearer, id, self.nearest);
        self.least_estimate = select_unpredictable(is_nearer, estimate, self.least_estimate);
    }

    /// Queues a state that has been reached at `cost`, unless it is hopeless or its key overflows.
    /// Returns whether it did.
    #[inline(always)]
    fn queue<P: SearchProblem<Cost = C>, Y: Policy<C, Key = K>>(
        &mut self,
        (problem, policy): (&P, &Y),
        (observer, stats): (&mut impl Observer<P::State>, &mut Stats),
        labels: &mut LabelsMut<'_, C>,
        (id, state, cost): (Id, &P::State, C),
        parent: Id,
    ) -> Result<bool, SearchError> {
        let Some(estimate) =
            (if Y::IS_INFORMED { estimate(problem, state)? } else { Some(C::ZERO) })
        else {
            return Ok(false);
        };
        let Some(key) = policy.key(cost, estimate) else {
            return push(&mut self.dropped, id).map(|()| false);
        };
        if !labels.is_seen(id) {
            observer.discovered(state);
        }
        if Y::IS_INFORMED {
            self.consider_nearest(id, estimate);
        }
        stats.discovered += u64::from(!labels.is_seen(id));
        self.waiting += usize::from(!labels.is_waiting(id));
        labels.reach(id, parent, cost);
        self.frontier.push(key, cost, id).map(|()| true)
    }
}

impl<K: Cost, C: Cost> Weighted<K, C> {
    /// Forgets any earlier search.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.labels.reset();
        self.goal = None;
        let fringe = &mut self.fringe;
        fringe.frontier.clear();
        fringe.dropped.clear();
        (fringe.waiting, fringe.nearest, fringe.has_reopened) = (0, NO_PARENT, false);
    }

    /// Forgets any earlier search and queues the starts, telling `on_reach` of each.
    #[inline]
    pub(super) fn begin<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        policy: &impl Policy<C, Key = K>,
        run: &mut Run<'_, C, impl Store<P::State, C>, impl Observer<P::State>>,
        mut on_reach: impl FnMut(Id, C),
    ) -> Result<(), SearchError> {
        self.clear();
        for start in problem.starts() {
            let id = run.store.insert(start)?;
            run.store.fit(&mut self.labels)?;
            let labels = &mut self.labels.lend();
            if !labels.is_seen(id)
                && self.fringe.queue(
                    (problem, policy),
                    (run.observer, &mut run.stats),
                    labels,
                    (id, run.store.state(id).borrow(), C::ZERO),
                    NO_PARENT,
                )?
            {
                on_reach(id, C::ZERO);
            }
        }
        run.stats.max_fringe = run.stats.discovered;
        Ok(())
    }

    /// The best entry that is not stale.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Result<Option<Entry<K, C>>, SearchError> {
        while let Some(entry) = self.fringe.frontier.peek()? {
            // A state is queued again only at a lower cost, so only its latest entry matches.
            if entry.cost == self.labels.cost(entry.id) {
                return Ok(Some(entry));
            }
            self.fringe.frontier.discard_peeked();
        }
        Ok(None)
    }

    /// Expands the entry that `peek` has just returned, telling `on_reach` of each state that gets a
    /// better path.
    #[inline(always)]
    pub(super) fn expand<P: SearchProblem<Cost = C>, Y: Policy<C, Key = K>>(
        &mut self,
        problem: &P,
        policy: &Y,
        run: &mut Run<'_, C, impl Store<P::State, C>, impl Observer<P::State>>,
        Entry { id, cost, .. }: Entry<K, C>,
        mut on_reach: impl FnMut(Id, C),
    ) -> Result<(), SearchError> {
        let Self { labels, fringe, .. } = self;
        fringe.frontier.discard_peeked();
        labels.mark_expanded(id);
        fringe.waiting -= 1;
        run.store.expand(
            problem,
            id,
            labels.parent(id),
            labels,
            #[inline(always)]
            |labels, Step { id: next, state, cost: step, is_first_meeting }| {
                let Some(cost) = cost.checked_add(step) else {
                    let is_hopeless = Y::IS_INFORMED && estimate(problem, state)?.is_none();
                    return if is_hopeless { Ok(()) } else { push(&mut fringe.dropped, next) };
                };
                if is_first_meeting == Some(true)
                    || labels.admits(next, cost < labels.cost(next), Y::REOPENS)
                {
                    if labels.is_expanded(next) {
                        fringe.has_reopened = true;
                    }
                    if fringe.queue(
                        (problem, policy),
                        (run.observer, &mut run.stats),
                        labels,
                        (next, state, cost),
                        id,
                    )? {
                        on_reach(next, cost);
                    }
                }
                Ok(())
            },
        )
    }

    /// `outcome`, unless an overflow has hidden a state from the search.
    pub(super) fn exhausted(&self, outcome: Outcome) -> Result<Outcome, SearchError> {
        let is_complete = self.fringe.dropped.iter().all(|&id| self.labels.is_seen(id));
        if is_complete { Ok(outcome) } else { Err(SearchError::Overflow) }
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
        match self.goal {
            Some(goal) if !self.fringe.has_reopened => Ok(self.labels.cost(goal)),
            _ => path_cost(problem, path),
        }
    }
}
