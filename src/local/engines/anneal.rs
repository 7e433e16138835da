//! Simulated annealing.

use super::cooling::Cooling;
use super::heat::metropolis;
use super::schedule::Schedule;
use super::span::Span;
use crate::local::context::Context;
use crate::local::driver::solve;
use crate::local::engine::{DEFAULT_EVALUATIONS, Engine, Length, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::report::Report;

/// Simulated annealing: makes each random move that is no worse, and a worse one with probability
/// exp(−setback / temperature), while the temperature falls.
///
/// - **Finds** good states on most problems, and better ones the longer it runs.
/// - **Cools** over the budget of each run: by whichever of its evaluations and its time is nearer the
///   end, or with neither, again and again over its stall limit. A run after a finished one reheats.
/// - **Stalls**, in a run of known length, only once it has stopped accepting worse moves.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** a quick [`random_move`](LocalSearchProblem::random_move) to be quick.
/// - **Takes** memory for two states.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Anneal {
    schedule: Schedule,
    length: Option<u64>,
}

impl Anneal {
    /// Annealing that finds its own temperatures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the temperatures.
    pub fn schedule(mut self, schedule: Schedule) -> Self {
        self.schedule = schedule;
        self
    }

    /// Cools once, over this many evaluations of each chain whatever the budgets, and then ends with
    /// [`StopReason::Cooled`](crate::StopReason::Cooled). Use it to spread one cooling over several runs.
    pub fn cool_over(mut self, evaluations: u64) -> Self {
        self.length = Some(evaluations);
        self
    }
}

/// Anneals for 1,000,000 evaluations, at temperatures found from the problem. See [`Anneal`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// let report = searchwright::anneal(&Sort(6), 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn anneal<P: LocalSearchProblem>(
    problem: &P,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    solve(problem, Anneal::new(), seed)
}

impl<P: LocalSearchProblem> Engine<P> for Anneal {
    type Memory = Cooling<P::Score>;

    fn begin(&self, _: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        self.schedule.validate().map(|()| Cooling::new(Span::rest(0.0)))
    }

    #[inline(always)]
    fn advance(
        &self,
        cooling: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        let will_cool = !matches!(self.schedule, Schedule::Constant(_));
        if let Some(temperature) = cooling.stage(self.schedule, run)? {
            while let Some(change) = run.random_move() {
                if metropolis(run, &change, temperature).is_some() && will_cool {
                    run.excuse_stall();
                }
            }
        }
        Ok(Progress::Paused)
    }

    fn length(&self) -> Length {
        self.length.map_or(Length::Default(DEFAULT_EVALUATIONS), Length::Fixed)
    }

    fn temperature(&self, cooling: &Self::Memory) -> Option<f64> {
        Some(cooling.temperature())
    }
}
