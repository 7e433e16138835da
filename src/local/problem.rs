//! The trait that describes a problem to the local engines.

use std::cell::Cell;

use rand::RngExt;

use super::{Score, Sense};
use crate::Rng;

/// A space of states, small moves between them, and a score to make as good as possible.
///
/// Write [`initial`](Self::initial), [`apply`](Self::apply), [`score`](Self::score), and at least one
/// of [`moves`](Self::moves) and [`random_move`](Self::random_move). Every engine then works; the
/// other methods are for speed. Take all randomness from the `rng` given, so that a seed repeats a
/// run. [`check::local_problem`](crate::check::local_problem) finds mistakes in an implementation.
///
/// ```
/// use searchwright::{LocalSearchProblem, Rng, hill_climb};
///
/// /// The whole number whose square is nearest to this one.
/// struct Root(i64);
///
/// impl LocalSearchProblem for Root {
///     type State = i64;
///     type Move = i64;
///     type Score = u64;
///     type Scratch = ();
///
///     fn initial(&self, _: &mut Rng) -> i64 { 1 }
///     fn moves(&self, _: &i64) -> impl IntoIterator<Item = i64> { [-1, 1] }
///     fn apply(&self, n: &mut i64, step: &i64) -> i64 {
///         *n += step;
///         -step
///     }
///     fn score(&self, n: &i64, _: &mut ()) -> Option<u64> { Some(self.0.abs_diff(n * n)) }
/// }
///
/// assert_eq!(*hill_climb(&Root(1_000), 0)?.state(), 32);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub trait LocalSearchProblem {
    /// A candidate solution. Engines change it in place and copy it seldom, with `clone_from`. A
    /// derived `Clone` allocates there; write `clone_from` by hand for a run that never allocates.
    type State: Clone;

    /// A change to a state.
    type Move: Clone;

    /// How good a state is: any primitive integer or float, or your own [`Score`].
    type Score: Score;

    /// Working memory for scoring, such as buffers or an inner solver; `()` for none. Each chain has
    /// its own. It may also hold facts about the current state: see [`prepare`](Self::prepare).
    type Scratch: Default;

    /// Whether low scores (the default) or high ones are better.
    #[inline]
    fn sense(&self) -> Sense {
        Sense::Minimize
    }

    /// A state to start from. If it is infeasible, the engine asks again, up to 1,000 times.
    fn initial(&self, rng: &mut Rng) -> Self::State;

    /// Every move from `state`, in the same order each time.
    ///
    /// Leave this out if the moves cannot be listed. Hill climbing, beam and tabu search then look
    /// at 256 random moves from each state.
    #[inline]
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Move> {
        let _ = state;
        []
    }

    /// A random move from `state`, or `None` if it has no moves at all.
    ///
    /// The default draws evenly from [`moves`](Self::moves), in time that grows with their number.
    #[inline]
    fn random_move(
        &self,
        state: &Self::State,
        scratch: &mut Self::Scratch,
        rng: &mut Rng,
    ) -> Option<Self::Move> {
        let _ = scratch;
        let count = self.moves(state).into_iter().count();
        self.moves(state).into_iter().nth(rng.random_range(0..count.max(1)))
    }

    /// Makes a move in place, and returns the move that undoes it.
    ///
    /// A swap or a flip undoes itself. A move that overwrites something returns one that writes the
    /// old value back; that one need not be among [`moves`](Self::moves).
    fn apply(&self, state: &mut Self::State, change: &Self::Move) -> Self::Move;

    /// The score of any state, or `None` if it is infeasible. Engines never move to an infeasible
    /// state. The answer must not depend on what `scratch` holds.
    fn score(&self, state: &Self::State, scratch: &mut Self::Scratch) -> Option<Self::Score>;

    /// The score that the current state would have after a move, or `None` if it would be
    /// infeasible. `state` must be left as it was.
    ///
    /// The default applies, scores and undoes. It is usually far quicker to add the move's effect to
    /// [`trial.current()`](Trial::current). Dear scoring may also give up, with `None`, once it knows
    /// that the score is worse than [`trial.cutoff()`](Trial::cutoff).
    #[inline]
    fn score_move(
        &self,
        state: &mut Self::State,
        change: &Self::Move,
        trial: Trial<'_, Self::Score>,
        scratch: &mut Self::Scratch,
    ) -> Option<Self::Score> {
        let _ = trial;
        let undo = self.apply(state, change);
        let score = self.score(state, scratch);
        self.apply(state, &undo);
        score
    }

    /// `state`, which is feasible, has become the current state: note in `scratch` whatever
    /// [`random_move`](Self::random_move) and [`score_move`](Self::score_move) want to know about it.
    ///
    /// Every change of the current state is followed by this or by [`accepted`](Self::accepted).
    /// [`score`](Self::score) also sees other states, so it must leave those notes alone.
    #[inline]
    fn prepare(&self, state: &Self::State, scratch: &mut Self::Scratch) {
        let _ = (state, scratch);
    }

    /// As [`prepare`](Self::prepare), which is the default, when `state` comes from applying `change`
    /// straight after [`score_move`](Self::score_move) scored it. What that call left in `scratch` is
    /// still there, so the notes can be updated and need not be rebuilt.
    #[inline]
    fn accepted(&self, state: &Self::State, change: &Self::Move, scratch: &mut Self::Scratch) {
        let _ = change;
        self.prepare(state, scratch);
    }
}

/// What an engine knows when it asks for [the score of a move](LocalSearchProblem::score_move).
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a, S> {
    current: S,
    cutoff: f64,
    /// Set once the problem builds on the current score, so that errors can accumulate.
    is_incremental: &'a Cell<bool>,
}

impl<'a, S: Score> Trial<'a, S> {
    #[inline(always)]
    pub(crate) fn new(current: S, cutoff: f64, is_incremental: &'a Cell<bool>) -> Self {
        Self { current, cutoff, is_incremental }
    }

    /// The score of the state before the move.
    ///
    /// If a problem uses this, the best state is scored once more in full for the report, outside the
    /// budget, so that rounding errors do not reach the result.
    #[inline(always)]
    pub fn current(&self) -> S {
        self.is_incremental.set(true);
        self.current
    }

    /// The worst score that the engine has a use for, as by [`Score::as_f64`]. It is infinite when
    /// the engine wants every score.
    #[inline(always)]
    pub fn cutoff(&self) -> f64 {
        self.cutoff
    }
}

impl<P: LocalSearchProblem + ?Sized> LocalSearchProblem for &P {
    type State = P::State;
    type Move = P::Move;
    type Score = P::Score;
    type Scratch = P::Scratch;

    #[inline(always)]
    fn sense(&self) -> Sense {
        (**self).sense()
    }

    #[inline(always)]
    fn initial(&self, rng: &mut Rng) -> P::State {
        (**self).initial(rng)
    }

    #[inline(always)]
    fn moves(&self, state: &P::State) -> impl IntoIterator<Item = P::Move> {
        (**self).moves(state)
    }

    #[inline(always)]
    fn random_move(
        &self,
        state: &P::State,
        scratch: &mut P::Scratch,
        rng: &mut Rng,
    ) -> Option<P::Move> {
        (**self).random_move(state, scratch, rng)
    }

    #[inline(always)]
    fn apply(&self, state: &mut P::State, change: &P::Move) -> P::Move {
        (**self).apply(state, change)
    }

    #[inline(always)]
    fn score(&self, state: &P::State, scratch: &mut P::Scratch) -> Option<P::Score> {
        (**self).score(state, scratch)
    }

    #[inline(always)]
    fn score_move(
        &self,
        state: &mut P::State,
        change: &P::Move,
        trial: Trial<'_, P::Score>,
        scratch: &mut P::Scratch,
    ) -> Option<P::Score> {
        (**self).score_move(state, change, trial, scratch)
    }

    #[inline(always)]
    fn prepare(&self, state: &P::State, scratch: &mut P::Scratch) {
        (**self).prepare(state, scratch);
    }

    #[inline(always)]
    fn accepted(&self, state: &P::State, change: &P::Move, scratch: &mut P::Scratch) {
        (**self).accepted(state, change, scratch);
    }
}
