//! The ready problems, hard and soft scores, and ruin and recreate.

use std::cell::Cell;

use searchwright::local::{
    Anneal, Assignment, HardSoft, LocalSearch, Permutation, Reassign, Rebuild, RuinAndRecreate,
};
use searchwright::rand::RngExt;
use searchwright::{
    Budget, LocalSearchError, LocalSearchProblem, Rng, StopReason, check, optimize, seeded_rng,
};

use super::routes::Deliveries;

fn displacement(order: &[usize]) -> usize {
    order.iter().enumerate().map(|(place, &thing)| place.abs_diff(thing)).sum()
}

#[test]
fn every_kind_of_reordering_is_sound_and_sorts() {
    let new = || Permutation::new(9, displacement);
    for problem in [new(), new().only_swaps(), new().only_reversals(), new().only_shifts()] {
        check::local_problem(&problem, 500).unwrap();
        assert_eq!(optimize(&problem, &Budget::new().target(0), 1).unwrap().score(), 0);
    }
    assert_eq!(
        optimize(&new().maximize(), &Budget::new().evaluations(5_000), 1).unwrap().score(),
        40
    );
}

#[test]
fn an_assignment_uses_the_change_that_it_is_given() {
    let (quick, sum) = (Cell::new(0), |values: &[usize]| values.iter().sum::<usize>());
    let problem = Assignment::new(12, 4, sum).maximize().with_change(|values, change, current| {
        let Reassign::Set { item, value } = change else { return None };
        quick.set(quick.get() + 1);
        Some(current + value - values[item])
    });
    check::local_problem(&problem, 500).unwrap();
    quick.set(0);
    let mut search = LocalSearch::new(problem.without_swaps(), Anneal::new());
    assert_eq!(search.run_within(&Budget::new().evaluations(3_000)).unwrap().score(), 36);
    assert_eq!(quick.get(), 2_999);
}

#[test]
fn models_too_small_for_a_move_end_clearly() {
    let budget = Budget::new();
    for size in [0, 1] {
        let report = optimize(&Permutation::new(size, displacement), &budget, 0).unwrap();
        assert_eq!((report.state().len(), report.stop_reason()), (size, StopReason::NoMoves));
    }
    let assign =
        |items, values| optimize(&Assignment::new(items, values, displacement), &budget, 0);
    for (items, values) in [(0, 0), (0, 3), (3, 1)] {
        assert_eq!(assign(items, values).unwrap().stop_reason(), StopReason::NoMoves);
    }
    assert!(matches!(assign(2, 0), Err(LocalSearchError::NoFeasibleState { .. })));
}

#[test]
fn hard_and_soft_levels_find_the_best_packing_at_any_scale() {
    let mut rng = seeded_rng(1, 0);
    let items: Vec<(usize, u32)> =
        (0..30).map(|_| (rng.random_range(5..40), rng.random_range(10..100))).collect();
    let mut most = [0; 151];
    for &(weight, value) in &items {
        (weight..most.len())
            .rev()
            .for_each(|room| most[room] = most[room].max(most[room - weight] + value));
    }
    for scale in [1e-6, 1.0, 1e12] {
        let knapsack = Assignment::new(items.len(), 2, |packed| {
            let packed =
                || items.iter().zip(packed).filter(|(_, is)| **is == 1).map(|(item, _)| item);
            let excess = packed().map(|item| item.0).sum::<usize>().saturating_sub(150);
            HardSoft::new(excess, -f64::from(packed().map(|item| item.1).sum::<u32>()) * scale)
        });
        check::local_problem(&knapsack, 500).unwrap();
        let score = optimize(&knapsack, &Budget::new().evaluations(60_000), 0).unwrap().score();
        assert_eq!(score, HardSoft::new(0, -f64::from(most[150]) * scale));
    }
}

#[test]
fn with_no_feasible_state_the_nearest_is_reported() {
    let impossible = Assignment::new(6, 3, |values| HardSoft::new(1 + values[0], values[1]));
    let score = optimize(&impossible, &Budget::new().evaluations(2_000), 0).unwrap().score();
    assert_eq!((score, score.is_feasible()), (HardSoft::new(1, 0), false));
}

/// Of four ways to rebuild a number, only the third ever changes it.
#[derive(Default)]
struct OneGoodOperator([Cell<u32>; 4]);

impl RuinAndRecreate for OneGoodOperator {
    type State = i64;
    type Score = i64;
    type Scratch = ();

    fn recreate_operators(&self) -> usize {
        4
    }

    fn initial(&self, _: &mut Rng) -> i64 {
        0
    }

    fn ruin(&self, _: usize, _: &mut i64, (): &mut (), _: &mut Rng) {}

    fn recreate(&self, operator: usize, number: &mut i64, (): &mut (), _: &mut Rng) {
        self.0[operator].set(self.0[operator].get() + 1);
        *number -= i64::from(operator == 2);
    }

    fn score(&self, &number: &i64) -> Option<i64> {
        Some(number)
    }
}

#[test]
fn operators_are_chosen_by_their_success() {
    let problem = Rebuild(OneGoodOperator::default());
    LocalSearch::new(&problem, Anneal::new())
        .run_within(&Budget::new().evaluations(2_001))
        .unwrap();
    let uses = problem.0.0.map(Cell::into_inner);
    assert!(uses[2] > 1_600 && uses.iter().all(|&count| count > 50), "{uses:?}");
}

#[test]
fn the_routing_example_serves_each_spoke_with_one_vehicle() {
    let spokes = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
    let along =
        |[x, y]: [f64; 2]| (1..=5).map(move |n| [x, y].map(|unit| unit * f64::from(100 + n)));
    let points: Vec<_> = [[0.0; 2]].into_iter().chain(spokes.into_iter().flat_map(along)).collect();
    let problem = Rebuild(Deliveries::new(&points, vec![1; 21], 5));
    check::local_problem(&problem, 300).unwrap();
    let report = optimize(&problem, &Budget::new().evaluations(2_000), 0).unwrap();
    assert_eq!((report.score(), report.state().len()), (4 * 2 * 105, 4));
    let alone = Rebuild(Deliveries::new(&points[..1], vec![0], 5));
    assert_eq!(
        alone.score(&alone.initial(&mut seeded_rng(0, 0)), &mut Default::default()),
        Some(0)
    );
    assert_eq!(optimize(&alone, &Budget::new().evaluations(50), 0).unwrap().score(), 0);
}
