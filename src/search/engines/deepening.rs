//! The loop behind IDA* and iterative deepening: depth-first passes under a rising bound.

use std::hint::select_unpredictable;

use super::repeats::Repeats;
use crate::search::parts::{Direction, Trail, Visit, check_successors, is_passable};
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
    /// The least total that has been over the bound, if `is_cut_off`.
    pub(super) next_bound: Size,
    pub(super) is_cut_off: bool,
    /// Whether a sum has overflowed on the way to a state that is not known to have another path.
    pub(super) has_overflowed: bool,
}

impl<Size: Cost> Pass<Size> {
    pub(super) fn new(bound: Size) -> Self {
        Self { bound, next_bound: bound, is_cut_off: false, has_overflowed: false }
    }

    /// Notes a total that is over the bound if `is_over`, with no branch on that.
    #[inline]
    pub(super) fn cut_off(&mut self, is_over: bool, total: Size) {
        let is_least = is_over & (!self.is_cut_off | (total < self.next_bound));
        self.next_bound = select_unpredictable(is_least, total, self.next_bound);
        self.is_cut_off |= is_over;
    }

    /// Makes `next` the end of the path.
    #[inline(always)]
    pub(super) fn enter<State, C>(trail: &mut Trail<State, C>, next: Visit<State, C>) {
        trail.path.truncate(next.depth as usize);
        trail.path.push(next);
    }

    /// Lists the successors of the path's last state, but for its parent.
    #[inline(always)]
    pub(super) fn generate<P: SearchProblem, M: Measure<P>>(
        problem: &P,
        Trail { path, successors, .. }: &mut Trail<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let Some((Visit { state, cost, .. }, before)) = path.split_last() else { return Ok(()) };
        let parent = before.last().map(|parent| &parent.state);
        for (next, step) in M::direction().steps(problem, state, parent) {
            if is_passable(step)? {
                // A cycle that adds nothing to a path would never take it over the bound.
                let is_idle = M::IS_COST && cost.checked_add(step) == Some(*cost);
                let mut level = path.iter().rev().take_while(|visit| visit.cost == *cost);
                let is_kept =
                    (parent != Some(&next)) & !(is_idle && level.any(|visit| visit.state == next));
                let len = successors.len();
                successors.push((next, step));
                successors.truncate(len + usize::from(is_kept));
            }
        }
        check_successors(problem)
    }

    /// Judges a successor of the path's last state, and queues it if it is within the bound.
    #[inline(always)]
    pub(super) fn offer<P: SearchProblem, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        trail: &mut Trail<P::State, P::Cost>,
        state: P::State,
        cost: Option<P::Cost>,
    ) -> Result<(), SearchError> {
        let depth = trail.path.len() as u32;
        match M::judge(problem, &state, cost, depth)? {
            Judgement::Worth { cost, estimate, total } => {
                let is_over = total.exceeds(self.bound, depth.into());
                self.cut_off(is_over, total);
                let len = trail.pending.len();
                trail.pending.push(Visit { state, cost, estimate, depth });
                trail.pending.truncate(len + usize::from(!is_over));
            }
            Judgement::Hopeless => {}
            Judgement::Overflowed => self.has_overflowed |= !trail.entered.contains_key(&state),
        }
        Ok(())
    }
}

/// The memory of a search that deepens by sizes `Size`, where steps cost `C`.
#[derive(Debug)]
pub struct Deepening<Size, C> {
    pub(super) pass: Pass<Size>,
    pub(super) repeats: Repeats,
    /// While the successors of a state are being judged, where they begin among the pending states.
    judging_from: Option<usize>,
    least_estimate: Option<C>,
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
    ) {
        *self = Self::default();
        run.note_fringe(1);
        run.with_trails(1, |_, trails| self.begin_pass(problem, &mut trails[0], Size::ZERO));
    }

    /// Runs passes until one finds a goal, which is then the last pending state, or cuts nothing off.
    #[inline(always)]
    pub(super) fn advance<P: SearchProblem<Cost = C>, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
        trail: &mut Trail<P::State, C>,
    ) -> Result<Progress, Halt> {
        loop {
            if let Some(bound) = M::lower_bound(self.pass.bound) {
                run.at_least(bound)?;
            }
            if let Some(found) = self.descend::<P, M>(problem, run, trail, |_| true)? {
                return Ok(found);
            }
            if !self.next_pass(problem, trail)? {
                return Ok(Progress::NoPath);
            }
        }
    }

    /// Goes on with the pass until it is over, a goal is found, or `may_enter` refuses.
    #[inline(always)]
    pub(super) fn descend<P: SearchProblem<Cost = C>, M: Measure<P, Size = Size>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
        trail: &mut Trail<P::State, C>,
        may_enter: impl Fn(&Repeats) -> bool,
    ) -> Result<Option<Progress>, Halt> {
        loop {
            if let Some(first) = self.judging_from {
                // The last successor is judged first, so that the first ends up on top.
                let before = trail.path.last().map_or(C::ZERO, |visit| visit.cost);
                while let Some((state, step)) = trail.successors.pop() {
                    self.pass.offer::<P, M>(problem, trail, state, before.checked_add(step))?;
                    run.check_time()?;
                }
                self.judging_from = None;
                let state = trail.path.last().map(|visit| &visit.state);
                run.record_expansion(state, trail.pending[first..].iter().rev())?;
            }
            let Some(next) = trail.pending.last().filter(|_| may_enter(&self.repeats)) else {
                return Ok(None);
            };
            if problem.is_goal(&next.state) {
                let goal = run.intern(next.state.clone())?;
                if run.is_goal(problem, goal) {
                    run.note_fringe(next.depth as usize + 1);
                    return Ok(Some(Progress::Found(goal)));
                }
            }
            run.check_budget(next.cost, next.depth as usize + trail.pending.len())?;
            let Some(next) = trail.pending.pop() else { return Ok(None) };
            if self.repeats.is_repeat(&mut trail.entered, &next, M::size) {
                continue;
            }
            let is_nearest =
                M::IS_COST && self.least_estimate.is_none_or(|least| next.estimate < least);
            if is_nearest {
                self.least_estimate = Some(next.estimate);
            }
            Pass::<Size>::enter(trail, next);
            run.note_fringe(trail.path.len());
            if is_nearest {
                run.record_nearest(&trail.path);
            }
            Pass::<Size>::generate::<P, M>(problem, trail)?;
            self.judging_from = Some(trail.pending.len());
        }
    }

    /// Begins another pass, if the last one leaves anything to find.
    pub(super) fn next_pass<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        trail: &mut Trail<P::State, C>,
    ) -> Result<bool, SearchError> {
        let Pass { bound, next_bound, is_cut_off, has_overflowed } = self.pass;
        // Only a pass with every state in the table can tell whether an overflow has hidden one.
        if !is_cut_off && has_overflowed && !self.repeats.record_all(trail.entered.len()) {
            return Err(SearchError::Overflow);
        }
        if is_cut_off || has_overflowed {
            self.begin_pass(problem, trail, if is_cut_off { next_bound } else { bound });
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

/// Fills the empty `path` with the way to the last pending state of `trail`, and returns its cost.
pub(super) fn trace<P: SearchProblem>(
    problem: &P,
    run: &impl Context<P>,
    trail: &Trail<P::State, P::Cost>,
    path: &mut Vec<P::State>,
) -> Result<P::Cost, SearchError> {
    let goal = trail.pending.last().ok_or(SearchError::MissingStep)?;
    let visits = trail.path[..goal.depth as usize].iter().chain([goal]);
    path.extend(visits.map(|visit| visit.state.clone()));
    run.price(problem, path)
}
