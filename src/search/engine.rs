//! The trait that a path engine implements.

use super::parts::{Id, Label};
use super::{Context, Halt, SearchError, SearchProblem};

/// An algorithm that can search the problem `P`. Give one to a [`Search`](super::Search) or a
/// [`Workspace`](super::Workspace).
///
/// An engine keeps its progress in its [`Memory`](Self::Memory), and does its work through a
/// [`Context`]. Budgets, cancellation, resuming, stepping, observers, reports and workspaces then need
/// no more code. The [guide](crate::guide::path_engines) writes one from the [`parts`](super::parts). If
/// yours expands states in the order of some key, a [`Policy`](super::Policy) is all that it needs.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an engine that can search `{P}`",
    note = "a bidirectional engine needs a `Reversible` problem, and a parallel one a problem that is `Sync` with states that are `Send + Sync`"
)]
pub trait Engine<P: SearchProblem> {
    /// What the engine keeps between runs. A workspace keeps it for the next search too, so it holds
    /// ids and no states.
    type Memory: Default + Send + Sync + 'static;

    /// Checks the settings, forgets whatever an earlier search left in `memory`, and queues the starts.
    ///
    /// # Errors
    ///
    /// Any error ends the search.
    fn begin(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError>;

    /// Expands states until there is something to report. The next call goes on from there.
    ///
    /// # Errors
    ///
    /// Whatever the context returns: the end of the budget, or a failure.
    fn advance(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt>;

    /// How a state has been reached, or `None` if it has not been. An engine that keeps no record
    /// leaves this out, and gives its own [`trace`](Self::trace).
    #[inline]
    fn label(&self, memory: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        let _ = (memory, id);
        None
    }

    /// Fills the empty `path` with the path that [`Progress`] has reported by this id, and returns its
    /// cost. The default follows the parents in the [labels](Self::label).
    ///
    /// # Errors
    ///
    /// If the cost overflows, or a step is missing from the problem.
    #[inline]
    fn trace(
        &self,
        problem: &P,
        memory: &Self::Memory,
        run: &impl Context<P>,
        id: Id,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        run.trace(problem, id, |id| self.label(memory, id), path)
    }

    /// Called after each run in a workspace that will be reused, to give room to any buffer that a
    /// search no larger might yet outgrow. By default it does nothing.
    #[inline]
    fn keep_warm(&self, memory: &mut Self::Memory) {
        let _ = memory;
    }
}

/// What an [`Engine`] has to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The answer is the path to this goal.
    Found(Id),
    /// The path to this goal is the best so far. The report takes it, and the search goes on.
    Improved(Id),
    /// There is no path, or none better than the last that was reported.
    NoPath,
    /// An engine that ignores goals has reached every state that it can.
    Complete,
}
