//! Thousands of short walks on one map, as the units of a game ask for.

use std::sync::Arc;

use pathfinding::prelude::astar;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine};

const SIDE: i32 = 256;

type Cell = (i32, i32);

/// One walk. The map has a wall all round.
#[derive(Debug)]
pub struct Query {
    is_open: Arc<Vec<Vec<bool>>>,
    from: Cell,
    to: Cell,
}

impl Query {
    fn moves<'a>(&'a self, &(x, y): &Cell) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        beside.filter(|&(x, y)| self.is_open[y as usize][x as usize]).map(|cell| (cell, 1))
    }
}

impl SearchProblem for Query {
    type State = Cell;
    type Cost = u32;

    fn start(&self) -> Cell {
        self.from
    }

    fn is_goal(&self, state: &Cell) -> bool {
        *state == self.to
    }

    fn successors(&self, state: &Cell) -> impl IntoIterator<Item = (Cell, u32)> {
        self.moves(state)
    }

    fn heuristic(&self, state: &Cell) -> u32 {
        state.0.abs_diff(self.to.0) + state.1.abs_diff(self.to.1)
    }
}

impl Case for Query {
    const ENGINE: Engine = Engine::AStar;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(9, 0);
        let is_inside = |x: i32, y: i32| x.min(y) > 0 && x.max(y) < SIDE - 1;
        let mut row = |y| (0..SIDE).map(|x| is_inside(x, y) && rng.random_bool(0.8)).collect();
        let is_open: Arc<Vec<Vec<bool>>> = Arc::new((0..SIDE).map(&mut row).collect());
        // A unit wanders to its goal, so that each query has a short answer.
        let query = |_| {
            let from = (rng.random_range(1..SIDE - 1), rng.random_range(1..SIDE - 1));
            let mut query = Self { is_open: Arc::clone(&is_open), from, to: from };
            for _ in 0..200 {
                let moves: Vec<_> = query.moves(&query.to).collect();
                query.to = moves.get(rng.random_range(0..4)).map_or(query.to, |step| step.0);
            }
            query
        };
        (0..20_000).map(query).collect()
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
