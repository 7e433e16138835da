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

mod error;
mod estimate;
mod lab;
mod page;
mod plan;
mod questions;
mod trial;
mod words;

use std::time::Duration;

pub use error::StudyError;
use lab::Lab;
pub use lab::Progress;
pub use page::ReportFile;
use plan::{Plan, SOLVERS};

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
    pub const REPORT: &str = questions::REPORT;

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
        questions::answer(&Lab::new(self.plan, self.seed, self.real_limit, &on_progress))
    }
}
