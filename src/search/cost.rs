//! What a step may cost.

use std::fmt::Debug;
use std::time::Duration;

use ordered_float::OrderedFloat;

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
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of going nowhere.
    const ZERO: Self;

    /// The relative error of one sum of costs: zero for a type that never rounds. It sets how large a
    /// difference [`check`](crate::check) puts down to rounding.
    const EPSILON: f64 = f64::EPSILON;

    /// The largest relative difference between two costs that a search may put down to rounding:
    /// 10⁻¹⁰ for `f64` and 10⁻⁴ for `f32`. For every other type it is zero, and costs compare exactly.
    ///
    /// Two sums that differ only by the order of their terms must tie, or A* would expand a plain
    /// 8-way grid hundreds of times over. The allowance is no more than the sums made so far can have
    /// rounded by, so it is a few [`EPSILON`](Self::EPSILON)s on short paths and nothing while every sum
    /// is exact. A path that A* or IDA* finds costs at most this share more than the cheapest, for each
    /// state of that path at which such a tie is broken. Dijkstra's algorithm compares exactly.
    const TOLERANCE: f64 = 0.0;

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

    /// By how much two sums near `size`, of up to this many `terms` each, may differ and still tie.
    #[inline]
    fn rounding(size: f64, terms: f64) -> f64 {
        size * Self::TOLERANCE.min(terms * Self::EPSILON)
    }

    /// Whether this sum of up to so many `terms` is over `limit` by more than [rounding](Self::TOLERANCE).
    #[inline]
    fn exceeds(self, limit: Self, terms: u64) -> bool {
        if Self::TOLERANCE == 0.0 {
            return self > limit;
        }
        // The limit and the estimate have been rounded a few times too.
        self.as_f64() > limit.as_f64() + Self::rounding(limit.as_f64(), terms as f64 + 4.0)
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
    ($($cost:ty: $float:ty = $zero:expr, $tolerance:expr;)+) => {$(
        impl Cost for $cost {
            const ZERO: Self = $zero;
            const EPSILON: f64 = <$float>::EPSILON as f64;
            const TOLERANCE: f64 = $tolerance;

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
    f32: f32 = 0.0, 1e-4;
    f64: f64 = 0.0, 1e-10;
    OrderedFloat<f32>: f32 = OrderedFloat(0.0), 1e-4;
    OrderedFloat<f64>: f64 = OrderedFloat(0.0), 1e-10;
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
