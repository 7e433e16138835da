//! Sort a stack of pancakes by flipping its top, with the gap heuristic.

use pathfinding::prelude::astar;
use searchwright::rand::seq::SliceRandom;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine};

const HEIGHT: usize = 28;

/// The sizes, from the top down.
type Stack = [u8; HEIGHT];

/// The stack to sort.
#[derive(Debug)]
pub struct Pancakes(Stack);

impl Pancakes {
    fn moves(&self, &stack: &Stack) -> impl Iterator<Item = (Stack, u32)> + use<> {
        (2..=HEIGHT).map(move |count| {
            let mut flipped = stack;
            flipped[..count].reverse();
            (flipped, 1)
        })
    }
}

impl SearchProblem for Pancakes {
    type State = Stack;
    type Cost = u32;

    fn start(&self) -> Stack {
        self.0
    }

    fn is_goal(&self, state: &Stack) -> bool {
        state.is_sorted()
    }

    fn successors(&self, state: &Stack) -> impl IntoIterator<Item = (Stack, u32)> {
        self.moves(state)
    }

    fn heuristic(&self, state: &Stack) -> u32 {
        let gaps = state.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
        gaps as u32 + u32::from(usize::from(state[HEIGHT - 1]) != HEIGHT - 1)
    }
}

impl Case for Pancakes {
    const ENGINE: Engine = Engine::AStar;

    fn instances() -> Vec<Self> {
        let mut rng = seeded_rng(3, 0);
        let shuffled = |_| {
            let mut stack = std::array::from_fn(|size| size as u8);
            stack.shuffle(&mut rng);
            Self(stack)
        };
        (0..20).map(shuffled).collect()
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
