//! What the driver needs from an engine.

use super::context::Context;
use super::error::LocalSearchError;
use super::problem::LocalSearchProblem;
use crate::StopReason;

/// The length of an unlimited run, for an engine with no end of its own.
pub(super) const DEFAULT_EVALUATIONS: u64 = 1_000_000;

/// An algorithm that can search the problem `P`. Give one to a [`LocalSearch`](super::LocalSearch) or
/// to [`Restarts`](super::Restarts).
///
/// An engine holds settings, and keeps whatever changes in its [`Memory`](Self::Memory). It sees the
/// search through a [`Context`], which counts evaluations, keeps the best state, tells the observer and
/// says when to pause. [The guide](crate::guide::local_engines) shows how to write one, and
/// [`Acceptance`](super::Acceptance) is a shorter way for an engine that only accepts or rejects.
///
/// ```
#[doc = include_str!("doc_problem.txt")]
/// use searchwright::local::{Context, Engine, LocalSearch, Progress};
/// use searchwright::{LocalSearchError, LocalSearchProblem};
///
/// /// Makes every feasible move that it draws.
/// struct RandomWalk;
///
/// impl<P: LocalSearchProblem> Engine<P> for RandomWalk {
///     type Memory = ();
///
///     fn begin(&self, _: &impl Context<P>) -> Result<(), LocalSearchError> { Ok(()) }
///
///     fn advance(&self, _: &mut (), run: &mut impl Context<P>) -> Result<Progress, LocalSearchError> {
///         while let Some(change) = run.random_move() {
///             if let Some(score) = run.score_move(&change, run.sense().worst()) {
///                 run.accept(&change, score);
///             }
///         }
///         Ok(Progress::Paused)
///     }
/// }
///
/// assert_eq!(LocalSearch::new(Sort(4), RandomWalk).run()?.score(), 0);
/// # Ok::<(), LocalSearchError>(())
/// ```
pub trait Engine<P: LocalSearchProblem> {
    /// What the engine keeps between calls of [`advance`](Self::advance). Each chain has its own.
    type Memory;

    /// Checks the settings, and gives the memory of a chain that has just scored its start.
    ///
    /// # Errors
    ///
    /// A setting that is out of range: see [`LocalSearchError::require`].
    fn begin(&self, run: &impl Context<P>) -> Result<Self::Memory, LocalSearchError>;

    /// Searches for as long as `run` allows. It may also return [`Progress::Paused`] sooner, and is
    /// then called again.
    ///
    /// A pause can come after any evaluation. If all that matters is in `memory` by then, a run that
    /// is stepped or resumed equals one that is not.
    ///
    /// # Errors
    ///
    /// Any error ends the search, and is returned to its caller.
    fn advance(
        &self,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError>;

    /// How long a run lasts. The default is 1,000,000 evaluations unless the budget sets a length.
    fn length(&self) -> Length {
        Length::Default(DEFAULT_EVALUATIONS)
    }

    /// The present temperature, if the engine has one, for [`Status`](super::Status).
    fn temperature(&self, memory: &Self::Memory) -> Option<f64> {
        let _ = memory;
        None
    }
}

/// Why [`Engine::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The engine can go on when it is called again.
    Paused,
    /// The engine can go no further, for this reason, and is not called again.
    Ended(StopReason),
}

/// How long an [`Engine`]'s runs last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// A run whose budget sets no length makes this many evaluations.
    Default(u64),
    /// A run whose budget sets no length goes on until the engine ends.
    UntilEnded,
    /// [`Context::share_done`] is spread over this many evaluations of each chain, whatever the
    /// budgets. The chain then ends with [`StopReason::Cooled`].
    Fixed(u64),
}

/// An [`Engine`] that [`Restarts`](super::Restarts) can run on threads: one that is `Sync`, with memory
/// that is `Send`. Only code that is generic over engines names this.
pub trait ParallelEngine<P: LocalSearchProblem>: Engine<P, Memory: Send> + Sync {}

impl<P: LocalSearchProblem, E: Engine<P, Memory: Send> + Sync> ParallelEngine<P> for E {}
