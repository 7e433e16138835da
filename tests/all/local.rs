//! The local engines: known pitfalls, budgets, seeds and threads.

use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use searchwright::local::{
    Anneal, Beam, HillClimb, LocalSearch, Observer, RandomDescent, RandomSampling, Report,
    Restarts, Schedule, Sense, Stats, Tabu, Tempering,
};
use searchwright::rand::RngExt;
use searchwright::{
    Budget, Cancel, LocalSearchError, LocalSearchProblem, Rng, StopReason, anneal, check,
    hill_climb, local_beam_search, seeded_rng,
};

use crate::edges::seeded;

#[path = "../../examples/tsp/tour.rs"]
mod tour;

/// Runs the body once for each engine.
macro_rules! for_each_engine {
    (|$engine:ident| $body:block) => {
        for_each_engine!(@ $engine $body; Anneal::new().cool_over(3_000), HillClimb::steepest(),
            HillClimb::first_improvement().sideways(5), HillClimb::steepest().until_spent(),
            Beam::new(3), Tabu::new(), Tempering::new(), RandomDescent, RandomSampling)
    };
    (@ $engine:ident $body:block; $($each:expr),+) => {$({
        let $engine = $each;
        $body
    })+};
}

/// States `0..`, each with a score to maximise and the states that a move leads to. The start is 0.
struct Landscape(Vec<(Option<f64>, Vec<usize>)>);

impl Landscape {
    fn line(scores: impl IntoIterator<Item = f64>) -> Self {
        let scores: Vec<f64> = scores.into_iter().collect();
        let next =
            |at: usize| [at.wrapping_sub(1), at + 1].into_iter().filter(|&n| n < scores.len());
        Self((0..scores.len()).map(|at| (Some(scores[at]), next(at).collect())).collect())
    }
}

impl LocalSearchProblem for Landscape {
    type State = usize;
    type Move = usize;
    type Score = f64;
    type Scratch = ();

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn initial(&self, _: &mut Rng) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> impl IntoIterator<Item = usize> {
        self.0[at].1.iter().copied()
    }

    fn apply(&self, at: &mut usize, &to: &usize) -> usize {
        std::mem::replace(at, to)
    }

    fn score(&self, &at: &usize, _: &mut ()) -> Option<f64> {
        self.0[at].0
    }
}

/// Choose some of 24 numbers so that their sum is near a third of the total. Many scores tie.
struct Subset {
    numbers: [i32; 24],
    scale: f64,
}

impl Subset {
    fn new(seed: u64) -> Self {
        let mut rng = seeded_rng(seed, 1);
        Self { numbers: [(); 24].map(|()| 10 * rng.random_range(1..500)), scale: 1.0 }
    }
}

impl LocalSearchProblem for Subset {
    type State = u32;
    type Move = u32;
    type Score = f64;
    type Scratch = ();

    fn initial(&self, rng: &mut Rng) -> u32 {
        rng.random_range(0..1 << 24)
    }

    fn moves(&self, _: &u32) -> impl IntoIterator<Item = u32> {
        0..24
    }

    fn apply(&self, chosen: &mut u32, &bit: &u32) -> u32 {
        *chosen ^= 1 << bit;
        bit
    }

    fn score(&self, chosen: &u32, _: &mut ()) -> Option<f64> {
        let sum: i32 = (0..24).map(|bit| self.numbers[bit] * (chosen >> bit & 1) as i32).sum();
        let miss = (3 * sum - self.numbers.iter().sum::<i32>()).abs();
        (chosen & 7 != 7).then_some(f64::from(miss) * self.scale)
    }
}

/// Every state that a search moves to.
#[derive(Default)]
struct Visits<State>(Vec<State>);

impl<State: Clone, S> Observer<State, S> for Visits<State> {
    fn moved(&mut self, state: &State, _: S) {
        self.0.push(state.clone());
    }
}

fn evaluations(count: u64) -> Budget<searchwright::local::LocalLimits<f64>> {
    Budget::new().evaluations(count)
}

fn visits_at(temperature: f64) -> (Report<usize, f64>, Vec<usize>) {
    let (slope, mut visits) = (Landscape::line((0..50).map(|n| -f64::from(n))), Visits::default());
    let engine = Anneal::new().schedule(Schedule::Constant(temperature));
    let mut search = LocalSearch::new(slope, engine).observer(&mut visits);
    (search.run_within(&evaluations(20)).unwrap().clone(), visits.0)
}

#[test]
fn a_cold_search_stays_at_the_optimum() {
    assert_eq!(visits_at(1e-9).1, [0]);
}

#[test]
fn a_hot_search_returns_the_best_state_and_not_the_last() {
    let (report, visits) = visits_at(1e9);
    assert_eq!((*report.state(), visits.len()), (0, 20));
    assert_ne!(visits.last(), Some(&0));
}

#[test]
fn every_engine_ends_on_a_flat_objective() {
    let flat = Landscape::line([7.0; 9]);
    assert_eq!(anneal(&flat, 1).unwrap().stats().evaluations, 1_000_000);
    for_each_engine!(|engine| {
        let mut search = LocalSearch::new(&flat, engine);
        let report = search.run_within(&Budget::new().stall(500)).unwrap();
        assert_eq!((*report.state(), report.stats().improvements), (0, 0));
    });
}

#[test]
fn automatic_temperatures_follow_the_scale_of_the_scores() {
    let run = |scale: f64| {
        let (problem, mut visits) = (Subset { scale, ..Subset::new(3) }, Visits::default());
        let budget = evaluations(20_000);
        LocalSearch::new(&problem, Anneal::new())
            .observer(&mut visits)
            .run_within(&budget)
            .unwrap();
        LocalSearch::new(&problem, Tempering::new())
            .observer(&mut visits)
            .run_within(&budget)
            .unwrap();
        visits.0
    };
    assert!(run(1.0).len() > 1_000);
    assert_eq!(run(2_f64.powi(20)), run(1.0));
    assert_eq!(run(2_f64.powi(-20)), run(1.0));
}

#[test]
fn a_beam_holds_no_duplicates() {
    let states = [(0.0, vec![1, 1, 2]), (5.0, vec![]), (4.0, vec![3]), (9.0, vec![])];
    let fork = Landscape(states.map(|(score, next)| (Some(score), next)).into());
    assert_eq!(local_beam_search(&fork, 2, 0).unwrap().score(), 9.0);
    assert_eq!(local_beam_search(&fork, 1, 0).unwrap().score(), 5.0);
}

#[test]
fn sideways_moves_cross_a_plateau() {
    let states = (0..5).map(|at| (Some(f64::from(at == 4)), Vec::from_iter(at + 1..5.min(at + 2))));
    let plateau = Landscape(states.collect());
    let climb = |limit| {
        let engine = HillClimb::steepest().sideways(limit);
        LocalSearch::new(&plateau, engine).run().unwrap().score()
    };
    assert_eq!([climb(0), climb(2), climb(3)], [0.0, 0.0, 1.0]);
}

#[test]
fn steepest_takes_the_best_move_and_first_improvement_the_first() {
    let fork = Landscape(vec![(Some(0.0), vec![1, 2]), (Some(1.0), vec![]), (Some(2.0), vec![])]);
    assert_eq!(*hill_climb(&fork, 0).unwrap().state(), 2);
    assert_eq!(*LocalSearch::new(&fork, HillClimb::first_improvement()).run().unwrap().state(), 1);
}

#[test]
fn annealing_tabu_and_tempering_leave_a_local_optimum() {
    let valley = Landscape::line([3.0, 2.0, 1.0, 2.0, 5.0, 4.0]);
    assert_eq!(hill_climb(&valley, 0).unwrap().stop_reason(), StopReason::LocalOptimum);
    for_each_engine!(@ engine {
        let mut search = LocalSearch::new(&valley, engine);
        assert_eq!(search.run_within(&evaluations(20_000)).unwrap().score(), 5.0);
    }; Anneal::new(), Tabu::new(), Tempering::new());
}

#[test]
fn tabu_search_passes_over_moves_that_change_nothing() {
    let mut valley = Landscape::line([3.0, 2.0, 1.0, 2.0, 5.0]);
    valley.0.iter_mut().enumerate().for_each(|(at, state)| state.1.push(at));
    let mut visits = Visits::default();
    let mut search = LocalSearch::new(&valley, Tabu::new().tenure(1)).observer(&mut visits);
    search.run_within(&Budget::new().target(5.0)).unwrap();
    assert_eq!(search.into_report().map(Report::into_state), Some(4));
    assert_eq!(visits.0, [0, 1, 2, 3]);
}

#[test]
fn no_moves_no_feasible_start_and_nan_end_clearly() {
    let nan = Landscape(vec![(Some(f64::NAN), vec![])]);
    for_each_engine!(|engine| {
        let run = |problem: &Landscape| {
            LocalSearch::new(problem, engine).run_within(&evaluations(5_000)).map(Report::score)
        };
        assert_eq!(run(&Landscape::line([4.0])), Ok(4.0));
        let infeasible = Landscape(vec![(None, vec![0])]);
        assert!(matches!(
            run(&infeasible),
            Err(LocalSearchError::NoFeasibleState { attempts: 1_000, .. })
        ));
        assert!(matches!(run(&nan), Err(LocalSearchError::InvalidScore(score)) if score.is_nan()));
    });
    let error = anneal(&Landscape::line([1.0, f64::NAN]), 0).unwrap_err();
    assert!(error.to_string().contains("NaN"));
    assert_eq!(anneal(&Landscape::line([1.0]), 0).unwrap().stop_reason(), StopReason::NoMoves);
}

#[test]
fn bad_settings_are_refused() {
    let problem = Subset::new(0);
    let rising = Schedule::Geometric { hot: 1.0, cold: 2.0 };
    let errors = [
        local_beam_search(&problem, 0, 0).err(),
        LocalSearch::new(&problem, Anneal::new().schedule(rising)).run().err(),
        LocalSearch::new(&problem, Tempering::new().replicas(1)).run().err(),
        LocalSearch::new(&problem, Tabu::new()).run_within(&evaluations(0)).err(),
        Restarts::new(&problem, Tabu::new(), 0).run().err(),
    ];
    assert!(errors.iter().all(|e| matches!(e, Some(LocalSearchError::InvalidSetting { .. }))));
    let infeasible = LocalSearch::new(&problem, Tabu::new()).start(7).run().err();
    assert_eq!(infeasible, Some(LocalSearchError::InfeasibleStart));
}

#[test]
fn each_limit_stops_a_run_and_is_named() {
    struct StopAt(u64);
    impl Observer<u32, f64> for StopAt {
        fn evaluated(&mut self, _: f64, stats: &Stats) -> ControlFlow<()> {
            if stats.evaluations == self.0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }
    }
    let (problem, cancel) = (Subset::new(0), Cancel::new());
    cancel.cancel();
    let run = |budget| LocalSearch::new(&problem, Tabu::new()).run_within(&budget).unwrap().clone();
    let stalled = run(Budget::new().stall(300));
    assert_eq!(stalled.stats().evaluations - stalled.stats().best_at, 300);
    let reached = run(Budget::new().target(500.0));
    assert!(reached.score() <= 500.0 && reached.stats().best_at == reached.stats().evaluations);
    let timed = run(Budget::new().time(Duration::from_millis(1)));
    let reports = [stalled, reached, timed, run(Budget::new().cancel_on(&cancel))];
    let reasons =
        [StopReason::Stalled, StopReason::Target, StopReason::Time, StopReason::Cancelled];
    assert_eq!(reports.map(|report| report.stop_reason()), reasons);
    let mut watched = LocalSearch::new(&problem, Tabu::new()).observer(StopAt(77));
    assert_eq!(watched.run().unwrap().stop_reason(), StopReason::Observer);
    assert_eq!(watched.stats().evaluations, 77);
}

#[test]
fn the_tsp_example_is_sound_and_finds_the_way_round_a_circle() {
    let corner = |n: u32| (f64::from(n) * std::f64::consts::TAU / 40.0).sin_cos();
    let cities = tour::Cities::new((0..40).map(corner).map(|(x, y)| [x * 1e3, y * 1e3]).collect());
    check::local_problem(&cities, 5_000).unwrap();
    let mut search = LocalSearch::new(&cities, Anneal::new());
    let report = search.run_within(&Budget::new().evaluations(100_000)).unwrap();
    assert_eq!(report.score(), 40 * cities.distance(0, 1));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_report_has_the_best_state_visited_with_its_true_score(seed: u64, count in 30..2_500_u64) {
        let problem = Subset::new(seed);
        for_each_engine!(|engine| {
            let mut visits = Visits::default();
            let mut search = LocalSearch::new(&problem, engine).seed(seed).observer(&mut visits);
            let report = search.run_within(&evaluations(count)).unwrap().clone();
            let is_spent = report.stop_reason() == StopReason::Evaluations;
            prop_assert!(report.stats().evaluations == count || !is_spent);
            prop_assert_eq!(problem.score(report.state(), &mut ()), Some(report.score()));
            let is_no_better = |state| problem.score(state, &mut ()) >= Some(report.score());
            prop_assert!(visits.0.iter().all(is_no_better));
        });
    }

    #[test]
    fn stepped_and_resumed_runs_equal_one_run(seed: u64, pause in 30..1_000_u64) {
        let problem = Subset::new(seed);
        for_each_engine!(|engine| {
            let new = || LocalSearch::new(&problem, engine).seed(seed);
            let (mut whole, mut parts, mut steps) = (new(), new(), new());
            parts.run_within(&evaluations(pause)).unwrap();
            (0..pause).for_each(|_| _ = steps.step().unwrap());
            let whole = whole.run_within(&evaluations(2_000)).unwrap();
            prop_assert_eq!(parts.run_within(&evaluations(2_000 - pause)).unwrap(), whole);
            prop_assert_eq!(steps.run_within(&evaluations(2_000 - pause)).unwrap(), whole);
        });
    }

    #[test]
    fn the_thread_count_changes_nothing(seed: u64, target in 0.0..200.0) {
        let problem = Subset::new(seed);
        for budget in [evaluations(4_001), evaluations(9_000).target(target).stall(3_000)] {
            for_each_engine!(|engine| {
                let run = |threads| {
                    let mut restarts = Restarts::new(&problem, engine, 5).seed(seed).threads(threads);
                    let report = restarts.run_within(&budget).unwrap().clone();
                    (report, restarts.chains().cloned().collect::<Vec<_>>())
                };
                prop_assert_eq!(run(1), run(4));
            });
        }
    }
}
