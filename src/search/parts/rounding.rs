//! How far the sums of one search can have rounded.

use crate::search::Cost;

/// A rounded sum is worth this many `EPSILON`s of error, since its terms are probably rounded too.
const ERRORS_PER_SUM: f64 = 4.0;

/// Tells which sums tie: those that differ by no more than the sums so far can have rounded by.
///
/// With a cost that has no [`TOLERANCE`](Cost::TOLERANCE), it compiles to exact comparison.
#[derive(Debug)]
pub struct Rounding {
    /// The `EPSILON`s of error that a sum could hold, by the count of sums that have rounded at all.
    errors: f64,
    /// The cheapest step that costs anything, which bounds the number of steps in a sum.
    least_step: f64,
}

impl Default for Rounding {
    #[inline]
    fn default() -> Self {
        Self { errors: 0.0, least_step: f64::INFINITY }
    }
}

impl Rounding {
    /// Notes that a `step` has been added to the cost `before` it, to make `sum`.
    #[inline]
    pub fn note_step<C: Cost>(&mut self, before: C, step: C, sum: C) {
        if C::TOLERANCE > 0.0 {
            self.errors += ERRORS_PER_SUM * f64::from(has_rounded(before, step, sum.as_f64()));
            if step > C::ZERO && step.as_f64() < self.least_step {
                self.least_step = step.as_f64();
            }
        }
    }

    /// Notes that an `estimate` has been added to a `cost`, to make `key`. Nothing more is added to a
    /// key, so its error does not build up.
    #[inline]
    pub fn note_estimate<C: Cost>(&mut self, cost: C, estimate: C, key: impl Cost) {
        if C::TOLERANCE > 0.0 && self.errors == 0.0 && has_rounded(cost, estimate, key.as_f64()) {
            self.errors = ERRORS_PER_SUM;
        }
    }

    /// Whether one sum is greater than another by more than rounding can explain.
    #[inline]
    pub fn exceeds<C: Cost>(&self, one: C, other: C) -> bool {
        one > other && !self.explains(other, one)
    }

    /// Whether rounding can explain why `cost` is below the `known` one.
    #[inline]
    pub fn explains<C: Cost>(&self, cost: C, known: C) -> bool {
        C::TOLERANCE > 0.0 && known.as_f64() - cost.as_f64() <= self.allowance::<C>(known.as_f64())
    }

    /// By how much two sums of this size can differ through rounding.
    #[inline]
    pub fn allowance<C: Cost>(&self, size: f64) -> f64 {
        C::rounding(size, self.errors.min(size / self.least_step + ERRORS_PER_SUM))
    }
}

#[inline]
fn has_rounded<C: Cost>(one: C, other: C, sum: f64) -> bool {
    (sum - one.as_f64() != other.as_f64()) | (sum - other.as_f64() != one.as_f64())
}
