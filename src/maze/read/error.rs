//! What can go wrong in reading a maze or a scenario.

use std::io;

use crate::maze::MazeError;
use crate::maze::limits::MAX_BYTES;
use crate::search::End;

/// Why a maze or a scenario cannot be read.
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
    /// The text is wrong or ambiguous at one place.
    #[error("line {line}, column {column}: {reason}")]
    #[non_exhaustive]
    Syntax {
        /// The line, from 1.
        line: usize,
        /// The character in the line, from 1.
        column: usize,
        /// What is wrong, and what to do.
        reason: String,
    },
    /// The image is damaged, too large or not one pixel to a cell.
    #[error("cannot read the image: {0}")]
    Image(String),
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
