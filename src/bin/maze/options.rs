//! Arguments that several subcommands share.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use searchwright::maze::{Moves, Order, Solver};
use searchwright::rand::TryRng;
use searchwright::rand::rngs::SysRng;

use crate::terminal::note;

#[derive(clap::Args)]
pub struct Seed {
    /// Repeat an earlier run [default: a fresh seed, printed to standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> Result<u64> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        // Short enough to type, and for any JSON reader to keep exact.
        let seed = SysRng.try_next_u32().context("cannot draw a seed; give --seed")?;
        note(format_args!("seed: {seed}"));
        Ok(seed.into())
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// The threads to use, which do not change a seeded result [default: one for each core]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        pool.build_global().context("cannot start the threads; try a lower --threads")
    }
}

#[derive(clap::Args)]
pub struct Movement {
    /// The order in which the solver tries north, south, east and west
    #[arg(long, value_name = "NSEW", default_value_t, conflicts_with = "diagonal")]
    order: Order,
    /// Allow diagonal moves, which cost √2 and cut no corners
    #[arg(long)]
    diagonal: bool,
}

impl Movement {
    pub fn moves(&self) -> Moves {
        if self.diagonal { Moves::Diagonal } else { Moves::Straight(self.order) }
    }
}

/// The solver of this name that can make `moves`. `astar` is the A* that suits them best.
pub fn solver(name: &str, moves: Moves) -> Result<Solver> {
    let solver = match (name.eq_ignore_ascii_case("astar"), moves) {
        (true, Moves::Diagonal) => Solver::AStarOctile,
        (true, _) => Solver::AStarManhattan,
        (false, _) => name.parse()?,
    };
    moves.check(solver)?;
    Ok(solver)
}

/// As [`solver`], or `None` for `all`.
pub fn solver_or_all(name: &str, moves: Moves) -> Result<Option<Solver>> {
    (!name.eq_ignore_ascii_case("all")).then(|| solver(name, moves)).transpose()
}

/// The size of a new maze.
#[derive(clap::Args)]
pub struct Size {
    /// The side of a square maze
    #[arg(long, value_name = "N", conflicts_with_all = ["rows", "cols"], allow_negative_numbers = true)]
    dim: Option<u32>,
    /// The height of a rectangular maze
    #[arg(long, value_name = "M", requires = "cols", allow_negative_numbers = true)]
    rows: Option<u32>,
    /// Its width
    #[arg(long, value_name = "N", requires = "rows", allow_negative_numbers = true)]
    cols: Option<u32>,
}

impl Size {
    /// The width and the height, if they are given.
    pub fn given(&self) -> Option<(u32, u32)> {
        self.dim.zip(self.dim).or(self.cols.zip(self.rows))
    }

    pub fn required(&self) -> Result<(u32, u32)> {
        self.given().context("the size is missing: give --dim N, or --rows M --cols N")
    }
}

/// Parses a time in seconds.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds: f64 = text.parse()?;
    ensure!(seconds > 0.0, "the time must be more than zero seconds");
    Ok(Duration::try_from_secs_f64(seconds)?)
}

/// Whether `path` stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in a message.
pub fn source_name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
