//! Question 8: how mazes are hardened, and each method's score against its evaluations.

use crate::Budget;
use crate::maze::Solver;
use crate::maze::harden::{Method, Metric, Objective};
use crate::maze::study::estimate::Estimate;
use crate::maze::study::page::{Axis, Page, Plot, Table, Value};
use crate::maze::study::trial::{Outcome, Trial, mean};
use crate::maze::study::words::{Lead, count, goal};
use crate::maze::study::{Lab, StudyError};

pub(super) const TABLES: [&str; 2] = ["methods.csv", "methods-curves.csv"];

/// One objective for each kind of move.
const OBJECTIVES: [Objective; 2] = [
    Objective::new(Solver::AStarManhattan, Metric::Path),
    Objective::new(Solver::Bfs, Metric::Fringe),
];

/// The chains first report after about half as many evaluations.
const FIRST_CHECKPOINT: u64 = 300;

/// For each objective and method, the mean of the best scores at each checkpoint.
pub(super) struct Race {
    checkpoints: Vec<u64>,
    curves: Vec<Vec<Vec<Estimate>>>,
}

impl Race {
    pub(super) fn measure(lab: &Lab) -> Result<Self, StudyError> {
        let (runs, evaluations) = (lab.plan.hardening_runs, lab.plan.race_evaluations);
        let entries = OBJECTIVES.iter().flat_map(|&o| Method::ALL.iter().map(move |&m| (o, m)));
        let trials = entries.flat_map(|entry| std::iter::repeat_n(entry, runs)).map(
            |(objective, method)| Trial {
                method,
                ..Trial::new(lab, objective, Budget::new().evaluations(evaluations))
            },
        );
        let results = Trial::run_all(
            lab,
            lab.plan.race_dim,
            "Comparing hardening methods",
            trials.collect(),
        )?;
        let ticks = (1..12).flat_map(|power| [1, 3].map(|digit| digit * 10_u64.pow(power)));
        let checkpoints: Vec<_> = ticks
            .skip_while(|&at| at < FIRST_CHECKPOINT)
            .take_while(|&at| at < evaluations)
            .chain([evaluations])
            .collect();
        let curve = |runs: &[Outcome]| {
            let scores = |&at| mean(runs.iter().map(|run| run.score_at(at)));
            checkpoints.iter().map(scores).collect()
        };
        let by_objective = results.chunks(runs * Method::ALL.len());
        let curves = by_objective.map(|all| all.chunks(runs).map(curve).collect()).collect();
        Ok(Self { checkpoints, curves })
    }

    /// Who ends highest on one objective, among the methods that `counts` accepts.
    fn lead(&self, objective: usize, counts: impl Fn(Method) -> bool) -> String {
        let ends = self.curves[objective].iter().map(|curve| curve[curve.len() - 1]);
        let field = Method::ALL.iter().copied().zip(ends).filter(|&(method, _)| counts(method));
        Lead::highest(&field.collect::<Vec<_>>()).map(|lead| lead.phrase("")).unwrap_or_default()
    }

    pub(super) fn write(&self, lab: &Lab, page: &mut Page) -> Result<(), StudyError> {
        let (dim, runs) = (lab.plan.race_dim, lab.plan.hardening_runs);
        let evaluations = count(lab.plan.race_evaluations);
        let leads = [0, 1].map(|at| {
            format!("For {} the best method is {}.", goal(OBJECTIVES[at]), self.lead(at, |_| true))
        });
        page.section("Hardening: the search for a hard maze", leads.join(" "));
        explain(page);
        page.heading("The methods compared");
        page.text(format!(
            "Each method ran {runs} times on each of two objectives at dim {dim}, for {evaluations} \
             evaluations or until it met a proven bound. Each began from the empty maze, with no built start."
        ));
        page.list([0, 1].map(|at| {
            format!(
                "For {}, the highest mean score is that of {}. The better baseline is {}.",
                goal(OBJECTIVES[at]),
                self.lead(at, |_| true),
                self.lead(at, Method::is_baseline),
            )
        }));

        let (mut plots, mut ends, mut all) = (Vec::new(), Table::default(), Table::default());
        for (&objective, curves) in OBJECTIVES.iter().zip(&self.curves) {
            let axes = (Axis::Log("Thousands of evaluations"), Axis::Linear("Best score so far"));
            let mut plot = Plot::new(goal(objective), axes.0, axes.1);
            for (style, (method, curve)) in Method::ALL.iter().zip(curves).enumerate() {
                let points = self.checkpoints.iter().zip(curve);
                plot.series(
                    method.name(),
                    style,
                    points.map(|(&at, &score)| (at as f64 / 1e3, Some(score))),
                );
            }
            plots.push(plot);
            for (index, &at) in self.checkpoints.iter().enumerate() {
                all.row()
                    .cell("Objective", Value::text(goal(objective)))
                    .cell("Evaluations", Value::Count(at));
                for (method, curve) in Method::ALL.iter().zip(curves) {
                    all.cell(method.name(), Value::Estimate(Some(curve[index])));
                }
            }
        }
        for (index, method) in Method::ALL.iter().enumerate() {
            ends.row().cell("Method", Value::text(method)).cell("Runs", Value::Count(runs as u64));
            for (&objective, curves) in OBJECTIVES.iter().zip(&self.curves) {
                ends.cell(goal(objective), Value::Estimate(curves[index].last().copied()));
            }
        }
        let caption = format!(
            "The best score so far, as a mean of {runs} runs. The points are in <code>{}</code>.",
            TABLES[1]
        );
        page.plots(&caption, &plots)?;
        page.attach(TABLES[1], all.to_csv()?);
        page.table(TABLES[0], &format!("Mean score after {evaluations} evaluations."), &ends)
    }
}

fn explain(page: &mut Page) {
    page.text(
        "Hardening is a local search whose states are whole mazes, a bit to a cell. To score a maze it \
         runs the solver on it, and takes the steps of the path, the cells expanded or the largest \
         fringe. A maze with no path is infeasible. An <i>evaluation</i> is the judging of one candidate.",
    );
    page.list(
        [
            "<b>Moves in general</b> flip one cell or a few neighbours, move a wall, draw a line, or copy a \
             block from nearby. Copying lets an arrangement that works spread across the maze.",
            "<b>Moves for the shortest path</b> use the fact that only the path matters. Every other cell \
             is made a wall, and a move tries all other ways through a small window and takes the longest. \
             It cannot cut the path, where most single flips would.",
            "<b>Built starts</b> give the search a good maze to improve: staircases laid by rule for the \
             shortest path, and otherwise a small pattern that is hardened and then repeated to full size.",
            "<b>The engines.</b> Hill climbing never goes downhill, so it stays on the first hill that it \
             meets. A beam climbs with several mazes at once. Tabu search takes the best move even if it is \
             worse. Tempering keeps mazes at several temperatures, and annealing cools one.",
            "<b>The baselines.</b> <i>Sample</i> keeps the hardest of independent random mazes. \
             <i>Random walk</i> flips one cell, and keeps the flip only if the maze is harder.",
        ]
        .map(str::to_owned),
    );
    page.text(
        "Annealing is the default because a hard maze is fragile: nearly every change opens a short cut or \
         closes the way, so progress needs steps backwards, and annealing takes those freely at first and \
         seldom at the end. It also spends one evaluation on a step, where the methods that choose among \
         moves spend many. It cools over the whole budget, so it is to be judged at the end of its curve.",
    );
}
