//! The integration tests, as one crate so that they link once.
mod edges;
mod flood;
mod maze_solvers;
mod search_graph;
mod search_pitfalls;
mod search_properties;
mod sweep;
