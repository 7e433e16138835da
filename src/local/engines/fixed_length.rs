//! One schedule over several runs.

use crate::local::context::Context;
use crate::local::engine::{Engine, Length, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;

/// Spreads an engine's schedule over a fixed number of evaluations of each chain, whatever the budgets.
/// The search then ends with [`StopReason::Cooled`](crate::StopReason::Cooled).
///
/// Use it to run a search in parts, such as between checkpoints, with the result of one run.
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// use searchwright::local::{Anneal, FixedLength, LocalSearch};
/// use searchwright::{Budget, StopReason};
///
/// let mut search = LocalSearch::new(Sort(6), FixedLength::new(Anneal::new(), 10_000));
/// while search.run_within(&Budget::new().evaluations(300))?.stop_reason() != StopReason::Cooled {}
/// assert_eq!(search.stats().evaluations, 10_000);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct FixedLength<E> {
    engine: E,
    evaluations: u64,
}

impl<E> FixedLength<E> {
    /// `engine`, for this many evaluations in all, which must be at least one.
    pub fn new(engine: E, evaluations: u64) -> Self {
        Self { engine, evaluations }
    }
}

impl<P: LocalSearchProblem, E: Engine<P>> Engine<P> for FixedLength<E> {
    type Memory = E::Memory;

    fn begin(&self, run: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        self.engine.begin(run)
    }

    #[inline]
    fn advance(
        &self,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        self.engine.advance(memory, run)
    }

    fn length(&self) -> Length {
        Length::Fixed(self.evaluations)
    }

    fn temperature(&self, memory: &Self::Memory) -> Option<f64> {
        self.engine.temperature(memory)
    }
}
