//! The trait that describes a problem to the local engines.

use std::cell::Cell;

use rand::RngExt;

use super::error::LocalSearchError;
use super::score::{Score, Sense};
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
        DEFAULTS_CALLED.set(DEFAULTS_CALLED.get() | DEFAULT_MOVES);
        []
    }

    /// The moves that engines list from the current state. The default is [`moves`](Self::moves).
    ///
    /// Write this instead if the notes in `scratch` tell which moves are worth trying, such as those
    /// of the parts that are in conflict. While the state stays the same, so must the list.
    #[inline]
    fn moves_with_scratch(
        &self,
        state: &Self::State,
        scratch: &Self::Scratch,
    ) -> impl IntoIterator<Item = Self::Move> {
        let _ = scratch;
        self.moves(state)
    }

    /// A random move from `state`, or `None` if this draw finds none. An empty draw is not an
    /// evaluation, and 1,000 in a row mean that the state has no moves.
    ///
    /// The default draws evenly from the listed moves, in time that grows with their number.
    #[inline]
    fn random_move(
        &self,
        state: &Self::State,
        scratch: &mut Self::Scratch,
        rng: &mut Rng,
    ) -> Option<Self::Move> {
        let count = self.moves_with_scratch(state, scratch).into_iter().count();
        if count == 0 {
            DEFAULTS_CALLED.set(DEFAULTS_CALLED.get() | DEFAULT_RANDOM_MOVE);
            return None;
        }
        self.moves_with_scratch(state, scratch).into_iter().nth(rng.random_range(0..count))
    }

    /// What a move from `state` touches, for [`Tabu`](super::Tabu): a number for each part that it
    /// changes, or better for each part together with the value that the part gets.
    ///
    /// After a move, what its undoing touches is forbidden for a while, and so is every move that
    /// touches any of that. With the default, which names nothing, only the exact undoing is.
    /// [`optimize`](crate::optimize) tries tabu search only on a problem that has this method.
    #[inline]
    fn touches(&self, state: &Self::State, change: &Self::Move) -> impl IntoIterator<Item = usize> {
        let _ = (state, change);
        []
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

    /// `state`, which is feasible, has become the current state: note in `scratch` whatever the
    /// methods that draw, list and score moves want to know about it.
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

/// A problem whose search can be saved: one whose states, moves, scores and scratch all can be.
#[cfg(feature = "serde")]
pub trait Saveable:
    LocalSearchProblem<
        State: serde::Serialize + serde::de::DeserializeOwned,
        Move: serde::Serialize + serde::de::DeserializeOwned,
        Score: serde::Serialize + serde::de::DeserializeOwned,
        Scratch: serde::Serialize + serde::de::DeserializeOwned,
    >
{
}

#[cfg(feature = "serde")]
impl<P> Saveable for P where
    P: LocalSearchProblem<
            State: serde::Serialize + serde::de::DeserializeOwned,
            Move: serde::Serialize + serde::de::DeserializeOwned,
            Score: serde::Serialize + serde::de::DeserializeOwned,
            Scratch: serde::Serialize + serde::de::DeserializeOwned,
        >
{
}

thread_local! {
    /// The provided methods leave their marks here. Nothing else can tell a problem that has neither
    /// `moves` nor `random_move` from one whose start is a dead end.
    static DEFAULTS_CALLED: Cell<u8> = const { Cell::new(0) };
}

const DEFAULT_MOVES: u8 = 1;
const DEFAULT_RANDOM_MOVE: u8 = 2;

/// Calls `random_move`, and fails if the problem has no method of its own that gives moves.
pub(super) fn draw_noting_defaults<P: LocalSearchProblem>(
    problem: &P,
    state: &P::State,
    scratch: &mut P::Scratch,
    rng: &mut Rng,
) -> Result<Option<P::Move>, LocalSearchError> {
    DEFAULTS_CALLED.set(0);
    let drawn = problem.random_move(state, scratch, rng);
    let is_unwritten = DEFAULTS_CALLED.get() == DEFAULT_MOVES | DEFAULT_RANDOM_MOVE;
    if drawn.is_none() && is_unwritten { Err(LocalSearchError::MovesNotWritten) } else { Ok(drawn) }
}

/// What an engine knows when it asks for [the score of a move](LocalSearchProblem::score_move).
///
/// Make one to call that method from a test of your own:
///
/// ```
#[doc = include_str!("doc_problem.txt")]
/// use searchwright::LocalSearchProblem;
/// use searchwright::local::Trial;
///
/// let (problem, mut order) = (Sort(3), vec![1, 0, 2]);
/// let trial = Trial::new(2, problem.sense());
/// assert_eq!(problem.score_move(&mut order, &(0, 1), trial, &mut ()), Some(0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a, S> {
    current: S,
    cutoff: f64,
    /// Set once the problem builds on the current score, so that errors can accumulate.
    is_incremental: Option<&'a Cell<bool>>,
}

impl<'a, S: Score> Trial<'a, S> {
    /// A trial of a move from a state that scores `current`, in which every score is wanted.
    pub fn new(current: S, sense: Sense) -> Self {
        Self { current, cutoff: sense.worst(), is_incremental: None }
    }

    /// The same trial with this [cutoff](Self::cutoff).
    #[must_use]
    pub fn with_cutoff(self, cutoff: f64) -> Self {
        Self { cutoff, ..self }
    }

    #[inline]
    pub(super) fn watched(current: S, cutoff: f64, is_incremental: &'a Cell<bool>) -> Self {
        Self { current, cutoff, is_incremental: Some(is_incremental) }
    }

    /// The score of the state before the move.
    ///
    /// If a problem uses this, the best state is scored once more in full for the report, outside the
    /// budget. Float scores are also found in full now and then during the run, and whenever they fall
    /// to almost nothing, so that rounding errors mislead neither the search nor its target.
    #[inline]
    pub fn current(&self) -> S {
        if let Some(is_incremental) = self.is_incremental {
            is_incremental.set(true);
        }
        self.current
    }

    /// The worst score that the engine has a use for, as by [`Score::as_f64`]. It is infinite when
    /// the engine wants every score.
    #[inline]
    pub fn cutoff(&self) -> f64 {
        self.cutoff
    }
}
