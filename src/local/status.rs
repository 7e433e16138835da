//! A view of a search in progress.

use std::time::Duration;

use super::report::Stats;
use crate::run::Instant;

/// How a search stands, as shown to [`Observer::status`](super::Observer::status).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status<S> {
    /// The best score so far; `None` before the first feasible state.
    pub best: Option<S>,
    /// The score of the current state. Of several chains, it is that of the one with the best score.
    pub current: Option<S>,
    /// That chain's temperature, if its engine has one.
    pub temperature: Option<f64>,
    /// How much of the run is done, from 0 to 1: see [`Context::share_done`](super::Context::share_done).
    pub share_done: f64,
    /// The time since this run began.
    pub elapsed: Duration,
    /// The work done since the search began.
    pub stats: Stats,
}

/// When an observer next wants a [`Status`]. It reads the clock only if the observer ever does.
#[derive(Debug, Default)]
pub(super) struct Reminder {
    began: Option<Instant>,
    /// The elapsed time at which the next status is due.
    due: Option<Duration>,
}

impl Reminder {
    /// Passes the elapsed time to `show`, which says how long to wait before the next time.
    #[inline]
    pub(super) fn show(&mut self, show: impl FnOnce(Duration) -> Option<Duration>) {
        let elapsed = self.began.map_or(Duration::ZERO, |began| began.elapsed());
        self.due = show(elapsed)
            .map(|wait| self.began.get_or_insert_with(Instant::now).elapsed().saturating_add(wait));
    }

    /// How long until the next status, if one is wanted.
    #[inline]
    pub(super) fn wait(&self) -> Option<Duration> {
        Some(self.due?.saturating_sub(self.began?.elapsed()))
    }
}
