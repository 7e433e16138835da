//! The frontier of breadth-first search.

use super::Frontier;
use crate::search::SearchError;
use crate::search::growth::reserve_total;
use crate::search::store::Id;

const FIRST_LEN: usize = 64;
const SECOND_LEN: usize = 512;

/// A first-in, first-out frontier, of ids or of anything else that holds one.
#[derive(Debug, Default)]
pub struct Queue<T = Id> {
    /// The waiting states are `slots[head..tail]`. They are moved to the front when they reach the end.
    slots: Vec<T>,
    head: usize,
    tail: usize,
}

impl<T: Copy + Default> Queue<T> {
    /// The state that has waited longest.
    #[inline]
    pub fn front(&self) -> Option<T> {
        (self.head < self.tail).then(|| self.slots[self.head])
    }

    /// The waiting states, from front to back.
    #[inline]
    pub fn waiting(&self) -> &[T] {
        &self.slots[self.head..self.tail]
    }

    /// How many states are waiting.
    #[inline]
    pub fn len(&self) -> usize {
        self.tail - self.head
    }

    /// Whether no state is waiting.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a state at the back if `keep`.
    ///
    /// Whether a successor is new is often a coin toss. This writes it regardless, and so has no
    /// branch to mispredict.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) -> Result<(), SearchError> {
        if self.tail >= self.slots.len() {
            // By value, so that the queue can stay in registers.
            self.slots = with_room(std::mem::take(&mut self.slots), self.head);
            (self.head, self.tail) = (0, self.len());
        }
        *self.slots.get_mut(self.tail).ok_or(SearchError::OutOfMemory)? = item;
        self.tail += usize::from(keep);
        Ok(())
    }
}

/// Drops the first `head` of the full `slots`, and lengthens them if they are still two thirds full.
#[cold]
#[inline(never)]
fn with_room<T: Copy + Default>(mut slots: Vec<T>, head: usize) -> Vec<T> {
    // Copying nothing from an unallocated buffer takes some processors hundreds of cycles.
    if head > 0 {
        slots.copy_within(head.., 0);
    }
    let waiting = slots.len() - head;
    let len = if slots.is_empty() { FIRST_LEN } else { (waiting + waiting / 2).max(SECOND_LEN) };
    if len > slots.len() && reserve_total(&mut slots, len).is_ok() {
        slots.resize(len, T::default());
    }
    slots
}

impl<T: Copy + Default + Into<Id>> Frontier for Queue<T> {
    #[inline]
    fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
        // The capacity stays. Growing the same way each time, the same search never outgrows it.
        self.slots.truncate(SECOND_LEN);
    }

    #[inline]
    fn remove_next(&mut self) {
        self.head += 1;
    }

    #[inline]
    fn upcoming(&mut self) -> impl Iterator<Item = Id> + Clone {
        self.waiting().iter().map(|&item| item.into())
    }

    fn reserve(&mut self, states: usize) {
        // If memory is short, the push that needs it will say so.
        _ = reserve_total(&mut self.slots, states);
    }
}
