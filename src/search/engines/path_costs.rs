//! The costs of depth-first paths.
//!
//! Such a path holds much of the space, so generating its steps again to price it would take a third
//! of the search. Indexed states are too cheap to gain from this, and it would double their labels.

use crate::search::parts::{Arrival, Id, Label, Labels, Step, Tree};
use crate::search::{Cost, SearchError, SearchProblem};

/// By id, the cost of the path to each hashed state, or `None` if it overflows.
#[derive(Debug)]
pub struct PathCosts<C>(Vec<Option<C>>);

impl<C> Default for PathCosts<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Cost> PathCosts<C> {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn get(&self, id: Id) -> Option<C> {
        *self.0.get(id as usize)?
    }

    /// `rule`, with each step noted first unless the problem has an indexer.
    #[inline(always)]
    pub(super) fn noting<P: SearchProblem<Cost = C>, F>(
        &mut self,
        problem: &P,
        rule: impl Fn(&mut Tree<F>, &Step<P::State, C>) -> Result<Arrival, SearchError>,
    ) -> impl FnMut(&mut Tree<F>, &Step<P::State, C>) -> Result<Arrival, SearchError> {
        let is_hashed = problem.indexer().is_none();
        #[inline(always)]
        move |tree, step| {
            if is_hashed {
                self.note(&tree.labels, step)?;
            }
            rule(tree, step)
        }
    }

    /// Notes a step that `labels` are about to be offered. Of two between the same states, the cheaper counts.
    #[inline(always)]
    fn note<State>(
        &mut self,
        labels: &Labels,
        step: &Step<'_, State, C>,
    ) -> Result<(), SearchError> {
        let before = step.from().map_or(Some(C::ZERO), |from| self.get(from));
        let cost = before.and_then(|before| before.checked_add(step.cost));
        let Some(known) = self.0.get_mut(step.to as usize) else {
            return crate::search::growth::push(&mut self.0, cost);
        };
        if let Some(Label::<C> { parent, is_expanded: false, .. }) = labels.get(step.to)
            && (parent != step.from() || cost < *known)
        {
            *known = cost;
        }
        Ok(())
    }
}
