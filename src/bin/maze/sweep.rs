//! `maze sweep`: measures random mazes, and prints CSV.

use std::io::Write;

use anyhow::Result;
use searchwright::maze::sweep::{Mean, Row, SolverMeans, Sweep};
use searchwright::maze::{Moves, Order};

use crate::options::{Seed, Threads, solver_or_all};
use crate::terminal::progress_bar;

/// Measure many random mazes at each p, and print CSV
#[derive(clap::Args)]
pub struct Args {
    /// The side of the mazes
    #[arg(long, value_name = "N")]
    dim: u32,
    /// The chances of a wall, from 0 to 1
    #[arg(
        long,
        value_name = "P,P,...",
        value_delimiter = ',',
        required = true,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = |text: &str| text.trim().parse::<f64>())]
    p: Vec<f64>,
    /// The mazes at each p
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u64).range(1..))]
    trials: u64,
    /// dfs, bfs, astar-euclidean, astar-manhattan or all; none only counts the solvable mazes
    #[arg(long, default_value = "none")]
    solver: String,
    /// The order in which the solvers try the directions
    #[arg(long, default_value_t)]
    order: Order,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
}

type Pick = fn(&SolverMeans) -> Mean;

/// Each gives two columns: the mean, and the margin of its 95% interval.
const MEANS: [(&str, Pick); 5] = [
    ("steps", |means| means.steps),
    ("expanded", |means| means.expanded),
    ("expanded_solvable", |means| means.expanded_solvable),
    ("max_fringe", |means| means.max_fringe),
    ("nanoseconds", |means| means.nanoseconds),
];

pub fn run(args: Args) -> Result<()> {
    let is_none = args.solver.eq_ignore_ascii_case("none");
    let solvers = match is_none {
        true => Vec::new(),
        false => solver_or_all(&args.solver, Moves::default())?
            .map_or(Moves::default().solvers().to_vec(), |one| vec![one]),
    };
    let sweep = Sweep::new(args.dim, &args.p, args.trials)?.solvers(&solvers).order(args.order);
    args.threads.start()?;
    let sweep = sweep.seed(args.seed.get()?);
    let bar = progress_bar(args.trials.saturating_mul(args.p.len() as u64))?;
    for (index, row) in sweep.run_observed(|trials| bar.inc(trials)).enumerate() {
        let mut text = if index == 0 { header(!is_none) } else { String::new() };
        text += &lines(&row?);
        // One write for each p: an interrupted sweep leaves whole lines.
        bar.suspend(|| std::io::stdout().write_all(text.as_bytes()))?;
    }
    Ok(())
}

fn header(has_solvers: bool) -> String {
    let mut header = "dim,p,trials,solvable,chance,chance_low,chance_high".to_owned();
    if has_solvers {
        header += ",solver";
        header.extend(MEANS.map(|(name, _)| format!(",mean_{name},mean_{name}_margin")));
    }
    header + "\n"
}

/// A line for each solver, or one if there are none. No field can need quoting.
fn lines(row: &Row) -> String {
    let Row { dim, p, solvable, .. } = row;
    let (low, high) = solvable.interval();
    let [chance, low, high] = [solvable.value(), Some(low), Some(high)].map(|n| field(n, 9));
    let (trials, solvable) = (solvable.trials(), solvable.successes());
    let shared = format!("{dim},{p},{trials},{solvable},{chance},{low},{high}");
    let line = |means: &SolverMeans| {
        let fields = MEANS.map(|(_, pick)| pick(means));
        let fields =
            fields.map(|mean| format!("{},{}", field(mean.value(), 4), field(mean.margin(), 4)));
        format!("{shared},{},{}\n", means.solver, fields.join(","))
    };
    if row.solvers.is_empty() { shared + "\n" } else { row.solvers.iter().map(line).collect() }
}

fn field(number: Option<f64>, decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    number.map(|number| ((number * scale).round() / scale).to_string()).unwrap_or_default()
}
