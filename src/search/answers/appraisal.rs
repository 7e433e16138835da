//! Judges a step as A* does, for the engines that go on beyond A*'s first path.

use crate::search::parts::{Arrival, Labels, PriorityTree, Step};
use crate::search::{Cost, SearchError, SearchProblem};

/// What is to be done with a step.
pub(super) enum Verdict<C> {
    /// Nothing, or nothing yet.
    Pass(Arrival),
    /// It gives its state a better path, at this `cost`. The `total` includes the `estimate`.
    Take { cost: C, estimate: C, total: C },
}

/// Tells which steps are worth taking, and which sums tie.
#[derive(Debug)]
pub(super) struct Appraiser<C> {
    /// The cost that a path must beat.
    pub(super) ceiling: Option<C>,
    /// No sum has more rounded terms than the search has made rounded sums, nor more terms than its
    /// size over the least step.
    rounded_sums: u64,
    least_step: f64,
}

impl<C> Default for Appraiser<C> {
    fn default() -> Self {
        Self { ceiling: None, rounded_sums: 0, least_step: f64::INFINITY }
    }
}

impl<C: Cost> Appraiser<C> {
    /// Whether one sum is greater than another by more than rounding can explain.
    #[inline]
    pub(super) fn exceeds(&self, one: C, other: C) -> bool {
        let terms = self.rounded_sums.min((other.as_f64() / self.least_step) as u64);
        one.exceeds(other, terms.saturating_mul(2))
    }

    /// Whether a path of this cost would beat the ceiling.
    #[inline]
    pub(super) fn is_promising(&self, total: C) -> bool {
        self.ceiling.is_none_or(|ceiling| self.exceeds(ceiling, total))
    }

    #[inline(always)]
    pub(super) fn judge<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        labels: &mut Labels<C>,
        step: &Step<'_, P::State, C>,
    ) -> Result<Verdict<C>, SearchError> {
        const IGNORED: Arrival = Arrival::Ignored;
        self.note_rounding(step.cost_before(), step.cost);
        let Some(cost) = labels.improvement(step)? else { return Ok(Verdict::Pass(IGNORED)) };
        if labels.is_expanded(step.to) && !self.exceeds(labels.cost(step.to), cost) {
            return Ok(Verdict::Pass(IGNORED));
        }
        if step.should_wait() {
            return Ok(Verdict::Pass(Arrival::Postponed));
        }
        let Some(estimate) = step.estimate(problem)? else { return Ok(Verdict::Pass(IGNORED)) };
        Ok(match cost.checked_add(estimate) {
            Some(total) if self.is_promising(total) => Verdict::Take { cost, estimate, total },
            Some(_) => Verdict::Pass(IGNORED),
            None => labels.note_overflow(step.to).map(|()| Verdict::Pass(IGNORED))?,
        })
    }

    /// The rule of A*: a state is queued by its total, each time that it gets a cheaper path.
    #[inline(always)]
    pub(super) fn queue<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        tree: &mut PriorityTree<C, C>,
        step: &Step<'_, P::State, C>,
    ) -> Result<Arrival, SearchError> {
        match self.judge(problem, &mut tree.labels, step)? {
            Verdict::Pass(arrival) => Ok(arrival),
            Verdict::Take { cost, total, .. } => {
                tree.frontier.push(total, cost, step.to)?;
                Ok(tree.labels.relax(step, cost))
            }
        }
    }

    #[inline]
    fn note_rounding(&mut self, before: C, step: C) {
        if C::TOLERANCE > 0.0
            && let Some(sum) = before.checked_add(step)
        {
            let [before, step, sum] = [before, step, sum].map(C::as_f64);
            self.rounded_sums += u64::from(sum - before != step || sum - step != before);
            if step > 0.0 {
                self.least_step = self.least_step.min(step);
            }
        }
    }
}
