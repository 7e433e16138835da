//! Align three strands of DNA, at the least sum of the costs of the three pairs.

use pathfinding::prelude::dijkstra;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine};

const LENGTH: usize = 110;

/// How much of each strand is aligned.
type Progress = [usize; 3];

/// The strands.
#[derive(Debug)]
pub struct Alignment([Vec<u8>; 3]);

/// The cost of two letters in one column, where `None` is a gap.
fn pair_cost(one: Option<u8>, other: Option<u8>) -> u32 {
    match (one, other) {
        _ if one == other => 0,
        (Some(_), Some(_)) => 3,
        _ => 2,
    }
}

impl Alignment {
    /// A column takes a letter from each of a subset of the strands.
    fn moves<'a>(&'a self, &done: &Progress) -> impl Iterator<Item = (Progress, u32)> + use<'a> {
        (1..8).filter_map(move |subset| {
            let (mut next, mut column) = (done, [None; 3]);
            for strand in (0..3).filter(|strand| subset >> strand & 1 == 1) {
                column[strand] = Some(*self.0[strand].get(done[strand])?);
                next[strand] += 1;
            }
            let [a, b, c] = column;
            Some((next, pair_cost(a, b) + pair_cost(a, c) + pair_cost(b, c)))
        })
    }
}

impl SearchProblem for Alignment {
    type State = Progress;
    type Cost = u32;

    fn start(&self) -> Progress {
        [0; 3]
    }

    fn is_goal(&self, state: &Progress) -> bool {
        *state == [LENGTH; 3]
    }

    fn successors(&self, state: &Progress) -> impl IntoIterator<Item = (Progress, u32)> {
        self.moves(state)
    }
}

impl Case for Alignment {
    const ENGINE: Engine = Engine::Dijkstra;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(7, 0);
        let strand = |_| (0..LENGTH).map(|_| b"ACGT"[rng.random_range(0..4)]).collect();
        vec![Self(std::array::from_fn(strand))]
    }

    fn peer(&self) -> Option<u32> {
        let found = dijkstra(&self.start(), |state| self.moves(state), |state| self.is_goal(state));
        found.map(|(_, cost)| cost)
    }
}
