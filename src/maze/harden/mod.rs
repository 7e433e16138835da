//! Hardening: a local search for the maze that makes a solver work hardest.
//!
//! [`Hardening`] is the problem, which any local engine takes. A [`Hardener`] runs it with tuned
//! settings.
//!
//! ```
//! use searchwright::maze::harden::{Hardener, Hardening, Metric, Objective};
//! use searchwright::maze::{Grid, Maze, Solver};
//!
//! let empty = Maze::corner_to_corner(Grid::open(7, 7)?)?;
//! let problem = Hardening::new(empty, Objective::new(Solver::Bfs, Metric::Path));
//! let hardest = Hardener::new(problem).seed(1).run()?.remove(0);
//! assert_eq!((hardest.starting_score, hardest.score), (12, 30));
//! println!("{}", hardest.maze);
//! # Ok::<(), searchwright::maze::harden::HardenError>(())
//! ```

mod bound;
mod draw;
mod edit;
mod error;
mod growth;
mod hardened;
mod hardener;
mod hardness;
mod lanes;
mod layouts;
mod measure;
mod method;
mod objective;
mod patch;
mod plan;
mod problem;
mod record;
mod refill;
mod route;
mod search;
mod stage;
mod strands;
mod window;

pub use bound::{Bound, BoundKind};
pub use edit::Edit;
pub use error::HardenError;
pub use hardened::{Hardened, Progress};
pub use hardener::Hardener;
pub use hardness::Hardness;
pub use method::Method;
pub use objective::{Metric, Objective};
pub use problem::{Hardening, Scratch};
