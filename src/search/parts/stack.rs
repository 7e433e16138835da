//! The frontier of depth-first search.

use super::Frontier;
use crate::search::SearchError;
use crate::search::growth::{push_if, reserve_total};
use crate::search::store::Id;

/// A last-in, first-out frontier, in which states that join together leave in their own order. So the
/// first successor of the latest state is next.
#[derive(Debug, Default)]
pub struct Stack {
    ids: Vec<Id>,
    /// The states from here on have joined since the top was last asked for.
    newcomers: usize,
}

impl Stack {
    /// The next state.
    #[inline]
    pub fn top(&mut self) -> Option<Id> {
        match &mut self.ids[self.newcomers..] {
            many @ [_, _, _, _, ..] => many.reverse(),
            // One swap serves for up to three, with no branch on how many.
            _ => {
                let last = self.ids.len().checked_sub(1)?;
                self.ids.swap(self.newcomers.min(last), last);
            }
        }
        self.newcomers = self.ids.len();
        self.ids.last().copied()
    }

    /// Adds a state if `keep`, with no branch to mispredict.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline]
    pub fn push_if(&mut self, keep: bool, id: Id) -> Result<(), SearchError> {
        push_if(&mut self.ids, keep, id)
    }
}

impl Frontier for Stack {
    #[inline]
    fn clear(&mut self) {
        self.ids.clear();
        self.newcomers = 0;
    }

    #[inline]
    fn remove_next(&mut self) {
        self.ids.pop();
        self.newcomers = self.ids.len();
    }

    fn reserve(&mut self, states: usize) {
        // If memory is short, the push that needs it will say so.
        _ = reserve_total(&mut self.ids, states);
    }
}
