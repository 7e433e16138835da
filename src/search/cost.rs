//! What a step may cost, and the checks on costs that every engine shares.

use std::fmt::Debug;
use std::time::Duration;

use ordered_float::OrderedFloat;

use super::{SearchError, SearchProblem};

/// The cost of a step or of a path.
///
/// It is implemented for every primitive integer and float, for `Duration`, and for
/// `OrderedFloat`. Adding a valid cost must never make a sum smaller.
///
/// ```
/// use searchwright::search::Cost;
///
/// /// Fewest changes of train first, then fewest minutes.
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Journey { changes: u8, minutes: u16 }
///
/// impl Cost for Journey {
///     const ZERO: Self = Journey { changes: 0, minutes: 0 };
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         let changes = self.changes.checked_add(other.changes)?;
///         Some(Journey { changes, minutes: self.minutes.checked_add(other.minutes)? })
///     }
///
///     fn as_f64(self) -> f64 {
///         f64::from(self.changes) * 65_536.0 + f64::from(self.minutes)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the cost of a step",
    note = "use a primitive integer or float, or implement `searchwright::search::Cost`"
)]
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of going nowhere.
    const ZERO: Self;

    /// The relative error of one sum of costs: zero for a type that never rounds. It sets how large a
    /// difference [`check`](crate::check) puts down to rounding.
    const EPSILON: f64 = f64::EPSILON;

    /// The sum, or `None` if this type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The cost as a number, which may be rounded but must never reverse the order of two costs.
    ///
    /// The frontier sorts costs roughly by this before it compares them exactly, and weighted A*
    /// multiplies it by its weight.
    fn as_f64(self) -> f64;

    /// Whether this marks a step as impassable, or a state as hopeless.
    #[inline]
    fn is_infinite(self) -> bool {
        false
    }

    /// Whether a search may use this cost: it is neither negative nor NaN.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }
}

macro_rules! integer_cost {
    ($($integer:ty),+) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const EPSILON: f64 = 0.0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn as_f64(self) -> f64 {
                self as f64
            }
        }
    )+};
}

integer_cost!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_cost {
    ($($cost:ty: $float:ty = $zero:expr;)+) => {$(
        impl Cost for $cost {
            const ZERO: Self = $zero;
            const EPSILON: f64 = <$float>::EPSILON as f64;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| !Cost::is_infinite(sum))
            }

            #[inline]
            fn as_f64(self) -> f64 {
                f64::from(<$float>::from(self))
            }

            #[inline]
            fn is_infinite(self) -> bool {
                <$float>::from(self) > <$float>::MAX
            }

            #[inline]
            fn is_valid(self) -> bool {
                <$float>::from(self) >= 0.0
            }
        }
    )+};
}

float_cost! {
    f32: f32 = 0.0;
    f64: f64 = 0.0;
    OrderedFloat<f32>: f32 = OrderedFloat(0.0);
    OrderedFloat<f64>: f64 = OrderedFloat(0.0);
}

impl Cost for Duration {
    const ZERO: Self = Duration::ZERO;
    /// A nanosecond in a second, for durations that are made from floats.
    const EPSILON: f64 = 1e-9;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }

    #[inline]
    fn as_f64(self) -> f64 {
        self.as_secs_f64()
    }
}

/// Whether a step of this cost can be taken.
#[inline(always)]
pub(super) fn is_passable(cost: impl Cost) -> Result<bool, SearchError> {
    if !cost.is_valid() {
        return Err(SearchError::InvalidCost(cost.as_f64()));
    }
    Ok(!cost.is_infinite())
}

/// The heuristic's value, or `None` if it says that no goal can be reached.
#[inline(always)]
pub(super) fn estimate<P: SearchProblem>(
    problem: &P,
    state: &P::State,
) -> Result<Option<P::Cost>, SearchError> {
    let estimate = problem.heuristic(state);
    if !estimate.is_valid() {
        return Err(SearchError::InvalidEstimate(estimate.as_f64()));
    }
    Ok((!estimate.is_infinite()).then_some(estimate))
}

/// The cost of the cheapest step from one state to the next.
#[inline]
pub(super) fn step_cost<P: SearchProblem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Result<P::Cost, SearchError> {
    let (mut found, mut cheapest) = (false, P::Cost::ZERO);
    problem.successors(from).into_iter().for_each(|(next, cost)| {
        // Which successor matches is unpredictable, so this avoids a branch.
        let better = (next == *to) & (!found | (cost < cheapest));
        cheapest = std::hint::select_unpredictable(better, cost, cheapest);
        found |= better;
    });
    if found { Ok(cheapest) } else { Err(SearchError::MissingStep) }
}

/// The cost of a path that takes the cheapest step between each pair of states.
pub(super) fn path_cost<P: SearchProblem>(
    problem: &P,
    path: &[P::State],
) -> Result<P::Cost, SearchError> {
    path.windows(2).try_fold(P::Cost::ZERO, |sum, pair| {
        sum.checked_add(step_cost(problem, &pair[0], &pair[1])?).ok_or(SearchError::Overflow)
    })
}
