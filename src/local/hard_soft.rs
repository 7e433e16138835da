//! A score of two levels.

use std::ops::{Add, Sub};

use super::score::Score;

/// What one hard point counts for as a number. It only has to exceed any soft score.
const HARD_UNIT: f64 = (1_u128 << 80) as f64;

/// A score for a problem with constraints: `hard` counts what is violated, and `soft` is the cost.
/// Any difference in `hard` outweighs every difference in `soft`, so there is no weight to choose.
///
/// Unlike a score of `None`, this lets an engine start from, and pass through, states that violate
/// constraints. The best state is a [feasible](Self::is_feasible) one if any was seen, and otherwise the
/// nearest to it. Both levels follow the problem's [`Sense`](super::Sense): to maximise `soft`, count
/// violations below zero.
///
/// ```
/// use searchwright::local::{Assignment, HardSoft};
/// use searchwright::{Budget, optimize};
///
/// // Leave out as little value as possible, with no more than 10 of weight packed.
/// let items = [(5, 10), (4, 40), (6, 30), (3, 50)];
/// let knapsack = Assignment::new(items.len(), 2, |packed| {
///     let part = |side| items.iter().zip(packed).filter(move |(_, is)| **is == side);
///     let weight: i32 = part(1).map(|(item, _)| item.0).sum();
///     HardSoft::new((weight - 10).max(0), part(0).map(|(item, _)| item.1).sum::<i32>())
/// });
/// let report = optimize(&knapsack, &Budget::new().evaluations(1_000), 0)?;
/// assert!(report.score().is_feasible());
/// assert_eq!(report.state(), &[0, 1, 0, 1]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct HardSoft<H = i64, S = H> {
    /// How far the state is from feasible: zero if it is.
    pub hard: H,
    /// Decides between states with equal `hard`. Its size must be under 10²³.
    pub soft: S,
}

impl<H: Score, S: Score> HardSoft<H, S> {
    /// A score with these levels.
    pub fn new(hard: H, soft: S) -> Self {
        Self { hard, soft }
    }

    /// Whether nothing is violated.
    pub fn is_feasible(self) -> bool {
        self.hard.as_f64() == 0.0
    }
}

impl<H: Score, S: Score> Score for HardSoft<H, S> {
    const EPSILON: f64 = H::EPSILON.max(S::EPSILON);

    #[inline]
    fn as_f64(self) -> f64 {
        self.hard.as_f64() * HARD_UNIT + self.soft.as_f64()
    }

    #[inline]
    fn distance(self, other: Self) -> f64 {
        match self.hard == other.hard {
            true => self.soft.distance(other.soft),
            false => self.hard.distance(other.hard) * HARD_UNIT,
        }
    }
}

impl<H: Add<Output = H>, S: Add<Output = S>> Add for HardSoft<H, S> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { hard: self.hard + other.hard, soft: self.soft + other.soft }
    }
}

impl<H: Sub<Output = H>, S: Sub<Output = S>> Sub for HardSoft<H, S> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { hard: self.hard - other.hard, soft: self.soft - other.soft }
    }
}
