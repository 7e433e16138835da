//! Spotting states that a deepening search has entered before.
//!
//! Where few paths lead to each state, as in a sliding puzzle, hashing every state would double the time
//! and save little. Where many do, as on a grid, the search is hopeless without it, and on any cycle it
//! would never end. So the table of entered states runs on credit. A new state spends some, a repeat
//! earns some, and when none is left the table rests. It is tried again, with twice the credit, each
//! time that the search has doubled in length.

use std::hash::Hash;

use crate::search::Cost;
use crate::search::parts::{Entered, Visit};

/// The most states in the table.
const CAPACITY: usize = 1 << 16;

/// The states entered without the table, for each new one that it is then tried on.
const REST_PER_TRIAL: u64 = 64;
const FIRST_TRIAL: u64 = 2;

/// What a repeat earns, since skipping it skips all that follows it too.
const REWARD: u64 = 4;

/// When the table is consulted.
#[derive(Debug)]
pub(super) struct Repeats {
    /// The states still to enter before the table is tried again.
    pub(super) rest: u64,
    credit: u64,
    /// The credit that the latest trial began with.
    trial: u64,
    pass: u32,
    /// The size of the table when `record_all` was last called.
    recorded: Option<usize>,
}

impl Repeats {
    pub(super) fn new() -> Self {
        let (rest, credit) = (REST_PER_TRIAL * FIRST_TRIAL, FIRST_TRIAL);
        Self { rest, credit, trial: credit, pass: 0, recorded: None }
    }

    pub(super) fn begin_pass(&mut self) {
        self.pass = self.pass.wrapping_add(1);
    }

    /// Whether `visit` need not be entered, because its state has a smaller path, or one as small that
    /// this pass has taken. `size` measures a path by its cost and its depth.
    #[inline]
    pub(super) fn is_repeat<State: Clone + Eq + Hash, C: Copy, Size: Cost>(
        &mut self,
        entered: &mut Entered<State, C>,
        visit: &Visit<State, C>,
        size: impl Fn(C, u32) -> Size,
    ) -> bool {
        if self.rest > 0 {
            self.rest -= 1;
            return false;
        }
        self.consult(entered, visit.clone(), size)
    }

    /// Has the table consulted for every state from now on. Returns whether that can show anything
    /// new: it cannot if the table, now of this size, has not grown since the last call.
    pub(super) fn record_all(&mut self, size: usize) -> bool {
        (self.rest, self.credit) = (0, u64::MAX);
        self.recorded.replace(size) != Some(size)
    }

    #[inline(never)]
    fn consult<State: Eq + Hash, C: Copy, Size: Cost>(
        &mut self,
        entered: &mut Entered<State, C>,
        Visit { state, cost, depth, .. }: Visit<State, C>,
        size: impl Fn(C, u32) -> Size,
    ) -> bool {
        let record = (cost, depth, self.pass);
        let Some(known) = entered.get_mut(&state) else {
            if entered.len() < CAPACITY {
                entered.insert(state, record);
            }
            self.credit -= 1;
            if self.credit == 0 {
                self.trial *= 2;
                (self.rest, self.credit) = (REST_PER_TRIAL * self.trial, self.trial);
            }
            return false;
        };
        let (new, old, terms) = (size(cost, depth), size(known.0, known.1), depth.into());
        let is_repeat =
            new.exceeds(old, terms) || (known.2 == self.pass && !old.exceeds(new, terms));
        if is_repeat {
            self.credit = self.credit.saturating_add(REWARD);
        } else {
            *known = record;
        }
        is_repeat
    }
}
