//! Solve a 2 × 2 × 2 cube by quarter turns of three faces.

use pathfinding::prelude::bfs;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine, steps};

/// Which piece is at each corner, and how it is twisted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    pieces: [u8; 8],
    twists: [u8; 8],
}

const SOLVED: Cube = Cube { pieces: [0, 1, 2, 3, 4, 5, 6, 7], twists: [0; 8] };

/// What each turn makes of a solved cube: up, right and front, each both ways.
const TURNS: [Cube; 6] = [
    Cube { pieces: [3, 0, 1, 2, 4, 5, 6, 7], twists: [0; 8] },
    Cube { pieces: [1, 2, 3, 0, 4, 5, 6, 7], twists: [0; 8] },
    Cube { pieces: [4, 1, 2, 0, 7, 5, 6, 3], twists: [2, 0, 0, 1, 1, 0, 0, 2] },
    Cube { pieces: [3, 1, 2, 7, 0, 5, 6, 4], twists: [2, 0, 0, 1, 1, 0, 0, 2] },
    Cube { pieces: [1, 5, 2, 3, 0, 4, 6, 7], twists: [1, 2, 0, 0, 2, 1, 0, 0] },
    Cube { pieces: [4, 0, 2, 3, 5, 1, 6, 7], twists: [1, 2, 0, 0, 2, 1, 0, 0] },
];

impl Cube {
    fn turned(&self, turn: &Cube) -> Cube {
        let from = turn.pieces.map(usize::from);
        Cube {
            pieces: from.map(|corner| self.pieces[corner]),
            twists: std::array::from_fn(|to| (self.twists[from[to]] + turn.twists[to]) % 3),
        }
    }
}

/// The cube to solve.
#[derive(Debug)]
pub struct Scramble(Cube);

impl Scramble {
    fn moves(&self, &cube: &Cube) -> impl Iterator<Item = Cube> + use<> {
        TURNS.iter().map(move |turn| cube.turned(turn))
    }
}

impl SearchProblem for Scramble {
    type State = Cube;
    type Cost = u32;

    fn start(&self) -> Cube {
        self.0
    }

    fn is_goal(&self, state: &Cube) -> bool {
        *state == SOLVED
    }

    fn successors(&self, state: &Cube) -> impl IntoIterator<Item = (Cube, u32)> {
        self.moves(state).map(|next| (next, 1))
    }
}

impl Case for Scramble {
    const ENGINE: Engine = Engine::Bfs;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(14, 0);
        vec![Self((0..100).fold(SOLVED, |cube, _| cube.turned(&TURNS[rng.random_range(0..6)])))]
    }

    fn peer(&self) -> Option<u32> {
        bfs(&self.start(), |state| self.moves(state), |state| self.is_goal(state)).map(steps)
    }
}
