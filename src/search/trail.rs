//! The current path of a depth-first pass, with a quick test for being on it.

use std::hash::Hash;

use super::SearchError;
use super::memory::{filled, push};
use super::store::Digest;

const END: u32 = u32::MAX;
const FIRST_CHAINS: usize = 256;

/// A stack of states that is also a set.
///
/// States with the same hash bits are chained, newest first. They leave in the reverse of the order
/// that they came in, so a state that leaves is always at the head of its chain.
pub(super) struct Trail<State> {
    links: Vec<Link<State>>,
    heads: Vec<u32>,
    /// The trail as it was at the last `keep_copy`, and how much of that is still the same.
    copy: Vec<State>,
    unchanged: usize,
}

struct Link<State> {
    state: State,
    chain: u32,
    /// The next state in that chain.
    next: u32,
}

impl<State> Default for Trail<State> {
    fn default() -> Self {
        Self { links: Vec::new(), heads: Vec::new(), copy: Vec::new(), unchanged: 0 }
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
        self.links.len()
    }

    pub(super) fn states(&self) -> impl Iterator<Item = &State> {
        self.links.iter().map(|link| &link.state)
    }

    /// The last state, of a trail that has one, and the state before it.
    #[inline(always)]
    pub(super) fn last_two(&self) -> (&State, Option<&State>) {
        let before = self.links.get(self.len().wrapping_sub(2));
        (&self.links[self.len() - 1].state, before.map(|link| &link.state))
    }

    #[inline(always)]
    fn chain_of(&self, state: &State) -> usize {
        ((u64::from(Digest::of(state).short()) * self.heads.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn contains(&self, state: &State) -> bool {
        let mut at = self.heads[self.chain_of(state)];
        while let Some(link) = self.links.get(at as usize) {
            if link.state == *state {
                return true;
            }
            at = link.next;
        }
        false
    }

    #[inline(always)]
    pub(super) fn push(&mut self, state: State) -> Result<(), SearchError> {
        // Sparse chains keep the loop in `contains` predictable.
        if 32 * self.len() > self.heads.len() {
            self.spread()?;
        }
        let (chain, at) = (self.chain_of(&state), self.len() as u32);
        push(&mut self.links, Link { state, chain: chain as u32, next: self.heads[chain] })?;
        self.heads[chain] = at;
        Ok(())
    }

    #[cold]
    fn spread(&mut self) -> Result<(), SearchError> {
        self.heads = filled(END, 2 * self.heads.len())?;
        for at in 0..self.len() {
            let chain = self.chain_of(&self.links[at].state);
            let next = std::mem::replace(&mut self.heads[chain], at as u32);
            (self.links[at].chain, self.links[at].next) = (chain as u32, next);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        for &Link { chain, next, .. } in self.links[len..].iter().rev() {
            self.heads[chain as usize] = next;
        }
        self.links.truncate(len);
        self.unchanged = self.unchanged.min(len);
    }

    /// Keeps a copy of the trail, in time proportional to what has changed since the last one.
    #[cold]
    pub(super) fn keep_copy(&mut self) {
        self.copy.truncate(self.unchanged);
        self.copy.extend(self.links[self.unchanged..].iter().map(|link| link.state.clone()));
        self.unchanged = self.len();
    }

    pub(super) fn copy(&self) -> &[State] {
        &self.copy
    }
}
