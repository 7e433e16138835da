//! The loop behind IDA* and iterative deepening: depth-first passes under a rising bound.

use std::hash::Hash;

use super::repeats::Repeats;
use crate::search::parts::{Direction, Entered, Trail, Visit, check_successors, is_passable};
use crate::search::{Context, Cost, Halt, Progress, SearchError, SearchProblem};

/// What a deepening search bounds.
pub(super) trait Measure<P: SearchProblem> {
    /// The size of a path.
    type Size: Cost;

    /// Whether that is its cost, so that the heuristic is consulted and the bound is a lower bound.
    const IS_COST: bool;

    /// Which steps are followed.
    fn direction() -> impl Direction<P>;

    /// The size of a path so far.
    fn size(cost: P::Cost, depth: u32) -> Self::Size;

    /// Judges a state that is `depth` steps from a start, at `cost` unless that has overflowed.
    fn judge(
        problem: &P,
        state: &P::State,
        cost: Option<P::Cost>,
        depth: u32,
    ) -> Result<Judgement<P::Cost, Self::Size>, SearchError>;

    /// What no path costs less than during a pass with this bound, if the bound tells.
    fn lower_bound(bound: Self::Size) -> Option<P::Cost>;
}

/// What a [`Measure`] makes of a state.
pub(super) enum Judgement<C, Size> {
    /// No path to a goal through it is smaller than `total`.
    Worth {
        cost: C,
        estimate: C,
        total: Size,
    },
    Hopeless,
    Overflowed,
}

/// One depth-first pass, on one trail.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass<Size> {
    pub(super) bound: Size,
    /// The least total that has been over the bound.
    pub(super) next_bound: Option<Size>,
    /// Whether a sum has overflowed on the way to a state that is not known to have another path.
    pub(super) has_overflowed: bool,
}

impl<Size: Cost> Pass<Size> {
    pub(super) fn new(bound: Size) -> Self {
        Self { bound, next_bound: None, has_overflowed: false }
    }

    /// Notes a total that is over the bound.
    #[inline]
    pub(super) fn cut_off(&mut self, total: Size) {
        if self.next_bound.is_none_or(|least| total < least) {
            self.next_bound = Some(total);
        }
    }

    /// Makes `visit` the end of the path, and queues its successors that are within the bound. Once it
    /// `should_wait`, it leaves the rest to [`judge_next`](Self::judge_next).
    #[inline(always)]
    pub(super) fn expand<P: SearchProblem, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        trail: &mut Trail<P::State, P::Cost>,
        visit: Visit<P::State, P::Cost>,
        should_wait: impl Fn() -> bool,
    ) -> Result<(), SearchError> {
        let Trail { path, pending, successors, entered } = trail;
        path.truncate(visit.depth as usize);
        let parent = path.last().map(|parent| &parent.state);
        for (next, step) in M::direction().steps(problem, &visit.state, parent) {
            if !is_passable(step)? || parent == Some(&next) {
                continue;
            }
            // A cycle that adds nothing to a path would never take it over the bound.
            let cost = visit.cost.checked_add(step);
            if M::IS_COST && cost == Some(visit.cost) {
                let mut level = path.iter().rev().take_while(|before| before.cost == visit.cost);
                if next == visit.state || level.any(|before| before.state == next) {
                    continue;
                }
            }
            if should_wait() {
                crate::run::cold_path();
                successors.push_back((next, step));
            } else {
                self.offer::<P, M>(problem, pending, entered, next, cost, visit.depth + 1)?;
            }
        }
        path.push(visit);
        check_successors(problem)
    }

    /// Judges a successor of the path's last state that has had to wait, or a start if there is no path.
    #[inline(never)]
    pub(super) fn judge_next<P: SearchProblem, M: Measure<P, Size = Size>>(
        mut self,
        problem: &P,
        Trail { path, pending, successors, entered }: &mut Trail<P::State, P::Cost>,
    ) -> Result<Self, SearchError> {
        if let Some((state, step)) = successors.pop_front() {
            let cost = path.last().map_or(P::Cost::ZERO, |visit| visit.cost).checked_add(step);
            self.offer::<P, M>(problem, pending, entered, state, cost, path.len() as u32)?;
        }
        Ok(self)
    }

    /// Queues a state if it is within the bound.
    #[inline(always)]
    fn offer<P: SearchProblem, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        pending: &mut Vec<Visit<P::State, P::Cost>>,
        entered: &Entered<P::State, P::Cost>,
        state: P::State,
        cost: Option<P::Cost>,
        depth: u32,
    ) -> Result<(), SearchError> {
        match M::judge(problem, &state, cost, depth)? {
            Judgement::Worth { total, .. } if total.exceeds(self.bound, depth.into()) => {
                self.cut_off(total)
            }
            Judgement::Worth { cost, estimate, .. } => {
                pending.push(Visit { state, cost, estimate, depth })
            }
            Judgement::Hopeless => {}
            Judgement::Overflowed => self.has_overflowed |= !is_known(entered, state),
        }
        Ok(())
    }
}

/// It takes the state by value, so that one that does not overflow can stay in registers.
#[cold]
#[inline(never)]
fn is_known<State: Eq + Hash, C>(entered: &Entered<State, C>, state: State) -> bool {
    entered.contains_key(&state)
}

/// The memory of a search that deepens by sizes `Size`, where steps cost `C`.
#[derive(Debug)]
pub struct Deepening<Size, C> {
    pub(super) pass: Pass<Size>,
    pub(super) repeats: Repeats,
    /// While the successors of a state are being judged, where they begin among the pending states.
    judging_from: Option<usize>,
    pub(super) least_estimate: Option<C>,
}

impl<Size: Cost, C> Default for Deepening<Size, C> {
    fn default() -> Self {
        let (pass, repeats) = (Pass::new(Size::ZERO), Repeats::new());
        Self { pass, repeats, judging_from: None, least_estimate: None }
    }
}

impl<Size: Cost, C: Cost> Deepening<Size, C> {
    pub(super) fn begin<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        *self = Self::default();
        run.note_fringe(1);
        run.with_trails(|_, trails| self.begin_pass(problem, &mut trails[0], Size::ZERO));
        Ok(())
    }

    /// Runs passes until one finds a goal, which is then the last pending state, or cuts nothing off.
    #[inline(always)]
    pub(super) fn advance<P: SearchProblem<Cost = C>, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        run.with_trails(|run, trails| {
            loop {
                let trail = &mut trails[0];
                if let Some(bound) = M::lower_bound(self.pass.bound) {
                    run.at_least(bound)?;
                }
                if let Some(found) = self.descend::<P, M>(problem, run, trail, || true)? {
                    return Ok(found);
                }
                if !self.next_pass(problem, trail)? {
                    return Ok(Progress::NoPath);
                }
            }
        })
    }

    /// Goes on with the pass until it is over, a goal is found, or `may_enter` refuses.
    #[inline(always)]
    pub(super) fn descend<P: SearchProblem<Cost = C>, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
        trail: &mut Trail<P::State, C>,
        mut may_enter: impl FnMut() -> bool,
    ) -> Result<Option<Progress>, Halt> {
        if let Some(first) = self.judging_from.take() {
            self.finish_expansion::<P, M>(problem, run, trail, first)?;
        }
        while let Some(next) = trail.pending.last().filter(|_| may_enter()) {
            if problem.is_goal(&next.state) {
                let goal = run.intern(next.state.clone())?;
                if run.is_goal(problem, goal) {
                    run.note_fringe(next.depth as usize + 1);
                    return Ok(Some(Progress::Found(goal)));
                }
            }
            run.check_budget(next.cost, next.depth as usize + trail.pending.len())?;
            let Some(next) = trail.pending.pop() else { break };
            if self.repeats.is_repeat(&mut trail.entered, &next, M::size) {
                continue;
            }
            let (first, estimate) = (trail.pending.len(), next.estimate);
            self.pass.expand::<P, M>(problem, trail, next, || run.should_wait())?;
            run.note_fringe(trail.path.len());
            if M::IS_COST && self.least_estimate.is_none_or(|least| estimate < least) {
                self.least_estimate = Some(estimate);
                run.record_nearest(&trail.path);
            }
            self.finish_expansion::<P, M>(problem, run, trail, first)?;
        }
        Ok(None)
    }

    /// Judges the successors that have had to wait, and puts all, from `first` on, in the order to enter them.
    #[inline(always)]
    fn finish_expansion<P: SearchProblem<Cost = C>, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
        trail: &mut Trail<P::State, C>,
        first: usize,
    ) -> Result<(), Halt> {
        while !trail.successors.is_empty() {
            self.pass = self.pass.judge_next::<P, M>(problem, trail)?;
            if !trail.successors.is_empty() {
                run.check_time().inspect_err(|_| self.judging_from = Some(first))?;
            }
        }
        let queued = &mut trail.pending[first..];
        queued.reverse();
        run.record_expansion(trail.path.last().map(|visit| &visit.state), queued.iter().rev())
    }

    /// Begins another pass, if the last one leaves anything to find.
    pub(super) fn next_pass<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        trail: &mut Trail<P::State, C>,
    ) -> Result<bool, SearchError> {
        let Pass { bound, next_bound, has_overflowed } = self.pass;
        let is_cut_off = next_bound.is_some();
        // Only a pass with every state in the table can tell whether an overflow has hidden one.
        if !is_cut_off && has_overflowed && !self.repeats.record_all(trail.entered.len()) {
            return Err(SearchError::Overflow);
        }
        if is_cut_off || has_overflowed {
            self.begin_pass(problem, trail, next_bound.unwrap_or(bound));
        }
        Ok(is_cut_off || has_overflowed)
    }

    fn begin_pass<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        trail: &mut Trail<P::State, C>,
        bound: Size,
    ) {
        trail.path.clear();
        trail.successors.extend(problem.starts().into_iter().map(|start| (start, C::ZERO)));
        (self.pass, self.judging_from) = (Pass::new(bound), Some(0));
        self.repeats.begin_pass();
    }
}

/// Fills the empty `path` with the way to the last pending state of the first trail, and returns its cost.
pub(super) fn trace<P: SearchProblem>(
    problem: &P,
    run: &impl Context<P>,
    path: &mut Vec<P::State>,
) -> Result<P::Cost, SearchError> {
    let trail = &run.trails()[0];
    let goal = trail.pending.last().ok_or(SearchError::MissingStep)?;
    let visits = trail.path[..goal.depth as usize].iter().chain([goal]);
    path.extend(visits.map(|visit| visit.state.clone()));
    run.price(problem, path)
}
