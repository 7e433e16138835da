//! Random mazes and Prim mazes.

use rand::{Rng as _, RngExt, SeedableRng};

use super::tile::{Tile, Tiles};
use super::{Cell, Direction, FloodFill, Grid, Maze, MazeError};
use crate::{Rng, seeded_rng};

/// The turns of the flood fill after which `random_solvable` gives up: a second or so of work.
const PATIENCE: u64 = 20_000_000;

impl Maze {
    /// A maze whose cells are each a wall with probability `p`. The upper-left start and the
    /// lower-right goal are left open. With the same size and seed, raising `p` only adds walls.
    ///
    /// # Errors
    ///
    /// If `p` is not from 0 to 1, or the size is one that [`Grid::open`] refuses.
    pub fn random(width: u32, height: u32, p: f64, seed: u64) -> Result<Self, MazeError> {
        RandomTiles::new(width, height, WallChance::new(p)?, seed, 0).to_maze()
    }

    /// The first solvable maze in a series of [`random`](Self::random) ones.
    ///
    /// # Errors
    ///
    /// As for `random`, and [`MazeError::NoneSolvable`] if `p` is hopeless. That takes about a
    /// second, and from 20 tries to a million.
    pub fn random_solvable(width: u32, height: u32, p: f64, seed: u64) -> Result<Self, MazeError> {
        let chance = WallChance::new(p)?;
        Grid::check_size(width.into(), height.into())?;
        let (mut flood, mut attempts) = (FloodFill::new(), 0);
        while attempts < 20 || (attempts < 1_000_000 && flood.turns() < PATIENCE) {
            let tiles = RandomTiles::new(width, height, chance, seed, attempts);
            if tiles.is_solvable(&mut flood)? {
                return tiles.to_maze();
            }
            attempts += 1;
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
    pub(super) fn prim_observed(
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
            // A wall can have open cells only behind it and beyond it. So if `beyond` is closed, opening
            // the wall makes no loop.
            if !grid.is_open(beyond) {
                carve(&mut grid, wall)?;
                room = grid.contains(beyond).then_some(beyond);
            }
        }
        let mut open = grid.cells().filter(|&cell| grid.is_open(cell));
        let (start, goal) = open.next().zip(open.next_back()).ok_or(MazeError::PrimTooSmall)?;
        Self::new(grid, start, goal)
    }
}

/// A random corner-to-corner maze whose tiles are drawn when asked for.
///
/// Each tile has its own generator, so it is the same whenever it is drawn. A flood fill then pays
/// only for the tiles that it comes to, which is a handful when a corner is sealed.
#[derive(Clone, Copy, Debug)]
pub(super) struct RandomTiles {
    width: u32,
    height: u32,
    chance: WallChance,
    key: u64,
}

impl RandomTiles {
    /// Maze number `index` in the series of `seed`.
    pub(super) fn new(width: u32, height: u32, chance: WallChance, seed: u64, index: u64) -> Self {
        Self { width, height, chance, key: seeded_rng(seed, index).next_u64() }
    }

    /// Whether a path joins the corners. The size must be one that a grid can have.
    pub(super) fn is_solvable(&self, flood: &mut FloodFill) -> Result<bool, MazeError> {
        flood.joins(self, Cell::new(0, 0), self.goal())
    }

    fn goal(&self) -> Cell {
        Cell::new(self.width - 1, self.height - 1)
    }

    fn to_maze(self) -> Result<Maze, MazeError> {
        let mut grid = Grid::walled(self.width, self.height)?;
        grid.copy_tiles(&self);
        Maze::corner_to_corner(grid)
    }
}

impl Tiles for RandomTiles {
    #[inline]
    fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    #[inline]
    fn open_cells(&self, tile: Tile) -> u64 {
        let mut rng = Rng::seed_from_u64(self.key ^ (u64::from(tile.y) << 32 | u64::from(tile.x)));
        let end = |(home, bit)| if home == tile { bit } else { 0 };
        let ends = end(Tile::of(Cell::new(0, 0))) | end(Tile::of(self.goal()));
        let cells = tile.inside(self.width, self.height);
        cells & !self.chance.walls(cells, &mut rng) | ends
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
    pub(super) fn walls(self, cells: u64, rng: &mut Rng) -> u64 {
        let Ok(mut digits) = u64::try_from(self.0) else { return cells };
        let (mut unsettled, mut walls) = (cells, 0);
        while unsettled != 0 && digits != 0 {
            // Testing only every few digits keeps the loop's exit predictable.
            for _ in 0..5 {
                let digit = ((digits as i64) >> 63) as u64;
                let differs = rng.next_u64() ^ digit;
                walls |= unsettled & differs & digit;
                unsettled &= !differs;
                digits <<= 1;
            }
        }
        walls
    }
}
