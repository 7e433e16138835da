//! Time and cancellation during a run of one or more chains.

use std::time::Duration;

use super::pace::Pace;
use crate::run::{Instant, Meter};
use crate::{Budget, Cancel, StopReason};

/// The most work between two readings of the clock. A reading is then about 0.1% of the run.
const LONGEST_BATCH: Duration = Duration::from_micros(100);

/// A short run reads the clock about this many times, so that it still cools smoothly.
const FEWEST_BATCHES: u32 = 256;

/// Long enough to get past the first reading of the clock.
const SHORTEST_TURN: Duration = Duration::from_micros(20);

const FASTEST_GROWTH: u64 = 64;

/// The time limit and the cancel flag of one run.
#[derive(Clone, Copy)]
pub(super) struct Clock<'a> {
    /// When the run began and how long it may last.
    limit: Option<(Instant, Duration)>,
    cancel: Option<&'a Cancel>,
}

impl<'a> Clock<'a> {
    pub(super) const UNLIMITED: Self = Self { limit: None, cancel: None };

    #[inline]
    pub(super) fn start<Limits>(budget: &'a Budget<Limits>) -> Self {
        let limit = budget.time_limit().map(|time| (Instant::now(), time));
        Self { limit, cancel: budget.cancel_flag() }
    }

    pub(super) fn time_limit(&self) -> Option<Duration> {
        self.limit.map(|(_, time)| time)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.limit.is_some_and(|(began, time)| began.elapsed() >= time)
    }

    /// Why the run must stop, if it must.
    pub(super) fn interruption(&self) -> Option<StopReason> {
        let cancelled =
            self.cancel.filter(|flag| flag.is_cancelled()).map(|_| StopReason::Cancelled);
        cancelled.or_else(|| self.is_out_of_time().then_some(StopReason::Time))
    }

    /// A chain's turn, which lasts for `length` or to the end of the run. It ends with
    /// [`StopReason::Time`] either way.
    #[inline]
    pub(super) fn turn(&self, length: Option<Duration>) -> Turn<'a> {
        let run_end = self.limit.and_then(|(began, time)| began.checked_add(time));
        let length = length.map(|length| length.max(SHORTEST_TURN));
        let turn_end = length.and_then(|length| Instant::now().checked_add(length));
        let deadline = run_end.into_iter().chain(turn_end).min();
        let stage = self.time_limit().map(|time| time / FEWEST_BATCHES);
        let batch_time = stage.into_iter().chain(length).fold(LONGEST_BATCH, Duration::min);
        Turn {
            meter: Meter::until(deadline, self.cancel),
            limit: self.limit,
            can_be_cancelled: self.cancel.is_some(),
            batch_time: deadline.map(|_| batch_time),
            last_reading: None,
        }
    }
}

/// Deals out one chain's work in batches, and reads the clock between them.
///
/// The meter alone would stop a run on time. Batches make the share done advance in finer steps than
/// the meter's ticks, and keep a run punctual when busy cores make those ticks late.
pub(super) struct Turn<'a> {
    meter: Meter<'a>,
    limit: Option<(Instant, Duration)>,
    can_be_cancelled: bool,
    /// How long a batch should last; `None` if nothing needs the clock.
    batch_time: Option<Duration>,
    /// The time and the total of evaluations when the latest batch began.
    last_reading: Option<(Instant, u64)>,
}

impl Turn<'_> {
    /// A meter that comes due when this turn may have to end, unless nothing can end it.
    #[inline]
    pub(super) fn alarm(&self) -> Option<Meter<'static>> {
        (self.batch_time.is_some() || self.can_be_cancelled).then(Meter::unlimited)
    }

    /// How many evaluations, at least one, may be made before asking again, or why none may.
    #[inline]
    pub(super) fn next_batch(&mut self, pace: &mut Pace, done: u64) -> Result<u64, StopReason> {
        let Some(batch_time) = self.batch_time else {
            return self.meter.check().map(|()| u64::MAX);
        };
        let now = Instant::now();
        if let Some((began, time)) = self.limit {
            pace.note_time((now - began).div_duration_f64(time));
        }
        self.meter.check_at(Some(now))?;
        let Some((then, before)) = self.last_reading.replace((now, done)) else { return Ok(1) };
        let growth = batch_time.div_duration_f64(now - then).min(FASTEST_GROWTH as f64);
        Ok(if self.meter.must_poll() {
            1
        } else {
            (((done - before) as f64 * growth) as u64).max(1)
        })
    }
}
