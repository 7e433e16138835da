//! Searches whose answer is more than one path. They use only the public engine API.

mod all_cheapest;
mod anytime;
mod ceiling;
mod cheapest_paths;
mod detour;
mod exploration;
mod k_cheapest;
mod links;
mod reachable;
mod visitor;
mod widening;
mod yen;

pub use all_cheapest::{all_cheapest, all_cheapest_within};
pub use anytime::{Anytime, anytime};
pub use cheapest_paths::{CheapestPaths, Paths};
pub use k_cheapest::{Ranking, k_cheapest, k_cheapest_within};
pub use reachable::{Reachable, reachable};
pub use visitor::Order;
