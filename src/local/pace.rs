//! How far a chain is through its run, which is what annealing cools by.

/// A run that is interrupted later than this counts as finished, so the next one begins afresh.
const NEARLY_DONE: f64 = 0.98;

/// Where evaluations are limited too, this much of the time passes before the clock has a say. A
/// hiccup at the start then cannot change a run whose time limit is far off.
const CLOCK_DELAY: f64 = 1.0 / 32.0;

/// What a run's progress is measured against.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Horizon {
    /// A total of evaluations.
    Total(u64),
    /// The clock, or this total of evaluations if that is nearer.
    Timed(u64),
    /// No end is known, but this many evaluations without progress end the run.
    Stall(u64),
}

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pace {
    horizon: Horizon,
    /// The total of evaluations and the share from which the rest is spread over the horizon.
    first: u64,
    origin: f64,
    /// The share that one evaluation adds.
    step: f64,
    /// The share by the clock, when that was last read.
    timed: f64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self { horizon: Horizon::Total(0), first: 0, origin: 0.0, step: 0.0, timed: 0.0 }
    }

    /// Spreads what is left of an interrupted run over `horizon`, or else a new run.
    pub(super) fn aim_at(&mut self, horizon: Horizon, evaluations: u64) {
        if horizon == self.horizon && !matches!(horizon, Horizon::Timed(_)) {
            return;
        }
        let reached = Some(self.share(evaluations)).filter(|&share| share < NEARLY_DONE);
        let (origin, length) = match horizon {
            Horizon::Stall(length) => (0.0, length),
            Horizon::Total(last) | Horizon::Timed(last) => {
                (reached.unwrap_or(0.0), last.saturating_sub(evaluations))
            }
        };
        if length > 0 {
            let step = (1.0 - origin) / length as f64;
            *self = Self { horizon, first: evaluations, origin, step, timed: 0.0 };
        }
    }

    /// Notes that this share of the run's time has passed.
    pub(super) fn note_time(&mut self, share: f64) {
        if let Horizon::Timed(last) = self.horizon
            && (last == u64::MAX || share >= CLOCK_DELAY)
        {
            self.timed = self.origin + (1.0 - self.origin) * share.min(1.0);
        }
    }

    /// Whether only stalling ends the run.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self.horizon, Horizon::Stall(_))
    }

    /// The share done at this total of evaluations.
    #[inline]
    pub(super) fn share(&self, evaluations: u64) -> f64 {
        self.counted(evaluations).max(self.timed).min(1.0)
    }

    /// How many more evaluations, at least one, are sure not to go past `share`.
    #[inline]
    pub(super) fn evaluations_to(&self, share: f64, evaluations: u64) -> u64 {
        (((share.min(1.0) - self.counted(evaluations)) / self.step) as u64).max(1)
    }

    #[inline]
    fn counted(&self, evaluations: u64) -> f64 {
        let done = match self.horizon {
            Horizon::Stall(length) => (evaluations - self.first) % length,
            _ => evaluations - self.first,
        };
        self.origin + self.step * done as f64
    }
}
