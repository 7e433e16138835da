//! Grid mazes: one implementor of the two problem traits, built on the public API alone.
//!
//! ```
//! use searchwright::maze::{Maze, Solver};
//!
//! let maze = Maze::prim(21, 11, 7)?;
//! let (bfs, astar) = (Solver::Bfs.solve(&maze)?, Solver::AStarManhattan.solve(&maze)?);
//! assert_eq!(bfs.steps(), astar.steps());
//! assert!(astar.stats().expanded <= bfs.stats().expanded);
//! # Ok::<(), searchwright::maze::MazeError>(())
//! ```

mod bits;
#[cfg(feature = "pictures")]
mod carried;
mod cell;
mod error;
mod flood;
mod generate;
mod grid;
pub mod harden;
mod lanes;
mod limits;
mod model;
mod moves;
#[cfg(feature = "pictures")]
mod number;
mod parse;
#[cfg(feature = "pictures")]
pub mod picture;
mod read;
mod route;
mod scenario;
mod solve;
mod solver;
#[cfg(feature = "study")]
pub mod study;
pub mod sweep;
mod terrain;
mod tile;
mod write;

pub use cell::Cell;
pub use error::MazeError;
pub use flood::FloodFill;
pub use grid::Grid;
pub use model::Maze;
pub use moves::{Direction, Moves, Order};
#[cfg(feature = "pictures")]
pub use read::ThirdTone;
pub use read::{Form, Legend, MazeFile, ReadError, Reader};
pub use route::{CellIndex, Diagonal, Distance, FromGoal, JumpPoints, Route, Straight};
pub use scenario::{Query, Scenario, Tally};
pub use solve::{Solution, Workspace};
pub use solver::Solver;
