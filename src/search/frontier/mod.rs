//! The states that wait to be expanded, in the order that an engine takes them.

mod deque;
mod entry;
mod priority;
mod ring;

pub(super) use deque::{Deque, Visit};
pub(super) use entry::Entry;
pub(super) use priority::PriorityFrontier;
