//! The states of a depth-first pass, for an engine that gives states no ids.

use std::collections::{HashMap, VecDeque};

use crate::search::store::StateHasher;

/// A state on a [`Trail`], with the length and the cost of the path that leads to it.
#[derive(Clone, Debug)]
pub struct Visit<State, C> {
    /// The state.
    pub state: State,
    /// The cost of the path.
    pub cost: C,
    /// The heuristic's value at the state.
    pub estimate: C,
    /// The steps of the path.
    pub depth: u32,
}

/// For each state: at what cost and what depth it has been entered, and in which pass.
pub type Entered<State, C> = HashMap<State, (C, u32, u32), StateHasher>;

/// Buffers of states, which [`Context::with_trails`](crate::search::Context::with_trails) lends.
///
/// An engine's own memory cannot hold states, since they may borrow from the problem. A trail keeps
/// its contents from one run to the next, and is empty when a search begins.
#[derive(Debug)]
pub struct Trail<State, C> {
    /// The path from a start to the current state.
    pub path: Vec<Visit<State, C>>,
    /// The states still to enter, the next last.
    pub pending: Vec<Visit<State, C>>,
    /// Successors of the current state, each with the cost of its step, that are not judged yet.
    pub successors: VecDeque<(State, C)>,
    /// Some of the states that have been entered.
    pub entered: Entered<State, C>,
}

impl<State, C> Default for Trail<State, C> {
    fn default() -> Self {
        Self {
            path: Vec::new(),
            pending: Vec::new(),
            successors: VecDeque::new(),
            entered: HashMap::default(),
        }
    }
}

impl<State, C> Trail<State, C> {
    /// Empties every buffer.
    pub fn clear(&mut self) {
        self.path.clear();
        self.pending.clear();
        self.successors.clear();
        self.entered.clear();
    }
}
