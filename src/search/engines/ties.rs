//! Makes a best-first search with float costs go as it would with integers.
//!
//! Two paths with the same steps in another order have sums that differ in their last digits. Left
//! alone, those digits decide the order of states that should tie, and reopen states for no gain. So
//! keys that differ by no more than rounding can explain are made equal, and such a difference reopens
//! nothing. With a cost that has no [`TOLERANCE`](Cost::TOLERANCE), all of this compiles to nothing.

use crate::search::parts::{Entry, Labels, PriorityFrontier, Rounding, Step};
use crate::search::{Cost, SearchError};

/// Which keys `K` tie.
#[derive(Debug)]
pub(super) struct Ties<K> {
    /// The greatest key that has been the least. Keys within `slack` of it tie with it.
    level: K,
    slack: f64,
    pub(super) rounding: Rounding,
}

impl<K: Cost> Ties<K> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { level: K::ZERO, slack: 0.0, rounding: Rounding::default() }
    }

    /// The entry to expand next, of all that tie with the least key.
    #[inline(always)]
    pub(super) fn best<C: Cost>(
        &mut self,
        labels: &Labels<C>,
        frontier: &mut PriorityFrontier<K, C>,
    ) -> Result<Option<Entry<K, C>>, SearchError> {
        let best = frontier.best(labels)?;
        let Some(Entry { key, .. }) = best.filter(|_| C::TOLERANCE > 0.0) else { return Ok(best) };
        let is_new_level = key > self.level;
        self.level = if is_new_level { key } else { self.level };
        self.slack = self.rounding.allowance::<C>(self.level.as_f64());
        if is_new_level && self.slack > 0.0 && frontier.may_tie_within(self.slack) {
            frontier.tie_within(self.slack)?;
            return frontier.best(labels);
        }
        Ok(best)
    }

    /// Notes the sums behind a new `key`, and gives the key to queue: the level's, if they tie.
    #[inline]
    pub(super) fn settle<State, C: Cost>(
        &mut self,
        key: K,
        step: &Step<'_, State, C>,
        cost: C,
        estimate: C,
    ) -> K {
        if C::TOLERANCE == 0.0 {
            return key;
        }
        self.rounding.note_step(step.cost_before(), step.cost, cost);
        self.rounding.note_estimate(cost, estimate, key);
        if (key.as_f64() - self.level.as_f64()).abs() <= self.slack { self.level } else { key }
    }
}
