//! Scores a maze by running the solver on it, and spares the run when it cannot matter.

use std::ops::ControlFlow;

use super::{Hardness, Metric, Objective, knob};
use crate::maze::{Cell, Maze, MazeError, Workspace};
use crate::search::{Observer, Stats};

pub(super) static TIE: std::sync::LazyLock<[f64; 4]> = std::sync::LazyLock::new(|| {
    [knob("TIE", 0.0), knob("POW", 4.0), knob("TW", 1.0), knob("D", 0.0)]
});

impl Objective {
    /// The hardness of `maze`, or `None` if it has no path or is sure to be below `cutoff`.
    pub(super) fn measure(
        self,
        maze: &Maze,
        cutoff: f64,
        workspace: &mut Workspace,
    ) -> Result<Option<Hardness>, MazeError> {
        let open = maze.grid().open_count();
        // No count exceeds the open cells less one, and a tie-breaker adds less than that one.
        if (open as f64) < cutoff {
            return Ok(None);
        }
        let cells = (maze.grid().width() * maze.grid().height()) as f64;
        let mut sum = Sum(0.0, TIE[1] as u64);
        let solution = if TIE[0] == 3.0 || TIE[0] == 6.0 {
            workspace.solve_observed(maze, self.solver, self.moves, &mut sum)?
        } else {
            workspace.solve(maze, self.solver, self.moves)?
        };
        let st = *solution.stats();
        let tie = match TIE[0] as u32 {
            0 => 0.0,
            1 => open as f64 / (cells + 1.0),
            2 => solution.steps().unwrap_or(0) as f64 / cells,
            3 => sum.0 / (st.max_fringe as f64).powi(sum.1 as i32) / cells,
            6 => (sum.0 / cells).powf(1.0 / TIE[1]),
            4 => 1.0 - (st.expanded + 1) as f64 / cells,
            _ => st.expanded as f64 / cells,
        };
        let _ = Metric::Path;
        Ok(self.metric.of(solution).map(|score| Hardness::with_tie_breaker(score, tie * TIE[2])))
    }
}

struct Sum(f64, u64);
impl Observer<Cell> for Sum {
    fn expanded(&mut self, _: &Cell, stats: &Stats) -> ControlFlow<()> {
        let f = (stats.discovered - stats.expanded) as f64;
        let g = f * f;
        let h = g * g;
        self.0 += match self.1 {
            1 => f,
            2 => g,
            4 => h,
            8 => h * h,
            _ => h * h * h * h,
        };
        ControlFlow::Continue(())
    }
}
