//! [proptest](mod@proptest) strategies for mazes and small weighted graphs.
//!
//! A failing case shrinks as a person would shrink it: by taking out rows, columns, walls, nodes and
//! edges, until each that is left is needed. The [guide](crate::guide::property_testing) has more.
//!
//! ```
//! use proptest::prelude::*;
//! use searchwright::{astar, bfs, strategies};
//!
//! proptest!(|(maze in strategies::mazes(12, 12))| {
//!     prop_assert_eq!(bfs(&maze)?.steps(), astar(&maze)?.steps());
//! });
//! ```

mod graph;
mod graphs;
mod mazes;
mod shrink;

pub use graph::Graph;
pub use graphs::graphs;
pub use mazes::mazes;
