//! What the driver needs from an engine.

use super::limits::Horizon;
use super::walk::Run;
use super::{LocalSearchError, LocalSearchProblem, Observer};
use crate::StopReason;

/// An algorithm that can search the problem `P`. Give one to a [`LocalSearch`](super::LocalSearch).
///
/// The trait is sealed. [`Beam`](super::Beam) implements it only where states are `Eq + Hash`, and
/// [`Tabu`](super::Tabu) only where states and moves are `PartialEq`.
pub trait Engine<P: LocalSearchProblem>: Algorithm<P> {}

impl<P: LocalSearchProblem, A: Algorithm<P>> Engine<P> for A {}

/// An [`Engine`] that [`Restarts`](super::Restarts) can run on threads. Every engine is one when the
/// problem's states, moves and scores are `Send`; only code that is generic over engines names this.
pub trait ParallelEngine<P: LocalSearchProblem>: Engine<P, Memory: Send> + Sync {}

impl<P: LocalSearchProblem, E: Engine<P, Memory: Send> + Sync> ParallelEngine<P> for E {}

/// The length of an unlimited run, for an engine with no end of its own.
pub(super) const DEFAULT_EVALUATIONS: u64 = 1_000_000;

/// `None` after an evaluation; or, after none, why the engine has ended for good; or that the observer
/// has stopped a step of several evaluations.
pub(super) type Stepped = Result<Option<StopReason>, LocalSearchError>;

/// The private side of [`Engine`]. An engine keeps its progress in its memory, so that it can stop
/// after any evaluation and resume.
pub trait Algorithm<P: LocalSearchProblem> {
    /// What the engine keeps between steps.
    #[doc(hidden)]
    type Memory;

    /// Checks the settings, and gives the memory of a new chain.
    #[doc(hidden)]
    fn begin(&self) -> Result<Self::Memory, LocalSearchError>;

    /// The total of evaluations at which a run stops if its budget sets no length.
    #[doc(hidden)]
    fn default_evaluations(&self) -> u64 {
        DEFAULT_EVALUATIONS
    }

    /// Tells the engine, before each batch of steps, how long the run will last.
    #[doc(hidden)]
    fn plan(&self, _memory: &mut Self::Memory, _horizon: Horizon, _evaluations: u64) {}

    /// Makes an evaluation and acts on it. Others that call for no action may come first, as the batch
    /// allows.
    #[doc(hidden)]
    fn step<O: Observer<P::State, P::Score>>(
        &self,
        memory: &mut Self::Memory,
        run: &mut Run<'_, P, O>,
    ) -> Stepped;
}
