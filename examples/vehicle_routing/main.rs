//! Plans delivery routes for one second, by ruin and recreate.
//!
//! With no arguments the customers are random. A file is a CVRPLIB one, of type `EUC_2D`:
//!
//! ```text
//! cargo run --release --example vehicle_routing [FILE [SEED]]
//! ```

mod cvrplib;
mod routes;

use std::error::Error;
use std::time::Duration;

use searchwright::local::Rebuild;
use searchwright::rand::RngExt;
use searchwright::{Budget, optimize, seeded_rng};

use cvrplib::Instance;
use routes::Deliveries;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let Instance { points, demands, capacity } = match arguments.next() {
        Some(file) => cvrplib::read(file.as_ref()).map_err(|error| format!("{file}: {error}"))?,
        None => {
            let mut rng = seeded_rng(0, 0);
            let points = (0..60).map(|_| [(); 2].map(|()| rng.random_range(0.0..1000.0))).collect();
            let demands = (0..60).map(|_| rng.random_range(1..20)).collect();
            Instance { points, demands, capacity: 100 }
        }
    };
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse())?;

    let problem = Rebuild(Deliveries::new(&points, demands, capacity));
    let report = optimize(&problem, &Budget::new().time(Duration::from_secs(1)), seed)?;
    for (route, number) in report.state().iter().zip(1..) {
        let customers: Vec<_> = route.customers.iter().map(usize::to_string).collect();
        println!("Route #{number}: {}", customers.join(" "));
    }
    println!("Cost {}", report.score());
    Ok(())
}
