//! What a row of the table needs from a problem, and how it is timed.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use searchwright::search::{AStar, Bfs, Dijkstra, Observer, Search, Stats};
use searchwright::{SearchProblem, astar, bfs, dijkstra};

/// The engine that a user would pick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    /// Every step costs 1, and there is no estimate.
    Bfs,
    /// Steps differ in cost, and there is no estimate.
    Dijkstra,
    /// There is an estimate.
    AStar,
}

/// One of the thirteen problems.
pub trait Case: SearchProblem<Cost = u32> + Sync + Sized {
    /// What both sides solve it with.
    const ENGINE: Engine;

    /// The instances, which are solved one after another and timed together.
    fn instances() -> Vec<Self>;

    /// The cost that pathfinding finds, from the same code for successors.
    fn peer(&self) -> Option<u32>;

    /// The published answer, if there is one.
    fn known_cost(&self) -> Option<u32> {
        None
    }
}

/// The medians of one row.
#[derive(Debug)]
pub struct Timing {
    /// The engine on both sides.
    pub engine: Engine,
    /// Our expansions, over all the instances.
    pub expanded: u64,
    /// Our time.
    pub ours: Duration,
    /// pathfinding's time.
    pub peer: Duration,
    /// The peer's time over ours.
    pub ratio: f64,
    /// The time of the calls to the problem that our search makes, with no search around them.
    /// Hashing and comparing states are not included.
    pub own_code: Duration,
}

/// Times the two sides by turns, so that both see the same noise, and compares their answers.
pub fn measure<P: Case>(rounds: usize) -> Timing {
    let instances = P::instances();
    let (mut pairs, mut expanded) = (Vec::new(), 0);
    for _ in 0..rounds {
        let (ours, our_answers) = time(|| instances.iter().map(solve).collect::<Vec<_>>());
        let (peer, peer_costs) = time(|| instances.iter().map(P::peer).collect::<Vec<_>>());
        for ((instance, (cost, _)), peer) in instances.iter().zip(&our_answers).zip(peer_costs) {
            assert_eq!(*cost, peer, "the two sides disagree");
            assert_eq!(*cost, instance.known_cost().or(peer), "not the published answer");
        }
        expanded = our_answers.iter().map(|(_, expanded)| expanded).sum();
        pairs.push([ours, peer].map(|time| time.as_secs_f64()));
    }
    let [ours, peer] =
        [0, 1].map(|side| Duration::from_secs_f64(median(pairs.iter().map(|pair| pair[side]))));
    let ratio = median(pairs.iter().map(|[ours, peer]| peer / ours));
    let own_code = instances.iter().map(time_own_code).sum();
    Timing { engine: P::ENGINE, expanded, ours, peer, ratio, own_code }
}

/// The steps of a path that pathfinding's BFS found.
pub fn steps<State>(path: Vec<State>) -> u32 {
    path.len() as u32 - 1
}

/// Our answer, and the expansions that it took.
fn solve<P: Case>(problem: &P) -> (Option<u32>, u64) {
    let report = match P::ENGINE {
        Engine::Bfs => bfs(problem),
        Engine::Dijkstra => dijkstra(problem),
        Engine::AStar => astar(problem),
    };
    let report = report.expect("the problem is valid");
    (report.cost(), report.stats().expanded)
}

/// The states that a search asked the problem about.
struct Calls<State> {
    discovered: Vec<State>,
    expanded: Vec<State>,
}

impl<State: Clone> Observer<State> for Calls<State> {
    fn discovered(&mut self, state: &State) {
        self.discovered.push(state.clone());
    }

    fn expanded(&mut self, state: &State, _: &Stats) -> ControlFlow<()> {
        self.expanded.push(state.clone());
        ControlFlow::Continue(())
    }
}

/// Records a search, and times its calls again without it.
fn time_own_code<P: Case>(problem: &P) -> Duration {
    let mut calls = Calls { discovered: Vec::new(), expanded: Vec::new() };
    match P::ENGINE {
        Engine::Bfs => Search::new(problem, Bfs).observer(&mut calls).run().map(drop),
        Engine::Dijkstra => Search::new(problem, Dijkstra).observer(&mut calls).run().map(drop),
        Engine::AStar => Search::new(problem, AStar).observer(&mut calls).run().map(drop),
    }
    .expect("the problem is valid");
    let replay = || {
        for state in &calls.expanded {
            black_box(problem.is_goal(state));
            problem.successors(state).into_iter().for_each(|step| _ = black_box(&step));
        }
        if P::ENGINE == Engine::AStar {
            calls.discovered.iter().for_each(|state| _ = black_box(problem.heuristic(state)));
        }
    };
    time(replay).0
}

fn time<Answer>(job: impl FnOnce() -> Answer) -> (Duration, Answer) {
    let began = Instant::now();
    let answer = black_box(job());
    (began.elapsed(), answer)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
