//! The moves that tabu search may not make for now.

use rustc_hash::FxHashMap;

use crate::local::context::Context;
use crate::local::problem::LocalSearchProblem;

/// What recent moves have left behind, each with the count of moves made at which it is free again.
///
/// Only moves good enough to be chosen are looked up, so a plain list serves for those that cannot be
/// hashed.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TabuList<M> {
    touched: FxHashMap<usize, u64>,
    /// For a problem that does not name what its moves touch.
    undoings: Vec<(M, u64)>,
    made: u64,
}

impl<M> TabuList<M> {
    pub(super) fn new() -> Self {
        Self { touched: FxHashMap::default(), undoings: Vec::new(), made: 0 }
    }

    /// Whether a move from the current state is forbidden.
    #[inline]
    pub(super) fn forbids<P: LocalSearchProblem<Move = M>>(
        &self,
        run: &impl Context<P>,
        change: &M,
        is_same: impl Fn(&M, &M) -> bool,
    ) -> bool {
        let mut touches = run.problem().touches(run.state(), change).into_iter().peekable();
        if touches.peek().is_none() {
            return self.undoings.iter().any(|(other, _)| is_same(other, change));
        }
        touches.any(|part| self.touched.get(&part).is_some_and(|&free_at| free_at > self.made))
    }

    /// Counts a move that has just been made, and forbids its undoing for `tenure` more.
    pub(super) fn add<P: LocalSearchProblem<Move = M>>(
        &mut self,
        run: &impl Context<P>,
        undo: M,
        tenure: u64,
        is_same: impl Fn(&M, &M) -> bool,
    ) {
        self.made += 1;
        let (made, free_at) = (self.made, self.made.saturating_add(tenure));
        let mut is_named = false;
        for part in run.problem().touches(run.state(), &undo) {
            if self.touched.len() == self.touched.capacity() {
                self.touched.retain(|_, &mut free_at| free_at > made);
                self.touched.reserve(self.touched.len() + 1);
            }
            self.touched.insert(part, free_at);
            is_named = true;
        }
        // Renewing a ban would let a repeated move, such as "add one", ban its opposite for ever.
        if !is_named && !self.undoings.iter().any(|(other, _)| is_same(other, &undo)) {
            self.undoings.push((undo, free_at));
        }
        self.undoings.retain(|&(_, free_at)| free_at > made);
    }

    /// Frees every move, and returns whether any was forbidden.
    pub(super) fn clear(&mut self) -> bool {
        let was_empty = self.touched.is_empty() && self.undoings.is_empty();
        self.touched.clear();
        self.undoings.clear();
        !was_empty
    }
}
