//! Annealing's temperature over a run.

use crate::local::LocalSearchError;
use crate::local::heat::{
    Probe, Thermometer, geometric, require_falling, require_geometric, require_temperature,
};
use crate::local::limits::Horizon;

/// The temperature changes this many times in one cooling.
const STAGES: u64 = 128;

/// The stage from which automatic cooling polishes the best state at temperature zero.
const QUENCH: u64 = STAGES - 2;

/// Automatic cooling aims at the temperature at which a stage accepts only this many setbacks...
const FROZEN_COUNT: f64 = 8.0;

/// ...or, in a short stage, this share of its moves.
const FROZEN_SHARE: f64 = 0.002;

/// How [`Anneal`](super::Anneal)'s temperature falls. Temperatures are in units of score: at
/// temperature t, a move that is worse by t is made 37% of the time. A cooling has 128 stages, each at
/// one temperature.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Schedule {
    /// Temperatures found from the problem, at any scale of score.
    ///
    /// The first stage descends, and measures how much worse the other moves are; that sets the
    /// starting temperature. Each later stage estimates the temperature at which the search would
    /// freeze, and cools by the ratio that would reach it on time. The last two polish the best state.
    #[default]
    Automatic,
    /// From `hot` to `cold` by equal ratios.
    Geometric {
        /// The first temperature.
        hot: f64,
        /// The last temperature, above zero.
        cold: f64,
    },
    /// From `hot` to `cold` by equal differences.
    Linear {
        /// The first temperature.
        hot: f64,
        /// The last temperature.
        cold: f64,
    },
    /// One temperature throughout. At zero, only moves that are no worse are made.
    Constant(f64),
    /// The temperature as a function of progress, which runs from 0 to 1.
    Custom(fn(f64) -> f64),
}

/// Where a chain is in its schedule.
#[derive(Debug)]
pub struct Cooling {
    schedule: Schedule,
    /// `None` while the probe looks for the first one.
    pub(super) temperature: Option<f64>,
    /// The total of evaluations at which the stage may have changed.
    pub(super) review_at: u64,
    pub(super) probe: Probe,
    pub(super) thermometer: Thermometer,
    horizon: Horizon,
    /// The stage and the total of evaluations from which the rest is spread over the horizon.
    origin: (u64, u64),
    /// The present stage and the total at which it began; `None` before a cooling's first stage.
    stage: Option<(u64, u64)>,
}

impl Cooling {
    pub(super) fn new(schedule: Schedule) -> Result<Self, LocalSearchError> {
        match schedule {
            Schedule::Geometric { hot, cold } => require_geometric(hot, cold)?,
            Schedule::Linear { hot, cold } => require_falling(hot, cold)?,
            Schedule::Constant(temperature) => require_temperature(temperature)?,
            Schedule::Automatic | Schedule::Custom(_) => {}
        }
        Ok(Self {
            schedule,
            temperature: None,
            review_at: 0,
            probe: Probe::default(),
            thermometer: Thermometer::new(),
            horizon: Horizon::Total(0),
            origin: (0, 0),
            stage: None,
        })
    }

    /// Spreads what is left of the cooling over `horizon`, or a new cooling if nothing is left.
    pub(super) fn plan(&mut self, horizon: Horizon, evaluations: u64) {
        if horizon != self.horizon {
            if self.stage_due(evaluations) >= QUENCH {
                self.stage = None;
            }
            self.origin = (self.stage.map_or(0, |(stage, _)| stage), evaluations);
            (self.horizon, self.review_at) = (horizon, 0);
        } else if let Horizon::Clock(..) = horizon {
            self.review_at = 0;
        }
    }

    /// Moves on to the stage that is due. Returns whether to go back to the best state.
    #[cold]
    pub(super) fn review(&mut self, evaluations: u64) -> Result<bool, LocalSearchError> {
        if matches!(self.horizon, Horizon::Stall(_)) && self.stage_due(evaluations) >= STAGES {
            (self.stage, self.origin) = (None, (0, evaluations));
        }
        let due = self.stage_due(evaluations).min(STAGES - 1);
        self.review_at = self.end_of(due);
        let last = self.stage;
        if last.is_some_and(|(stage, _)| stage == due) {
            return Ok(false);
        }
        self.stage = Some((due, evaluations));
        let progress = due as f64 / (STAGES - 1) as f64;
        self.temperature = match self.schedule {
            Schedule::Automatic if due >= QUENCH => {
                self.temperature = Some(0.0);
                return Ok(last.is_some_and(|(stage, _)| stage < QUENCH));
            }
            Schedule::Automatic => self.automatic(last, due, evaluations),
            Schedule::Geometric { hot, cold } => Some(geometric(hot, cold, progress)),
            Schedule::Linear { hot, cold } => Some(hot + (cold - hot) * progress),
            Schedule::Constant(temperature) => Some(temperature),
            Schedule::Custom(temperature) => Some(temperature(progress)),
        };
        self.temperature.map_or(Ok(()), require_temperature).map(|()| false)
    }

    fn automatic(&mut self, last: Option<(u64, u64)>, due: u64, evaluations: u64) -> Option<f64> {
        let Some(((stage, began), temperature)) = last.zip(self.temperature) else {
            self.thermometer = Thermometer::new();
            // The later it gets, the fewer measurements will do.
            return self.probe.hot(16_u64.saturating_sub(due).max(1));
        };
        let wanted = FROZEN_COUNT.min(FROZEN_SHARE * (evaluations - began) as f64);
        let part = (due - stage) as f64 / (QUENCH - stage) as f64;
        Some(temperature * libm::exp2(-part * self.thermometer.octaves_to_freeze(wanted)))
    }

    /// The number of evaluations that the stages from the origin are spread over, unless time is.
    fn span(&self) -> u64 {
        match self.horizon {
            Horizon::Stall(length) => length,
            horizon => horizon.last().saturating_sub(self.origin.1),
        }
    }

    /// The stage that the horizon calls for; `STAGES` or more once it has passed.
    fn stage_due(&self, evaluations: u64) -> u64 {
        let (done, span) = match self.horizon {
            Horizon::Clock(began, time) => (began.elapsed().as_nanos(), time.as_nanos()),
            _ => (u128::from(evaluations - self.origin.1), u128::from(self.span())),
        };
        let stages = (u128::from(STAGES - self.origin.0) * done.min(span)).checked_div(span);
        stages.map_or(STAGES, |stages| self.origin.0 + stages as u64)
    }

    /// The total of evaluations at which `stage` gives way to the next.
    fn end_of(&self, stage: u64) -> u64 {
        let (first, began) = self.origin;
        let scaled = u128::from(stage + 1 - first) * u128::from(self.span());
        began.saturating_add(scaled.div_ceil(u128::from(STAGES - first)) as u64)
    }
}
