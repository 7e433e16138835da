//! Question 2: one maze, as each solver sees it.

use crate::maze::picture::Panel;
use crate::maze::study::estimate::Estimate;
use crate::maze::study::page::{Page, Table, Value};
use crate::maze::study::words::{Lead, count, label};
use crate::maze::study::{Lab, SOLVERS, StudyError};
use crate::maze::{Maze, Moves};

pub(super) const TABLE: &str = "example.csv";

/// Small enough for single cells to show.
const DIM: u32 = 40;
const P: f64 = 0.2;

pub(super) fn write(lab: &Lab, page: &mut Page) -> Result<(), StudyError> {
    let maze = Maze::random_solvable(DIM, DIM, P, lab.next_seed())?;
    let (mut panels, mut table) = (Vec::new(), Table::default());
    let (mut lengths, mut expansions) = (Vec::new(), Vec::new());
    for solver in SOLVERS {
        let (name, solution) = (label(solver), solver.solve(&maze)?);
        let (steps, stats) = (solution.steps().unwrap_or(0), solution.stats());
        table
            .row()
            .cell("Solver", Value::text(name))
            .cell("Steps", Value::Count(steps.into()))
            .cell("Expanded", Value::Count(stats.expanded))
            .cell("Largest fringe", Value::Count(stats.max_fringe));
        lengths.push((name, Estimate::exact(steps.into())));
        expansions.push((name, Estimate::exact(stats.expanded as f64)));
        let counts = format!("{} steps, {} expanded", count(steps), count(stats.expanded));
        let panel = Panel::solved(&maze, solver, Moves::default())?;
        panels.push((panel, format!("<b>{name}</b><br>{counts}")));
    }
    let lead = |field, unit| Lead::lowest(field).map(|lead| lead.phrase(unit)).unwrap_or_default();
    let answer = format!(
        "The shortest path is found by {}, and the fewest cells are expanded by {}.",
        lead(&lengths, " steps"),
        lead(&expansions, ""),
    );
    page.section("One maze, four solvers", answer.clone());
    page.text(format!(
        "This is one solvable maze of dim {DIM} at p\u{a0}=\u{a0}{P}, with {} open cells. {answer} DFS \
         follows one line until it is stuck, BFS spreads as an even wave, and A* leans that wave towards \
         the goal, the more so the better its heuristic.",
        count(maze.grid().open_count()),
    ));
    page.mazes("Each solver’s path, and the cells that it explored.", &panels, 2)?;
    page.table(TABLE, "Each solver’s work on this maze. The counts are exact.", &table)
}
