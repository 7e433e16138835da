//! Slide cars on a 6 × 6 board until the first can leave. A slide of any length is one move.
//!
//! The boards are those of `rush100.txt` in the folder `SEARCHWRIGHT_DATA`, from M. Fogleman's
//! database. Without that folder they are random.

use std::path::Path;

use pathfinding::prelude::bfs;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine, steps};

/// How far along its row or column each car is.
type Offsets = Vec<u8>;

#[derive(Debug)]
struct Car {
    /// The first square of its row or column.
    origin: usize,
    /// 1 along a row, and 6 down a column.
    stride: usize,
    length: usize,
}

impl Car {
    fn square(&self, offset: usize) -> usize {
        self.origin + offset * self.stride
    }
}

/// A board. The first car is the one to free.
#[derive(Debug)]
pub struct RushHour {
    walls: [bool; 36],
    cars: Vec<Car>,
    start: Offsets,
    fewest_moves: Option<u32>,
}

impl RushHour {
    /// Reads 36 squares: `o` is empty, `x` a wall, and each capital a car.
    fn new(board: &[u8], fewest_moves: Option<u32>) -> Self {
        let (mut cars, mut start) = (Vec::new(), Vec::new());
        for letter in b'A'..=b'Z' {
            let squares: Vec<_> = (0..36).filter(|&square| board[square] == letter).collect();
            if let [first, second, ..] = squares[..] {
                let stride = second - first;
                let offset = first / stride % 6;
                cars.push(Car { origin: first - offset * stride, stride, length: squares.len() });
                start.push(offset as u8);
            }
        }
        Self {
            walls: std::array::from_fn(|square| board[square] == b'x'),
            cars,
            start,
            fewest_moves,
        }
    }

    fn random(seed: u64) -> Self {
        let (mut rng, mut board) = (seeded_rng(seed, 0), [b'o'; 36]);
        board[12..14].fill(b'A');
        for letter in b'B'..=b'Z' {
            let (line, length) = (rng.random_range(0..6), rng.random_range(2..=3));
            let (origin, stride) =
                if line != 2 && rng.random() { (6 * line, 1) } else { (line, 6) };
            let (car, offset) = (Car { origin, stride, length }, rng.random_range(0..=6 - length));
            let squares = (offset..offset + length).map(|offset| car.square(offset));
            if squares.clone().all(|square| board[square] == b'o') {
                squares.for_each(|square| board[square] = letter);
            }
        }
        Self::new(&board, None)
    }

    fn moves(&self, offsets: &Offsets) -> Vec<Offsets> {
        let cars = || self.cars.iter().zip(offsets.iter().map(|&offset| usize::from(offset)));
        let mut is_taken = self.walls;
        for (car, offset) in cars() {
            (offset..offset + car.length).for_each(|part| is_taken[car.square(part)] = true);
        }
        let mut moves = Vec::new();
        for (index, (car, offset)) in cars().enumerate() {
            let is_free = |part: usize| !is_taken[car.square(part)];
            let back = (0..offset).rev().take_while(|&to| is_free(to));
            let forth =
                (offset + 1..=6 - car.length).take_while(|&to| is_free(to + car.length - 1));
            for to in back.chain(forth) {
                let mut next = offsets.clone();
                next[index] = to as u8;
                moves.push(next);
            }
        }
        moves
    }
}

impl SearchProblem for RushHour {
    type State = Offsets;
    type Cost = u32;

    fn start(&self) -> Offsets {
        self.start.clone()
    }

    fn is_goal(&self, state: &Offsets) -> bool {
        usize::from(state[0]) + self.cars[0].length == 6
    }

    fn successors(&self, state: &Offsets) -> impl IntoIterator<Item = (Offsets, u32)> {
        self.moves(state).into_iter().map(|next| (next, 1))
    }
}

impl Case for RushHour {
    const ENGINE: Engine = Engine::Bfs;

    fn instances() -> Vec<Self> {
        let Some(folder) = std::env::var_os("SEARCHWRIGHT_DATA") else {
            return (0..400).map(Self::random).collect();
        };
        let text = std::fs::read_to_string(Path::new(&folder).join("rush100.txt"));
        let read = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [moves, board, _] if board.len() == 36 => {
                Self::new(board.as_bytes(), moves.parse().ok())
            }
            _ => panic!("expected moves, a board and a count: {line}"),
        };
        text.expect("SEARCHWRIGHT_DATA holds rush100.txt").lines().map(read).collect()
    }

    fn peer(&self) -> Option<u32> {
        bfs(&self.start(), |state| self.moves(state), |state| self.is_goal(state)).map(steps)
    }

    fn known_cost(&self) -> Option<u32> {
        self.fewest_moves
    }
}
