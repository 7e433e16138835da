//! Parallel tempering.

use crate::StopReason;
use crate::local::driver::solve;
use crate::local::engine::{Algorithm, Stepped};
use crate::local::error::{require, require_some};
use crate::local::heat::{
    Probe, Thermometer, exponential, geometric, metropolis, require_geometric,
};
use crate::local::walk::Run;
use crate::local::{LocalSearchError, LocalSearchProblem, Observer, Report, Score};

const MOST_REPLICAS: usize = 1 << 16;

/// How many setbacks are measured to find the hottest temperature.
const PROBED_SETBACKS: u64 = 64;

/// The coldest temperature is adjusted each time that its replica has tried this many moves...
const ADJUSTMENT_PERIOD: u64 = 1024;

/// ...towards the one at which it accepts this many setbacks among them.
const COLD_COUNT: f64 = 1.0;

/// Parallel tempering, or replica exchange: several states move as in annealing, each at its own fixed
/// temperature, and neighbours on that ladder trade places so that good states sink to the cold end.
///
/// The replicas take turns on one thread; [`Restarts`](crate::local::Restarts) puts a ladder on each.
///
/// - **Finds** good states where deep local optima trap annealing. It has no schedule, so it need not
///   know how long it will run.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** a quick [`random_move`](LocalSearchProblem::random_move) to be quick.
/// - **Takes** memory for a state per replica, and two more.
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
    /// Eight replicas, at temperatures found from the problem: the hottest from a short descent, and
    /// the coldest adjusted throughout so that it accepts about one worse move in a thousand.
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

    /// Spaces the temperatures by equal ratios from `hot` to `cold`, in units of score.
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

/// The replicas and whose turn it is.
#[derive(Debug)]
pub struct Ladder<State, S> {
    /// Hottest first; empty until there are temperatures. The state whose turn it is has been swapped
    /// for a spare.
    rungs: Vec<Rung<State, S>>,
    turn: usize,
    /// The moves left in this turn.
    left: u64,
    /// Turns in a row that found no move.
    stuck: usize,
    rounds: u64,
    probe: Probe,
    /// Watches the coldest replica.
    thermometer: Thermometer,
}

#[derive(Debug)]
struct Rung<State, S> {
    temperature: f64,
    replica: (State, S),
}

impl<P: LocalSearchProblem> Algorithm<P> for Tempering {
    type Memory = Ladder<P::State, P::Score>;

    fn begin(&self) -> Result<Self::Memory, LocalSearchError> {
        let is_valid = (2..=MOST_REPLICAS).contains(&self.replicas);
        require(is_valid, "the number of replicas", self.replicas as f64, "from 2 to 65536")?;
        require_some("the sweep", self.sweep)?;
        self.temperatures.map_or(Ok(()), |(hot, cold)| require_geometric(hot, cold))?;
        Ok(Ladder {
            rungs: Vec::new(),
            turn: 0,
            left: self.sweep,
            stuck: 0,
            rounds: 0,
            probe: Probe::default(),
            thermometer: Thermometer::new(),
        })
    }

    #[inline(always)]
    fn step<O: Observer<P::State, P::Score>>(
        &self,
        ladder: &mut Self::Memory,
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        if ladder.rungs.is_empty() {
            let probed = || ladder.probe.hot(PROBED_SETBACKS).map(|hot| (hot, hot / 8.0));
            let Some((hot, cold)) = self.temperatures.or_else(probed) else {
                return ladder.probe.step(run);
            };
            let rung = || Rung { temperature: hot, replica: (run.state().clone(), run.score()) };
            ladder.rungs.resize_with(self.replicas, rung);
            ladder.space(cold);
        }
        while ladder.stuck < self.replicas {
            if ladder.left == 0 {
                self.pass_turn(ladder, run);
            }
            let temperature = ladder.rungs[ladder.turn].temperature;
            let is_coldest = ladder.turn + 1 == self.replicas;
            let climbed = |setback| {
                if is_coldest {
                    ladder.thermometer.record(setback, temperature);
                }
            };
            if metropolis(run, temperature, climbed)?.is_none() {
                (ladder.left, ladder.stuck) = (ladder.left - 1, 0);
                return Ok(None);
            }
            // Exchanges could hide a live replica from a count that spans two rounds.
            ladder.left = 0;
            ladder.stuck = if ladder.stuck == ladder.turn { ladder.stuck + 1 } else { 0 };
        }
        Ok(Some(StopReason::NoMoves))
    }
}

impl Tempering {
    /// Puts the current state back on its rung and takes up the next, after exchanges if all have moved.
    #[cold]
    fn pass_turn<P: LocalSearchProblem, O: Observer<P::State, P::Score>>(
        &self,
        ladder: &mut Ladder<P::State, P::Score>,
        run: &mut Run<'_, P, O>,
    ) {
        let mut spare = ladder.turn;
        ladder.rungs[spare].replica.1 = run.score();
        (ladder.turn, ladder.left) = ((ladder.turn + 1) % self.replicas, self.sweep);
        if ladder.turn == 0 {
            ladder.rounds += 1;
            for hotter in ((ladder.rounds % 2) as usize..self.replicas - 1).step_by(2) {
                if ladder.should_trade(hotter, run) {
                    ladder.swap(hotter, hotter + 1);
                    spare = if spare == hotter + 1 { hotter } else { spare };
                }
            }
            let period = ADJUSTMENT_PERIOD.div_ceil(self.sweep);
            if self.temperatures.is_none() && ladder.rounds.is_multiple_of(period) {
                ladder.adjust(period * self.sweep);
            }
        }
        // One exchange does both jobs: the old state lands on the new rung, and swaps with the spare.
        if spare != ladder.turn {
            let (state, score) = &mut ladder.rungs[ladder.turn].replica;
            run.exchange(state, score);
            ladder.swap(spare, ladder.turn);
        }
    }
}

impl<State, S: Score> Ladder<State, S> {
    /// Spaces the temperatures from the hottest, which stays, to `cold`.
    fn space(&mut self, cold: f64) {
        let (hot, gaps) = (self.rungs[0].temperature, (self.rungs.len() - 1) as f64);
        for (place, rung) in self.rungs.iter_mut().enumerate() {
            rung.temperature = geometric(hot, cold, place as f64 / gaps);
        }
    }

    /// Moves the coldest temperature part of the way to where it nearly freezes.
    fn adjust(&mut self, moves: u64) {
        let wanted = COLD_COUNT * moves as f64 / ADJUSTMENT_PERIOD as f64;
        let octaves = self.thermometer.octaves_to_freeze(wanted);
        let change = if octaves > 0.0 { -octaves / 4.0 } else { 1.0 / 16.0 };
        let (hot, cold) = (self.rungs[0].temperature, self.rungs[self.rungs.len() - 1].temperature);
        self.space(
            (cold * libm::exp2(change)).min(hot / 2.0).max(hot * f64::EPSILON * f64::EPSILON),
        );
    }

    /// The Metropolis rule for trading the replicas at `hotter` and the next rung.
    fn should_trade<P, O>(&self, hotter: usize, run: &mut Run<'_, P, O>) -> bool
    where
        P: LocalSearchProblem<State = State, Score = S>,
        O: Observer<State, S>,
    {
        let (hot, cold) = (&self.rungs[hotter], &self.rungs[hotter + 1]);
        let gap = hot.replica.1.distance(cold.replica.1);
        !run.problem.sense().prefers(cold.replica.1, hot.replica.1)
            || gap / cold.temperature - gap / hot.temperature < exponential(run.rng())
    }

    /// Swaps the replicas of two rungs, whose temperatures stay.
    fn swap(&mut self, one: usize, other: usize) {
        if let Ok([one, other]) = self.rungs.get_disjoint_mut([one, other]) {
            std::mem::swap(&mut one.replica, &mut other.replica);
        }
    }
}
