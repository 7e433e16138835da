//! Spreads one search over the frames of a game, so that no frame is late.
//!
//! Until the path is known, a character can set off towards the nearest cell found so far.

use std::error::Error;
use std::time::Duration;

use searchwright::Budget;
use searchwright::maze::Maze;
use searchwright::search::{AStar, Outcome, Search};

fn main() -> Result<(), Box<dyn Error>> {
    // The search owns its level, so it can live in the game's state between frames.
    let mut search = Search::new(Maze::random_solvable(600, 600, 0.35, 1)?, AStar);
    let per_frame = Budget::new().expansions(10_000).time(Duration::from_millis(2));
    for frame in 1.. {
        let report = search.run_within(&per_frame)?;
        if let Outcome::Stopped(reason) = report.outcome() {
            let target = report.nearest().and_then(<[_]>::last).ok_or("nowhere to go")?;
            println!("frame {frame}: {reason}; heading for {target}");
        } else {
            println!("frame {frame}: the path takes {} steps", report.cost().ok_or("no path")?);
            break;
        }
    }
    Ok(())
}
