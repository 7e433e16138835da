//! What a state may score, and which of two scores is better.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::time::Duration;

use ordered_float::OrderedFloat;

use super::error::LocalSearchError;

/// The score of a state.
///
/// It is implemented for every primitive integer and float, for `Duration`, and for `OrderedFloat`.
/// Engines compare scores with `PartialOrd`, so large integers lose nothing. An infinitely bad score
/// means infeasible; NaN or an infinitely good score is an error.
///
/// ```
/// use searchwright::local::Score;
///
/// /// Fewest clashes first, then fewest idle hours, of which there are under 100.
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Timetable { clashes: u32, idle_hours: u32 }
///
/// impl Score for Timetable {
///     const EPSILON: f64 = 0.0;
///
///     fn as_f64(self) -> f64 {
///         f64::from(self.clashes) * 100.0 + f64::from(self.idle_hours)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a score",
    note = "use a primitive integer or float, or implement `searchwright::local::Score`"
)]
pub trait Score: Copy + PartialOrd + Debug {
    /// The relative error of one sum of scores: zero for a type that never rounds. It sets how closely
    /// a score that is built move by move must match the full one.
    const EPSILON: f64 = f64::EPSILON;

    /// The score as a number, which may be rounded but must never reverse the order of two scores.
    fn as_f64(self) -> f64;

    /// How far apart two scores are. Temperatures are in this unit.
    #[inline]
    fn distance(self, other: Self) -> f64 {
        (self.as_f64() - other.as_f64()).abs()
    }
}

macro_rules! integer_score {
    ($($integer:ty),+) => {$(
        impl Score for $integer {
            const EPSILON: f64 = 0.0;

            #[inline]
            fn as_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn distance(self, other: Self) -> f64 {
                self.abs_diff(other) as f64
            }
        }
    )+};
}

integer_score!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_score {
    ($($float:ty),+) => {$(
        impl Score for $float {
            const EPSILON: f64 = <$float>::EPSILON as f64;

            #[inline]
            fn as_f64(self) -> f64 {
                f64::from(self)
            }
        }

        impl Score for OrderedFloat<$float> {
            const EPSILON: f64 = <$float as Score>::EPSILON;

            #[inline]
            fn as_f64(self) -> f64 {
                f64::from(self.0)
            }
        }
    )+};
}

float_score!(f32, f64);

impl Score for Duration {
    const EPSILON: f64 = 0.0;

    #[inline]
    fn as_f64(self) -> f64 {
        self.as_secs_f64()
    }
}

/// Whether low or high scores are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Sense {
    /// Lower is better.
    Minimize,
    /// Higher is better.
    Maximize,
}

impl Sense {
    /// Whether `score` is strictly better than `other`.
    #[inline]
    pub fn prefers<S: PartialOrd>(self, score: S, other: S) -> bool {
        match self {
            Self::Minimize => score < other,
            Self::Maximize => score > other,
        }
    }

    /// Orders the better score first.
    #[inline]
    pub fn rank<S: PartialOrd + Copy>(self, score: S, other: S) -> Ordering {
        self.prefers(other, score).cmp(&self.prefers(score, other))
    }

    /// `score`, made worse by `amount`.
    #[inline]
    pub fn worsen(self, score: f64, amount: f64) -> f64 {
        match self {
            Self::Minimize => score + amount,
            Self::Maximize => score - amount,
        }
    }

    /// The infinity that every score beats.
    #[inline]
    pub fn worst(self) -> f64 {
        self.worsen(0.0, f64::INFINITY)
    }

    /// Lets a finite score through, and turns an infinitely bad one into `None`.
    #[inline]
    pub(crate) fn validate<S: Score>(
        self,
        score: Option<S>,
    ) -> Result<Option<S>, LocalSearchError> {
        match score.map(S::as_f64) {
            Some(value) if S::EPSILON == 0.0 || value.is_finite() => Ok(score),
            Some(value) if value != self.worst() => Err(LocalSearchError::InvalidScore(value)),
            _ => Ok(None),
        }
    }
}
