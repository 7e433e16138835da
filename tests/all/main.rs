//! The integration tests, as one crate so that they link once.
mod edges;
mod flood;
mod maze_solvers;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod picture_motion;
mod search_graph;
mod search_pitfalls;
mod search_properties;
mod sweep;
