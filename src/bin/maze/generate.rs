//! `maze generate`: makes a random or a Prim maze.

use std::path::PathBuf;

use anyhow::Result;
use searchwright::maze::Maze;
use searchwright::maze::picture::{Animation, Panel};

use crate::destination::commit;
use crate::options::{Seed, Size};
use crate::output::Output;
use crate::terminal::{print, show_maze, spinner};

/// Make a random or a Prim maze
#[derive(clap::Subcommand)]
pub enum Kind {
    /// Block each cell with probability P, leaving two opposite corners open
    Random {
        #[command(flatten)]
        common: Common,
        /// The chance of a wall, from 0 to 1
        #[arg(long, allow_negative_numbers = true)]
        p: f64,
        /// Draw again until the maze has a path
        #[arg(long)]
        solvable: bool,
    },
    /// Carve a tree of passages by randomized Prim's algorithm
    Prim(Common),
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    seed: Seed,
    /// Write the maze to a .txt, .png, .svg or .gif file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(kind: Kind) -> Result<()> {
    let (Kind::Random { common, .. } | Kind::Prim(common)) = &kind;
    let (width, height) = common.size.required()?;
    let output = Output::new(common.output.as_deref())?;
    let seed = common.seed.get()?;
    let spinner = spinner("Generating", u64::from(width) * u64::from(height));
    let maze = match kind {
        Kind::Random { p, solvable: false, .. } => Maze::random(width, height, p, seed),
        Kind::Random { p, solvable: true, .. } => Maze::random_solvable(width, height, p, seed),
        Kind::Prim(_) => Maze::prim(width, height, seed),
    }?;
    let Some(output) = output else {
        drop(spinner);
        return print(|out| show_maze(out, &maze, true));
    };
    let panels = [Panel::new(&maze)];
    commit([output.stage(&panels, || match kind {
        Kind::Random { .. } => Animation::still(&panels[0]),
        Kind::Prim(_) => Animation::carving(width, height, seed),
    })?])
}
