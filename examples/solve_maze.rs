//! Solves one random maze with each of the four solvers, and compares their work.

use searchwright::maze::{Maze, MazeError, Moves, Workspace};

fn main() -> Result<(), MazeError> {
    let maze = Maze::random_solvable(40, 12, 0.25, 7)?;
    println!("{maze}");

    let (mut workspace, moves) = (Workspace::new(), Moves::default());
    println!("{:<16} {:>6} {:>9} {:>7}", "solver", "steps", "expanded", "fringe");
    for &solver in moves.solvers() {
        let solution = workspace.solve(&maze, solver, moves)?;
        let (steps, stats) = (solution.steps().unwrap_or(0), solution.stats());
        println!("{solver:<16} {steps:>6} {:>9} {:>7}", stats.expanded, stats.max_fringe);
    }
    Ok(())
}
