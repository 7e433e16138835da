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
use super::strands::{Strands, places};
use super::window::{FRAME, Rows, Window, row_waste};
use crate::Rng;
use crate::maze::{Cell, Grid};

/// The waste that shortens a corridor by two steps, the least that it can change by.
const WASTE_OF_TWO_STEPS: u32 = 6;

/// A filling may join the strands in another order, but checking that walks the whole corridor. In a
/// grid of more cells than this it is allowed less often, so that a step takes no longer.
const REJOINED_CELLS: u32 = 1_000;

/// A corridor, or the part of one that lies in a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Corridor<'a> {
    pub(super) grid: &'a Grid,
    /// The start and the goal, which may be outside the grid.
    pub(super) ends: [Cell; 2],
    /// Its open cells are those that may not change, among them the ends.
    pub(super) locked: &'a Grid,
}

/// How a filling may join the strands that enter its window.
#[derive(Clone, Copy)]
enum Joins {
    /// As they are joined now.
    Same,
    /// In any way that leads from end to end as before, and leaves no loop.
    EndToEnd,
    /// One strand of the loop at these places trades partners with one of the corridor.
    Crossed(u128),
}

impl Corridor<'_> {
    /// The longest filling of a random window other than the present one, with ties broken at random;
    /// or no change, if all are over two steps shorter. It keeps `margin` cells from the grid's edge.
    #[inline]
    pub(super) fn refill(self, margin: u32, rng: &mut Rng) -> Edit {
        let cells = self.grid.width() * self.grid.height();
        let rejoins = cells <= REJOINED_CELLS || rng.random_ratio(REJOINED_CELLS, cells);
        let joins = if rejoins { Joins::EndToEnd } else { Joins::Same };
        self.best_filling(Window::promising(self.grid, margin, rng), joins, WASTE_OF_TWO_STEPS, rng)
    }

    /// The longest filling of `window` that makes the loop within the cells `ring` part of the
    /// corridor, if one loses no more than `steps`.
    pub(super) fn splice(
        self,
        window: Window,
        ring: &Rows,
        steps: u32,
        rng: &mut Rng,
    ) -> Option<Edit> {
        // A loop that lies wholly in the window has no strand to trade.
        Strands::new(window, &window.read(self.grid), &self.ends_in(window))?;
        let allowed = WASTE_OF_TWO_STEPS * steps / 2;
        let edit = self.best_filling(window, Joins::Crossed(places(ring)), allowed, rng);
        edit.gain.map(|_| edit)
    }

    fn ends_in(self, window: Window) -> Rows {
        let mut ends = [0; FRAME];
        for end in self.ends.into_iter().filter(|&end| window.contains(end)) {
            let place = usize::from(window.place(end));
            ends[place / FRAME] |= 1 << (place % FRAME);
        }
        ends
    }

    fn best_filling(self, window: Window, joins: Joins, allowed: u32, rng: &mut Rng) -> Edit {
        let mut edit = Edit::at(window.corner);
        let (height, inside) = (window.height as usize, window.inside());
        let (old, locked) = (window.read(self.grid), window.read(self.locked));
        if old[1..=height].iter().all(|row| row & inside == 0) {
            return edit;
        }
        let mut fixed = [0; FRAME];
        // A cell beside an open cell of the ring is fixed, or that one would gain or lose a neighbour.
        (fixed[1], fixed[height + 1]) = (old[0], u32::MAX);
        fixed[height] |= old[height + 1];
        for y in 1..=height {
            let ring = old[y] & !inside;
            fixed[y] |= !inside | ring << 1 | ring >> 1 | locked[y];
        }
        let waste = window.waste(&old);
        let mut search = Fillings {
            window,
            corridor: self.grid,
            rng,
            joins,
            inside,
            old,
            fixed,
            ends: self.ends_in(window),
            rows: old,
            best: old,
            most_waste: waste + allowed,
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
    corridor: &'a Grid,
    rng: &'a mut Rng,
    joins: Joins,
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
        let window = self.window;
        let strands = self.strands.get_or_insert_with(|| {
            Strands::new(window, &self.old, &self.ends).expect("a corridor has no loop")
        });
        let Some(pairing) = strands.pair_inside(&self.rows) else { return };
        let is_same = pairing == strands.old;
        let is_allowed = match self.joins {
            Joins::Same => is_same,
            Joins::EndToEnd => is_same || strands.leads_as_before(&pairing, window, self.corridor),
            Joins::Crossed(ring) => strands.crosses(&pairing, ring),
        };
        if !is_allowed {
            return;
        }
        self.ties = if waste < self.most_waste { 1 } else { self.ties + 1 };
        self.most_waste = waste;
        if self.rng.random_range(0..self.ties) == 0 {
            self.best = self.rows;
        }
    }
}
