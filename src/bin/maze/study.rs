//! `maze study`: runs the study, and writes its report into a folder.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use searchwright::maze::study::{ReportFile, Study};

use crate::destination::{Destination, commit};
use crate::options::{Seed, Threads, seconds};
use crate::terminal::{print, progress_bar};

/// Measure the solvers on random and hard mazes, and write a report
#[derive(clap::Args)]
pub struct Args {
    /// Use smaller and fewer mazes: about ten seconds, not a minute or two
    #[arg(long)]
    quick: bool,
    /// The folder for report.html, the tables and the mazes; other files in it are left alone
    #[arg(long, value_name = "DIR", default_value = "study")]
    out: PathBuf,
    /// Measure the largest maze solved in this time, rather than extrapolate; at the default of 60
    /// this takes up to an hour and most of the memory
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "60", value_parser = seconds)]
    measure_limit: Option<Duration>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<()> {
    let mut study = if args.quick { Study::quick() } else { Study::full() };
    if let Some(limit) = args.measure_limit {
        study = study.measure_limit(limit);
    }
    std::fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot write into the folder {}", args.out.display()))?;
    let mut destinations = HashMap::new();
    for name in study.file_names() {
        let destination = Destination::new(&args.out.join(&name))?;
        destinations.insert(name, destination);
    }
    args.threads.start()?;

    let study = study.seed(args.seed.get()?);
    let bar = progress_bar(1)?;
    let files = study.run_observed(|progress| {
        if progress.done == 0 {
            bar.reset();
            bar.set_length(progress.total);
            bar.set_message(progress.stage);
        }
        bar.set_position(progress.done);
    })?;
    drop(bar);

    // Every file is written before any is replaced, so a failure leaves an earlier report whole.
    let stage = |ReportFile { name, contents, .. }: &ReportFile| {
        let destination = destinations.get(name).with_context(|| format!("{name} is unplanned"))?;
        destination.stage(|file| Ok(file.write_all(contents.as_bytes())?))
    };
    commit(files.iter().map(stage).collect::<Result<Vec<_>>>()?)?;
    print(|out| Ok(writeln!(out, "{}", args.out.join(Study::REPORT).display())?))
}
