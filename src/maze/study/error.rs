//! What can go wrong in a study.

use crate::maze::MazeError;
use crate::maze::harden::HardenError;

/// Why a study could not finish.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// A maze could not be made or solved, as when memory runs out.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// Hardening failed, as when memory runs out.
    #[error(transparent)]
    Harden(#[from] HardenError),
    /// A plot, picture or table could not be made.
    #[error("cannot put the report together: {0}")]
    Report(String),
}

impl StudyError {
    pub(super) fn writing(cause: impl std::error::Error) -> Self {
        Self::Report(cause.to_string())
    }
}
