//! Searches for the 12 × 12 maze with the longest shortest path, and compares it with the optimum.

use searchwright::maze::harden::{HardenError, Hardener, Hardening, Metric, Objective};
use searchwright::maze::{Grid, Maze, Solver};

fn main() -> Result<(), HardenError> {
    let empty = Maze::corner_to_corner(Grid::open(12, 12)?)?;
    let problem = Hardening::new(empty, Objective::new(Solver::AStarManhattan, Metric::Path));
    for hardest in Hardener::new(problem).seed(7).run()? {
        println!("{}", hardest.maze);
        println!("{} steps, up from {}", hardest.score, hardest.starting_score);
        println!("{} evaluations; optimal: {}", hardest.evaluations, hardest.is_optimal());
    }
    Ok(())
}
