//! Describe a search problem once; fast generic engines solve it.
//!
//! | To find | Implement | Then call |
//! | --- | --- | --- |
//! | a path from a start to a goal | [`SearchProblem`], or use [`from_fn`] | [`astar`], [`dijkstra`], [`bfs`], [`dfs`], [`ida_star`] and more |
//! | the best state, by small changes | [`LocalSearchProblem`], or use [`local::Permutation`] | [`optimize`]; or [`anneal`], [`hill_climb`], [`tabu_search`] and more |
//!
//! ```
//! use searchwright::{SearchProblem, astar};
//!
//! /// Reach a number from 1 by adding one or doubling.
//! struct Reach(u32);
//!
//! impl SearchProblem for Reach {
//!     type State = u32;
//!     type Cost = u32;
//!
//!     fn start(&self) -> u32 { 1 }
//!     fn is_goal(&self, n: &u32) -> bool { *n == self.0 }
//!     fn successors(&self, n: &u32) -> impl IntoIterator<Item = (u32, u32)> {
//!         [(n + 1, 1), (n * 2, 1)]
//!     }
//! }
//!
//! let report = astar(&Reach(100))?;
//! assert_eq!(report.path(), Some(&[1, 2, 3, 6, 12, 24, 25, 50, 100][..]));
//! # Ok::<(), searchwright::SearchError>(())
//! ```
//!
//! Under each one-call function lie budgets, cancellation, resuming, observers and reusable memory:
//! see [`search`] and [`local`]. [`check`] finds mistakes in your problem, [`maze`] is a full
//! worked implementor, and the [`guide`] goes from a first version to a tuned one.
//!
//! # Features
//!
//! | Feature | Adds | Default |
//! | --- | --- | --- |
//! | `petgraph` | `graph`: any petgraph graph as a problem | yes |
//! | `pictures` | `maze::picture`, and reading mazes from images | with `cli` |
//! | `serde` | saving a local search and resuming it elsewhere | with `cli` |
//! | `proptest` | `strategies`: mazes and graphs for property tests | no |
//! | `study` | `maze::study` | with `cli` |
//! | `cli` | the `maze` tool | yes |
//! | `wasm-bindgen` | time limits in WebAssembly, by JavaScript's clock | no |
//!
//! A library should depend on this crate with `default-features = false`. It then needs Rust 1.90;
//! `study` and `cli` need 1.95.
//!
//! # WebAssembly
//!
//! Without default features the library runs on `wasm32-unknown-unknown`, and imports nothing from its
//! host. That target has no threads and no clock:
//!
//! | What | There |
//! | --- | --- |
//! | limits on expansions, evaluations and the like; [`Cancel`] | as anywhere, with the same results |
//! | [`Budget::time`] | compiles only with the `wasm-bindgen` feature |
//! | the times in reports and in a [`local::Status`] | zero without that feature, and no status comes between a run's first and last |
//! | the parallel engines, [`optimize`], [`local::Restarts`] and hardening | run on the calling thread |
//! | [`Restarts::threads`](local::Restarts::threads) above 1, and `maze::picture::Playback` | an error |
//!
//! # Stability
//!
//! Types from [`rand`], `petgraph` and `ordered-float` are part of the API, and the first two are
//! re-exported. A seed gives the same result on every platform. A release that tunes an engine may
//! change that result, and its changelog then says so.

pub mod check;
#[cfg(feature = "petgraph")]
pub mod graph;
pub mod local;
pub mod maze;
mod run;
pub mod search;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use local::functions::*;
pub use local::{LocalSearchError, LocalSearchProblem};
#[cfg(feature = "petgraph")]
pub use petgraph;
pub use rand;
pub use run::{Budget, Cancel, Rng, StopReason, seeded_rng};
pub use search::functions::*;
pub use search::{SearchError, SearchProblem, from_fn, try_from_fn};
pub use search::{
    all_cheapest, all_cheapest_within, anytime, k_cheapest, k_cheapest_within, reachable,
};

/// Longer reading. It has no items.
pub mod guide {
    #[doc = include_str!("../docs/path-problems.md")]
    pub mod path_problems {}

    #[doc = include_str!("../docs/local-problems.md")]
    pub mod local_problems {}

    #[doc = include_str!("../docs/path-engines.md")]
    pub mod path_engines {}

    #[doc = include_str!("../docs/local-engines.md")]
    pub mod local_engines {}

    #[doc = include_str!("../docs/engines.md")]
    pub mod engines {}

    #[doc = include_str!("../docs/answers.md")]
    pub mod answers {}

    #[doc = include_str!("../docs/heuristics.md")]
    pub mod heuristics {}

    #[cfg(feature = "proptest")]
    #[doc = include_str!("../docs/property-testing.md")]
    pub mod property_testing {}

    #[doc = include_str!("../docs/porting.md")]
    pub mod porting {}
}

/// Runs the code in the other pages as tests.
#[cfg(all(doctest, feature = "pictures"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/hardening.md")]
#[doc = include_str!("../docs/maps.md")]
#[doc = include_str!("../docs/pictures.md")]
mod pages {}
