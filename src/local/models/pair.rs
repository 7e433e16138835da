//! The pair of places that a swap is drawn from.

use rand::RngExt;

use crate::Rng;

/// Two different numbers below `count`, the lower first.
#[inline]
pub(super) fn random_pair(count: usize, rng: &mut Rng) -> Option<(usize, usize)> {
    let other = rng.random_range(0..count.checked_sub(1).filter(|&others| others > 0)?);
    let one = rng.random_range(0..count);
    Some(if other < one { (other, one) } else { (one, other + 1) })
}
