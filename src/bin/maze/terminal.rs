//! Standard output and standard error: results, pictures, notes and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use searchwright::maze::Maze;
use searchwright::maze::picture::{Panel, PictureError, TextStyle};
use serde::Serialize;

/// The most columns and lines of a picture: where there is no terminal to measure, and in any case.
const MOST_COLUMNS: u32 = 200;
const MOST_LINES: u32 = 200;

/// Runs `print` on buffered standard output.
pub fn print(print: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    print(&mut out)?;
    Ok(out.flush()?)
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    })
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// How to draw `maze` on standard output, or `None` if it is too large to take in.
pub fn style(maze: &Maze) -> Option<TextStyle> {
    let (width, height) = (maze.grid().width(), maze.grid().height());
    let measured = console::Term::stdout().size_checked().filter(|_| io::stdout().is_terminal());
    let columns = measured.map_or(MOST_COLUMNS, |(_, columns)| columns.into());
    // On Windows, making the stream is what switches the console's ANSI codes on.
    let has_colour = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
    (width <= columns && height <= MOST_LINES).then_some(match has_colour {
        true if 2 * width <= columns => TextStyle::Color,
        true => TextStyle::CompactColor,
        false => TextStyle::Plain,
    })
}

/// Draws `panel`, or says in one line why not.
pub fn draw(out: &mut dyn Write, panel: &Panel<'_>) -> Result<()> {
    let maze = panel.maze();
    let Some(style) = style(maze) else {
        let (width, height) = (maze.grid().width(), maze.grid().height());
        let summary =
            format!("A {width} × {height} maze, from {} to {}", maze.start(), maze.goal());
        return Ok(writeln!(out, "{summary}, is too large to show here; try -o maze.png")?);
    };
    match panel.write_text(out, style) {
        Err(PictureError::Io(error)) => Err(error.into()),
        written => Ok(written?),
    }
}

/// Writes a maze that has costs, which a search drawn as text does not show.
pub fn write_costs(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
    if maze.grid().has_costs() { write!(out, "\ncosts\n{maze}") } else { Ok(()) }
}

/// Shows a maze: as maze text for another program, and as a picture for a terminal. One that is too
/// large for that is left out only if it `can_be_had_again`.
pub fn show_maze(out: &mut dyn Write, maze: &Maze, can_be_had_again: bool) -> Result<()> {
    if io::stdout().is_terminal() && (can_be_had_again || style(maze).is_some()) {
        draw(out, &Panel::new(maze))
    } else {
        Ok(write!(out, "{maze}")?)
    }
}

/// A bar on standard error, if that is a terminal, which clears itself.
pub fn progress_bar(length: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed:>3}  {msg:32}")?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// A sign of life on standard error, if that is a terminal, during long work on `cells` cells.
pub fn spinner(message: &'static str, cells: u64) -> ProgressBar {
    if cells < 1 << 24 {
        return ProgressBar::hidden();
    }
    let bar =
        ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    bar
}
