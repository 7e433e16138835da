//! `localsearch` and `argmin`, annealing the same models at the temperatures tuned for the textbook loop.
//!
//! Both copy a solution for each trial. So a solution here is the state that it was drawn from, shared,
//! and one move: the move is made, on the state and its notes in place, only once the peer has accepted
//! it. That gives the peers the same incremental scoring as everyone else, without the copying.

use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::simulatedannealing::{self as annealing, SATempFunc, SimulatedAnnealing};
use localsearch::optim::{LocalSearchOptimizer, SimulatedAnnealingOptimizer};
use localsearch::{LocalsearchError, OptModel};
use ordered_float::NotNan;
use searchwright::rand;

use super::model::Model;
use super::textbook::Walker;

/// A solution, as a peer holds it: which trial it came from, and its score.
#[derive(Clone, Copy)]
struct Ticket {
    trial: u64,
    score: i64,
}

struct Shared<'p, P: Model> {
    walker: Walker<'p, P>,
    trials: u64,
    latest: Option<P::Move>,
}

struct Peer<'p, P: Model>(Mutex<Shared<'p, P>>);

impl<'p, P: Model> Peer<'p, P> {
    fn new(problem: &'p P, seed: u64) -> Self {
        Self(Mutex::new(Shared { walker: Walker::new(problem, seed), trials: 0, latest: None }))
    }

    fn start(&self) -> Ticket {
        Ticket { trial: 0, score: self.0.lock().unwrap().walker.score }
    }

    /// A neighbour of `from`, which is either the latest trial or still the state before it.
    fn neighbour(&self, from: Ticket) -> Ticket {
        let Shared { walker, trials, latest } = &mut *self.0.lock().unwrap();
        if let Some(change) = latest.take().filter(|_| from.trial == *trials) {
            walker.make(&change, from.score);
        }
        let (change, score) = walker.random_trial();
        (*latest, *trials) = (Some(change), *trials + 1);
        Ticket { trial: *trials, score }
    }

    fn finish(self) -> (P::State, i64, u64) {
        let Shared { walker, trials, .. } = self.0.into_inner().unwrap();
        let (state, score) = walker.into_best();
        (state, score, trials)
    }
}

fn not_nan(ticket: Ticket) -> NotNan<f64> {
    NotNan::new(ticket.score as f64).unwrap()
}

impl<P: Model> OptModel for Peer<'_, P> {
    type ScoreType = NotNan<f64>;
    type SolutionType = Ticket;
    type TransitionType = ();

    fn generate_random_solution<R: rand::Rng>(
        &self,
        _: &mut R,
    ) -> Result<(Ticket, NotNan<f64>), LocalsearchError> {
        Ok((self.start(), not_nan(self.start())))
    }

    fn generate_trial_solution<R: rand::Rng>(
        &self,
        from: Ticket,
        _: NotNan<f64>,
        _: &mut R,
    ) -> (Ticket, (), NotNan<f64>) {
        let next = self.neighbour(from);
        (next, (), not_nan(next))
    }

    /// The default hands these to rayon, which is slower for work this small.
    fn generate_trial_solutions<R: rand::Rng>(
        &self,
        from: Ticket,
        score: NotNan<f64>,
        rngs: &mut [R],
    ) -> Vec<(Ticket, (), NotNan<f64>)> {
        rngs.iter_mut().map(|rng| self.generate_trial_solution(from, score, rng)).collect()
    }
}

impl<P: Model> CostFunction for &Peer<'_, P> {
    type Param = Ticket;
    type Output = f64;

    fn cost(&self, ticket: &Ticket) -> Result<f64, Error> {
        Ok(ticket.score as f64)
    }
}

impl<P: Model> annealing::Anneal for &Peer<'_, P> {
    type Param = Ticket;
    type Output = Ticket;
    type Float = f64;

    fn anneal(&self, from: &Ticket, _: f64) -> Result<Ticket, Error> {
        Ok(self.neighbour(*from))
    }
}

/// The peers cool by steps and not by time. So this first finds how many steps fit in `time`, by short
/// runs that are not counted, and then runs that many. `run` gets the steps and the ratio of each.
fn fitted<'p, P: Model>(
    (problem, seed): (&'p P, u64),
    [hot, cold]: [f64; 2],
    time: Duration,
    run: impl Fn(&Peer<'p, P>, u64, f64),
) -> (P::State, i64) {
    let cool = |steps: u64| {
        let (peer, began) = (Peer::new(problem, seed), Instant::now());
        run(&peer, steps, (cold / hot).powf(1.0 / steps as f64));
        (began.elapsed(), peer.finish())
    };
    let mut steps = 1_000;
    let taken = loop {
        match cool(steps).0 {
            taken if taken > time / 16 => break taken,
            _ => steps *= 2,
        }
    };
    let (_, (state, score, _)) = cool((steps as f64 * time.div_duration_f64(taken)) as u64);
    (state, score)
}

pub fn localsearch<P: Model>(
    problem: &P,
    temperatures: [f64; 2],
    time: Duration,
    seed: u64,
) -> (P::State, i64) {
    fitted((problem, seed), temperatures, time, |peer, steps, ratio| {
        let (never, beta, each) = (usize::MAX, 1.0 / temperatures[0], NonZero::<usize>::MIN);
        let optimizer = SimulatedAnnealingOptimizer::new(never, 1, never, beta, 1.0 / ratio, each);
        optimizer.with_seed(seed).run(peer, None, steps as usize, 2 * time).unwrap();
    })
}

pub fn argmin<P: Model>(
    problem: &P,
    temperatures: [f64; 2],
    time: Duration,
    seed: u64,
) -> (P::State, i64) {
    fitted((problem, seed), temperatures, time, |peer, steps, ratio| {
        let solver = SimulatedAnnealing::new(temperatures[0]).unwrap();
        let executor = Executor::new(peer, solver.with_temp_func(SATempFunc::Exponential(ratio)));
        let configured = executor.configure(|state| state.param(peer.start()).max_iters(steps));
        configured.timer(false).run().unwrap();
    })
}
