//! Redoes a small window of a corridor exactly.
//!
//! A *corridor* is a maze whose open cells are one path from start to goal that never touches
//! itself. Every cell of it has two open neighbours, and each end has one. So two rows of a window
//! settle the next row under each open cell, and only the cells under walls are a choice. That
//! leaves few enough fillings of a 6 × 6 window to try them all, row by row.
//!
//! Counting the edges of the window shows that three times its open cells, plus its pairs of
//! neighbouring walls, is the same for every filling. Those pairs, the *waste*, only grow as rows
//! are added, so a filling that cannot win is dropped early.

use rand::RngExt;

use super::Edit;
use super::strands::Strands;
use super::window::{FRAME, Rows, Window};
use crate::Rng;
use crate::maze::{Grid, Maze};

/// The waste that shortens a corridor by two steps, the least that it can change by.
const WASTE_OF_TWO_STEPS: u32 = 6;

/// A filling may join the strands in another order, but checking that walks the whole corridor. In a
/// maze of more cells than this it is allowed less often, so that a step takes no longer.
const REJOINED_CELLS: u32 = 10_000;

impl Window {
    /// The longest filling other than the present one, with ties broken at random; or no change, if
    /// all are over two steps shorter. It changes no cell that is open in `locked`, which
    /// must hold both ends and no other cell of the corridor.
    pub(super) fn best_refill(self, corridor: &Maze, locked: &Grid, rng: &mut Rng) -> Edit {
        let mut edit = Edit::at(self.corner);
        let (height, inside) = (self.height as usize, ((1 << self.width) - 1) << 1);
        let (old, locked) = (self.read(corridor.grid()), self.read(locked));
        let (mut ends, mut fixed, mut waste) = ([0; FRAME], [0; FRAME], 0);
        // A cell beside an open cell of the ring is fixed, or that one would gain or lose a neighbour.
        (fixed[1], fixed[height + 1]) = (old[0], u32::MAX);
        fixed[height] |= old[height + 1];
        for y in 1..=height {
            let ring = old[y] & !inside;
            fixed[y] |= !inside | ring << 1 | ring >> 1 | locked[y];
            ends[y] = old[y] & locked[y] & inside;
            waste += row_waste(old[y - 1], old[y], inside);
        }
        if old[1..=height].iter().all(|row| row & inside == 0) {
            return edit;
        }
        waste += (!old[height] & !old[height + 1] & inside).count_ones();
        let cells = corridor.grid().width() * corridor.grid().height();
        let rejoins = cells <= REJOINED_CELLS || rng.random_ratio(REJOINED_CELLS, cells);
        let mut search = Fillings {
            window: self,
            corridor,
            rng,
            rejoins,
            inside,
            old,
            fixed,
            ends,
            rows: old,
            best: old,
            most_waste: waste + WASTE_OF_TWO_STEPS,
            ties: 0,
            strands: None,
        };
        search.fill(1, 0);
        if search.ties > 0 {
            (1..=height).for_each(|y| edit.set_row(y - 1, (old[y] ^ search.best[y]) >> 1));
            edit.gain = Some((waste as i32 - search.most_waste as i32) / 3);
        }
        edit
    }
}

/// The enumeration of a window's fillings.
struct Fillings<'a> {
    window: Window,
    corridor: &'a Maze,
    rng: &'a mut Rng,
    /// Whether the strands may be joined in another order.
    rejoins: bool,
    /// The bits of a row that are not in the ring.
    inside: u32,
    old: Rows,
    fixed: Rows,
    ends: Rows,
    rows: Rows,
    best: Rows,
    /// The waste of `best`, or before there is one, the most allowed.
    most_waste: u32,
    /// The fillings found with that much waste.
    ties: u32,
    /// Traced when the first filling is complete; many windows have none.
    strands: Option<Strands>,
}

impl Fillings<'_> {
    /// Tries every way to fill the rows from `y` down, those above having wasted `waste`.
    fn fill(&mut self, y: usize, waste: u32) {
        let (inside, above) = (self.inside, self.rows[y - 1]);
        // Every open cell needs two open neighbours, and an end counts as one of its own. So an open
        // cell in the row above that has only one so far needs the cell below it.
        let (settled, needed) = match y {
            1 => (0, 0),
            _ => (above & inside, above << 1 ^ above >> 1 ^ self.rows[y - 2] ^ self.ends[y - 1]),
        };
        if (needed ^ self.old[y]) & settled & self.fixed[y] != 0 {
            return;
        }
        if y > self.window.height as usize {
            return self.consider(waste + (!above & !self.old[y] & inside).count_ones());
        }
        let given = needed & settled | self.old[y] & self.fixed[y];
        let (free, end) = (!settled & !self.fixed[y], self.ends[y]);
        let mut chosen = free;
        loop {
            let row = given | chosen;
            let (left, right) = (row << 1, row >> 1);
            let has_three = left & right & (above | end) | (left | right) & above & end;
            let has_none = !(left | right | above | end);
            if row & inside & (has_three | has_none) == 0 {
                let waste = waste + row_waste(above, row, inside);
                if waste <= self.most_waste {
                    self.rows[y] = row;
                    self.fill(y + 1, waste);
                }
            }
            if chosen == 0 {
                return;
            }
            chosen = (chosen - 1) & free;
        }
    }

    /// Keeps the complete filling in `rows` if it is among the best, and leaves one corridor.
    fn consider(&mut self, waste: u32) {
        if waste > self.most_waste || self.rows == self.old {
            return;
        }
        let (window, inside) = (self.window, self.inside);
        let strands =
            self.strands.get_or_insert_with(|| Strands::new(window, inside, &self.old, &self.ends));
        let Some(pairing) = strands.pair_inside(&self.rows) else { return };
        if pairing != strands.old
            && !(self.rejoins && strands.is_one_path(&pairing, window, self.corridor))
        {
            return;
        }
        self.ties = if waste < self.most_waste { 1 } else { self.ties + 1 };
        self.most_waste = waste;
        if self.rng.random_range(0..self.ties) == 0 {
            self.best = self.rows;
        }
    }
}

/// The pairs of neighbouring walls within `row`, and between it and the row `above`.
#[inline]
fn row_waste(above: u32, row: u32, inside: u32) -> u32 {
    ((!above & !row & inside) << 16 | !row & !(row >> 1) & (inside | 1)).count_ones()
}
