//! Queries on a grid, as search problems.

mod diagonal;
mod distance;
mod from_goal;
mod headings;
mod jump;
mod measured;
mod query;
mod straight;

pub use diagonal::Diagonal;
pub use distance::Distance;
pub use from_goal::FromGoal;
pub use jump::JumpPoints;
pub(super) use measured::{Euclidean, Length, Measured, UnitSteps};
pub(super) use query::jumped;
pub use query::{CellIndex, Route};
pub use straight::Straight;
