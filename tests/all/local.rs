//! The local engines: known pitfalls, budgets, seeds and threads.

use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use searchwright::local::{
    Anneal, HillClimb, LocalSearch, Observer, Report, Restarts, Schedule, Stats, Tabu, Tempering,
};
use searchwright::{
    Budget, Cancel, LocalSearchError, LocalSearchProblem, StopReason, anneal, check, hill_climb,
    local_beam_search,
};

use crate::edges::seeded;
use engines::{every_engine, explorers};
use problems::{Landscape, Subset, Visits, evaluations};

#[cfg(feature = "serde")]
mod checkpoints;
mod defaults;
#[path = "../../examples/own_local_engine.rs"]
#[expect(dead_code, reason = "only its engine is used")]
mod deluge;
mod engines;
mod limits;
mod models;
mod moves;
mod own_engines;
mod problems;
mod rounding;
#[path = "../../examples/vehicle_routing/routes.rs"]
mod routes;
#[path = "../../examples/tsp/tour.rs"]
mod tour;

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
    for engine in every_engine() {
        let mut search = LocalSearch::new(&flat, engine);
        let report = search.run_within(&Budget::new().stall(500)).unwrap();
        assert_eq!((*report.state(), report.stats().improvements), (0, 0));
    }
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
fn the_engines_that_accept_setbacks_leave_a_local_optimum() {
    let valley = Landscape::line([3.0, 2.0, 1.0, 2.0, 5.0, 4.0]);
    assert_eq!(hill_climb(&valley, 0).unwrap().stop_reason(), StopReason::LocalOptimum);
    for engine in explorers() {
        let mut search = LocalSearch::new(&valley, engine);
        assert_eq!(search.run_within(&evaluations(20_000)).unwrap().score(), 5.0);
    }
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
    for engine in every_engine() {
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
    }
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
        for engine in every_engine() {
            let mut visits = Visits::default();
            let mut search = LocalSearch::new(&problem, engine).seed(seed).observer(&mut visits);
            let report = search.run_within(&evaluations(count)).unwrap().clone();
            let is_spent = report.stop_reason() == StopReason::Evaluations;
            prop_assert!(report.stats().evaluations == count || !is_spent);
            prop_assert_eq!(problem.score(report.state(), &mut ()), Some(report.score()));
            let is_no_better = |state| problem.score(state, &mut ()) >= Some(report.score());
            prop_assert!(visits.0.iter().all(is_no_better));
        }
    }

    #[test]
    fn stepped_and_resumed_runs_equal_one_run(seed: u64, pause in 30..1_000_u64) {
        let problem = Subset::new(seed);
        for engine in every_engine() {
            let new = || LocalSearch::new(&problem, engine).seed(seed);
            let (mut whole, mut parts, mut steps) = (new(), new(), new());
            parts.run_within(&evaluations(pause)).unwrap();
            (0..pause).for_each(|_| _ = steps.step().unwrap());
            let whole = whole.run_within(&evaluations(2_000)).unwrap();
            prop_assert_eq!(parts.run_within(&evaluations(2_000 - pause)).unwrap(), whole);
            prop_assert_eq!(steps.run_within(&evaluations(2_000 - pause)).unwrap(), whole);
        }
    }

    #[test]
    fn the_thread_count_changes_nothing(seed: u64, target in 0.0..200.0) {
        let problem = Subset::new(seed);
        for budget in [evaluations(4_001), evaluations(9_000).target(target).stall(3_000)] {
            for engine in every_engine() {
                let run = |threads| {
                    let mut restarts = Restarts::new(&problem, engine, 5).seed(seed).threads(threads);
                    let report = restarts.run_within(&budget).unwrap().clone();
                    (report, restarts.chains().cloned().collect::<Vec<_>>())
                };
                prop_assert_eq!(run(1), run(4));
            }
        }
    }
}
