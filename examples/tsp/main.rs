//! Finds a short tour of some cities in one second, with no tuning.
//!
//! With no arguments the cities are random. A file is a TSPLIB one, of type `EUC_2D`:
//!
//! ```text
//! cargo run --release --example tsp [FILE [SEED]]
//! ```

mod tour;
mod tsplib;

use std::error::Error;
use std::time::Duration;

use searchwright::rand::RngExt;
use searchwright::{Budget, optimize, seeded_rng};

use tour::Cities;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let points = match arguments.next() {
        Some(file) => tsplib::read(file.as_ref()).map_err(|error| format!("{file}: {error}"))?,
        None => {
            let mut rng = seeded_rng(0, 0);
            (0..200).map(|_| [(); 2].map(|()| rng.random_range(0.0..1000.0))).collect()
        }
    };
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse())?;

    let count = points.len();
    let report = optimize(&Cities::new(points), &Budget::new().time(Duration::from_secs(1)), seed)?;
    println!(
        "{count} cities: a tour of length {}, down from {}, after {} evaluations",
        report.score(),
        report.starting_score(),
        report.stats().evaluations
    );
    Ok(())
}
