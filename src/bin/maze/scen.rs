//! `maze scen`: checks a solver against a published scenario.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use searchwright::maze::{Moves, Query, ReadError, Scenario};
use serde::Serialize;

use crate::options::{open, solver, source_name};
use crate::reading::Cells;
use crate::terminal::{note, print, print_json, progress_bar};

/// How many mismatches are described.
const MOST_SHOWN: usize = 10;

/// Run a Moving AI scenario, and compare each length with the published one
#[derive(clap::Args)]
pub struct Args {
    /// The map, in any format that `solve` reads
    map: PathBuf,
    /// The queries: a .scen file
    scen: PathBuf,
    /// astar or jps
    #[arg(long, default_value = "astar")]
    solver: String,
    /// First place this many landmarks, whose distances guide every query; 16 suits most maps
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    landmarks: Option<u16>,
    #[command(flatten)]
    cells: Cells,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    solver: &'static str,
    queries: usize,
    matched: usize,
    mismatched: usize,
    skipped: usize,
    expanded: u64,
    seconds: f64,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let solver = solver(&args.solver, Moves::Diagonal)?;
    let mut map = args.cells.open(&args.map)?;
    let water = map.take_water();
    let rows = open(&args.scen).map_err(ReadError::from);
    let scenario = rows.and_then(|rows| Scenario::read(map.into_grid(), rows));
    let scenario =
        water.into_iter().fold(scenario.with_context(|| source_name(&args.scen))?, Scenario::water);
    let scenario = args.landmarks.map(usize::from).into_iter().fold(scenario, Scenario::landmarks);

    let queries = scenario.queries().len();
    let bar = progress_bar(queries as u64)?;
    let tally = scenario.run_observed(solver, |_| bar.inc(1))?;
    drop(bar);

    let length = |length: Option<f64>| length.map_or("no path".to_owned(), |n| format!("{n:.3}"));
    for &(query @ Query { line, start, goal, .. }, found) in
        tally.mismatched.iter().take(MOST_SHOWN)
    {
        let (found, published) = (length(found), length(query.length));
        note(format_args!("line {line}: {start} to {goal}: found {found}, published {published}"));
    }
    let (matched, mismatched, skipped) = (tally.matched, tally.mismatched.len(), tally.skipped);
    if skipped == queries {
        note("nothing was checked: every query has an end on a wall; is this the right map?");
    }
    let (solver, expanded, seconds) = (solver.name(), tally.expanded, tally.time.as_secs_f64());
    if args.json {
        print_json(&Line { solver, queries, matched, mismatched, skipped, expanded, seconds })?;
    } else {
        print(|out| {
            let counts = format!("{matched} matched, {mismatched} mismatched, {skipped} skipped");
            writeln!(out, "{queries} queries: {counts}")?;
            Ok(writeln!(out, "{solver} expanded {expanded} states in {:.3?}", tally.time)?)
        })?;
    }
    Ok(ExitCode::from(u8::from(mismatched > 0 || matched == 0)))
}
