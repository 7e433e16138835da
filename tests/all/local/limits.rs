//! Time, cancellation, limits that combine, schedules, and runs that follow each other.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use searchwright::local::{
    Anneal, LocalLimits, LocalSearch, Observer, Restarts, Schedule, Stats, Status, Tabu, Trial,
};
use searchwright::{Budget, Cancel, LocalSearchProblem, Rng, StopReason, optimize};

use super::engines::{every_engine, explorers};
use super::problems::{Landscape, Subset, Visits, evaluations};

const HOUR: Duration = Duration::from_secs(3_600);

/// Counts the calls that score, and does something during one of them. The score falls for ever.
struct Counted<'a> {
    calls: AtomicU64,
    event_at: u64,
    event: Box<dyn Fn() + Sync + 'a>,
}

impl<'a> Counted<'a> {
    fn new(event_at: u64, event: impl Fn() + Sync + 'a) -> Self {
        Self { calls: AtomicU64::new(0), event_at, event: Box::new(event) }
    }

    fn count(&self) {
        if self.calls.fetch_add(1, Relaxed) + 1 == self.event_at {
            (self.event)();
        }
    }

    fn calls_after_the_event(&self) -> u64 {
        self.calls.load(Relaxed).saturating_sub(self.event_at)
    }
}

impl LocalSearchProblem for Counted<'_> {
    type State = i64;
    type Move = i64;
    type Score = i64;
    type Scratch = u8;

    fn initial(&self, _: &mut Rng) -> i64 {
        0
    }

    fn moves(&self, _: &i64) -> impl IntoIterator<Item = i64> {
        [-2, -1, 1]
    }

    fn apply(&self, at: &mut i64, step: &i64) -> i64 {
        *at += step;
        -step
    }

    fn score(&self, &at: &i64, _: &mut u8) -> Option<i64> {
        self.count();
        Some(at)
    }

    fn score_move(&self, _: &mut i64, step: &i64, trial: Trial<i64>, _: &mut u8) -> Option<i64> {
        self.count();
        Some(trial.current() + step)
    }
}

/// The one call that is allowed scores the best state for the report.
#[test]
fn a_raised_flag_stops_a_run_at_once() {
    for event_at in [1, 2, 700, 701, 702, 703] {
        for engine in every_engine() {
            for chains in [0, 8] {
                let flag = Cancel::new();
                let problem = Counted::new(event_at, || flag.cancel());
                let budget = Budget::new().cancel_on(&flag);
                let reason = match chains {
                    0 => LocalSearch::new(&problem, engine)
                        .run_within(&budget)
                        .unwrap()
                        .stop_reason(),
                    _ => {
                        let mut restarts = Restarts::new(&problem, engine, chains).threads(1);
                        restarts.run_within(&budget).unwrap().stop_reason()
                    }
                };
                assert_eq!(reason, StopReason::Cancelled);
                assert!(problem.calls_after_the_event() <= 1, "{engine:?}, {chains} chains");
            }
        }
    }
}

/// After many quick calls, one outlasts the whole limit, and then waits for a timed run of its own to
/// end. That shows that the end of the time has been signalled, however busy the machine is.
#[test]
fn a_slow_call_after_quick_ones_is_the_last() {
    let limit = Duration::from_millis(10);
    let outlast = || {
        std::thread::sleep(limit);
        let endless = searchwright::from_fn(0_u64, |&n| [(n + 1, 1_u64)], |_| false);
        let mut search = searchwright::search::Search::new(endless, searchwright::search::Dfs);
        search.run_within(&Budget::new().time(limit / 5)).unwrap();
    };
    let budget = Budget::new().time(limit);
    for engine in every_engine() {
        let problem = Counted::new(2_000, outlast);
        let mut search = LocalSearch::new(&problem, engine);
        assert_eq!(search.run_within(&budget).unwrap().stop_reason(), StopReason::Time);
        assert!(problem.calls_after_the_event() <= 1, "{engine:?}");
        let problem = Counted::new(2_000, outlast);
        let mut restarts = Restarts::new(&problem, engine, 3).threads(1);
        assert_eq!(restarts.run_within(&budget).unwrap().stop_reason(), StopReason::Time);
        assert!(problem.calls_after_the_event() <= 1, "{engine:?}");
    }
}

fn annealed(budget: &Budget<LocalLimits<f64>>) -> (StopReason, Vec<u32>) {
    let mut visits = Visits::default();
    let mut search = LocalSearch::new(Subset::new(5), Anneal::new()).observer(&mut visits);
    (search.run_within(budget).unwrap().stop_reason(), visits.0)
}

#[test]
fn a_far_limit_changes_nothing() {
    let alone = annealed(&evaluations(20_000));
    assert_eq!(annealed(&evaluations(20_000).time(HOUR)), alone);
    assert_eq!(annealed(&evaluations(20_000).stall(200_000)), alone);
}

/// The statuses that a run shows.
#[derive(Default)]
struct Statuses(Vec<Status<f64>>);

impl<State> Observer<State, f64> for Statuses {
    fn status(&mut self, status: &Status<f64>) -> Option<Duration> {
        self.0.push(*status);
        Some(Duration::from_millis(1))
    }
}

#[test]
fn annealing_cools_by_the_clock_if_that_is_nearer() {
    let (mut statuses, time) = (Statuses::default(), Duration::from_millis(40));
    let engine = Anneal::new().schedule(Schedule::Linear { hot: 1.0, cold: 0.0 });
    let mut search = LocalSearch::new(Subset::new(5), engine).observer(&mut statuses);
    let report = search.run_within(&evaluations(u64::MAX / 2).time(time)).unwrap().clone();
    assert_eq!(report.stop_reason(), StopReason::Time);
    let [first, .., last] = statuses.0[..] else { panic!("{:?}", statuses.0) };
    assert_eq!((first.share_done, first.best, first.elapsed), (0.0, None, Duration::ZERO));
    assert_eq!((last.share_done, last.stats), (1.0, report.stats()));
    assert!(statuses.0.is_sorted_by_key(|status| (status.elapsed, status.share_done)));
    assert!(last.temperature.is_some() && last.best <= last.current);
}

#[test]
fn a_stall_is_not_counted_while_annealing_is_hot() {
    let slope = Landscape::line((0..50).map(|n| -f64::from(n)));
    let cooling = Anneal::new().schedule(Schedule::Geometric { hot: 10.0, cold: 0.01 });
    let budget = evaluations(100_000).stall(1_000);
    for engine in [cooling, Anneal::new()] {
        let one = LocalSearch::new(&slope, engine).run_within(&budget).unwrap().clone();
        let many = Restarts::new(&slope, engine, 2).run_within(&budget).unwrap().clone();
        for report in [one, many] {
            assert_eq!(report.stop_reason(), StopReason::Stalled);
            assert!(report.stats().evaluations > 40_000, "{:?}", report.stats());
        }
    }
    let constant = Anneal::new().schedule(Schedule::Constant(10.0));
    assert_eq!(
        LocalSearch::new(&slope, constant).run_within(&budget).unwrap().stats().evaluations,
        1_001
    );
}

#[test]
fn every_schedule_gives_its_temperatures() {
    type Curve = fn(f64) -> f64;
    let cases: [(Schedule, Curve); 4] = [
        (Schedule::Geometric { hot: 16.0, cold: 1.0 }, |share| 16_f64.powf(1.0 - share)),
        (Schedule::Linear { hot: 9.0, cold: 1.0 }, |share| 9.0 - 8.0 * share),
        (Schedule::Constant(3.0), |_| 3.0),
        (Schedule::Custom(|share| 2.0 + share * share), |share| 2.0 + share * share),
    ];
    for (schedule, expected) in cases {
        let (mut statuses, engine) = (Statuses::default(), Anneal::new().schedule(schedule));
        let mut search =
            LocalSearch::new(Subset::new(0), engine.cool_over(1_280)).observer(&mut statuses);
        for _ in 0..128 {
            search.run_within(&evaluations(10)).unwrap();
        }
        assert_eq!(search.run().unwrap().stop_reason(), StopReason::Cooled);
        for stage in 0..128 {
            let end = statuses.0.iter().find(|status| status.stats.evaluations == 10 * (stage + 1));
            let miss = end.unwrap().temperature.unwrap() - expected(stage as f64 / 127.0);
            assert!(miss.abs() < 1e-9, "{schedule:?} at stage {stage}");
        }
    }
    let negative = Anneal::new().schedule(Schedule::Custom(|share| 0.5 - share));
    assert!(LocalSearch::new(Subset::new(0), negative).run_within(&evaluations(500)).is_err());
}

#[test]
fn a_second_run_is_another_run() {
    let slope = Landscape::line((0..9).map(f64::from));
    let mut search = LocalSearch::new(&slope, Anneal::new());
    let first = search.run().unwrap().stats();
    let second = search.run().unwrap().stats();
    assert_eq!((first.evaluations, second.evaluations), (1_000_000, 2_000_000));
    assert!(second.accepted > first.accepted * 3 / 2, "it has not reheated");
    let mut restarts = Restarts::new(&slope, Tabu::new(), 2);
    restarts.run_within(&evaluations(10)).unwrap();
    assert_eq!(restarts.run().unwrap().stats().evaluations, 2_000_000);
    assert_eq!(restarts.run().unwrap().stats().evaluations, 4_000_000);
}

struct StopOnce(u64);

impl Observer<u32, f64> for StopOnce {
    fn evaluated(&mut self, _: f64, stats: &Stats) -> ControlFlow<()> {
        if stats.evaluations < self.0 {
            return ControlFlow::Continue(());
        }
        self.0 = u64::MAX;
        ControlFlow::Break(())
    }
}

#[test]
fn an_interrupted_run_goes_on_as_if_unbroken() {
    let problem = Subset::new(2);
    for engine in explorers() {
        let whole = LocalSearch::new(&problem, engine).run_within(&evaluations(9_000)).cloned();
        let mut parts = LocalSearch::new(&problem, engine).observer(StopOnce(4_321));
        assert_eq!(
            parts.run_within(&evaluations(9_000)).unwrap().stop_reason(),
            StopReason::Observer
        );
        assert_eq!(parts.run_within(&evaluations(9_000 - 4_321)).cloned(), whole);
    }
}

#[test]
fn restarts_resume() {
    let problem = Subset::new(2);
    for engine in every_engine() {
        let new = || Restarts::new(&problem, engine, 3).seed(4);
        let (mut whole, mut parts) = (new(), new());
        whole.run_within(&evaluations(3_000)).unwrap();
        for count in [500, 1, 1_000, 1_499] {
            parts.run_within(&evaluations(count)).unwrap();
        }
        // A chain that ends by itself leaves its share unspent, and so shifts the others'.
        if whole.stats().evaluations == 3_000 {
            assert!(parts.chains().eq(whole.chains()), "{engine:?}");
        }
    }
}

#[test]
fn restarts_share_their_time_and_resume_after_it() {
    let mut restarts = Restarts::new(Subset::new(2), Tabu::new(), 5).threads(1);
    for _ in 0..2 {
        let report = restarts.run_within(&Budget::new().time(Duration::ZERO)).unwrap();
        assert_eq!((report.stop_reason(), report.stats().evaluations), (StopReason::Time, 1));
    }
    while restarts.chains().filter(|chain| chain.stats().evaluations > 100).count() < 5 {
        let report = restarts.run_within(&Budget::new().time(Duration::from_millis(5))).unwrap();
        assert_eq!(report.stop_reason(), StopReason::Time);
    }
}

#[test]
fn optimize_with_only_a_flag_goes_on_until_it_is_raised() {
    let flag = Cancel::new();
    let problem = Counted::new(1_200_000, || flag.cancel());
    let report = optimize(&problem, &Budget::new().cancel_on(&flag), 0).unwrap();
    assert_eq!(report.stop_reason(), StopReason::Cancelled);
    assert!(report.stats().evaluations > 1_000_000);
}

#[test]
fn optimize_repeats_on_any_number_of_threads() {
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| optimize(&Subset::new(7), &evaluations(30_001).time(HOUR), 3)).unwrap()
    };
    assert_eq!(run(1), run(3));
    assert_eq!(run(1).stats().evaluations, 30_001);
}
