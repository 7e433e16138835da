//! Annealing beside a plain loop, `argmin` and `localsearch`; hardening beside `pathfinding` inside
//! `argmin`; and restarts on two threads beside one.

mod flat;
mod harness;

use std::cell::RefCell;
use std::hint::black_box;
use std::num::NonZero;
use std::time::Duration;

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::simulatedannealing::{self as annealing, SATempFunc, SimulatedAnnealing};
use localsearch::optim::{LocalSearchOptimizer, SimulatedAnnealingOptimizer};
use ordered_float::NotNan;
use searchwright::local::{Anneal, LocalSearch, Restarts, Schedule, Sense, Trial};
use searchwright::maze::harden::{Edit, Hardener, Hardening, Hardness, Metric, Objective, Scratch};
use searchwright::maze::{Grid, Maze, Solver};
use searchwright::rand::RngExt;
use searchwright::{Budget, LocalSearchProblem, Rng, seeded_rng};

use flat::Flat;
use harness::Table;

const STEPS: u64 = 100_000;

/// The trivial objective: x², by random steps of up to 1 from 10.
struct Parabola;

fn step(rng: &mut impl RngExt) -> f64 {
    rng.random_range(-1.0..1.0)
}

impl LocalSearchProblem for Parabola {
    type State = f64;
    type Move = f64;
    type Score = f64;
    type Scratch = ();

    fn initial(&self, _: &mut Rng) -> f64 {
        10.0
    }

    fn random_move(&self, x: &f64, _: &mut (), rng: &mut Rng) -> Option<f64> {
        Some(x + step(rng))
    }

    fn apply(&self, x: &mut f64, &to: &f64) -> f64 {
        std::mem::replace(x, to)
    }

    fn score(&self, x: &f64, _: &mut ()) -> Option<f64> {
        Some(x * x)
    }
}

impl localsearch::OptModel for Parabola {
    type ScoreType = NotNan<f64>;
    type SolutionType = f64;
    type TransitionType = ();

    fn generate_random_solution<R: RngExt>(
        &self,
        _: &mut R,
    ) -> Result<(f64, NotNan<f64>), localsearch::LocalsearchError> {
        Ok((10.0, NotNan::from(100_u8)))
    }

    fn generate_trial_solution<R: searchwright::rand::Rng>(
        &self,
        x: f64,
        _: NotNan<f64>,
        rng: &mut R,
    ) -> (f64, (), NotNan<f64>) {
        let x = x + step(rng);
        (x, (), NotNan::new(x * x).unwrap())
    }
}

/// A problem for `argmin`, from a function that scores and one that moves.
struct Peer<Param, Cost, Move> {
    cost: Cost,
    change: Move,
    rng: RefCell<Rng>,
    start: Param,
}

impl<Param, Cost: Fn(&Param) -> f64, Move> CostFunction for &Peer<Param, Cost, Move> {
    type Param = Param;
    type Output = f64;

    fn cost(&self, param: &Param) -> Result<f64, Error> {
        Ok((self.cost)(param))
    }
}

impl<Param, Cost, Move: Fn(&Param, &mut Rng) -> Param> annealing::Anneal
    for &Peer<Param, Cost, Move>
{
    type Param = Param;
    type Output = Param;
    type Float = f64;

    fn anneal(&self, param: &Param, _: f64) -> Result<Param, Error> {
        Ok((self.change)(param, &mut self.rng.borrow_mut()))
    }
}

/// The best cost after `argmin` has annealed for `steps`, from `hot` to `cold`.
fn argmin<Param: Clone>(
    start: Param,
    (cost, change): (impl Fn(&Param) -> f64, impl Fn(&Param, &mut Rng) -> Param),
    [hot, cold]: [f64; 2],
    steps: u64,
) -> f64 {
    let problem = Peer { cost, change, rng: RefCell::new(seeded_rng(1, 0)), start };
    let cooling = SATempFunc::Exponential((cold / hot).powf(1.0 / steps as f64));
    let solver = SimulatedAnnealing::new(hot).unwrap().with_temp_func(cooling);
    let executor = Executor::new(&problem, solver).timer(false);
    let executor = executor.configure(|state| state.param(problem.start.clone()).max_iters(steps));
    executor.run().unwrap().state().get_best_cost()
}

fn trivial(table: &mut Table) {
    let [hot, cold] = black_box([10.0, 0.001_f64]);
    let ratio = (cold / hot).powf(1.0 / STEPS as f64);
    let is_solved = |best: f64| best < 0.001;
    let ours = |schedule| {
        let mut search = LocalSearch::new(Parabola, Anneal::new().schedule(schedule));
        is_solved(search.run_within(&Budget::new().evaluations(STEPS)).unwrap().score())
    };
    let plain = || {
        let (mut rng, mut temperature) = (seeded_rng(0, 0), hot);
        let (mut x, mut score, mut best) = (10.0, 100.0, (10.0, 100.0));
        for _ in 0..STEPS {
            let next: f64 = x + step(&mut rng);
            let setback: f64 = next * next - score;
            if setback <= 0.0 || rng.random::<f64>() < (-setback / temperature).exp() {
                (x, score) = (next, next * next);
                best = if score < best.1 { (x, score) } else { best };
            }
            temperature *= ratio;
        }
        is_solved(black_box(best).1)
    };
    let fixed = || ours(Schedule::Geometric { hot, cold });
    let name = |against| format!("annealing, {STEPS} trivial steps, against {against}");
    table.compare(&name("a plain loop"), 0.77, fixed, plain);
    table.compare(
        &name("a plain loop, finding temperatures"),
        0.77,
        || ours(Schedule::Automatic),
        plain,
    );
    let problem = (|x: &f64| x * x, |x: &f64, rng: &mut Rng| x + step(rng));
    table.compare(&name("argmin"), 2.0, fixed, || {
        is_solved(argmin(10.0, problem, [hot, cold], STEPS))
    });
    table.compare(&name("localsearch"), 2.0, fixed, || {
        let optimizer = SimulatedAnnealingOptimizer::new(
            usize::MAX,
            1,
            usize::MAX,
            1.0 / hot,
            1.0 / ratio,
            NonZero::<usize>::MIN,
        );
        is_solved(
            *optimizer.run(&Parabola, None, STEPS as usize, Duration::from_secs(60)).unwrap().1,
        )
    });
}

/// Hardening with the only move that the peer has: one cell flipped.
struct Flips(Hardening<'static>, Vec<Edit>);

impl LocalSearchProblem for Flips {
    type State = Maze;
    type Move = Edit;
    type Score = Hardness;
    type Scratch = Scratch<()>;

    fn sense(&self) -> Sense {
        self.0.sense()
    }

    fn initial(&self, rng: &mut Rng) -> Maze {
        self.0.initial(rng)
    }

    fn random_move(&self, _: &Maze, _: &mut Scratch<()>, rng: &mut Rng) -> Option<Edit> {
        Some(self.1[rng.random_range(0..self.1.len())])
    }

    fn apply(&self, maze: &mut Maze, edit: &Edit) -> Edit {
        self.0.apply(maze, edit)
    }

    fn score(&self, maze: &Maze, scratch: &mut Scratch<()>) -> Option<Hardness> {
        self.0.score(maze, scratch)
    }

    fn score_move(
        &self,
        maze: &mut Maze,
        edit: &Edit,
        trial: Trial<'_, Hardness>,
        scratch: &mut Scratch<()>,
    ) -> Option<Hardness> {
        self.0.score_move(maze, edit, trial, scratch)
    }

    fn prepare(&self, maze: &Maze, scratch: &mut Scratch<()>) {
        self.0.prepare(maze, scratch);
    }

    fn accepted(&self, maze: &Maze, edit: &Edit, scratch: &mut Scratch<()>) {
        self.0.accepted(maze, edit, scratch);
    }
}

/// Both sides go on from the same half-hardened maze, at the same temperature.
fn hardening(table: &mut Table, solver: Solver, metric: Metric) {
    const CANDIDATES: u64 = 30_000;
    const TEMPERATURE: f64 = 0.3;
    let random = Maze::random_solvable(32, 32, 0.3, 1).unwrap();
    let problem = || Hardening::new(random.clone(), Objective::new(solver, metric));
    let flips = Flips(problem(), problem().moves(&random).into_iter().collect());
    let anneal = |start: &Maze, count| {
        let engine = Anneal::new().schedule(Schedule::Constant(TEMPERATURE));
        let mut search = LocalSearch::new(&flips, engine).start(start.clone());
        search.run_within(&Budget::new().evaluations(count)).unwrap().clone()
    };
    let start = anneal(&random, 300_000);
    let (maze, least) = (start.state(), start.score().score());

    let cost = |flat: &Flat| {
        let steps = flat.solve(solver, maze.start(), maze.goal());
        steps.map_or(f64::INFINITY, |steps| -f64::from(steps))
    };
    let cells: Vec<_> = flips.1.iter().flat_map(Edit::cells).collect();
    let flip = |flat: &Flat, rng: &mut Rng| flat.flipped(cells[rng.random_range(0..cells.len())]);
    let peer = || {
        -argmin(Flat::new(maze.grid()), (cost, flip), [TEMPERATURE; 2], CANDIDATES) >= least as f64
    };
    let name = format!("hardening, {solver} {metric}, {CANDIDATES} candidates at dim 32");
    // The peer's solver confirms our score.
    let is_true = |maze: &Maze, score: i64| cost(&Flat::new(maze.grid())) == -score as f64;
    let ours = || {
        let report = anneal(maze, CANDIDATES);
        is_true(report.state(), report.score().score())
    };
    table.compare(&format!("{name}, single flips"), 10.0, ours, peer);

    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let default = || {
        let hardener = Hardener::new(Hardening::new(maze.clone(), Objective::new(solver, metric)));
        let budget = Budget::new().evaluations(CANDIDATES);
        let found = pool.install(|| hardener.build_start(false).run_within(&budget)).unwrap();
        is_true(&found[0].maze, found[0].score)
    };
    table.compare(&format!("{name}, our own moves"), 10.0, default, peer);
}

fn threads(table: &mut Table) {
    let empty = Maze::corner_to_corner(Grid::open(16, 16).unwrap()).unwrap();
    let problem = Hardening::new(empty, Objective::new(Solver::Bfs, Metric::Fringe));
    let [two, one] = [2, 1].map(|threads| {
        let problem = &problem;
        move || {
            let mut restarts = Restarts::new(problem, Anneal::new(), 8).threads(threads);
            restarts.run_within(&Budget::new().evaluations(200_000)).unwrap().score()
        }
    });
    table.compare("restarts, 8 chains, 2 threads against 1", 1.8, two, one);
}

fn main() {
    let mut table = Table::from_args();
    trivial(&mut table);
    hardening(&mut table, Solver::Bfs, Metric::Path);
    hardening(&mut table, Solver::AStarManhattan, Metric::Path);
    threads(&mut table);
    table.print();
}
