//! "Is there a path?", answered 64 cells at a time.
//!
//! Two floods take turns, one from each end, and each fills one 8 × 8 tile in its turn. They stop
//! when they touch or when either runs dry, so a sealed end costs only the size of its pocket. Each
//! goes depth first towards the other end, so an easy maze costs about the length of a path.
//!
//! A flood returns to a tile only through a border cell that it has just reached, and spreads only
//! over cells that are new to it. The work is therefore linear in the cells, whatever their shape.

use super::tile::{LEFT, RIGHT, Tile, Tiles};
use super::{Cell, Maze, MazeError};
use crate::SearchError;

/// Decides whether mazes are solvable by straight moves, keeping its buffers from one to the next.
///
/// It finds no path and counts nothing, which makes it far quicker than any
/// [`Solver`](super::Solver). It takes half a bit a cell, and four more for each cell near the
/// floods. For one maze, call [`Maze::is_solvable`].
///
/// ```
/// use searchwright::maze::{FloodFill, Maze};
///
/// let mut flood = FloodFill::new();
/// assert!(flood.is_solvable(&Maze::prim(41, 41, 7)?)?);
/// assert!(!flood.is_solvable(&Maze::random(100, 100, 0.9, 7)?)?);
/// # Ok::<(), searchwright::maze::MazeError>(())
/// ```
#[derive(Debug, Default)]
pub struct FloodFill {
    /// For each tile in reading order, its place in `marks`, or `UNREAD`. This is all that a first
    /// maze has to clear, and with a sealed end that is most of the work.
    places: Vec<u32>,
    /// The tiles that have been read.
    marks: Vec<Marks>,
    /// The size of the latest maze, in tiles.
    across: u32,
    down: u32,
    /// For each flood, the cells that it is about to spill into.
    spills: [Vec<(Tile, u64)>; 2],
    turns: u64,
}

#[derive(Debug)]
struct Marks {
    tile: Tile,
    open: u64,
    reached: [u64; 2],
}

const UNREAD: u32 = u32::MAX;
const FROM_START: usize = 0;
const FROM_GOAL: usize = 1;

impl Maze {
    /// Whether straight moves join the ends. A [`FloodFill`] is quicker for many mazes.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn is_solvable(&self) -> Result<bool, MazeError> {
        FloodFill::new().is_solvable(self)
    }
}

impl FloodFill {
    /// A flood fill that has allocated nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a path joins the ends of `maze`.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn is_solvable(&mut self, maze: &Maze) -> Result<bool, MazeError> {
        self.joins(maze.grid(), maze.start(), maze.goal())
    }

    /// Whether a path joins two open cells. Only the tiles that the floods come to are read.
    pub(super) fn joins(
        &mut self,
        tiles: &impl Tiles,
        start: Cell,
        goal: Cell,
    ) -> Result<bool, MazeError> {
        self.reset(tiles.size())?;
        let ends = [start, goal].map(Tile::of);
        for (spills, end) in self.spills.iter_mut().zip(ends) {
            spills.clear();
            spills.push(end);
        }
        loop {
            for flood in [FROM_START, FROM_GOAL] {
                let Some(spill) = self.spills[flood].pop() else { return Ok(false) };
                if self.fill(tiles, flood, spill, ends[1 - flood].0)? {
                    return Ok(true);
                }
            }
        }
    }

    /// After [`joins`](Self::joins) has found no path: lets the start's flood run until it is dry.
    pub(super) fn fill_pocket(&mut self, tiles: &impl Tiles) -> Result<(), MazeError> {
        while let Some(spill) = self.spills[FROM_START].pop() {
            self.fill(tiles, FROM_START, spill, spill.0)?;
        }
        Ok(())
    }

    /// The cells that the start's flood has reached.
    pub(super) fn pocket(&self) -> impl Iterator<Item = (Tile, u64)> {
        let reached = self.marks.iter().map(|marks| (marks.tile, marks.reached[FROM_START]));
        reached.filter(|&(_, cells)| cells != 0)
    }

    /// The turns taken over all mazes so far: a measure of work that is the same on every machine.
    pub(super) fn turns(&self) -> u64 {
        self.turns
    }

    /// Clears only what the last maze touched, so that a quick answer on a huge maze stays quick.
    fn reset(&mut self, (width, height): (u32, u32)) -> Result<(), MazeError> {
        while let Some(marks) = self.marks.pop() {
            let index = self.index(marks.tile);
            self.places[index] = UNREAD;
        }
        (self.across, self.down) = (width.div_ceil(8), height.div_ceil(8));
        let count = self.across as usize * self.down as usize;
        if let Some(missing @ 1..) = count.checked_sub(self.places.len()) {
            reserve(&mut self.places, missing)?;
            self.places.resize(count, UNREAD);
        }
        Ok(())
    }

    #[inline]
    fn index(&self, tile: Tile) -> usize {
        tile.y as usize * self.across as usize + tile.x as usize
    }

    #[inline]
    fn reached(&self, tile: Tile, flood: usize) -> u64 {
        let place = self.places[self.index(tile)];
        self.marks.get(place as usize).map_or(0, |marks| marks.reached[flood])
    }

    /// Takes one turn of `flood`, and says whether it has touched the other.
    #[inline]
    fn fill(
        &mut self,
        tiles: &impl Tiles,
        flood: usize,
        (tile, entries): (Tile, u64),
        target: Tile,
    ) -> Result<bool, MazeError> {
        self.turns += 1;
        let index = self.index(tile);
        if self.places[index] == UNREAD {
            reserve(&mut self.marks, 1)?;
            self.places[index] = self.marks.len() as u32;
            self.marks.push(Marks { tile, open: tiles.open_cells(tile), reached: [0; 2] });
        }
        let marks = &mut self.marks[self.places[index] as usize];
        let dry = marks.open & !marks.reached[flood];
        if entries & dry == 0 {
            return Ok(false);
        }
        let new = spread(entries & dry, dry);
        marks.reached[flood] |= new;
        if new & marks.reached[1 - flood] != 0 {
            return Ok(true);
        }

        let Tile { x, y } = tile;
        let east = (Tile { x: x + 1, y }, (new & RIGHT) >> 7);
        let west = (Tile { x: x.wrapping_sub(1), y }, (new & LEFT) << 7);
        let south = (Tile { x, y: y + 1 }, new >> 56);
        let north = (Tile { x, y: y.wrapping_sub(1) }, new << 56);
        // Each list runs from the worst way to the best, since the last pushed is taken first.
        let sideways = if target.x < x { [east, west] } else { [west, east] };
        let upright = if target.y < y { [south, north] } else { [north, south] };
        let is_mostly_sideways = target.x.abs_diff(x) > target.y.abs_diff(y);
        let [far, near] =
            if is_mostly_sideways { [sideways, upright] } else { [upright, sideways] };
        reserve(&mut self.spills[flood], 4)?;
        for (next, entries) in [far[0], near[0], near[1], far[1]] {
            let is_inside = next.x < self.across && next.y < self.down;
            if is_inside && entries & !self.reached(next, flood) != 0 {
                self.spills[flood].push((next, entries));
            }
        }
        Ok(false)
    }
}

/// The cells of `open` that are joined to `wet` within one tile.
#[inline]
fn spread(mut wet: u64, open: u64) -> u64 {
    let step = |wet: u64| {
        (wet | wet << 8 | wet >> 8) & open | wet << 1 & open & !LEFT | wet >> 1 & open & !RIGHT
    };
    loop {
        // Testing for the end only after several steps makes the loop's exit easier to predict.
        let before = step(step(step(wet)));
        wet = step(before);
        if wet == before {
            return wet;
        }
    }
}

#[inline]
fn reserve<T>(buffer: &mut Vec<T>, additional: usize) -> Result<(), SearchError> {
    buffer.try_reserve(additional).map_err(|_| SearchError::OutOfMemory)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Grid;

    /// One corridor that winds through the whole square, with its ends as the maze's.
    fn corridor(dim: u32, is_open: impl Fn(u32, u32) -> bool, goal: Cell) -> Maze {
        let mut grid = Grid::walled(dim, dim).unwrap();
        for cell in grid.cells() {
            grid.set_open(cell, is_open(cell.x, cell.y)).unwrap();
        }
        Maze::new(grid, Cell::new(0, 0), goal).unwrap()
    }

    #[test]
    fn winding_corridors_take_turns_in_proportion_to_their_cells() {
        for dim in [65, 513] {
            let last = dim - 1;
            let snake = |x, y| y % 2 == 0 || x == if y % 4 == 1 { last } else { 0 };
            let spiral = |x: u32, y: u32| {
                let ring = x.min(y).min(last - x).min(last - y);
                ring.is_multiple_of(2) != (x == ring && y == ring + 1)
            };
            for maze in [
                corridor(dim, snake, Cell::new(last, last)),
                corridor(dim, |x, y| snake(y, x), Cell::new(last, last)),
                corridor(dim, spiral, Cell::new(last / 2, last / 2)),
            ] {
                let mut flood = FloodFill::new();
                assert!(flood.is_solvable(&maze).unwrap());
                let cells = maze.grid().open_count();
                assert!((cells / 16..cells / 4).contains(&flood.turns()), "{}", flood.turns());
            }
        }
    }
}
