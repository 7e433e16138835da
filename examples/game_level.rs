//! Makes a game level of a requested difficulty: hardening with a score of its own and locked cells.
//!
//! ```text
//! cargo run --release --example game_level [DIFFICULTY]
//! ```

use std::error::Error;

use searchwright::maze::harden::{Hardener, Hardening};
use searchwright::maze::{Cell, Maze};
use searchwright::search::{Greedy, Workspace};
use searchwright::{Budget, StopReason};

/// The designer's part: a border, and a hall in the middle.
const SKETCH: &str = "
    #####################
    #S..................#
    #...................#
    #.......##.##.......#
    #.......#...#.......#
    #.......#...#.......#
    #.......##.##.......#
    #...................#
    #..................G#
    #####################";

const HALL: Cell = Cell::new(10, 4);

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: u32 = std::env::args().nth(1).map_or(Ok(80), |text| text.parse())?;
    let sketch: Maze = SKETCH.parse()?;
    let is_designed = |cell: &Cell| !sketch.grid().is_open(*cell) || cell.manhattan(HALL) <= 3;
    let designed: Vec<Cell> = sketch.grid().cells().filter(is_designed).collect();

    // Difficulty is the cells searched by a player who always heads for the exit. The way out must
    // lead through the hall.
    let closeness = |level: &Maze, player: &mut Workspace<Cell, u32>| {
        let report = player.run(level, Greedy).ok()?;
        let detour = report.path()?.iter().map(|cell| cell.manhattan(HALL)).min()?;
        let miss = report.stats().expanded.abs_diff(wanted.into());
        Some(-(miss as i64) - 10 * i64::from(detour))
    };
    let problem = Hardening::custom(sketch, closeness).lock(designed)?;
    for level in Hardener::new(problem).seed(1).run_within(&Budget::new().target(0))? {
        println!("{}", level.maze);
        match level.stop_reason {
            StopReason::Target => println!("difficulty {wanted}, through the hall"),
            _ => println!("the nearest to difficulty {wanted}, {} points off", -level.score),
        }
    }
    Ok(())
}
