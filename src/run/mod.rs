//! What path search and local search share: budgets, cancellation, stop reasons and seeding.

mod budget;
mod clock;
mod hint;
mod meter;
mod name;
mod pulse;
mod seed;
mod stop;

pub use budget::{Budget, Cancel};
pub(crate) use clock::Instant;
pub(crate) use hint::cold_path;
pub(crate) use meter::Meter;
pub(crate) use name::plain_name;
pub use seed::{Rng, seeded_rng};
pub use stop::StopReason;
