//! What a context needs from a frontier, and the tree that a frontier is the edge of.

use std::collections::VecDeque;

use super::{Labels, NoCost};
use crate::search::store::Id;

/// The states that wait to be expanded, in the order that an engine takes them.
///
/// [`Stack`](super::Stack), [`PriorityFrontier`](super::PriorityFrontier) and the queue of a
/// [`BreadthTree`](super::BreadthTree) are frontiers. So is a `VecDeque<Id>`, whose front is next, and a `Vec<Id>`, whose last is.
pub trait Frontier {
    /// Whether the labels must tell expanded states from waiting ones. If not, every state that has been
    /// reached looks as if it were waiting.
    const NEEDS_EXPANDED_MARKS: bool = true;

    /// Removes every state.
    fn clear(&mut self);

    /// Removes the next state.
    fn remove_next(&mut self);

    /// Called after the steps from one state, or the roots, with how many were a
    /// [`First`](super::Arrival::First) arrival. By default it does nothing.
    #[inline]
    fn end_expansion(&mut self, newcomers: usize) {
        let _ = newcomers;
    }

    /// The states that will probably be next, about in order; by default none.
    ///
    /// A large search looks up their successors together, which overlaps its waits for memory. A wrong
    /// guess costs only time.
    fn upcoming(&mut self) -> impl Iterator<Item = Id> + Clone {
        std::iter::empty()
    }

    /// Makes room for a search of this many states, if it can. By default it does nothing.
    fn reserve(&mut self, states: usize) {
        let _ = states;
    }
}

impl Frontier for VecDeque<Id> {
    fn clear(&mut self) {
        self.clear();
    }

    #[inline]
    fn remove_next(&mut self) {
        self.pop_front();
    }

    fn upcoming(&mut self) -> impl Iterator<Item = Id> + Clone {
        self.iter().copied()
    }
}

impl Frontier for Vec<Id> {
    fn clear(&mut self) {
        self.clear();
    }

    #[inline]
    fn remove_next(&mut self) {
        self.pop();
    }

    fn upcoming(&mut self) -> impl Iterator<Item = Id> + Clone {
        self.iter().rev().copied()
    }
}

/// A search tree: the states reached so far, and a frontier `F` of those still to expand. `G` is the
/// type of cost that it keeps for each state, if any.
#[derive(Debug)]
pub struct Tree<F, G = NoCost> {
    /// How each state was reached.
    pub labels: Labels<G>,
    /// The states to expand.
    pub frontier: F,
}

impl<F: Default, G> Default for Tree<F, G>
where
    Labels<G>: Default,
{
    #[inline]
    fn default() -> Self {
        Self { labels: Labels::default(), frontier: F::default() }
    }
}
