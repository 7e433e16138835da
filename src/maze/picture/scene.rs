//! A maze at one moment, and the colour of each of its pixels at any size.

use std::ops::Range;

use super::ink::{Ink, Mark};
use super::trace::Trace;
use crate::maze::bits::{is_set, window};
use crate::maze::{Cell, Grid, Maze};

/// The most rows and columns of cells that one pixel reads. Past that it reads the first of them,
/// so a frame costs no more than its pixels, however large the maze.
const SAMPLED_ROWS: u32 = 8;
const SAMPLED_COLUMNS: u32 = 64;

/// Everything that is drawn inside a panel's frame.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) grid: &'a Grid,
    /// The start and the goal, which a maze lacks while it is being carved.
    pub(super) ends: Option<(Cell, Cell)>,
    pub(super) trace: Option<&'a Trace>,
    pub(super) path: &'a [Cell],
}

impl<'a> Scene<'a> {
    pub(super) fn new(maze: &'a Maze, trace: Option<&'a Trace>, path: &'a [Cell]) -> Self {
        Self { grid: maze.grid(), ends: Some((maze.start(), maze.goal())), trace, path }
    }

    /// What lies in `cell` under the path and the ends.
    #[inline]
    pub(super) fn ground(&self, cell: Cell) -> Mark {
        let index = self.grid.layout().index(cell);
        let has = |set: &Grid| usize::from(is_set(set.words(), index));
        // A table, not a `match`: on a random maze, branches would often be mispredicted.
        let search =
            self.trace.map_or(0, |trace| has(&trace.discovered) + 2 * has(&trace.expanded));
        [Mark::Wall, Mark::Open, Mark::Fringe, Mark::Expanded, Mark::Expanded]
            [has(self.grid) * (1 + search)]
    }

    /// Paints the ground, stretched or shrunk to fill `rows`, each of `width` inks.
    pub(super) fn paint<'p>(&self, width: u32, rows: impl ExactSizeIterator<Item = &'p mut [u8]>) {
        let height = rows.len() as u32;
        let is_shrunk = width < self.grid.width() || height < self.grid.height();
        let columns: Vec<_> =
            (0..width).map(|x| covered(x, width, self.grid.width(), SAMPLED_COLUMNS)).collect();
        let range = self.grid.has_costs().then(|| self.grid.cost_range());
        let mut above: Option<(Range<u32>, &[u8])> = None;
        for (y, pixels) in (0..).zip(rows) {
            let ys = covered(y, height, self.grid.height(), SAMPLED_ROWS);
            match above {
                Some((same, above)) if same == ys => pixels.copy_from_slice(above),
                _ if is_shrunk => (pixels.iter_mut().zip(&columns))
                    .for_each(|(pixel, xs)| *pixel = self.blend(xs, ys.clone()).0),
                _ => (pixels.iter_mut().zip(&columns)).for_each(|(pixel, xs)| {
                    let cell = Cell::new(xs.start, ys.start);
                    *pixel = match range {
                        Some(range) => {
                            Ink::shaded(self.ground(cell), self.grid.cost(cell).unwrap_or(1), range)
                        }
                        None => self.ground(cell).ink(),
                    }
                    .0
                }),
            }
            above = Some((ys, pixels));
        }
    }

    #[inline]
    fn blend(&self, xs: &Range<u32>, ys: Range<u32>) -> Ink {
        let (mask, cells) = (u64::MAX >> (64 - xs.len()), (xs.len() * ys.len()) as u32);
        let (mut open, mut expanded, mut fringe) = (0, 0, 0);
        for y in ys {
            let index = self.grid.layout().index(Cell::new(xs.start, y));
            let run = |set: &Grid| window(set.words(), index) & mask;
            open += run(self.grid).count_ones();
            if let Some(trace) = self.trace {
                expanded += run(&trace.expanded).count_ones();
                fringe += (run(&trace.discovered) & !run(&trace.expanded)).count_ones();
            }
        }
        Ink::blend(cells, open, expanded, fringe)
    }
}

/// `value × numerator / denominator`, rounded down.
#[inline]
pub(super) fn scale(value: u32, numerator: u32, denominator: u32) -> u32 {
    (u64::from(value) * u64::from(numerator) / u64::from(denominator)) as u32
}

/// The cells under one of `pixels` that span `cells`: at least one, and at most `limit`.
fn covered(pixel: u32, pixels: u32, cells: u32, limit: u32) -> Range<u32> {
    let first = scale(pixel, cells, pixels);
    first..scale(pixel + 1, cells, pixels).clamp(first + 1, first + limit)
}
