//! A local problem for every engine: a spin glass, in which a flip is scored from six neighbours.

#![allow(dead_code, reason = "each benchmark uses a part")]

use searchwright::local::Trial;
use searchwright::rand::{self, RngExt};
use searchwright::{LocalSearchProblem, Rng, seeded_rng};

/// For each spin, its neighbours and the weights of its bonds with them.
pub struct Glass(Vec<[(u32, i32); 6]>);

impl Glass {
    pub fn new(count: usize) -> Self {
        let (mut rng, mut bonds) = (seeded_rng(7, 0), vec![[(0, 0); 6]; count]);
        for (bond, gap) in [1, 2, count.isqrt() + 1].into_iter().enumerate() {
            for spin in 0..count {
                let (other, weight) = ((spin + gap) % count, rng.random_range(-100..=100));
                bonds[spin][bond] = (other as u32, weight);
                bonds[other][bond + 3] = (spin as u32, weight);
            }
        }
        Self(bonds)
    }

    pub fn random_spins(&self, rng: &mut impl rand::Rng) -> Vec<i8> {
        self.0.iter().map(|_| if rng.random() { 1 } else { -1 }).collect()
    }

    pub fn random_spin(&self, rng: &mut impl rand::Rng) -> usize {
        rng.random_range(0..self.0.len())
    }

    pub fn energy(&self, spins: &[i8]) -> i32 {
        (0..spins.len()).map(|spin| -self.change(spins, spin)).sum::<i32>() / 4
    }

    /// What flipping `spin` adds to the energy.
    #[inline(always)]
    pub fn change(&self, spins: &[i8], spin: usize) -> i32 {
        let pull = |&(other, weight): &(u32, i32)| weight * i32::from(spins[other as usize]);
        -2 * i32::from(spins[spin]) * self.0[spin].iter().map(pull).sum::<i32>()
    }
}

impl LocalSearchProblem for Glass {
    type State = Vec<i8>;
    type Move = usize;
    type Score = i32;
    type Scratch = ();

    fn initial(&self, rng: &mut Rng) -> Vec<i8> {
        self.random_spins(rng)
    }

    fn moves(&self, _: &Vec<i8>) -> impl IntoIterator<Item = usize> {
        0..self.0.len()
    }

    fn apply(&self, spins: &mut Vec<i8>, &spin: &usize) -> usize {
        spins[spin] = -spins[spin];
        spin
    }

    fn score(&self, spins: &Vec<i8>, _: &mut ()) -> Option<i32> {
        Some(self.energy(spins))
    }

    #[inline(always)]
    fn score_move(
        &self,
        spins: &mut Vec<i8>,
        &spin: &usize,
        trial: Trial<'_, i32>,
        _: &mut (),
    ) -> Option<i32> {
        Some(trial.current() + self.change(spins, spin))
    }
}
