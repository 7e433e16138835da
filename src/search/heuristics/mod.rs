//! Heuristics that the library builds from a problem.

mod difference;
mod guided;
mod landmarks;
mod network;
mod pieces;
mod placement;
mod table;

pub use difference::Difference;
pub use guided::Guided;
pub use landmarks::Landmarks;
