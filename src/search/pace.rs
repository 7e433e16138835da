//! Whether other threads would help a parallel engine.
//!
//! Waking them takes tens of microseconds, and an expansion may take anything from ten nanoseconds to a
//! second. So the search is timed, alone and with their help, and goes whichever way is quicker. The
//! clock decides only who does the work.

use std::time::Duration;

use crate::run::Instant;

/// A search that is shorter than this never wakes another thread.
const SHORTEST_SEARCH: Duration = Duration::from_millis(2);

/// In nanoseconds of one thread's work: the least that is worth sharing, the most that is shared at
/// once for each thread, and how long the search goes on alone before it thinks again.
const LEAST_ROUND: f64 = 150e3;
const MOST_ROUND: f64 = 2e6;
const STRETCH_ALONE: f64 = 100e3;

/// After this many shared rounds in a row that were no quicker, the search goes on alone until it has
/// doubled in length.
const PATIENCE: u32 = 4;

/// The timing of one search.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The count of expansions at which to think again.
    pub(super) review_at: u64,
    /// When the latest stretch began, at what count of expansions, and whether it was shared.
    stretch: Option<(Instant, u64, bool)>,
    elapsed: Duration,
    /// Nanoseconds for an expansion without help, and the count at which that is to be measured again.
    alone: f64,
    remeasure_at: u64,
    disappointments: u32,
}

impl Pace {
    #[inline]
    pub(super) fn new() -> Self {
        // Where there are no threads, there is no clock either.
        let review_at = if cfg!(target_family = "wasm") { u64::MAX } else { 32 };
        let elapsed = Duration::ZERO;
        Self { review_at, stretch: None, elapsed, alone: 0.0, remeasure_at: 0, disappointments: 0 }
    }

    /// Whether the search has run for long enough to be worth other threads, and there are any.
    pub(super) fn is_long(&self) -> bool {
        self.elapsed >= SHORTEST_SEARCH && rayon::current_num_threads() > 1
    }

    /// Ends a stretch, and begins the next. Returns how many of the `available` states to share, if any.
    pub(super) fn review(&mut self, expanded: u64, available: usize) -> Option<usize> {
        let now = Instant::now();
        if let Some((began, before, was_shared)) = self.stretch {
            self.elapsed += now - began;
            let pace = (now - began).as_nanos() as f64 / (expanded - before).max(1) as f64;
            match was_shared {
                false => self.alone = pace.max(1.0),
                true if pace < self.alone => self.disappointments = 0,
                true => self.disappointments += 1,
            }
        }
        let is_due = expanded >= self.remeasure_at;
        if is_due {
            (self.remeasure_at, self.disappointments) = (2 * expanded, 0);
        }
        let is_shared = !is_due
            && self.disappointments < PATIENCE
            && available > 1
            && available as f64 * self.alone >= LEAST_ROUND
            && self.is_long();
        let count = if is_shared {
            let each = (MOST_ROUND / self.alone).max(4.0) as usize;
            available.min(each.saturating_mul(rayon::current_num_threads()))
        } else {
            (STRETCH_ALONE / self.alone).clamp(1.0, expanded as f64) as usize
        };
        (self.stretch, self.review_at) =
            (Some((now, expanded, is_shared)), expanded + count as u64);
        is_shared.then_some(count)
    }
}
