//! The Metropolis rule, and finding temperatures from the problem. Annealing and tempering share both.
//!
//! A *setback* is the amount by which a move worsens the score. Temperatures are only ever multiplied
//! by ratios of setbacks, so scaling a problem's scores by a power of two changes nothing in a run.

use std::f64::consts::LN_2;
use std::sync::LazyLock;

use rand::Rng as _;

use super::engine::Stepped;
use super::error::require;
use super::walk::Run;
use super::{LocalSearchError, LocalSearchProblem, Observer, Score};
use crate::{Rng, StopReason};

/// Setbacks are counted in bins an octave wide, from 2⁻³² of the temperature upwards. Smaller ones
/// are taken for rounding errors.
const OCTAVES_BELOW: i32 = 32;
const BINS: usize = 40;

/// −ln of the middle of each 256th of the range from ½ to 1.
static LOGARITHMS: LazyLock<[f64; 256]> =
    LazyLock::new(|| std::array::from_fn(|i| -libm::log(0.5 + (i as f64 + 0.5) / 512.0)));

/// An exponential variate of mean 1, whose tail probabilities are right to 0.2%.
///
/// It is −ln(u) for a uniform u, with the exponent counted and the rest looked up. A logarithm would
/// take as long as all else in a step on a cheap problem.
#[inline(always)]
pub(super) fn exponential(rng: &mut Rng) -> f64 {
    let bits = rng.next_u64();
    f64::from(bits.leading_zeros()) * LN_2 + LOGARITHMS[usize::from(bits as u8)]
}

/// Tries a random move. It is made if it is no worse, and otherwise with probability
/// exp(−setback / temperature); `climbed` then hears of the setback.
#[inline(always)]
pub(super) fn metropolis<P: LocalSearchProblem, O: Observer<P::State, P::Score>>(
    run: &mut Run<'_, P, O>,
    temperature: f64,
    climbed: impl FnOnce(f64),
) -> Stepped {
    let Some(change) = run.random_move() else {
        return Ok(Some(StopReason::NoMoves));
    };
    // Drawing the tolerable setback first lets the problem give up on a move that exceeds it.
    let tolerance = temperature * exponential(run.rng());
    let cutoff = run.problem.sense().worsen(run.score().as_f64(), tolerance);
    if let Some(score) = run.score_move(&change, cutoff)? {
        if run.worsens(score) {
            let setback = score.distance(run.score());
            if setback >= tolerance {
                return Ok(None);
            }
            climbed(setback);
        }
        run.accept(&change, score);
    }
    Ok(None)
}

/// Finds a temperature to start from, by measuring setbacks during a descent.
#[derive(Debug, Default)]
pub(super) struct Probe {
    /// The root of the sum of the squares.
    norm: f64,
    setbacks: u64,
}

impl Probe {
    /// Tries a random move: makes it if it is no worse, and otherwise measures it.
    pub(super) fn step<P: LocalSearchProblem, O: Observer<P::State, P::Score>>(
        &mut self,
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        let Some(change) = run.random_move() else {
            return Ok(Some(StopReason::NoMoves));
        };
        match run.score_move(&change, run.problem.sense().worst())? {
            Some(score) if !run.worsens(score) => run.accept(&change, score),
            Some(score) if run.improves(run.score(), score) => {
                self.norm = libm::hypot(self.norm, score.distance(run.score())).min(f64::MAX);
                self.setbacks += 1;
            }
            _ => {}
        }
        Ok(None)
    }

    /// A temperature at which typical setbacks are often accepted, once `enough` have been measured.
    /// The mean is quadratic so that the tiny steps of a tie-breaker do not hide those that matter.
    pub(super) fn hot(&self, enough: u64) -> Option<f64> {
        let hot = self.norm / (self.setbacks as f64).sqrt() / 2.0;
        (self.setbacks >= enough && hot > 0.0).then_some(hot)
    }
}

/// The setbacks accepted at one temperature, from which it predicts how many a lower one would accept.
#[derive(Debug)]
pub(super) struct Thermometer {
    /// The number and the sum of the setbacks in each octave, in units of the temperature.
    bins: [(f64, f64); BINS],
}

impl Thermometer {
    pub(super) fn new() -> Self {
        Self { bins: [(0.0, 0.0); BINS] }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, setback: f64, temperature: f64) {
        let size = setback / temperature;
        let octave = (size.to_bits() >> 52) as i32 - 1023;
        if let Some((count, sum)) = self.bins.get_mut((octave + OCTAVES_BELOW) as usize) {
            *count += 1.0;
            *sum += size;
        }
    }

    /// By how many octaves the temperature must fall for only `wanted` of the recorded setbacks to be
    /// accepted: zero if there are no more than that. Forgets them.
    pub(super) fn octaves_to_freeze(&mut self, wanted: f64) -> f64 {
        let Self { bins } = std::mem::replace(self, Self::new());
        let accepted = |octaves: f64| -> f64 {
            let excess = libm::exp2(octaves) - 1.0;
            let used = bins.iter().filter(|(count, _)| *count > 0.0);
            used.map(|(count, sum)| count * libm::exp(-excess * sum / count)).sum()
        };
        let (mut low, mut high) = (0.0, BINS as f64);
        for _ in 0..10 {
            let middle = (low + high) / 2.0;
            *if accepted(middle) > wanted { &mut low } else { &mut high } = middle;
        }
        low
    }
}

/// The temperature that is `part` of the way from `hot` to `cold`, by equal ratios.
pub(super) fn geometric(hot: f64, cold: f64, part: f64) -> f64 {
    hot * libm::pow(cold / hot, part)
}

/// Refuses a temperature that is negative or not finite.
pub(super) fn require_temperature(value: f64) -> Result<(), LocalSearchError> {
    require(value >= 0.0 && value.is_finite(), "a temperature", value, "finite and not negative")
}

/// Refuses temperatures that do not fall from `hot` to `cold`.
pub(super) fn require_falling(hot: f64, cold: f64) -> Result<(), LocalSearchError> {
    require_temperature(hot)?;
    require_temperature(cold)?;
    require(cold <= hot, "the cold temperature", cold, "no more than the hot one")
}

/// Refuses temperatures that [`geometric`] cannot join.
pub(super) fn require_geometric(hot: f64, cold: f64) -> Result<(), LocalSearchError> {
    require_falling(hot, cold)?;
    require(cold > 0.0, "the cold temperature", cold, "above zero")
}
