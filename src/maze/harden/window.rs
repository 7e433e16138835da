//! Redoes a small window of a corridor exactly.
//!
//! A *corridor* is a maze whose open cells are one path from start to goal that never touches
//! itself. Every cell of it has two open neighbours, and each end has one. So two rows of a window
//! settle the next row under each open cell, and only the cells under walls are a choice. That
//! leaves few enough fillings of a 7 × 7 window to try them all, row by row.
//!
//! Counting the edges of the window shows that three times its open cells, plus its pairs of
//! neighbouring walls, is the same for every filling. Those pairs, the *waste*, only grow as rows
//! are added, so a filling that cannot win is dropped early.

use rand::RngExt;

use super::Edit;
use crate::Rng;
use crate::maze::grid::window;
use crate::maze::{Cell, Direction, Grid, Maze};

/// The longest side of a window.
pub(super) const MAX_SIDE: u32 = 7;

/// The side of a window with the *ring* of cells around it. A *place* in it is `y * FRAME + x`.
const FRAME: usize = MAX_SIDE as usize + 2;

/// A bit for each cell of a window and its ring, by rows.
type Rows = [u32; FRAME];

/// For each *port*, where the corridor crosses the ring or ends, the port at the other end of its strand.
type Pairing = [u8; FRAME * FRAME];

/// In a [`Pairing`] of the strands outside the window: this one leads to the start or the goal.
const END: u8 = u8::MAX;

/// The waste that shortens a corridor by two steps, the least that it can change by.
const WASTE_OF_TWO_STEPS: u32 = 6;

/// A rectangle inside a maze, at most [`MAX_SIDE`] each way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) corner: Cell,
    pub(super) width: u32,
    pub(super) height: u32,
}

/// What a new filling may do besides keeping the corridor's length and the order of its strands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Freedom {
    /// Whether it may be two steps shorter.
    pub(super) shortens: bool,
    /// Whether it may join the strands in another order. Checking that walks the whole corridor.
    pub(super) rejoins: bool,
}

impl Window {
    /// The longest filling other than the present one, with ties broken at random. It changes no
    /// cell that is open in `locked`, which must hold both ends and no other cell of the corridor.
    pub(super) fn best_refill(
        self,
        corridor: &Maze,
        locked: &Grid,
        freedom: Freedom,
        rng: &mut Rng,
    ) -> Edit {
        let mut edit = Edit::at(self.corner);
        let (height, inside) = (self.height as usize, ((1 << self.width) - 1) << 1);
        let (old, locked) = (self.read(corridor.grid()), self.read(locked));
        let (mut ends, mut fixed, mut waste) = ([0; FRAME], [0; FRAME], 0);
        // A cell beside the corridor's part in the ring keeps that part's count of neighbours.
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
        let mut search = Fillings {
            window: self,
            corridor,
            rng,
            rejoins: freedom.rejoins,
            inside,
            old,
            fixed,
            ends,
            rows: old,
            best: old,
            most_waste: waste + u32::from(freedom.shortens) * WASTE_OF_TWO_STEPS,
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

    fn read(self, grid: &Grid) -> Rows {
        let layout = grid.layout();
        let first = layout.spot(self.corner).wrapping_add(layout.offset((-1, -1)));
        let mut rows = [0; FRAME];
        for (y, row) in (0..self.height + 2).zip(&mut rows) {
            let cells = window(grid.words(), first + y * layout.stride);
            *row = cells as u32 & ((4 << self.width) - 1);
        }
        rows
    }

    fn cell(self, place: usize) -> Cell {
        let [x, y] = [place % FRAME, place / FRAME].map(|offset| offset as u32);
        Cell::new((self.corner.x + x).wrapping_sub(1), (self.corner.y + y).wrapping_sub(1))
    }

    fn place(self, cell: Cell) -> u8 {
        ((cell.y + 1 - self.corner.y) * FRAME as u32 + cell.x + 1 - self.corner.x) as u8
    }

    fn contains(self, cell: Cell) -> bool {
        cell.x.wrapping_sub(self.corner.x) < self.width
            && cell.y.wrapping_sub(self.corner.y) < self.height
    }
}

/// The enumeration of a window's fillings.
struct Fillings<'a> {
    window: Window,
    corridor: &'a Maze,
    rng: &'a mut Rng,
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
        // An end counts as its own second neighbour. An open cell with one so far needs the cell below.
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

/// How the corridor passes through a window. Sets of places have a bit for each.
struct Strands {
    inside: u128,
    ports: u128,
    old: Pairing,
    outside: Option<Pairing>,
}

impl Strands {
    fn new(window: Window, inside_row: u32, old: &Rows, ends: &Rows) -> Self {
        let inside: u128 =
            (1..=window.height as usize).map(|y| u128::from(inside_row) << (y * FRAME)).sum();
        let open = places(old);
        let ports = open & !inside & beside(open & inside) | places(ends);
        let mut strands = Self { inside, ports, old: [0; _], outside: None };
        strands.old = strands.pair_inside(old).expect("a corridor has no loop");
        strands
    }

    /// How `rows` joins the ports, or `None` if it holds a loop.
    fn pair_inside(&self, rows: &Rows) -> Option<Pairing> {
        let mut pairing = [0; _];
        let mut left = places(rows) & self.inside | self.ports;
        while left & self.ports != 0 {
            let from = (left & self.ports).trailing_zeros();
            left ^= 1 << from;
            // Two ports in the ring may be neighbours, so a strand's first step is inwards.
            let ways = if self.inside >> from & 1 == 0 { self.inside } else { u128::MAX };
            let mut at = beside(1 << from) & left & ways;
            while at & self.ports == 0 {
                left ^= at;
                at = beside(at) & left;
            }
            left ^= at;
            let to = at.trailing_zeros();
            (pairing[from as usize], pairing[to as usize]) = (to as u8, from as u8);
        }
        (left == 0).then_some(pairing)
    }

    /// Whether strands joined inside by `pairing`, and outside as they are, make a single path.
    fn is_one_path(&mut self, pairing: &Pairing, window: Window, corridor: &Maze) -> bool {
        let ports = self.ports;
        let outside = self.outside.get_or_insert_with(|| pair_outside(ports, window, corridor));
        let mut port = bits(ports).find(|&port| outside[port] == END).unwrap_or_default();
        let mut passed = 2;
        while let next = outside[usize::from(pairing[port])]
            && next != END
        {
            (port, passed) = (next.into(), passed + 2);
        }
        passed == ports.count_ones()
    }
}

/// How the corridor outside `window` joins the `ports`.
fn pair_outside(mut ports: u128, window: Window, corridor: &Maze) -> Pairing {
    let mut pairing = [END; _];
    while ports != 0 {
        let port = ports.trailing_zeros() as usize;
        ports ^= 1 << port;
        let mut at = window.cell(port);
        if window.contains(at) {
            continue;
        }
        let neighbours = |cell| Direction::ALL.into_iter().map(move |way| way.step(cell));
        let mut behind = neighbours(at).find(|&cell| window.contains(cell));
        while let Some(next) =
            neighbours(at).find(|&cell| corridor.grid().is_open(cell) & (Some(cell) != behind))
        {
            if window.contains(next) {
                let other = window.place(at);
                (pairing[port], pairing[usize::from(other)]) = (other, port as u8);
                ports ^= 1 << other;
                break;
            }
            (behind, at) = (Some(at), next);
        }
    }
    pairing
}

/// The pairs of neighbouring walls within `row`, and between it and the row `above`.
#[inline]
fn row_waste(above: u32, row: u32, inside: u32) -> u32 {
    ((!above & !row & inside) << 16 | !row & !(row >> 1) & (inside | 1)).count_ones()
}

fn places(rows: &Rows) -> u128 {
    rows.iter().rev().fold(0, |places, &row| places << FRAME | u128::from(row))
}

/// The neighbours of `places`. Those of a place in the ring may wrap, but only to the ring.
#[inline]
fn beside(places: u128) -> u128 {
    places << 1 | places >> 1 | places << FRAME | places >> FRAME
}

/// The positions of the set bits.
fn bits(set: u128) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
