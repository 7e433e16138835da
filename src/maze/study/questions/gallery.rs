//! Question 10: three hard mazes for each solver and measure.

use crate::Budget;
use crate::maze::harden::{BoundKind, Hardened, Metric, Objective};
use crate::maze::picture::Panel;
use crate::maze::study::page::{Page, Table, Value};
use crate::maze::study::trial::{Trial, ending};
use crate::maze::study::words::{goal, label, list, span};
use crate::maze::study::{Lab, SOLVERS, StudyError};
use crate::maze::{Solution, Solver};

const TABLE: &str = "hard-mazes.csv";
const EACH: usize = 3;

fn objectives() -> impl Iterator<Item = Objective> {
    Metric::ALL.iter().flat_map(|&metric| SOLVERS.map(|solver| Objective::new(solver, metric)))
}

fn file_name(objective: Objective, number: usize) -> String {
    format!("hard-{}-{}-{number}.txt", objective.solver, objective.metric)
}

pub(super) fn file_names() -> impl Iterator<Item = String> {
    let mazes = objectives().flat_map(|objective| (1..=EACH).map(move |n| file_name(objective, n)));
    mazes.chain([TABLE.to_owned()])
}

/// One hard maze, and its solver's run on it.
struct Exhibit {
    objective: Objective,
    /// From 1, hardest first.
    number: usize,
    hardened: Hardened,
    solution: Solution,
}

/// A percentage that describes a maze.
type Figure = fn(&Exhibit) -> f64;

const WALLS: Figure = |exhibit| {
    let grid = exhibit.hardened.maze.grid();
    100.0 - 100.0 * grid.open_count() as f64 / f64::from(grid.width() * grid.height())
};
const ON_PATH: Figure =
    |exhibit| exhibit.of_open(exhibit.solution.path().map_or(0, <[_]>::len) as u64);
const EXPANDED: Figure = |exhibit| exhibit.of_open(exhibit.solution.stats().expanded);
const WAITING: Figure = |exhibit| exhibit.of_open(exhibit.solution.stats().max_fringe);
const TURNS: Figure = |exhibit| {
    let path = exhibit.solution.path().unwrap_or_default();
    let turns =
        path.windows(3).filter(|cells| cells[0].x != cells[2].x && cells[0].y != cells[2].y);
    100.0 * turns.count() as f64 / path.len() as f64
};
const OF_BOUND: Figure = |exhibit| {
    let Hardened { score, bound, .. } = exhibit.hardened;
    bound.map_or(0.0, |bound| 100.0 * score as f64 / bound.score as f64)
};

impl Exhibit {
    fn of_open(&self, cells: u64) -> f64 {
        100.0 * cells as f64 / self.hardened.maze.grid().open_count() as f64
    }

    fn bound(&self) -> (i64, BoundKind) {
        self.hardened.bound.map_or((0, BoundKind::Trivial), |bound| (bound.score, bound.kind))
    }
}

pub(super) struct Gallery(Vec<Exhibit>);

impl Gallery {
    pub(super) fn measure(lab: &Lab) -> Result<Self, StudyError> {
        let budget = Budget::new().evaluations(EACH as u64 * lab.plan.gallery_evaluations);
        let trial = |objective| Trial {
            count: EACH,
            builds_start: true,
            ..Trial::new(lab, objective, budget.clone())
        };
        let outcomes = Trial::run_all(
            lab,
            lab.plan.gallery_dim,
            "Hardening mazes",
            objectives().map(trial).collect(),
        )?;
        let mut exhibits = Vec::new();
        for (objective, outcome) in objectives().zip(outcomes) {
            for (hardened, number) in outcome.mazes.into_iter().zip(1..) {
                let solution = objective.solver.solve(&hardened.maze)?;
                exhibits.push(Exhibit { objective, number, hardened, solution });
            }
        }
        Ok(Self(exhibits))
    }

    pub(super) fn mazes(&self) -> impl Iterator<Item = &Hardened> {
        self.0.iter().map(|exhibit| &exhibit.hardened)
    }

    /// The range of `figure` over the mazes for `metric` and these solvers, such as `31 to 34%`.
    fn range(&self, metric: Metric, solvers: &[Solver], figure: Figure) -> String {
        let is_meant =
            |e: &&Exhibit| e.objective.metric == metric && solvers.contains(&e.objective.solver);
        span(self.0.iter().filter(is_meant).map(|exhibit| figure(exhibit).round())) + "%"
    }

    pub(super) fn write(&self, lab: &Lab, page: &mut Page) -> Result<(), StudyError> {
        let dim = lab.plan.gallery_dim;
        let firsts = self.0.iter().filter(|exhibit| exhibit.number == 1);
        let optimal: Vec<_> =
            firsts.filter(|e| e.hardened.is_optimal()).map(|e| goal(e.objective)).collect();
        let answer = format!(
            "At dim {dim}, {} of the 12 objectives reach a score that no maze can beat{}{}.",
            optimal.len(),
            if optimal.is_empty() { "" } else { ": " },
            list(&optimal),
        );
        page.section("The hardest mazes", answer.clone());
        page.text(format!(
            "{answer} Each objective has three mazes, found by annealing from the empty maze and from built starts. Each search \
             must keep well away from the mazes before it, so the later ones may score less. A <i>trivial</i> \
             bound only counts the cells, and the hardest maze may be far below it. These are single mazes, so \
             their figures are exact."
        ));
        for (of_metric, &metric) in
            self.0.chunk_by(|a, b| a.objective.metric == b.objective.metric).zip(Metric::ALL)
        {
            let (heading, findings, conjecture) = self.describe(metric);
            page.heading(heading);
            page.list(findings);
            page.text(format!("<b>Conjecture.</b> {conjecture}"));
            let panels = of_metric.iter().map(panel).collect::<Result<Vec<_>, _>>()?;
            page.mazes(
                &format!("{heading}: a row for each solver, hardest first."),
                &panels,
                EACH,
            )?;
        }
        let mut table = Table::default();
        for exhibit @ Exhibit { objective, number, hardened, .. } in &self.0 {
            page.attach(&file_name(*objective, *number), hardened.maze.to_string());
            let percent = |figure: Figure| Value::Count(figure(exhibit).round() as u64);
            table
                .row()
                .cell("Solver", Value::text(label(objective.solver)))
                .cell("Measure", Value::text(objective.metric))
                .cell("Maze", Value::Count(*number as u64))
                .cell("Score", Value::Count(hardened.score as u64))
                .cell("Empty maze", Value::Count(hardened.starting_score as u64))
                .cell("Bound", Value::Count(exhibit.bound().0 as u64))
                .cell("Kind", Value::text(exhibit.bound().1))
                .cell("Walls (%)", percent(WALLS))
                .cell("Open on path (%)", percent(ON_PATH))
                .cell("Ended by", Value::text(ending(hardened)))
                .cell("Evaluations", Value::Count(hardened.evaluations));
        }
        let caption = "The hard mazes. Each is saved as <code>hard-SOLVER-MEASURE-MAZE.txt</code>.";
        page.table(TABLE, caption, &table)
    }

    /// A heading, what the mazes for `metric` show and why, and a conjecture.
    fn describe(&self, metric: Metric) -> (&'static str, Vec<String>, &'static str) {
        let (dfs, bfs, astar, optimal) =
            (&SOLVERS[..1], &SOLVERS[1..2], &SOLVERS[2..], &SOLVERS[1..]);
        let range = |solvers, figure| self.range(metric, solvers, figure);
        let finding = |name, solvers, (what, figure): (&str, Figure), reason: &str| {
            let (walls, share) = (range(solvers, WALLS), range(solvers, figure));
            format!(
                "<b>{name}.</b> Walls are {walls} of the cells, and {share} of the open cells {what}. {reason}"
            )
        };
        let (on_path, expanded) = (("are on the path", ON_PATH), ("are expanded", EXPANDED));
        let waiting = ("wait at once", WAITING);
        match metric {
            Metric::Path => (
                "The longest path",
                vec![
                    finding(
                        "DFS",
                        dfs,
                        on_path,
                        "DFS does not mind if its path touches itself, so it needs no walls to be led astray, only a few to keep it from the goal.",
                    ),
                    finding(
                        "BFS and A*",
                        optimal,
                        on_path,
                        &format!(
                            "The path turns at {} of its cells, and scores {} of the bound. A shortest path may not touch itself. \
                     Straight corridors need a wall for each cell of path, but along a staircase a diagonal line of \
                     walls serves twice as many.",
                            range(optimal, TURNS),
                            range(optimal, OF_BOUND)
                        ),
                    ),
                ],
                "For BFS and A* the hardest large maze is one corridor of diagonal staircases, with a third of the cells walls. For DFS it is almost empty, and the path covers all but a number of cells that grows no faster than the side.",
            ),
            Metric::Expanded => (
                "The most cells expanded",
                vec![
                    finding(
                        "DFS",
                        dfs,
                        expanded,
                        "Every wall is a cell that cannot be expanded, so one pays only if it makes DFS pass the goal by.",
                    ),
                    finding(
                        "BFS",
                        bfs,
                        expanded,
                        "With no walls the goal is the one farthest cell, so the empty maze cannot be beaten.",
                    ),
                    finding(
                        "A*",
                        astar,
                        expanded,
                        "A* expands each cell that seems to offer a shorter path than the true one. One small detour that the heuristic cannot see, close to the goal, makes every cell before it seem so.",
                    ),
                ],
                "The hardest maze is empty but for a few walls, and their number does not grow with the maze.",
            ),
            _ => (
                "The largest fringe",
                vec![
                    finding(
                        "DFS",
                        dfs,
                        waiting,
                        "Each step can leave a cell waiting on either side, provided that the path does not come back along its own flank.",
                    ),
                    finding(
                        "BFS",
                        bfs,
                        waiting,
                        "The fringe is the cells at one distance from the start, so the walls must delay the near cells until the far ones are reached, as in a tree whose leaves all have one depth.",
                    ),
                    finding(
                        "A*",
                        astar,
                        waiting,
                        "A cell waits for as long as it looks worse than the best, so the walls must lead A* along lanes that head for the goal, beside cells that can be entered only by turning away from it.",
                    ),
                ],
                "For DFS the hardest maze steers the path down every third line, so that nearly two thirds of the cells wait. For A* it is a comb of lanes, with over a third waiting. For BFS it is a branching tree, whose fringe grows with the area and not, as in the empty maze, with the side.",
            ),
        }
    }
}

fn panel(exhibit: &Exhibit) -> Result<(Panel<'_>, String), StudyError> {
    let (Objective { solver, moves, .. }, (bound, kind)) = (exhibit.objective, exhibit.bound());
    let (score, share) = (exhibit.hardened.score, OF_BOUND(exhibit).floor());
    let caption = format!("<b>{}: {score}</b><br>{share}% of {bound} ({kind})", label(solver));
    Ok((Panel::solved(&exhibit.hardened.maze, solver, moves)?, caption))
}
