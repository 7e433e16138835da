//! The current path of a depth-first pass, with a quick test for being on it.

use std::hash::Hash;

use super::SearchError;
use super::memory::push;
use super::store::Digest;

const END: u32 = u32::MAX;
const FIRST_CHAINS: usize = 256;

/// A stack of states that is also a set.
///
/// States with the same hash bits are chained, newest first. They leave in the reverse of the order
/// that they came in, so a state that leaves is always at the head of its chain.
pub(super) struct Trail<State> {
    states: Vec<State>,
    /// For each state: its chain, and the next state in that chain.
    links: Vec<(u32, u32)>,
    heads: Vec<u32>,
    /// The trail as it was at the last `keep_copy`, and how much of that is still the same.
    copy: Vec<State>,
    unchanged: usize,
}

impl<State> Default for Trail<State> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            links: Vec::new(),
            heads: Vec::new(),
            copy: Vec::new(),
            unchanged: 0,
        }
    }
}

impl<State: Clone + Eq + Hash> Trail<State> {
    pub(super) fn clear(&mut self) {
        self.truncate(0);
        self.copy.clear();
        self.heads.resize(self.heads.len().max(FIRST_CHAINS), END);
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn states(&self) -> &[State] {
        &self.states
    }

    /// The last state, of a trail that has one, and the state before it.
    #[inline(always)]
    pub(super) fn last_two(&self) -> (&State, Option<&State>) {
        (&self.states[self.len() - 1], self.states.get(self.len().wrapping_sub(2)))
    }

    #[inline(always)]
    fn chain_of(&self, state: &State) -> usize {
        ((u64::from(Digest::of(state).short()) * self.heads.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn contains(&self, state: &State) -> bool {
        let mut at = self.heads[self.chain_of(state)];
        while at != END {
            if self.states[at as usize] == *state {
                return true;
            }
            at = self.links[at as usize].1;
        }
        false
    }

    #[inline(always)]
    pub(super) fn push(&mut self, state: State) -> Result<(), SearchError> {
        // Sparse chains keep the loop in `contains` predictable.
        if 32 * self.len() > self.heads.len() {
            self.spread()?;
        }
        push(&mut self.states, state)?;
        self.link(self.len() - 1)
    }

    #[inline(always)]
    fn link(&mut self, at: usize) -> Result<(), SearchError> {
        let chain = self.chain_of(&self.states[at]);
        push(&mut self.links, (chain as u32, std::mem::replace(&mut self.heads[chain], at as u32)))
    }

    #[cold]
    fn spread(&mut self) -> Result<(), SearchError> {
        self.heads = super::memory::filled(END, 2 * self.heads.len())?;
        self.links.clear();
        (0..self.len()).try_for_each(|at| self.link(at))
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        for &(chain, next) in self.links[len..].iter().rev() {
            self.heads[chain as usize] = next;
        }
        self.links.truncate(len);
        self.states.truncate(len);
        self.unchanged = self.unchanged.min(len);
    }

    /// Keeps a copy of the trail, in time proportional to what has changed since the last one.
    #[cold]
    pub(super) fn keep_copy(&mut self) {
        self.copy.truncate(self.unchanged);
        self.copy.extend_from_slice(&self.states[self.unchanged..]);
        self.unchanged = self.len();
    }

    pub(super) fn copy(&self) -> &[State] {
        &self.copy
    }
}
