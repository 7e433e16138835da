//! One maze in a picture, and its label.

use super::scene::Scene;
use super::trace::Trace;
use crate::maze::number::grouped;
use crate::maze::{Maze, MazeError, Moves, Solution, Solver, Workspace};
use crate::search::Stats;

/// One maze in a [`Picture`](super::Picture), with or without a solver's run on it.
#[derive(Clone, Debug)]
pub struct Panel<'m> {
    maze: &'m Maze,
    run: Option<(Trace, Solution)>,
    pub(super) label: Label,
}

impl<'m> Panel<'m> {
    /// A maze by itself, with no label.
    pub fn new(maze: &'m Maze) -> Self {
        Self { maze, run: None, label: Label::default() }
    }

    /// Solves `maze`, keeping two bits a cell to show what the solver touched. The label is the
    /// solver's name and its counts.
    ///
    /// # Errors
    ///
    /// As for [`Workspace::solve`].
    pub fn solved(maze: &'m Maze, solver: Solver, moves: Moves) -> Result<Self, MazeError> {
        let (mut trace, mut workspace) = (Trace::new(maze.grid())?, Workspace::new());
        workspace.solve_observed(maze, solver, moves, &mut trace)?;
        let solution = workspace.into_solution();
        Ok(Self { maze, label: Label::solved(solver, &solution), run: Some((trace, solution)) })
    }

    /// Replaces the first line of the label. PNG has letters for Latin-1 only.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.label.retitle(title);
        self
    }

    /// The maze.
    pub fn maze(&self) -> &'m Maze {
        self.maze
    }

    /// What the solver found, if one ran.
    pub fn solution(&self) -> Option<&Solution> {
        self.run.as_ref().map(|(_, solution)| solution)
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let path = self.solution().and_then(Solution::path).unwrap_or_default();
        Scene::new(self.maze, self.run.as_ref().map(|(trace, _)| trace), path)
    }
}

/// The two lines above a maze.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) title: String,
    pub(super) caption: String,
}

impl Label {
    pub(super) fn searching(solver: Solver, stats: &Stats) -> Self {
        Self::counting(solver, "searching", stats)
    }

    pub(super) fn solved(solver: Solver, solution: &Solution) -> Self {
        let mut result = match solution.steps() {
            None => "no path".to_owned(),
            Some(1) => "1 step".to_owned(),
            Some(steps) => format!("{} steps", grouped(steps.into(), 0)),
        };
        if let Some(cost) =
            solution.cost().filter(|&cost| Some(cost) != solution.steps().map(f64::from))
        {
            result += &match solution.has_costs() {
                true => format!(" (cost {})", grouped(cost, usize::from(cost.fract() != 0.0))),
                false => format!(" ({cost:.1} long)"),
            };
        }
        Self::counting(solver, &result, &solution.stats())
    }

    fn counting(solver: Solver, result: &str, stats: &Stats) -> Self {
        let [expanded, fringe] = [stats.expanded, stats.max_fringe].map(|n| grouped(n as f64, 0));
        let caption = format!("{result} · {expanded} expanded · max fringe {fringe}");
        Self { title: solver.name().to_owned(), caption }
    }

    /// Control characters become spaces: they are not legal in SVG, and would drive a terminal.
    pub(super) fn retitle(&mut self, title: &str) {
        self.title =
            title.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    }
}
