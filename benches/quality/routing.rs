//! The examples' models of the travelling salesman's problem and of vehicle routing.

#[path = "../../examples/vehicle_routing/cvrplib.rs"]
mod cvrplib;
#[path = "../../examples/vehicle_routing/routes.rs"]
mod routes;
#[path = "../../examples/tsp/tour.rs"]
mod tour;
#[path = "../../examples/tsp/tsplib.rs"]
mod tsplib;

use std::path::Path;

use searchwright::local::Rebuild;

use super::model::Instance;

/// The rounded length of a round trip.
fn round_trip(points: &[[f64; 2]], stops: &[usize]) -> i64 {
    let leg = |(&from, &to): (&usize, &usize)| {
        (points[from][0] - points[to][0]).hypot(points[from][1] - points[to][1]).round() as i64
    };
    stops.iter().zip(stops.iter().cycle().skip(1)).map(leg).sum()
}

pub fn tsp(path: &Path) -> Instance<tour::Cities> {
    let points = tsplib::read(path).expect("a TSPLIB file");
    Instance::new(tour::Cities::new(points.clone()), move |_, tour| {
        let mut stops: Vec<usize> = tour.order.iter().map(|&city| city as usize).collect();
        let length = round_trip(&points, &stops);
        stops.sort_unstable();
        assert!(stops.into_iter().eq(0..points.len()), "not every city is visited once");
        length
    })
}

pub fn cvrp(path: &Path) -> Instance<Rebuild<routes::Deliveries>> {
    let cvrplib::Instance { points, demands, capacity } =
        cvrplib::read(path).expect("a CVRPLIB file");
    let problem = Rebuild(routes::Deliveries::new(&points, demands.clone(), capacity));
    Instance::new(problem, move |_, routes| {
        let mut served: Vec<usize> = routes.iter().flat_map(|r| r.customers.clone()).collect();
        served.sort_unstable();
        assert!(served.into_iter().eq(1..points.len()), "not every customer is served once");
        let length = |route: &routes::Route| {
            assert!(route.customers.iter().map(|&stop| demands[stop]).sum::<u32>() <= capacity);
            round_trip(&points, &[&[0], &route.customers[..]].concat())
        };
        routes.iter().map(length).sum()
    })
}
