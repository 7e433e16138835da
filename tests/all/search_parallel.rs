//! The parallel engines against their twins, on problems slow enough that other threads are called in.

use std::collections::HashSet;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::ThreadId;

use searchwright::search::{
    Engine, Indexer, Outcome, ParallelAStar, ParallelBfs, ParallelIdaStar, Report, Search, solve,
};
use searchwright::{Budget, Cancel, SearchError, SearchProblem, StopReason, astar, bfs};

use crate::edges::Identity;

/// A graph on the numbers below `COUNT`, with three steps from each, that takes its time.
#[derive(Default)]
struct Slow {
    goal: usize,
    is_dense: bool,
    threads: Mutex<HashSet<ThreadId>>,
    calls: AtomicU64,
    /// What happens at the call of this number: the flag is raised, and the step may turn out bad.
    fateful_call: u64,
    flag: Cancel,
    bad_cost: Option<i32>,
    panics: bool,
}

const COUNT: usize = 30_011;

impl Slow {
    fn to(goal: usize) -> Self {
        Self { goal, ..Self::default() }
    }

    fn was_shared(&self) -> bool {
        self.threads.lock().unwrap().len() > 1
    }
}

impl SearchProblem for Slow {
    type State = usize;
    type Cost = i32;

    fn start(&self) -> usize {
        1
    }

    fn is_goal(&self, &n: &usize) -> bool {
        n == self.goal
    }

    fn successors(&self, &n: &usize) -> impl IntoIterator<Item = (usize, i32)> {
        (0..12_000).for_each(|round| _ = black_box(round));
        self.threads.lock().unwrap().insert(std::thread::current().id());
        let is_fateful = self.calls.fetch_add(1, Relaxed) + 1 == self.fateful_call;
        if is_fateful {
            assert!(!self.panics, "this panic is expected");
            self.flag.cancel();
        }
        let cost = move |next: usize| {
            self.bad_cost.filter(|_| is_fateful).unwrap_or(2 + (next % 2) as i32)
        };
        [n * 7 + 3, n * n + 1, n * 1_009 + 17].map(|next| (next % COUNT, cost(next % COUNT)))
    }

    fn heuristic(&self, &n: &usize) -> i32 {
        i32::from(n != self.goal) * (n % 3) as i32
    }

    fn indexer(&self) -> Option<impl Indexer<usize>> {
        self.is_dense.then_some(Identity(COUNT))
    }
}

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(job)
}

fn assert_legal(problem: &Slow, report: &Report<usize, i32>) {
    let step = |pair: &[usize]| {
        let steps = problem.successors(&pair[0]).into_iter();
        steps.filter(|step| step.0 == pair[1]).map(|step| step.1).min()
    };
    let path = report.path().unwrap();
    assert_eq!((path[0], path[path.len() - 1]), (1, problem.goal));
    assert_eq!(path.windows(2).map(step).sum::<Option<i32>>(), report.cost());
}

#[test]
fn any_number_of_threads_gives_the_twins_answer() {
    let mut shared = [false; 3];
    for (goal, is_dense) in [(12_345, false), (777, true), (29_000, false), (COUNT, true)] {
        let problem = || Slow { is_dense, ..Slow::to(goal) };
        let (fewest, cheapest) = (bfs(&problem()), astar(&problem()).unwrap());
        let in_rounds = on_threads(1, || solve(&problem(), ParallelAStar)).unwrap();
        assert_eq!((in_rounds.outcome(), in_rounds.cost()), (cheapest.outcome(), cheapest.cost()));
        for threads in [2, 5] {
            let [a, b, c] = [problem(), problem(), problem()];
            assert_eq!(on_threads(threads, || solve(&a, ParallelBfs)), fewest);
            assert_eq!(on_threads(threads, || solve(&b, ParallelAStar)).unwrap(), in_rounds);
            if goal < COUNT {
                assert_legal(&problem(), &in_rounds);
                let deepened = on_threads(threads, || solve(&c, ParallelIdaStar)).unwrap();
                assert_eq!(deepened.cost(), cheapest.cost());
                assert_legal(&problem(), &deepened);
            }
            for (was_shared, problem) in shared.iter_mut().zip([a, b, c]) {
                *was_shared |= problem.was_shared();
            }
        }
    }
    assert_eq!(shared, [true; 3]);
}

fn keeps_its_budgets<E: for<'p> Engine<&'p Slow> + Copy + Send + Sync>(engine: E) {
    let (problem, best) = (Slow::to(12_345), solve(&&Slow::to(12_345), engine).unwrap().cost());
    let mut search = Search::new(&problem, engine);
    for slice in 1..=3 {
        let report = search.run_within(&Budget::new().expansions(1_001)).unwrap();
        assert_eq!(report.outcome(), Outcome::Stopped(StopReason::Expansions));
        assert_eq!(report.stats().expanded, 1_001 * slice);
    }
    let too_little = Budget::new().cost(best.unwrap() - 1);
    assert_eq!(
        search.run_within(&too_little).unwrap().outcome(),
        Outcome::Stopped(StopReason::Cost)
    );
    assert_eq!(search.run().unwrap().cost(), best);

    let cancelled = Slow { fateful_call: 3_000, ..Slow::to(12_345) };
    let mut search = Search::new(&cancelled, engine);
    let outcome = search.run_within(&Budget::new().cancel_on(&cancelled.flag)).unwrap().outcome();
    assert_eq!(outcome, Outcome::Stopped(StopReason::Cancelled));
    assert_eq!(search.run().unwrap().cost(), best);

    let bad = Slow { fateful_call: 3_000, bad_cost: Some(-4), ..Slow::to(COUNT) };
    assert_eq!(solve(&&bad, engine), Err(SearchError::InvalidCost(-4.0)));
    let panicking = Slow { fateful_call: 3_000, panics: true, ..Slow::to(COUNT) };
    assert!(catch_unwind(AssertUnwindSafe(|| solve(&&panicking, engine))).is_err());
}

#[test]
fn budgets_errors_and_panics_reach_across_threads() {
    on_threads(3, || {
        keeps_its_budgets(ParallelBfs);
        keeps_its_budgets(ParallelAStar);
        keeps_its_budgets(ParallelIdaStar);
    });
}

#[test]
fn a_shared_pass_expands_what_one_thread_would() {
    let (limit, tree) = (Budget::new().cost(15), Slow::to(COUNT));
    let wide = searchwright::from_fn(
        1,
        |&n: &usize| {
            tree.successors(&0);
            [2 * n, 2 * n + 1].map(|next| (next, 1))
        },
        |_| false,
    );
    let shared = on_threads(4, || Search::new(&wide, ParallelIdaStar).run_within(&limit).cloned());
    assert!(tree.was_shared());
    let report = shared.unwrap();
    assert_eq!((report.stats().expanded, report.lower_bound()), ((1 << 17) - 18, Some(16)));
}
