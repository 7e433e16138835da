//! What can go wrong in making a picture.

use std::io;

use crate::maze::MazeError;

/// Why a picture cannot be made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A maze could not be made or solved.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// No panel, solver or maze was given.
    #[error("there is nothing to draw")]
    Empty,
    /// The system refused the memory for the pixels.
    #[error("not enough memory for a picture of {width} × {height} pixels")]
    #[non_exhaustive]
    OutOfMemory {
        /// The picture's width in pixels.
        width: u32,
        /// The picture's height in pixels.
        height: u32,
    },
    /// The writer failed, or the system refused a thread.
    #[error(transparent)]
    Io(#[from] io::Error),
}
