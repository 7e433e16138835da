//! The loop behind IDA* and iterative deepening: depth-first passes under a rising bound.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{IdaStar, IterativeDeepening};
use crate::StopReason;
use crate::search::cost::{estimate, is_passable, path_cost};
use crate::search::engine::{Algorithm, Run};
use crate::search::memory::push;
use crate::search::store::Store;
use crate::search::trail::Trail;
use crate::search::workspace::Buffers;
use crate::search::{Cost, Observer, Outcome, SearchError, SearchProblem};

/// A state waiting to be entered, with the length and the cost of the path that leads to it.
struct Pending<State, C> {
    state: State,
    cost: C,
    estimate: C,
    depth: u32,
}

/// The progress of a deepening search. With `BY_COST` its methods bound g + h, as IDA* does;
/// otherwise they bound the number of steps.
pub(in crate::search) struct Deepening<State, C> {
    trail: Trail<State>,
    pass: Pass<State, C>,
    /// The least estimate among the states entered. The trail keeps the path to that state.
    least_estimate: Option<C>,
    is_found: bool,
}

/// One depth-first pass.
struct Pass<State, C> {
    pending: Vec<Pending<State, C>>,
    cost_bound: C,
    depth_bound: u32,
    /// The least g + h that was over the bound, if anything was. Zero when bounding steps.
    next_bound: Option<C>,
    /// States that a step did not reach because its sum overflowed, and whether another path did.
    dropped: FxHashMap<State, bool>,
    has_new_drops: bool,
}

impl<State, C: Cost> Default for Deepening<State, C> {
    fn default() -> Self {
        let pass = Pass {
            pending: Vec::new(),
            cost_bound: C::ZERO,
            depth_bound: 0,
            next_bound: None,
            dropped: FxHashMap::default(),
            has_new_drops: false,
        };
        Self { trail: Trail::default(), pass, least_estimate: None, is_found: false }
    }
}

impl<State: Clone + Eq + Hash, C: Cost> Pass<State, C> {
    /// Queues `state`, one step beyond the trail, if it is within the bound and not on the trail.
    #[inline(always)]
    fn offer<const BY_COST: bool>(
        &mut self,
        problem: &impl SearchProblem<State = State, Cost = C>,
        trail: &Trail<State>,
        state: State,
        (before, step): (C, C),
    ) -> Result<(), SearchError> {
        let depth = trail.len() as u32;
        let (cost, estimate, total) = if BY_COST {
            let Some(estimate) = estimate(problem, &state)? else { return Ok(()) };
            let sums = before
                .checked_add(step)
                .and_then(|cost| Some((cost, estimate, cost.checked_add(estimate)?)));
            let Some(sums) = sums else {
                self.note_dropped(state);
                return Ok(());
            };
            sums
        } else {
            // Here a cost only serves a budget; the final path is summed again, checked.
            (before.checked_add(step).unwrap_or(before), C::ZERO, C::ZERO)
        };
        // Once another pass is certain, a state at the last depth matters only if it is a goal.
        let is_spent_leaf = |pass: &Self, state| {
            !BY_COST
                && depth == pass.depth_bound
                && pass.next_bound.is_some()
                && !problem.is_goal(state)
        };
        if if BY_COST { total > self.cost_bound } else { depth > self.depth_bound } {
            if self.next_bound.is_none_or(|next| total < next) && !trail.contains(&state) {
                self.next_bound = Some(total);
            }
        } else if !is_spent_leaf(self, &state) && !trail.contains(&state) {
            push(&mut self.pending, Pending { state, cost, estimate, depth })?;
        }
        Ok(())
    }

    #[cold]
    fn note_dropped(&mut self, state: State) {
        self.dropped.entry(state).or_insert_with(|| {
            self.has_new_drops = true;
            false
        });
    }

    /// Puts the states from `first` on in the order to enter them, and shows them to the observer.
    #[inline(always)]
    fn announce<T>(&mut self, first: usize, run: &mut Run<'_, C, T, impl Observer<State>>) {
        let offered = &mut self.pending[first..];
        run.stats.discovered += offered.len() as u64;
        offered.iter().for_each(|pending| run.observer.discovered(&pending.state));
        offered.reverse();
    }
}

impl<State: Clone + Eq + Hash, C: Cost> Deepening<State, C> {
    fn begin<const BY_COST: bool, T>(
        &mut self,
        problem: &impl SearchProblem<State = State, Cost = C>,
        run: &mut Run<'_, C, T, impl Observer<State>>,
    ) -> Result<(), SearchError> {
        self.trail.clear();
        self.pass.pending.clear();
        self.pass.dropped.clear();
        (self.pass.cost_bound, self.pass.depth_bound) = (C::ZERO, 0);
        (self.least_estimate, self.is_found) = (None, false);
        run.stats.max_fringe = 1;
        self.begin_pass::<BY_COST, T>(problem, run)
    }

    fn begin_pass<const BY_COST: bool, T>(
        &mut self,
        problem: &impl SearchProblem<State = State, Cost = C>,
        run: &mut Run<'_, C, T, impl Observer<State>>,
    ) -> Result<(), SearchError> {
        self.trail.truncate(0);
        (self.pass.next_bound, self.pass.has_new_drops) = (None, false);
        for start in problem.starts() {
            self.pass.offer::<BY_COST>(problem, &self.trail, start, (C::ZERO, C::ZERO))?;
        }
        self.pass.announce(0, run);
        Ok(())
    }

    #[inline(always)]
    fn advance<const BY_COST: bool, T>(
        &mut self,
        problem: &impl SearchProblem<State = State, Cost = C>,
        run: &mut Run<'_, C, T, impl Observer<State>>,
    ) -> Result<Outcome, SearchError> {
        while !self.is_found {
            let Some(next) = self.pass.pending.last() else {
                match self.pass.next_bound {
                    Some(bound) => {
                        (self.pass.cost_bound, self.pass.depth_bound) =
                            (bound, self.pass.depth_bound.wrapping_add(1))
                    }
                    None if self.pass.dropped.values().all(|&is_reached| is_reached) => {
                        return Ok(Outcome::NoPath);
                    }
                    // The pass may have been to a state before it dropped a step there: look again.
                    None if self.pass.has_new_drops => {}
                    None => return Err(SearchError::Overflow),
                }
                self.begin_pass::<BY_COST, T>(problem, run)?;
                continue;
            };
            self.is_found = problem.is_goal(&next.state);
            if !self.is_found
                && let Some(reason) = self.forbidden::<BY_COST, T, _>(run, next.cost)
            {
                return Ok(Outcome::Stopped(reason));
            }
            let Some(next) = self.pass.pending.pop() else { continue };
            let Self { trail, pass, .. } = self;
            trail.truncate(next.depth as usize);
            trail.push(next.state)?;
            run.stats.sample_fringe(trail.len());
            if self.is_found {
                break;
            }
            if BY_COST && self.least_estimate.is_none_or(|least| next.estimate < least) {
                self.least_estimate = Some(next.estimate);
                trail.keep_copy();
            }
            let (state, parent) = trail.last_two();
            if !pass.dropped.is_empty()
                && let Some(is_reached) = pass.dropped.get_mut(state)
            {
                *is_reached = true;
            }
            let first = pass.pending.len();
            for (successor, step) in problem.successors_from(state, parent) {
                if is_passable(step)? && parent != Some(&successor) {
                    pass.offer::<BY_COST>(problem, trail, successor, (next.cost, step))?;
                }
            }
            pass.announce(first, run);
            run.stats.expanded += 1;
            if run.observer.expanded(state, &run.stats).is_break() {
                return Ok(Outcome::Stopped(StopReason::Observer));
            }
        }
        Ok(Outcome::Found)
    }

    #[inline(always)]
    fn forbidden<const BY_COST: bool, T, O>(
        &self,
        run: &Run<'_, C, T, O>,
        cost: C,
    ) -> Option<StopReason> {
        if run.limits.forbids(if BY_COST { self.pass.cost_bound } else { cost }) {
            return Some(StopReason::Cost);
        }
        let held = self.trail.len() + self.pass.pending.len();
        run.limits.spent_holding(held as u64, &run.stats)
    }

    fn trace(
        &self,
        problem: &impl SearchProblem<State = State, Cost = C>,
        path: &mut Vec<State>,
    ) -> Result<C, SearchError> {
        path.extend(self.trail.states().cloned());
        path_cost(problem, path)
    }

    fn nearest(&self) -> &[State] {
        self.trail.copy()
    }
}

macro_rules! deepening_engine {
    ($engine:ty, $by_cost:literal) => {
        impl<P: SearchProblem> Algorithm<P> for $engine {
            fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
                &self,
                problem: &P,
                run: &mut Run<'_, P::Cost, T, O>,
                buffers: &mut Buffers<P::State, P::Cost>,
            ) -> Result<(), SearchError> {
                buffers.deepening.get_or_insert_default().begin::<$by_cost, T>(problem, run)
            }

            #[inline(always)]
            fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
                &self,
                problem: &P,
                run: &mut Run<'_, P::Cost, T, O>,
                buffers: &mut Buffers<P::State, P::Cost>,
            ) -> Result<Outcome, SearchError> {
                buffers.deepening.get_or_insert_default().advance::<$by_cost, T>(problem, run)
            }

            fn trace(
                &self,
                problem: &P,
                _: &impl Store<P::State, P::Cost>,
                buffers: &mut Buffers<P::State, P::Cost>,
                path: &mut Vec<P::State>,
            ) -> Result<P::Cost, SearchError> {
                buffers.deepening.get_or_insert_default().trace(problem, path)
            }

            fn trace_nearest(
                &self,
                _: &impl Store<P::State, P::Cost>,
                buffers: &mut Buffers<P::State, P::Cost>,
                path: &mut Vec<P::State>,
            ) -> Result<(), SearchError> {
                path.extend_from_slice(buffers.deepening.get_or_insert_default().nearest());
                Ok(())
            }
        }
    };
}

deepening_engine!(IdaStar, true);
deepening_engine!(IterativeDeepening, false);
