//! Question 1: time against size, and the largest maze that fits in a time limit.

use std::time::Instant;

use super::reach::{self, Curve, Limit, Reach};
use super::survey::Survey;
use crate::maze::study::estimate::{Estimate, rounded};
use crate::maze::study::page::{Axis, Page, Plot, Table, Value};
use crate::maze::study::words::{Lead, count, duration, label, list, span};
use crate::maze::study::{Lab, SOLVERS, StudyError};
use crate::maze::sweep::Mean;
use crate::maze::{Grid, Maze};

pub(super) const TABLES: [&str; 2] = ["time-by-dim.csv", "largest-dim.csv"];
const PS: [f64; 4] = [0.1, 0.2, 0.3, 0.35];

/// The curves, by p and then by solver, each with how far it reaches.
pub(super) struct Timing {
    curves: Vec<(Curve, Reach)>,
    memory: u64,
}

fn milliseconds(time: Mean) -> Option<Estimate> {
    Estimate::mean(time).map(|time| time.times(1e-6))
}

impl Timing {
    pub(super) fn measure(lab: &Lab) -> Result<Self, StudyError> {
        let sizes = lab.plan.timed;
        let cells = |dim: u32| u64::from(dim).pow(2);
        let total: u64 = sizes.iter().map(|&(dim, mazes)| cells(dim) * mazes).sum();
        let stage = lab.stage("Timing the solvers", total * PS.len() as u64);
        let mut curves = Vec::new();
        for p in PS {
            let mut group = SOLVERS.map(|solver| Curve { solver, p, times: Vec::new() });
            for &(dim, mazes) in sizes {
                let mut times = [Mean::default(); SOLVERS.len()];
                for _ in 0..mazes {
                    let maze = Maze::random_solvable(dim, dim, p, lab.next_seed())?;
                    for (solver, time) in SOLVERS.into_iter().zip(&mut times) {
                        let began = Instant::now();
                        solver.solve(&maze)?;
                        time.add(began.elapsed().as_nanos() as u64);
                    }
                    stage.advance(cells(dim));
                }
                group.iter_mut().zip(times).for_each(|(curve, time)| curve.times.push((dim, time)));
            }
            curves.extend(group);
        }

        let (memory, seed) = (reach::free_memory(), lab.next_seed());
        let mut reaches: Vec<_> = curves
            .iter()
            .map(|curve| Reach::extrapolate(curve, lab.time_limit(), memory))
            .collect();
        if let Some(limit) = lab.real_limit {
            let stage = lab.stage("Finding the largest mazes", curves.len() as u64);
            for (reach, curve) in reaches.iter_mut().zip(&curves) {
                reach.measure(curve, limit, seed)?;
                stage.advance(1);
            }
        }
        Ok(Self { curves: curves.into_iter().zip(reaches).collect(), memory })
    }

    pub(super) fn write(
        &self,
        lab: &Lab,
        survey: &Survey,
        page: &mut Page,
    ) -> Result<(), StudyError> {
        let limit = duration(lab.time_limit().as_secs_f64());
        let how = if lab.real_limit.is_some() { "Measured" } else { "By extrapolation" };
        let dims = |solver| {
            let own = self.curves.iter().filter(|(curve, _)| curve.solver == solver);
            format!("{} for {}", span(own.map(|(_, reach)| reach.dim.into())), label(solver))
        };
        let ps = format!("{} to {}", PS[0], PS[PS.len() - 1]);
        page.section(
            "How large a maze can be solved",
            format!(
                "{how}, the largest dim solved within {limit} at p = {ps} is {}. The rest of the study uses dim {}.",
                list(SOLVERS.map(dims)),
                survey.dim
            ),
        );
        page.text(
            "Each solver is timed on the same solvable mazes, on one thread and with fresh buffers. \
             Unsolvable mazes are left out because a sealed start fails at once, whatever the size.",
        );
        self.write_times(page)?;
        self.write_reach(lab, &limit, page)?;

        page.heading("The dim chosen for the rest");
        let smallest = self.curves.iter().map(|(_, reach)| reach.dim).min().unwrap_or(1);
        let scale = (f64::from(smallest) / f64::from(survey.dim)).powi(2);
        page.text(format!(
            "Questions 4 to 7 use <b>dim {}</b>. They ask for means, and a mean is only as good as the \
             number of mazes behind it. At this size the four solvers got through {} mazes in {} of \
             solving. At dim {}, the least in the table above, a maze has some {} times the cells, and \
             in proportion the same sample would take {}. Question 3 shows how much the size matters.",
            survey.dim,
            count(survey.mazes()),
            duration(survey.seconds()),
            count(smallest),
            count(reach::two_digits(scale)),
            duration(survey.seconds() * scale),
        ));
        Ok(())
    }

    fn write_times(&self, page: &mut Page) -> Result<(), StudyError> {
        let (mut plots, mut table, mut findings) = (Vec::new(), Table::default(), Vec::new());
        for group in self.curves.chunks(SOLVERS.len()) {
            let (p, sizes) = (group[0].0.p, &group[0].0.times);
            let mut plot =
                Plot::new(format!("p = {p}"), Axis::Log("dim"), Axis::Log("Mean time (ms)"));
            for (style, (curve, _)) in group.iter().enumerate() {
                let points =
                    curve.times.iter().map(|&(dim, time)| (dim.into(), milliseconds(time)));
                plot.series(label(curve.solver), style, points);
            }
            plots.push(plot);

            let mut field = Vec::new();
            for (size, &(dim, sample)) in sizes.iter().enumerate() {
                let row =
                    table.row().cell("p", Value::Exact(p)).cell("dim", Value::Count(dim.into()));
                row.cell("Mazes", Value::Count(sample.count()));
                field.clear();
                for (curve, _) in group {
                    let (name, time) = (label(curve.solver), milliseconds(curve.times[size].1));
                    row.cell(format!("{name} (ms)"), Value::Estimate(time));
                    field.extend(time.map(|time| (name, time)));
                }
            }
            findings.extend(
                Lead::lowest(&field).map(|lead| format!("at p = {p}, {}", lead.phrase("\u{a0}ms"))),
            );
        }
        page.plots(
            "Time to solve one solvable maze against its side. Both axes are logarithmic.",
            &plots,
        )?;
        let largest = self.curves[0].0.times.last().map_or(0, |&(dim, _)| dim);
        page.text(format!("At dim {}, the largest timed, the quickest solver is:", count(largest)));
        page.list(findings);
        page.table(TABLES[0], "Mean time to solve one solvable maze.", &table)
    }

    fn write_reach(&self, lab: &Lab, limit: &str, page: &mut Page) -> Result<(), StudyError> {
        page.heading(&format!("The largest maze within {limit}"));
        let (from, to) = reach::fitted_dims(&self.curves[0].0);
        let bytes = SOLVERS
            .map(|solver| format!("{} for {}", reach::bytes_per_cell(solver), label(solver)));
        page.text(format!(
            "Between dims {} and {}, time grows as dim to a power of {}; a solver that visits a fixed share \
             of the cells at a fixed cost would have 2. Continuing each line to {limit} gives the dim \
             that time alone allows. Two things cap it: the largest grid, of dim {}, and the {}\u{a0}GB of \
             memory available, at an allowance in bytes a cell of {}.",
            count(from),
            count(to),
            span(self.curves.iter().map(|(_, reach)| reach.power.value)),
            count(Grid::MAX_CELLS.isqrt()),
            rounded(self.memory as f64 / 1e9),
            list(bytes),
        ));
        let is_measured = lab.real_limit.is_some();
        page.text(if is_measured {
            "The last columns are <b>measured</b>: starting from that guess, mazes were solved against the \
             clock, one at each size, and the largest that finished in time is given."
        } else {
            "These figures are <b>extrapolated</b>, not measured. Their intervals cover sampling error only, \
             and not the slowing of a solver as its maze outgrows the processor’s caches. \
             <code>maze study --measure-limit</code> measures them."
        });
        let mut table = Table::default();
        for solver in SOLVERS {
            for (curve, reach) in self.curves.iter().filter(|(curve, _)| curve.solver == solver) {
                let heading = if is_measured {
                    "Largest dim (measured)"
                } else {
                    "Largest dim (extrapolated)"
                };
                let row = table
                    .row()
                    .cell("Solver", Value::text(label(solver)))
                    .cell("p", Value::Exact(curve.p))
                    .cell("Power of dim", Value::Estimate(Some(reach.power)))
                    .cell("Dim by time alone (extrapolated)", Value::Estimate(Some(reach.by_time)))
                    .cell(heading, Value::Count(reach.dim.into()));
                if is_measured {
                    row.cell("Seconds", Value::Number(reach.seconds));
                }
                let cause = match reach.limit {
                    Limit::Time => "time",
                    Limit::Memory => "memory",
                    Limit::Grid => "largest grid",
                };
                row.cell("Limited by", Value::text(cause));
            }
        }
        page.table(TABLES[1], &format!("The largest solvable maze solved within {limit}."), &table)
    }
}
