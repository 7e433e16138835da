//! Limits on one run of a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Limits on one run of a search. The first limit reached stops the run, and a later run resumes
/// where it stopped.
///
/// Time and cancellation apply to every search. The other limits belong to one family, named by
/// `Limits`, so a limit that a search cannot honour does not compile. `Limits` is inferred.
///
/// Counts are exact. The clock and the cancel flag are read about every 100 µs, and never in the
/// middle of an expansion or an evaluation.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget<Limits> {
    pub(crate) limits: Limits,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
}

impl<Limits: Default> Budget<Limits> {
    /// A budget with no limits yet.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<Limits> Budget<Limits> {
    /// Stops the run once it has lasted this long.
    pub fn time(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Stops the run once `flag` is raised.
    pub fn cancel_on(mut self, flag: &Cancel) -> Self {
        self.cancel = Some(flag.clone());
        self
    }

    /// What [`time`](Self::time) set.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// What [`cancel_on`](Self::cancel_on) set.
    pub fn cancel_flag(&self) -> Option<&Cancel> {
        self.cancel.as_ref()
    }
}

/// A flag that stops a search from another thread or from a signal handler. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is raised.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
