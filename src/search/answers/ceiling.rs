//! A* under a ceiling on cost, for the engines that go on beyond its first path.

use crate::search::parts::{Arrival, Labels, PriorityTree, Rounding, Step, Verdict};
use crate::search::{Cost, SearchError, SearchProblem};

/// Tells which steps are worth taking, and which sums tie.
#[derive(Debug)]
pub(super) struct Appraiser<C> {
    /// The cost that a path must beat.
    pub(super) ceiling: Option<C>,
    pub(super) rounding: Rounding,
}

impl<C> Default for Appraiser<C> {
    fn default() -> Self {
        Self { ceiling: None, rounding: Rounding::default() }
    }
}

impl<C: Cost> Appraiser<C> {
    /// Whether a path of this cost would beat the ceiling.
    #[inline]
    pub(super) fn is_promising(&self, total: C) -> bool {
        self.ceiling.is_none_or(|ceiling| self.rounding.exceeds(ceiling, total))
    }

    /// Takes a step if it is promising, once `queue` has had its cost, its estimate and their total.
    #[inline(always)]
    pub(super) fn offer<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        labels: &mut Labels<C>,
        step: &Step<'_, P::State, C>,
        queue: impl FnOnce(C, C, C) -> Result<(), SearchError>,
    ) -> Result<Arrival, SearchError> {
        // A step that is not taken may yet tie with one that is.
        if let Some(sum) = step.cost_before().checked_add(step.cost) {
            self.rounding.note_step(step.cost_before(), step.cost, sum);
        }
        let reopens = |known, cost| !self.rounding.explains(cost, known);
        let (cost, estimate) = match labels.appraise(problem, step, reopens)? {
            Verdict::Pass(arrival) => return Ok(arrival),
            Verdict::Take { cost, estimate } => (cost, estimate),
        };
        let Some(total) = cost.checked_add(estimate) else {
            return labels.note_overflow(step.to).map(|()| Arrival::Ignored);
        };
        self.rounding.note_estimate(cost, estimate, total);
        if !self.is_promising(total) {
            return Ok(Arrival::Ignored);
        }
        queue(cost, estimate, total)?;
        Ok(labels.relax(step, cost))
    }

    /// Queues a promising step by its total.
    #[inline(always)]
    pub(super) fn queue<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        PriorityTree { labels, frontier }: &mut PriorityTree<C, C>,
        step: &Step<'_, P::State, C>,
    ) -> Result<Arrival, SearchError> {
        self.offer(
            problem,
            labels,
            step,
            #[inline(always)]
            |cost, _, total| frontier.push(total, cost, step.to),
        )
    }
}
