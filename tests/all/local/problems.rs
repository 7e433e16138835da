//! Small problems that several tests share.

use searchwright::local::{Observer, Sense};
use searchwright::rand::RngExt;
use searchwright::{Budget, LocalSearchProblem, Rng, seeded_rng};

/// States `0..`, each with a score to maximise and the states that a move leads to. The start is 0.
pub struct Landscape(pub Vec<(Option<f64>, Vec<usize>)>);

impl Landscape {
    pub fn line(scores: impl IntoIterator<Item = f64>) -> Self {
        let scores: Vec<f64> = scores.into_iter().collect();
        let next =
            |at: usize| [at.wrapping_sub(1), at + 1].into_iter().filter(|&n| n < scores.len());
        Self((0..scores.len()).map(|at| (Some(scores[at]), next(at).collect())).collect())
    }
}

impl LocalSearchProblem for Landscape {
    type State = usize;
    type Move = usize;
    type Score = f64;
    type Scratch = ();

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn initial(&self, _: &mut Rng) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> impl IntoIterator<Item = usize> {
        self.0[at].1.iter().copied()
    }

    fn apply(&self, at: &mut usize, &to: &usize) -> usize {
        std::mem::replace(at, to)
    }

    fn score(&self, &at: &usize, _: &mut ()) -> Option<f64> {
        self.0[at].0
    }
}

/// Choose some of 24 numbers so that their sum is near a third of the total. Many scores tie.
pub struct Subset {
    pub numbers: [i32; 24],
    pub scale: f64,
}

impl Subset {
    pub fn new(seed: u64) -> Self {
        let mut rng = seeded_rng(seed, 1);
        Self { numbers: [(); 24].map(|()| 10 * rng.random_range(1..500)), scale: 1.0 }
    }
}

impl LocalSearchProblem for Subset {
    type State = u32;
    type Move = u32;
    type Score = f64;
    type Scratch = ();

    fn initial(&self, rng: &mut Rng) -> u32 {
        rng.random_range(0..1 << 24)
    }

    fn moves(&self, _: &u32) -> impl IntoIterator<Item = u32> {
        0..24
    }

    fn touches(&self, _: &u32, &bit: &u32) -> impl IntoIterator<Item = usize> {
        [bit as usize]
    }

    fn apply(&self, chosen: &mut u32, &bit: &u32) -> u32 {
        *chosen ^= 1 << bit;
        bit
    }

    fn score(&self, chosen: &u32, _: &mut ()) -> Option<f64> {
        let sum: i32 = (0..24).map(|bit| self.numbers[bit] * (chosen >> bit & 1) as i32).sum();
        let miss = (3 * sum - self.numbers.iter().sum::<i32>()).abs();
        (chosen & 7 != 7).then_some(f64::from(miss) * self.scale)
    }
}

/// Every state that a search moves to.
#[derive(Default)]
pub struct Visits<State>(pub Vec<State>);

impl<State: Clone, S> Observer<State, S> for Visits<State> {
    fn moved(&mut self, state: &State, _: S) {
        self.0.push(state.clone());
    }
}

pub fn evaluations(count: u64) -> Budget<searchwright::local::LocalLimits<f64>> {
    Budget::new().evaluations(count)
}
