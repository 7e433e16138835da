//! The 15-puzzle in a plain array, with Manhattan distances worked out afresh for each board.

use pathfinding::prelude::astar;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine};

/// The tile on each square, or 0 for the blank. Tile n's home is square n.
type Board = [u8; 16];

const SOLVED: Board = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The board to solve.
#[derive(Debug)]
pub struct Tiles(Board);

impl Tiles {
    fn moves(&self, &board: &Board) -> impl Iterator<Item = (Board, u32)> + use<> {
        let blank = board.iter().position(|&tile| tile == 0).expect("a board has a blank");
        let (x, y) = (blank % 4, blank / 4);
        let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        beside.into_iter().filter(|&(x, y)| x < 4 && y < 4).map(move |(x, y)| {
            let mut next = board;
            next.swap(blank, 4 * y + x);
            (next, 1)
        })
    }
}

impl SearchProblem for Tiles {
    type State = Board;
    type Cost = u32;

    fn start(&self) -> Board {
        self.0
    }

    fn is_goal(&self, state: &Board) -> bool {
        *state == SOLVED
    }

    fn successors(&self, state: &Board) -> impl IntoIterator<Item = (Board, u32)> {
        self.moves(state)
    }

    fn heuristic(&self, state: &Board) -> u32 {
        let distance = |(&tile, square): (&u8, u8)| {
            u32::from((tile % 4).abs_diff(square % 4) + (tile / 4).abs_diff(square / 4))
        };
        state.iter().zip(0..).filter(|(tile, _)| **tile != 0).map(distance).sum()
    }
}

impl Case for Tiles {
    const ENGINE: Engine = Engine::AStar;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(17, 0);
        let mut puzzle = Self(SOLVED);
        for _ in 0..300 {
            let moves: Vec<_> = puzzle.moves(&puzzle.0).collect();
            puzzle.0 = moves[rng.random_range(0..moves.len())].0;
        }
        vec![puzzle]
    }

    fn peer(&self) -> Option<u32> {
        let found = astar(
            &self.start(),
            |state| self.moves(state),
            |state| self.heuristic(state),
            |state| self.is_goal(state),
        );
        found.map(|(_, cost)| cost)
    }
}
