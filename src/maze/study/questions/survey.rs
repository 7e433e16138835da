//! The one sweep that questions 4 to 7 share, and the tables, plots and sentences made from it.

use crate::maze::study::estimate::Estimate;
use crate::maze::study::page::{Axis, Plot, Table, Value};
use crate::maze::study::words::{Comparison, label};
use crate::maze::study::{Lab, SOLVERS, StudyError};
use crate::maze::sweep::{Mean, Row, SolverMeans, Sweep};
use crate::maze::{Order, Solver};

const PS: [f64; 8] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35];
/// Here few mazes are solvable and the rest cost little, so more are drawn.
const DENSE_PS: [f64; 8] = [0.375, 0.39, 0.4, 0.42, 0.45, 0.5, 0.6, 0.7];
const DENSE_FACTOR: u64 = 8;

pub(super) const P_AXIS: Axis = Axis::Linear("Chance of a wall, p");

/// Picks one mean from a solver's results.
pub(super) type Measure = fn(&SolverMeans) -> Mean;

/// Solvers run on the same mazes, by rising p.
#[derive(Clone)]
pub(super) struct Survey {
    pub(super) dim: u32,
    seed: u64,
    pub(super) rows: Vec<Row>,
}

impl Survey {
    pub(super) fn measure(lab: &Lab) -> Result<Self, StudyError> {
        let empty = Self { dim: lab.plan.dim, seed: lab.next_seed(), rows: Vec::new() };
        empty.repeat(lab, "Comparing the solvers", &SOLVERS, Order::default())
    }

    /// Runs other solvers, or another order, on the same mazes.
    pub(super) fn repeat(
        &self,
        lab: &Lab,
        stage: &'static str,
        solvers: &[Solver],
        order: Order,
    ) -> Result<Self, StudyError> {
        let parts = [(PS, lab.plan.mazes), (DENSE_PS, lab.plan.mazes * DENSE_FACTOR)];
        let stage = lab.stage(stage, parts.iter().map(|(ps, mazes)| ps.len() as u64 * mazes).sum());
        let mut rows = Vec::new();
        for (ps, mazes) in parts {
            let sweep = Sweep::new(self.dim, &ps, mazes)?.solvers(solvers).order(order);
            rows.extend(stage.run(&sweep.seed(self.seed))?);
        }
        Ok(Self { rows, ..*self })
    }

    /// The rows whose p passes a test.
    pub(super) fn only(&self, keep: impl Fn(f64) -> bool) -> Self {
        Self { rows: self.rows.iter().filter(|row| keep(row.p)).cloned().collect(), ..*self }
    }

    pub(super) fn mazes(&self) -> u64 {
        self.rows.iter().map(|row| row.solvable.trials()).sum()
    }

    /// The time spent in solvers.
    pub(super) fn seconds(&self) -> f64 {
        let times = self.rows.iter().flat_map(|row| &row.solvers).map(|means| means.nanoseconds);
        times.map(|time| time.value().unwrap_or(0.0) * time.count() as f64).sum::<f64>() / 1e9
    }

    pub(super) fn curve(
        &self,
        solver: Solver,
        measure: Measure,
    ) -> impl Iterator<Item = (f64, Option<Estimate>)> {
        self.rows.iter().map(move |row| (row.p, estimate(row, solver, measure)))
    }

    /// A line for each solver, in the style that it has throughout the report.
    pub(super) fn plot(&self, title: &str, y: Axis, solvers: &[Solver], measure: Measure) -> Plot {
        let mut plot = Plot::new(title, P_AXIS, y);
        for (style, solver) in SOLVERS.into_iter().enumerate() {
            if solvers.contains(&solver) {
                plot.series(label(solver), style, self.curve(solver, measure));
            }
        }
        plot
    }

    /// A table with a row for each p. `fill` adds the columns after the sample sizes.
    pub(super) fn table(&self, mut fill: impl FnMut(&mut Table, &Row)) -> Table {
        let mut table = Table::default();
        for row in &self.rows {
            table
                .row()
                .cell("p", Value::Exact(row.p))
                .cell("Mazes", Value::Count(row.solvable.trials()))
                .cell("Solvable", Value::Count(row.solvable.successes()));
            fill(&mut table, row);
        }
        table
    }

    /// Says where each of two solvers is the lower, for which `is_lower` gives the words.
    pub(super) fn compare(&self, solvers: [Solver; 2], measure: Measure, is_lower: &str) -> String {
        let point = |row: &Row| (row.p, solvers.map(|solver| estimate(row, solver, measure)));
        let points = self.rows.iter().map(point).collect();
        Comparison { names: solvers.map(label), is_lower, points }.sentence()
    }

    /// The first solver's mean over the second's, at each p where both have one.
    pub(super) fn ratios(
        &self,
        solvers: [Solver; 2],
        measure: Measure,
    ) -> impl Iterator<Item = f64> {
        self.rows.iter().filter_map(move |row| ratio(row, solvers, measure))
    }
}

pub(super) fn estimate(row: &Row, solver: Solver, measure: Measure) -> Option<Estimate> {
    Estimate::mean(measure(row.solvers.iter().find(|means| means.solver == solver)?))
}

pub(super) fn ratio(row: &Row, [over, under]: [Solver; 2], measure: Measure) -> Option<f64> {
    Some(estimate(row, over, measure)?.value / estimate(row, under, measure)?.value)
}
