//! A measured report on random and hard mazes: one HTML page, a CSV for each table, and the mazes.
//!
//! ```no_run
//! use searchwright::maze::study::Study;
//!
//! for file in Study::quick().seed(7).run()? {
//!     std::fs::write(file.name, file.contents)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod estimate;
mod lab;
mod page;
mod plan;
mod questions;
mod trial;
mod words;

use std::time::Duration;

use super::harden::HardenError;
use super::{MazeError, Solver};
use lab::Lab;
use plan::Plan;

/// The solvers that the study compares. A solver's place here picks its colour in the plots.
const SOLVERS: [Solver; 4] =
    [Solver::Dfs, Solver::Bfs, Solver::AStarEuclidean, Solver::AStarManhattan];

/// The settings of a study.
///
/// It runs on the threads of the current `rayon` pool. A seed fixes everything in the report but
/// the timings and what follows from them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Study {
    plan: &'static Plan,
    seed: u64,
    real_limit: Option<Duration>,
}

impl Study {
    /// The name of the report's page.
    pub const REPORT: &str = "report.html";

    /// The whole study: a minute or two on two cores.
    pub fn full() -> Self {
        Self { plan: &Plan::FULL, seed: 0, real_limit: None }
    }

    /// The same questions on smaller and fewer mazes: some seconds on two cores.
    pub fn quick() -> Self {
        Self { plan: &Plan::QUICK, ..Self::full() }
    }

    /// Chooses the mazes; the default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Finds by trial the largest maze that each solver finishes within `limit`. That takes 16
    /// searches of a few times `limit` each, and much of the free memory. Otherwise the study
    /// extrapolates to a minute.
    pub fn measure_limit(mut self, limit: Duration) -> Self {
        self.real_limit = Some(limit);
        self
    }

    /// The names of the files that [`run`](Self::run) returns, for checking before the work that
    /// they can be written.
    pub fn file_names(&self) -> Vec<String> {
        questions::file_names()
    }

    /// Takes every measurement, and returns the report's files. It writes nothing itself.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn run(&self) -> Result<Vec<ReportFile>, StudyError> {
        self.run_observed(|_| {})
    }

    /// As [`run`](Self::run), showing `on_progress` each step, from any of the threads.
    ///
    /// # Errors
    ///
    /// As for `run`.
    pub fn run_observed(
        &self,
        on_progress: impl Fn(Progress) + Sync,
    ) -> Result<Vec<ReportFile>, StudyError> {
        questions::answer(&Lab::new(self, &on_progress))
    }
}

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReportFile {
    /// Its name, with no folder.
    pub name: String,
    /// Its text.
    pub contents: String,
}

/// How far a study has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, such as `Timing the solvers`.
    pub stage: &'static str,
    /// The stage's work so far, in its own unit.
    pub done: u64,
    /// All the stage's work.
    pub total: u64,
}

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
    fn writing(cause: impl std::error::Error) -> Self {
        Self::Report(cause.to_string())
    }
}
