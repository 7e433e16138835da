//! How a search remembers states.
//!
//! Engines never handle states in bulk. A store gives each state a 32-bit [`Id`], and everything
//! else that an engine knows about it (seen or not, its parent, its cost) sits in an array of
//! [`Labels`] at that position. Frontiers hold ids too. So there is one copy of each state at most,
//! and an engine is written once for both stores:
//!
//! - [`Dense`] asks the problem's [`Indexer`](super::Indexer) for the id, and stores nothing.
//! - [`Hashed`] numbers states in the order that it meets them.

mod dense;
mod hash;
mod hashed;

use std::borrow::Borrow;

pub(super) use dense::Dense;
pub(super) use hash::Digest;
pub(super) use hashed::Hashed;

use super::labels::{Kept, Labels, LabelsMut};
use super::{SearchError, SearchProblem};

/// The number of a state within one search.
pub type Id = u32;

/// The parent of a start.
pub(super) const NO_PARENT: Id = Id::MAX;

/// A successor, as a store hands it to an engine.
#[derive(Debug)]
pub struct Step<'s, State, C> {
    pub(super) id: Id,
    pub(super) state: &'s State,
    pub(super) cost: C,
    /// Whether the state has only now been given its id, if the store knows. It lets the compiler
    /// join the engine's branch on "seen" to the one that the store has just taken.
    pub(super) is_first_meeting: Option<bool>,
}

/// Turns states into ids and back.
pub trait Store<State, C> {
    /// Whether ids count up in the order that states are first met.
    const IS_SEQUENTIAL: bool;

    /// Forgets every state.
    fn clear(&mut self);

    /// Makes `labels` long enough for every id given out so far.
    fn fit<G: Kept>(&self, labels: &mut Labels<G>) -> Result<(), SearchError>;

    /// The id of `state`, which is new if the state is.
    fn insert(&mut self, state: State) -> Result<Id, SearchError>;

    /// The state with this id.
    fn state(&self, id: Id) -> impl Borrow<State>;

    /// Calls `visit` with each passable successor of `id` in order, having made room for its label.
    /// A step back to `parent` may be left out. `labels` must fit the ids given out before, which
    /// takes a call of [`fit`](Self::fit) where two sides share a store.
    fn expand<P: SearchProblem<State = State, Cost = C>, G: Kept>(
        &mut self,
        problem: &P,
        id: Id,
        parent: Id,
        labels: &mut Labels<G>,
        visit: impl FnMut(&mut LabelsMut<'_, G>, Step<'_, State, C>) -> Result<(), SearchError>,
    ) -> Result<(), SearchError>;
}

/// Evaluates `$body` with the store that suits the problem.
macro_rules! with_store {
    ($problem:expr, $table:expr, |$store:ident| $body:expr) => {
        match $problem.indexer() {
            Some(indexer) => {
                let $store = &mut $crate::search::store::Dense(indexer);
                $body
            }
            None => {
                let $store = $table;
                $body
            }
        }
    };
}

pub(super) use with_store;
