//! Quadratic assignment: put facilities at locations, for the least sum of flow times distance.

use searchwright::local::Trial;
use searchwright::rand::RngExt;
use searchwright::rand::seq::SliceRandom;
use searchwright::{LocalSearchProblem, Rng};

use super::model::numbers;

type Matrix = Vec<Vec<i64>>;

pub struct Qap {
    flows: Matrix,
    distances: Matrix,
    /// Pairs of matrices whose rows give a swap's change: one pair if the flows are symmetric, else two.
    terms: Vec<(Matrix, Matrix)>,
}

impl Qap {
    /// From QAPLIB's form: n, then two n × n matrices.
    pub fn parse(text: &str) -> Self {
        let numbers = numbers(text);
        let size = numbers[0] as usize;
        let mut flows: Matrix = numbers[1..].chunks(size).map(<[i64]>::to_vec).collect();
        let distances = flows.split_off(size);
        assert!((0..size).all(|i| flows[i][i] == 0), "a facility has a flow to itself");
        let build = |entry: &dyn Fn(usize, usize) -> i64| -> Matrix {
            (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect()
        };
        let terms = match build(&|i, j| flows[j][i]) {
            same if same == flows => vec![(same, build(&|i, j| distances[i][j] + distances[j][i]))],
            back => {
                vec![(flows.clone(), distances.clone()), (back, build(&|i, j| distances[j][i]))]
            }
        };
        Self { flows, distances, terms }
    }
}

impl LocalSearchProblem for Qap {
    /// The location of each facility.
    type State = Vec<usize>;
    type Move = (usize, usize);
    type Score = i64;
    type Scratch = ();

    fn initial(&self, rng: &mut Rng) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.flows.len()).collect();
        places.shuffle(rng);
        places
    }

    fn moves(&self, _: &Vec<usize>) -> impl IntoIterator<Item = (usize, usize)> {
        (0..self.flows.len()).flat_map(|i| (0..i).map(move |j| (i, j)))
    }

    fn random_move(&self, at: &Vec<usize>, _: &mut (), rng: &mut Rng) -> Option<(usize, usize)> {
        let [i, j] = [(); 2].map(|()| rng.random_range(0..at.len()));
        (i != j).then_some((i.max(j), i.min(j)))
    }

    fn touches(
        &self,
        at: &Vec<usize>,
        &(i, j): &(usize, usize),
    ) -> impl IntoIterator<Item = usize> {
        [i * at.len() + at[j], j * at.len() + at[i]]
    }

    fn apply(&self, at: &mut Vec<usize>, &(i, j): &(usize, usize)) -> (usize, usize) {
        at.swap(i, j);
        (i, j)
    }

    fn score(&self, at: &Vec<usize>, _: &mut ()) -> Option<i64> {
        Some(self.rescore(at))
    }

    fn score_move(
        &self,
        at: &mut Vec<usize>,
        &(i, j): &(usize, usize),
        trial: Trial<'_, i64>,
        _: &mut (),
    ) -> Option<i64> {
        let (p, q) = (at[i], at[j]);
        let (f, d) = (&self.flows, &self.distances);
        let mut change = (f[i][j] - f[j][i]) * (d[q][p] - d[p][q]);
        for (flows, distances) in &self.terms {
            let (one, other) = (&flows[i][..at.len()], &flows[j][..at.len()]);
            let (from, to) = (&distances[p][..at.len()], &distances[q][..at.len()]);
            let term = |k: usize| (one[k] - other[k]) * (to[at[k]] - from[at[k]]);
            change += (0..at.len()).map(term).sum::<i64>() - term(i) - term(j);
        }
        Some(trial.current() + change)
    }
}

impl Qap {
    pub fn rescore(&self, at: &[usize]) -> i64 {
        assert!((0..self.flows.len()).all(|place| at.contains(&place)));
        let pairs = (0..at.len()).flat_map(|i| (0..at.len()).map(move |j| (i, j)));
        pairs.map(|(i, j)| self.flows[i][j] * self.distances[at[i]][at[j]]).sum()
    }
}
