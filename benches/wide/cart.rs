//! Drive a cart across digit costs. It goes 4 to 10 cells in a line, and then must turn.

use pathfinding::prelude::astar;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine};

const SIDE: i32 = 200;

/// Where the cart is, which way it faces, and how far it has come that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cart {
    position: (i32, i32),
    direction: (i8, i8),
    run: u8,
}

/// The cost of entering each cell, row by row.
#[derive(Debug)]
pub struct City(Vec<Vec<u32>>);

impl City {
    fn moves(&self, cart: &Cart) -> Vec<(Cart, u32)> {
        let mut moves = Vec::with_capacity(3);
        let mut drive = |direction: (i8, i8), run| {
            let x = cart.position.0 + i32::from(direction.0);
            let y = cart.position.1 + i32::from(direction.1);
            if (0..SIDE).contains(&x) && (0..SIDE).contains(&y) {
                let cost = self.0[y as usize][x as usize];
                moves.push((Cart { position: (x, y), direction, run }, cost));
            }
        };
        let (dx, dy) = cart.direction;
        if cart.run < 10 {
            drive((dx, dy), cart.run + 1);
        }
        if cart.run >= 4 || cart.run == 0 {
            drive((dy, -dx), 1);
            drive((-dy, dx), 1);
        }
        moves
    }
}

impl SearchProblem for City {
    type State = Cart;
    type Cost = u32;

    fn start(&self) -> Cart {
        Cart { position: (0, 0), direction: (1, 0), run: 0 }
    }

    fn is_goal(&self, state: &Cart) -> bool {
        state.position == (SIDE - 1, SIDE - 1) && state.run >= 4
    }

    fn successors(&self, state: &Cart) -> impl IntoIterator<Item = (Cart, u32)> {
        self.moves(state)
    }

    fn heuristic(&self, state: &Cart) -> u32 {
        state.position.0.abs_diff(SIDE - 1) + state.position.1.abs_diff(SIDE - 1)
    }
}

impl Case for City {
    const ENGINE: Engine = Engine::AStar;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(2, 0);
        let mut row = |_| (0..SIDE).map(|_| rng.random_range(1..=9)).collect();
        vec![Self((0..SIDE).map(&mut row).collect())]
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
