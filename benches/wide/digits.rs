//! Cross a grid in which a cell's digit is the cost of entering it.

use pathfinding::prelude::dijkstra;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine};

const SIDE: usize = 600;

type Cell = (usize, usize);

/// The digits, row by row.
#[derive(Debug)]
pub struct Digits(Vec<Vec<u32>>);

impl Digits {
    fn moves<'a>(&'a self, &(x, y): &Cell) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        beside.into_iter().filter_map(|(x, y)| Some(((x, y), *self.0.get(y)?.get(x)?)))
    }
}

impl SearchProblem for Digits {
    type State = Cell;
    type Cost = u32;

    fn start(&self) -> Cell {
        (0, 0)
    }

    fn is_goal(&self, state: &Cell) -> bool {
        *state == (SIDE - 1, SIDE - 1)
    }

    fn successors(&self, state: &Cell) -> impl IntoIterator<Item = (Cell, u32)> {
        self.moves(state)
    }
}

impl Case for Digits {
    const ENGINE: Engine = Engine::Dijkstra;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(1, 0);
        let mut row = |_| (0..SIDE).map(|_| rng.random_range(1..=9)).collect();
        vec![Self((0..SIDE).map(&mut row).collect())]
    }

    fn peer(&self) -> Option<u32> {
        let found = dijkstra(&self.start(), |state| self.moves(state), |state| self.is_goal(state));
        found.map(|(_, cost)| cost)
    }
}
