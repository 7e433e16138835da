//! The queue of BFS and the stack of DFS.

use crate::search::SearchError;
use crate::search::store::Id;

/// A state to visit, and the state that led to it.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Visit {
    pub(in crate::search) id: Id,
    pub(in crate::search) parent: Id,
}

/// A double-ended queue whose push can be cancelled without a branch.
///
/// Whether a successor is new is a coin toss on a random maze. Writing it regardless and moving the
/// tail only if it is new avoids those branch misses, which otherwise dominate the maze benchmarks.
#[derive(Default)]
pub(in crate::search) struct Deque {
    slots: Vec<Visit>,
    head: usize,
    tail: usize,
}

impl Deque {
    #[inline(always)]
    pub(in crate::search) fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
    }

    #[inline(always)]
    pub(in crate::search) fn len(&self) -> usize {
        self.tail - self.head
    }

    #[inline(always)]
    pub(in crate::search) fn front(&self) -> Option<Visit> {
        (self.head < self.tail).then(|| self.slots[self.head])
    }

    #[inline(always)]
    pub(in crate::search) fn back(&self) -> Option<Visit> {
        (self.head < self.tail).then(|| self.slots[self.tail - 1])
    }

    #[inline(always)]
    pub(in crate::search) fn pop_front(&mut self) {
        self.head += 1;
    }

    #[inline(always)]
    pub(in crate::search) fn pop_back(&mut self) {
        self.tail -= 1;
    }

    /// Appends `visit` if `keep`.
    #[inline(always)]
    pub(in crate::search) fn push_if(
        &mut self,
        keep: bool,
        visit: Visit,
    ) -> Result<(), SearchError> {
        if self.tail >= self.slots.len() {
            // Passing it by value keeps its address private, so that it can live in registers.
            *self = std::mem::take(self).with_room()?;
        }
        self.slots[self.tail] = visit;
        self.tail += usize::from(keep);
        Ok(())
    }

    pub(in crate::search) fn find(&self, id: Id) -> Option<Visit> {
        self.slots[self.head..self.tail].iter().copied().find(|visit| visit.id == id)
    }

    /// Reverses the last `count` visits.
    #[inline(always)]
    pub(in crate::search) fn reverse_back(&mut self, count: usize) {
        self.slots[self.tail - count..self.tail].reverse();
    }

    #[cold]
    #[inline(never)]
    fn with_room(mut self) -> Result<Self, SearchError> {
        self.slots.copy_within(self.head..self.tail, 0);
        (self.head, self.tail) = (0, self.len());
        let len = (self.tail + self.tail / 2).max(self.tail + 64);
        if let Some(additional) = len.checked_sub(self.slots.len()) {
            self.slots.try_reserve_exact(additional).map_err(|_| SearchError::OutOfMemory)?;
            self.slots.resize(len, Visit::default());
        }
        Ok(self)
    }
}
