//! A breadth-first tree that is quicker where whether a successor is new is a coin toss.
//!
//! Writing a parent only for a new state takes a branch, or else a read of the old parent that each
//! write then waits for. On a random maze either costs a fifth of the time. Here the parent waits in
//! the queue beside its state, and goes into the labels when that state comes to the front.

use super::{Arrival, Meeting, Queue, Step, Tree};
use crate::search::SearchError;
use crate::search::store::Id;

/// A waiting state and its parent, as one word.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link(u64);

impl Link {
    #[inline]
    fn parent(self) -> Id {
        (self.0 >> 32) as Id
    }
}

impl From<Link> for Id {
    #[inline]
    fn from(link: Link) -> Id {
        link.0 as Id
    }
}

impl Tree<Queue<Link>> {
    /// The rule of breadth-first search: a state joins the queue the first time that it is reached.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn enqueue<State, C: Copy>(
        &mut self,
        step: &Step<'_, State, C>,
    ) -> Result<Arrival, SearchError> {
        let arrival = match step.meeting {
            Meeting::Unknown => self.labels.mark_first(step),
            _ => self.labels.keep_first(step),
        };
        let link = Link(u64::from(step.to) | u64::from(step.from) << 32);
        self.frontier.push_if(arrival == Arrival::First, link)?;
        Ok(arrival)
    }

    /// The state that has waited longest.
    #[inline]
    pub fn front(&mut self) -> Option<Id> {
        let link = self.frontier.front()?;
        self.labels.set_parent(link.into(), link.parent());
        Some(link.into())
    }

    /// Completes the labels of the last `count` states to join, which lack their parents until then.
    #[inline]
    pub fn record_parents(&mut self, count: u64) {
        for &link in self.frontier.waiting().iter().rev().take(count as usize) {
            self.labels.set_parent(link.into(), link.parent());
        }
    }
}
