//! The ways to search for a hard maze.

use std::fmt;
use std::str::FromStr;

use crate::maze::MazeError;

/// A local search engine, or a baseline to compare them with. As text it is its [`name`](Self::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Simulated annealing, which finds the hardest mazes.
    #[default]
    Anneal,
    /// Hill climbing: takes the first move that is better, or else one that is no worse.
    HillClimb,
    /// Local beam search: keeps a few of the best mazes at once.
    Beam,
    /// Tabu search: takes the best of some moves, even a worse one.
    Tabu,
    /// Parallel tempering: mazes at several temperatures trade places.
    Tempering,
    /// A baseline: flips one random cell, and keeps the flip only if the maze is harder.
    RandomWalk,
    /// A baseline: keeps the hardest of independent random mazes.
    Sample,
}

impl Method {
    /// The five engines, then the two baselines.
    pub const ALL: &[Self] = &[
        Self::Anneal,
        Self::HillClimb,
        Self::Beam,
        Self::Tabu,
        Self::Tempering,
        Self::RandomWalk,
        Self::Sample,
    ];

    /// `anneal`, `hill-climb`, `beam`, `tabu`, `tempering`, `random-walk` or `sample`.
    pub fn name(self) -> &'static str {
        ["anneal", "hill-climb", "beam", "tabu", "tempering", "random-walk", "sample"]
            [self as usize]
    }

    /// Whether this is one of the two baselines.
    pub(in crate::maze) fn is_baseline(self) -> bool {
        matches!(self, Self::RandomWalk | Self::Sample)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let method = Self::ALL.iter().find(|method| method.name().eq_ignore_ascii_case(text));
        method.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|method| method.name()).collect();
            MazeError::unrecognized(text, &format!("a method: choose from {}", names.join(", ")))
        })
    }
}
