//! Limits on one run of a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{clock, pulse};

/// Limits on one run of a search. The first limit reached stops the run, and a later run resumes
/// where it stopped.
///
/// Time and cancellation apply to every search. The other limits belong to one family, named by
/// `Limits`, so a limit that a search cannot honour does not compile. `Limits` is inferred.
///
/// Counts are exact. A run notices a raised flag before its next expansion or evaluation, and the end
/// of its time about half a millisecond late at most; it never stops in the middle of one.
///
/// The clock is read only if there is a time limit. The first such limit starts one helper thread for
/// the process, which is parked whenever no timed search runs. Where threads cannot be started, the
/// clock is read at every step.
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
    ///
    /// On `wasm32-unknown-unknown` this compiles only with the `wasm-bindgen` feature, which brings a clock.
    pub fn time(mut self, limit: Duration) -> Self {
        const {
            assert!(
                clock::IS_RUNNING,
                "a time limit needs a clock: turn on searchwright's `wasm-bindgen` feature, or limit expansions or evaluations"
            );
        }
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

    /// A budget with this one's time limit and cancel flag and no other limit, for a search of either
    /// family.
    pub fn time_and_cancel<Other: Default>(&self) -> Budget<Other> {
        Budget { limits: Other::default(), time: self.time, cancel: self.cancel.clone() }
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
        pulse::beat();
    }

    /// Whether the flag is raised.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
