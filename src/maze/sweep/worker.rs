//! One thread's buffers, and one trial.

use super::Row;
use crate::maze::generate::RandomTiles;
use crate::maze::{FloodFill, Grid, Maze, MazeError, Moves, Order, Workspace};
use crate::run::Instant;

/// Aligned so that two threads' counters never share a cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Worker {
    flood: FloodFill,
    workspace: Workspace,
    /// Made when a solver first needs it.
    maze: Option<Maze>,
    /// Whether `maze` is all walls but for its goal.
    is_blank: bool,
}

impl Worker {
    /// Adds the maze of `tiles` to `row`.
    pub(super) fn measure(
        &mut self,
        tiles: &RandomTiles,
        order: Order,
        row: &mut Row,
    ) -> Result<(), MazeError> {
        let Self { flood, workspace, maze, is_blank } = self;
        let is_solvable = tiles.is_solvable(flood)?;
        row.solvable.add(is_solvable);
        if row.solvers.is_empty() {
            return Ok(());
        }
        let maze = match maze {
            Some(maze) => maze,
            None => maze.insert(Maze::corner_to_corner(Grid::open(row.dim, row.dim)?)?),
        };
        let mut solve = |maze: &Maze| {
            row.solvers.iter_mut().try_for_each(|means| {
                let began = Instant::now();
                let solution = workspace.solve(maze, means.solver, Moves::Straight(order))?;
                means.add(solution, began.elapsed());
                Ok(())
            })
        };
        if is_solvable {
            *is_blank = false;
            maze.grid.copy_tiles(tiles);
            return solve(maze);
        }
        // No solver sees past the start's pocket, so the rest of the maze is left undrawn.
        if !*is_blank {
            maze.grid.close_all();
            maze.set_open(maze.goal(), true)?;
            *is_blank = true;
        }
        flood.fill_pocket(tiles)?;
        flood.pocket().for_each(|(tile, cells)| maze.grid.set_tile(tile, cells, true));
        let solved = solve(maze);
        flood.pocket().for_each(|(tile, cells)| maze.grid.set_tile(tile, cells, false));
        solved
    }
}
