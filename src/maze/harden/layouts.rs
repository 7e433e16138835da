//! Mazes built by rule, for a search to start from.

use super::Hardening;
use super::lanes::{Lanes, PERIOD};
use crate::Rng;
use crate::maze::{Cell, Grid, Maze, MazeError, Solver};

/// A rule that builds a maze of any size, with any ends and locked cells.
#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// A first path, lengthened by lanes.
    Staircases {
        lanes: Lanes,
        /// Whether the first path winds along the lanes too, and does not make straight for the goal.
        winds: bool,
    },
    /// Straight walls, every other line, with a gap at alternate ends.
    Serpentine {
        is_upright: bool,
        /// The first wall's line, 0 or 1.
        first_wall: u32,
        /// Whether its gap is at the far end.
        is_gap_far: bool,
    },
}

impl Layout {
    /// The first few differ the most.
    pub(super) fn staircases() -> impl Iterator<Item = Self> {
        (0..4 * PERIOD).map(|number| Self::Staircases {
            lanes: Lanes { is_rightward: number % 2 == 0, offset: number / 4 },
            winds: number % 4 < 2,
        })
    }

    pub(super) fn serpentines() -> impl Iterator<Item = Self> {
        (0..8_u32).map(|bits| Self::Serpentine {
            is_upright: bits & 1 != 0,
            is_gap_far: bits & 2 == 0,
            first_wall: u32::from(bits & 4 == 0),
        })
    }

    /// Whether these are staircases that run the way from one end to the other. Between opposite
    /// corners they are shorter than those that run across, but only they anneal to the conjecture.
    pub(super) fn runs_along(self, [start, goal]: [Cell; 2]) -> bool {
        let is_rightward = (start.x < goal.x) == (start.y < goal.y);
        matches!(self, Self::Staircases { lanes, .. } if lanes.is_rightward == is_rightward)
    }

    /// The maze that this rule gives. It may have no path.
    pub(super) fn build<Memory>(
        self,
        problem: &Hardening<'_, Memory>,
        rng: &Rng,
    ) -> Result<Maze, MazeError> {
        let mut maze = problem.maze.clone();
        match self {
            Self::Staircases { lanes, winds } => {
                let frozen = problem.frozen_cells();
                maze.grid = first_path(problem, &frozen, winds.then_some(lanes))?;
                lanes.fill(&mut maze.grid, problem.ends(), &frozen, rng);
            }
            Self::Serpentine { is_upright, first_wall, is_gap_far } => {
                let (width, height) = (maze.grid.width(), maze.grid.height());
                let (lines, length) = if is_upright { (width, height) } else { (height, width) };
                maze.grid.fill_with(|cells| cells);
                for line in (first_wall..lines).step_by(2) {
                    let first = u32::from(is_gap_far != (line % 4 < 2));
                    for at in first..first + length - 1 {
                        let cell = if is_upright { (line, at) } else { (at, line) };
                        maze.grid.close_run(cell.into(), 1);
                    }
                }
            }
        }
        problem.restore_locked(&mut maze);
        Ok(maze)
    }
}

/// A shortest path among the locked walls. As far as it can, it follows `lanes`, and keeps away from
/// the locked open cells, which would be a way round whatever lies between two places that touch them.
fn first_path<Memory>(
    problem: &Hardening<'_, Memory>,
    frozen: &Grid,
    lanes: Option<Lanes>,
) -> Result<Grid, MazeError> {
    let (mut maze, walls) = (problem.maze.clone(), Grid::walled(frozen.width(), frozen.height())?);
    for lanes in [lanes, None] {
        maze.grid.fill_with(|cells| cells);
        lanes.into_iter().for_each(|lanes| lanes.draw_walls(&mut maze.grid));
        maze.grid.copy_cells(&walls, frozen);
        problem.ends().into_iter().for_each(|end| maze.grid.open_run(end, 1));
        if let Some(path) = corridor(&maze)? {
            return Ok(path);
        }
    }
    maze.grid.fill_with(|cells| cells);
    problem.restore_locked(&mut maze);
    Ok(corridor(&maze)?.unwrap_or(walls))
}

/// A grid in which only the cells of a shortest path of straight steps through `maze` are open, if it
/// has one.
pub(super) fn corridor(maze: &Maze) -> Result<Option<Grid>, MazeError> {
    let mut grid = Grid::walled(maze.grid().width(), maze.grid().height())?;
    Ok(Solver::Bfs.solve(maze)?.path().map(|path| {
        path.iter().for_each(|&cell| grid.open_run(cell, 1));
        grid
    }))
}
