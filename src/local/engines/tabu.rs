//! Tabu search.

use std::ops::ControlFlow::{Break, Continue};

use rand::RngExt;

use crate::StopReason;
use crate::local::driver::solve;
use crate::local::engine::{Algorithm, Stepped};
use crate::local::scan::{Choice, Scan};
use crate::local::walk::Run;
use crate::local::{LocalSearchError, LocalSearchProblem, Observer, Report};

/// Tabu search: always makes the best move, even a worse one, but may not undo a recent move.
///
/// The move that [`apply`](LocalSearchProblem::apply) returns is forbidden for a while, unless it
/// gives the best score yet. If every feasible move is forbidden, all are freed.
///
/// - **Finds** the local optimum that steepest hill climbing would, and then walks on to others.
/// - **Ties:** drawn at random.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** `PartialEq` for states and moves, with the move that undoes another equal to one that
///   is listed. A move that changes nothing is passed over.
/// - **Takes** memory for three states and the moves from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Tabu {
    tenure: Option<u64>,
    sample: Option<u64>,
}

impl Tabu {
    /// Tabu search with random tenures, which keep it out of cycles: from 2 to 2√n + 4 moves, where a
    /// state has n moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forbids the undoing of each move for exactly this many moves.
    pub fn tenure(mut self, moves: u64) -> Self {
        self.tenure = Some(moves);
        self
    }

    /// Looks at this many random moves from each state, and not at all its moves.
    pub fn sample(mut self, moves: u64) -> Self {
        self.sample = Some(moves);
        self
    }
}

/// Runs tabu search for 1,000,000 evaluations. See [`Tabu`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// let report = searchwright::tabu_search(&Sort(6), 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn tabu_search<P: LocalSearchProblem<State: PartialEq, Move: PartialEq>>(
    problem: &P,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    solve(problem, Tabu::new(), seed)
}

/// A tabu search in progress.
#[derive(Debug)]
pub struct Recent<State, M, S> {
    /// A copy of the current state, made when a move might not change it.
    here: Option<State>,
    is_here_stale: bool,
    scan: Scan<M>,
    choice: Choice<M, S>,
    /// Each move with the count of moves made at which it is free again.
    forbidden: Vec<(M, u64)>,
}

impl<P: LocalSearchProblem<State: PartialEq, Move: PartialEq>> Algorithm<P> for Tabu {
    type Memory = Recent<P::State, P::Move, P::Score>;

    fn begin(&self) -> Result<Self::Memory, LocalSearchError> {
        let (scan, choice) = (Scan::new(self.sample)?, Choice::new());
        Ok(Recent { here: None, is_here_stale: true, scan, choice, forbidden: Vec::new() })
    }

    #[inline(always)]
    fn step<O: Observer<P::State, P::Score>>(
        &self,
        Recent { here, is_here_stale, scan, choice, forbidden }: &mut Self::Memory,
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        let change = loop {
            if let Some(change) = scan.next(run) {
                break change;
            }
            if let Some((change, score)) = choice.take() {
                let undo = run.make(&change, score);
                *is_here_stale = true;
                let longest = 2 * scan.seen().isqrt() + 4;
                let tenure = self.tenure.unwrap_or_else(|| run.rng().random_range(2..=longest));
                let made = run.walk.stats.accepted;
                // Renewing a ban would let a repeated move, such as "add one", ban its opposite for ever.
                if !is_among(forbidden, &undo) {
                    forbidden.push((undo, made.saturating_add(tenure)));
                }
                forbidden.retain(|&(_, free_at)| free_at > made);
            } else if scan.seen() == 0 || (forbidden.is_empty() && !scan.is_sample()) {
                return Ok(Some(StopReason::NoMoves));
            } else {
                forbidden.clear();
            }
            scan.rewind();
        };
        let (change, score) = match scan.contender(run, change, choice.score())? {
            Continue(contender) => contender,
            Break(stop) => return Ok(stop),
        };
        if run.improves(score, run.walk.best) || !is_among(forbidden, &change) {
            // Staying put would always beat a step down, and so hold the search where it is.
            if score == run.score() {
                let here = here.get_or_insert_with(|| run.state().clone());
                if std::mem::take(is_here_stale) {
                    here.clone_from(run.state());
                }
                if run.peek(&change, |next| next == here) {
                    return Ok(None);
                }
            }
            run.notice(&change, score);
            choice.offer(change, score, run.rng());
        }
        Ok(None)
    }
}

/// Only moves good enough to be chosen are looked up, so a list is quicker than hashing them all.
fn is_among<M: PartialEq>(forbidden: &[(M, u64)], change: &M) -> bool {
    forbidden.iter().any(|(other, _)| other == change)
}
