//! Lengthens a large corridor piece by piece.
//!
//! The corridor is cut into *patches*, with a line of unchanging cells between them. A patch keeps
//! its ways in and out joined as they are, so the patches can be searched side by side. Those that
//! are alike, as along the edge of a maze built by rule, are searched once.

use std::collections::HashMap;
use std::ops::Range;

use rand::RngExt;

use super::Edit;
use super::lanes::PERIOD;
use super::refill::Corridor;
use super::window::ringed_rows;
use crate::local::{Sense, Trial};
use crate::maze::bits::window;
use crate::maze::{Cell, Grid, MazeError};
use crate::search::parts::StateHasher;
use crate::{LocalSearchProblem, Rng};

/// From one cut to the next. Being whole lanes, it makes the patches along an edge alike.
const PITCH: u32 = 6 * PERIOD;

/// The longest side that is left uncut. With its frame, a row of a patch fits in a word.
const LONGEST_SIDE: u32 = 62;

/// A rectangle of a corridor in a frame one cell wide, as the problem of opening the most cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    grid: Grid,
    locked: Grid,
    /// An end that is elsewhere is outside the grid.
    ends: [Cell; 2],
}

/// A patch, and the first cell inside its frame at each place where it lies.
pub(super) type Placed = (Patch, Vec<Cell>);

impl Patch {
    /// The patches that could be improved, when `corridor` is cut at a random offset.
    pub(super) fn cut(corridor: Corridor<'_>, rng: &mut Rng) -> Result<Vec<Placed>, MazeError> {
        let sides = [corridor.grid.width(), corridor.grid.height()];
        let [columns, rows] = sides.map(|side| spans(side, rng));
        let (mut placed, mut numbers) = (Vec::new(), HashMap::with_hasher(StateHasher));
        for (x, y) in rows.iter().flat_map(|y| columns.iter().map(move |x| (x, y))) {
            let inside = |end: Cell| match x.contains(&end.x) && y.contains(&end.y) {
                true => Cell::new(end.x - x.start + 1, end.y - y.start + 1),
                false => Cell::new(u32::MAX, u32::MAX),
            };
            let (grid, locked) = (crop(corridor.grid, x, y)?, crop(corridor.locked, x, y)?);
            let patch = Self { grid, locked, ends: corridor.ends.map(inside) };
            if patch.waste() > 0 {
                let number = *numbers.entry(patch).or_insert_with_key(|patch| {
                    placed.push((patch.clone(), Vec::new()));
                    placed.len() - 1
                });
                placed[number].1.push(Cell::new(x.start, y.start));
            }
        }
        Ok(placed)
    }

    /// About the number of pairs of neighbouring walls, which is how much there is to work on.
    pub(super) fn waste(&self) -> u64 {
        let walls = |y| !row(&self.grid, y) & u64::MAX >> (64 - self.grid.width());
        let pairs =
            |y| (walls(y) & walls(y) >> 1).count_ones() + (walls(y) & walls(y - 1)).count_ones();
        (1..self.grid.height()).map(|y| u64::from(pairs(y))).sum()
    }

    /// Puts `improved`, a state of this patch, into `corridor` with its first inside cell at `place`.
    pub(super) fn paste(&self, improved: &Grid, place: Cell, corridor: &mut Grid) {
        for y in 1..self.grid.height() - 1 {
            let changed =
                (row(&self.grid, y) ^ row(improved, y)) & u64::MAX >> (64 - improved.width());
            corridor.flip_run(Cell::new(place.x, place.y + y - 1), changed >> 1);
        }
    }
}

/// The pieces of a side, with one cell between each and the next.
fn spans(side: u32, rng: &mut Rng) -> Vec<Range<u32>> {
    let first = if side <= LONGEST_SIDE { side } else { rng.random_range(0..PITCH) + PERIOD };
    let cuts = (first..side.saturating_sub(PERIOD)).step_by(PITCH as usize).chain([side]);
    cuts.scan(0, |start, cut| Some(std::mem::replace(start, cut + 1)..cut)).collect()
}

/// These columns and rows of `grid`, with the frame round them.
fn crop(grid: &Grid, x: &Range<u32>, y: &Range<u32>) -> Result<Grid, MazeError> {
    let (width, height) = (x.end - x.start, y.end - y.start);
    let mut cropped = Grid::walled(width + 2, height + 2)?;
    for (y, cells) in (0..).zip(ringed_rows(grid, Cell::new(x.start, y.start), width, height)) {
        cropped.open_run(Cell::new(0, y), cells);
    }
    Ok(cropped)
}

/// The 64 bits from the first cell of row `y` on.
fn row(grid: &Grid, y: u32) -> u64 {
    window(grid.words(), grid.layout().index(Cell::new(0, y)))
}

impl LocalSearchProblem for Patch {
    type State = Grid;
    type Move = Edit;
    type Score = i64;
    type Scratch = ();

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn initial(&self, _: &mut Rng) -> Grid {
        self.grid.clone()
    }

    #[inline]
    fn random_move(&self, grid: &Grid, (): &mut (), rng: &mut Rng) -> Option<Edit> {
        Some(Corridor { grid, ends: self.ends, locked: &self.locked }.refill(1, rng))
    }

    #[inline]
    fn apply(&self, grid: &mut Grid, edit: &Edit) -> Edit {
        edit.apply(grid);
        edit.undoing()
    }

    fn score(&self, grid: &Grid, (): &mut ()) -> Option<i64> {
        Some(grid.open_count() as i64)
    }

    #[inline]
    fn score_move(
        &self,
        _: &mut Grid,
        edit: &Edit,
        trial: Trial<'_, i64>,
        (): &mut (),
    ) -> Option<i64> {
        Some(trial.current() + i64::from(edit.gain.unwrap_or(0)))
    }
}
