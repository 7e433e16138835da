//! The best value for each of some things.

use std::fmt;

use rand::RngExt;

use super::change::{Change, NoChange, score_move};
use super::pair::random_pair;
use crate::Rng;
use crate::local::problem::{LocalSearchProblem, Trial};
use crate::local::score::{Score, Sense};

/// A ready problem: a value below `values` for each of `items` things, so as to get the lowest score.
///
/// It serves for colours, machines, time slots, or with two values a subset.
///
/// ```
/// use searchwright::local::Assignment;
/// use searchwright::{Budget, optimize};
///
/// // Three colours for a ring of five, with no neighbours alike.
/// let ring = Assignment::new(5, 3, |colour| {
///     (0..5).filter(|&node| colour[node] == colour[(node + 1) % 5]).count()
/// });
/// assert_eq!(optimize(&ring, &Budget::new().target(0), 0)?.score(), 0);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Assignment<F, C = NoChange> {
    items: usize,
    values: usize,
    score: F,
    score_after: C,
    sense: Sense,
    swaps: bool,
}

/// A move of an [`Assignment`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Reassign {
    /// Gives an item a value that it does not have.
    Set {
        /// The item.
        item: usize,
        /// Its new value.
        value: usize,
    },
    /// Swaps the different values of two items, of which the lower is first.
    Swap(usize, usize),
}

impl<S: Score, F: Fn(&[usize]) -> S> Assignment<F> {
    /// Lists of `items` values, each below `values`, scored by `score`. If there are items but no
    /// values, a search finds no feasible state.
    pub fn new(items: usize, values: usize, score: F) -> Self {
        Self { items, values, score, score_after: NoChange, sense: Sense::Minimize, swaps: true }
    }

    /// Scores moves without making them, which is usually far quicker. `score_after` gets the values, a
    /// move and their score, and returns the score after the move; or `None`, to have that move made
    /// and scored in full. [`check::local_problem`](crate::check::local_problem) tests it.
    pub fn with_change<C>(self, score_after: C) -> Assignment<F, C>
    where
        C: Fn(&[usize], Reassign, S) -> Option<S>,
    {
        let Self { items, values, score, sense, swaps, .. } = self;
        Assignment { items, values, score, score_after, sense, swaps }
    }
}

impl<F, C> Assignment<F, C> {
    /// Looks for the highest score instead.
    pub fn maximize(self) -> Self {
        Self { sense: Sense::Maximize, ..self }
    }

    /// Changes only one item at a time. Swaps help where values have capacities, and seldom elsewhere.
    pub fn without_swaps(self) -> Self {
        Self { swaps: false, ..self }
    }

    /// The move that gives `item` the value that has this rank among those it does not have.
    #[inline]
    fn set(assigned: &[usize], item: usize, rank: usize) -> Reassign {
        Reassign::Set { item, value: rank + usize::from(rank >= assigned[item]) }
    }
}

impl<S, F, C> LocalSearchProblem for Assignment<F, C>
where
    S: Score,
    F: Fn(&[usize]) -> S,
    C: Change<Reassign, S>,
{
    type State = Vec<usize>;
    type Move = Reassign;
    type Score = S;
    type Scratch = ();

    fn sense(&self) -> Sense {
        self.sense
    }

    fn initial(&self, rng: &mut Rng) -> Vec<usize> {
        (0..self.items).map(|_| rng.random_range(0..self.values.max(1))).collect()
    }

    fn moves(&self, assigned: &Vec<usize>) -> impl IntoIterator<Item = Reassign> {
        let sets = (0..self.items).flat_map(move |item| {
            (0..self.values - 1).map(move |rank| Self::set(assigned, item, rank))
        });
        let swapped = if self.swaps { self.items } else { 0 };
        let pairs = (0..swapped).flat_map(|other| (0..other).map(move |one| (one, other)));
        let unlike = pairs.filter(|&(one, other)| assigned[one] != assigned[other]);
        sets.chain(unlike.map(|(one, other)| Reassign::Swap(one, other)))
    }

    #[inline]
    fn random_move(&self, assigned: &Vec<usize>, (): &mut (), rng: &mut Rng) -> Option<Reassign> {
        if self.swaps
            && rng.random()
            && let Some((one, other)) = random_pair(self.items, rng)
            && assigned[one] != assigned[other]
        {
            return Some(Reassign::Swap(one, other));
        }
        (self.items > 0 && self.values > 1).then(|| {
            let item = rng.random_range(0..self.items);
            Self::set(assigned, item, rng.random_range(0..self.values - 1))
        })
    }

    /// The items that change, each with the value that it gets.
    #[inline]
    fn touches(&self, assigned: &Vec<usize>, change: &Reassign) -> impl IntoIterator<Item = usize> {
        let given = |item: usize, value| item.wrapping_mul(self.values).wrapping_add(value);
        match *change {
            Reassign::Set { item, value } => [given(item, value); 2],
            Reassign::Swap(one, other) => {
                [given(one, assigned[other]), given(other, assigned[one])]
            }
        }
    }

    #[inline]
    fn apply(&self, assigned: &mut Vec<usize>, &change: &Reassign) -> Reassign {
        match change {
            Reassign::Set { item, value } => {
                Reassign::Set { item, value: std::mem::replace(&mut assigned[item], value) }
            }
            Reassign::Swap(one, other) => {
                assigned.swap(one, other);
                change
            }
        }
    }

    #[inline]
    fn score(&self, assigned: &Vec<usize>, (): &mut ()) -> Option<S> {
        (self.values > 0 || self.items == 0).then(|| (self.score)(assigned))
    }

    #[inline]
    fn score_move(
        &self,
        assigned: &mut Vec<usize>,
        change: &Reassign,
        trial: Trial<'_, S>,
        (): &mut (),
    ) -> Option<S> {
        score_move(self, &self.score_after, assigned, change, trial)
    }
}

impl<F, C> fmt::Debug for Assignment<F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assignment")
            .field("items", &self.items)
            .field("values", &self.values)
            .finish_non_exhaustive()
    }
}
