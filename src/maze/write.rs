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
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, mut piece) = (self.grid(), [0; PIECE]);
        let is_shared = self.start() == self.goal() && (grid.width(), grid.height()) != (1, 1);
        let marks = [(self.goal(), b'G'), (self.start(), if is_shared { b'&' } else { b'S' })];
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
