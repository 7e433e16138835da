//! Random mazes and Prim mazes.

use rand::{Rng as _, RngExt};

use super::{Cell, Direction, Grid, Maze, MazeError};
use crate::{Rng, seeded_rng};

/// How many cells `random_solvable` draws before it gives up: a second or so of work.
const PATIENCE_IN_CELLS: u64 = 4_000_000_000;

impl Maze {
    /// A maze whose cells are each a wall with probability `p`. The upper-left start and the
    /// lower-right goal are left open.
    ///
    /// # Errors
    ///
    /// If `p` is not from 0 to 1, or the size is one that [`Grid::open`] refuses.
    pub fn random(width: u32, height: u32, p: f64, seed: u64) -> Result<Self, MazeError> {
        let chance = WallChance::new(p)?;
        let mut maze = Self::corner_to_corner(Grid::open(width, height)?)?;
        maze.scatter_walls(chance, &mut seeded_rng(seed, 0));
        Ok(maze)
    }

    /// The first solvable maze in a series of [`random`](Self::random) ones.
    ///
    /// # Errors
    ///
    /// As for `random`, and [`MazeError::NoneSolvable`] if `p` is hopeless. That takes a million
    /// tries for a small maze, falling to 20 for the largest.
    pub fn random_solvable(width: u32, height: u32, p: f64, seed: u64) -> Result<Self, MazeError> {
        let mut maze = Self::random(width, height, p, seed)?;
        let attempts = (PATIENCE_IN_CELLS / (u64::from(width.max(64)) * u64::from(height)))
            .clamp(20, 1_000_000);
        for attempt in 0..attempts {
            if attempt > 0 {
                maze.scatter_walls(WallChance::new(p)?, &mut seeded_rng(seed, attempt));
            }
            if maze.is_solvable()? {
                return Ok(maze);
            }
        }
        Err(MazeError::NoneSolvable { p, attempts })
    }

    /// A maze carved by randomized Prim's algorithm: its open cells form a tree. The start and the
    /// goal are its first and last open cells in reading order.
    ///
    /// # Errors
    ///
    /// If it is 1 × 1, or a size that [`Grid::open`] refuses.
    pub fn prim(width: u32, height: u32, seed: u64) -> Result<Self, MazeError> {
        Self::prim_observed(width, height, seed, |_| {})
    }

    /// As [`prim`](Self::prim), showing each cell to `on_carve` as it is opened.
    ///
    /// # Errors
    ///
    /// As for `prim`.
    pub fn prim_observed(
        width: u32,
        height: u32,
        seed: u64,
        mut on_carve: impl FnMut(Cell),
    ) -> Result<Self, MazeError> {
        let mut grid = Grid::walled(width, height)?;
        let mut rng = seeded_rng(seed, 0);
        let mut carve = |grid: &mut Grid, cell| grid.set_open(cell, true).map(|()| on_carve(cell));
        // Each wall is listed with the way to the cell beyond it.
        let mut walls: Vec<(Cell, Direction)> = Vec::new();
        let mut room = Some(Cell::new(rng.random_range(0..width), rng.random_range(0..height)));
        loop {
            if let Some(room) = room.take() {
                carve(&mut grid, room)?;
                let around =
                    Direction::ALL.into_iter().map(|direction| (direction.step(room), direction));
                walls
                    .extend(around.filter(|&(wall, _)| grid.contains(wall) && !grid.is_open(wall)));
            }
            if walls.is_empty() {
                break;
            }
            let (wall, direction) = walls.swap_remove(rng.random_range(0..walls.len()));
            let beyond = direction.step(wall);
            // Only cells in line with a wall are ever open, so it touches just one if `beyond` is closed.
            if !grid.is_open(beyond) {
                carve(&mut grid, wall)?;
                room = grid.contains(beyond).then_some(beyond);
            }
        }
        let mut open = grid.cells().filter(|&cell| grid.is_open(cell));
        let (start, goal) = open.next().zip(open.next_back()).ok_or(MazeError::PrimTooSmall)?;
        Self::new(grid, start, goal)
    }

    /// Draws every cell afresh, and opens the ends.
    pub(super) fn scatter_walls(&mut self, chance: WallChance, rng: &mut Rng) {
        self.grid.fill_with(|cells| cells & !chance.walls(cells, rng));
        for end in [self.start(), self.goal()] {
            self.grid.set_spot(self.grid.layout().spot(end), true);
        }
    }
}

/// The probability that a cell is a wall, in units of 2⁻⁶⁴.
#[derive(Clone, Copy, Debug)]
pub(super) struct WallChance(u128);

impl WallChance {
    pub(super) fn new(p: f64) -> Result<Self, MazeError> {
        let is_probability = (0.0..=1.0).contains(&p);
        if is_probability {
            Ok(Self((p * (1_u128 << 64) as f64) as u128))
        } else {
            Err(MazeError::Probability(p))
        }
    }

    /// Draws the walls among `cells`.
    ///
    /// Each cell compares a random fraction with p, a binary digit at a time, and is settled at the
    /// first digit that differs. One random word serves all 64, so a word takes about eight draws.
    #[inline]
    fn walls(self, cells: u64, rng: &mut Rng) -> u64 {
        let Ok(mut digits) = u64::try_from(self.0) else { return cells };
        let (mut unsettled, mut walls) = (cells, 0);
        while unsettled != 0 && digits != 0 {
            // Testing only every few digits keeps the loop's exit predictable.
            for _ in 0..5 {
                let digit = ((digits as i64) >> 63) as u64;
                let differs = rng.next_u64();
                walls |= unsettled & differs & digit;
                unsettled &= !differs;
                digits <<= 1;
            }
        }
        walls
    }
}
