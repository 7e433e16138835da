//! Runs every path engine on one problem, and compares their answers.

use super::steps::exceeds_over;
use super::{Disagreement, Found};
use crate::search::{
    AStar, Anytime, Beam, Bfs, BidirectionalBfs, BidirectionalDijkstra, Cost, Dfs, Dijkstra,
    Engine, Greedy, IdaStar, IterativeDeepening, LateBfs, Outcome, ParallelAStar, ParallelBfs,
    ParallelIdaStar, Reversible, Search, WeightedAStar,
};
use crate::{Budget, SearchError, SearchProblem};

/// Engines that forget states, or reopen them, get this many expansions for each state allowed.
const EXPANSIONS_PER_STATE: u64 = 4;

type Verdict<T, P> =
    Result<T, Disagreement<<P as SearchProblem>::State, <P as SearchProblem>::Cost>>;

/// Which engines took part in a comparison that passed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Agreement {
    /// The engines that found a path, or proved that there is none.
    pub answered: Vec<&'static str>,
    /// Those that ran out of budget, or of room in the cost type. Nothing is known of them.
    pub stopped: Vec<&'static str>,
}

/// Runs every engine that needs only [`SearchProblem`], each within `states` states and four times as
/// many expansions, and compares their answers.
///
/// Every path must be legal and cost what its engine says. If one engine finds a path, none may say
/// that there is none. No path may be cheaper than that of Dijkstra, A*, IDA* or a finished anytime search, or have fewer steps
/// than that of BFS or iterative deepening. So where all steps cost the same, BFS and A* must agree
/// on the length.
///
/// # Errors
///
/// The first [`Disagreement`] found.
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, check, from_fn};
///
/// let walk = from_fn(0_u32, |&n| [(n + 1, 2), (n + 2, 5)], |&n| n == 2);
/// assert!(check::engines_agree(&walk, 1_000).unwrap().answered.contains(&"A*"));
///
/// let misled = walk.with_heuristic(|&n| if n == 1 { 9 } else { 0 });
/// assert_eq!(
///     check::engines_agree(&misled, 1_000).unwrap_err().to_string(),
///     "A* finds [0, 2] (steps 1, cost 5), which should be cheapest, \
///      but Dijkstra finds [0, 1, 2] (steps 2, cost 4)"
/// );
/// ```
pub fn engines_agree<P: SearchProblem>(problem: &P, states: usize) -> Verdict<Agreement, P> {
    Comparison::forward(problem, states)?.conclude()
}

/// As [`engines_agree`], with the two bidirectional engines as well.
///
/// # Errors
///
/// The first [`Disagreement`] found.
pub fn reversible_engines_agree<P: Reversible>(
    problem: &P,
    states: usize,
) -> Verdict<Agreement, P> {
    let mut comparison = Comparison::forward(problem, states)?;
    comparison.run("bidirectional BFS", BidirectionalBfs, Promise::FewestSteps)?;
    comparison.run("bidirectional Dijkstra", BidirectionalDijkstra, Promise::Cheapest)?;
    comparison.conclude()
}

/// As [`engines_agree`], with the three parallel engines as well. They use other threads only once a
/// search has run for some milliseconds.
///
/// # Errors
///
/// The first [`Disagreement`] found.
pub fn parallel_engines_agree<P: SearchProblem<State: Send + Sync> + Sync>(
    problem: &P,
    states: usize,
) -> Verdict<Agreement, P> {
    let mut comparison = Comparison::forward(problem, states)?;
    comparison.run("parallel BFS", ParallelBfs, Promise::FewestSteps)?;
    comparison.run("parallel A*", ParallelAStar, Promise::Cheapest)?;
    comparison.run("parallel IDA*", ParallelIdaStar, Promise::Cheapest)?;
    comparison.conclude()
}

/// What an engine says of the path that it finds.
#[derive(Clone, Copy, PartialEq)]
enum Promise {
    AnyPath,
    FewestSteps,
    Cheapest,
}

/// The answers so far.
struct Comparison<'p, P: SearchProblem> {
    problem: &'p P,
    states: u64,
    agreement: Agreement,
    paths: Vec<Answer<P>>,
    /// The first engine to say that there is no path.
    denier: Option<&'static str>,
}

struct Answer<P: SearchProblem> {
    found: Found<P::State, P::Cost>,
    promise: Promise,
}

impl<'p, P: SearchProblem> Comparison<'p, P> {
    fn forward(problem: &'p P, states: usize) -> Verdict<Self, P> {
        use Promise::{AnyPath, Cheapest, FewestSteps};
        let (states, agreement) = (states as u64, Agreement::default());
        let mut all = Self { problem, states, agreement, paths: Vec::new(), denier: None };
        all.run("BFS", Bfs, FewestSteps)?;
        all.run("late BFS", LateBfs, FewestSteps)?;
        all.run("iterative deepening", IterativeDeepening, FewestSteps)?;
        all.run("Dijkstra", Dijkstra, Cheapest)?;
        all.run("A*", AStar, Cheapest)?;
        all.run("IDA*", IdaStar, Cheapest)?;
        all.run("anytime search", Anytime::new(), Cheapest)?;
        all.run("DFS", Dfs, AnyPath)?;
        all.run("greedy search", Greedy, AnyPath)?;
        all.run("weighted A*", WeightedAStar::new(2.0), AnyPath)?;
        all.run("beam search", Beam::new(64), AnyPath)?;
        Ok(all)
    }

    fn run(
        &mut self,
        name: &'static str,
        engine: impl Engine<&'p P>,
        promise: Promise,
    ) -> Verdict<(), P> {
        let expansions = self.states.saturating_mul(EXPANSIONS_PER_STATE);
        let budget = Budget::new().states(self.states).expansions(expansions);
        let mut search = Search::new(self.problem, engine);
        let report = match search.run_within(&budget) {
            Ok(report) => {
                Some(report).filter(|report| !matches!(report.outcome(), Outcome::Stopped(_)))
            }
            // A roundabout path may overflow a type that holds the best one.
            Err(SearchError::Overflow) if promise != Promise::Cheapest => None,
            Err(error) => return Err(Disagreement::Failed { engine: name, error }),
        };
        let Some(report) = report else {
            self.agreement.stopped.push(name);
            return Ok(());
        };
        self.agreement.answered.push(name);
        match report.path().zip(report.cost()) {
            Some((path, cost)) => {
                let found = legal(self.problem, Found { engine: name, path: path.to_vec(), cost })?;
                self.paths.push(Answer { found, promise });
            }
            None => self.denier = self.denier.or(Some(name)),
        }
        Ok(())
    }

    fn conclude(self) -> Verdict<Agreement, P> {
        if let Some((engine, answer)) = self.denier.zip(self.paths.first()) {
            return Err(Disagreement::Solvability { engine, found: answer.found.clone() });
        }
        for Answer { found: one, promise } in &self.paths {
            for Answer { found: other, .. } in &self.paths {
                let sums = one.path.len() + other.path.len();
                let pair = || (one.clone(), other.clone());
                if *promise == Promise::Cheapest && exceeds_over(sums, one.cost, other.cost) {
                    let (beaten, better) = pair();
                    return Err(Disagreement::NotCheapest { beaten, better });
                }
                if *promise == Promise::FewestSteps && one.path.len() > other.path.len() {
                    let (beaten, better) = pair();
                    return Err(Disagreement::NotShortest { beaten, better });
                }
            }
        }
        Ok(self.agreement)
    }
}

/// Returns `found` if the problem's own methods bear it out.
fn legal<P: SearchProblem>(
    problem: &P,
    found: Found<P::State, P::Cost>,
) -> Verdict<Found<P::State, P::Cost>, P> {
    let is_start = |state: &P::State| problem.starts().into_iter().any(|start| start == *state);
    let (first, last) = (found.path.first(), found.path.last());
    if !first.is_some_and(is_start) || !last.is_some_and(|state| problem.is_goal(state)) {
        return Err(Disagreement::WrongEnds(found));
    }
    let mut sum = P::Cost::ZERO;
    for (from, to) in found.path.iter().zip(&found.path[1..]) {
        let steps = problem.successors(from).into_iter();
        let costs = steps.filter(|step| step.0 == *to && !step.1.is_infinite()).map(|step| step.1);
        let Some(cost) = costs.reduce(|one, other| if other < one { other } else { one }) else {
            let (from, to) = (from.clone(), to.clone());
            return Err(Disagreement::IllegalStep { found: found.clone(), from, to });
        };
        let overflow = Disagreement::Failed { engine: found.engine, error: SearchError::Overflow };
        sum = sum.checked_add(cost).ok_or(overflow)?;
    }
    let sums = found.path.len();
    if exceeds_over(sums, sum, found.cost) || exceeds_over(sums, found.cost, sum) {
        return Err(Disagreement::WrongCost { found, sum });
    }
    Ok(found)
}
