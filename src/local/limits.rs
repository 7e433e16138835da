//! The limits of a budget that are particular to local search.

use std::time::Duration;

use super::error::{LocalSearchError, require_some};
use super::score::Score;
use crate::Budget;

/// Marks a [`Budget`] as one for a local search with scores of type `S`.
#[derive(Clone, Copy, Debug)]
pub struct LocalLimits<S> {
    pub(super) evaluations: Option<u64>,
    pub(super) stall: Option<u64>,
    pub(super) target: Option<S>,
}

impl<S> Default for LocalLimits<S> {
    fn default() -> Self {
        Self { evaluations: None, stall: None, target: None }
    }
}

impl<S> Budget<LocalLimits<S>> {
    /// Local search: stops after exactly this many more evaluations. Scoring the start is one.
    pub fn evaluations(mut self, limit: u64) -> Self {
        self.limits.evaluations = Some(limit);
        self
    }

    /// Local search: stops after this many evaluations in a row that do not improve the best score.
    ///
    /// If evaluations or time are limited too, annealing does not count those made while it is hot.
    pub fn stall(mut self, limit: u64) -> Self {
        self.limits.stall = Some(limit);
        self
    }

    /// Local search: stops once the best score is this good or better.
    ///
    /// A target may be out of reach, so on its own it does not lift an engine's default length.
    /// Annealing cools over the whole budget, so it reaches a good target only late in it.
    pub fn target(mut self, score: S) -> Self {
        self.limits.target = Some(score);
        self
    }

    /// What [`evaluations`](Self::evaluations) set.
    pub fn evaluation_limit(&self) -> Option<u64> {
        self.limits.evaluations
    }

    /// What [`stall`](Self::stall) set.
    pub fn stall_limit(&self) -> Option<u64> {
        self.limits.stall
    }

    /// What [`target`](Self::target) set.
    pub fn target_score(&self) -> Option<&S> {
        self.limits.target.as_ref()
    }

    /// Whether evaluations, time or stalling are limited, so that an engine's default length does not
    /// apply.
    pub fn sets_length(&self) -> bool {
        self.limits.evaluations.is_some() || self.limits.stall.is_some() || self.time.is_some()
    }

    /// What is left after this many evaluations and this much time. The other limits stay.
    ///
    /// With [`part`](Self::part), this shares one budget among several searches:
    ///
    /// ```
    /// use std::time::Duration;
    /// use searchwright::Budget;
    ///
    /// let whole = Budget::new().evaluations(1_000).time(Duration::from_secs(9)).target(0);
    /// let next = whole.clone().after(200, Duration::from_secs(1)).part(0.25);
    /// assert_eq!(next.evaluation_limit(), Some(200));
    /// assert_eq!(next.time_limit(), Some(Duration::from_secs(2)));
    /// assert_eq!(whole.share_spent(200, Duration::from_secs(1)), Some(0.2));
    /// assert_eq!(whole.map_target(f64::from).target_score(), Some(&0.0));
    /// ```
    pub fn after(mut self, evaluations: u64, elapsed: Duration) -> Self {
        self.limits.evaluations =
            self.limits.evaluations.map(|all| all.saturating_sub(evaluations));
        self.time = self.time.map(|all| all.saturating_sub(elapsed));
        self
    }

    /// This share of the evaluations, rounded down, and of the time. The other limits stay. A share
    /// of 1 or more is the whole, and one below 0 is nothing.
    pub fn part(mut self, share: f64) -> Self {
        if share < 1.0 {
            let share = share.max(0.0);
            self.limits.evaluations =
                self.limits.evaluations.map(|all| (all as f64 * share) as u64);
            self.time = self.time.map(|all| all.mul_f64(share));
        }
        self
    }

    /// How much of the budget this many evaluations and this much time use up, from 0 to 1, by the
    /// nearer of the two limits. `None` if it has neither.
    pub fn share_spent(&self, evaluations: u64, elapsed: Duration) -> Option<f64> {
        let counted = self.limits.evaluations.map(|all| evaluations as f64 / all as f64);
        let timed = self.time.map(|all| elapsed.div_duration_f64(all));
        // `min` also turns the NaN of an empty budget into 1.
        counted.into_iter().chain(timed).map(|share| share.min(1.0)).reduce(f64::max)
    }

    /// The same limits for a search with another type of score, to which `convert` takes the target.
    pub fn map_target<T>(self, convert: impl FnOnce(S) -> T) -> Budget<LocalLimits<T>> {
        let LocalLimits { evaluations, stall, target } = self.limits;
        let limits = LocalLimits { evaluations, stall, target: target.map(convert) };
        Budget { limits, time: self.time, cancel: self.cancel }
    }
}

impl<S: Score> LocalLimits<S> {
    /// Checks the limits for a search that has made `done` evaluations.
    pub(super) fn validate(&self, done: u64) -> Result<(), LocalSearchError> {
        let target = self.target.map_or(0.0, S::as_f64);
        LocalSearchError::require(!target.is_nan(), "the target", target, "a number")?;
        match self.evaluations {
            Some(limit) if done == 0 => require_some("the first budget of evaluations", limit),
            _ => Ok(()),
        }
    }
}
