//! The outer wall of a maze that is drawn on paper, and the gaps in it.
//!
//! A square too large for the passages slides over the paper from beyond the picture's edge. What it
//! can cover is outside. That works for a maze of any shape, and for one that was scanned askew.

use super::bounds::{Bounds, middle};
use super::mask::{Mask, Touching};
use crate::maze::ReadError;
use crate::maze::{Cell, Direction, Grid, MazeError};
use crate::search::End;
use crate::{bfs, from_fn};

/// The paper around a maze. In the maze's own grid it is wall.
#[derive(Debug)]
pub(in crate::maze::read) struct Paper {
    /// Its open cells are the paper.
    cells: Grid,
    /// The middle of each gap in the outer wall, in reading order.
    pub(super) gaps: Vec<Cell>,
}

/// The usual width of a passage: the lower quartile of the runs of open pixels between two walls.
/// Longer runs go along passages, and not across them.
pub(super) fn passage_width(grid: &Grid) -> u32 {
    let (width, height) = (grid.width(), grid.height());
    let mut runs = Vec::new();
    let mut measure = |line: &mut dyn Iterator<Item = Cell>| {
        let walls = (0..).zip(line).filter(|&(_, cell)| !grid.is_open(cell)).map(|(at, _)| at);
        let mut previous = None;
        runs.extend(
            walls.filter_map(|at: u32| Some(at - previous.replace(at)? - 1)).filter(|&run| run > 0),
        );
    };
    // An odd step meets both the rooms and the walls of a maze with a pixel to a cell.
    let sample = |side: u32| (0..side).step_by(side as usize / 256 * 2 + 1);
    sample(height).for_each(|y| measure(&mut (0..width).map(|x| Cell::new(x, y))));
    sample(width).for_each(|x| measure(&mut (0..height).map(|y| Cell::new(x, y))));
    runs.sort_unstable();
    runs.get(runs.len() / 4).copied().unwrap_or(1)
}

/// A picture's pixels, with room around them for the square to pass.
#[derive(Clone, Copy)]
struct Sheet {
    margin: u32,
    width: u32,
}

impl Sheet {
    fn mask(self, grid: &Grid, is_in: impl Fn(Cell) -> bool) -> Mask {
        let len = self.width as usize * (grid.height() + 2 * self.margin) as usize;
        let mut pixels = vec![false; len];
        grid.cells().for_each(|cell| pixels[self.pixel(cell)] = is_in(cell));
        Mask { width: self.width as usize, pixels }
    }

    fn pixel(self, cell: Cell) -> usize {
        (cell.y + self.margin) as usize * self.width as usize + (cell.x + self.margin) as usize
    }

    fn cells(self, region: &[u32]) -> impl Iterator<Item = Cell> + Clone {
        let Self { margin, width } = self;
        region.iter().map(move |pixel| Cell::new(pixel % width - margin, pixel / width - margin))
    }
}

impl Paper {
    /// Finds the paper around the maze in `grid`, and walls it off. `None` if there is no outer wall,
    /// as among scattered obstacles.
    pub(super) fn cut_from(
        grid: &mut Grid,
        passage: u32,
        has_margin: bool,
    ) -> Result<Option<Self>, MazeError> {
        let radius = (2 * passage).min(grid.width().min(grid.height()) / 2);
        let sheet = Sheet { margin: radius + 1, width: grid.width() + 2 * radius + 2 };
        let Some((walls, bounds)) = maze_walls(grid, sheet, passage) else { return Ok(None) };

        let mut centres = !walls.clone().grown(radius as usize);
        let free = centres.clone();
        centres.take_region(0, Touching::Sides);
        let outside =
            free.merged(&centres, |free, is_enclosed| free && !is_enclosed).grown(radius as usize);
        let shape = !outside.clone();
        let is_on_rim = |pixel: usize| {
            shape.pixels[pixel]
                && shape.neighbours(pixel, Touching::Sides).any(|next| outside.pixels[next])
        };
        let rim =
            Mask { width: shape.width, pixels: (0..shape.pixels.len()).map(is_on_rim).collect() };

        // The square cannot enter a dent in the outer wall, but a dent is no way in.
        let mut inside =
            sheet.mask(grid, |cell| grid.is_open(cell)).merged(&shape, |open, shape| open && shape);
        let largest_dent = inside.count() / 10;
        for region in inside.clone().regions(Touching::Sides) {
            let opening = region.iter().filter(|&&pixel| rim.pixels[pixel as usize]).count();
            let shallow = passage as usize * opening.max(2 * passage as usize);
            if opening > 0 && region.len() < shallow.min(largest_dent) {
                inside.set(&region, false);
            }
        }
        let openings = rim.clone().merged(&inside, |rim, inside| rim && inside);
        // At the very edge of a picture, only a nearly whole wall is taken for an outer one.
        let rim_per_opening = if has_margin { 4 } else { 10 };
        if rim_per_opening * openings.count() > rim.count() || 5 * inside.count() < shape.count() {
            return Ok(None);
        }
        let mut gaps: Vec<Cell> = Vec::new();
        for gap in openings.regions(Touching::Corners).filter_map(|gap| middle(sheet.cells(&gap))) {
            // A speck may split one gap in two.
            if gaps.last().is_none_or(|last| last.manhattan(gap) > passage) {
                gaps.push(gap);
            }
        }
        // One hollow obstacle is no maze.
        if gaps.len() < 2 && bounds.longer_side() < 3 * passage {
            return Ok(None);
        }
        gaps.sort_by_key(|gap| (gap.y, gap.x));
        let mut cells = Grid::walled(grid.width(), grid.height())?;
        for cell in grid.cells() {
            if grid.is_open(cell) && !inside.pixels[sheet.pixel(cell)] {
                grid.set_open(cell, false)?;
                cells.set_open(cell, true)?;
            }
        }
        Ok(Some(Self { cells, gaps }))
    }

    /// Opens a trail in `grid` from each end that is on the paper to its nearest gap.
    pub(in crate::maze::read) fn lead_in(
        &self,
        mut grid: Grid,
        ends: [Cell; 2],
    ) -> Result<Grid, ReadError> {
        let is_gap = |cell: &Cell| {
            self.gaps.binary_search_by_key(&(cell.y, cell.x), |gap| (gap.y, gap.x)).is_ok()
        };
        let steps = |&cell: &Cell| {
            let around = Direction::ALL.into_iter().map(move |direction| direction.step(cell));
            around.filter(|next| self.cells.is_open(*next) || is_gap(next)).map(|next| (next, 1))
        };
        let mut used_gap = None;
        for (end, cell) in [End::Start, End::Goal].into_iter().zip(ends) {
            if !self.cells.is_open(cell) {
                continue;
            }
            let report = bfs(&from_fn(cell, steps, is_gap)).map_err(MazeError::from)?;
            let trail = report.path().filter(|trail| trail.last().copied() != used_gap);
            let trail = trail.ok_or(ReadError::OutsideWall { end, cell })?;
            used_gap = trail.last().copied();
            trail.iter().try_for_each(|&cell| grid.set_open(cell, true))?;
        }
        Ok(grid)
    }
}

/// The walls of the maze itself and their bounds, without titles, arrows, specks and a scanner's shadows.
fn maze_walls(grid: &Grid, sheet: Sheet, passage: u32) -> Option<(Mask, Bounds)> {
    let mut walls = sheet.mask(grid, |cell| !grid.is_open(cell));
    let pieces = |walls: &Mask| {
        let regions = walls.clone().regions(Touching::Corners);
        regions.filter_map(move |region| Some((Bounds::of(sheet.cells(&region))?, region)))
    };
    let all: Vec<Bounds> = pieces(&walls).map(|(bounds, _)| bounds).collect();
    let size = |bounds: &Bounds| bounds.sides()[0].min(bounds.sides()[1]);
    let largest = all.iter().map(size).max()?;
    let maze = all.into_iter().filter(|piece| 4 * size(piece) >= largest).reduce(Bounds::joined)?;
    // A straight stretch of the outer wall is thin, but it lies along the rest.
    let is_maze = |piece: Bounds| {
        let corners = [piece.first, piece.last];
        corners.iter().all(|&corner| maze.is_near(corner, 2))
            || (piece.longer_side() >= maze.longer_side() / 4
                && corners.iter().all(|&corner| maze.is_near(corner, passage + passage / 2)))
    };
    for (_, region) in pieces(&walls).filter(|(piece, _)| !is_maze(*piece)) {
        walls.set(&region, false);
    }
    Some((walls, maze))
}
