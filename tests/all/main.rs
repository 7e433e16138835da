//! The integration tests, as one crate so that they link once.

mod agreement;
mod answers;
mod check_local;
mod check_path;
mod edges;
mod files;
mod flood;
mod harden;
mod landmarks;
mod local;
mod maze_solvers;
mod pattern_databases;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod picture_motion;
mod public_data;
mod search_graph;
mod search_parallel;
mod search_pitfalls;
mod search_properties;
mod search_stored;
mod search_trust;
mod strategies;
mod sweep;
mod threads;
#[cfg(feature = "cli")]
mod tool;
