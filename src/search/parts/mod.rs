//! The parts that engines are built from: ours, and yours. The
//! [guide](crate::guide::path_engines) puts them together.
//!
//! An engine never handles states in bulk. Its [`Context`](super::Context) gives each state an [`Id`],
//! and the engine grows a [`Tree`] of ids: [`Labels`] say how each was reached, and a [`Frontier`] says
//! which is next. To expand a state, the context hands the engine each [`Step`] from it, and the engine
//! answers with an [`Arrival`].

mod appraisal;
mod breadth;
mod direction;
mod frontier;
mod labels;
mod priority;
mod rounding;
mod stack;
mod step;
mod trail;

pub use super::price::{check_successors, finite_estimate, is_passable};
pub use super::sharing::Permit;
pub use super::store::{Id, StateHasher};
pub use appraisal::Verdict;
pub use breadth::{BreadthTree, Queue};
pub use direction::{Backward, Direction, Forward, Pruned};
pub use frontier::{Frontier, Tree};
pub use labels::{Label, LabelCost, Labels, NoCost};
pub use priority::{Entry, PriorityFrontier, PriorityTree};
pub use rounding::Rounding;
pub use stack::Stack;
pub(super) use step::Meeting;
pub use step::{Arrival, Step};
pub use trail::{Entered, Trail, Visit};
