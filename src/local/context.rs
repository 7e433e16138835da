//! What an engine can see and do.

use super::problem::LocalSearchProblem;
use super::replica::Replica;
use super::report::Stats;
use super::score::Sense;
use crate::Rng;

/// An [`Engine`](super::Engine)'s view of its chain: the current state, and the means to change it.
///
/// Before each evaluation an engine asks [`may_evaluate`](Self::may_evaluate), or gets a move from
/// [`random_move`](Self::random_move) or a [`Scan`](super::Scan), which ask for it. A fault in the
/// problem, such as a NaN score, needs no handling: the answer becomes no, and the search returns the
/// error.
pub trait Context<P: LocalSearchProblem> {
    /// The problem being searched.
    fn problem(&self) -> &P;

    /// Whether low or high scores are better.
    #[inline]
    fn sense(&self) -> Sense {
        self.problem().sense()
    }

    /// The current state, which is feasible.
    fn state(&self) -> &P::State;

    /// The score of the current state.
    fn score(&self) -> P::Score;

    /// The problem's notes on the current state.
    fn scratch(&self) -> &P::Scratch;

    /// The best score so far.
    fn best(&self) -> P::Score;

    /// The work done so far.
    fn stats(&self) -> Stats;

    /// The chain's source of randomness.
    fn rng(&mut self) -> &mut Rng;

    /// Whether the chain began at a state that the caller gave, and not at a random one.
    fn is_start_given(&self) -> bool;

    /// Whether `score` beats `other` by more than rounding can explain. Use it where a circle of moves
    /// that change nothing must not pass for progress.
    fn improves(&self, score: P::Score, other: P::Score) -> bool;

    /// Whether neither score [improves](Self::improves) on the other.
    #[inline]
    fn ties(&self, score: P::Score, other: P::Score) -> bool {
        !self.improves(score, other) && !self.improves(other, score)
    }

    /// How much of the run is done, from 0 to 1, by whichever of its evaluations and its time is
    /// nearer the end.
    ///
    /// It falls back to 0 when a run follows a finished one; after an interrupted one it carries on.
    /// If only stalling is limited, it goes from 0 to 1 over that many evaluations, again and again.
    fn share_done(&self) -> f64;

    /// Whether another evaluation may be made now. If not, return
    /// [`Progress::Paused`](super::Progress::Paused).
    fn may_evaluate(&mut self) -> bool;

    /// Brings the next pause forward, to after this many more evaluations at most.
    fn pause_after(&mut self, evaluations: u64);

    /// Brings the next pause forward, to no later than the evaluation at which
    /// [`share_done`](Self::share_done) reaches `share`. One more evaluation is always allowed.
    fn pause_at(&mut self, share: f64);

    /// Starts the count of a [stall limit](crate::Budget::stall) afresh, because the engine is still
    /// too hot to be expected to improve. It does nothing if only stalling would end the run.
    fn excuse_stall(&mut self);

    /// A random move from the current state, if one may be evaluated now.
    ///
    /// After `None`, return [`Progress::Paused`](super::Progress::Paused). If the cause is that the
    /// state [has no moves](Self::has_no_moves), the chain then ends, unless the engine has gone to
    /// another state.
    fn random_move(&mut self) -> Option<P::Move>;

    /// Whether 1,000 draws in a row have found no move from the current state.
    fn has_no_moves(&self) -> bool;

    /// One evaluation: the score that a move would give, or `None` if that is infeasible.
    ///
    /// The problem may also answer `None` for a score worse than `cutoff`. Pass
    /// [`Sense::worst`] to get every score.
    fn score_move(&mut self, change: &P::Move, cutoff: f64) -> Option<P::Score>;

    /// Makes the move that has just been scored, and returns the move that undoes it.
    fn accept(&mut self, change: &P::Move, score: P::Score) -> P::Move;

    /// As [`accept`](Self::accept), for a move from the current state that was scored before some
    /// others. The problem may be asked to score it again, which is not an evaluation.
    fn accept_earlier(&mut self, change: &P::Move, score: P::Score) -> P::Move;

    /// Keeps the result of a scored move as the best state if it is, without making the move.
    fn keep_if_best(&mut self, change: &P::Move, score: P::Score);

    /// Shows the result of a move to `look`, and stays at the current state.
    fn peek<T>(&mut self, change: &P::Move, look: impl FnOnce(&P::State) -> T) -> T;

    /// Adds one to [`Stats::accepted`], for a move whose result the engine keeps by itself.
    fn count_accepted(&mut self);

    /// One evaluation: draws a state from [`initial`](LocalSearchProblem::initial), and gives it with
    /// its score if it is feasible.
    fn draw_state(&mut self) -> Option<(P::State, P::Score)>;

    /// Goes to a feasible state that has this score, and returns the state that it leaves. The problem
    /// [prepares](LocalSearchProblem::prepare) its notes afresh.
    fn jump_to(&mut self, state: P::State, score: P::Score) -> P::State;

    /// Goes back to the best state, if the current one is worse.
    fn return_to_best(&mut self);

    /// A copy of the current state with notes of its own, to [`exchange`](Self::exchange) later.
    fn replicate(&self) -> Replica<P>;

    /// Swaps the current state and its notes with a replica's, so that nothing is prepared again.
    fn exchange(&mut self, replica: &mut Replica<P>);
}
