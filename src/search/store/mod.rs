//! How a search remembers states.
//!
//! The store gives each state a 32-bit [`Id`], and everything else that an engine knows about it (seen
//! or not, its parent, its cost) sits in an array of labels at that position. Frontiers hold ids too.
//! So there is one copy of each state at most, and an engine is written once for both kinds of id:
//!
//! - With an [`Indexer`], a state's id is its index, and nothing is stored.
//! - Otherwise a hash [`Table`] numbers states in the order that it meets them.
//!
//! Most problems either have an indexer or do not, so the compiler keeps only one half of the code.

mod contents;
mod hash;
mod slots;
mod table;

use std::borrow::Cow;
use std::hash::Hash;

pub(super) use hash::Digest;
pub use hash::StateHasher;
pub(super) use table::Table;

use super::{Indexer, SearchError};

/// The number of a state within one search. It is the state's index if the problem has an
/// [`Indexer`], and otherwise counts up from zero.
pub type Id = u32;

/// The parent of a root.
pub(super) const NO_PARENT: Id = Id::MAX;

/// Starts to fetch an item into the cache. `index` may be out of range.
#[inline]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_index::prefetch_index(items, index);
}

/// Turns states into ids and back. `T` is a reference to the table, shared or not.
pub(super) struct Store<'a, I, T> {
    pub(super) indexer: Option<&'a I>,
    pub(super) table: T,
}

impl<State, I, T> Store<'_, I, T>
where
    State: Clone + Eq + Hash,
    I: Indexer<State>,
    T: std::ops::Deref<Target = Table<State>>,
{
    /// The state with this id.
    #[inline]
    pub(super) fn state(&self, id: Id) -> Cow<'_, State> {
        match self.indexer {
            Some(indexer) => Cow::Owned(indexer.state(id as usize)),
            None => Cow::Borrowed(self.table.state(id)),
        }
    }

    /// As `state`, for an id that may be `NO_PARENT`.
    #[inline]
    pub(super) fn parent_state(&self, id: Id) -> Option<Cow<'_, State>> {
        match self.indexer {
            Some(indexer) => (id != NO_PARENT).then(|| Cow::Owned(indexer.state(id as usize))),
            None => self.table.get(id).map(Cow::Borrowed),
        }
    }

    /// One more than the largest id.
    #[inline]
    pub(super) fn count(&self) -> usize {
        self.indexer.map_or(self.table.len(), Indexer::count)
    }

    /// The id that `state` has, or would have if a search reached it.
    pub(super) fn find(&self, state: &State) -> Option<Id> {
        match self.indexer {
            Some(indexer) => Id::try_from(indexer.index(state)).ok(),
            None => self.table.find(state),
        }
    }
}

impl<State: Clone + Eq + Hash, I: Indexer<State>> Store<'_, I, &mut Table<State>> {
    /// The id of `state`, which is new if the state is.
    #[inline]
    pub(super) fn insert(&mut self, state: State) -> Result<Id, SearchError> {
        let Some(indexer) = self.indexer else { return self.table.insert(state) };
        let (index, count) = (indexer.index(&state), indexer.count());
        assert!(index < count, "a state has index {index}, but the indexer's count is {count}");
        Ok(index as Id)
    }
}
