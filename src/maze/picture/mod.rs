//! Pictures and animations of mazes and of the solvers at work.
//!
//! A [`Panel`] is one maze, with or without a solver's run on it. A [`Picture`] sets panels side by
//! side, as PNG or SVG. An [`Animation`] is a GIF, and a [`Playback`] is a search drawn as it runs.
//!
//! ```
//! use searchwright::maze::picture::{Animation, Panel, Picture};
//! use searchwright::maze::{Maze, Moves, Solver};
//!
//! let (maze, moves) = (Maze::prim(31, 21, 7)?, Moves::default());
//! let panels = [Panel::solved(&maze, Solver::Dfs, moves)?, Panel::solved(&maze, Solver::Bfs, moves)?];
//! assert!(Picture::new(&panels).to_svg()?.contains("bfs"));
//!
//! let mut gif = Vec::new();
//! Animation::solving(&maze, &[Solver::AStarManhattan], moves)?.write_gif(&mut gif)?;
//! # Ok::<(), searchwright::maze::picture::PictureError>(())
//! ```

mod animation;
mod canvas;
mod drawing;
mod error;
mod gif;
mod ink;
mod layout;
mod panel;
mod playback;
mod png;
mod scene;
mod sheet;
mod still;
mod svg;
mod text;
mod timelapse;
mod trace;

pub use animation::Animation;
pub use drawing::Drawing;
pub use error::PictureError;
pub use ink::Mark;
pub use panel::Panel;
pub use playback::Playback;
pub use still::Picture;
pub use text::TextStyle;
pub use timelapse::Timelapse;
