//! Heuristics that the library builds from a problem.

mod difference;
mod guided;
mod landmarks;
mod network;
mod pattern_database;
mod pieces;
mod placement;
mod pockets;
mod ranks;
mod table;
mod values;

pub use difference::Difference;
pub use guided::Guided;
pub use landmarks::Landmarks;
pub use pattern_database::PatternDatabase;
