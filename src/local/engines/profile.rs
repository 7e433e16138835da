//! How a cooling should share its time among temperatures, by what a quick one gained at each.
//!
//! A fall in score divided by the temperature is the freedom that the search gave up there, at any scale
//! of score: its entropy. Those are the choices that more time makes better, and the fewer setbacks a
//! temperature accepts, the more time each choice takes. The constants come from `benches/quality`.

use crate::local::score::{Score, Sense};

/// A gain counts for no more than this share of a step's heat. Beyond that, the quick cooling was only
/// catching up on hotter steps.
const MOST_GAIN: f64 = 1.0 / 16.0;

/// One step is a noisy measure, so its weight is spread over those around it. More goes to the colder
/// side, where a slower cooling is still moving.
const SPREAD: [(isize, f64); 5] = [(-2, 0.05), (-1, 0.2), (0, 0.35), (1, 0.25), (2, 0.15)];

/// The hottest steps, with this share of the weight, are left out: a slow cooling does their work in
/// its first moments.
const SKIPPED: f64 = 0.15;

/// This share of the weight is added evenly, so that the cooling passes through every colder step.
const EVEN: f64 = 0.04;

/// The octaves from one step's temperature to the next.
pub(super) const STEP_OCTAVES: f64 = 0.25;

/// What a quick cooling saw at one temperature.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Step<S> {
    pub(super) temperature: f64,
    pub(super) best: S,
    /// The sum of the setbacks that it accepted, in units of the temperature.
    pub(super) heat: f64,
    pub(super) evaluations: u64,
}

/// Temperatures, hottest first, each with its share of the time.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Profile(Vec<(f64, f64)>);

impl Profile {
    pub(super) fn new<S: Score>(steps: &[Step<S>], sense: Sense) -> Self {
        let mut weights = vec![0.0; steps.len()];
        for (place, (step, gain)) in steps.iter().zip(gains(steps, sense)).enumerate() {
            let slowness = (step.evaluations as f64 / (step.heat + 1.0)).sqrt();
            for (offset, part) in SPREAD {
                let near = place.saturating_add_signed(offset).min(steps.len() - 1);
                weights[near] += part * gain.min(MOST_GAIN * step.heat) * slowness;
            }
        }
        let total: f64 = weights.iter().sum();
        let even = if total > 0.0 { EVEN * total / steps.len() as f64 } else { 1.0 };
        let mut so_far = 0.0;
        for weight in &mut weights {
            so_far += *weight;
            *weight = if so_far < SKIPPED * total { 0.0 } else { *weight + even };
        }
        let total: f64 = weights.iter().sum();
        let shared = |(step, weight): (&Step<S>, f64)| (step.temperature, weight / total);
        Self(steps.iter().zip(weights).map(shared).collect())
    }

    /// The temperature when this share of the cooling is done.
    pub(super) fn temperature(&self, share: f64) -> f64 {
        let mut left = share;
        for &(temperature, time) in &self.0 {
            if left < time {
                return temperature * libm::exp2((0.5 - left / time) * STEP_OCTAVES);
            }
            left -= time;
        }
        0.0
    }
}

/// How far each step lowered the best score since the state melted, in units of its temperature. A new
/// record is credited evenly to all the steps since the last, any of which might have found it.
fn gains<S: Score>(steps: &[Step<S>], sense: Sense) -> Vec<f64> {
    let mut gains = vec![0.0; steps.len()];
    let melted = (0..steps.len()).min_by(|&a, &b| sense.rank(steps[b].best, steps[a].best));
    let mut record = melted.unwrap_or(0);
    for (place, step) in steps.iter().enumerate().skip(record) {
        if sense.prefers(step.best, steps[record].best) {
            let since = record + 1..place + 1;
            let temperatures: f64 = steps[since.clone()].iter().map(|step| step.temperature).sum();
            gains[since].fill(step.best.distance(steps[record].best) / temperatures);
            record = place;
        }
    }
    gains
}
