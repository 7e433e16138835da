//! How annealing's temperature falls over a run.

use std::fmt;

use super::heat::{geometric, require_falling, require_geometric, require_temperature};
use crate::local::error::LocalSearchError;

/// How [`Anneal`](super::Anneal)'s temperature falls. Temperatures are in units of score: at
/// temperature t, a move that is worse by t is made 37% of the time. A cooling has 128 stages, each at
/// one temperature.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub enum Schedule {
    /// Temperatures found from the problem, at any scale of score.
    ///
    /// A quick trial cooling, usually a few percent of the run, shows at which temperatures the score
    /// really falls. The main cooling spends its time on those, and passes over the rest, such as the
    /// range between a huge penalty and the costs beneath it. The last two stages polish the best state.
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

impl Schedule {
    /// Refuses temperatures that are out of range.
    pub(super) fn validate(self) -> Result<(), LocalSearchError> {
        match self {
            Self::Geometric { hot, cold } => require_geometric(hot, cold),
            Self::Linear { hot, cold } => require_falling(hot, cold),
            Self::Constant(temperature) => require_temperature(temperature),
            Self::Automatic | Self::Custom(_) => Ok(()),
        }
    }

    /// The temperature at this progress, unless it has to be found from the problem.
    pub(super) fn temperature(self, progress: f64) -> Option<f64> {
        match self {
            Self::Automatic => None,
            Self::Geometric { hot, cold } => Some(geometric(hot, cold, progress)),
            Self::Linear { hot, cold } => Some(hot + (cold - hot) * progress),
            Self::Constant(temperature) => Some(temperature),
            Self::Custom(temperature) => Some(temperature(progress)),
        }
    }
}

/// Leaves out a function's address, which differs between processes: a checkpoint records this text.
impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Automatic => write!(f, "Automatic"),
            Self::Geometric { hot, cold } => {
                write!(f, "Geometric {{ hot: {hot:?}, cold: {cold:?} }}")
            }
            Self::Linear { hot, cold } => write!(f, "Linear {{ hot: {hot:?}, cold: {cold:?} }}"),
            Self::Constant(temperature) => write!(f, "Constant({temperature:?})"),
            Self::Custom(_) => write!(f, "Custom(..)"),
        }
    }
}
