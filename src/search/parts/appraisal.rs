//! What A* makes of a step, before it queues anything.

use super::{Arrival, Labels, Step};
use crate::search::{Cost, SearchError, SearchProblem};

/// What is to be done with a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<C> {
    /// Nothing, or nothing yet. The rule answers with this.
    Pass(Arrival),
    /// It gives its state a better path. The rule queues the state, and [relaxes](Labels::relax) the step.
    Take {
        /// The cost of that path.
        cost: C,
        /// The heuristic's value at the state.
        estimate: C,
    },
}

impl<C: Cost> Labels<C> {
    /// Judges a step for an engine that consults the heuristic, and so may have to
    /// [postpone](Arrival::Postponed) it. `reopens` is given an expanded state's cost and a lower one,
    /// and says whether to expand the state again.
    ///
    /// # Errors
    ///
    /// If the estimate is invalid, or memory runs out.
    #[inline(always)]
    pub fn appraise<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        step: &Step<'_, P::State, C>,
        reopens: impl FnOnce(C, C) -> bool,
    ) -> Result<Verdict<C>, SearchError> {
        let ignored = Verdict::Pass(Arrival::Ignored);
        let Some(cost) = self.improvement(step)? else { return Ok(ignored) };
        if self.is_expanded(step.to) && !reopens(self.cost(step.to), cost) {
            return Ok(ignored);
        }
        if step.should_wait() {
            return Ok(Verdict::Pass(Arrival::Postponed));
        }
        let Some(estimate) = step.estimate(problem)? else { return Ok(ignored) };
        Ok(Verdict::Take { cost, estimate })
    }
}
