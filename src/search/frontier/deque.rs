//! The queue of BFS and the stack of DFS.

use crate::search::SearchError;
use crate::search::memory::{push, reserve_exact, reserve_total};
use crate::search::store::Id;

const WINDOW: usize = 16;

/// A size for this many visits, with enough to spare that they seldom need moving.
fn slots_for(visits: usize) -> usize {
    visits + (visits / 2).max(400)
}

/// A state to visit, and the state that led to it.
#[derive(Clone, Copy)]
pub(in crate::search) struct Visit {
    pub(in crate::search) id: Id,
    pub(in crate::search) parent: Id,
}

/// A [`Visit`] as one word. Written in halves and then moved whole, it would stall the processor.
#[derive(Clone, Copy, Default)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(visit: Visit) -> Self {
        Self(u64::from(visit.id) | u64::from(visit.parent) << 32)
    }

    #[inline(always)]
    fn visit(self) -> Visit {
        Visit { id: self.0 as Id, parent: (self.0 >> 32) as Id }
    }
}

/// A double-ended queue whose push can be cancelled without a branch.
///
/// Whether a successor is new is a coin toss on a random maze. Writing it regardless and moving the
/// tail only if it is new avoids those branch misses, which otherwise dominate the maze benchmarks.
#[derive(Default)]
pub(in crate::search) struct Deque {
    slots: Vec<Packed>,
    head: usize,
    tail: usize,
    overflow: Vec<Packed>,
}

impl Deque {
    #[inline(always)]
    pub(in crate::search) fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
        self.overflow.clear();
    }

    pub(in crate::search) fn visits(&self) -> impl Iterator<Item = Visit> {
        self.slots[self.head..self.tail].iter().map(|slot| slot.visit())
    }

    pub(in crate::search) fn reverse(&mut self) {
        self.slots[self.head..self.tail].reverse();
    }

    #[inline(always)]
    pub(in crate::search) fn len(&self) -> usize {
        self.tail - self.head
    }

    #[inline(always)]
    pub(in crate::search) fn front(&self) -> Option<Visit> {
        (self.head < self.tail).then(|| self.slots[self.head].visit())
    }

    #[inline(always)]
    pub(in crate::search) fn back(&self) -> Option<Visit> {
        (self.head < self.tail).then(|| self.slots[self.tail - 1].visit())
    }

    #[inline(always)]
    pub(in crate::search) fn pop_front(&mut self) {
        self.head += 1;
    }

    #[inline(always)]
    pub(in crate::search) fn pop_back(&mut self) {
        self.tail -= 1;
    }

    #[inline]
    pub(in crate::search) fn push_back(&mut self, visit: Visit) -> Result<(), SearchError> {
        self.batch()?.window[0] = Packed::new(visit);
        self.tail += 1;
        Ok(())
    }

    /// Makes sure that a queue of `longest` will not allocate, wherever it then has to be moved from.
    #[inline]
    pub(in crate::search) fn provision(&mut self, longest: usize) {
        if !self.slots.is_empty() {
            // If memory is short, the search that needs it will say so.
            _ = reserve_total(&mut self.slots, slots_for(longest + WINDOW));
        }
    }

    /// Begins to gather the children of one state, for [`append`](Self::append).
    #[inline(always)]
    pub(in crate::search) fn batch(&mut self) -> Result<Batch<'_>, SearchError> {
        if self.tail + WINDOW > self.slots.len() {
            self.make_room(WINDOW)?;
        }
        let window = self.slots[self.tail..].first_chunk_mut().ok_or(SearchError::OutOfMemory)?;
        Ok(Batch { window, filled: Filled(0), overflow: &mut self.overflow })
    }

    /// Appends what a batch has kept, last first if `REVERSED`. Returns how many that is.
    #[inline(always)]
    pub(in crate::search) fn append<const REVERSED: bool>(
        &mut self,
        Filled(count): Filled,
    ) -> Result<usize, SearchError> {
        let first = self.tail;
        self.tail += count;
        match count {
            WINDOW => return self.append_overflow(REVERSED),
            // One swap serves for up to three, with no branch on how many.
            ..=3 if REVERSED => self.slots.swap(first, first + count.saturating_sub(1)),
            _ if REVERSED => self.slots[first..self.tail].reverse(),
            _ => {}
        }
        Ok(count)
    }

    #[inline(never)]
    fn append_overflow(&mut self, is_reversed: bool) -> Result<usize, SearchError> {
        let extra = self.overflow.len();
        if self.tail + extra > self.slots.len() {
            self.make_room(extra)?;
        }
        self.slots[self.tail..][..extra].copy_from_slice(&self.overflow);
        self.overflow.clear();
        self.tail += extra;
        if is_reversed {
            self.slots[self.tail - extra - WINDOW..self.tail].reverse();
        }
        Ok(WINDOW + extra)
    }

    /// Moves the waiting visits to the front, with space for at least `additional` after them.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, additional: usize) -> Result<(), SearchError> {
        // Copying nothing from an unallocated buffer takes some processors hundreds of cycles.
        if self.head > 0 {
            self.slots.copy_within(self.head..self.tail, 0);
        }
        (self.head, self.tail) = (0, self.len());
        let len =
            if self.slots.is_empty() { 2 * WINDOW } else { slots_for(self.tail + additional) };
        if let Some(additional) = len.checked_sub(self.slots.len()) {
            reserve_exact(&mut self.slots, additional)?;
            self.slots.resize(len, Packed::default());
        }
        Ok(())
    }
}

/// The successors of one state, on their way into a [`Deque`].
///
/// The first few go straight into a window of fixed size. For a problem whose successors are an
/// array, the compiler then sees that they fit, and leaves no checks or calls among them.
pub(in crate::search) struct Batch<'d> {
    window: &'d mut [Packed; WINDOW],
    pub(in crate::search) filled: Filled,
    overflow: &'d mut Vec<Packed>,
}

/// How much of a batch's window is in use.
#[derive(Clone, Copy)]
pub(in crate::search) struct Filled(usize);

impl Batch<'_> {
    /// Adds `visit` if `keep`.
    #[inline(always)]
    pub(in crate::search) fn push_if(
        &mut self,
        keep: bool,
        visit: Visit,
    ) -> Result<(), SearchError> {
        if let Some(slot) = self.window.get_mut(self.filled.0) {
            *slot = Packed::new(visit);
            self.filled.0 += usize::from(keep);
        } else if keep {
            push(self.overflow, Packed::new(visit))?;
        }
        Ok(())
    }
}
