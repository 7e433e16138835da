//! The best order of some things.

use std::fmt;

use rand::seq::{IndexedRandom, SliceRandom};

use super::change::{Change, NoChange, score_move};
use super::pair::random_pair;
use crate::Rng;
use crate::local::problem::{LocalSearchProblem, Trial};
use crate::local::score::{Score, Sense};

/// A ready problem: the order of the numbers `0..n` that gives the lowest score.
///
/// It serves for a route, a sequence of jobs, or any one-to-one matching.
///
/// ```
/// use searchwright::local::Permutation;
/// use searchwright::{Budget, optimize};
///
/// // Order jobs of these lengths so that the sum of their finishing times is least.
/// let lengths = [7, 2, 9, 4];
/// let jobs = Permutation::new(lengths.len(), |order| {
///     order.iter().rev().zip(1..).map(|(&job, waiting)| lengths[job] * waiting).sum::<u32>()
/// });
/// assert_eq!(optimize(&jobs, &Budget::new().evaluations(1_000), 0)?.state(), &[1, 3, 0, 2]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Permutation<F, C = NoChange> {
    length: usize,
    score: F,
    score_after: C,
    sense: Sense,
    kinds: &'static [Kind],
}

#[derive(Clone, Copy)]
enum Kind {
    Swap,
    Reverse,
    ShiftUp,
    ShiftDown,
}

impl Kind {
    #[inline]
    fn between(self, low: usize, high: usize) -> Reorder {
        match self {
            Self::Swap => Reorder::Swap(low, high),
            Self::Reverse => Reorder::Reverse(low, high),
            Self::ShiftUp => Reorder::Shift(low, high),
            Self::ShiftDown => Reorder::Shift(high, low),
        }
    }
}

/// A move of a [`Permutation`]. Its numbers are places in the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Reorder {
    /// Swaps the things at two places, of which the lower is first.
    Swap(usize, usize),
    /// Reverses the stretch from one place to a higher one, both included.
    Reverse(usize, usize),
    /// Takes the thing at the first place out, and puts it back so that it is at the second.
    Shift(usize, usize),
}

impl<S: Score, F: Fn(&[usize]) -> S> Permutation<F> {
    /// Orders of `0..length`, each scored by `score`.
    pub fn new(length: usize, score: F) -> Self {
        let kinds = &[Kind::Swap, Kind::Reverse, Kind::ShiftUp, Kind::ShiftDown];
        Self { length, score, score_after: NoChange, sense: Sense::Minimize, kinds }
    }

    /// Scores moves without making them, which is usually far quicker. `score_after` gets the order, a
    /// move and the order's score, and returns the score after the move; or `None`, to have that move
    /// made and scored in full. [`check::local_problem`](crate::check::local_problem) tests it.
    pub fn with_change<C>(self, score_after: C) -> Permutation<F, C>
    where
        C: Fn(&[usize], Reorder, S) -> Option<S>,
    {
        let Self { length, score, sense, kinds, .. } = self;
        Permutation { length, score, score_after, sense, kinds }
    }
}

impl<F, C> Permutation<F, C> {
    /// Looks for the highest score instead.
    pub fn maximize(self) -> Self {
        Self { sense: Sense::Maximize, ..self }
    }

    /// Only swaps. That suits a score that depends on which place each thing has.
    pub fn only_swaps(self) -> Self {
        Self { kinds: &[Kind::Swap], ..self }
    }

    /// Only reverses stretches. That suits a route whose distances are the same both ways.
    pub fn only_reversals(self) -> Self {
        Self { kinds: &[Kind::Reverse], ..self }
    }

    /// Only shifts. That suits a score that depends on what comes before what.
    pub fn only_shifts(self) -> Self {
        Self { kinds: &[Kind::ShiftUp, Kind::ShiftDown], ..self }
    }
}

impl<S, F, C> LocalSearchProblem for Permutation<F, C>
where
    S: Score,
    F: Fn(&[usize]) -> S,
    C: Change<Reorder, S>,
{
    type State = Vec<usize>;
    type Move = Reorder;
    type Score = S;
    type Scratch = ();

    fn sense(&self) -> Sense {
        self.sense
    }

    fn initial(&self, rng: &mut Rng) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.length).collect();
        order.shuffle(rng);
        order
    }

    fn moves(&self, _: &Vec<usize>) -> impl IntoIterator<Item = Reorder> {
        // Plain ranges, so that an engine can skip far down the list at once.
        let rows = |kind| (0..self.length).map(move |high| (kind, high));
        let rows = self.kinds.iter().copied().flat_map(rows);
        rows.flat_map(|(kind, high)| (0..high).map(move |low| kind.between(low, high)))
    }

    #[inline]
    fn random_move(&self, _: &Vec<usize>, (): &mut (), rng: &mut Rng) -> Option<Reorder> {
        let (low, high) = random_pair(self.length, rng)?;
        Some(self.kinds.choose(rng)?.between(low, high))
    }

    /// The things at the ends of the move, each with the place that it gets.
    #[inline]
    fn touches(&self, order: &Vec<usize>, change: &Reorder) -> impl IntoIterator<Item = usize> {
        let placed = |from: usize, to| order[from].wrapping_mul(self.length).wrapping_add(to);
        match *change {
            Reorder::Swap(i, j) | Reorder::Reverse(i, j) => [placed(i, j), placed(j, i)],
            Reorder::Shift(from, to) => {
                [placed(from, to), placed(if from < to { from + 1 } else { from - 1 }, from)]
            }
        }
    }

    #[inline]
    fn apply(&self, order: &mut Vec<usize>, &change: &Reorder) -> Reorder {
        match change {
            Reorder::Swap(i, j) => order.swap(i, j),
            Reorder::Reverse(i, j) => order[i..=j].reverse(),
            Reorder::Shift(from, to) if from < to => order[from..=to].rotate_left(1),
            Reorder::Shift(from, to) => order[to..=from].rotate_right(1),
        }
        if let Reorder::Shift(from, to) = change { Reorder::Shift(to, from) } else { change }
    }

    #[inline]
    fn score(&self, order: &Vec<usize>, (): &mut ()) -> Option<S> {
        Some((self.score)(order))
    }

    #[inline]
    fn score_move(
        &self,
        order: &mut Vec<usize>,
        change: &Reorder,
        trial: Trial<'_, S>,
        (): &mut (),
    ) -> Option<S> {
        score_move(self, &self.score_after, order, change, trial)
    }
}

impl<F, C> fmt::Debug for Permutation<F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Permutation").field("length", &self.length).finish_non_exhaustive()
    }
}
