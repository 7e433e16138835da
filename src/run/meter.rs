//! Keeps the clock and the cancel flag out of the inner loops.

use std::time::Instant;

use super::{Budget, Cancel, StopReason};

/// How much work a batch should hold: a clock read is then about 0.03% of the run.
const BATCH_NANOS: u64 = 100_000;

/// These bound the overrun when cheap steps are followed by dear ones.
const LARGEST_BATCH: u64 = 4096;
const FASTEST_GROWTH: u64 = 64;

/// Deals out work in batches, and looks at the clock and the cancel flag between them.
#[derive(Clone, Debug)]
pub(crate) struct Meter<'a> {
    /// When the latest batch began; `None` when there is nothing to watch.
    batch_began: Option<Instant>,
    deadline: Option<Instant>,
    cancel: Option<&'a Cancel>,
    batch: u64,
}

impl<'a> Meter<'a> {
    /// Starts the budget's clock.
    #[inline]
    pub(crate) fn start<Limits>(budget: &'a Budget<Limits>) -> Self {
        let now = (budget.time.is_some() || budget.cancel.is_some()).then(Instant::now);
        Self {
            batch_began: now,
            deadline: now.zip(budget.time).and_then(|(now, time)| now.checked_add(time)),
            cancel: budget.cancel.as_ref(),
            batch: 0,
        }
    }

    /// How many units of work (at least one) may be done before asking again, or why none may.
    #[inline]
    pub(crate) fn next_batch(&mut self) -> Result<u64, StopReason> {
        let Some(began) = self.batch_began else {
            return Ok(u64::MAX);
        };
        if self.cancel.is_some_and(Cancel::is_cancelled) {
            return Err(StopReason::Cancelled);
        }
        let now = if self.batch == 0 { began } else { Instant::now() };
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(StopReason::Time);
        }
        let fitting = self.batch * BATCH_NANOS / ((now - began).as_nanos() as u64).max(1);
        self.batch = fitting.min(FASTEST_GROWTH * self.batch).clamp(1, LARGEST_BATCH);
        self.batch_began = Some(now);
        Ok(self.batch)
    }
}
