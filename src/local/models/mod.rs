//! Ready-made problems, for which only the score is left to write.

mod assignment;
mod change;
mod pair;
mod permutation;

pub use assignment::{Assignment, Reassign};
pub use change::{Change, NoChange};
pub use permutation::{Permutation, Reorder};
