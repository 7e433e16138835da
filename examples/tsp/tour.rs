//! The travelling salesman's problem, with 2-opt and Or-opt moves that are scored without being made.

use searchwright::local::Trial;
use searchwright::rand::RngExt;
use searchwright::{LocalSearchProblem, Rng};

/// How many of its nearest cities a move may join a city to. Good tours have few longer edges.
const NEAR: usize = 8;

/// The most cities that an Or-opt move carries elsewhere.
const LONGEST_SHIFT: usize = 4;

pub struct Cities {
    points: Vec<[f64; 2]>,
    near: Vec<[u32; NEAR]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    /// The cities in the order of their visits, and each city's place in that order.
    pub order: Vec<u32>,
    place: Vec<u32>,
}

/// Two stretches of a tour, one after the other from `first`, trade places, and each may be turned
/// round. They go round the end of the order if need be. With an empty second one, this is 2-opt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trade {
    first: usize,
    lengths: [usize; 2],
    turned: [bool; 2],
}

impl Cities {
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        let mut cities = Self { points, near: Vec::new() };
        cities.near = cities.nearest(&(0..cities.points.len() as u32).collect::<Vec<_>>());
        cities
    }

    /// Rounded to a whole number, as TSPLIB has it.
    pub fn distance(&self, from: u32, to: u32) -> i64 {
        let ([x, y], [to_x, to_y]) = (self.points[from as usize], self.points[to as usize]);
        (((x - to_x).powi(2) + (y - to_y).powi(2)).sqrt() + 0.5) as i64
    }

    /// For each of some cities, the nearest others among them, found by looking left and right of it.
    fn nearest(&self, cities: &[u32]) -> Vec<[u32; NEAR]> {
        let x = |city: u32| self.points[city as usize][0];
        let mut by_x = cities.to_vec();
        by_x.sort_by(|&one, &other| x(one).total_cmp(&x(other)));
        let nearest_to = |&city: &u32| {
            let mut found = [(i64::MAX, city); NEAR];
            let (left, right) = by_x.split_at(by_x.partition_point(|&other| x(other) < x(city)));
            for side in [&mut left.iter().rev() as &mut dyn Iterator<Item = _>, &mut right.iter()] {
                for &other in side.filter(|&&other| other != city) {
                    if (x(other) - x(city)).abs() >= found[NEAR - 1].0 as f64 {
                        break;
                    }
                    if self.distance(city, other) < found[NEAR - 1].0 {
                        found[NEAR - 1] = (self.distance(city, other), other);
                        found.sort_unstable();
                    }
                }
            }
            found.map(|(_, other)| other)
        };
        cities.iter().map(nearest_to).collect()
    }

    /// The greedy tour: takes the shortest edges that keep the pieces paths, until there is one path.
    fn greedy_order(&self) -> Vec<u32> {
        let mut ends: Vec<u32> = (0..self.points.len() as u32).collect();
        let (mut links, mut far_end) = (vec![Vec::new(); ends.len()], ends.clone());
        let (mut near, mut pieces) = (self.near.clone(), ends.len());
        while pieces > 1 {
            let pairs = ends.iter().zip(&near).flat_map(|(&one, near)| near.map(|to| (one, to)));
            let mut edges: Vec<_> = pairs.map(|(a, b)| (self.distance(a, b), a, b)).collect();
            edges.sort_unstable();
            for (_, one, other) in edges {
                let (a, b) = (one as usize, other as usize);
                if a != b && links[a].len() < 2 && links[b].len() < 2 && far_end[a] != other {
                    links[a].push(other);
                    links[b].push(one);
                    let (left, right) = (far_end[a], far_end[b]);
                    (far_end[left as usize], far_end[right as usize]) = (right, left);
                    pieces -= 1;
                }
            }
            ends.retain(|&city| links[city as usize].len() < 2);
            near = self.nearest(&ends);
        }
        let onward = |&(from, city): &(u32, u32)| {
            Some((city, *links[city as usize].iter().find(|&&next| next != from)?))
        };
        let start = ends.first().map(|&city| (city, city));
        std::iter::successors(start, onward).map(|(_, city)| city).collect()
    }

    /// A place that may be up to once round the tour too far.
    fn wrap(&self, place: usize) -> usize {
        place.min(place.wrapping_sub(self.points.len()))
    }

    fn reverse(&self, tour: &mut Tour, first: usize, length: usize) {
        for step in 0..length / 2 {
            let (left, right) = (self.wrap(first + step), self.wrap(first + length - 1 - step));
            let (one, other) = (tour.order[left], tour.order[right]);
            (tour.order[left], tour.order[right]) = (other, one);
            (tour.place[other as usize], tour.place[one as usize]) = (left as u32, right as u32);
        }
    }
}

impl LocalSearchProblem for Cities {
    type State = Tour;
    type Move = Trade;
    type Score = i64;
    type Scratch = ();

    fn initial(&self, _: &mut Rng) -> Tour {
        let order = self.greedy_order();
        let mut place = order.clone();
        order.iter().zip(0..).for_each(|(&city, at)| place[city as usize] = at);
        Tour { order, place }
    }

    /// Joins a city to a near one, by reversing what lies between them or by carrying it there with a
    /// few of its neighbours. Of two ways round the tour that give the same circuit, it takes the shorter.
    fn random_move(&self, tour: &Tour, _: &mut (), rng: &mut Rng) -> Option<Trade> {
        let count = self.points.len();
        if count < 4 {
            return None;
        }
        let (city, bits) =
            (rng.random_range(0..count as u32) as usize, rng.random::<u32>() as usize);
        let [is_shift, is_after, leads] = [1, 2, 4].map(|bit| bits & bit != 0);
        let rank = (bits >> 8 & 255) % NEAR;
        let rank = rank.min((bits >> 16 & 255) % NEAR);
        let [here, there] = [city, self.near[city][rank] as usize].map(|c| tour.place[c] as usize);
        let gap = self.wrap(there + usize::from(is_after));
        if !is_shift {
            let first = self.wrap(here + usize::from(is_after));
            let length = self.wrap(gap + count - first);
            let (length, first) = (length, first).min((count - length, gap));
            return (length > 1).then_some(Trade {
                first,
                lengths: [length, 0],
                turned: [true; 2],
            });
        }
        let length = (1 + (bits >> 24) % LONGEST_SHIFT).min(count - 3);
        let first = if leads { here } else { self.wrap(here + count + 1 - length) };
        let ahead =
            self.wrap(gap + count - first).checked_sub(length).filter(|&ahead| ahead > 0)?;
        let (behind, turned) = (count - length - ahead, leads != is_after);
        Some(match ahead <= behind {
            true => Trade { first, lengths: [length, ahead], turned: [turned, false] },
            false => Trade { first: gap, lengths: [behind, length], turned: [false, turned] },
        })
    }

    fn apply(&self, tour: &mut Tour, &Trade { first, lengths: [a, b], turned }: &Trade) -> Trade {
        self.reverse(tour, first, a + b);
        self.reverse(tour, first, if turned[1] { 0 } else { b });
        self.reverse(tour, self.wrap(first + b), if turned[0] { 0 } else { a });
        let (lengths, turned) =
            if b == 0 { ([a, b], turned) } else { ([b, a], [turned[1], turned[0]]) };
        Trade { first, lengths, turned }
    }

    fn score(&self, Tour { order, .. }: &Tour, _: &mut ()) -> Option<i64> {
        Some((0..order.len()).map(|at| self.distance(order[at], order[self.wrap(at + 1)])).sum())
    }

    /// Only the edges at the ends of the stretches change.
    fn score_move(
        &self,
        tour: &mut Tour,
        &Trade { first, lengths: [a, b], turned }: &Trade,
        trial: Trial<'_, i64>,
        _: &mut (),
    ) -> Option<i64> {
        let at = |offset: usize| tour.order[self.wrap(first + offset)];
        let d = |from, to| self.distance(from, to);
        let (before, after) = (at(self.points.len() - 1), at(a + b));
        let one = [at(0), at(a - 1)];
        let turn =
            |ends: [u32; 2], turned: bool| [ends[usize::from(turned)], ends[usize::from(!turned)]];
        let (removed, added) = if b == 0 {
            (d(before, one[0]) + d(one[1], after), d(before, one[1]) + d(one[0], after))
        } else {
            let other = [at(a), at(a + b - 1)];
            let joins = |x: [u32; 2], y: [u32; 2]| d(before, x[0]) + d(x[1], y[0]) + d(y[1], after);
            (joins(one, other), joins(turn(other, turned[1]), turn(one, turned[0])))
        };
        Some(trial.current() + added - removed)
    }
}
