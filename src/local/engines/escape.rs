//! Frees a tabu search that is kept busy by moves that hardly matter.
//!
//! Where some moves change the score a thousand times as much as others, the best allowed move is always
//! a small one, whatever the tenure. So now and then a random move is scored. If it changes the score
//! far more than all the recent moves together, the search makes it, and some more random ones.

use rand::RngExt;

use crate::local::context::Context;
use crate::local::problem::LocalSearchProblem;
use crate::local::score::Score;

/// The moves without a new low after which a random move is tried.
const PATIENCE: u64 = 32;

/// How many times the recent range of scores that move must change the score by.
const OUT_OF_REACH: f64 = 16.0;

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Escape<S> {
    /// The best score of late, the worst since it, and the moves since it.
    recent: Option<(S, S, u64)>,
    /// The random moves still to try.
    moves: u64,
    /// The escape is called off unless its first move changes the score by more than this.
    threshold: Option<f64>,
}

impl<S: Score> Escape<S> {
    pub(super) fn new() -> Self {
        Self { recent: None, moves: 0, threshold: None }
    }

    #[inline]
    pub(super) fn is_under_way(&self) -> bool {
        self.moves > 0
    }

    /// Notes a move that was chosen among `seen`.
    #[inline]
    pub(super) fn note_move<P>(&mut self, run: &mut impl Context<P>, seen: u64)
    where
        P: LocalSearchProblem<Score = S>,
    {
        let (sense, score) = (run.sense(), run.score());
        self.recent = match self.recent {
            Some((best, worst, moves)) if moves >= PATIENCE => {
                if !run.ties(best, worst) {
                    self.moves = run.rng().random_range(1..=seen.isqrt().max(1));
                    self.threshold = Some(OUT_OF_REACH * worst.distance(best));
                }
                None
            }
            Some((best, worst, moves)) if !sense.prefers(score, best) => {
                Some((best, if sense.prefers(worst, score) { score } else { worst }, moves + 1))
            }
            _ => Some((score, score, 0)),
        };
    }

    /// The next random move to make, which has just been scored. `None` if the escape is over or the
    /// run must pause.
    #[inline]
    pub(super) fn next_move<P>(&mut self, run: &mut impl Context<P>) -> Option<(P::Move, S)>
    where
        P: LocalSearchProblem<Score = S>,
    {
        while self.moves > 0
            && let Some(change) = run.random_move()
        {
            self.moves -= 1;
            let Some(score) = run.score_move(&change, run.sense().worst()) else { continue };
            match self.threshold.take() {
                Some(threshold) if score.distance(run.score()) <= threshold => self.moves = 0,
                // Half the escapes set out from the best state, so that the walk does not drift off.
                Some(_) if run.rng().random_bool(0.5) => run.return_to_best(),
                _ => return Some((change, score)),
            }
        }
        if run.has_no_moves() {
            self.moves = 0;
        }
        None
    }
}
