//! Writing a maze as text.

use std::fmt;

use super::bits::window;
use super::{Cell, Maze};

/// The text of each run of eight cells, by their bits.
static RUNS: [[u8; 8]; 256] = {
    let (mut runs, mut index) = ([[b'#'; 8]; 256], 0);
    while index < 256 * 8 {
        if (index / 8) >> (index % 8) & 1 == 1 {
            runs[index / 8][index % 8] = b'.';
        }
        index += 1;
    }
    runs
};

/// The cells that are written at once.
const PIECE: usize = 4096;

/// Maze text: a line for each row, with `#` wall, `.` open, `S` start and `G` goal. Where the start
/// is the goal it is `&`, or `S` in a maze of one cell.
///
/// A cell that costs more than 1 is its cost. If an end does, or any cell costs more than 9, commas
/// separate the cells, and an end's cost follows its mark.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.grid().has_costs() {
            return write_costs(self, f);
        }
        let (grid, mut piece) = (self.grid(), [0; PIECE]);
        let marks = self.end_marks();
        for y in 0..grid.height() {
            for x in (0..grid.width()).step_by(PIECE) {
                let count = PIECE.min((grid.width() - x) as usize);
                let indices = (grid.layout().index(Cell::new(x, y))..).step_by(8);
                for (run, index) in
                    piece[..count.next_multiple_of(8)].chunks_exact_mut(8).zip(indices)
                {
                    run.copy_from_slice(&RUNS[usize::from(window(grid.words(), index) as u8)]);
                }
                for (end, mark) in marks.into_iter().filter(|(end, _)| end.y == y) {
                    if let Some(byte) = piece.get_mut(end.x.wrapping_sub(x) as usize) {
                        *byte = mark;
                    }
                }
                f.write_str(str::from_utf8(&piece[..count]).map_err(|_| fmt::Error)?)?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}

impl Maze {
    /// The goal and the start, each with its letter. Where they fall together, the start's counts.
    pub(super) fn end_marks(&self) -> [(Cell, u8); 2] {
        let is_shared =
            self.start() == self.goal() && (self.grid.width(), self.grid.height()) != (1, 1);
        [(self.goal(), b'G'), (self.start(), if is_shared { b'&' } else { b'S' })]
    }
}

fn write_costs(maze: &Maze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (grid, marks) = (maze.grid(), maze.end_marks());
    let is_table =
        grid.cost_range().1 > 9 || marks.iter().any(|&(end, _)| grid.cost(end) > Some(1));
    for cell in grid.cells() {
        let mark = marks.iter().rfind(|(end, _)| *end == cell).map(|&(_, mark)| char::from(mark));
        match (mark, grid.cost(cell)) {
            (_, None) => f.write_str("#"),
            (mark, Some(1)) => write!(f, "{}", mark.unwrap_or('.')),
            (Some(mark), Some(cost)) => write!(f, "{mark}{cost}"),
            (None, Some(cost)) => write!(f, "{cost}"),
        }?;
        // Without its comma, a table of one column would look like rows of digits.
        let is_last = cell.x + 1 == grid.width();
        f.write_str(if is_table && (!is_last || cell.x == 0) { "," } else { "" })?;
        f.write_str(if is_last { "\n" } else { "" })?;
    }
    Ok(())
}
