//! Going through the moves from a state, one evaluation at a time, and choosing the best.

use rand::RngExt;

use super::context::Context;
use super::error::{LocalSearchError, require_some};
use super::problem::LocalSearchProblem;
use super::score::Score;
use crate::Rng;

/// How many random moves stand for all of them when a problem lists none.
const DEFAULT_SAMPLE: u64 = 256;

const SMALLEST_CHUNK: usize = 64;

/// A pass over the moves from the current state, which can pause after any evaluation. An
/// [`Engine`](super::Engine) keeps one in its memory, and begins a new pass whenever the state changes.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scan<M> {
    sample: Option<u64>,
    /// The random moves still to draw, in a pass that draws them.
    draws: Option<u64>,
    /// The problem's iterator borrows the state, which scoring changes, so moves are copied out. That
    /// is done in growing chunks, so that a pass cut short does not pay for all of a long list.
    listed: Vec<M>,
    /// How many of those have been scored.
    given: usize,
    chunk: usize,
    /// The place in the problem's list of the first move not copied yet.
    place: usize,
    /// The place at which this stretch of the list ends.
    end: usize,
    /// The place at which the pass began. The moves before it come last.
    first: usize,
    /// The moves of this pass that came before those in `listed`.
    earlier: u64,
    /// No more moves are listed once this many have been scored.
    enough: u64,
}

/// What [`Scan::next`] has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scanned<M, S> {
    /// A move that has just been scored, and its score.
    Move(M, S),
    /// The pass is over.
    Finished,
    /// The engine must pause. The pass can go on later.
    Paused,
}

impl<M: Clone> Scan<M> {
    /// Passes over `sample` random moves, or else over all listed moves, or over 256 random ones where
    /// none are listed.
    ///
    /// # Errors
    ///
    /// If the sample is zero.
    pub fn new(sample: Option<u64>) -> Result<Self, LocalSearchError> {
        require_some("the sample of moves", sample.unwrap_or(DEFAULT_SAMPLE))?;
        Ok(Self {
            sample,
            draws: sample,
            listed: Vec::new(),
            given: 0,
            chunk: SMALLEST_CHUNK,
            place: 0,
            end: usize::MAX,
            first: 0,
            earlier: 0,
            enough: u64::MAX,
        })
    }

    /// How many moves this pass has scored.
    pub fn seen(&self) -> u64 {
        self.earlier + self.given as u64
    }

    /// Whether this pass draws random moves, so that another may find different ones.
    pub fn is_sample(&self) -> bool {
        self.draws.is_some()
    }

    /// Whether this pass, once finished, has left no move out.
    pub fn is_exhaustive(&self) -> bool {
        !self.is_sample() && self.seen() < self.enough
    }

    /// Begins a new pass at the first move.
    pub fn rewind(&mut self) {
        self.begin_at(0);
    }

    /// Begins a new pass where this one has got to, since the moves just tried are the least promising.
    pub fn carry_on(&mut self) {
        self.chunk = SMALLEST_CHUNK;
        self.begin_at(self.place - (self.listed.len() - self.given));
    }

    /// Ends this pass over the listed moves early: after this many in all, or up to twice as many.
    pub fn cut_short(&mut self, moves: u64) {
        self.enough = self.enough.min(moves.max(1));
    }

    fn begin_at(&mut self, place: usize) {
        self.listed.clear();
        (self.first, self.place, self.end) = (place, place, usize::MAX);
        (self.draws, self.earlier, self.given, self.enough) = (self.sample, 0, 0, u64::MAX);
    }

    /// Scores moves until one is feasible and no worse than `bar`.
    #[inline(always)]
    pub fn next<P: LocalSearchProblem<Move = M>>(
        &mut self,
        run: &mut impl Context<P>,
        bar: Option<P::Score>,
    ) -> Scanned<M, P::Score> {
        let sense = run.sense();
        let cutoff = bar.map_or(sense.worst(), Score::as_f64);
        let contends = |&score: &P::Score| bar.is_none_or(|bar| !sense.prefers(bar, score));
        while let Some(draws) = self.draws {
            let Some(change) = (draws > 0).then(|| run.random_move()).flatten() else {
                let is_over = (draws == 0 || run.has_no_moves()) && run.may_evaluate();
                return if is_over { Scanned::Finished } else { Scanned::Paused };
            };
            (self.draws, self.earlier) = (Some(draws - 1), self.earlier + 1);
            if let Some(score) = run.score_move(&change, cutoff).filter(contends) {
                return Scanned::Move(change, score);
            }
        }
        while self.draws.is_none() {
            // Most moves are worse than the bar, and get no further than this loop.
            for (change, place) in self.listed[self.given..].iter().zip(self.given..) {
                if !run.may_evaluate() {
                    self.given = place;
                    return Scanned::Paused;
                }
                if let Some(score) = run.score_move(change, cutoff).filter(contends) {
                    self.given = place + 1;
                    return Scanned::Move(change.clone(), score);
                }
            }
            self.given = self.listed.len();
            if !run.may_evaluate() {
                return Scanned::Paused;
            } else if !self.list(run.problem(), run.state(), run.scratch()) {
                return Scanned::Finished;
            }
        }
        Scanned::Paused
    }

    /// Copies out the next chunk, or turns to random moves. Returns whether the pass goes on.
    fn list<P>(&mut self, problem: &P, state: &P::State, scratch: &P::Scratch) -> bool
    where
        P: LocalSearchProblem<Move = M>,
    {
        (self.earlier, self.given) = (self.seen(), 0);
        self.listed.clear();
        if self.earlier >= self.enough {
            return false;
        }
        while self.listed.is_empty() && (self.place < self.end || self.first > 0) {
            if self.place == self.end {
                (self.place, self.end, self.first) = (0, self.first, 0);
            }
            let wanted = self.chunk.min(self.end - self.place);
            let moves = problem.moves_with_scratch(state, scratch).into_iter();
            // `for_each` runs nested iterators as nested loops, which `extend` does not.
            moves.skip(self.place).take(wanted).for_each(|change| self.listed.push(change));
            self.place += self.listed.len();
            if self.listed.len() < wanted {
                self.end = self.place;
            } else if wanted == self.chunk {
                self.chunk = self.chunk.saturating_mul(2);
            }
        }
        if self.listed.is_empty() && self.earlier == 0 {
            self.draws = Some(DEFAULT_SAMPLE);
        }
        !self.listed.is_empty() || self.earlier == 0
    }
}

/// The best move offered so far, drawn evenly from those that tie.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BestMove<M, S> {
    best: Option<(M, S)>,
    ties: u64,
}

impl<M, S> Default for BestMove<M, S> {
    fn default() -> Self {
        Self { best: None, ties: 0 }
    }
}

impl<M, S: Score> BestMove<M, S> {
    /// The score that a move must match to have a chance: the bar for [`Scan::next`].
    #[inline]
    pub fn score(&self) -> Option<S> {
        self.best.as_ref().map(|&(_, score)| score)
    }

    /// Offers a move that matches that score, or beats it.
    #[inline]
    pub fn offer(&mut self, change: M, score: S, rng: &mut Rng) {
        self.ties = if self.score() == Some(score) { self.ties + 1 } else { 1 };
        if self.ties == 1 || rng.random_range(0..self.ties) == 0 {
            self.best = Some((change, score));
        }
    }

    /// The move and its score, leaving none.
    pub fn take(&mut self) -> Option<(M, S)> {
        self.best.take()
    }
}
