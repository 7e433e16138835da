//! An engine of your own: Dueck's great deluge, which accepts any state that is below a falling level.
//!
//! It gets budgets, cancellation, resuming, stepping, observers and threads from the library.

use searchwright::local::{Context, Engine, Permutation, Progress, Restarts, Score};
use searchwright::{Budget, LocalSearchError, LocalSearchProblem};

/// The settings. They never change, and all chains share them.
#[derive(Clone, Copy, Debug)]
pub struct GreatDeluge {
    /// After each accepted move, the level closes this share of its gap to the current score.
    pub rain: f64,
}

impl<P: LocalSearchProblem> Engine<P> for GreatDeluge {
    /// What changes as one chain runs: the level.
    type Memory = f64;

    fn begin(&self, run: &impl Context<P>) -> Result<f64, LocalSearchError> {
        let is_valid = self.rain > 0.0 && self.rain <= 1.0;
        LocalSearchError::require(is_valid, "the rain", self.rain, "above 0, and at most 1")?;
        Ok(run.score().as_f64())
    }

    fn advance(
        &self,
        level: &mut f64,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        // There is no move when the budget, a flag or the observer calls for a pause.
        while let Some(change) = run.random_move() {
            // The level is also the cutoff, beyond which the problem may give up scoring.
            if let Some(score) = run.score_move(&change, *level)
                && !run.sense().prefers(*level, score.as_f64())
            {
                run.accept(&change, score);
                *level += self.rain * (score.as_f64() - *level);
            }
        }
        Ok(Progress::Paused)
    }
}

fn main() -> Result<(), LocalSearchError> {
    // Seat 40 guests round a table, so that the ages of neighbours differ as little as possible.
    let ages: Vec<u32> = (0..40).map(|guest| 20 + guest * guest % 53).collect();
    let table = Permutation::new(ages.len(), |seats| {
        let neighbours = seats.iter().zip(seats.iter().cycle().skip(1));
        neighbours.map(|(&one, &other)| ages[one].abs_diff(ages[other]).pow(2)).sum::<u32>()
    });

    let mut restarts = Restarts::new(&table, GreatDeluge { rain: 0.02 }, 4).seed(1);
    let report = restarts.run_within(&Budget::new().evaluations(400_000))?;
    let seated: Vec<u32> = report.state().iter().map(|&guest| ages[guest]).collect();
    println!("from {} down to {}: {seated:?}", report.starting_score(), report.score());
    Ok(())
}
