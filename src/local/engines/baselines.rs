//! The two simplest searches, to measure the others against.

use crate::local::context::Context;
use crate::local::engine::{Engine, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::score::Score;

/// A baseline: scores independent [initial](LocalSearchProblem::initial) states and keeps the best.
///
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** no moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomSampling;

impl<P: LocalSearchProblem> Engine<P> for RandomSampling {
    type Memory = ();

    fn begin(&self, _: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        Ok(())
    }

    #[inline(always)]
    fn advance(
        &self,
        (): &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        while run.may_evaluate() {
            if let Some((state, score)) = run.draw_state()
                && run.improves(score, run.score())
            {
                run.jump_to(state, score);
            }
        }
        Ok(Progress::Paused)
    }
}

/// A baseline: tries one random move after another, and makes it only if it is strictly better.
///
/// - **Finds** a local optimum in the end, but cannot tell that it has.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomDescent;

impl<P: LocalSearchProblem> Engine<P> for RandomDescent {
    type Memory = ();

    fn begin(&self, _: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        Ok(())
    }

    #[inline(always)]
    fn advance(
        &self,
        (): &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        while let Some(change) = run.random_move() {
            if let Some(score) = run.score_move(&change, run.score().as_f64())
                && run.improves(score, run.score())
            {
                run.accept(&change, score);
            }
        }
        Ok(Progress::Paused)
    }
}
