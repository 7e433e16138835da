//! A panel as text, for a terminal or a file.

use std::io::Write;

use super::trace::insert;
use super::{Mark, Panel, PictureError};
use crate::maze::{Cell, Grid};

/// How a panel is written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextStyle {
    /// A character to a cell: `#` wall, `.` open, `S` start, `G` goal, `*` path, `o` expanded and
    /// `+` fringe.
    Plain,
    /// Two columns of ANSI colour to a cell, which makes it square.
    Color,
    /// A column and half a line of ANSI colour to a cell.
    CompactColor,
}

const RESET: &str = "\x1b[0m";

impl Mark {
    fn letter(self) -> u8 {
        b".o+*#SG"[self as usize]
    }

    /// The nearest of the 256 colours that nearly every terminal has.
    fn ansi(self) -> u8 {
        [231, 153, 208, 93, 235, 196, 34][self as usize]
    }
}

impl Panel<'_> {
    /// Writes the cells, without the label or their costs, a line at a time.
    ///
    /// # Errors
    ///
    /// If memory runs out or the writer fails.
    pub fn write_text(&self, mut writer: impl Write, style: TextStyle) -> Result<(), PictureError> {
        let (scene, maze) = (self.scene(), self.maze());
        let (width, height) = (maze.grid().width(), maze.grid().height());
        let mut path = Grid::walled(width, height)?;
        scene.path.iter().for_each(|&cell| insert(&mut path, cell));
        let mark = |x, y| match Cell::new(x, y) {
            cell if cell == maze.start() => Mark::Start,
            cell if cell == maze.goal() => Mark::Goal,
            cell if path.is_open(cell) => Mark::Path,
            cell => scene.ground(cell),
        };
        let [_, (_, start_letter)] = maze.end_marks();
        let rows_to_a_line = if style == TextStyle::CompactColor { 2 } else { 1 };
        for y in (0..height).step_by(rows_to_a_line) {
            let mut previous = None;
            for x in 0..width {
                let here = mark(x, y);
                let below = (rows_to_a_line == 2 && y + 1 < height).then(|| mark(x, y + 1));
                let is_new = previous.replace((here, below)) != Some((here, below));
                match style {
                    TextStyle::Plain if here == Mark::Start => writer.write_all(&[start_letter])?,
                    TextStyle::Plain => writer.write_all(&[here.letter()])?,
                    TextStyle::Color if is_new => write!(writer, "{}", swatch(here))?,
                    TextStyle::Color => writer.write_all(b"  ")?,
                    TextStyle::CompactColor => {
                        if is_new {
                            write!(writer, "\x1b[38;5;{}m", here.ansi())?;
                        }
                        if let Some(below) = below.filter(|_| is_new) {
                            write!(writer, "\x1b[48;5;{}m", below.ansi())?;
                        }
                        write!(writer, "▀")?;
                    }
                }
            }
            writeln!(writer, "{}", if style == TextStyle::Plain { "" } else { RESET })?;
        }
        Ok(())
    }

    /// The label in one line, such as `bfs: 18 steps · 61 expanded · max fringe 9`.
    pub fn label(&self) -> String {
        let parts = [&*self.label.title, &*self.label.caption];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }
}

impl TextStyle {
    /// One line that explains the marks.
    pub fn legend(self) -> String {
        let entry = |mark: Mark| match self {
            Self::Plain => format!("{} {}", char::from(mark.letter()), mark.name()),
            _ => format!("{}{RESET} {}", swatch(mark), mark.name()),
        };
        Mark::LEGEND.map(entry).join("  ")
    }
}

/// One cell in the colour of `mark`, which stays in force.
fn swatch(mark: Mark) -> String {
    let text = match mark {
        Mark::Start => "S ",
        Mark::Goal => "G ",
        _ => "  ",
    };
    format!("\x1b[38;5;231;48;5;{}m{text}", mark.ansi())
}
