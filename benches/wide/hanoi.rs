//! Move a tower of discs to another peg, with four pegs.

use pathfinding::prelude::bfs;
use searchwright::SearchProblem;

use super::case::{Case, Engine, steps};

const DISCS: usize = 10;
const PEGS: u8 = 4;

/// The peg of each disc, smallest first.
type Discs = [u8; DISCS];

/// From the first peg to the last.
#[derive(Debug)]
pub struct Hanoi;

impl Hanoi {
    fn moves(&self, discs: &Discs) -> Vec<Discs> {
        let mut tops = [DISCS; PEGS as usize];
        for (disc, &peg) in discs.iter().enumerate().rev() {
            tops[usize::from(peg)] = disc;
        }
        let mut moves = Vec::with_capacity(6);
        for disc in tops {
            for peg in (0..PEGS).filter(|&peg| disc < tops[usize::from(peg)]) {
                let mut next = *discs;
                next[disc] = peg;
                moves.push(next);
            }
        }
        moves
    }
}

impl SearchProblem for Hanoi {
    type State = Discs;
    type Cost = u32;

    fn start(&self) -> Discs {
        [0; DISCS]
    }

    fn is_goal(&self, state: &Discs) -> bool {
        *state == [PEGS - 1; DISCS]
    }

    fn successors(&self, state: &Discs) -> impl IntoIterator<Item = (Discs, u32)> {
        self.moves(state).into_iter().map(|next| (next, 1))
    }
}

impl Case for Hanoi {
    const ENGINE: Engine = Engine::Bfs;

    fn instances() -> Vec<Self> {
        vec![Self]
    }

    fn peer(&self) -> Option<u32> {
        bfs(&self.start(), |state| self.moves(state), |state| self.is_goal(state)).map(steps)
    }
}
