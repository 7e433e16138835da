//! Lengthens a corridor by rule, to about two cells in three.
//!
//! The longest corridors run in diagonal staircases. A *lane* holds two of them: the loop round a
//! diagonal line of walls. Lanes lie side by side, and each loop that fits among the corridor and the
//! locked cells is spliced into the corridor.

use super::Edit;
use super::refill::Corridor;
use super::window::{FRAME, MAX_SIDE, Rows, Window};
use crate::Rng;
use crate::maze::{Cell, Grid};

/// The columns from one lane to the next: two staircases of two, each with a wall.
pub(super) const PERIOD: u32 = 6;

/// A loop needs a neighbour that is in the corridor already, so the lanes are swept to and fro.
const MOST_SWEEPS: u32 = 6;

/// The side of the windows in which a splice is first sought. Larger ones take longer.
const SPLICE_SIDE: u32 = 5;

/// Where the lanes lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lanes {
    /// Whether they run down to the right, and not down to the left.
    pub(super) is_rightward: bool,
    /// Less than [`PERIOD`].
    pub(super) offset: u32,
}

/// A corridor that is being lengthened.
struct Site<'a> {
    grid: &'a mut Grid,
    ends: [Cell; 2],
    locked: &'a Grid,
    rng: &'a Rng,
}

impl Lanes {
    /// Draws the walls between the staircases, with a gap at alternate ends.
    pub(super) fn draw_walls(self, grid: &mut Grid) {
        for number in (self.offset % 3..grid.width() + grid.height() - 1).step_by(3) {
            let line = self.diagonal(number, grid);
            let walls =
                if number % PERIOD == self.offset { &line[1..] } else { &line[..line.len() - 1] };
            walls.iter().for_each(|&cell| grid.close_run(cell, 1));
        }
    }

    /// The cells of a diagonal, from the top. Diagonal 0 is a top corner.
    fn diagonal(self, number: u32, grid: &Grid) -> Vec<Cell> {
        let last = grid.width() - 1;
        let column = |y| if self.is_rightward { last - (number - y) } else { number - y };
        let rows = number.saturating_sub(last)..=number.min(grid.height() - 1);
        rows.map(|y| Cell::new(column(y), y)).collect()
    }

    /// Fills the room round the corridor in `grid`, and changes no cell that is open in `locked`.
    pub(super) fn fill(self, grid: &mut Grid, ends: [Cell; 2], locked: &Grid, rng: &Rng) {
        let diagonals = self.offset..grid.width() + grid.height() - 1;
        let mut lanes: Vec<u32> = diagonals.step_by(PERIOD as usize).collect();
        let mut site = Site { grid, ends, locked, rng };
        for _ in 0..MOST_SWEEPS {
            let mut has_grown = false;
            for &lane in &lanes {
                let line = self.diagonal(lane, site.grid);
                // The first and the last cell are on the border.
                let mut rest = line.get(1..line.len() - 1).unwrap_or_default();
                while !rest.is_empty() {
                    let length = rest.iter().take_while(|&&cell| site.has_room(cell)).count();
                    has_grown |= length > 0 && site.add_loop(&rest[..length]);
                    rest = &rest[rest.len().min(length + 1)..];
                }
            }
            if !has_grown {
                break;
            }
            lanes.reverse();
        }
    }
}

/// The 3 × 3 cells round `centre`, which is not on the border.
fn round(centre: Cell) -> Window {
    Window { corner: Cell::new(centre.x - 1, centre.y - 1), width: 3, height: 3 }
}

impl Site<'_> {
    /// Whether the cells round `centre` are free, and beside nothing that is open.
    fn has_room(&self, centre: Cell) -> bool {
        let window = round(centre);
        let (open, inside) = (window.read(self.grid), window.inside());
        (open[0] | open[4]) & inside | open[1] | open[2] | open[3] == 0
            && window.read(self.locked)[1..4].iter().all(|row| row & inside == 0)
    }

    /// Draws the loop round the walls of `line` and splices it in, or else leaves no trace.
    fn add_loop(&mut self, line: &[Cell]) -> bool {
        self.cover(line, Grid::open_run);
        line.iter().for_each(|&centre| self.grid.close_run(centre, 1));
        // A splice costs least at a turn. Failing that, any place along the sides will do.
        let turns = [line[0], line[line.len() - 1]];
        let at_turns =
            [0, 2, 4].into_iter().flat_map(|steps| turns.map(|turn| (turn, SPLICE_SIDE, steps)));
        let along = line.iter().step_by(2).map(|&centre| (centre, MAX_SIDE, 6));
        let splice = (at_turns.chain(along))
            .find_map(|(centre, side, steps)| self.splice_near(centre, side, steps, line));
        match splice {
            Some(edit) => edit.apply(self.grid),
            None => self.cover(line, Grid::close_run),
        }
        splice.is_some()
    }

    /// Opens or closes the 3 × 3 cells round each of `line`.
    fn cover(&mut self, line: &[Cell], set: fn(&mut Grid, Cell, u64)) {
        for Cell { x, y } in line {
            (y - 1..=y + 1).for_each(|y| set(self.grid, Cell::new(x - 1, y), 0b111));
        }
    }

    /// A splice of the loop round `line` that loses no more than `steps`, in a square window with this
    /// `side` that reaches `centre`.
    fn splice_near(&self, centre: Cell, side: u32, steps: u32, line: &[Cell]) -> Option<Edit> {
        let corridor = Corridor { grid: self.grid, ends: self.ends, locked: self.locked };
        let spans = |at: u32, all: u32| {
            let length = side.min(all);
            (at.saturating_sub(length)..=(at + 1).min(all - length))
                .map(move |first| (first, length))
        };
        let mut windows = spans(centre.y, self.grid.height()).flat_map(|(y, height)| {
            let window = move |(x, width)| Window { corner: Cell::new(x, y), width, height };
            spans(centre.x, self.grid.width()).map(window)
        });
        windows.find_map(|window| {
            let (open, ring) = (window.read(self.grid), covered(window, line));
            let holds = |cells: &dyn Fn(usize) -> u32| {
                (1..=window.height as usize).any(|y| open[y] & window.inside() & cells(y) != 0)
            };
            // Ties are broken alike each time, so that the splices along an edge repeat.
            (holds(&|y| ring[y]) && holds(&|y| !ring[y]))
                .then(|| corridor.splice(window, &ring, steps, &mut self.rng.clone()))?
        })
    }
}

/// The cells of `window` and its ring that are in or beside `line`.
fn covered(window: Window, line: &[Cell]) -> Rows {
    let mut rows = [0; FRAME];
    let near =
        line.iter().skip(window.corner.y.saturating_sub(line[0].y + 2) as usize).take(FRAME + 2);
    for centre in near {
        // The 3 × 3 cells begin at the same place in the frame as their centre is from the corner.
        let [x, y] = [(centre.x, window.corner.x), (centre.y, window.corner.y)]
            .map(|(at, corner)| at as i32 - corner as i32);
        let bits = if (-2..FRAME as i32).contains(&x) { 0b111 << (x + 2) >> 2 & 0xff } else { 0 };
        (y..y + 3).filter(|y| (0..FRAME as i32).contains(y)).for_each(|y| rows[y as usize] |= bits);
    }
    rows
}
