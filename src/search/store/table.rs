//! The hash table of states.
//!
//! States sit in a `Vec` in the order that they were met, and an open-addressed table of 32-bit
//! slots points into it. A slot's low bits hold the id plus one, and the bits that the id does not
//! need hold more of the hash, so a lookup rarely compares a wrong state. At four bytes a slot the
//! table can be kept sparse, and a lookup of a new state usually reads one empty slot.

use std::hash::Hash;
use std::hint::select_unpredictable;

use super::hash::{Digest, Probes, Shape};
use super::{Id, prefetch};
use crate::search::SearchError;
use crate::search::growth::reserve_total;

/// A table has three times a power of two slots, and that power of two bounds its ids.
const FIRST_SLOTS: usize = 3 << 6;
/// The states of a tiny search fit in this much.
const FIRST_BYTES: usize = 1024;
/// Up to this size the table fits in cache, and it pays to grow it faster.
const CACHED_SLOTS: usize = 3 << 12;
const MOST_SLOTS: u64 = 3 << 30;

/// How many states a table of this size takes.
fn capacity(slots: usize) -> usize {
    slots / 24 * 7
}

/// The size of a table for `states`.
fn slots_for(states: usize) -> usize {
    let mut slots = FIRST_SLOTS;
    while capacity(slots) < states {
        slots *= if slots < CACHED_SLOTS { 4 } else { 2 };
    }
    slots
}

/// The empty slot where a new state belongs, and the tag that it gets there.
#[derive(Clone, Copy)]
pub(in crate::search) struct Vacancy {
    at: usize,
    tag: u32,
}

/// A state's id is its place in the order of first meeting.
pub(in crate::search) struct Table<State> {
    states: Vec<State>,
    /// Each state's hash, unless states are plain.
    hashes: Vec<u32>,
    /// Zero is an empty slot.
    slots: Vec<u32>,
    shape: Shape,
    /// How many states fit before something has to grow.
    room: usize,
    /// How many states the user has asked for room for.
    reserved: usize,
}

impl<State> Table<State> {
    /// Whether states are small and own nothing, so that copying or hashing one again is cheap.
    pub(in crate::search) const IS_PLAIN: bool =
        !std::mem::needs_drop::<State>() && size_of::<State>() <= 32;

    #[inline]
    pub(in crate::search) fn new() -> Self {
        let (states, hashes, slots) = (Vec::new(), Vec::new(), Vec::new());
        Self { states, hashes, slots, shape: Shape::default(), room: 0, reserved: 0 }
    }

    #[inline]
    pub(in crate::search) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub(in crate::search) fn reserved(&self) -> usize {
        self.reserved
    }

    #[inline]
    pub(in crate::search) fn state(&self, id: Id) -> &State {
        &self.states[id as usize]
    }

    #[inline]
    pub(in crate::search) fn get(&self, id: Id) -> Option<&State> {
        self.states.get(id as usize)
    }

    #[inline]
    pub(in crate::search) fn prefetch_state(&self, id: Id) {
        prefetch(&self.states, id as usize);
    }

    #[inline]
    pub(in crate::search) fn prefetch_slot(&self, digest: Digest) {
        prefetch(&self.slots, self.shape.probes(digest, &self.slots).at);
    }

    /// The state that a lookup will compare first, or else any. It has no branch to mispredict.
    #[inline]
    pub(in crate::search) fn likely_id(&self, digest: Digest) -> Id {
        let Probes { at, tag, .. } = self.shape.probes(digest, &self.slots);
        let id = (self.slots[at] ^ tag).wrapping_sub(1);
        select_unpredictable((id as usize) < self.len(), id, 0)
    }
}

impl<State: Eq + Hash> Table<State> {
    #[inline]
    pub(in crate::search) fn digest(state: &State) -> Digest {
        if Self::IS_PLAIN { Digest::local(state) } else { Digest::scattered(state) }
    }

    /// The id of `state`, if it has one.
    pub(super) fn find(&self, state: &State) -> Option<Id> {
        (!self.slots.is_empty()).then(|| self.probe(state, Self::digest(state)).ok())?
    }

    /// The id of `state`, which is new if the state is.
    #[inline]
    pub(super) fn insert(&mut self, state: State) -> Result<Id, SearchError> {
        if self.room == 0 {
            self.grow()?;
        }
        let digest = Self::digest(&state);
        self.probe(&state, digest).or_else(|vacancy| self.add(state, digest, vacancy))
    }

    /// The id of `state`, or else where it belongs. The table must have had a state.
    #[inline(always)]
    pub(in crate::search) fn probe(&self, state: &State, digest: Digest) -> Result<Id, Vacancy> {
        let mut probes = self.shape.probes(digest, &self.slots);
        loop {
            let slot = self.slots[probes.at];
            if slot == 0 {
                return Err(Vacancy { at: probes.at, tag: probes.tag });
            }
            // With any other tag, this id is out of range.
            let id = (slot ^ probes.tag).wrapping_sub(1);
            if self.states.get(id as usize) == Some(state) {
                return Ok(id);
            }
            probes.advance(&self.slots);
        }
    }

    /// Stores a new state where `probe` has just said.
    #[inline(always)]
    pub(in crate::search) fn add(
        &mut self,
        state: State,
        digest: Digest,
        Vacancy { at, tag }: Vacancy,
    ) -> Result<Id, SearchError> {
        let id = self.states.len();
        self.slots[at] = tag | (id as u32 + 1);
        self.states.push(state);
        if !Self::IS_PLAIN {
            self.hashes.push(digest.origin);
        }
        if id + 1 >= self.room {
            self.grow()?;
        }
        Ok(id as Id)
    }

    /// Makes room for this many states, in this search and every later one.
    pub(in crate::search) fn reserve(&mut self, states: usize) -> Result<(), SearchError> {
        if states >= capacity(MOST_SLOTS.try_into().unwrap_or(usize::MAX)) {
            return Err(SearchError::TooManyStates);
        }
        self.make_room(states + 1)?;
        self.reserved = self.reserved.max(states + 1);
        Ok(())
    }

    /// Forgets every state, in time proportional to their number.
    #[inline]
    pub(in crate::search) fn clear(&mut self) {
        if self.states.is_empty() {
            return;
        }
        // The next search may well be like the last, so it starts with a table of that size.
        let len = slots_for(self.reserved.max(self.len() + 1)).min(self.slots.len());
        if self.reserved > 16 * self.len() {
            self.erase_each();
            self.slots.truncate(len);
        } else {
            self.slots.clear();
        }
        self.slots.resize(len, 0);
        (self.shape, self.room) = (Shape::new(len), self.room.min(capacity(len)));
        self.hashes.clear();
        self.states.clear();
    }

    /// Empties the slots of a table that is mostly empty.
    fn erase_each(&mut self) {
        for id in 0..self.len() {
            let digest = Self::stored_digest(&self.states, &self.hashes, id);
            let mut probes = self.shape.probes(digest, &self.slots);
            let mut tries = 0..self.slots.len();
            // A state whose hash has changed, or a panic in `rebuild`, must not make this endless.
            while self.slots[probes.at] != probes.tag | (id as u32 + 1) {
                if tries.next().is_none() {
                    return self.slots.fill(0);
                }
                probes.advance(&self.slots);
            }
            self.slots[probes.at] = 0;
        }
    }

    #[inline]
    fn stored_digest(states: &[State], hashes: &[u32], id: usize) -> Digest {
        if Self::IS_PLAIN { Self::digest(&states[id]) } else { Digest::at(hashes[id]) }
    }

    /// Makes room for another state.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<(), SearchError> {
        let count = self.len();
        let first = (FIRST_BYTES / size_of::<State>().max(1)).max(8);
        let wanted = if count < 256 { 4 * count } else { 2 * count }.max(first);
        // Growing in step with the slots wastes less than doubling on its own would.
        self.make_room(wanted.min(capacity(slots_for(count + 1).max(self.slots.len()))))
    }

    fn make_room(&mut self, states: usize) -> Result<(), SearchError> {
        reserve_total(&mut self.states, states)?;
        if !Self::IS_PLAIN {
            reserve_total(&mut self.hashes, states)?;
        }
        if capacity(self.slots.len()) < states {
            self.rebuild(slots_for(states))?;
        }
        self.room = self.room.max(states);
        Ok(())
    }

    fn rebuild(&mut self, len: usize) -> Result<(), SearchError> {
        if len as u64 > MOST_SLOTS {
            return Err(SearchError::TooManyStates);
        }
        // If memory runs out, the table keeps its size, so that it can serve the next search.
        reserve_total(&mut self.slots, len)?;
        self.slots.clear();
        self.slots.resize(len, 0);
        self.shape = Shape::new(len);
        let Self { states, hashes, slots, shape, .. } = self;
        let (shape, slots) = (*shape, slots.as_mut_slice());
        let digest = |id: usize| Self::stored_digest(states, hashes, id);
        // Most states find their first slot empty. Placing those without a branch, and the rest
        // afterwards, lets the cache misses overlap.
        let mut collided = [0; 64];
        for first in (0..states.len()).step_by(collided.len()) {
            let mut count = 0;
            for id in first..states.len().min(first + collided.len()) {
                let Probes { at, tag, .. } = shape.probes(digest(id), slots);
                let is_taken = slots[at] != 0;
                slots[at] = select_unpredictable(is_taken, slots[at], tag | (id as u32 + 1));
                collided[count % 64] = id as Id;
                count += usize::from(is_taken);
            }
            for &id in &collided[..count] {
                let mut probes = shape.probes(digest(id as usize), slots);
                while slots[probes.at] != 0 {
                    probes.advance(slots);
                }
                slots[probes.at] = probes.tag | (id + 1);
            }
        }
        Ok(())
    }
}
