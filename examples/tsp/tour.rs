//! The travelling salesman's problem, with 2-opt moves that are scored without being made.

use searchwright::local::Trial;
use searchwright::rand::RngExt;
use searchwright::rand::seq::SliceRandom;
use searchwright::{LocalSearchProblem, Rng};

/// How many of its nearest cities a move may join a city to. Good tours have few longer edges.
const NEAR: usize = 8;

pub struct Cities {
    points: Vec<[f64; 2]>,
    near: Vec<[usize; NEAR]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    /// The cities in the order of their visits, and each city's place in that order.
    order: Vec<usize>,
    place: Vec<usize>,
}

/// Reverses the stretch of a tour after one place and up to another, going round the end if need be.
#[derive(Clone, Copy, Debug)]
pub struct Reversal(usize, usize);

impl Cities {
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        let mut cities = Self { points, near: Vec::new() };
        let mut others: Vec<usize> = (0..cities.points.len()).collect();
        for city in 0..others.len() {
            let key = |&other: &usize| (other == city, cities.distance(city, other), other);
            let count = NEAR.min(others.len() - 1).max(1);
            others.select_nth_unstable_by_key(count - 1, key);
            cities.near.push(std::array::from_fn(|rank| others[rank % count]));
        }
        cities
    }

    /// Rounded to a whole number, as TSPLIB has it.
    pub fn distance(&self, from: usize, to: usize) -> i64 {
        let ([x, y], [to_x, to_y]) = (self.points[from], self.points[to]);
        (((x - to_x).powi(2) + (y - to_y).powi(2)).sqrt() + 0.5) as i64
    }

    fn after(&self, place: usize) -> usize {
        if place + 1 == self.points.len() { 0 } else { place + 1 }
    }

    fn before(&self, place: usize) -> usize {
        place.checked_sub(1).unwrap_or(self.points.len() - 1)
    }
}

impl LocalSearchProblem for Cities {
    type State = Tour;
    type Move = Reversal;
    type Score = i64;
    type Scratch = ();

    fn initial(&self, rng: &mut Rng) -> Tour {
        let mut order: Vec<usize> = (0..self.points.len()).collect();
        order.shuffle(rng);
        let mut place = order.clone();
        order.iter().enumerate().for_each(|(at, &city)| place[city] = at);
        Tour { order, place }
    }

    /// Joins a city to a near one, in place of the edges that leave both or that enter both.
    fn random_move(&self, tour: &Tour, _: &mut (), rng: &mut Rng) -> Option<Reversal> {
        if self.points.len() < 4 {
            return None;
        }
        let choice = rng.random_range(0..self.points.len() * NEAR * 2);
        let (city, rank, leaves) = (choice / (2 * NEAR), choice / 2 % NEAR, choice % 2 == 0);
        let [one, other] = [city, self.near[city][rank]].map(|city| tour.place[city]);
        let entering = Reversal(self.before(one), self.before(other));
        Some(std::hint::select_unpredictable(leaves, Reversal(one, other), entering))
    }

    fn apply(&self, tour: &mut Tour, &reversal @ Reversal(one, other): &Reversal) -> Reversal {
        // Reversing the rest instead gives the same circuit, so take the shorter.
        let count = self.points.len();
        let length = if one <= other { other - one } else { other + count - one };
        let (mut left, mut right) = if 2 * length <= count { (one, other) } else { (other, one) };
        for _ in 0..length.min(count - length) / 2 {
            left = self.after(left);
            let (first, last) = (tour.order[left], tour.order[right]);
            (tour.order[left], tour.order[right]) = (last, first);
            (tour.place[last], tour.place[first]) = (left, right);
            right = self.before(right);
        }
        reversal
    }

    fn score(&self, Tour { order, .. }: &Tour, _: &mut ()) -> Option<i64> {
        Some((0..order.len()).map(|at| self.distance(order[at], order[self.after(at)])).sum())
    }

    /// Only two edges change.
    fn score_move(
        &self,
        tour: &mut Tour,
        &Reversal(one, other): &Reversal,
        trial: Trial<'_, i64>,
        _: &mut (),
    ) -> Option<i64> {
        let [a, b, c, d] =
            [one, self.after(one), other, self.after(other)].map(|at| tour.order[at]);
        let added = self.distance(a, c) + self.distance(b, d);
        Some(trial.current() + added - self.distance(a, b) - self.distance(c, d))
    }
}
