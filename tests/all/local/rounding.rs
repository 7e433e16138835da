//! Float scores that are built move by move.

use searchwright::local::{Anneal, LocalSearch, Permutation, Reorder, Restarts, Trial};
use searchwright::{
    Budget, LocalSearchError, LocalSearchProblem, Rng, StopReason, check, hill_climb,
    local_beam_search,
};

use super::engines::every_engine;
use super::problems::evaluations;

/// Tours of four cities with these distances, scored by their length less `offset`, all times `scale`.
fn four_cities(
    [ab, ac, ad, bc, bd, cd]: [f64; 6],
    offset: f64,
    scale: f64,
) -> impl LocalSearchProblem<State = Vec<usize>, Move = Reorder, Score = f64, Scratch = ()> {
    let table = [[0.0, ab, ac, ad], [ab, 0.0, bc, bd], [ac, bc, 0.0, cd], [ad, bd, cd, 0.0]];
    let d = move |from: usize, to: usize| table[from][to] * scale;
    let length =
        move |tour: &[usize]| (0..4).map(|at| d(tour[at], tour[(at + 1) % 4])).sum::<f64>();
    let tours = Permutation::new(4, move |tour| length(tour) - offset * scale).only_reversals();
    tours.with_change(move |tour, change, current| match change {
        Reorder::Reverse(0, 3) => Some(current),
        Reorder::Reverse(i, j) => {
            let [a, b, c, e] = [i + 3, i, j, j + 1].map(|at| tour[at % 4]);
            Some(current + (d(a, c) + d(b, e) - d(a, b) - d(c, e)))
        }
        _ => None,
    })
}

#[test]
fn drift_near_zero_neither_circles_nor_fails() {
    let cases = [
        ([0.4, 0.3, 0.4, 0.1, 0.1, 0.1], 0.9),
        ([0.4, 0.4, 0.1, 0.1, 0.1, 0.1], 0.7),
        // Every tour is as long as any other.
        ([0.3, 0.4, 0.8, 0.5, 0.9, 1.0], 2.6),
    ];
    for (distances, offset) in cases {
        for (scale, seed) in [1.0, 1e-9, 3e4].into_iter().flat_map(|s| (0..6).map(move |n| (s, n)))
        {
            let problem = four_cities(distances, offset, scale);
            let climbed = hill_climb(&problem, seed).unwrap();
            assert_eq!(climbed.stop_reason(), StopReason::LocalOptimum);
            assert_eq!(
                local_beam_search(&problem, 2, seed).unwrap().stop_reason(),
                StopReason::Stalled
            );
            for engine in every_engine() {
                let mut search = LocalSearch::new(&problem, engine).seed(seed);
                let report = search.run_within(&Budget::new().stall(300)).unwrap();
                assert_eq!(problem.score(report.state(), &mut ()), Some(report.score()));
                assert!(report.score().abs() < 1e-12 * scale);
            }
        }
        check::local_problem(&four_cities(distances, offset, 1.0), 1_000).unwrap();
    }
}

/// States in a row with these scores. A move is scored by its change, times the second number.
struct Row(Vec<f64>, f64);

impl LocalSearchProblem for Row {
    type State = usize;
    type Move = usize;
    type Score = f64;
    type Scratch = ();

    fn initial(&self, _: &mut Rng) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> impl IntoIterator<Item = usize> {
        (at + 1 < self.0.len()).then_some(at + 1)
    }

    fn apply(&self, at: &mut usize, &to: &usize) -> usize {
        std::mem::replace(at, to)
    }

    fn score(&self, &at: &usize, (): &mut ()) -> Option<f64> {
        Some(self.0[at])
    }

    fn score_move(
        &self,
        at: &mut usize,
        &to: &usize,
        trial: Trial<f64>,
        (): &mut (),
    ) -> Option<f64> {
        Some(trial.current() + (self.0[to] - self.0[*at]) * self.1)
    }
}

#[test]
fn a_target_is_met_by_the_true_score() {
    // By their changes, the second seems to score 0; and the last seems to miss its target by a rounding.
    let cases =
        [(vec![1e18, 60.0, 5.0], 10.0), (vec![1e7, 0.3, 0.1], 0.1), (vec![1.0, 0.9, 0.2], 0.2)];
    for (scores, target) in cases {
        let (row, budget) = (Row(scores.clone(), 1.0), Budget::new().target(target));
        for engine in every_engine() {
            let mut search = LocalSearch::new(&row, engine);
            let report = search.run_within(&budget.clone().evaluations(100)).unwrap();
            // Sampling makes no moves.
            if report.stats().improvements > 0 {
                assert_eq!((report.stop_reason(), report.score()), (StopReason::Target, scores[2]));
            }
        }
        let mut restarts = Restarts::new(&row, Anneal::new(), 2);
        let report = restarts.run_within(&budget).unwrap();
        assert_eq!((report.stop_reason(), report.score()), (StopReason::Target, scores[2]));
    }
}

#[test]
fn a_huge_score_on_the_way_does_not_fake_a_best() {
    let row = Row(vec![5.0, 1e18, 60.0, 4.0, 1e18, 30.0], 1.0);
    let mut search = LocalSearch::new(&row, searchwright::local::Tabu::new());
    let report = search.run_within(&evaluations(100)).unwrap();
    assert_eq!((*report.state(), report.score()), (3, 4.0));
}

#[test]
fn a_wrong_change_is_still_refused_at_any_ordinary_scale() {
    for scale in [1e-5, 1.0, 1e9] {
        let row = Row((0..200).map(|at| f64::from(300 - at) * scale).collect(), 1.01);
        assert_eq!(hill_climb(&row, 0), Err(LocalSearchError::InconsistentScore));
        assert!(check::local_problem(&row, 100).is_err());
    }
}
