//! Graph colouring: with a fixed number of colours, have the fewest edges whose ends share one.

use searchwright::local::Trial;
use searchwright::rand::RngExt;
use searchwright::{LocalSearchProblem, Rng};

use super::model::numbers;

pub struct Colouring {
    neighbours: Vec<Vec<usize>>,
    colours: usize,
}

#[derive(Default)]
pub struct Counts {
    /// For each colour and node, how many of the node's neighbours have that colour.
    around: Vec<i32>,
    /// The colour that the move scored last would take away.
    old: usize,
}

impl Colouring {
    /// From DIMACS's form: a line `e FROM TO` for each edge, from 1.
    pub fn parse(text: &str, colours: usize) -> Self {
        let mut neighbours = Vec::new();
        for ends in text.lines().filter_map(|line| line.strip_prefix("e ")).map(numbers) {
            let (one, other) = (ends[0] as usize - 1, ends[1] as usize - 1);
            neighbours.resize(neighbours.len().max(one.max(other) + 1), Vec::new());
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
        Self { neighbours, colours }
    }

    fn key(&self, node: usize, colour: usize) -> usize {
        colour * self.neighbours.len() + node
    }
}

impl LocalSearchProblem for Colouring {
    type State = Vec<usize>;
    /// A node and its new colour.
    type Move = (usize, usize);
    type Score = i64;
    type Scratch = Counts;

    fn initial(&self, rng: &mut Rng) -> Vec<usize> {
        self.neighbours.iter().map(|_| rng.random_range(0..self.colours)).collect()
    }

    /// Every other colour, for the nodes that are in conflict.
    fn moves_with_scratch(
        &self,
        of: &Vec<usize>,
        counts: &Counts,
    ) -> impl IntoIterator<Item = (usize, usize)> {
        let clashing = (0..of.len()).filter(|&node| counts.around[self.key(node, of[node])] > 0);
        clashing.flat_map(move |node| {
            (0..self.colours - 1).map(move |other| (node, other + usize::from(other >= of[node])))
        })
    }

    fn random_move(
        &self,
        of: &Vec<usize>,
        _: &mut Counts,
        rng: &mut Rng,
    ) -> Option<(usize, usize)> {
        let (node, other) = (rng.random_range(0..of.len()), rng.random_range(0..self.colours - 1));
        Some((node, other + usize::from(other >= of[node])))
    }

    fn touches(&self, _: &Vec<usize>, change: &(usize, usize)) -> impl IntoIterator<Item = usize> {
        [self.key(change.0, change.1)]
    }

    fn apply(&self, of: &mut Vec<usize>, &(node, colour): &(usize, usize)) -> (usize, usize) {
        (node, std::mem::replace(&mut of[node], colour))
    }

    fn score(&self, of: &Vec<usize>, _: &mut Counts) -> Option<i64> {
        Some(self.rescore(of))
    }

    fn score_move(
        &self,
        of: &mut Vec<usize>,
        &(node, colour): &(usize, usize),
        trial: Trial<'_, i64>,
        Counts { around, old }: &mut Counts,
    ) -> Option<i64> {
        *old = of[node];
        Some(
            trial.current()
                + i64::from(around[self.key(node, colour)] - around[self.key(node, *old)]),
        )
    }

    fn prepare(&self, of: &Vec<usize>, counts: &mut Counts) {
        counts.around.clear();
        counts.around.resize(of.len() * self.colours, 0);
        for (node, others) in self.neighbours.iter().enumerate() {
            others.iter().for_each(|&other| counts.around[self.key(other, of[node])] += 1);
        }
    }

    fn accepted(&self, _: &Vec<usize>, &(node, colour): &(usize, usize), counts: &mut Counts) {
        let (left, joined) = (self.key(0, counts.old), self.key(0, colour));
        let around = &mut counts.around[..];
        for &other in &self.neighbours[node] {
            around[left + other] -= 1;
            around[joined + other] += 1;
        }
    }
}

impl Colouring {
    pub fn rescore(&self, of: &[usize]) -> i64 {
        assert!(of.iter().all(|&colour| colour < self.colours));
        let clashes =
            |node: usize| self.neighbours[node].iter().filter(|&&n| of[n] == of[node]).count();
        (0..self.neighbours.len()).map(clashes).sum::<usize>() as i64 / 2
    }
}
