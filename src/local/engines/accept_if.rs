//! An engine from a rule that accepts or rejects random moves.

use crate::Rng;
use crate::local::context::Context;
use crate::local::engine::{Engine, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;

/// A rule that says which random moves to make: the short way to an engine of your own. Give it to
/// [`AcceptIf`].
///
/// A closure with the arguments of [`accept`](Self::accept) is one. Each chain works on its own clone,
/// so a rule may change as it goes.
pub trait Acceptance<S>: Clone {
    /// Whether to go from a state that scores `current` to a feasible one that scores `candidate`,
    /// with this share of the run [done](Context::share_done).
    fn accept(&mut self, current: S, candidate: S, progress: f64, rng: &mut Rng) -> bool;
}

impl<S, F: FnMut(S, S, f64, &mut Rng) -> bool + Clone> Acceptance<S> for F {
    #[inline]
    fn accept(&mut self, current: S, candidate: S, progress: f64, rng: &mut Rng) -> bool {
        self(current, candidate, progress, rng)
    }
}

/// Tries one random move after another, and makes those that an [`Acceptance`] rule accepts.
///
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// use searchwright::Rng;
/// use searchwright::local::{AcceptIf, LocalSearch};
///
/// // Threshold accepting: a move may be worse by 2 at first, and by nothing in the end.
/// let threshold = |current: usize, candidate: usize, progress: f64, _: &mut Rng| {
///     candidate as f64 <= current as f64 + 2.0 * (1.0 - progress)
/// };
/// assert_eq!(LocalSearch::new(Sort(6), AcceptIf(threshold)).run()?.score(), 0);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcceptIf<Rule>(pub Rule);

impl<P: LocalSearchProblem, Rule: Acceptance<P::Score>> Engine<P> for AcceptIf<Rule> {
    type Memory = Rule;

    fn begin(&self, _: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        Ok(self.0.clone())
    }

    #[inline]
    fn advance(
        &self,
        rule: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        while let Some(change) = run.random_move() {
            if let Some(score) = run.score_move(&change, run.sense().worst())
                && rule.accept(run.score(), score, run.share_done(), run.rng())
            {
                run.accept(&change, score);
            }
        }
        Ok(Progress::Paused)
    }
}
