//! A quick cooling that finds out which temperatures matter to a problem.
//!
//! It goes in short *steps*. The first ones only descend, and measure the moves that they turn down;
//! that gives a temperature at which the state melts. Each later step is a little colder, until no
//! worse move is accepted any more. What each step gained is the [`Profile`].

use super::heat::metropolis;
use super::profile::{Profile, STEP_OCTAVES, Step};
use crate::local::context::Context;
use crate::local::problem::LocalSearchProblem;
use crate::local::score::Score;

/// Where scores are continuous, the search may never quite freeze.
const MOST_STEPS: usize = 128;

/// The search has frozen once a whole step, and this many evaluations, pass without a setback.
pub(super) const FEWEST_EVALUATIONS: u64 = 256;

/// The descent goes on for as long as one move in this many improves.
const BRISK_DESCENT: u64 = 16;

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Survey<S> {
    /// `None` during the descent.
    temperature: Option<f64>,
    steps: Vec<Step<S>>,
    tally: Tally<S>,
    /// The evaluations of the steps in a row that accepted no setback.
    frozen_for: u64,
}

/// What the present step has seen. Its setbacks are those accepted, or in the descent those refused.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Tally<S> {
    evaluations: u64,
    improvements: u64,
    setbacks: u64,
    sum: f64,
    largest: f64,
    best: Option<S>,
}

impl<S> Tally<S> {
    fn new() -> Self {
        Self { evaluations: 0, improvements: 0, setbacks: 0, sum: 0.0, largest: 0.0, best: None }
    }
}

impl<S: Score> Survey<S> {
    pub(super) fn new() -> Self {
        Self { temperature: None, steps: Vec::new(), tally: Tally::new(), frozen_for: 0 }
    }

    pub(super) fn temperature(&self) -> Option<f64> {
        self.temperature
    }

    /// The evaluations made in the present step.
    pub(super) fn evaluations(&self) -> u64 {
        self.tally.evaluations
    }

    /// Goes on with the present step until the run pauses.
    #[inline(always)]
    pub(super) fn advance<P: LocalSearchProblem<Score = S>>(&mut self, run: &mut impl Context<P>) {
        let tally = &mut self.tally;
        while let Some(change) = run.random_move() {
            let before = run.score();
            let setback = match self.temperature {
                Some(temperature) => metropolis(run, &change, temperature),
                None => descend(run, &change),
            };
            if let Some(setback) = setback {
                tally.setbacks += 1;
                tally.sum += setback;
                tally.largest = tally.largest.max(setback);
            }
            if tally.best.is_none_or(|best| run.sense().prefers(run.score(), best)) {
                tally.best = Some(run.score());
            }
            tally.evaluations += 1;
            tally.improvements += u64::from(run.sense().prefers(run.score(), before));
            if self.temperature.is_some() || tally.setbacks > 0 {
                run.excuse_stall();
            }
        }
    }

    /// Ends the present step, and gives the profile if that was the last.
    #[inline(always)]
    pub(super) fn end_step<P>(&mut self, run: &impl Context<P>) -> Option<Profile>
    where
        P: LocalSearchProblem<Score = S>,
    {
        let Tally { evaluations, improvements, setbacks, sum, largest, best } =
            std::mem::replace(&mut self.tally, Tally::new());
        let Some(temperature) = self.temperature else {
            // The geometric mean of the typical and the largest lets rare large setbacks count.
            let hot = (sum / setbacks as f64 / largest).sqrt() * largest / 2.0;
            let is_over = improvements * BRISK_DESCENT <= evaluations && hot > 0.0;
            self.temperature = is_over.then_some(hot.min(f64::MAX));
            return None;
        };
        self.steps.push(Step { temperature, best: best?, heat: sum / temperature, evaluations });
        self.frozen_for = if setbacks > 0 { 0 } else { self.frozen_for + evaluations };
        // Far above every setback that it accepts, a temperature has nothing to teach.
        let ceiling = if setbacks > 0 && evaluations >= 16 { 2.0 * largest } else { f64::MAX };
        self.temperature = Some((temperature * libm::exp2(-STEP_OCTAVES)).min(ceiling));
        let is_over = self.frozen_for >= FEWEST_EVALUATIONS || self.steps.len() >= MOST_STEPS;
        is_over.then(|| Profile::new(&self.steps, run.sense()))
    }
}

/// Makes a move if it is no worse, and otherwise returns its setback.
#[inline(always)]
fn descend<P: LocalSearchProblem>(run: &mut impl Context<P>, change: &P::Move) -> Option<f64> {
    let score = run.score_move(change, run.sense().worst())?;
    if !run.sense().prefers(run.score(), score) {
        run.accept(change, score);
    }
    run.improves(run.score(), score).then(|| score.distance(run.score()))
}
