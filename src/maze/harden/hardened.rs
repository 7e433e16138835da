//! What hardening gives back, at the end and on the way.

use super::{Bound, BoundKind};
use crate::StopReason;
use crate::maze::Maze;

/// A hard maze, and how it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardened {
    /// The hardest maze seen.
    pub maze: Maze,
    /// Its score.
    pub score: i64,
    /// The score of the maze that hardening was given.
    pub starting_score: i64,
    /// The score of the hardest start that was [built](super::Hardener::build_start) for the search, if
    /// any was.
    pub built_score: Option<i64>,
    /// The best known bound on the score; none for a custom one.
    pub bound: Option<Bound>,
    /// The evaluations spent on this maze.
    pub evaluations: u64,
    /// What ended its search. Reaching a bound that no maze exceeds is [`StopReason::Target`].
    pub stop_reason: StopReason,
    /// The [`Progress::index`] of its search.
    pub index: usize,
}

impl Hardened {
    /// Whether it is certain that no maze is harder.
    pub fn is_optimal(&self) -> bool {
        let is_met =
            |bound: Bound| bound.kind != BoundKind::Conjectured && self.score >= bound.score;
        self.bound.is_some_and(is_met)
    }
}

/// How far a run has come, for [`Hardener::run_observed`](super::Hardener::run_observed).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Which of the mazes asked for is being searched for, from 0.
    pub index: usize,
    /// The hardest that this search has seen.
    pub maze: &'a Maze,
    /// Its score.
    pub score: i64,
    /// The evaluations that this search has made.
    pub evaluations: u64,
    /// The share of the whole run's budget that is spent, from 0 to 1.
    pub share: f64,
}
