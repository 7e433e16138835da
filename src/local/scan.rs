//! Going through the moves from a state, one evaluation at a time, and choosing the best.

use std::collections::VecDeque;

use rand::RngExt;

use super::error::require_some;
use super::walk::Run;
use super::{LocalSearchError, LocalSearchProblem, Observer, Score, Sense};
use crate::Rng;

/// How many random moves stand for all of them when a problem lists none.
const DEFAULT_SAMPLE: u64 = 256;

const SMALLEST_CHUNK: usize = 64;

/// A pass over the moves from the current state.
///
/// The problem's iterator borrows the state, which scoring changes, so moves are copied out. That is
/// done in growing chunks, so that a pass cut short does not pay for all of a large neighbourhood.
#[derive(Debug)]
pub struct Scan<M> {
    sample: Option<u64>,
    /// The random moves still to draw, in a pass that draws them.
    draws: Option<u64>,
    listed: VecDeque<M>,
    chunk: usize,
    /// The place in the problem's list of the first move not copied yet.
    place: usize,
    /// The place at which this stretch of the list ends.
    end: usize,
    /// The place at which the pass began. The moves before it come last.
    first: usize,
    seen: u64,
}

impl<M> Scan<M> {
    /// Passes over `sample` random moves, or else over all moves.
    pub(super) fn new(sample: Option<u64>) -> Result<Self, LocalSearchError> {
        require_some("the sample of moves", sample.unwrap_or(DEFAULT_SAMPLE))?;
        Ok(Self {
            sample,
            draws: sample,
            listed: VecDeque::new(),
            chunk: SMALLEST_CHUNK,
            place: 0,
            end: usize::MAX,
            first: 0,
            seen: 0,
        })
    }

    /// How many moves this pass has given.
    pub(super) fn seen(&self) -> u64 {
        self.seen
    }

    /// Whether this pass draws random moves, so that another may find different ones.
    pub(super) fn is_sample(&self) -> bool {
        self.draws.is_some()
    }

    /// Begins a new pass at the first move.
    pub(super) fn rewind(&mut self) {
        self.begin_at(0);
    }

    /// Begins a new pass where this one has got to, since the moves just tried are the least promising.
    pub(super) fn carry_on(&mut self) {
        self.chunk = SMALLEST_CHUNK;
        self.begin_at(self.place - self.listed.len());
    }

    fn begin_at(&mut self, place: usize) {
        self.listed.clear();
        (self.first, self.place, self.end) = (place, place, usize::MAX);
        (self.draws, self.seen) = (self.sample, 0);
    }

    /// The next move of the pass.
    #[inline(always)]
    pub(super) fn next<P, O>(&mut self, run: &mut Run<'_, P, O>) -> Option<M>
    where
        P: LocalSearchProblem<Move = M>,
        O: Observer<P::State, P::Score>,
    {
        if self.draws.is_none() && self.listed.is_empty() {
            self.list(run.problem, run.state());
        }
        let change = match &mut self.draws {
            None => self.listed.pop_front(),
            Some(draws) => {
                *draws = draws.checked_sub(1)?;
                run.random_move()
            }
        }?;
        self.seen += 1;
        Some(change)
    }

    /// Copies out the next chunk, if there is one.
    fn list<P: LocalSearchProblem<Move = M>>(&mut self, problem: &P, state: &P::State) {
        while self.listed.is_empty() && (self.place < self.end || self.first > 0) {
            if self.place == self.end {
                (self.place, self.end, self.first) = (0, self.first, 0);
            }
            let wanted = self.chunk.min(self.end - self.place);
            self.listed.extend(problem.moves(state).into_iter().skip(self.place).take(wanted));
            self.place += self.listed.len();
            if self.listed.len() < wanted {
                self.end = self.place;
            } else if wanted == self.chunk {
                self.chunk = self.chunk.saturating_mul(2);
            }
        }
        if self.listed.is_empty() && self.seen == 0 {
            self.draws = Some(DEFAULT_SAMPLE);
        }
    }
}

/// The best move offered so far, drawn evenly from those that tie.
#[derive(Debug)]
pub struct Choice<M, S> {
    best: Option<(M, S)>,
    ties: u64,
}

impl<M, S: Score> Choice<M, S> {
    pub(super) fn new() -> Self {
        Self { best: None, ties: 0 }
    }

    /// The score that a move must match to have a chance.
    #[inline(always)]
    pub(super) fn score(&self) -> Option<S> {
        self.best.as_ref().map(|&(_, score)| score)
    }

    /// Whether a move with this score has a chance.
    #[inline(always)]
    pub(super) fn admits(&self, score: S, sense: Sense) -> bool {
        self.score().is_none_or(|best| !sense.prefers(best, score))
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, change: M, score: S, sense: Sense, rng: &mut Rng) {
        if self.admits(score, sense) {
            self.ties = if self.score() == Some(score) { self.ties + 1 } else { 1 };
            if self.ties == 1 || rng.random_range(0..self.ties) == 0 {
                self.best = Some((change, score));
            }
        }
    }

    pub(super) fn take(&mut self) -> Option<(M, S)> {
        self.best.take()
    }
}
