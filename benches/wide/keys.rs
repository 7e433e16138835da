//! Collect every key on a grid, where each key opens the doors of its letter.

use pathfinding::prelude::bfs;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine, steps};

const SIDE: usize = 61;
const KEYS: u8 = 9;

/// A position, and a bit for each key in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Explorer {
    x: usize,
    y: usize,
    keys: u32,
}

/// Rows of `#`, `.`, keys in lower case and doors in upper case, with a wall all round.
#[derive(Debug)]
pub struct Vault(Vec<Vec<u8>>);

impl Vault {
    fn moves<'a>(
        &'a self,
        &Explorer { x, y, keys }: &Explorer,
    ) -> impl Iterator<Item = Explorer> + use<'a> {
        let beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        beside.into_iter().filter_map(move |(x, y)| match self.0[y][x] {
            b'#' => None,
            door @ b'A'..=b'Z' if keys & 1 << (door - b'A') == 0 => None,
            key @ b'a'..=b'z' => Some(Explorer { x, y, keys: keys | 1 << (key - b'a') }),
            _ => Some(Explorer { x, y, keys }),
        })
    }
}

impl SearchProblem for Vault {
    type State = Explorer;
    type Cost = u32;

    fn start(&self) -> Explorer {
        Explorer { x: SIDE / 2, y: SIDE / 2, keys: 0 }
    }

    fn is_goal(&self, state: &Explorer) -> bool {
        state.keys == (1 << KEYS) - 1
    }

    fn successors(&self, state: &Explorer) -> impl IntoIterator<Item = (Explorer, u32)> {
        self.moves(state).map(|next| (next, 1))
    }
}

impl Case for Vault {
    const ENGINE: Engine = Engine::Bfs;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(5, 0);
        let mut rows = vec![vec![b'#'; SIDE]; SIDE];
        for cell in rows[1..SIDE - 1].iter_mut().flat_map(|row| &mut row[1..SIDE - 1]) {
            *cell = match rng.random_range(0..100) {
                0..15 => b'#',
                15..20 => b'A' + rng.random_range(0..KEYS),
                _ => b'.',
            };
        }
        for key in b'a'..b'a' + KEYS {
            rows[rng.random_range(1..SIDE - 1)][rng.random_range(1..SIDE - 1)] = key;
        }
        rows[SIDE / 2][SIDE / 2] = b'.';
        vec![Self(rows)]
    }

    fn peer(&self) -> Option<u32> {
        bfs(&self.start(), |state| self.moves(state), |state| self.is_goal(state)).map(steps)
    }
}
