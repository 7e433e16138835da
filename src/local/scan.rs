//! Going through the moves from a state, one evaluation at a time, and choosing the best.

use std::ops::ControlFlow;

use rand::RngExt;

use super::error::require_some;
use super::walk::Run;
use super::{LocalSearchError, LocalSearchProblem, Observer, Score};
use crate::{Rng, StopReason};

/// How many random moves stand for all of them when a problem lists none.
const DEFAULT_SAMPLE: u64 = 256;

const SMALLEST_CHUNK: usize = 64;

/// A move that has a chance, with its score; or else how the step ends.
type Skimmed<M, S> = ControlFlow<Option<StopReason>, (M, S)>;

/// A pass over the moves from the current state.
///
/// The problem's iterator borrows the state, which scoring changes, so moves are copied out. That is
/// done in growing chunks, so that a pass cut short does not pay for all of a large neighbourhood.
#[derive(Debug)]
pub struct Scan<M> {
    sample: Option<u64>,
    /// The random moves still to draw, in a pass that draws them.
    draws: Option<u64>,
    listed: Vec<M>,
    /// How many of those have been given.
    given: usize,
    chunk: usize,
    /// The place in the problem's list of the first move not copied yet.
    place: usize,
    /// The place at which this stretch of the list ends.
    end: usize,
    /// The place at which the pass began. The moves before it come last.
    first: usize,
    seen: u64,
}

impl<M: Clone> Scan<M> {
    /// Passes over `sample` random moves, or else over all moves.
    pub(super) fn new(sample: Option<u64>) -> Result<Self, LocalSearchError> {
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
        self.begin_at(self.place - (self.listed.len() - self.given));
    }

    fn begin_at(&mut self, place: usize) {
        self.listed.clear();
        (self.first, self.place, self.end) = (place, place, usize::MAX);
        (self.draws, self.seen, self.given) = (self.sample, 0, 0);
    }

    /// The next move of the pass.
    #[inline(always)]
    pub(super) fn next<P, O>(&mut self, run: &mut Run<'_, P, O>) -> Option<M>
    where
        P: LocalSearchProblem<Move = M>,
        O: Observer<P::State, P::Score>,
    {
        if self.draws.is_none() && self.given == self.listed.len() {
            self.list(run.problem, run.state());
        }
        let change = match &mut self.draws {
            None => self.listed.get(self.given).cloned().inspect(|_| self.given += 1),
            Some(draws) => {
                *draws = draws.checked_sub(1)?;
                run.random_move()
            }
        }?;
        self.seen += 1;
        Some(change)
    }

    /// Scores `change`, which `next` has just given, and goes on down the list for as long as moves
    /// are worse than `bar`. Most are, and they are spared the rest of a step.
    #[inline(always)]
    pub(super) fn contender<P, O>(
        &mut self,
        run: &mut Run<'_, P, O>,
        change: M,
        bar: Option<P::Score>,
    ) -> Result<Skimmed<M, P::Score>, LocalSearchError>
    where
        P: LocalSearchProblem<Move = M>,
        O: Observer<P::State, P::Score>,
    {
        let sense = run.problem.sense();
        let cutoff = bar.map_or(sense.worst(), Score::as_f64);
        let contends = |&score: &P::Score| bar.is_none_or(|bar| !sense.prefers(bar, score));
        if let Some(score) = run.score_move(&change, cutoff)?.filter(contends) {
            return Ok(ControlFlow::Continue((change, score)));
        }
        let allowed = usize::try_from(run.until.saturating_sub(run.walk.stats.evaluations));
        let (mut count, mut result) = (0, ControlFlow::Break(None));
        for change in self.listed[self.given..].iter().take(allowed.unwrap_or(usize::MAX)) {
            if run.show_evaluation().is_break() {
                result = ControlFlow::Break(Some(StopReason::Observer));
                break;
            }
            count += 1;
            if let Some(score) = run.score_move(change, cutoff)?.filter(contends) {
                result = ControlFlow::Continue((change.clone(), score));
                break;
            }
        }
        self.given += count;
        self.seen += count as u64;
        Ok(result)
    }

    /// Copies out the next chunk, if there is one.
    fn list<P: LocalSearchProblem<Move = M>>(&mut self, problem: &P, state: &P::State) {
        self.listed.clear();
        self.given = 0;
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

    /// Offers a move that matches that score, or beats it.
    #[inline(always)]
    pub(super) fn offer(&mut self, change: M, score: S, rng: &mut Rng) {
        self.ties = if self.score() == Some(score) { self.ties + 1 } else { 1 };
        if self.ties == 1 || rng.random_range(0..self.ties) == 0 {
            self.best = Some((change, score));
        }
    }

    pub(super) fn take(&mut self) -> Option<(M, S)> {
        self.best.take()
    }
}
