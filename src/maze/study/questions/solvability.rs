//! Question 3: the chance that a maze is solvable, and the quickest way to tell.

use std::time::Instant;

use super::survey::P_AXIS;
use super::threshold::{falls_through, vanishing_point};
use crate::maze::study::estimate::{Estimate, rounded};
use crate::maze::study::page::{Axis, Page, Plot, Table, Value};
use crate::maze::study::words::{Lead, count, label, list};
use crate::maze::study::{Lab, SOLVERS, StudyError};
use crate::maze::sweep::{Mean, Row, Sweep};
use crate::maze::{FloodFill, Maze, Moves, Order, Solver, Workspace};

pub(super) const TABLES: [&str; 3] = ["solvability.csv", "thresholds.csv", "deciding-time.csv"];

/// The site percolation threshold of the square lattice, as a chance of a wall (Jacobsen 2015).
const PUBLISHED_THRESHOLD: f64 = 0.407254;

/// The values of p, in three runs. Successes are rare in the middle one, so it gets more mazes.
const PS: [&[f64]; 3] = [
    &[0.1, 0.15, 0.2, 0.25, 0.28, 0.29, 0.3, 0.31, 0.32, 0.34, 0.36, 0.38, 0.39],
    &[0.4, 0.4025, 0.405, 0.4075, 0.41, 0.415, 0.42],
    &[0.43, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9],
];
const RARE_FACTOR: u64 = 10;

/// The p at which the ways of deciding are timed.
const CONTEST_P: f64 = 0.3;

pub(super) struct Solvability {
    /// By rising dim.
    curves: Vec<Vec<Row>>,
    vanishing: Option<Estimate>,
    /// Nanoseconds to decide one maze. The flood fill is last.
    contest: Vec<(String, Mean)>,
}

impl Solvability {
    pub(super) fn measure(lab: &Lab) -> Result<Self, StudyError> {
        let (dims, trials) = (lab.plan.solvability_dims, lab.plan.solvability_mazes);
        let parts = PS.into_iter().zip([trials, trials * RARE_FACTOR, trials]);
        let each: u64 = parts.clone().map(|(ps, trials)| ps.len() as u64 * trials).sum();
        let stage = lab.stage("Counting solvable mazes", each * dims.len() as u64);
        let mut curves = Vec::new();
        for &dim in dims {
            let (seed, mut rows) = (lab.next_seed(), Vec::new());
            for (ps, trials) in parts.clone() {
                rows.extend(stage.run(&Sweep::new(dim, ps, trials)?.seed(seed))?);
            }
            curves.push(rows);
        }
        let largest = curves.last_chunk().map(|three| three.each_ref().map(Vec::as_slice));
        Ok(Self { vanishing: largest.and_then(vanishing_point), curves, contest: contest(lab)? })
    }

    /// The p that divides "below the threshold" from "above" in later questions.
    pub(super) fn p0(&self) -> f64 {
        self.vanishing.map_or(PUBLISHED_THRESHOLD, |estimate| estimate.value)
    }

    pub(super) fn write(&self, lab: &Lab, page: &mut Page) -> Result<(), StudyError> {
        let largest = &self.curves[self.curves.len() - 1];
        let place = |p: Option<Estimate>| {
            p.map_or("a p that this sample cannot place".to_owned(), |p| {
                format!("p\u{a0}=\u{a0}{p}")
            })
        };
        let (half, vanishing) = (place(falls_through(largest, 0.5)), place(self.vanishing));
        let dim = count(largest[0].dim);
        page.section(
            "The chance that a maze is solvable",
            format!("At dim {dim} half of all mazes are solvable at {half}. Solvability vanishes at {vanishing}, the threshold p₀."),
        );
        self.write_chances(page)?;

        page.heading("Two thresholds");
        page.text(format!(
            "<b>The 50% point</b> at dim {dim} is {half}. <b>Solvability vanishes</b> at {vanishing}, which \
             the rest of this report calls p₀. {}",
            self.beside_published(),
        ));
        page.text(
            "They differ because a maze can fail in two ways. One is local: the start and the goal sit in \
             corners, and two walls are enough to seal either. That chance does not fade as the maze \
             grows, so it pulls the curve through 50% while the middle of the maze is still well \
             connected. The other is global: past the percolation threshold the open cells form only \
             small islands, and no path crosses a large maze from anywhere.",
        );
        let dims = self.curves.iter().rev().take(3).rev().map(|rows| count(rows[0].dim));
        page.text(format!(
            "A finite maze is solvable now and then at any p below 1, so p₀ is found from how the chance \
             changes with dim. Below p₀ it levels off, at p₀ it falls as a power of dim, and above p₀ it \
             falls faster than any power. The estimate is the p at which it falls by the same factor at each \
             step through dims {}. Its interval covers sampling error, not the finite size of those mazes.",
            list(dims),
        ));
        let mut table = Table::default();
        for rows in &self.curves {
            table.row().cell("dim", Value::Count(rows[0].dim.into()));
            for percent in [90, 50, 10, 1] {
                let p = falls_through(rows, f64::from(percent) / 100.0);
                table.cell(format!("p at {percent}%"), Value::Estimate(p));
            }
        }
        let caption = "The p at which the chance of a path falls through each level, by linear interpolation in the table above.";
        page.table(TABLES[1], caption, &table)?;
        self.write_contest(lab, page)
    }

    fn beside_published(&self) -> String {
        let published = format!(
            "The published site percolation threshold of the square lattice, {PUBLISHED_THRESHOLD} (Jacobsen 2015),"
        );
        match self.vanishing.map(|estimate| (estimate.value, estimate.ends())) {
            None => format!("{published} stands in for it."),
            Some((_, (low, high))) if (low..=high).contains(&PUBLISHED_THRESHOLD) => {
                format!("{published} lies inside that interval.")
            }
            Some((value, _)) => {
                let gap = (value - PUBLISHED_THRESHOLD).abs();
                format!("{published} lies outside that interval, {gap:.4} from the estimate.")
            }
        }
    }

    fn write_chances(&self, page: &mut Page) -> Result<(), StudyError> {
        let mut whole = Plot::new("The whole range", P_AXIS, Axis::Linear("Solvable mazes (%)"));
        let mut drop = Plot::new("Near the drop", P_AXIS, Axis::Log("Solvable mazes (%)"));
        for (style, rows) in self.curves.iter().enumerate() {
            let name = format!("dim {}", count(rows[0].dim));
            let points = rows.iter().map(|row| (row.p, Estimate::percent(row.solvable)));
            whole.series(&name, style, points.clone());
            drop.series(name, style, points.filter(|(p, _)| (0.36..=0.45).contains(p)));
        }
        let mut plots = [whole, drop];
        plots.iter_mut().for_each(|plot| plot.mark(self.p0(), "p₀"));
        page.plots(
            "The share of mazes with a path from corner to corner. The second plot is logarithmic, and a \
             line ends where no maze was solvable.",
            &plots,
        )?;
        let mut table = Table::default();
        for (index, first) in self.curves[0].iter().enumerate() {
            table.row().cell("p", Value::Exact(first.p));
            table.cell("Mazes at each dim", Value::Count(first.solvable.trials()));
            for row in self.curves.iter().map(|rows| &rows[index]) {
                table.cell(
                    format!("dim {} (%)", row.dim),
                    Value::Estimate(Estimate::percent(row.solvable)),
                );
            }
        }
        page.table(TABLES[0], "The share of mazes that are solvable.", &table)
    }

    fn write_contest(&self, lab: &Lab, page: &mut Page) -> Result<(), StudyError> {
        page.heading("Which solver suits this question");
        let (mut table, mut field) = (Table::default(), Vec::new());
        for (name, time) in &self.contest {
            let microseconds = Estimate::mean(*time).map(|time| time.times(1e-3));
            table.row().cell("Method", Value::text(name)).cell("Mazes", Value::Count(time.count()));
            table.cell("Mean time (µs)", Value::Estimate(microseconds));
            field.extend(microseconds.map(|time| (name.as_str(), time)));
        }
        if let Some(((_, flood), solvers)) = field.split_last()
            && let Some(lead) = Lead::lowest(solvers)
        {
            page.text(format!(
                "All four solvers give the same answer, since each finds a path whenever there is one. Any \
                 path will do, so work spent on making it the shortest is wasted. That argues for DFS, which \
                 does the least for each cell, with the directions towards the goal tried first. Timed at \
                 p\u{a0}=\u{a0}{CONTEST_P}, the quickest solver is {}.",
                lead.phrase("\u{a0}µs"),
            ));
            page.text(format!(
                "The question does not need a path at all, so the chances above come from a flood fill that \
                 spreads from both ends, 64 cells at a time, and stops when either is sealed in. It takes \
                 {flood}\u{a0}µs, or {}% of that solver’s time.",
                rounded(100.0 * flood.value / lead.best.value),
            ));
        }
        let caption = format!(
            "Time to decide whether a maze of dim {} at p = {CONTEST_P} is solvable.",
            lab.plan.dim
        );
        page.table(TABLES[2], &caption, &table)
    }
}

/// Times every way of deciding on the same mazes.
fn contest(lab: &Lab) -> Result<Vec<(String, Mean)>, StudyError> {
    let (dim, mazes) = (lab.plan.dim, lab.plan.mazes / 2);
    let stage = lab.stage("Timing the flood fill", mazes);
    let mut entrants = Vec::from(SOLVERS.map(|solver| (solver, Order::default())));
    entrants.insert(1, (Solver::Dfs, "SENW".parse()?));
    let mut times = vec![Mean::default(); entrants.len() + 1];
    let (mut workspace, mut flood) = (Workspace::new(), FloodFill::new());
    for _ in 0..mazes {
        let maze = Maze::random(dim, dim, CONTEST_P, lab.next_seed())?;
        for (index, time) in times.iter_mut().enumerate() {
            let began = Instant::now();
            match entrants.get(index) {
                Some(&(solver, order)) => {
                    _ = workspace.solve(&maze, solver, Moves::Straight(order))?
                }
                None => _ = flood.is_solvable(&maze)?,
            }
            time.add(began.elapsed().as_nanos() as u64);
        }
        stage.advance(1);
    }
    let names = entrants.into_iter().map(|(solver, order)| match solver {
        Solver::Dfs => format!("DFS in the order {order}"),
        _ => label(solver).to_owned(),
    });
    Ok(names.chain(["Flood fill".to_owned()]).zip(times).collect())
}
