//! Max-cut: split a graph's nodes in two, for the greatest weight between the sides. The score is that
//! weight, negated.

use searchwright::local::Trial;
use searchwright::rand::RngExt;
use searchwright::{LocalSearchProblem, Rng};

use super::model::numbers;

/// For each node, its neighbours and the weights of the edges to them.
pub struct MaxCut(Vec<Vec<(u32, i32)>>);

impl MaxCut {
    /// From Gset's form: nodes and edges, then each edge's ends, from 1, and its weight.
    pub fn parse(text: &str) -> Self {
        let numbers = numbers(text);
        let mut edges = vec![Vec::new(); numbers[0] as usize];
        for edge in numbers[2..].chunks(3) {
            edges[edge[0] as usize - 1].push((edge[1] as u32 - 1, edge[2] as i32));
            edges[edge[1] as usize - 1].push((edge[0] as u32 - 1, edge[2] as i32));
        }
        Self(edges)
    }
}

impl LocalSearchProblem for MaxCut {
    /// Each node's side: 1 or -1.
    type State = Vec<i8>;
    type Move = usize;
    type Score = i64;
    /// For each node, the sum of its neighbours' sides, by weight.
    type Scratch = Vec<i32>;

    fn initial(&self, rng: &mut Rng) -> Vec<i8> {
        self.0.iter().map(|_| if rng.random() { 1 } else { -1 }).collect()
    }

    fn moves(&self, _: &Vec<i8>) -> impl IntoIterator<Item = usize> {
        0..self.0.len()
    }

    fn random_move(&self, _: &Vec<i8>, _: &mut Vec<i32>, rng: &mut Rng) -> Option<usize> {
        Some(rng.random_range(0..self.0.len()))
    }

    fn touches(&self, _: &Vec<i8>, &node: &usize) -> impl IntoIterator<Item = usize> {
        [node]
    }

    fn apply(&self, sides: &mut Vec<i8>, &node: &usize) -> usize {
        sides[node] = -sides[node];
        node
    }

    fn score(&self, sides: &Vec<i8>, _: &mut Vec<i32>) -> Option<i64> {
        Some(self.rescore(sides))
    }

    fn score_move(
        &self,
        sides: &mut Vec<i8>,
        &node: &usize,
        trial: Trial<'_, i64>,
        pulls: &mut Vec<i32>,
    ) -> Option<i64> {
        Some(trial.current() - i64::from(i32::from(sides[node]) * pulls[node]))
    }

    fn prepare(&self, sides: &Vec<i8>, pulls: &mut Vec<i32>) {
        let pull = |&(other, weight): &(u32, i32)| weight * i32::from(sides[other as usize]);
        pulls.clear();
        pulls.extend(self.0.iter().map(|edges| edges.iter().map(pull).sum::<i32>()));
    }

    fn accepted(&self, sides: &Vec<i8>, &node: &usize, pulls: &mut Vec<i32>) {
        let change = 2 * i32::from(sides[node]);
        for &(other, weight) in &self.0[node] {
            pulls[other as usize] += change * weight;
        }
    }
}

impl MaxCut {
    pub fn rescore(&self, sides: &Vec<i8>) -> i64 {
        let cut = |(edges, side): (&Vec<(u32, i32)>, &i8)| -> i64 {
            let across = edges.iter().filter(|edge| sides[edge.0 as usize] != *side);
            across.map(|edge| i64::from(edge.1)).sum()
        };
        -self.0.iter().zip(sides).map(cut).sum::<i64>() / 2
    }
}
