//! The buffers that searches reuse.

use std::fmt;
use std::hash::Hash;

use super::session::Session;
use super::{Cost, Memories, SearchError};

/// Every buffer that a path search needs, kept for the next search.
///
/// A search in a warm workspace allocates nothing of its own, and gives the same result as in a
/// fresh one. Starting it takes time in proportion to the last search at most, not to the size of
/// the map. One workspace serves any problems and engines that share state and cost types.
///
/// ```
/// use searchwright::from_fn;
/// use searchwright::search::{Dijkstra, Workspace};
///
/// let mut workspace = Workspace::new();
/// for (goal, steps) in [(8, 3), (9, 4)] {
///     let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == goal);
///     assert_eq!(workspace.run(reach, Dijkstra)?.cost(), Some(steps));
/// }
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub struct Workspace<State, C> {
    pub(super) session: Session<State, C>,
    pub(super) memories: Memories,
}

impl<State, C: Cost> Workspace<State, C> {
    /// An empty workspace, which has allocated nothing.
    #[inline]
    pub fn new() -> Self {
        Self { session: Session::new(), memories: Memories::default() }
    }
}

impl<State: Eq + Hash, C: Cost> Workspace<State, C> {
    /// Makes room for this many states, now, so that no search of up to that size stalls while its hash
    /// table grows. That takes about 20 bytes a state at once, and the rest as it is used. A problem with
    /// an [`Indexer`](super::Indexer) has no table, and needs none of this.
    ///
    /// # Errors
    ///
    /// If that is more than a search can number, or than the system allows.
    pub fn reserve(&mut self, states: usize) -> Result<(), SearchError> {
        self.session.table.reserve(states)
    }
}

impl<State, C: Cost> Default for Workspace<State, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<State, C> fmt::Debug for Workspace<State, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}
