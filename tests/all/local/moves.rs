//! Empty draws, missing methods, and the notes that a problem keeps in its scratch.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use searchwright::local::{
    HillClimb, LocalSearch, Portfolio, RandomSampling, Tabu, Tempering, Trial,
};
use searchwright::rand::RngExt;
use searchwright::{
    Budget, LocalSearchError, LocalSearchProblem, Rng, StopReason, check, optimize,
};

use super::engines::{every_engine, explorers, library};
use super::problems::{Landscape, Subset, evaluations};

/// Walks down from 100 to 0. Only one draw in this many finds a move.
struct Seldom(u32);

impl LocalSearchProblem for Seldom {
    type State = i32;
    type Move = i32;
    type Score = f64;
    type Scratch = ();

    fn initial(&self, _: &mut Rng) -> i32 {
        100
    }

    fn random_move(&self, _: &i32, (): &mut (), rng: &mut Rng) -> Option<i32> {
        rng.random_ratio(1, self.0).then(|| if rng.random() { 1 } else { -1 })
    }

    fn apply(&self, at: &mut i32, step: &i32) -> i32 {
        *at += step;
        -step
    }

    fn score(&self, at: &i32, (): &mut ()) -> Option<f64> {
        Some(f64::from(at.abs()))
    }
}

#[test]
fn an_empty_draw_does_not_end_a_run() {
    for engine in every_engine() {
        let mut search = LocalSearch::new(Seldom(20), engine);
        let report = search.run_within(&evaluations(2_000)).unwrap();
        assert_ne!(report.stop_reason(), StopReason::NoMoves);
        assert!(report.stats().evaluations >= 300);
    }
    let mut sampled = LocalSearch::new(Seldom(20), Tabu::new().sample(1));
    assert_eq!(sampled.run_within(&evaluations(500)).unwrap().stats().evaluations, 500);
    assert_eq!(check::local_problem(&Seldom(20), 1_000).unwrap().moves, 1_000);
}

#[test]
fn a_dead_end_ends_only_its_own_replica() {
    let trap =
        Landscape(vec![(Some(0.0), vec![1, 2]), (Some(1.0), vec![]), (Some(0.0), vec![2, 2])]);
    let engine = Tempering::new().replicas(16).temperatures(1.0, 0.1).sweep(5_000);
    let report = LocalSearch::new(&trap, engine).run_within(&evaluations(50_000)).unwrap().clone();
    assert_eq!((report.score(), report.stop_reason()), (1.0, StopReason::Evaluations));
    let all_stuck = Landscape(vec![(Some(0.0), vec![1]), (Some(1.0), vec![])]);
    let report = LocalSearch::new(&all_stuck, engine).run().unwrap().clone();
    assert_eq!((report.stats().evaluations, report.stop_reason()), (17, StopReason::NoMoves));
}

struct Unwritten;

impl LocalSearchProblem for Unwritten {
    type State = u8;
    type Move = ();
    type Score = u8;
    type Scratch = ();

    fn initial(&self, rng: &mut Rng) -> u8 {
        rng.random()
    }

    fn apply(&self, _: &mut u8, (): &()) {}

    fn score(&self, &state: &u8, (): &mut ()) -> Option<u8> {
        Some(state)
    }
}

#[test]
fn a_problem_with_no_method_for_moves_is_refused() {
    let mut refusals = 0;
    for engine in every_engine() {
        let error = LocalSearch::new(&Unwritten, engine).run().err();
        refusals += usize::from(error == Some(LocalSearchError::MovesNotWritten));
        assert!(error.is_some() || format!("{engine:?}").contains("RandomSampling"));
    }
    assert_eq!(refusals, 11);
    assert_eq!(optimize(&Unwritten, &Budget::new(), 0), Err(LocalSearchError::MovesNotWritten));
    assert_eq!(LocalSearch::new(Unwritten, RandomSampling).run().unwrap().score(), 0);
}

/// Clears 64 bits. Its notes are a copy of the state, and it lists moves only from those.
#[derive(Default)]
struct Noted {
    prepared: Cell<u32>,
}

#[derive(Default)]
struct Notes {
    bits: u64,
    scored: u32,
}

impl LocalSearchProblem for Noted {
    type State = u64;
    type Move = u32;
    type Score = u32;
    type Scratch = Notes;

    fn initial(&self, _: &mut Rng) -> u64 {
        u64::MAX
    }

    fn moves_with_scratch(&self, &bits: &u64, notes: &Notes) -> impl IntoIterator<Item = u32> {
        assert_eq!(notes.bits, bits);
        0..64
    }

    fn touches(&self, _: &u64, &bit: &u32) -> impl IntoIterator<Item = usize> {
        [bit as usize]
    }

    fn apply(&self, bits: &mut u64, &bit: &u32) -> u32 {
        *bits ^= 1 << bit;
        bit
    }

    fn score(&self, bits: &u64, _: &mut Notes) -> Option<u32> {
        Some(bits.count_ones())
    }

    fn score_move(&self, _: &mut u64, &bit: &u32, _: Trial<u32>, notes: &mut Notes) -> Option<u32> {
        notes.scored = bit;
        Some((notes.bits ^ 1 << bit).count_ones())
    }

    fn prepare(&self, &bits: &u64, notes: &mut Notes) {
        self.prepared.set(self.prepared.get() + 1);
        notes.bits = bits;
    }

    fn accepted(&self, _: &u64, &bit: &u32, notes: &mut Notes) {
        assert_eq!(notes.scored, bit);
        notes.bits ^= 1 << bit;
    }
}

#[test]
fn engines_update_the_notes_and_seldom_rebuild_them() {
    for engine in explorers().into_iter().chain([library(HillClimb::steepest())]) {
        let problem = Noted::default();
        let mut search = LocalSearch::new(&problem, engine);
        assert_eq!(search.run_within(&Budget::new().evaluations(30_000)).unwrap().score(), 0);
        assert!(problem.prepared.get() <= 24, "{engine:?}: {:?}", problem.prepared);
    }
    check::local_problem(&Noted::default(), 500).unwrap();
}

#[test]
fn pointers_to_a_problem_are_problems() {
    let plain = LocalSearch::new(&Subset::new(1), Portfolio).run_within(&evaluations(900)).cloned();
    let nested = Box::new(Rc::new(Arc::new(Subset::new(1))));
    assert_eq!(LocalSearch::new(nested, Portfolio).run_within(&evaluations(900)).cloned(), plain);
}
