//! The checker of local problems, on problems that are each broken in one way.

use searchwright::check::{self, LocalFault};
use searchwright::local::{HillClimb, LocalSearch, Score, Trial};
use searchwright::{Budget, LocalSearchError, LocalSearchProblem, Rng, hill_climb};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    Undo,
    Delta,
    Sign,
    Untidy,
    Stale,
    Nan,
    Infeasible,
    Stuck,
}

/// Minimises x² by steps down from 3.
struct Square(Flaw);

impl LocalSearchProblem for Square {
    type State = i32;
    type Move = i32;
    type Score = f64;
    type Scratch = f64;

    fn initial(&self, _: &mut Rng) -> i32 {
        3
    }

    fn moves(&self, _: &i32) -> impl IntoIterator<Item = i32> {
        (self.0 != Flaw::Stuck).then_some(-1)
    }

    fn apply(&self, x: &mut i32, &step: &i32) -> i32 {
        *x += step;
        if self.0 == Flaw::Undo { step } else { -step }
    }

    fn score(&self, &x: &i32, sum: &mut f64) -> Option<f64> {
        *sum = f64::from(x * x) + if self.0 == Flaw::Stale { *sum } else { 0.0 };
        (self.0 != Flaw::Infeasible).then_some(if (self.0, x) == (Flaw::Nan, 0) {
            f64::NAN
        } else {
            *sum
        })
    }

    fn score_move(
        &self,
        x: &mut i32,
        step: &i32,
        trial: Trial<'_, f64>,
        _: &mut f64,
    ) -> Option<f64> {
        let (old, new) = (*x * *x, (*x + step).pow(2));
        *x += i32::from(self.0 == Flaw::Untidy);
        Some(
            trial.current()
                + f64::from(match self.0 {
                    Flaw::Delta => new,
                    Flaw::Sign => old - new,
                    _ => new - old,
                }),
        )
    }
}

#[test]
fn faults_of_a_local_problem() {
    let check = |flaw| check::local_problem(&Square(flaw), 1_000);
    assert_eq!(
        check(Flaw::None).map(|coverage| (coverage.moves, coverage.feasible)),
        Ok((1_000, 1_000))
    );
    let not_restored =
        |method, after| Err(LocalFault::NotRestored { method, state: 3, change: -1, after });
    assert_eq!(check(Flaw::Undo), not_restored("apply", 1));
    assert_eq!(check(Flaw::Untidy), not_restored("score_move", 4));
    assert_eq!(
        check(Flaw::Delta).unwrap_err().to_string(),
        "for the move -1 from 3, `score_move` gives 13.0 (a change of 4), but making it gives 4.0 (a change of -5)"
    );
    let scores = [Some(13.0), Some(4.0)];
    assert_eq!(check(Flaw::Stale), Err(LocalFault::UnstableScore { state: 2, scores }));
    assert!(matches!(check(Flaw::Nan), Err(LocalFault::InvalidScore { state: 0, .. })));
    assert_eq!(check(Flaw::Infeasible), Err(LocalFault::NoFeasibleState));
    assert_eq!(check(Flaw::Stuck), Err(LocalFault::NoMoves));
}

#[test]
fn an_engine_refuses_a_result_that_wrong_deltas_add_up_to() {
    assert_eq!(hill_climb(&Square(Flaw::None), 0).map(|report| report.score()), Ok(0.0));
    let mut search = LocalSearch::new(Square(Flaw::Sign), HillClimb::steepest()).start(0);
    let result = search.run_within(&Budget::new().evaluations(10));
    assert_eq!(result, Err(LocalSearchError::InconsistentScore));
}

#[test]
fn a_score_whose_number_reverses_its_order() {
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    struct Backwards(u8);

    impl Score for Backwards {
        fn as_f64(self) -> f64 {
            -f64::from(self.0)
        }
    }

    impl LocalSearchProblem for Backwards {
        type State = u8;
        type Move = ();
        type Score = Self;
        type Scratch = ();

        fn initial(&self, _: &mut Rng) -> u8 {
            self.0
        }

        fn moves(&self, _: &u8) -> impl IntoIterator<Item = ()> {
            [()]
        }

        fn apply(&self, n: &mut u8, (): &()) {
            *n ^= 1;
        }

        fn score(&self, &n: &u8, (): &mut ()) -> Option<Self> {
            Some(Self(n))
        }
    }

    let fault = LocalFault::Misordered(Backwards(0), Backwards(1));
    assert_eq!(check::local_problem(&Backwards(0), 9), Err(fault));
}
