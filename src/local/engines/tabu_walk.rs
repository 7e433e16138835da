//! A tabu search in progress. [`Tabu`](super::Tabu) and [`Portfolio`](super::Portfolio) share it.

use super::escape::Escape;
use super::tabu_list::TabuList;
use super::tenure::Tenure;
use crate::StopReason;
use crate::local::context::Context;
use crate::local::engine::Progress;
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::scan::{BestMove, Scan, Scanned};
use crate::local::score::Score;

/// A list of more moves than this is too long to go through for every move made.
const LONG_LIST: u64 = 8_192;

/// In a long list, an improving move is made once this many moves have been scored...
const FEWEST_SCORED: u64 = 64;

/// ...and the best one, improving or not, once this many have.
const MOST_SCORED: u64 = 1 << 16;

/// The memory of [`Tabu`](super::Tabu).
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TabuWalk<State, M, S> {
    scan: Scan<M>,
    best_move: BestMove<M, S>,
    list: TabuList<M>,
    tenure: Tenure<S>,
    is_list_long: bool,
    /// The best score that the walk itself has moved to.
    pub(super) best: Option<S>,
    escape: Escape<S>,
    /// A copy of the current state, made when a move might not change it.
    here: Option<State>,
    is_here_stale: bool,
}

impl<State: Clone, M: Clone, S: Score> TabuWalk<State, M, S> {
    pub(super) fn new(sample: Option<u64>) -> Result<Self, LocalSearchError> {
        let mut scan = Scan::new(sample)?;
        scan.cut_short(MOST_SCORED);
        Ok(Self {
            scan,
            best_move: BestMove::default(),
            list: TabuList::new(),
            tenure: Tenure::new(),
            is_list_long: false,
            best: None,
            escape: Escape::new(),
            here: None,
            is_here_stale: true,
        })
    }

    /// Walks on with this fixed `tenure`, or else with one that adapts. The comparisons come as closures,
    /// since not every problem that names what its moves touch has `PartialEq`.
    #[inline(always)]
    pub(super) fn advance<P>(
        &mut self,
        run: &mut impl Context<P>,
        tenure: Option<u64>,
        same_move: impl Fn(&M, &M) -> bool + Copy,
        same_state: Option<impl Fn(&State, &State) -> bool + Copy>,
    ) -> Progress
    where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
    {
        loop {
            while self.escape.is_under_way()
                && let Some((change, score)) = self.escape.next_move(run)
            {
                let (undo, length) = (run.accept(&change, score), self.tenure.draw(run.rng()));
                self.list.add(run, undo, length, same_move);
            }
            match self.scan.next(run, self.best_move.score()) {
                Scanned::Paused => return Progress::Paused,
                Scanned::Move(change, score) => {
                    let is_allowed = run.improves(score, run.best())
                        || !self.list.forbids(run, &change, same_move);
                    // Staying put would always beat a step down, and so hold the search where it is.
                    if is_allowed
                        && !same_state.is_some_and(|same| self.stays(run, &change, score, same))
                    {
                        run.keep_if_best(&change, score);
                        self.best_move.offer(change, score, run.rng());
                        if run.improves(score, run.score()) {
                            self.scan.cut_short(if self.is_list_long {
                                FEWEST_SCORED
                            } else {
                                LONG_LIST + 1
                            });
                        }
                    }
                }
                Scanned::Finished => {
                    let seen = self.scan.seen();
                    if let Some((change, score)) = self.best_move.take() {
                        self.make(run, &change, score, tenure, same_move);
                    } else if seen == 0 || !self.list.clear() && self.scan.is_exhaustive() {
                        return Progress::Ended(StopReason::NoMoves);
                    }
                    self.is_list_long |= seen > LONG_LIST && !self.scan.is_sample();
                    if self.is_list_long {
                        self.scan.carry_on();
                    } else {
                        self.scan.rewind();
                    }
                    self.scan.cut_short(MOST_SCORED);
                }
            }
        }
    }

    /// Makes the move that a pass has chosen, and forbids its undoing.
    #[inline]
    fn make<P>(
        &mut self,
        run: &mut impl Context<P>,
        change: &M,
        score: S,
        tenure: Option<u64>,
        same_move: impl Fn(&M, &M) -> bool,
    ) where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
    {
        let undo = run.accept_earlier(change, score);
        let length = tenure.unwrap_or_else(|| self.tenure.draw(run.rng()));
        self.list.add(run, undo, length, same_move);
        self.is_here_stale = true;
        if self.best.is_none_or(|best| run.sense().prefers(score, best)) {
            self.best = Some(score);
        }
        if tenure.is_none() {
            self.tenure.note_move(run);
            self.escape.note_move(run, self.scan.seen());
        }
    }

    /// Whether a move with this score leaves the state as it is.
    #[inline]
    fn stays<P>(
        &mut self,
        run: &mut impl Context<P>,
        change: &M,
        score: S,
        same_state: impl Fn(&State, &State) -> bool,
    ) -> bool
    where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
    {
        if !run.ties(score, run.score()) {
            return false;
        }
        let here = self.here.get_or_insert_with(|| run.state().clone());
        if std::mem::take(&mut self.is_here_stale) {
            here.clone_from(run.state());
        }
        run.peek(change, |next| same_state(next, here))
    }
}
