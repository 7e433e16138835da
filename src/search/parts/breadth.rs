//! The tree of breadth-first search.
//!
//! A hash table numbers states in the order that they are met, which is the order of the queue. So for
//! hashed states the queue is only a range of ids, unless a second tree shares the table.
//!
//! Otherwise it is a list. On a random maze, whether a successor is new is a coin toss, and a branch
//! on that doubles the time. So every successor is written behind the queue, and stays only if it is
//! new. Its parent waits there beside it, and goes into the labels when it comes to the front.

use std::ops::Range;

use super::{Arrival, Frontier, Meeting, Step, Tree};
use crate::search::SearchError;
use crate::search::growth::reserve_total;
use crate::search::store::Id;

/// The room that an expansion finds behind the list. For successors in an array, the compiler sees
/// that they fit, and leaves no checks or calls among them.
const WINDOW: usize = 16;

const FIRST_LEN: usize = 4 * WINDOW;
const SECOND_LEN: usize = 512;

/// A waiting state and its parent. Written in halves and read whole, it would stall the processor.
#[derive(Clone, Copy, Debug)]
struct Link(u64);

impl Link {
    #[inline]
    fn id(self) -> Id {
        self.0 as Id
    }

    #[inline]
    fn parent(self) -> Id {
        (self.0 >> 32) as Id
    }
}

/// The first-in, first-out frontier of a [`BreadthTree`].
#[derive(Debug, Default)]
pub struct Queue {
    /// The waiting states are `links[head..tail]`, or the ids `head..tail` if there are no links.
    links: Vec<Link>,
    head: usize,
    tail: usize,
    /// The links before this one have their parents in the labels.
    recorded: usize,
}

impl Queue {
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

    /// The state that waits behind `others` others, which must be fewer than [`len`](Self::len).
    #[inline]
    pub fn behind(&self, others: usize) -> Id {
        let at = self.head + others;
        self.links.get(at).map_or(at as Id, |link| link.id())
    }

    /// Makes room for a window behind the waiting states and this many `newcomers`.
    #[inline(always)]
    fn make_room(&mut self, newcomers: usize) -> Result<(), SearchError> {
        let used = self.head..self.tail + newcomers;
        if used.end + WINDOW > self.links.len() {
            // By value, so that the queue can stay in registers.
            self.links = moved_to_front(std::mem::take(&mut self.links), used)?;
            self.recorded = self.recorded.saturating_sub(self.head);
            (self.head, self.tail) = (0, self.len());
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn write_beyond_window(&mut self, newcomers: usize, link: Link) -> Result<(), SearchError> {
        self.make_room(newcomers)?;
        self.links[self.tail + newcomers] = link;
        Ok(())
    }
}

/// Moves the `used` links to the front, and lengthens the list if it is still two thirds full.
#[cold]
#[inline(never)]
fn moved_to_front(mut links: Vec<Link>, used: Range<usize>) -> Result<Vec<Link>, SearchError> {
    let len = if links.is_empty() { FIRST_LEN } else { (used.len() * 3 / 2).max(SECOND_LEN) };
    // Copying nothing from an unallocated buffer takes some processors hundreds of cycles.
    if used.start > 0 {
        links.copy_within(used, 0);
    }
    if len > links.len() {
        reserve_total(&mut links, len)?;
        links.resize(len, Link(0));
    }
    Ok(links)
}

impl Frontier for Queue {
    const NEEDS_EXPANDED_MARKS: bool = false;

    #[inline]
    fn clear(&mut self) {
        (self.head, self.tail, self.recorded) = (0, 0, 0);
        // The capacity stays. Growing the same way each time, the same search never outgrows it.
        self.links.truncate(SECOND_LEN);
    }

    #[inline]
    fn remove_next(&mut self) {
        self.head += 1;
    }

    #[inline]
    fn end_expansion(&mut self, newcomers: usize) {
        self.tail += newcomers;
    }

    #[inline]
    fn upcoming(&mut self) -> impl Iterator<Item = Id> + Clone {
        let queue = &*self;
        (0..queue.len()).map(|others| queue.behind(others))
    }

    fn reserve(&mut self, states: usize) {
        // If memory is short, the step that needs it will say so.
        _ = reserve_total(&mut self.links, states);
    }
}

/// A tree whose states leave in the order that they were first reached.
///
/// Its rule must pass every step to [`enqueue`](Self::enqueue), and answer as that does. For any
/// other rule, use a `Tree<VecDeque<Id>>`.
pub type BreadthTree = Tree<Queue>;

impl BreadthTree {
    /// The rule of breadth-first search: a state joins the queue the first time that it is reached.
    /// Nothing but this tree may give states their ids.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn enqueue<State, C: Copy>(
        &mut self,
        step: &Step<'_, State, C>,
    ) -> Result<Arrival, SearchError> {
        match step.meeting {
            Meeting::Unknown => self.enqueue_beside_another(step),
            Meeting::Again => Ok(Arrival::Ignored),
            Meeting::First => {
                let place = self.frontier.tail + step.newcomers;
                debug_assert_eq!(step.to as usize, place, "a state has bypassed the queue");
                if step.is_root {
                    self.frontier.links.clear();
                }
                Ok(self.labels.keep_first(step))
            }
        }
    }

    /// As [`enqueue`](Self::enqueue), in a search that has another tree too.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn enqueue_beside_another<State, C: Copy>(
        &mut self,
        step: &Step<'_, State, C>,
    ) -> Result<Arrival, SearchError> {
        let Self { labels, frontier } = self;
        let link = Link(u64::from(step.to) | u64::from(step.from) << 32);
        if step.is_root || step.newcomers >= WINDOW {
            frontier.write_beyond_window(step.newcomers, link)?;
            return Ok(labels.keep_first(step));
        }
        let window = &mut frontier.links[frontier.tail..frontier.tail + WINDOW];
        // Looking ahead, which is for hashed states, reads the parents of those that wait.
        let is_indexed = step.meeting == Meeting::Unknown;
        let arrival = if is_indexed { labels.mark_first(step) } else { labels.keep_first(step) };
        window[step.newcomers] = link;
        Ok(arrival)
    }

    /// The state that has waited longest. Call it before each expansion.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    #[inline(always)]
    pub fn front(&mut self) -> Result<Option<Id>, SearchError> {
        let Self { labels, frontier } = self;
        if frontier.head >= frontier.tail {
            return Ok(None);
        }
        let Some(&link) = frontier.links.get(frontier.head) else {
            labels.seen_below = frontier.tail as Id;
            return Ok(Some(frontier.head as Id));
        };
        frontier.make_room(0)?;
        labels.set_parent(link.id(), link.parent());
        Ok(Some(link.id()))
    }

    /// Completes the labels of the waiting states, which may lack their parents. Call it whenever
    /// [`advance`](crate::search::Engine::advance) returns, and before
    /// [`share`](crate::search::Context::share).
    #[inline]
    pub fn record_parents(&mut self) {
        let Queue { links, head, tail, recorded } = &mut self.frontier;
        let first = std::mem::replace(recorded, *tail).max(*head);
        for link in links.get(first..*tail).unwrap_or_default() {
            self.labels.set_parent(link.id(), link.parent());
        }
    }
}
