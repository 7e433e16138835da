//! The one implementation of [`Context`].

use std::borrow::Cow;

use super::expansion::{Batches, Expansion};
use super::growth::push;
use super::journal::Journal;
use super::parts::{
    Arrival, Direction, Frontier, Label, LabelCost, Labels, Meeting, Step, Trail, Tree, Visit,
};
use super::price::{check_successors, step_cost, total};
use super::sharing::{Permit, Survey};
use super::store::{Id, NO_PARENT, Store, Table};
use super::{
    Context, Cost, Halt, Indexer, Observer, PathLimits, SearchError, SearchProblem, Stats,
};
use crate::StopReason;
use crate::run::Meter;

/// One run of a search. It holds only references, so that it can live in registers.
///
/// An engine is compiled twice. Its direct form offers each successor as it comes, and is kept small so
/// that it compiles well. Whatever needs more, be it looking ahead or a limit on cost or
/// states, is left to the other.
pub(super) struct Run<'a, 'm, P: SearchProblem, I, O, const IS_DIRECT: bool> {
    pub(super) store: Store<'a, I, &'a mut Table<P::State>>,
    pub(super) batches: &'a mut Batches<P::State, P::Cost>,
    pub(super) trails: &'a mut Vec<Trail<P::State, P::Cost>>,
    pub(super) journal: &'a mut Journal<P::Cost>,
    pub(super) nearest: &'a mut Vec<P::State>,
    pub(super) observer: &'a mut O,
    pub(super) meter: &'a mut Meter<'m>,
    /// Its `expansions` is a total, to compare with the statistics.
    pub(super) limits: &'a PathLimits<P::Cost>,
}

impl<P: SearchProblem, I: Indexer<P::State>, O: Observer<P::State>, const IS_DIRECT: bool>
    Run<'_, '_, P, I, O, IS_DIRECT>
{
    /// Begins to offer `tree` the steps from `from`, or its roots if that is `NO_PARENT`.
    #[expect(clippy::type_complexity, reason = "it is two borrows of this run")]
    #[inline(always)]
    fn expansion<'a, F, G: LabelCost<P::Cost>, R>(
        &'a mut self,
        from: Id,
        tree: &'a mut Tree<F, G>,
        rule: R,
    ) -> (Expansion<'a, P, I, O, F, G, R>, &'a mut Batches<P::State, P::Cost>) {
        let cost = tree.labels.kept_cost(from).unwrap_or(P::Cost::ZERO);
        let tally = self.journal.tally(from, cost);
        let store = Store { indexer: self.store.indexer, table: &mut *self.store.table };
        let Self { journal, observer, meter, batches, .. } = self;
        (Expansion { store, journal, observer, meter: Some(meter), tally, tree, rule }, batches)
    }

    /// Counts the expansion of `id`, unless that is `NO_PARENT`, and shows it to the observer.
    #[inline(always)]
    fn finish_expansion(&mut self, id: Id) -> Result<(), Halt> {
        self.journal.stats.expanded += 1;
        self.journal.waiting -= 1;
        self.journal.note_fringe(self.journal.waiting);
        let Some(state) = self.store.parent_state(id) else { return Ok(()) };
        let verdict = self.observer.expanded(&state, &self.journal.stats);
        if verdict.is_break() { Err(StopReason::Observer.into()) } else { Ok(()) }
    }

    /// Offers the postponed steps again, at least one of them, and finishes their expansion.
    #[inline(always)]
    fn offer_postponed<F: Frontier, G: LabelCost<P::Cost>>(
        &mut self,
        tree: &mut Tree<F, G>,
        mut rule: impl FnMut(
            &mut Tree<F, G>,
            &Step<'_, P::State, P::Cost>,
        ) -> Result<Arrival, SearchError>,
    ) -> Result<(), Halt> {
        crate::run::cold_path();
        let from = self.journal.postponed_from;
        while let Some((to, cost)) = self.journal.postponed.pop_front() {
            let state = self.store.state(to).into_owned();
            let (mut expansion, _) = self.expansion(from, tree, &mut rule);
            expansion.meter = None;
            expansion.offer(to, Some(&state), cost, Meeting::Unknown, None)?;
            expansion.end();
            if !self.journal.postponed.is_empty() {
                self.meter.check()?;
            }
        }
        if from == NO_PARENT {
            self.journal.note_fringe(self.journal.waiting);
            return Ok(());
        }
        self.finish_expansion(from)
    }
}

/// The cost of the path to `id` in a tree that keeps none, or `None` if it overflows. Such costs are
/// remembered, so that a whole search prices one step for each state.
#[cold]
fn path_cost<P: SearchProblem, D: Direction<P>, G: Copy>(
    problem: &P,
    _: D,
    store: Store<'_, impl Indexer<P::State>, &Table<P::State>>,
    journal: &mut Journal<P::Cost>,
    labels: &Labels<G>,
    id: Id,
) -> Result<Option<P::Cost>, SearchError> {
    let costs = &mut journal.path_costs;
    let (mut at, mut cost) = (id, Some(P::Cost::ZERO));
    while labels.parent(at) != NO_PARENT && !costs.contains_key(&(at, D::IS_BACKWARD)) {
        let (near, far) = (store.state(labels.parent(at)), store.state(at));
        let (from, to) = if D::IS_BACKWARD { (far, near) } else { (near, far) };
        let step = step_cost(problem, &from, &to)?;
        (at, cost) = (labels.parent(at), cost.and_then(|cost| cost.checked_add(step)));
    }
    let before = costs.get(&(at, D::IS_BACKWARD)).copied().unwrap_or(P::Cost::ZERO);
    let cost = cost.and_then(|cost| before.checked_add(cost));
    costs.extend(cost.map(|cost| ((id, D::IS_BACKWARD), cost)));
    Ok(cost)
}

impl<P: SearchProblem, I: Indexer<P::State>, O: Observer<P::State>, const IS_DIRECT: bool>
    Context<P> for Run<'_, '_, P, I, O, IS_DIRECT>
{
    #[inline]
    fn plant<F: Frontier, G: LabelCost<P::Cost>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        tree: &mut Tree<F, G>,
        rule: impl FnMut(&mut Tree<F, G>, &Step<'_, P::State, P::Cost>) -> Result<Arrival, SearchError>,
    ) -> Result<(), SearchError> {
        tree.labels.reset();
        tree.frontier.clear();
        let reserved = self.store.table.reserved();
        if reserved > 0 {
            tree.frontier.reserve(reserved);
        }
        tree.labels.cover_unused(self.store.indexer.map_or(reserved, Indexer::count))?;
        let (mut roots, _) = self.expansion(NO_PARENT, tree, rule);
        roots.tally.is_root = true;
        for root in direction.roots(problem) {
            let known = roots.store.count();
            let to = roots.store.insert(root)?;
            roots.tree.labels.cover(roots.store.count())?;
            let own = roots.store.indexer.map(|indexer| indexer.state(to as usize));
            let meeting = match own {
                Some(_) => Meeting::Unknown,
                None if to as usize == known => Meeting::First,
                None => Meeting::Again,
            };
            roots.offer(to, own.as_ref(), P::Cost::ZERO, meeting, None)?;
        }
        roots.end();
        self.journal.note_fringe(self.journal.waiting);
        Ok(())
    }

    #[inline]
    fn is_goal(&mut self, problem: &P, id: Id) -> bool {
        if !IS_DIRECT {
            self.journal.seeks_goals = true;
        }
        problem.is_goal(&self.store.state(id)) && self.journal.accept_goal(id)
    }

    #[inline(always)]
    fn expand<F: Frontier, G: LabelCost<P::Cost>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        id: Id,
        tree: &mut Tree<F, G>,
        rule: impl FnMut(&mut Tree<F, G>, &Step<'_, P::State, P::Cost>) -> Result<Arrival, SearchError>,
    ) -> Result<(), Halt> {
        let mut cost = tree.labels.kept_cost(id);
        if !IS_DIRECT && cost.is_none() && self.limits.cost.is_some() {
            let store = Store { indexer: self.store.indexer, table: &*self.store.table };
            let priced = path_cost(problem, direction, store, self.journal, &tree.labels, id)?;
            cost = Some(priced.ok_or(StopReason::Cost)?);
        }
        // A table also holds the states that the engine has had no use for.
        let held =
            self.store.indexer.map_or(self.store.table.len(), |_| self.journal.held() as usize);
        self.check_budget(cost.unwrap_or(P::Cost::ZERO), held)?;

        if self.store.indexer.is_none() && held >= self.journal.review_at {
            // Each time that the table has doubled, lookups may have begun to miss the cache.
            self.journal.review_at = 2 * held;
            self.journal.looks_ahead |= problem.has_failed().is_none()
                && self.store.table.is_scattered(self.journal.waiting)
                && tree.frontier.upcoming().next().is_some();
            return Err(Halt::Interrupted);
        }

        if F::NEEDS_EXPANDED_MARKS {
            tree.labels.close(id);
        }
        tree.frontier.remove_next();
        let reach = self.limits.expansions - self.journal.stats.expanded - 1;
        let (mut expansion, batches) = self.expansion(id, tree, rule);
        if IS_DIRECT {
            expansion.offer_directly(problem, direction, &mut batches.gathered)?;
        } else {
            expansion.offer_batched(problem, direction, batches, reach)?;
        }
        check_successors(problem)?;
        if expansion.end().has_postponed {
            self.meter.check()?;
            return Err(Halt::Interrupted);
        }
        self.finish_expansion(id)
    }

    #[inline(always)]
    fn resume<F: Frontier, G: LabelCost<P::Cost>>(
        &mut self,
        _: &P,
        tree: &mut Tree<F, G>,
        rule: impl FnMut(&mut Tree<F, G>, &Step<'_, P::State, P::Cost>) -> Result<Arrival, SearchError>,
    ) -> Result<(), Halt> {
        if self.journal.postponed.is_empty() { Ok(()) } else { self.offer_postponed(tree, rule) }
    }

    #[inline(always)]
    fn share<F: Frontier, G: LabelCost<P::Cost> + Sync>(
        &mut self,
        problem: &P,
        direction: impl Direction<P> + Sync,
        tree: &mut Tree<F, G>,
        wants_estimates: bool,
    ) -> Result<(), Halt>
    where
        P: Sync,
        P::State: Send + Sync,
    {
        let expanded = self.journal.stats.expanded;
        if expanded < self.journal.pace.review_at || problem.has_failed().is_some() {
            return Ok(());
        }
        let allowed = (self.limits.expansions - expanded).try_into().unwrap_or(usize::MAX);
        let upcoming = tree.frontier.upcoming().take(allowed);
        let Some(count) = self.journal.pace.review(expanded, upcoming.size_hint().0) else {
            return Ok(());
        };
        let (table, labels, meter) = (&*self.store.table, &tree.labels, &*self.meter);
        let survey = Survey { problem, direction, table, labels, meter, wants_estimates };
        self.batches.clear();
        self.batches.shared.fill(&survey, &upcoming.take(count).collect::<Vec<_>>())?;
        self.journal.has_shared = true;
        if IS_DIRECT { Err(Halt::Interrupted) } else { Ok(()) }
    }

    #[inline]
    fn at_least(&mut self, bound: P::Cost) -> Result<(), Halt> {
        if self.journal.lower_bound.is_none_or(|known| bound > known) {
            self.journal.lower_bound = Some(bound);
        }
        let is_forbidden = !IS_DIRECT && self.limits.forbids(bound, self.journal.stats.expanded);
        if is_forbidden { Err(StopReason::Cost.into()) } else { Ok(()) }
    }

    fn exhausted(&self, problem: &P, labels: &Labels<P::Cost>) -> Result<(), SearchError> {
        let is_hidden = |&id: &Id| {
            labels.get::<P::Cost>(id).is_none() && !problem.heuristic(&self.state(id)).is_infinite()
        };
        if labels.overflowed().iter().any(is_hidden) { Err(SearchError::Overflow) } else { Ok(()) }
    }

    #[inline]
    fn state(&self, id: Id) -> Cow<'_, P::State> {
        self.store.state(id)
    }

    #[inline]
    fn intern(&mut self, state: P::State) -> Result<Id, SearchError> {
        self.store.insert(state)
    }

    fn forget_states(&mut self) {
        self.store.table.clear();
        self.batches.clear();
        self.journal.forget_ids();
    }

    #[inline]
    fn stats(&self) -> Stats {
        self.journal.stats
    }

    #[inline]
    fn trace(
        &self,
        problem: &P,
        id: Id,
        label: impl Fn(Id) -> Option<Label<P::Cost>>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        let cost = label(id).ok_or(SearchError::MissingStep)?.cost;
        for id in std::iter::successors(Some(id), |&id| label(id)?.parent) {
            push(path, self.state(id).into_owned())?;
        }
        path.reverse();
        // After a state is reopened, the costs of its descendants may be too high.
        cost.filter(|_| self.journal.reopened == 0).map_or_else(|| self.price(problem, path), Ok)
    }

    #[inline]
    fn price(&self, problem: &P, path: &[P::State]) -> Result<P::Cost, SearchError> {
        match self.journal.step_costs.uniform() {
            Some(step) => total(path.iter().skip(1).map(|_| Ok(step))),
            None => total(path.windows(2).map(|pair| step_cost(problem, &pair[0], &pair[1]))),
        }
    }

    #[inline]
    fn admit<G: LabelCost<P::Cost>>(
        &mut self,
        labels: &Labels<G>,
        id: Id,
        estimate: Option<P::Cost>,
    ) {
        let Some(Label { parent, cost, .. }) = labels.get(id) else { return };
        self.journal.stats.discovered += 1;
        self.journal.waiting += 1;
        if let Some(estimate) = estimate {
            self.journal.consider_nearest(id, estimate);
        }
        let (state, parent) = (self.store.state(id), parent.map(|id| self.store.state(id)));
        self.observer.discovered(&state);
        self.observer.reached(&state, parent.as_deref(), cost.map(Cost::as_f64));
    }

    #[inline]
    fn note_fringe(&mut self, size: usize) {
        self.journal.note_fringe(size as i64);
    }

    #[inline]
    fn check_time(&mut self) -> Result<(), Halt> {
        Ok(self.meter.check()?)
    }

    #[inline]
    fn should_wait(&self) -> bool {
        self.meter.is_due()
    }

    #[inline]
    fn check_budget(&mut self, cost: P::Cost, states: usize) -> Result<(), Halt> {
        let expanded = self.journal.stats.expanded;
        if !IS_DIRECT && self.limits.forbids(cost, expanded) {
            Err(StopReason::Cost.into())
        } else if !IS_DIRECT && states as u64 >= self.limits.states {
            Err(StopReason::States.into())
        } else if expanded >= self.limits.expansions {
            Err(StopReason::Expansions.into())
        } else {
            self.check_time()
        }
    }

    #[inline]
    fn with_trails<T>(
        &mut self,
        job: impl FnOnce(&mut Self, &mut Vec<Trail<P::State, P::Cost>>) -> T,
    ) -> T {
        let mut trails = std::mem::take(self.trails);
        if trails.is_empty() {
            trails = vec![Trail::default()];
        }
        let result = job(self, &mut trails);
        *self.trails = trails;
        result
    }

    fn trails(&self) -> &[Trail<P::State, P::Cost>] {
        self.trails
    }

    #[inline]
    fn record_expansion<'s>(
        &mut self,
        state: Option<&P::State>,
        successors: impl ExactSizeIterator<Item = &'s Visit<P::State, P::Cost>>,
    ) -> Result<(), Halt>
    where
        P::State: 's,
    {
        self.journal.stats.discovered += successors.len() as u64;
        for successor in successors {
            self.observer.discovered(&successor.state);
            self.observer.reached(&successor.state, state, Some(successor.cost.as_f64()));
        }
        let Some(state) = state else { return Ok(()) };
        self.journal.stats.expanded += 1;
        let verdict = self.observer.expanded(state, &self.journal.stats);
        if verdict.is_break() { Err(StopReason::Observer.into()) } else { Ok(()) }
    }

    fn permit(&mut self) -> Option<Permit<'_>> {
        let Journal { stats: Stats { expanded, .. }, pace, .. } = self.journal;
        if *expanded >= pace.review_at {
            pace.review(*expanded, 0);
        }
        let (expansions, states) = (self.limits.expansions - *expanded, self.limits.states);
        let is_allowed = expansions > 0 && !self.observer.is_watching() && pace.is_long();
        is_allowed.then(|| Permit { expansions, states, meter: self.meter.clone() })
    }

    fn record_work(&mut self, work: Stats) {
        self.journal.stats += work;
    }

    fn record_nearest(&mut self, path: &[Visit<P::State, P::Cost>]) {
        // Where the old path meets the new at the same depth, it serves for the way there.
        let mut pairs = self.nearest.iter().zip(path);
        let kept = pairs.rposition(|(old, new)| *old == new.state).map_or(0, |last| last + 1);
        self.nearest.truncate(kept);
        self.nearest.extend(path[kept..].iter().map(|visit| visit.state.clone()));
    }
}
