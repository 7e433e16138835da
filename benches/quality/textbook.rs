//! The loops that someone would write by hand, on the same models and with no engine.

use std::time::{Duration, Instant};

use searchwright::local::{Sense, Trial};
use searchwright::rand::RngExt;
use searchwright::{Rng, seeded_rng};

use super::model::Model;

/// A current state and the best so far.
pub struct Walker<'p, P: Model> {
    problem: &'p P,
    state: P::State,
    pub score: i64,
    scratch: P::Scratch,
    rng: Rng,
    /// The best state, unless that is the current one. It is copied only on leaving it.
    kept: Option<P::State>,
    best: i64,
}

impl<'p, P: Model> Walker<'p, P> {
    pub fn new(problem: &'p P, seed: u64) -> Self {
        let (mut rng, mut scratch) = (seeded_rng(seed, 0), P::Scratch::default());
        let state = problem.initial(&mut rng);
        let score = problem.score(&state, &mut scratch).expect("a feasible start");
        problem.prepare(&state, &mut scratch);
        Self { problem, state, score, scratch, rng, kept: None, best: score }
    }

    #[inline(always)]
    fn score_move(&mut self, change: &P::Move) -> i64 {
        let trial = Trial::new(self.score, Sense::Minimize);
        let score = self.problem.score_move(&mut self.state, change, trial, &mut self.scratch);
        score.expect("these models have no infeasible moves")
    }

    #[inline(always)]
    pub fn random_trial(&mut self) -> (P::Move, i64) {
        loop {
            let drawn = self.problem.random_move(&self.state, &mut self.scratch, &mut self.rng);
            if let Some(change) = drawn {
                let score = self.score_move(&change);
                return (change, score);
            }
        }
    }

    /// Makes the move that has just been scored, and returns its undoing.
    #[inline(always)]
    pub fn make(&mut self, change: &P::Move, score: i64) -> P::Move {
        if score < self.best {
            (self.best, self.kept) = (score, None);
        } else if score > self.best && self.kept.is_none() {
            self.kept = Some(self.state.clone());
        }
        let undo = self.problem.apply(&mut self.state, change);
        self.problem.accepted(&self.state, change, &mut self.scratch);
        self.score = score;
        undo
    }

    pub fn into_best(self) -> (P::State, i64) {
        (self.kept.unwrap_or(self.state), self.best)
    }
}

/// Annealing from `hot` to `cold` by equal ratios.
pub fn anneal<P: Model>(
    problem: &P,
    [hot, cold]: [f64; 2],
    time: Duration,
    seed: u64,
) -> (P::State, i64) {
    let began = Instant::now();
    let mut walker = Walker::new(problem, seed);
    while let share @ ..1.0 = began.elapsed().div_duration_f64(time) {
        let temperature = hot * (cold / hot).powf(share);
        for _ in 0..256 {
            let (change, score) = walker.random_trial();
            let excess = (score - walker.score) as f64 / temperature;
            if excess <= 0.0 || excess < 20.0 && walker.rng.random::<f64>() < (-excess).exp() {
                walker.make(&change, score);
            }
        }
    }
    walker.into_best()
}

/// The settings of a tabu search.
#[derive(Clone, Copy)]
pub struct TabuRules {
    /// The tenure is drawn evenly from this range, and this share of the score is added.
    pub tenures: [u64; 2],
    pub per_score: f64,
    /// A move is made at once if what it touches has not been left for this many moves.
    pub forced_after: Option<u64>,
    /// What moves touch is numbered below this.
    pub parts: usize,
}

/// Tabu search with a table of expiry times: Taillard's robust tabu search for QAP, Hertz and de Werra's
/// TabuCol for colouring, and the like.
pub fn tabu<P: Model>(problem: &P, rules: TabuRules, time: Duration, seed: u64) -> (P::State, i64) {
    let began = Instant::now();
    let mut walker = Walker::new(problem, seed);
    let (mut free_at, mut moves) = (vec![0; rules.parts], Vec::new());
    for made in (1..).take_while(|made| made % 16 != 0 || began.elapsed() < time) {
        moves.clear();
        let listed = problem.moves_with_scratch(&walker.state, &walker.scratch);
        listed.into_iter().for_each(|change| moves.push(change));
        let (mut chosen, mut rank, mut ties) = (None, (true, i64::MAX), 0);
        for change in &moves {
            let score = walker.score_move(change);
            if rules.forced_after.is_none() && score > rank.1 {
                continue;
            }
            let parts = problem.touches(&walker.state, change).into_iter();
            let free = parts.map(|part| free_at[part]).min().unwrap_or(0);
            let is_forced = rules.forced_after.is_some_and(|age| free + age < made);
            let own = (!is_forced && score >= walker.best, score);
            let own = if rules.forced_after.is_some() { own } else { (true, score) };
            if (free <= made || score < walker.best) && own <= rank {
                ties = if own == rank { ties + 1 } else { 1 };
                if walker.rng.random_range(0..ties) == 0 {
                    (chosen, rank) = (Some(change), own);
                }
            }
        }
        if moves.is_empty() {
            break;
        }
        let change = chosen.unwrap_or_else(|| &moves[walker.rng.random_range(0..moves.len())]);
        let score = walker.score_move(change);
        let undo = walker.make(change, score);
        let tenure = walker.rng.random_range(rules.tenures[0]..=rules.tenures[1]);
        let until = made + 1 + tenure + (rules.per_score * score as f64) as u64;
        problem.touches(&walker.state, &undo).into_iter().for_each(|part| free_at[part] = until);
    }
    walker.into_best()
}
