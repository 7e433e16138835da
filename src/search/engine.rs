//! What the driver needs from an engine.

use std::borrow::Borrow;

use super::store::{Id, Store};
use super::workspace::Buffers;
use super::{Cost, Observer, Outcome, PathLimits, SearchError, SearchProblem, Stats};

/// An algorithm that can search the problem `P`. Give one to a [`Search`](super::Search) or a
/// [`Workspace`](super::Workspace).
///
/// The trait is sealed. Bidirectional engines implement it only for [`Reversible`](super::Reversible)
/// problems.
pub trait Engine<P: SearchProblem>: Algorithm<P> {}

impl<P: SearchProblem, A: Algorithm<P>> Engine<P> for A {}

/// What an engine works with during one batch of expansions.
///
/// The problem travels beside this, not in it: as an argument of its own the compiler knows that it
/// does not change, and keeps its fields in registers.
#[derive(Debug)]
pub struct Run<'a, C, T, O> {
    pub(super) store: &'a mut T,
    pub(super) observer: &'a mut O,
    pub(super) stats: Stats,
    pub(super) limits: PathLimits<C>,
}

impl<C: Cost, T, O> Run<'_, C, T, O> {
    /// The fringe of an engine that expands no state twice, before it records an expansion.
    #[inline(always)]
    pub(super) fn waiting_after_one(&self) -> usize {
        (self.stats.discovered - self.stats.expanded - 1) as usize
    }

    /// Counts the expansion of state `id` and shows it to the observer. Returns whether to stop.
    #[inline(always)]
    pub(super) fn record_expansion<State>(&mut self, id: Id, waiting: usize) -> bool
    where
        T: Store<State, C>,
        O: Observer<State>,
    {
        self.stats.expanded += 1;
        self.stats.sample_fringe(waiting);
        self.observer.expanded(self.store.state(id).borrow(), &self.stats).is_break()
    }
}

/// The private side of [`Engine`]. An engine keeps its progress in the buffers, so that it can stop
/// after any expansion and resume.
pub trait Algorithm<P: SearchProblem> {
    /// Forgets any earlier search and queues the starts.
    #[doc(hidden)]
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError>;

    /// Expands states until there is an answer or a reason to stop. After an answer, another call
    /// does no work and gives the same answer.
    #[doc(hidden)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError>;

    /// Fills the empty `path` with the path found, and returns its cost.
    #[doc(hidden)]
    fn trace(
        &self,
        problem: &P,
        store: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError>;

    /// Fills the empty `path` with the path to the state that seems nearest to a goal, if the engine
    /// judges that.
    #[doc(hidden)]
    fn trace_nearest(
        &self,
        _store: &impl Store<P::State, P::Cost>,
        _buffers: &mut Buffers<P::State, P::Cost>,
        _path: &mut Vec<P::State>,
    ) -> Result<(), SearchError> {
        Ok(())
    }
}
