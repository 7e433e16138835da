//! How long tabu search forbids a move: no longer than it takes to keep the search out of circles.
//!
//! The walk is cut into *phases* of some tenures. One that circles keeps coming back to the same best
//! score. So a phase whose best equals that of the last lengthens the tenure, and any other shortens it.
//! If many phases end at the bottom of one valley, the tenure leaps, and then falls back by that rule
//! much as a temperature would.

use rand::RngExt;

use crate::Rng;
use crate::local::context::Context;
use crate::local::problem::LocalSearchProblem;
use crate::local::score::Score;

const FIRST_MEAN: f64 = 8.0;
const SHORTEST_MEAN: f64 = 3.0;
const LONGEST_MEAN: f64 = 65_536.0;

/// The mean tenures in a phase.
const PHASE: f64 = 32.0;

/// The ratio by which a phase changes the mean.
const CHANGE: f64 = 1.1;

/// After this many returns to the bottom of a valley, the mean leaps by this ratio.
const RETURNS: u64 = 12;
const LEAP: f64 = 10.0;

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tenure<S> {
    mean: f64,
    /// The moves made in this phase.
    moves: u64,
    /// The best score of this phase, and of the last.
    best: Option<S>,
    last_best: Option<S>,
    /// The best score since the last leap, and how many phases have come back to it.
    bottom: Option<(S, u64)>,
}

impl<S: Score> Tenure<S> {
    pub(super) fn new() -> Self {
        Self { mean: FIRST_MEAN, moves: 0, best: None, last_best: None, bottom: None }
    }

    /// A tenure around the mean. Its randomness breaks short circles.
    #[inline]
    pub(super) fn draw(&self, rng: &mut Rng) -> u64 {
        1 + (rng.random::<f64>() * 2.0 * self.mean) as u64
    }

    /// Notes the move just made.
    #[inline]
    pub(super) fn note_move<P: LocalSearchProblem<Score = S>>(&mut self, run: &impl Context<P>) {
        let best = self.best.filter(|&best| run.sense().prefers(best, run.score()));
        let best = *self.best.insert(best.unwrap_or(run.score()));
        self.moves += 1;
        if self.moves as f64 >= PHASE * self.mean {
            self.end_phase(best, run);
        }
    }

    fn end_phase<P: LocalSearchProblem<Score = S>>(&mut self, best: S, run: &impl Context<P>) {
        let circles = self.last_best.is_some_and(|last| run.ties(best, last));
        let mut mean = if circles { self.mean * CHANGE } else { self.mean / CHANGE };
        let bottom = match self.bottom {
            Some((bottom, returns)) if run.ties(best, bottom) && returns + 1 >= RETURNS => {
                mean *= LEAP;
                None
            }
            Some((bottom, returns)) if !run.improves(best, bottom) => {
                Some((bottom, returns + u64::from(run.ties(best, bottom))))
            }
            _ => Some((best, 0)),
        };
        let mean = mean.clamp(SHORTEST_MEAN, LONGEST_MEAN);
        *self = Self { mean, moves: 0, best: None, last_best: Some(best), bottom };
    }
}
