//! The score of hardening.

use crate::local::Score;

/// How hard a maze is: its score, and then a measure that only breaks ties.
///
/// The largest fringe is the work of one moment, so most moves leave it alone. Breaking those ties in
/// favour of mazes that are nearly as hard for longer gives the search a slope to climb.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Hardness {
    pub(super) score: i64,
    /// Not negative. Between equal scores, a temperature weighs it as it does the score.
    pub(super) tie_breaker: f64,
}

impl Hardness {
    /// The steps, the expansions, the largest fringe or the custom score.
    pub fn score(self) -> i64 {
        self.score
    }
}

/// The least hardness with this score, to serve as a target.
impl From<i64> for Hardness {
    #[inline]
    fn from(score: i64) -> Self {
        Self { score, tie_breaker: 0.0 }
    }
}

impl Score for Hardness {
    const EPSILON: f64 = 0.0;

    #[inline]
    fn as_f64(self) -> f64 {
        self.score as f64 + self.tie_breaker / (1.0 + self.tie_breaker)
    }

    #[inline]
    fn distance(self, other: Self) -> f64 {
        match self.score.abs_diff(other.score) {
            0 => (self.tie_breaker - other.tie_breaker).abs(),
            gap => gap as f64,
        }
    }
}
