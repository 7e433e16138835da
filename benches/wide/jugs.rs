//! Measure out water by filling, emptying and pouring jugs. The levels are a `Vec`.

use pathfinding::prelude::bfs;
use searchwright::SearchProblem;

use super::case::{Case, Engine, steps};

/// The litres in each jug.
type Levels = Vec<u32>;

/// What each jug holds, and what is wanted in it.
#[derive(Debug)]
pub struct Jugs {
    sizes: Levels,
    wanted: Levels,
}

impl Jugs {
    fn moves(&self, levels: &Levels) -> Vec<Levels> {
        let mut moves = Vec::new();
        for (from, &level) in levels.iter().enumerate() {
            for new_level in [0, self.sizes[from]].into_iter().filter(|&new| new != level) {
                let mut next = levels.clone();
                next[from] = new_level;
                moves.push(next);
            }
            for to in (0..levels.len()).filter(|&to| to != from) {
                let poured = level.min(self.sizes[to] - levels[to]);
                if poured > 0 {
                    let mut next = levels.clone();
                    next[from] -= poured;
                    next[to] += poured;
                    moves.push(next);
                }
            }
        }
        moves
    }
}

impl SearchProblem for Jugs {
    type State = Levels;
    type Cost = u32;

    fn start(&self) -> Levels {
        vec![0; self.sizes.len()]
    }

    fn is_goal(&self, state: &Levels) -> bool {
        *state == self.wanted
    }

    fn successors(&self, state: &Levels) -> impl IntoIterator<Item = (Levels, u32)> {
        self.moves(state).into_iter().map(|next| (next, 1))
    }
}

impl Case for Jugs {
    const ENGINE: Engine = Engine::Bfs;

    fn instances() -> Vec<Self> {
        vec![Self { sizes: vec![19, 29, 37, 47], wanted: vec![0, 14, 18, 23] }]
    }

    fn peer(&self) -> Option<u32> {
        bfs(&self.start(), |state| self.moves(state), |state| self.is_goal(state)).map(steps)
    }
}
