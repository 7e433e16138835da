//! What makes a maze hard: a solver, and a measure of its work.

use std::fmt;
use std::str::FromStr;

use crate::maze::{MazeError, Moves, Solution, Solver};

/// A measure of a solver's work. As text it is its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The steps on the path that the solver returns.
    Path,
    /// The cells that it expands.
    Expanded,
    /// Its largest fringe.
    Fringe,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Self] = &[Self::Path, Self::Expanded, Self::Fringe];

    /// `path`, `expanded` or `fringe`.
    pub fn name(self) -> &'static str {
        ["path", "expanded", "fringe"][self as usize]
    }

    /// This measure of `solution`, or `None` if it has no path.
    #[inline]
    pub fn of(self, solution: &Solution) -> Option<i64> {
        let steps = solution.steps()?;
        Some(match self {
            Self::Path => steps.into(),
            Self::Expanded => solution.stats().expanded as i64,
            Self::Fringe => solution.stats().max_fringe as i64,
        })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Metric {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let metric = Self::ALL.iter().find(|metric| metric.name().eq_ignore_ascii_case(text));
        metric.copied().ok_or_else(|| {
            MazeError::unrecognized(text, "a metric: choose from path, expanded, fringe")
        })
    }
}

/// A solver, and the measure of its work that hardening raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Objective {
    /// The solver that the maze should be hard for.
    pub solver: Solver,
    /// What counts as hard.
    pub metric: Metric,
    /// The moves that the solver makes.
    pub moves: Moves,
}

impl Objective {
    /// `metric` of `solver`, with the solver's default moves.
    pub const fn new(solver: Solver, metric: Metric) -> Self {
        Self { solver, metric, moves: solver.default_moves() }
    }

    /// This objective with other moves, or another order of them.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Whether the score is the steps of a shortest or cheapest path, whichever solver finds it. No
    /// maze then scores more than its shortest path of straight steps does with all else walled in,
    /// where no diagonal step can be taken.
    pub(super) fn is_shortest_path(self) -> bool {
        self.metric == Metric::Path && self.solver != Solver::Dfs
    }
}
