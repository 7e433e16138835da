//! What can go wrong in reading a maze or a scenario.

use std::io;

use crate::maze::limits::MAX_BYTES;
use crate::maze::{Cell, MazeError};
use crate::search::End;

/// Why a maze or a scenario cannot be read. Lines and columns count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed, or memory ran out.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There is nothing but white space.
    #[error("the file is empty")]
    Empty,
    /// There are more than [`Reader::MAX_BYTES`](super::Reader::MAX_BYTES).
    #[error("the file is over the limit of {} GiB", MAX_BYTES >> 30)]
    TooLong,
    /// The file is of some other kind altogether.
    #[error(
        "this kind of file is not read. A maze can be UTF-8 text with a character to a cell, a \
         table of numbers such as CSV, a list in brackets such as JSON, a Moving AI map, or a PNG, \
         JPEG, BMP, PGM or GIF picture"
    )]
    UnknownFormat,
    /// The text is wrong or ambiguous at one place, in a way that has no variant of its own.
    #[error("line {line}, column {column}: {reason}")]
    #[non_exhaustive]
    Syntax {
        /// The line.
        line: usize,
        /// The character in the line.
        column: usize,
        /// What is wrong, and what to do.
        reason: String,
    },
    /// A cell is written in a way that has no meaning, unless a [`Legend`](super::Legend) gives one.
    #[error(
        "line {line}, column {column}: {cell:?} is not a known cell ({known}); correct it, or say \
         what it means in a legend. If this line is a title, put a blank line between it and the maze"
    )]
    #[non_exhaustive]
    UnknownCell {
        /// The line.
        line: usize,
        /// The character in the line.
        column: usize,
        /// How the cell is written.
        cell: String,
        /// How the known cells are written.
        known: String,
    },
    /// A cell is a number, but [`Reader::costs`](super::Reader::costs) was not asked for.
    #[error(
        "line {line}, column {column}: {cell:?} may be what the cell costs to enter; ask for costs, \
         or say what it means in a legend"
    )]
    #[non_exhaustive]
    UnexpectedCost {
        /// The line.
        line: usize,
        /// The character in the line.
        column: usize,
        /// How the cell is written.
        cell: String,
    },
    /// A row is longer or shorter than the first.
    #[error(
        "line {line}, column {column}: the rows are ragged: this one has {cells} cells, but the \
         first has {width}; make them the same length"
    )]
    #[non_exhaustive]
    Ragged {
        /// The line.
        line: usize,
        /// The character in the line.
        column: usize,
        /// The cells in this row.
        cells: usize,
        /// The cells in the first row.
        width: usize,
    },
    /// A line above the maze gives another size than it has.
    #[error(
        "line {line} seems to give the maze's size, but the maze is {width} wide and {height} high; \
         correct or delete that line, or fetch the whole file again"
    )]
    #[non_exhaustive]
    WrongSize {
        /// The line that gives the size.
        line: usize,
        /// The maze's columns.
        width: u32,
        /// The maze's rows.
        height: u32,
    },
    /// The file holds more than one maze.
    #[error("line {line}: a second maze seems to begin here; give each maze a file of its own")]
    #[non_exhaustive]
    SeveralMazes {
        /// The first line of the second.
        line: usize,
    },
    /// The image is damaged or too large.
    #[error("cannot read the image: {0}")]
    Image(String),
    /// The image has several frames.
    #[error("the picture is an animation, not a maze; use the maze's text, or a PNG of it")]
    Animation,
    /// A picture has a colour that is not its ink, its paper or the mark of one end.
    /// `Reader::third_tone` says what it is.
    #[error(
        "the picture has a third tone besides wall and floor: {tone}, as at {at}; say whether it is \
         wall or open"
    )]
    #[non_exhaustive]
    ThirdTone {
        /// The colour, in words.
        tone: String,
        /// A pixel that has it.
        at: Cell,
    },
    /// An end is on the paper around a picture's maze, and no gap of its own leads in.
    #[error(
        "the {end} {cell} is outside the maze's outer wall, and no gap of its own leads in; give a \
         place inside"
    )]
    #[non_exhaustive]
    OutsideWall {
        /// Which one.
        end: End,
        /// Where it is.
        cell: Cell,
    },
    /// The file does not tell where an end is.
    #[error("cannot tell where the {end} is: {reason}; mark it, or give its place")]
    #[non_exhaustive]
    MissingEnd {
        /// Which one.
        end: End,
        /// Why not.
        reason: String,
    },
    /// The maze is too large, or an end is on a wall or outside.
    #[error(transparent)]
    Maze(#[from] MazeError),
}
