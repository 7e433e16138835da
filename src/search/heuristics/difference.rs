//! The arithmetic that landmarks need from a cost.

use std::time::Duration;

use ordered_float::OrderedFloat;

use crate::search::Cost;

/// A cost that can be subtracted, as [`Landmarks`](super::Landmarks) need. Every built-in cost is one.
#[diagnostic::on_unimplemented(
    message = "landmarks subtract costs, and `{Self}` cannot be subtracted",
    note = "implement `searchwright::search::Difference` for it"
)]
pub trait Difference: Cost {
    /// `self - other`, or zero if that would be negative. Neither is negative or infinite.
    fn excess_over(self, other: Self) -> Self;

    /// As [`checked_add`](Cost::checked_add), but a type that rounds must round down. Otherwise the
    /// difference of two long distances could exceed the short way between their ends.
    #[inline]
    fn add_rounding_down(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }
}

macro_rules! exact_difference {
    ($($cost:ty),+) => {$(
        impl Difference for $cost {
            #[inline]
            fn excess_over(self, other: Self) -> Self {
                if self > other { self - other } else { <Self as Cost>::ZERO }
            }
        }
    )+};
}

exact_difference!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, Duration);

macro_rules! float_difference {
    ($($float:ty),+) => {$(
        impl Difference for $float {
            #[inline]
            fn excess_over(self, other: Self) -> Self {
                if self > other { self - other } else { 0.0 }
            }

            #[inline]
            fn add_rounding_down(self, other: Self) -> Option<Self> {
                let sum = Cost::checked_add(self, other)?;
                // Taking the larger term from the sum is exact, so it shows which way that rounded.
                Some(if sum - self.max(other) > self.min(other) { sum.next_down() } else { sum })
            }
        }

        impl Difference for OrderedFloat<$float> {
            #[inline]
            fn excess_over(self, other: Self) -> Self {
                Self(self.0.excess_over(other.0))
            }

            #[inline]
            fn add_rounding_down(self, other: Self) -> Option<Self> {
                self.0.add_rounding_down(other.0).map(Self)
            }
        }
    )+};
}

float_difference!(f32, f64);
