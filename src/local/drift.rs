//! Keeps rounding from misleading a search whose float scores are built move by move.
//!
//! A sum of changes goes wrong in two ways. After a huge score, a small one has no digits left; such
//! a score is found in full instead. And when the terms inside a change cancel, a circle of neutral
//! moves can seem to improve for ever; so the current state is scored in full now and then, and what
//! the sum has gained on it sets a size below which a gain is noise. Exact scores need none of this.

use std::cell::Cell;

use super::error::LocalSearchError;
use super::score::Score;

/// Scores built move by move count as equal within this many roundings.
const ROUNDINGS: f64 = 8.0;

/// A sum of changes may drift by this share of the largest score. More is a wrong change.
const DRIFT: f64 = 1e-5;

/// The moves before the first routine full scoring. The interval then doubles.
const FIRST_INTERVAL: u64 = 64;

/// What has happened to one state's score since it was last found in full.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Unverified {
    moves: u64,
    /// The largest size that it has had.
    peak: f64,
}

impl Unverified {
    pub(super) fn new(score: impl Score) -> Self {
        Self { moves: 0, peak: score.as_f64().abs() }
    }

    /// Whether rounding at the peak has taken more than half the digits of `score`.
    #[inline]
    pub(super) fn swamps<S: Score>(&self, score: S) -> bool {
        score.as_f64().abs() < self.peak * S::EPSILON.sqrt()
    }
}

/// What a chain knows of its problem's rounding.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Drift {
    /// Set once the problem builds on the current score.
    pub(super) is_incremental: Cell<bool>,
    /// The largest size of any score so far, if scores round.
    pub(super) magnitude: f64,
    /// A gain no larger than this is taken for rounding.
    noise: f64,
    interval: u64,
}

impl Drift {
    pub(super) fn new(start: impl Score) -> Self {
        let magnitude = start.as_f64().abs();
        Self { is_incremental: Cell::new(false), magnitude, noise: 0.0, interval: FIRST_INTERVAL }
    }

    /// Whether errors can build up in scores of this type.
    #[inline]
    pub(super) fn affects<S: Score>(&self) -> bool {
        S::EPSILON > 0.0 && self.is_incremental.get()
    }

    /// Whether two unequal scores differ by more than rounding can explain.
    #[inline]
    pub(super) fn tells_apart<S: Score>(&self, score: S, other: S) -> bool {
        !self.affects::<S>()
            || score.distance(other) > ROUNDINGS * S::EPSILON * other.as_f64().abs() + self.noise
    }

    /// Whether `score`, found in full, might turn out to be as good as `other`.
    #[inline]
    pub(super) fn may_equal<S: Score>(&self, score: S, other: S) -> bool {
        self.affects::<S>() && score.distance(other) <= S::EPSILON.sqrt() * other.as_f64().abs()
    }

    /// Notes a move to `score`, and returns whether that should now be found in full.
    #[inline]
    pub(super) fn note_move(&self, unverified: &mut Unverified, score: impl Score) -> bool {
        unverified.moves += 1;
        unverified.peak = unverified.peak.max(score.as_f64().abs());
        unverified.moves >= self.interval || unverified.swamps(score)
    }

    /// Learns from how far a sum of changes has strayed from the full score.
    pub(super) fn learn<S: Score>(&mut self, Unverified { moves, peak }: Unverified, error: f64) {
        let per_move = error / moves as f64;
        if moves >= self.interval {
            self.interval = self.interval.saturating_mul(2);
            if per_move > ROUNDINGS * S::EPSILON * peak {
                self.noise = self.noise.max(ROUNDINGS * per_move);
            }
        }
    }

    /// The full score of a state, unless rounding cannot explain how it differs from `sum`, the score
    /// that this many moves added up to.
    pub(super) fn verify<S: Score>(
        &self,
        sum: S,
        full: Option<S>,
        moves: u64,
    ) -> Result<S, LocalSearchError> {
        let roundings = ROUNDINGS * S::EPSILON * (moves as f64).sqrt();
        // Scores that are all near zero say nothing of the size of their terms.
        let allowed = (DRIFT.max(roundings) * self.magnitude).max(S::EPSILON.sqrt());
        let is_right = |&full: &S| full == sum || S::EPSILON > 0.0 && full.distance(sum) <= allowed;
        full.filter(is_right).ok_or(LocalSearchError::InconsistentScore)
    }
}
