//! The two simplest searches, to measure the others against.

use crate::StopReason;
use crate::local::engine::{Algorithm, Stepped};
use crate::local::walk::Run;
use crate::local::{LocalSearchError, LocalSearchProblem, Observer, Score};

/// A baseline: scores independent [initial](LocalSearchProblem::initial) states and keeps the best.
///
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** no moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomSampling;

impl<P: LocalSearchProblem> Algorithm<P> for RandomSampling {
    type Memory = ();

    fn begin(&self) -> Result<(), LocalSearchError> {
        Ok(())
    }

    fn step<O: Observer<P::State, P::Score>>(
        &self,
        (): &mut (),
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        run.restart(|run, score| run.improves(score, run.score())).map(|_| None)
    }
}

/// A baseline: tries one random move after another, and makes it only if it is strictly better.
///
/// - **Finds** a local optimum in the end, but cannot tell that it has.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomDescent;

impl<P: LocalSearchProblem> Algorithm<P> for RandomDescent {
    type Memory = ();

    fn begin(&self) -> Result<(), LocalSearchError> {
        Ok(())
    }

    #[inline(always)]
    fn step<O: Observer<P::State, P::Score>>(
        &self,
        (): &mut (),
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        let Some(change) = run.random_move() else {
            return Ok(Some(StopReason::NoMoves));
        };
        let score = run.score_move(&change, run.score().as_f64())?;
        if let Some(score) = score.filter(|&score| run.improves(score, run.score())) {
            run.accept(&change, score);
        }
        Ok(None)
    }
}
