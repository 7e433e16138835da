//! Shrinks a value by edits.
//!
//! proptest's own shrinking simplifies the numbers that a value was made from. It cannot take a row
//! from the middle of a maze, or renumber a graph's nodes, so it stops at large cases.

use std::fmt::Debug;
use std::ops::Range;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

/// A value that edits make simpler.
pub(super) trait Shrink: Clone + Debug {
    type Edit;

    /// The edits to try, boldest first.
    fn edits(&self) -> Vec<Self::Edit>;

    /// The value after `edit`, if that is valid. It must be simpler, so that shrinking ends.
    fn edited(&self, edit: &Self::Edit) -> Option<Self>;
}

/// The values of another strategy, shrunk by their edits.
#[derive(Clone, Debug)]
pub(super) struct ByEdits<S>(pub(super) S);

impl<S: Strategy<Value: Shrink>> Strategy for ByEdits<S> {
    type Tree = Shrinking<S::Value>;
    type Value = S::Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let failing = self.0.new_tree(runner)?.current();
        Ok(Shrinking { failing, trial: None, next_edit: 0, has_shrunk: false })
    }
}

/// Goes round the edits, keeping each that still fails, until a whole round keeps none.
pub(super) struct Shrinking<T> {
    /// The simplest value known to fail.
    failing: T,
    trial: Option<T>,
    next_edit: usize,
    /// Whether this round has kept an edit.
    has_shrunk: bool,
}

impl<T: Shrink> Shrinking<T> {
    fn next_trial(&mut self) -> Option<T> {
        let edits = self.failing.edits();
        loop {
            match edits.get(self.next_edit).map(|edit| self.failing.edited(edit)) {
                Some(Some(trial)) => return Some(trial),
                Some(None) => self.next_edit += 1,
                None if self.has_shrunk => (self.next_edit, self.has_shrunk) = (0, false),
                None => return None,
            }
        }
    }
}

impl<T: Shrink> ValueTree for Shrinking<T> {
    type Value = T;

    fn current(&self) -> T {
        self.trial.as_ref().unwrap_or(&self.failing).clone()
    }

    /// The current value failed.
    fn simplify(&mut self) -> bool {
        if let Some(trial) = self.trial.take() {
            (self.failing, self.has_shrunk) = (trial, true);
        }
        self.trial = self.next_trial();
        self.trial.is_some()
    }

    /// The current value passed, so try the next edit, or go back to the value that failed.
    fn complicate(&mut self) -> bool {
        let had_trial = self.trial.is_some();
        if had_trial {
            self.next_edit += 1;
            self.trial = self.next_trial();
        }
        had_trial
    }
}

/// Runs that cover `0..count`: halves, then quarters, and so on down to single items.
pub(super) fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let halve = |&length: &usize| (length > 1).then_some(length / 2);
    let lengths = std::iter::successors(Some((count / 2).max(1)), halve);
    lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |first| first..count.min(first + length))
    })
}
