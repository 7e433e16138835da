//! The ten questions. Each file takes its measurements and then writes its sections.

mod example;
mod expansions;
mod gallery;
mod lengths;
mod methods;
mod reach;
mod solvability;
mod stopping;
mod survey;
mod threshold;
mod timing;

use std::time::Instant;

use super::page::Page;
use super::words::duration;
use super::{Lab, ReportFile, StudyError};
use crate::maze::Order;
use gallery::Gallery;
use lengths::Orders;
use methods::Race;
use solvability::Solvability;
use stopping::Rules;
use survey::Survey;
use timing::Timing;

pub(super) const REPORT: &str = "report.html";

pub(super) fn file_names() -> Vec<String> {
    let tables = [
        &timing::TABLES[..],
        &[example::TABLE],
        &solvability::TABLES,
        &lengths::TABLES,
        &expansions::TABLES,
        &methods::TABLES,
        &[stopping::TABLE],
    ];
    let names = tables.concat().into_iter().map(str::to_owned);
    names.chain(gallery::file_names()).chain([REPORT.to_owned()]).collect()
}

pub(super) fn answer(lab: &Lab) -> Result<Vec<ReportFile>, StudyError> {
    let began = Instant::now();
    let timing = Timing::measure(lab)?;
    let solvability = Solvability::measure(lab)?;
    let survey = Survey::measure(lab)?;
    let orders = Orders::measure(lab, &survey)?;
    let (race, rules, gallery) =
        (Race::measure(lab)?, Rules::measure(lab)?, Gallery::measure(lab)?);

    let p0 = solvability.p0();
    let below = survey.only(|p| p < p0);
    let mut page = Page::default();
    timing.write(lab, &survey, &mut page)?;
    example::write(lab, &mut page)?;
    solvability.write(lab, &mut page)?;
    lengths::write_shortest(&below, &mut page)?;
    orders.write(&below, &mut page)?;
    expansions::write_heuristics(&survey, p0, &mut page)?;
    expansions::write_uninformed(&survey, p0, &mut page)?;
    race.write(lab, &mut page)?;
    rules.write(lab, &gallery, &mut page)?;
    gallery.write(lab, &mut page)?;

    let threads = rayon::current_num_threads();
    let subtitle = format!(
        "The {} study with seed {}, measured by searchwright {} in {} on {threads} thread{}.",
        lab.plan.name,
        lab.seed,
        env!("CARGO_PKG_VERSION"),
        duration(began.elapsed().as_secs_f64()),
        if threads == 1 { "" } else { "s" },
    );
    Ok(page.finish(REPORT, &subtitle, &method()))
}

fn method() -> String {
    format!(
        "<p>A maze is a square of dim × dim cells. The start is the upper-left cell and the goal the \
         lower-right; in a random maze each of the remaining cells is a wall with probability p. A move goes one cell \
         north, south, east or west, and solvers try them in the order {} unless another is named. The \
         four solvers are depth-first search (DFS), breadth-first search (BFS), and A* guided by the \
         Euclidean or by the Manhattan distance to the goal. <i>Steps</i> are the moves on a path, a cell is \
         <i>expanded</i> when its neighbours are examined, and the <i>fringe</i> is the cells that have been \
         discovered and are waiting.</p>\n\
         <p>Every figure comes from this run. A ± or a range in brackets is a 95% interval, as are the bars \
         in the plots: Student’s t for a mean and Wilson’s for a share. A mean of one maze has none, and a \
         dash means that there was no maze to average. Solvers are compared on the same mazes, and one is \
         said to beat another only where their intervals do not overlap. Within a sweep a higher p adds \
         walls to the same mazes, so neighbouring points on a curve are not independent. Each table is \
         also saved as the CSV file named in its caption.</p>",
        Order::default()
    )
}
