//! Capacitated vehicle routing by ruin and recreate. The operators follow Christiaens and Vanden
//! Berghe's string removals: cut short strings out of nearby routes, then put each customer back where
//! it adds least.

use std::cmp::Reverse;

use searchwright::Rng;
use searchwright::local::RuinAndRecreate;
use searchwright::rand::RngExt;
use searchwright::rand::seq::SliceRandom;

const DEPOT: usize = 0;

/// About this many customers are taken out at a time, in strings no longer than this.
const REMOVED: usize = 10;

/// The chance of overlooking a good place, so that rebuilding does not always end the same way.
const BLINK: f64 = 0.01;

/// A depot, which is place 0, and customers with demands. There are as many vehicles as needed.
pub struct Deliveries {
    distances: Vec<Vec<i32>>,
    demands: Vec<u32>,
    capacity: u32,
    /// For each place, every customer, nearest first.
    near: Vec<Vec<usize>>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Route {
    pub customers: Vec<usize>,
    load: u32,
    length: i64,
}

/// Written out so that `clone_from` reuses the memory of the customers.
impl Clone for Route {
    fn clone(&self) -> Self {
        Self { customers: self.customers.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.customers.clone_from(&other.customers);
        (self.load, self.length) = (other.load, other.length);
    }
}

impl Deliveries {
    /// Distances are rounded to whole numbers, as CVRPLIB has them. No demand may exceed the capacity.
    pub fn new(points: &[[f64; 2]], demands: Vec<u32>, capacity: u32) -> Self {
        let row = |[x, y]: &[f64; 2]| -> Vec<i32> {
            points.iter().map(|to| (x - to[0]).hypot(y - to[1]).round() as i32).collect()
        };
        let distances: Vec<_> = points.iter().map(row).collect();
        let by_distance = |row: &Vec<i32>| {
            let mut customers: Vec<usize> = (1..points.len()).collect();
            customers.sort_by_key(|&customer| row[customer]);
            customers
        };
        Self { near: distances.iter().map(by_distance).collect(), distances, demands, capacity }
    }

    /// Works out the load and the length of a route whose customers have changed.
    fn measure(&self, route: &mut Route) {
        let stops = || route.customers.iter().copied();
        let legs = [DEPOT].into_iter().chain(stops()).zip(stops().chain([DEPOT]));
        route.length = legs.map(|(from, to)| i64::from(self.distances[from][to])).sum();
        route.load = stops().map(|customer| self.demands[customer]).sum();
    }

    /// Puts a customer where it adds least, which may be on a route of its own.
    fn insert(&self, routes: &mut Vec<Route>, customer: usize, rng: &mut Rng) {
        let (from_here, room) = (&self.distances[customer], self.capacity - self.demands[customer]);
        let mut best = (2 * from_here[DEPOT] + 1, routes.len(), 0);
        for (number, route) in routes.iter().enumerate().filter(|(_, route)| route.load <= room) {
            let mut before = DEPOT;
            for place in 0..=route.customers.len() {
                let after = route.customers.get(place).copied().unwrap_or(DEPOT);
                let detour = from_here[before] + from_here[after];
                let added = detour - self.distances[before][after];
                if added < best.0 && !rng.random_bool(BLINK) {
                    best = (added, number, place);
                }
                before = after;
            }
        }
        let (_, number, place) = best;
        routes.resize_with(routes.len().max(number + 1), Route::default);
        routes[number].customers.insert(place, customer);
        self.measure(&mut routes[number]);
    }
}

impl RuinAndRecreate for Deliveries {
    type State = Vec<Route>;
    type Score = i64;
    /// The customers that are on no route.
    type Scratch = Vec<usize>;

    fn ruin_operators(&self) -> usize {
        2
    }

    fn recreate_operators(&self) -> usize {
        4
    }

    fn initial(&self, rng: &mut Rng) -> Vec<Route> {
        let mut routes = Vec::new();
        self.recreate(0, &mut routes, &mut self.near[DEPOT].clone(), rng);
        routes
    }

    /// Operator 0 takes whole strings. Operator 1 leaves a stretch in the middle of each.
    fn ruin(&self, operator: usize, routes: &mut Vec<Route>, out: &mut Vec<usize>, rng: &mut Rng) {
        let longest = REMOVED.min(self.demands.len() / routes.len().max(1)).max(1);
        let strings = rng.random_range(1..=4 * REMOVED / (1 + longest));
        let mut ruined = Vec::with_capacity(strings);
        for customer in &self.near[rng.random_range(0..self.near.len())] {
            let find = |(number, route): (usize, &Route)| {
                Some((number, route.customers.iter().position(|other| other == customer)?))
            };
            let found = routes.iter().enumerate().find_map(find);
            let Some((number, place)) = found.filter(|found| !ruined.contains(&found.0)) else {
                continue;
            };
            let stops = &mut routes[number].customers;
            let taken = rng.random_range(1..=longest.min(stops.len()));
            let left = if operator == 1 { rng.random_range(0..=stops.len() - taken) } else { 0 };
            let span = taken + left;
            let first =
                rng.random_range((place + 1).saturating_sub(span)..=place.min(stops.len() - span));
            let gap = first + rng.random_range(0..=taken);
            out.extend(stops.drain(gap + left..first + span));
            out.extend(stops.drain(first..gap));
            self.measure(&mut routes[number]);
            ruined.push(number);
            if ruined.len() == strings.min(routes.len()) {
                break;
            }
        }
        routes.retain(|route| !route.customers.is_empty());
    }

    /// The operators differ in the order of the customers: random, largest, furthest or nearest first.
    fn recreate(&self, order: usize, routes: &mut Vec<Route>, out: &mut Vec<usize>, rng: &mut Rng) {
        match order {
            0 => out.shuffle(rng),
            1 => out.sort_by_key(|&customer| Reverse(self.demands[customer])),
            2 => out.sort_by_key(|&customer| Reverse(self.distances[DEPOT][customer])),
            _ => out.sort_by_key(|&customer| self.distances[DEPOT][customer]),
        }
        for customer in out.drain(..) {
            self.insert(routes, customer, rng);
        }
    }

    fn score(&self, routes: &Vec<Route>) -> Option<i64> {
        Some(routes.iter().map(|route| route.length).sum())
    }
}
