//! Every local engine through every interface, on tiny and large inputs, beside `localsearch` and
//! beside loops written by hand. Both sides make the same number of evaluations.

mod harness;
mod spins;

use std::collections::VecDeque;
use std::hint::black_box;
use std::num::NonZero;
use std::time::Duration;

use localsearch::optim::{self, LocalSearchOptimizer};
use ordered_float::NotNan;
use searchwright::local::{self, Engine, LocalSearch, Observer, Schedule, Stats};
use searchwright::{Budget, rand, seeded_rng};

use harness::Table;
use spins::Glass;

const MINUTE: Duration = Duration::from_secs(60);
const NEVER: usize = usize::MAX;
const SAMPLE: usize = 16;
const WIDTH: usize = 8;
const HOT: f64 = 200.0;
const COLD: f64 = 10.0;

type Energy = NotNan<f64>;

impl localsearch::OptModel for Glass {
    type ScoreType = Energy;
    type SolutionType = Vec<i8>;
    type TransitionType = usize;

    fn generate_random_solution<R: rand::Rng>(
        &self,
        rng: &mut R,
    ) -> Result<(Vec<i8>, Energy), localsearch::LocalsearchError> {
        let spins = self.random_spins(rng);
        let energy = self.energy(&spins).into();
        Ok((spins, energy))
    }

    fn generate_trial_solution<R: rand::Rng>(
        &self,
        mut spins: Vec<i8>,
        energy: Energy,
        rng: &mut R,
    ) -> (Vec<i8>, usize, Energy) {
        let spin = self.random_spin(rng);
        let energy = energy + Energy::from(self.change(&spins, spin));
        spins[spin] = -spins[spin];
        (spins, spin, energy)
    }

    /// The default hands these to rayon, which is slower for work this small.
    fn generate_trial_solutions<R: rand::Rng>(
        &self,
        spins: Vec<i8>,
        energy: Energy,
        rngs: &mut [R],
    ) -> Vec<(Vec<i8>, usize, Energy)> {
        let copies = std::iter::repeat_n(spins, rngs.len());
        copies
            .zip(rngs)
            .map(|(copy, rng)| self.generate_trial_solution(copy, energy, rng))
            .collect()
    }
}

#[derive(Default)]
struct Recent(VecDeque<usize>);

impl optim::TabuList for Recent {
    type Item = usize;

    fn set_size(&mut self, _: usize) {}

    fn contains(&self, spin: &usize) -> bool {
        self.0.contains(spin)
    }

    fn append(&mut self, spin: usize) {
        self.0.truncate(4);
        self.0.push_front(spin);
    }
}

struct Count(u64);

impl Observer<Vec<i8>, i32> for Count {
    fn improved(&mut self, _: &Vec<i8>, _: i32, _: &Stats) {
        self.0 = black_box(self.0 + 1);
    }
}

/// A problem, and the runs to make on it.
#[derive(Clone, Copy)]
struct Job<'g> {
    size: &'static str,
    glass: &'g Glass,
    seeds: u64,
    evaluations: usize,
    percent: i32,
}

impl<'g> Job<'g> {
    /// One engine's row. `peer` gives the best energy for a seed; on both sides the energies must add
    /// up to the job's share of the depth that steepest descents reach. Random states have none.
    fn row<E: Engine<&'g Glass> + Copy>(
        self,
        table: &mut Table,
        name: &str,
        engine: E,
        peer: impl Fn(u64) -> i32,
    ) {
        let search = |seed| LocalSearch::new(self.glass, engine).seed(seed);
        let budget = Budget::new().evaluations(self.evaluations as u64);
        let run = |seed| search(seed).run_within(&budget).unwrap().score();
        let report = search(0).run_within(&budget).unwrap().clone();
        assert_eq!(self.glass.energy(report.state()), report.score(), "{name}");
        let descend = |seed| searchwright::hill_climb(self.glass, seed).unwrap().score();
        let enough = (0..self.seeds).map(descend).sum::<i32>() * self.percent / 100;
        let none = Budget::new().evaluations(0);
        let stepped = |seed| {
            let mut search = search(seed);
            (0..self.evaluations).for_each(|_| _ = search.step().unwrap());
            search.run_within(&none).unwrap().score()
        };
        let timed = budget.clone().time(MINUTE);
        let watched = |seed| search(seed).observer(Count(0)).run_within(&timed).unwrap().score();
        let improves = |run: &dyn Fn(u64) -> i32| {
            assert!((0..self.seeds).map(run).sum::<i32>() < enough, "{name}")
        };
        table.compare_ways(
            &format!("{name}, {}", self.size),
            &mut [
                ("one run", &mut || improves(&run)),
                ("stepped", &mut || improves(&stepped)),
                ("watched", &mut || improves(&watched)),
            ],
            || improves(&peer),
        );
    }

    /// The best energy that `localsearch` finds, at this many evaluations an iteration.
    fn peer(self, optimizer: impl LocalSearchOptimizer<Glass>, trials: usize) -> i32 {
        *optimizer.run(self.glass, None, self.evaluations / trials, MINUTE).unwrap().1 as i32
    }

    /// Steepest ascent over every move, with restarts, which `localsearch` does not have.
    fn plain_climb(self, seed: u64) -> i32 {
        let (mut rng, mut left, mut best) = (seeded_rng(seed, 0), self.evaluations, (0, vec![]));
        while left > 0 {
            let mut spins = self.glass.random_spins(&mut rng);
            let mut energy = self.glass.energy(&spins);
            while left > 0 {
                left = left.saturating_sub(spins.len());
                let changes = (0..spins.len()).map(|spin| (self.glass.change(&spins, spin), spin));
                let Some((change @ ..0, spin)) = changes.min() else { break };
                (energy, spins[spin]) = (energy + change, -spins[spin]);
            }
            best = best.min((energy, spins));
        }
        best.0
    }

    /// Nor does it have a beam. Only the children that are kept get copied.
    fn plain_beam(self, seed: u64) -> i32 {
        let (mut rng, mut best) = (seeded_rng(seed, 0), (0, vec![]));
        let founders = (0..WIDTH).map(|_| self.glass.random_spins(&mut rng));
        let mut beam: Vec<_> = founders.map(|spins| (self.glass.energy(&spins), spins)).collect();
        for _ in 0..self.evaluations.div_ceil(WIDTH * beam[0].1.len()) {
            let mut children = Vec::new();
            for (parent, (energy, spins)) in beam.iter().enumerate() {
                let child = |spin| (energy + self.glass.change(spins, spin), parent, spin);
                children.extend((0..spins.len()).map(child));
            }
            children.sort_unstable();
            let mut next = Vec::new();
            for (energy, parent, spin) in children {
                let mut child = (energy, beam[parent].1.clone());
                child.1[spin] *= -1;
                if !next.contains(&child) {
                    next.push(child);
                }
                if next.len() == WIDTH {
                    break;
                }
            }
            beam = next;
            if beam[0].0 < best.0 {
                best = beam[0].clone();
            }
        }
        best.0
    }

    fn engines(self, table: &mut Table) {
        let one = NonZero::<usize>::MIN;
        let ratio = (COLD / HOT).powf(1.0 / self.evaluations as f64);
        let anneal = local::Anneal::new().schedule(Schedule::Geometric { hot: HOT, cold: COLD });
        self.row(table, "annealing", anneal.cool_over(self.evaluations as u64), |seed| {
            let peer = optim::SimulatedAnnealingOptimizer::new(
                NEVER,
                1,
                NEVER,
                1.0 / HOT,
                1.0 / ratio,
                one,
            );
            self.peer(peer.with_seed(seed), 1)
        });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let tempering = local::Tempering::new().replicas(4).sweep(16).temperatures(HOT, COLD);
        self.row(table, "tempering", tempering, |seed| {
            let (sweep, [hot, cold]) = (one.saturating_add(15), [1.0 / HOT, 1.0 / COLD]);
            let peer = optim::ParallelTemperingOptimizer::with_geometric_betas;
            pool.install(|| {
                self.peer(peer(NEVER, 1, NEVER, 4, hot, cold, sweep).with_seed(seed), 4)
            })
        });
        self.row(table, "tabu", local::Tabu::new().sample(SAMPLE as u64).tenure(5), |seed| {
            let peer = optim::TabuSearchOptimizer::<Recent>::new(NEVER, SAMPLE, NEVER, 5);
            self.peer(peer.with_seed(seed), SAMPLE)
        });
        self.row(table, "random descent", local::RandomDescent, |seed| {
            self.peer(optim::HillClimbingOptimizer::new(NEVER, 1).with_seed(seed), 1)
        });
        // In the large job, these two have time for only a few moves.
        let job = Self { percent: if self.seeds == 1 { 2 } else { self.percent }, ..self };
        let climb = local::HillClimb::steepest().until_spent();
        job.row(table, "hill climbing, against a plain loop", climb, |seed| self.plain_climb(seed));
        let beam = local::Beam::new(WIDTH).patience(u64::MAX);
        job.row(table, "local beam, against a plain loop", beam, |seed| self.plain_beam(seed));
    }
}

fn main() {
    let mut table = Table::from_args();
    Job { size: "tiny", glass: &Glass::new(12), seeds: 100, evaluations: 192, percent: 60 }
        .engines(&mut table);
    let glass = &Glass::new(2000);
    Job { size: "large", glass, seeds: 1, evaluations: 160_000, percent: 60 }.engines(&mut table);
    table.print_under(&["Engine", "Peer", "One run", "Stepped", "Watched"]);
}
