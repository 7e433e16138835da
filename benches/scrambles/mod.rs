//! 15-puzzles for benchmarks.

use searchwright::rand::seq::IteratorRandom;
use searchwright::seeded_rng;

use crate::puzzle::{Board, Puzzle, moves};

/// Puzzles made by random walks of this many moves from the solved board.
pub fn scrambles(count: u64, walk: usize) -> Vec<Puzzle> {
    let scramble = |seed| {
        let mut rng = seeded_rng(seed, 0);
        let solved = Board::new(std::array::from_fn(|square| square as u8)).unwrap();
        let step = |(before, board): (Board, Board), _| {
            (board, moves(board).filter(|next| next.0 != before).choose(&mut rng).unwrap().0)
        };
        Puzzle((0..walk).fold((solved, solved), step).1)
    };
    (0..count).map(scramble).collect()
}
