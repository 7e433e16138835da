//! The store for any hashable state.
//!
//! States sit in a `Vec` in the order that they were met, and an open-addressed table of 32-bit
//! slots points into it. A slot's low bits hold the id plus one, and the bits that the id does not
//! need hold more of the hash, so a lookup rarely compares a wrong state. At four bytes a slot the
//! table stays in cache for longer than a general map's, and a lookup of a new state touches one
//! cache line.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{Id, Store};
use crate::search::cost::is_passable;
use crate::search::labels::Labels;
use crate::search::memory::{push, reserve};
use crate::search::{Cost, SearchError, SearchProblem};

const FIRST_SLOTS: usize = 128;
const MOST_SLOTS: u64 = 1 << 32;

/// A hash whose every bit depends on the whole state, as linear probing needs.
#[inline(always)]
pub(in crate::search) fn hash_of(state: &impl Hash) -> u32 {
    let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u32) ^ ((product >> 32) as u32)
}

/// The buffers of the hashed store.
pub(in crate::search) struct Table<State, C> {
    states: Vec<State>,
    /// Each state's hash, if it is worth keeping.
    hashes: Vec<u32>,
    /// A power of two in length, and at most half full. Zero is an empty slot.
    slots: Vec<u32>,
    /// The successors being looked up, each with its hash.
    gathered: Vec<(State, C, u32)>,
}

impl<State, C> Default for Table<State, C> {
    fn default() -> Self {
        Self { states: Vec::new(), hashes: Vec::new(), slots: Vec::new(), gathered: Vec::new() }
    }
}

impl<State: Eq + Hash, C> Table<State, C> {
    /// Small plain states are quick to hash again when the table grows.
    const KEEPS_HASHES: bool = std::mem::needs_drop::<State>() || size_of::<State>() > 16;

    /// The id of `state`, if it has one.
    pub(in crate::search) fn find(&self, state: &State) -> Option<Id> {
        (!self.slots.is_empty())
            .then(|| Self::probe(&self.states, &self.slots, state, hash_of(state)).ok())?
    }

    #[inline(always)]
    pub(in crate::search) fn state(&self, id: Id) -> &State {
        &self.states[id as usize]
    }

    /// The id of `state`, or else the empty slot where it belongs.
    #[inline(always)]
    fn probe(states: &[State], slots: &[u32], state: &State, hash: u32) -> Result<Id, usize> {
        let mask = (slots.len() - 1) as u32;
        let mut at = hash & mask;
        loop {
            let slot = slots[at as usize];
            if slot == 0 {
                return Err(at as usize);
            }
            if (slot ^ hash) & !mask == 0 && states[(slot & mask) as usize - 1] == *state {
                return Ok((slot & mask) - 1);
            }
            at = at.wrapping_add(1) & mask;
        }
    }

    /// Needs room for one more state.
    #[inline(always)]
    fn intern(
        states: &mut Vec<State>,
        hashes: &mut Vec<u32>,
        slots: &mut [u32],
        state: State,
        hash: u32,
    ) -> Id {
        Self::probe(states, slots, &state, hash).unwrap_or_else(|at| {
            states.push(state);
            if Self::KEEPS_HASHES {
                hashes.push(hash);
            }
            slots[at] = hash & !((slots.len() - 1) as u32) | states.len() as u32;
            states.len() as Id - 1
        })
    }

    #[inline(always)]
    fn make_room(&mut self, additional: usize) -> Result<(), SearchError> {
        let needed = self.states.len() + additional;
        if needed > self.slots.len() / 2 { self.grow(needed) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), SearchError> {
        if 2 * needed as u64 > MOST_SLOTS {
            return Err(SearchError::TooManyStates);
        }
        let len = (2 * needed).next_power_of_two().max(FIRST_SLOTS);
        let additional = len / 2 - self.states.len();
        if len > self.slots.capacity() {
            // The slots are rebuilt from the states, so the old ones need not be held or copied.
            self.slots = Vec::new();
        }
        self.slots.clear();
        reserve(&mut self.slots, len)?;
        reserve(&mut self.states, additional)?;
        if Self::KEEPS_HASHES {
            reserve(&mut self.hashes, additional)?;
        }
        self.slots.resize(len, 0);
        let mask = len - 1;
        for (id, state) in self.states.iter().enumerate() {
            let hash = if Self::KEEPS_HASHES { self.hashes[id] } else { hash_of(state) };
            let mut at = hash as usize & mask;
            while self.slots[at] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at] = hash & !(mask as u32) | (id as u32 + 1);
        }
        Ok(())
    }
}

/// A state's id is its place in the order of first meeting.
pub(in crate::search) struct Hashed<'t, State, C>(pub(in crate::search) &'t mut Table<State, C>);

impl<State: Eq + Hash, C: Cost> Store<State, C> for Hashed<'_, State, C> {
    const IS_DENSE: bool = false;

    #[inline]
    fn clear(&mut self) {
        // The next search may well be like the last, so it starts with a table of that size.
        let table = &mut *self.0;
        table.slots.truncate((2 * table.states.len()).next_power_of_two().max(FIRST_SLOTS));
        table.slots.fill(0);
        table.states.clear();
        table.hashes.clear();
    }

    #[inline(always)]
    fn fit<G: Copy>(&self, labels: &mut Labels<G>) -> Result<(), SearchError> {
        labels.cover(self.0.states.len())
    }

    #[inline]
    fn insert(&mut self, state: State) -> Result<Id, SearchError> {
        self.0.make_room(1)?;
        let hash = hash_of(&state);
        let Table { states, hashes, slots, .. } = &mut *self.0;
        Ok(Table::<State, C>::intern(states, hashes, slots, state, hash))
    }

    #[inline(always)]
    fn state(&self, id: Id) -> impl Borrow<State> {
        self.0.state(id)
    }

    #[inline(always)]
    fn expand<P: SearchProblem<State = State, Cost = C>, G: Copy>(
        &mut self,
        problem: &P,
        id: Id,
        parent: Id,
        labels: &mut Labels<G>,
        mut visit: impl FnMut(&mut Labels<G>, Id, &State, C) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let Table { states, slots, gathered, .. } = &mut *self.0;
        let parent = states.get(parent as usize);
        let mut touched = 0;
        gathered.clear();
        problem.successors_from(&states[id as usize], parent).into_iter().try_for_each(
            #[inline(always)]
            |(next, cost)| {
                if !is_passable(cost)? || parent == Some(&next) {
                    return Ok(());
                }
                let hash = hash_of(&next);
                // Nothing waits on this load, so the cache misses of all the successors overlap.
                touched |= slots[hash as usize & (slots.len() - 1)];
                push(gathered, (next, cost, hash))
            },
        )?;
        std::hint::black_box(touched);

        self.0.make_room(self.0.gathered.len())?;
        let Table { states, hashes, slots, gathered } = &mut *self.0;
        labels.cover(states.len() + gathered.len())?;
        for (next, cost, hash) in gathered.drain(..) {
            let next = Table::<State, C>::intern(states, hashes, slots, next, hash);
            visit(labels, next, &states[next as usize], cost)?;
        }
        Ok(())
    }
}
