//! Parallel tempering.

use std::fmt;

use super::heat::{exponential, geometric, metropolis, require_geometric};
use super::survey::Survey;
use crate::StopReason;
use crate::local::context::Context;
use crate::local::driver::solve;
use crate::local::engine::{Engine, Progress};
use crate::local::error::{LocalSearchError, require_some};
use crate::local::problem::LocalSearchProblem;
use crate::local::replica::Replica;
use crate::local::report::Report;
use crate::local::score::Score;
use crate::run::cold_path;

const MOST_REPLICAS: usize = 1 << 16;

/// The ladder spans the temperatures that automatic annealing has between these shares of its run.
const HOTTEST: f64 = 0.2;
const COLDEST: f64 = 0.9;

/// The evaluations in each step of the first survey of temperatures.
const FIRST_SURVEY_STEP: u64 = 32;

/// There is a new survey each time that the search has grown this many times as long, and each of its
/// steps takes one in this many of the evaluations so far.
const SURVEY_GROWTH: u64 = 6;
const SURVEY_STEPS: u64 = 256;

/// Parallel tempering, or replica exchange: several states move as in annealing, each at its own fixed
/// temperature, and neighbours on that ladder trade places so that good states sink to the cold end.
///
/// The replicas take turns on one thread; [`Restarts`](crate::local::Restarts) puts a ladder on each.
///
/// - **Finds** good states where deep local optima trap annealing. It has no schedule, so it need not
///   know how long it will run.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** a quick [`random_move`](LocalSearchProblem::random_move) to be quick.
/// - **Takes** memory for a state and a scratch per replica, and two states more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tempering {
    replicas: usize,
    sweep: u64,
    temperatures: Option<(f64, f64)>,
}

impl Default for Tempering {
    fn default() -> Self {
        Self { replicas: 8, sweep: 128, temperatures: None }
    }
}

impl Tempering {
    /// Eight replicas, at temperatures found from the problem as [`Anneal`](super::Anneal) finds them,
    /// and found again with more care as the search grows long.
    ///
    /// On a large problem, neighbours' scores are too far apart for trades. So at growing intervals the
    /// coldest replica also goes to the hot end, and the others down a rung.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of replicas, from 2 to 65,536.
    pub fn replicas(mut self, count: usize) -> Self {
        self.replicas = count;
        self
    }

    /// Sets how many moves each replica tries between exchanges. The default is 128.
    pub fn sweep(mut self, evaluations: u64) -> Self {
        self.sweep = evaluations;
        self
    }

    /// Spaces the temperatures by equal ratios from `hot` to `cold`, in units of score. Replicas then
    /// change rungs only by trading.
    pub fn temperatures(mut self, hot: f64, cold: f64) -> Self {
        self.temperatures = Some((hot, cold));
        self
    }
}

/// Runs parallel tempering for 1,000,000 evaluations, at temperatures found from the problem. See
/// [`Tempering`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// let report = searchwright::parallel_tempering(&Sort(6), 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn parallel_tempering<P: LocalSearchProblem>(
    problem: &P,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    solve(problem, Tempering::new(), seed)
}

/// The memory of [`Tempering`].
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "P: crate::local::problem::Saveable"))]
pub struct Ladder<P: LocalSearchProblem> {
    /// Hottest first; empty until they are found.
    temperatures: Vec<f64>,
    /// One for each temperature. The one whose turn it is has been exchanged for a spare.
    replicas: Vec<Replica<P>>,
    turn: usize,
    /// The moves left in this turn.
    left: u64,
    /// Turns in a row, from the hottest, that found no move.
    stuck: usize,
    rounds: u64,
    /// The survey under way, and the evaluations in each of its steps.
    survey: Option<(Survey<P::Score>, u64)>,
    /// The totals of evaluations at which the next survey and the next rotation are due.
    survey_at: u64,
    rotation_at: u64,
}

impl<P: LocalSearchProblem> Engine<P> for Tempering {
    type Memory = Ladder<P>;

    fn begin(&self, run: &impl Context<P>) -> Result<Ladder<P>, LocalSearchError> {
        let (count, is_valid) = (self.replicas, (2..=MOST_REPLICAS).contains(&self.replicas));
        LocalSearchError::require(
            is_valid,
            "the number of replicas",
            count as f64,
            "from 2 to 65536",
        )?;
        require_some("the sweep", self.sweep)?;
        let mut ladder = Ladder {
            temperatures: Vec::new(),
            replicas: Vec::new(),
            turn: 0,
            left: self.sweep,
            stuck: 0,
            rounds: 0,
            survey: None,
            survey_at: u64::MAX,
            rotation_at: u64::MAX,
        };
        match self.temperatures {
            Some((hot, cold)) => {
                require_geometric(hot, cold)?;
                ladder.set_temperatures(count, |part| geometric(hot, cold, part), run);
            }
            None => ladder.survey = Some((Survey::new(), FIRST_SURVEY_STEP)),
        }
        Ok(ladder)
    }

    #[inline(always)]
    fn advance(
        &self,
        ladder: &mut Ladder<P>,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        if ladder.survey.is_some() {
            cold_path();
            ladder.go_on_surveying(self.replicas, run);
            return Ok(Progress::Paused);
        }
        loop {
            let temperature = ladder.temperatures[ladder.turn];
            while ladder.left > 0
                && let Some(change) = run.random_move()
            {
                metropolis(run, &change, temperature);
                (ladder.left, ladder.stuck) = (ladder.left - 1, 0);
            }
            if run.has_no_moves() {
                // Trades could hide a live replica from a count that spans two rounds.
                ladder.stuck = if ladder.stuck == ladder.turn { ladder.stuck + 1 } else { 0 };
                if ladder.stuck == self.replicas {
                    return Ok(Progress::Ended(StopReason::NoMoves));
                }
            } else if !run.may_evaluate() {
                return Ok(Progress::Paused);
            }
            ladder.pass_turn(run);
            ladder.left = self.sweep;
            if ladder.survey.is_some() {
                return Ok(Progress::Paused);
            }
        }
    }

    fn temperature(&self, ladder: &Ladder<P>) -> Option<f64> {
        ladder.temperatures.get(ladder.turn).copied()
    }
}

// The methods that take the context are inlined so that it can stay in registers: 8% of a run.
impl<P: LocalSearchProblem> Ladder<P> {
    /// Takes the temperatures from a function that falls from 0 to 1, and fills any empty rungs.
    #[inline(always)]
    fn set_temperatures(&mut self, count: usize, at: impl Fn(f64) -> f64, run: &impl Context<P>) {
        self.temperatures.clear();
        self.temperatures.extend((0..count).map(|rung| at(rung as f64 / (count - 1) as f64)));
        self.replicas.resize_with(count, || run.replicate());
    }

    /// The hottest replica looks for the temperatures that matter.
    #[inline(always)]
    fn go_on_surveying(&mut self, count: usize, run: &mut impl Context<P>) {
        let Some((survey, step)) = &mut self.survey else { return };
        if survey.evaluations() < *step {
            run.pause_after(*step - survey.evaluations());
            survey.advance(run);
        } else if let Some(profile) = survey.end_step(run) {
            self.set_temperatures(
                count,
                |part| profile.temperature(HOTTEST + part * (COLDEST - HOTTEST)),
                run,
            );
            let now = run.stats().evaluations;
            (self.survey, self.survey_at) = (None, now.saturating_mul(SURVEY_GROWTH));
            self.rotation_at = self.rotation_at.min(now);
        }
    }

    /// Puts the current state back on its rung and takes up the next, after trades if all have moved.
    #[inline(always)]
    fn pass_turn(&mut self, run: &mut impl Context<P>) {
        if self.turn + 1 < self.replicas.len() {
            self.turn += 1;
            run.exchange(&mut self.replicas[self.turn]);
            return self.replicas.swap(self.turn - 1, self.turn);
        }
        // The current state is the coldest replica's. Its place on the ladder is held by the spare.
        let mut spare = self.turn;
        (self.turn, self.rounds) = (0, self.rounds + 1);
        for hotter in ((self.rounds % 2) as usize..self.replicas.len() - 1).step_by(2) {
            let colder =
                if hotter + 1 == spare { run.score() } else { self.replicas[hotter + 1].score() };
            if self.should_trade(hotter, colder, run) {
                self.replicas.swap(hotter, hotter + 1);
                spare = if spare == hotter + 1 { hotter } else { spare };
            }
        }
        let now = run.stats().evaluations;
        if now >= self.rotation_at {
            // Each replica goes down the whole ladder while the search grows by about a half.
            self.replicas.rotate_right(1);
            spare = (spare + 1) % self.replicas.len();
            self.rotation_at = now + now / (self.replicas.len() as u64 * 3 / 2);
        }
        if spare != 0 {
            run.exchange(&mut self.replicas[0]);
            self.replicas.swap(0, spare);
        }
        if now >= self.survey_at {
            self.survey = Some((Survey::new(), now / SURVEY_STEPS));
        }
    }

    /// The Metropolis rule for trading the replica at `hotter` with the next, which has this score.
    #[inline(always)]
    fn should_trade(&self, hotter: usize, colder: P::Score, run: &mut impl Context<P>) -> bool {
        let (score, [hot, cold]) = (
            self.replicas[hotter].score(),
            [hotter, hotter + 1].map(|rung| self.temperatures[rung]),
        );
        let gap = score.distance(colder);
        !run.sense().prefers(colder, score) || gap / cold - gap / hot < exponential(run.rng())
    }
}

impl<P: LocalSearchProblem> fmt::Debug for Ladder<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ladder").field("temperatures", &self.temperatures).finish_non_exhaustive()
    }
}
