//! Makes a best-first search with float costs go as it would with integers.
//!
//! Two paths with the same steps in another order have sums that differ in their last digits. Left
//! alone, those digits decide the order of states that should tie, and reopen states for no gain. So
//! keys that differ by no more than rounding can explain are made equal, and such a difference reopens
//! nothing. With a cost that has no [`TOLERANCE`](Cost::TOLERANCE), all of this compiles to nothing.

use crate::search::parts::{Entry, Labels, PriorityFrontier, Step};
use crate::search::{Cost, SearchError};

/// What a search with keys `K` has learnt about its rounding.
#[derive(Debug)]
pub(super) struct Rounding<K> {
    /// The greatest key that has been the least. Keys within `slack` of it tie with it.
    level: K,
    slack: f64,
    /// The `EPSILON`s of error that a sum could hold, by the count of sums that have rounded at all.
    errors: f64,
    /// The cheapest step that costs anything, which bounds the number of steps in a sum.
    least_step: f64,
}

/// A rounded sum is worth this many `EPSILON`s of error, since its terms are probably rounded too.
const ERRORS_PER_SUM: f64 = 4.0;

impl<K: Cost> Rounding<K> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { level: K::ZERO, slack: 0.0, errors: 0.0, least_step: f64::INFINITY }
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
        self.slack = self.allowance::<C>(self.level.as_f64());
        if is_new_level && self.slack > 0.0 {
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
        let [before, step] = [step.cost_before(), step.cost].map(C::as_f64);
        let has_rounded = |sum: f64, a: f64, b: f64| (sum - a != b) | (sum - b != a);
        self.errors += ERRORS_PER_SUM * f64::from(has_rounded(cost.as_f64(), before, step));
        if self.errors == 0.0 && has_rounded(key.as_f64(), cost.as_f64(), estimate.as_f64()) {
            self.errors = ERRORS_PER_SUM;
        }
        if step > 0.0 && step < self.least_step {
            self.least_step = step;
        }
        if (key.as_f64() - self.level.as_f64()).abs() <= self.slack { self.level } else { key }
    }

    /// Whether rounding can explain why `cost` is below the `known` one.
    #[inline]
    pub(super) fn explains<C: Cost>(&self, cost: C, known: C) -> bool {
        C::TOLERANCE > 0.0 && known.as_f64() - cost.as_f64() <= self.allowance::<C>(known.as_f64())
    }

    /// By how much two sums of this size can differ through rounding.
    #[inline]
    fn allowance<C: Cost>(&self, size: f64) -> f64 {
        C::rounding(size, self.errors.min(size / self.least_step + ERRORS_PER_SUM))
    }
}
