//! The best state of a chain.
//!
//! Copying the state at each improvement would cost more than the search when states are large. So
//! the best state is first remembered as a *trail*: the moves that lead back to it from the current
//! state. An improvement just clears the trail. Only when the trail grows long, or the current state
//! is replaced, or a report is due, is the state copied and the trail played on the copy.

use std::mem;

use super::problem::LocalSearchProblem;
use super::report::Report;

/// The fewest moves made for each copy of the state.
const LONGEST_TRAIL: usize = 256;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "P: super::problem::Saveable"))]
pub(super) struct Best<P: LocalSearchProblem> {
    pub(super) score: P::Score,
    /// Applied last to first, these lead to the best state, if `is_trailing`.
    trail: Vec<P::Move>,
    /// If not, the best state is the report's.
    is_trailing: bool,
    pub(super) report: Report<P::State, P::Score>,
}

impl<P: LocalSearchProblem> Best<P> {
    pub(super) fn new(report: Report<P::State, P::Score>) -> Self {
        let trail = Vec::with_capacity(LONGEST_TRAIL);
        Self { score: report.score, trail, is_trailing: false, report }
    }

    /// The current state, which has this score, is the best.
    #[inline]
    pub(super) fn is_current(&mut self, score: P::Score) {
        self.trail.clear();
        (self.score, self.is_trailing) = (score, true);
    }

    /// The current state has become `current`, by a move that `undo` undoes.
    #[inline]
    pub(super) fn follow(&mut self, problem: &P, current: &P::State, undo: &P::Move) {
        if self.is_trailing {
            self.trail.push(undo.clone());
            if self.trail.len() >= LONGEST_TRAIL {
                self.settle(problem, current);
            }
        }
    }

    /// Puts the best state in the report.
    #[inline(never)]
    pub(super) fn settle(&mut self, problem: &P, current: &P::State) {
        if mem::take(&mut self.is_trailing) {
            self.report.state.clone_from(current);
            for change in self.trail.drain(..).rev() {
                problem.apply(&mut self.report.state, &change);
            }
        }
    }
}
