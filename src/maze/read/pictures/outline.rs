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
    passage: u32,
    /// How far the square reaches from its centre.
    radius: u32,
    margin: u32,
    width: u32,
}

impl Sheet {
    fn new(grid: &Grid, passage: u32) -> Self {
        let radius = (2 * passage).min(grid.width().min(grid.height()) / 2);
        Self { passage, radius, margin: radius + 1, width: grid.width() + 2 * radius + 2 }
    }

    /// The middle of each stretch of `openings`, in reading order.
    fn gaps(self, openings: Mask) -> Vec<Cell> {
        let stretches = openings.regions(Touching::Corners);
        let mut gaps: Vec<_> = stretches.filter_map(|gap| middle(self.cells(&gap))).collect();
        gaps.sort_by_key(|gap| (gap.y, gap.x));
        // A speck may split one gap in two.
        gaps.dedup_by(|gap, last| last.manhattan(*gap) <= self.passage);
        gaps
    }

    /// Each joined piece of wall, with its bounds.
    fn pieces(self, grid: &Grid) -> impl Iterator<Item = (Bounds, Vec<u32>)> {
        let regions = self.mask(grid, |cell| !grid.is_open(cell)).regions(Touching::Corners);
        regions.filter_map(move |region| Some((Bounds::of(self.cells(&region))?, region)))
    }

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
        let Self { margin, width, .. } = self;
        region.iter().map(move |pixel| Cell::new(pixel % width - margin, pixel / width - margin))
    }
}

/// What an outer wall encloses.
struct Outline {
    /// The open pixels.
    inside: Mask,
    gaps: Vec<Cell>,
    bounds: Bounds,
}

impl Outline {
    /// The outline of the maze that the largest `pieces` of wall make up. `None` if it has no outer wall.
    fn trace(sheet: Sheet, grid: &Grid, pieces: &[Bounds], has_margin: bool) -> Option<Self> {
        let Sheet { passage, radius, .. } = sheet;
        let (walls, bounds) = maze_walls(sheet, grid, pieces)?;
        let free = !walls.clone().grown(radius as usize);
        let mut enclosed = free.clone();
        enclosed.take_region(0, Touching::Sides);
        let reached = free.merged(&enclosed, |is_free, is_enclosed| is_free && !is_enclosed);
        let shape = !reached.grown(radius as usize);
        let rim = shape.rim();

        // The square cannot enter a dent in the outer wall, but a dent is no way in.
        let open = sheet.mask(grid, |cell| grid.is_open(cell));
        let mut inside = open.merged(&shape, |is_open, is_in| is_open && is_in);
        let largest_dent = inside.count() / 10;
        for region in inside.clone().regions(Touching::Sides) {
            let opening = region.iter().filter(|&&pixel| rim.pixels[pixel as usize]).count();
            let shallow = passage as usize * opening.max(2 * passage as usize);
            if opening > 0 && region.len() < shallow.min(largest_dent) {
                inside.set(&region, false);
            }
        }
        // At the very edge of a picture, only a nearly whole wall is taken for an outer one.
        let most_open = rim.count() / if has_margin { 4 } else { 10 };
        let openings = rim.merged(&inside, |is_on_rim, is_open| is_on_rim && is_open);
        if openings.count() > most_open || 5 * inside.count() < shape.count() {
            return None;
        }
        // A sliver between the square's path and an uneven wall may pass for a gap, but it has no room.
        let near_walls = walls.grown(passage as usize / 5);
        let roomy =
            sheet.gaps(near_walls.merged(&openings, |is_near, is_open| is_open && !is_near));
        let gaps = if roomy.len() == 2 { roomy } else { sheet.gaps(openings) };
        // One hollow obstacle is no maze.
        let is_maze = gaps.len() >= 2 || bounds.longer_side() >= 3 * passage;
        is_maze.then_some(Self { inside, gaps, bounds })
    }

    /// As [`trace`](Self::trace). But if the largest piece has no gap, and a maze with two fills most of
    /// it, then it is a frame around the page.
    fn find(sheet: Sheet, grid: &Grid, has_margin: bool) -> Option<Self> {
        let mut pieces: Vec<_> = sheet.pieces(grid).map(|(bounds, _)| bounds).collect();
        pieces.sort_by_key(|piece| piece.shorter_side());
        let outline = Self::trace(sheet, grid, &pieces, has_margin);
        if sheet.passage <= 4 || outline.as_ref().is_some_and(|outline| !outline.gaps.is_empty()) {
            return outline;
        }
        let frame = pieces.pop()?;
        let framed = Self::trace(sheet, grid, &pieces, true).filter(|inner| {
            inner.gaps.len() == 2 && 5 * inner.bounds.shorter_side() >= 3 * frame.shorter_side()
        });
        framed.or(outline)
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
        let sheet = Sheet::new(grid, passage);
        let Some(Outline { inside, gaps, .. }) = Outline::find(sheet, grid, has_margin) else {
            return Ok(None);
        };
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
/// `pieces` has the largest last.
fn maze_walls(sheet: Sheet, grid: &Grid, pieces: &[Bounds]) -> Option<(Mask, Bounds)> {
    let largest = pieces.last()?.shorter_side();
    let large = pieces.iter().copied().filter(|piece| 4 * piece.shorter_side() >= largest);
    let maze = large.reduce(Bounds::joined)?;
    let is_maze = |piece: &Bounds| {
        // A straight stretch of the outer wall is thin, and may be just outside the rest.
        let is_long = piece.longer_side() >= maze.longer_side() / 4;
        let margin = if is_long { (sheet.passage + sheet.passage / 2).max(2) } else { 2 };
        piece.shorter_side() <= largest
            && maze.is_near(piece.first, margin)
            && maze.is_near(piece.last, margin)
    };
    let mut walls = sheet.mask(grid, |_| false);
    sheet
        .pieces(grid)
        .filter(|(piece, _)| is_maze(piece))
        .for_each(|(_, region)| walls.set(&region, true));
    Some((walls, maze))
}
