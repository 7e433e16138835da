//! `maze view`: plays a solver in a desktop window.

mod player;
mod window;

use std::path::PathBuf;

use anyhow::Result;
use searchwright::maze::Maze;

use crate::options::{Movement, Seed, Size, solver};
use crate::reading::Reading;
use player::Player;
use window::Display;

/// The width and the height of a fresh maze, unless others are given.
const USUAL_SIZE: (u32, u32) = (61, 41);

/// Watch a solver in a window, on a file or on a fresh maze
#[derive(clap::Args)]
pub struct Args {
    /// A maze in any format that `solve` reads [default: a fresh Prim maze]
    #[arg(conflicts_with_all = ["dim", "rows", "cols"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    size: Size,
    /// Make fresh mazes random and solvable, with this chance of a wall
    #[arg(long, allow_negative_numbers = true)]
    p: Option<f64>,
    /// The solver to begin with, as for `solve`
    #[arg(long, default_value = "astar")]
    solver: String,
    #[command(flatten)]
    movement: Movement,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(args: Args) -> Result<()> {
    let moves = args.movement.moves();
    let solver = solver(&args.solver, moves)?;
    let loaded = args.file.map(|file| args.reading.load(&file)).transpose()?;
    let display = Display::connect()?;
    let (mut next_seed, p) = (args.seed.get()?, args.p);
    let mut fresh = move |(width, height)| {
        let seed = next_seed;
        next_seed = seed.wrapping_add(1);
        match p {
            Some(p) => Maze::random_solvable(width, height, p, seed),
            None => Maze::prim(width, height, seed),
        }
    };
    let maze = match loaded {
        Some(maze) => maze,
        None => args.reading.place_ends(fresh(args.size.given().unwrap_or(USUAL_SIZE))?)?,
    };
    let next = move |maze: &Maze| fresh((maze.grid().width(), maze.grid().height()));
    display.show(Player::new(maze, Box::new(next), solver, moves)?)
}
