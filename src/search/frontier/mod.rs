//! The states that wait to be expanded, in the order that an engine takes them.

mod deque;
mod priority;
mod ring;

pub(super) use deque::{Deque, Visit};
pub(super) use priority::{Entry, PriorityFrontier};
