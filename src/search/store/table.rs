//! The hash table of states.
//!
//! States sit in a `Vec` in the order that they were met, and [`Slots`] point into it.

use std::hash::Hash;

use super::contents::prefetch_slices;
use super::hash::Digest;
use super::slots::{Slots, Vacancy};
use super::{Id, prefetch};
use crate::search::SearchError;
use crate::search::growth::reserve_total;

/// The states of a tiny search fit in this much.
const FIRST_BYTES: usize = 1024;
/// Below this many states, it pays to grow faster.
const SMALL: usize = 1 << 11;
/// Up to this many states, the slots stay in the cache.
const CACHED: usize = 1 << 17;
/// Up to this many states, what they own stays in the cache.
const CONTENTS_CACHED: usize = 1 << 13;
/// How far ahead a growing table fetches its slots.
const FETCHED_AHEAD: usize = 32;
/// The largest capacity whose ids fit in 32 bits.
const MOST_STATES: u64 = 7 << 29;
/// The slots of this many waiting states no longer stay in the cache.
const WIDE_FRONT: i64 = 1 << 12;

/// A state's id is its place in the order of first meeting.
pub(in crate::search) struct Table<State> {
    states: Vec<State>,
    /// Each state's hash, unless states are plain.
    hashes: Vec<u32>,
    slots: Slots,
    /// How many states fit before something has to grow.
    room: usize,
    /// How many states the user has asked for room for.
    reserved: usize,
    /// Whether states own slices, and too many of them to stay in the cache.
    has_far_slices: bool,
}

impl<State> Table<State> {
    /// Whether states are small and own nothing, so that copying or hashing one again is cheap.
    pub(in crate::search) const IS_PLAIN: bool =
        !std::mem::needs_drop::<State>() && size_of::<State>() <= 32;

    #[inline]
    pub(in crate::search) fn new() -> Self {
        Self {
            states: Vec::new(),
            hashes: Vec::new(),
            slots: Slots::default(),
            room: 0,
            reserved: 0,
            has_far_slices: false,
        }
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
        self.slots.prefetch(digest);
    }

    /// The state that a lookup will compare first, or else any.
    #[inline]
    pub(in crate::search) fn likely_id(&self, digest: Digest) -> Id {
        self.slots.likely_id(digest)
    }
}

impl<State: Eq + Hash> Table<State> {
    #[inline]
    pub(in crate::search) fn digest(state: &State) -> Digest {
        if Self::IS_PLAIN { Digest::local(state) } else { Digest::scattered(state) }
    }

    /// Starts to fetch what the states that these lookups will compare keep on the heap.
    #[inline]
    pub(in crate::search) fn prefetch_contents(&self, lookups: impl Iterator<Item = Digest>) {
        if std::mem::needs_drop::<State>() && self.has_far_slices {
            for state in lookups.filter_map(|digest| self.get(self.likely_id(digest))) {
                prefetch_slices(state);
            }
        }
    }

    /// The id of `state`, if it has one.
    pub(super) fn find(&self, state: &State) -> Option<Id> {
        (self.room > 0).then(|| self.probe(state, Self::digest(state)).ok())?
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
    #[inline]
    pub(in crate::search) fn probe(&self, state: &State, digest: Digest) -> Result<Id, Vacancy> {
        // A digest that has waited in a batch hides from the compiler that it is only an origin.
        let digest = if Self::IS_PLAIN { digest } else { Digest::at(digest.origin) };
        self.slots.probe(
            digest,
            #[inline]
            |id| self.get(id) == Some(state),
        )
    }

    /// Stores a new state where `probe` has just said.
    #[inline]
    pub(in crate::search) fn add(
        &mut self,
        state: State,
        digest: Digest,
        vacancy: Vacancy,
    ) -> Result<Id, SearchError> {
        let id = self.states.len();
        self.slots.fill(vacancy, id as Id);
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
        let states = states.saturating_add(1);
        self.make_room(states)?;
        self.reserved = self.reserved.max(states);
        Ok(())
    }

    /// Forgets every state, in time proportional to their number.
    #[inline]
    pub(in crate::search) fn clear(&mut self) {
        if self.states.is_empty() {
            return;
        }
        // The next search may well be like the last, so it starts with slots for one of that size.
        let wanted =
            Slots::capacity_for(self.reserved.max(2 * self.len())).min(self.slots.capacity());
        let is_erased = self.reserved > 16 * self.len()
            && wanted == self.slots.capacity()
            && (0..self.len()).all(|id| self.slots.erase(self.digest_of(id), id as Id));
        if !is_erased && self.reset_slots(wanted).is_err() {
            self.slots = Slots::default();
        }
        self.room = self.room.min(self.slots.capacity());
        self.hashes.clear();
        self.states.clear();
    }

    /// Whether lookups land all over the table, in a search with this many states waiting. They do not
    /// if states lie near their neighbours and the search moves along a narrow front.
    pub(in crate::search) fn is_scattered(&self, waiting: i64) -> bool {
        waiting >= WIDE_FRONT || !self.has_locality()
    }

    fn has_locality(&self) -> bool {
        (self.len().saturating_sub(8)..self.len()).any(|id| self.digest_of(id).is_local)
    }

    #[inline]
    fn digest_of(&self, id: usize) -> Digest {
        if Self::IS_PLAIN { Self::digest(&self.states[id]) } else { Digest::at(self.hashes[id]) }
    }

    /// Beyond the cache, fewer bytes gain more than fewer collisions do. But neighbours that are kept
    /// together collide together.
    #[inline]
    fn reset_slots(&mut self, capacity: usize) -> Result<(), SearchError> {
        let is_dense = capacity > CACHED && !self.has_locality();
        self.slots.reset(capacity, is_dense)
    }

    /// Makes room for another state.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<(), SearchError> {
        let count = self.len();
        self.has_far_slices = count > CONTENTS_CACHED && prefetch_slices(&self.states[0]);
        let slots = Slots::capacity_for(count * if count < SMALL { 4 } else { 2 });
        let first = (FIRST_BYTES / size_of::<State>().max(1)).max(8);
        let slots = if count < self.slots.capacity() { self.slots.capacity() } else { slots };
        self.make_room(slots.min(first.max(4 * count)))
    }

    fn make_room(&mut self, states: usize) -> Result<(), SearchError> {
        if states as u64 > MOST_STATES {
            return Err(SearchError::TooManyStates);
        }
        reserve_total(&mut self.states, states)?;
        if !Self::IS_PLAIN {
            reserve_total(&mut self.hashes, states)?;
        }
        if self.slots.capacity() < states {
            self.reset_slots(Slots::capacity_for(states))?;
            self.index_all();
        }
        self.room = self.room.max(states);
        Ok(())
    }

    /// Puts every state in the empty slots.
    fn index_all(&mut self) {
        let is_large = self.slots.capacity() > CACHED;
        for id in 0..self.len() {
            if is_large && id + FETCHED_AHEAD < self.len() {
                self.slots.prefetch(self.digest_of(id + FETCHED_AHEAD));
            }
            if let Err(vacancy) = self.slots.probe(self.digest_of(id), |_| false) {
                self.slots.fill(vacancy, id as Id);
            }
        }
    }
}
