//! The store for any hashable state.
//!
//! States sit in a `Vec` in the order that they were met, and an open-addressed table of 32-bit
//! slots points into it. A slot's low bits hold the id plus one, and the bits that the id does not
//! need hold more of the hash, so a lookup rarely compares a wrong state. At four bytes a slot the
//! table can be kept sparse, and a lookup of a new state usually reads one empty slot. In the search
//! benchmarks that beats comparing groups of slots with SIMD, whose latency is the greater cost.

use std::borrow::Borrow;
use std::hash::Hash;
use std::hint::select_unpredictable;

use super::hash::{Digest, Probes, Shape};
use super::{Id, Step, Store};
use crate::search::cost::is_passable;
use crate::search::labels::{Kept, Labels, LabelsMut};
use crate::search::memory::{push, reserve_exact};
use crate::search::{Cost, SearchError, SearchProblem};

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

/// A state's id is its place in the order of first meeting.
pub(in crate::search) struct Hashed<State, C> {
    states: Vec<State>,
    /// Each state's hash, unless states are plain.
    hashes: Vec<u32>,
    /// Zero is an empty slot.
    slots: Vec<u32>,
    shape: Shape,
    /// How many states fit before something has to grow.
    room: usize,
    /// The successors of a state that is not plain.
    gathered: Vec<(State, C, Digest)>,
}

impl<State, C> Default for Hashed<State, C> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            hashes: Vec::new(),
            slots: Vec::new(),
            shape: Shape::default(),
            room: 0,
            gathered: Vec::new(),
        }
    }
}

impl<State: Clone + Eq + Hash, C> Hashed<State, C> {
    /// Whether states are small and own nothing, so that copying or hashing one again is cheap.
    const IS_PLAIN: bool = !std::mem::needs_drop::<State>() && size_of::<State>() <= 32;

    /// The id of `state`, if it has one.
    pub(in crate::search) fn find(&self, state: &State) -> Option<Id> {
        (!self.slots.is_empty()).then(|| self.probe(state, Self::hash(state)).ok())?
    }

    #[inline(always)]
    pub(in crate::search) fn state(&self, id: Id) -> &State {
        &self.states[id as usize]
    }

    /// The hash of a state that is not plain is only as much as is kept of it.
    #[inline(always)]
    fn hash(state: &State) -> Digest {
        let hash = Digest::of(state);
        if Self::IS_PLAIN { hash } else { Digest::scattered(hash.short()) }
    }

    /// The id of `state`, or else the empty slot where it belongs and its tag.
    #[inline(always)]
    fn probe(&self, state: &State, hash: Digest) -> Result<Id, (usize, u32)> {
        let mut probes = self.shape.probes(hash, &self.slots);
        loop {
            let slot = self.slots[probes.at];
            if slot == 0 {
                return Err((probes.at, probes.tag));
            }
            // With any other tag, this id is out of range.
            let id = (slot ^ probes.tag).wrapping_sub(1);
            if self.states.get(id as usize) == Some(state) {
                return Ok(id);
            }
            probes.advance(&self.slots);
        }
    }

    /// Empties the table and gives it `len` slots, which there is room for.
    #[inline]
    fn reset(&mut self, len: usize) {
        self.slots.clear();
        self.slots.resize(len, 0);
        self.shape = Shape::new(len);
    }

    /// Stores a new state in the slot that `probe` gave.
    #[inline(always)]
    fn add(
        &mut self,
        state: State,
        hash: Digest,
        (at, tag): (usize, u32),
    ) -> Result<Id, SearchError> {
        let id = self.states.len();
        self.slots[at] = tag | (id as u32 + 1);
        self.states.push(state);
        if !Self::IS_PLAIN {
            self.hashes.push(hash.short());
        }
        if id + 1 >= self.room {
            self.grow()?;
        }
        Ok(id as Id)
    }

    /// Makes room for another state.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<(), SearchError> {
        let count = self.states.len();
        if count >= capacity(self.slots.len()) {
            self.rebuild(slots_for(count + 1))?;
        }
        // Growing in step with the table wastes less than doubling on its own would.
        let first = (FIRST_BYTES / size_of::<State>().max(1)).max(8);
        let wanted = if count < 256 { 4 * count } else { 2 * count };
        let room = capacity(self.slots.len()).min(wanted.max(first));
        reserve_exact(&mut self.states, room - count)?;
        if !Self::IS_PLAIN {
            reserve_exact(&mut self.hashes, room - count)?;
        }
        self.room = room;
        Ok(())
    }

    fn rebuild(&mut self, len: usize) -> Result<(), SearchError> {
        if len as u64 > MOST_SLOTS {
            return Err(SearchError::TooManyStates);
        }
        // If memory runs out, the table keeps its size, so that it can serve the next search.
        let more = len - self.slots.len();
        reserve_exact(&mut self.slots, more)?;
        self.reset(len);
        if self.states.is_empty() {
            return Ok(());
        }
        let shape = self.shape;
        let Self { states, hashes, slots, .. } = self;
        let slots = slots.as_mut_slice();
        let hash = |id: usize| {
            if Self::IS_PLAIN { Digest::of(&states[id]) } else { Digest::scattered(hashes[id]) }
        };
        // Most states find their first slot empty. Placing those without a branch, and the rest
        // afterwards, lets the cache misses overlap.
        let mut collided = [0; 64];
        for first in (0..states.len()).step_by(collided.len()) {
            let mut count = 0;
            for id in first..states.len().min(first + collided.len()) {
                let Probes { at, tag, .. } = shape.probes(hash(id), slots);
                let is_taken = slots[at] != 0;
                slots[at] = select_unpredictable(is_taken, slots[at], tag | (id as u32 + 1));
                collided[count % 64] = id as Id;
                count += usize::from(is_taken);
            }
            for &id in &collided[..count] {
                let mut probes = shape.probes(hash(id as usize), slots);
                probes.advance(slots);
                while slots[probes.at] != 0 {
                    probes.advance(slots);
                }
                slots[probes.at] = probes.tag | (id + 1);
            }
        }
        Ok(())
    }

    /// Looks up a successor, stores it if it is new, and passes it on.
    #[inline(always)]
    fn pass_on<G: Kept>(
        &mut self,
        (state, cost, hash): (State, C, Digest),
        labels: &mut Labels<G>,
        visit: &mut impl FnMut(&mut LabelsMut<'_, G>, Step<'_, State, C>) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        // A call in each arm lets the compiler drop what the engine does in the other case.
        let slot = match self.probe(&state, hash) {
            Ok(id) => {
                return visit(
                    &mut labels.lend(),
                    Step { id, state: &state, cost, is_first_meeting: Some(false) },
                );
            }
            Err(slot) => slot,
        };
        // Reading a state back just after it is stored would stall.
        let copy = Self::IS_PLAIN.then(|| state.clone());
        let id = self.add(state, hash, slot)?;
        labels.cover(id as usize + 1)?;
        let state = copy.as_ref().unwrap_or_else(|| self.state(id));
        visit(&mut labels.lend(), Step { id, state, cost, is_first_meeting: Some(true) })
    }
}

impl<State: Clone + Eq + Hash, C: Cost> Store<State, C> for Hashed<State, C> {
    const IS_SEQUENTIAL: bool = true;

    #[inline]
    fn clear(&mut self) {
        if self.states.is_empty() {
            return;
        }
        // The next search may well be like the last, so it starts with a table of that size.
        self.reset(slots_for(self.states.len() + 1).min(self.slots.len()));
        self.room = self.room.min(capacity(self.slots.len()));
        self.states.clear();
        self.hashes.clear();
    }

    #[inline(always)]
    fn fit<G: Kept>(&self, labels: &mut Labels<G>) -> Result<(), SearchError> {
        labels.cover(self.states.len())
    }

    #[inline]
    fn insert(&mut self, state: State) -> Result<Id, SearchError> {
        if self.room == 0 {
            self.grow()?;
        }
        let hash = Self::hash(&state);
        self.probe(&state, hash).or_else(|slot| self.add(state, hash, slot))
    }

    #[inline(always)]
    fn state(&self, id: Id) -> impl Borrow<State> {
        Hashed::state(self, id)
    }

    #[inline(always)]
    fn expand<P: SearchProblem<State = State, Cost = C>, G: Kept>(
        &mut self,
        problem: &P,
        id: Id,
        parent: Id,
        labels: &mut Labels<G>,
        mut visit: impl FnMut(&mut LabelsMut<'_, G>, Step<'_, State, C>) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let (state, parent) = (&self.states[id as usize], self.states.get(parent as usize));
        // The successors borrow their state, which storing them may move. So either the state is
        // copied out, or they are all gathered before any is stored.
        if Self::IS_PLAIN {
            let (state, parent) = (state.clone(), parent.cloned());
            for (next, cost) in problem.successors_from(&state, parent.as_ref()) {
                if is_passable(cost)? && parent.as_ref() != Some(&next) {
                    let hash = Self::hash(&next);
                    self.pass_on((next, cost, hash), labels, &mut visit)?;
                }
            }
            return Ok(());
        }
        let mut gathered = std::mem::take(&mut self.gathered);
        for (next, cost) in problem.successors_from(state, parent) {
            if is_passable(cost)? {
                let hash = Self::hash(&next);
                push(&mut gathered, (next, cost, hash))?;
            }
        }
        for step in gathered.drain(..) {
            self.pass_on(step, labels, &mut visit)?;
        }
        self.gathered = gathered;
        Ok(())
    }
}
