//! Mazes for `pathfinding`.

#![allow(dead_code, reason = "each benchmark uses a part")]

use ordered_float::OrderedFloat;
use pathfinding::prelude as peer;
use searchwright::maze::{Cell, Grid, Solver};

/// A map with terrain, likewise: a cost for each index, and 0 for a wall.
pub struct FlatTerrain {
    flat: Flat,
    costs: Vec<u16>,
}

impl FlatTerrain {
    pub fn new(grid: &Grid) -> Self {
        let flat = Flat::new(grid);
        let mut costs = vec![0; flat.open.len()];
        grid.cells()
            .for_each(|cell| costs[flat.index(cell) as usize] = grid.cost(cell).unwrap_or(0));
        Self { flat, costs }
    }

    /// What the path of the peer's A* costs. The least cost of a cell must be 1.
    pub fn cheapest(&self, start: Cell, goal: Cell) -> Option<u32> {
        let Self { flat, costs } = self;
        let steps = |&at: &u32| {
            let around = [at - flat.stride, at + flat.stride, at + 1, at - 1];
            around
                .map(|next| (next, u32::from(costs[next as usize])))
                .into_iter()
                .filter(|step| step.1 > 0)
        };
        let (from, to) = (flat.index(start), flat.index(goal));
        peer::astar(&from, steps, |&at| flat.cell(at).manhattan(goal), |&at| at == to)
            .map(|found| found.1)
    }
}

/// The same maze as the peer likes it best: a state is an index into a walled array.
#[derive(Clone)]
pub struct Flat {
    open: Vec<bool>,
    stride: u32,
}

impl Flat {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let is_open = |at: u32| {
            grid.is_open(Cell::new((at % stride).wrapping_sub(1), (at / stride).wrapping_sub(1)))
        };
        Self { open: (0..stride * (grid.height() + 2)).map(is_open).collect(), stride }
    }

    /// A copy with one cell flipped.
    pub fn flipped(&self, cell: Cell) -> Self {
        let mut copy = self.clone();
        copy.open[self.index(cell) as usize] ^= true;
        copy
    }

    /// Whether the peer's BFS or DFS finds a path. It tries east and south first, which suits DFS.
    pub fn is_solvable(&self, solver: Solver, start: Cell, goal: Cell) -> bool {
        let (from, to) = (self.index(start), self.index(goal));
        let next = |&at: &u32| {
            let around = [at + 1, at + self.stride, at - 1, at - self.stride];
            around.into_iter().filter(|&next| self.open[next as usize])
        };
        match solver {
            Solver::Dfs => peer::dfs(from, next, |&at| at == to).is_some(),
            _ => peer::bfs(&from, next, |&at| at == to).is_some(),
        }
    }

    fn index(&self, cell: Cell) -> u32 {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    fn cell(&self, index: u32) -> Cell {
        Cell::new(index % self.stride - 1, index / self.stride - 1)
    }

    fn straight(&self, at: u32) -> impl Iterator<Item = u32> {
        [at - self.stride, at + self.stride, at + 1, at - 1]
            .into_iter()
            .filter(|&next| self.open[next as usize])
    }

    /// The steps of the path that the peer's counterpart of `solver` finds.
    pub fn solve(&self, solver: Solver, start: Cell, goal: Cell) -> Option<u32> {
        let (from, to) = (self.index(start), self.index(goal));
        let is_goal = |&at: &u32| at == to;
        let path = match solver {
            Solver::Dfs => peer::dfs(from, |&at| self.straight(at), is_goal),
            Solver::Bfs => peer::bfs(&from, |&at| self.straight(at), is_goal),
            Solver::AStarManhattan => {
                let steps = |&at: &u32| self.straight(at).map(|next| (next, 1));
                peer::astar(&from, steps, |&at| self.cell(at).manhattan(goal), is_goal)
                    .map(|found| found.0)
            }
            Solver::AStarEuclidean => {
                let steps = |&at: &u32| self.straight(at).map(|next| (next, OrderedFloat(1.0)));
                peer::astar(
                    &from,
                    steps,
                    |&at| OrderedFloat(self.cell(at).euclidean(goal)),
                    is_goal,
                )
                .map(|found| found.0)
            }
            _ => self.solve_diagonally(from, goal),
        };
        path.map(|path| path.len() as u32 - 1)
    }

    /// Integer costs, which are quicker for the peer than floats and tie exactly.
    fn solve_diagonally(&self, from: u32, goal: Cell) -> Option<Vec<u32>> {
        const STRAIGHT: u32 = 470_832;
        const DIAGONAL: u32 = 665_857;
        let steps = |&at: &u32| {
            let (north, south) = (at - self.stride, at + self.stride);
            let [n, s, e, w] = [north, south, at + 1, at - 1].map(|next| self.open[next as usize]);
            let corner =
                |next: u32, sides: bool| (next, DIAGONAL, sides && self.open[next as usize]);
            let steps = [
                (north, STRAIGHT, n),
                (south, STRAIGHT, s),
                (at + 1, STRAIGHT, e),
                (at - 1, STRAIGHT, w),
                corner(north + 1, n && e),
                corner(north - 1, n && w),
                corner(south + 1, s && e),
                corner(south - 1, s && w),
            ];
            steps.into_iter().filter(|step| step.2).map(|(next, cost, _)| (next, cost))
        };
        let octile = |&at: &u32| {
            let cell = self.cell(at);
            let (dx, dy) = (cell.x.abs_diff(goal.x), cell.y.abs_diff(goal.y));
            dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
        };
        let to = self.index(goal);
        peer::astar(&from, steps, octile, |&at| at == to).map(|found| found.0)
    }
}
