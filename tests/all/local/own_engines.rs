//! What a user can build from the public parts.

use searchwright::local::{
    AcceptIf, AnyEngine, Context, Engine, LocalSearch, Progress, RandomDescent, Restarts, Tabu,
};
use searchwright::{LocalSearchError, LocalSearchProblem, Rng, StopReason};

use super::deluge::GreatDeluge;
use super::problems::{Subset, evaluations};

#[test]
fn a_rule_that_accepts_only_gains_is_random_descent() {
    let (problem, budget) = (Subset::new(1), evaluations(500));
    let rule = |current: f64, candidate: f64, _, _: &mut Rng| candidate < current;
    let by_rule = Restarts::new(&problem, AcceptIf(rule), 3).run_within(&budget).cloned();
    assert_eq!(by_rule, Restarts::new(&problem, RandomDescent, 3).run_within(&budget).cloned());
}

#[test]
fn a_rule_sees_the_progress_of_the_run() {
    let seen = std::cell::RefCell::new(Vec::new());
    let rule = |_: f64, _: f64, progress, _: &mut Rng| {
        seen.borrow_mut().push(progress);
        true
    };
    let line = super::problems::Landscape::line([0.0; 3]);
    LocalSearch::new(line, AcceptIf(rule)).run_within(&evaluations(4)).unwrap();
    assert_eq!(seen.into_inner(), [0.5, 0.75, 1.0]);
}

/// Makes one evaluation for each call, and ends at the tenth.
struct TenSteps;

impl<P: LocalSearchProblem> Engine<P> for TenSteps {
    type Memory = u32;

    fn begin(&self, _: &impl Context<P>) -> Result<u32, LocalSearchError> {
        Ok(0)
    }

    fn advance(
        &self,
        made: &mut u32,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        if let Some(change) = run.random_move() {
            run.score_move(&change, run.sense().worst());
            *made += 1;
        }
        Ok(if *made == 10 { Progress::Ended(StopReason::Stalled) } else { Progress::Paused })
    }
}

#[test]
fn an_engine_need_not_loop_and_may_end_or_refuse_its_settings() {
    let mut search = LocalSearch::new(Subset::new(1), TenSteps).start(0);
    for _ in 0..2 {
        let report = search.run().unwrap();
        assert_eq!((report.stop_reason(), report.stats().evaluations), (StopReason::Stalled, 11));
    }
    let error = LocalSearch::new(Subset::new(1), GreatDeluge { rain: 2.0 }).run().unwrap_err();
    assert_eq!(error.to_string(), "the rain is 2, but must be above 0, and at most 1");
}

#[test]
fn an_engine_is_chosen_by_its_name() {
    let (problem, budget) = (Subset::new(1), evaluations(700));
    let run = |engine: AnyEngine| LocalSearch::new(&problem, engine).run_within(&budget).cloned();
    for name in AnyEngine::NAMES {
        let engine: AnyEngine = name.parse().unwrap();
        assert_eq!(engine.to_string(), *name);
        assert!(run(engine).is_ok_and(|report| report.score() < report.starting_score()));
    }
    let direct = LocalSearch::new(&problem, Tabu::new()).run_within(&budget).cloned();
    assert_eq!(run("tabu_search".parse().unwrap()), direct);
    assert_ne!(run(Tabu::new().sample(2).into()), direct);
    let error = "aneal".parse::<AnyEngine>().unwrap_err().to_string();
    assert!(error.contains("\"aneal\"") && error.contains("anneal, "), "{error}");
}
