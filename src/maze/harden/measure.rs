//! Scores a maze by running the solver on it.

use std::ops::ControlFlow;

use super::{Hardness, Metric, Objective};
use crate::maze::{Cell, Maze, MazeError, Workspace};
use crate::search::{Observer, Stats};

/// What one more expansion near the peak of the fringe is worth, between mazes of equal score.
const PEAK_WORTH: f64 = 0.3;

impl Objective {
    /// The hardness of `maze`, or `None` if it has no path or is sure to score less than `cutoff`.
    pub(super) fn measure(
        self,
        maze: &Maze,
        cutoff: f64,
        workspace: &mut Workspace,
    ) -> Result<Option<Hardness>, MazeError> {
        if self.metric != Metric::Fringe {
            let open = maze.grid().open_count() as f64;
            // The steps and the expansions are both fewer than the open cells, so those bound the score.
            let solution =
                (open - 1.0 >= cutoff).then(|| workspace.solve(maze, self.solver, self.moves));
            return Ok(solution
                .transpose()?
                .and_then(|solved| self.metric.of(solved))
                .map(Hardness::from));
        }
        let mut peak = Peak(0.0);
        let solution = workspace.solve_observed(maze, self.solver, self.moves, &mut peak)?;
        Ok(self.metric.of(solution).map(|score| {
            let tie_breaker = PEAK_WORTH * peak.0 / Peak::weight(score as u64);
            Hardness { score, tie_breaker }
        }))
    }
}

/// Sums a high power of the fringe. Divided by that power of the largest fringe, it is about the
/// number of expansions for which the fringe was near its peak.
struct Peak(f64);

impl Peak {
    /// The eighth power, by multiplications so that it is the same on every platform.
    #[inline]
    fn weight(fringe: u64) -> f64 {
        (0..3).fold(f64::from(fringe as u32), |power, _| power * power)
    }
}

impl Observer<Cell> for Peak {
    #[inline]
    fn expanded(&mut self, _: &Cell, stats: &Stats) -> ControlFlow<()> {
        self.0 += Self::weight(stats.discovered.saturating_sub(stats.expanded));
        ControlFlow::Continue(())
    }
}
