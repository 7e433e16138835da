//! `maze harden`: searches for the maze that makes a solver work hardest.

mod save;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use searchwright::local::LocalLimits;
use searchwright::maze::harden::{Hardened, Hardener, Hardening, Method, Metric, Objective};
use searchwright::maze::{Grid, Maze};
use searchwright::{Budget, Cancel, StopReason};
use serde::Serialize;

use crate::interrupt;
use crate::options::{Movement, Seed, Size, Threads, is_standard, seconds, solver};
use crate::output::Output;
use crate::reading::Reading;
use crate::terminal::{note, print, print_json, progress_bar, show_maze};
use save::{Saver, outputs};

/// The length of the progress bar.
const TICKS: f64 = 1000.0;

/// Search for the maze that makes a solver work hardest
///
/// Ctrl-C or a signal to end stops the search, and prints and saves the best maze so far. The file
/// of -o is also brought up to date every second or so.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    size: Size,
    /// dfs, bfs, astar-euclidean or astar-manhattan [default: astar-manhattan; astar-octile with --diagonal]
    #[arg(long)]
    solver: Option<String>,
    /// path (its steps), expanded (cells) or fringe (at its largest) [default: path]
    #[arg(long)]
    metric: Option<Metric>,
    /// anneal, hill-climb, beam, tabu or tempering; or a baseline, random-walk or sample
    #[arg(long, default_value_t)]
    method: Method,
    /// Stop after this many evaluations in all [default: by size and metric, some seconds' worth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), conflicts_with = "seconds")]
    evals: Option<u64>,
    /// Stop after this many seconds in all; a seed then no longer fixes the result
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,
    /// Stop after this many evaluations without a harder maze
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    stall: Option<u64>,
    /// Stop on reaching this score
    #[arg(long, value_name = "SCORE")]
    target: Option<u32>,
    /// Build no start: search from the empty or the resumed maze only, as a comparison of methods needs
    #[arg(long)]
    no_build: bool,
    /// Find this many clearly different mazes
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// Continue from this maze, unless a built start is harder; the result is never easier
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    movement: Movement,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Print a line of JSON for each maze
    #[arg(long)]
    json: bool,
    /// Save the maze as .txt, .png or .svg, or its hardening as .gif; more mazes go to FILE-2 and so on.
    /// With -, the score goes to standard error, so that the maze can be piped
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Line {
    solver: &'static str,
    metric: &'static str,
    method: &'static str,
    score: i64,
    starting_score: i64,
    built_score: Option<i64>,
    bound: Option<i64>,
    bound_kind: Option<String>,
    evaluations: u64,
    stop_reason: &'static str,
    seed: u64,
    maze: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let moves = args.movement.moves();
    let solver = solver(args.solver.as_deref().unwrap_or("astar"), moves)?;
    let metric = args.metric.unwrap_or(Metric::Path);
    let objective = Objective::new(solver, metric).with_moves(moves);
    let problem = Hardening::new(args.first_maze()?, objective);
    let hardener =
        Hardener::new(problem).method(args.method).count(args.count).build_start(!args.no_build);
    let starting_score = hardener.starting_score()?;
    let outputs = outputs(args.output.as_deref(), args.count)?;
    outputs.iter().try_for_each(|output| args.check_replacing(output))?;
    args.threads.start()?;
    let cancel = Cancel::new();
    interrupt::pending()?.search = Some(cancel.clone());
    let seed = args.seed.get()?;

    let least_score = if args.resume.is_some() { starting_score } else { i64::MIN };
    let saver = Saver::new(&outputs, objective, least_score);
    let bar = progress_bar(TICKS as u64)?;
    let mazes = saver.keep_fresh(|| {
        hardener.seed(seed).run_observed(&args.budget(&cancel), |progress| {
            bar.set_position((progress.share * TICKS) as u64);
            bar.set_message(format!("{metric} {}", progress.score));
            saver.record(progress);
        })
    })??;
    drop(bar);

    // The mazes are printed even if they cannot be saved, and saved even if they cannot be printed.
    let can_be_read_back = outputs.first().is_some_and(|output| output.format.can_be_read_back());
    let is_redirected = outputs.iter().any(|output| output.destination.is_standard_output());
    let saved = saver.finish(&mazes);
    let is_piped = is_redirected || args.output.as_deref().is_some_and(is_standard);
    let printed = mazes.iter().enumerate().try_for_each(|(index, hardened)| match args.json {
        true => print_json(&Line::new(hardened, objective, args.method, seed)),
        false => print(|out| {
            if !is_redirected {
                write!(out, "{}", if index > 0 { "\n" } else { "" })?;
                show_maze(out, &hardened.maze, can_be_read_back && saved.is_ok())?;
            }
            match summary(hardened, objective) {
                summary if is_piped => note(summary),
                summary => writeln!(out, "\n{summary}")?,
            }
            Ok(())
        }),
    });
    if mazes.len() < args.count && !cancel.is_cancelled() {
        note(format_args!(
            "found only {} of the {} mazes asked for: within the budget, no other turned up that is clearly different \
             from those{}",
            mazes.len(),
            args.count,
            if args.resume.is_some() { " and as hard as the resumed one" } else { "" },
        ));
    }
    saved.and(printed)
}

impl Args {
    fn first_maze(&self) -> Result<Maze> {
        let Some(path) = &self.resume else {
            let (width, height) = self.size.required()?;
            Hardener::check_size(width, height)?;
            return self.reading.place_ends(Maze::corner_to_corner(Grid::open(width, height)?)?);
        };
        let maze = self.reading.load(path)?;
        let size @ (width, height) = (maze.grid().width(), maze.grid().height());
        Hardener::check_size(width, height)?;
        ensure!(
            self.size.given().is_none_or(|given| given == size),
            "the maze to resume is {width} × {height}, not the size given; leave the size out"
        );
        Ok(maze)
    }

    /// Refuses to replace the resumed maze with a picture, or with one that a guess calls harder.
    fn check_replacing(&self, output: &Output) -> Result<()> {
        if self.resume.as_ref().is_some_and(|resumed| output.destination.is(resumed)) {
            ensure!(
                output.format.can_be_read_back(),
                "-o would replace the maze with a picture that cannot be read back; use another name"
            );
            ensure!(
                self.solver.is_some() && self.metric.is_some(),
                "-o would replace the resumed maze, whose file does not say what it is hard for; \
                 give --solver and --metric"
            );
        }
        Ok(())
    }

    fn budget(&self, cancel: &Cancel) -> Budget<LocalLimits<i64>> {
        let mut budget = Budget::new().cancel_on(cancel);
        budget = self.evals.into_iter().fold(budget, Budget::evaluations);
        budget = self.seconds.into_iter().fold(budget, Budget::time);
        budget = self.stall.into_iter().fold(budget, Budget::stall);
        self.target.map(i64::from).into_iter().fold(budget, Budget::target)
    }
}

fn summary(hardened: &Hardened, Objective { solver, metric, .. }: Objective) -> String {
    let Hardened { score, starting_score, built_score, evaluations, stop_reason, bound, .. } =
        *hardened;
    let built = built_score.map(|score| format!("a start built with score {score}; "));
    let bound = bound.map(|bound| format!("; best known bound {} ({})", bound.score, bound.kind));
    let reason =
        if hardened.is_optimal() { "bound reached".into() } else { stop_reason.to_string() };
    format!(
        "{solver} {metric}: score {score}, from {starting_score}{}\n\
         {}stopped at evaluation {evaluations}: {reason}",
        bound.unwrap_or_default(),
        built.unwrap_or_default(),
    )
}

impl Line {
    fn new(hardened: &Hardened, objective: Objective, method: Method, seed: u64) -> Self {
        Self {
            solver: objective.solver.name(),
            metric: objective.metric.name(),
            method: method.name(),
            score: hardened.score,
            starting_score: hardened.starting_score,
            built_score: hardened.built_score,
            bound: hardened.bound.map(|bound| bound.score),
            bound_kind: hardened.bound.map(|bound| bound.kind.to_string()),
            evaluations: hardened.evaluations,
            stop_reason: match hardened.stop_reason {
                _ if hardened.is_optimal() => "bound",
                StopReason::Evaluations => "evaluations",
                StopReason::Time => "time",
                StopReason::Stalled => "stall",
                StopReason::Target => "target",
                StopReason::Cancelled => "cancelled",
                _ => "no-moves",
            },
            seed,
            maze: hardened.maze.to_string().lines().map(str::to_owned).collect(),
        }
    }
}
