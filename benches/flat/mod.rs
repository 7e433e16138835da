//! Mazes for `pathfinding`.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::mem::replace;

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

/// The number of the latest search to reach each index. It is kept from maze to maze, and never cleared.
#[derive(Default)]
pub struct Trail {
    marks: Vec<u32>,
    search: u32,
}

/// The same maze as the peer likes it best: a state is an index into a walled array.
#[derive(Clone)]
pub struct Flat {
    open: Vec<bool>,
    stride: u32,
    /// 2⁶⁴ over the stride, rounded up, so that an estimate finds its row without dividing.
    reciprocal: u64,
}

impl Flat {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let is_open = |at: u32| {
            grid.is_open(Cell::new((at % stride).wrapping_sub(1), (at / stride).wrapping_sub(1)))
        };
        let open = (0..stride * (grid.height() + 2)).map(is_open).collect();
        Self { open, stride, reciprocal: u64::MAX / u64::from(stride) + 1 }
    }

    /// A copy with one cell flipped.
    pub fn flipped(&self, cell: Cell) -> Self {
        let mut copy = self.clone();
        copy.open[self.index(cell) as usize] ^= true;
        copy
    }

    /// Whether the peer's BFS from both ends finds a path.
    pub fn is_solvable_by_bfs(&self, start: Cell, goal: Cell) -> bool {
        let next = |&at: &u32| self.straight(at);
        peer::bfs_bidirectional(&self.index(start), &self.index(goal), next, next).is_some()
    }

    /// Whether the peer's DFS from each end, a step each in turn, meets the other before one runs dry.
    /// Like our floods, each tries first the way that brings it nearest to the other end.
    pub fn is_solvable_by_dfs(&self, start: Cell, goal: Cell, trail: &mut Trail) -> bool {
        let flood = |from: Cell, to: Cell| {
            peer::dfs_reach(self.index(from), move |&at: &u32| {
                let (cell, down) = (self.cell(at), self.stride);
                let sideways = if to.x < cell.x { [at - 1, at + 1] } else { [at + 1, at - 1] };
                let upright =
                    if to.y < cell.y { [at - down, at + down] } else { [at + down, at - down] };
                let is_mostly_sideways = to.x.abs_diff(cell.x) > to.y.abs_diff(cell.y);
                let [far, near] =
                    if is_mostly_sideways { [sideways, upright] } else { [upright, sideways] };
                [far[0], near[0], near[1], far[1]]
                    .into_iter()
                    .filter(|&next| self.open[next as usize])
            })
        };
        trail.marks.resize(self.open.len(), 0);
        trail.search += 1;
        // Neither flood gives a cell twice, so a mark of this search is the other's.
        let mut is_met =
            |at: u32| replace(&mut trail.marks[at as usize], trail.search) == trail.search;
        flood(start, goal).zip(flood(goal, start)).any(|(one, other)| is_met(one) || is_met(other))
    }

    fn index(&self, cell: Cell) -> u32 {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    fn cell(&self, index: u32) -> Cell {
        let row = ((u128::from(index) * u128::from(self.reciprocal)) >> 64) as u32;
        Cell::new(index - row * self.stride - 1, row - 1)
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
