//! Push boxes onto their targets. The boxes are a `BTreeSet`.

use std::collections::BTreeSet;

use pathfinding::prelude::bfs;
use searchwright::SearchProblem;

use super::case::{Case, Engine, steps};

/// `@` is the porter, `$` a box and `.` a target.
#[rustfmt::skip]
const LEVEL: [&str; 7] = [
    "########",
    "#  .   #",
    "# $ $# #",
    "#.#@ $.#",
    "#  $   #",
    "#   .  #",
    "########",
];

type Cell = (i32, i32);

/// Where the porter and the boxes are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    porter: Cell,
    boxes: BTreeSet<Cell>,
}

/// A level.
#[derive(Debug)]
pub struct Warehouse {
    is_wall: Vec<Vec<bool>>,
    targets: BTreeSet<Cell>,
    start: Position,
}

impl Warehouse {
    fn moves(&self, Position { porter, boxes }: &Position) -> Vec<Position> {
        let is_wall = |(x, y): Cell| self.is_wall[y as usize][x as usize];
        let mut moves = Vec::with_capacity(4);
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let porter = (porter.0 + dx, porter.1 + dy);
            let beyond = (porter.0 + dx, porter.1 + dy);
            let pushes = boxes.contains(&porter);
            if is_wall(porter) || pushes && (is_wall(beyond) || boxes.contains(&beyond)) {
                continue;
            }
            let mut boxes = boxes.clone();
            if pushes {
                boxes.remove(&porter);
                boxes.insert(beyond);
            }
            moves.push(Position { porter, boxes });
        }
        moves
    }
}

fn cells_marked(mark: char) -> BTreeSet<Cell> {
    let in_row =
        |(row, y): (&'static str, i32)| row.match_indices(mark).map(move |(x, _)| (x as i32, y));
    LEVEL.into_iter().zip(0..).flat_map(in_row).collect()
}

impl SearchProblem for Warehouse {
    type State = Position;
    type Cost = u32;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn is_goal(&self, state: &Position) -> bool {
        state.boxes == self.targets
    }

    fn successors(&self, state: &Position) -> impl IntoIterator<Item = (Position, u32)> {
        self.moves(state).into_iter().map(|next| (next, 1))
    }
}

impl Case for Warehouse {
    const ENGINE: Engine = Engine::Bfs;

    fn instances() -> Vec<Self> {
        let porter = cells_marked('@').pop_first().expect("the level has a porter");
        vec![Self {
            is_wall: LEVEL.map(|row| row.chars().map(|cell| cell == '#').collect()).to_vec(),
            targets: cells_marked('.'),
            start: Position { porter, boxes: cells_marked('$') },
        }]
    }

    fn peer(&self) -> Option<u32> {
        bfs(&self.start(), |state| self.moves(state), |state| self.is_goal(state)).map(steps)
    }
}
