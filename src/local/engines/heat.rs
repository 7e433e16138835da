//! The Metropolis rule and temperatures, which annealing and tempering share.
//!
//! A *setback* is the amount by which a move worsens the score. Temperatures are only ever multiplied
//! by ratios of setbacks, so scaling a problem's scores by a power of two changes nothing in a run.

use std::f64::consts::LN_2;
use std::sync::LazyLock;

use rand::Rng as _;

use crate::Rng;
use crate::local::context::Context;
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::score::Score;

/// −ln of the middle of each 256th of the range from ½ to 1.
static LOGARITHMS: LazyLock<[f64; 256]> =
    LazyLock::new(|| std::array::from_fn(|i| -libm::log(0.5 + (i as f64 + 0.5) / 512.0)));

/// An exponential variate of mean 1, whose tail probabilities are right to 0.2%.
///
/// It is −ln(u) for a uniform u, with the exponent counted and the rest looked up. A logarithm would
/// take as long as all else in a step on a cheap problem.
#[inline]
pub(super) fn exponential(rng: &mut Rng) -> f64 {
    let bits = rng.next_u64();
    f64::from(bits.leading_zeros()) * LN_2 + LOGARITHMS[usize::from(bits as u8)]
}

/// Scores a move, and makes it if it is no worse, and otherwise with probability
/// exp(−setback / temperature). Returns the setback, if it made a worse move.
#[inline(always)]
pub(super) fn metropolis<P: LocalSearchProblem>(
    run: &mut impl Context<P>,
    change: &P::Move,
    temperature: f64,
) -> Option<f64> {
    // Drawing the tolerable setback first lets the problem give up on a move that exceeds it.
    let tolerance = temperature * exponential(run.rng());
    let current = run.score();
    let score = run.score_move(change, run.sense().worsen(current.as_f64(), tolerance))?;
    let setback = run.sense().prefers(current, score).then(|| score.distance(current));
    if setback.is_some_and(|setback| setback >= tolerance) {
        return None;
    }
    run.accept(change, score);
    setback.filter(|_| run.improves(current, score))
}

/// The temperature that is `part` of the way from `hot` to `cold`, by equal ratios.
pub(super) fn geometric(hot: f64, cold: f64, part: f64) -> f64 {
    hot * libm::pow(cold / hot, part)
}

/// Refuses a temperature that is negative or not finite.
pub(super) fn require_temperature(value: f64) -> Result<(), LocalSearchError> {
    LocalSearchError::require(
        value >= 0.0 && value.is_finite(),
        "a temperature",
        value,
        "finite and not negative",
    )
}

/// Refuses temperatures that do not fall from `hot` to `cold`.
pub(super) fn require_falling(hot: f64, cold: f64) -> Result<(), LocalSearchError> {
    require_temperature(hot)?;
    require_temperature(cold)?;
    LocalSearchError::require(cold <= hot, "the cold temperature", cold, "no more than the hot one")
}

/// Refuses temperatures that [`geometric`] cannot join.
pub(super) fn require_geometric(hot: f64, cold: f64) -> Result<(), LocalSearchError> {
    require_falling(hot, cold)?;
    LocalSearchError::require(cold > 0.0, "the cold temperature", cold, "above zero")
}
