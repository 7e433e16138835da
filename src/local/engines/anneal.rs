//! Simulated annealing.

use super::cooling::{Cooling, Schedule};
use crate::StopReason;
use crate::local::driver::solve;
use crate::local::engine::{Algorithm, DEFAULT_EVALUATIONS, Stepped};
use crate::local::error::require_some;
use crate::local::heat::metropolis;
use crate::local::limits::Horizon;
use crate::local::walk::Run;
use crate::local::{LocalSearchError, LocalSearchProblem, Observer, Report};

/// Simulated annealing: makes each random move that is no worse, and a worse one with probability
/// exp(−setback / temperature), while the temperature falls.
///
/// - **Finds** good states on most problems, and better ones the longer it runs. Try it first.
/// - **Cools** over the budget of each run: over its evaluations if it limits them, else over its
///   time, else again and again over its stall limit. A run after a finished one reheats.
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
    /// [`StopReason::Cooled`]. Use it to spread one cooling over several runs.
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

impl<P: LocalSearchProblem> Algorithm<P> for Anneal {
    type Memory = Cooling;

    fn begin(&self) -> Result<Cooling, LocalSearchError> {
        require_some("the length of the cooling", self.length.unwrap_or(DEFAULT_EVALUATIONS))?;
        Cooling::new(self.schedule)
    }

    fn default_evaluations(&self) -> u64 {
        self.length.map_or(DEFAULT_EVALUATIONS, |_| u64::MAX)
    }

    fn plan(&self, cooling: &mut Cooling, horizon: Horizon, evaluations: u64) {
        cooling.plan(self.length.map_or(horizon, Horizon::Total), evaluations);
    }

    #[inline(always)]
    fn step<O: Observer<P::State, P::Score>>(
        &self,
        cooling: &mut Cooling,
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        let evaluations = run.walk.stats.evaluations;
        if evaluations >= cooling.review_at {
            if self.length.is_some_and(|length| evaluations >= length) {
                return Ok(Some(StopReason::Cooled));
            }
            if cooling.review(evaluations)? {
                run.return_to_best();
            }
        }
        match cooling.temperature {
            Some(temperature) => metropolis(run, temperature, |setback| {
                cooling.thermometer.record(setback, temperature);
            }),
            None => cooling.probe.step(run),
        }
    }
}
