//! The k cheapest loop-free paths.

use std::cell::RefCell;
use std::cmp::Ordering;

use super::exploration::Exploration;
use super::links::{Links, id_of};
use super::yen::{Route, Yen};
use crate::Budget;
use crate::StopReason::{self, Expansions, States};
use crate::search::parts::{Id, Label};
use crate::search::{
    Context, Cost, Engine, Halt, Outcome, PathLimits, Progress, Search, SearchError, SearchProblem,
    Stats,
};

type PricedPath<P> = (Vec<<P as SearchProblem>::State>, <P as SearchProblem>::Cost);

/// Finds the `k` cheapest paths that visit no state twice, or all of them if there are fewer. Each comes
/// with its cost, cheapest first.
///
/// - **Finds** them if the heuristic never overestimates. It does not prune by
///   [`successors_from`](SearchProblem::successors_from). A path ends at its first goal, and two paths
///   differ only if their states do. In an endless space it ends only if there are `k` paths.
/// - **Ties** come in no particular order.
/// - **Takes** one A* search that goes on to about the cost of the last path, and memory for every step
///   that it sees. Yen's algorithm then runs on those steps, usually in time proportional to the
///   answer's size.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{from_fn, k_cheapest};
///
/// let stairs = from_fn(0, |&n| [(n + 1, 2), (n + 2, 3), (n + 3, 9)], |&n| n == 3);
/// let costs: Vec<_> = k_cheapest(&stairs, 3)?.into_iter().map(|(_path, cost)| cost).collect();
/// assert_eq!(costs, [5, 5, 6]);
/// # Ok::<(), searchwright::SearchError>(())
/// ```
#[expect(clippy::type_complexity, reason = "an alias would hide what comes back")]
pub fn k_cheapest<P: SearchProblem>(
    problem: &P,
    k: usize,
) -> Result<Vec<(Vec<P::State>, P::Cost)>, SearchError> {
    Ok(k_cheapest_within(problem, k, &Budget::new())?.paths)
}

/// As [`k_cheapest`], within `budget`. If it stops, it gives the paths whose places it has proved.
///
/// The limits on expansions, states and cost bound the search of the problem. Only time and
/// cancellation bound Yen's algorithm too.
///
/// # Errors
///
/// See [`SearchError`].
pub fn k_cheapest_within<P: SearchProblem>(
    problem: &P,
    k: usize,
    budget: &Budget<PathLimits<P::Cost>>,
) -> Result<Ranking<P::State, P::Cost>, SearchError> {
    let paths = RefCell::new(Vec::new());
    let engine = KCheapest::<&P> { k, cost_limit: budget.cost_limit().copied(), paths: &paths };
    let mut search = Search::new(problem, engine);
    let report = search.run_within(budget)?;
    let stop = if let Outcome::Stopped(reason) = report.outcome() { Some(reason) } else { None };
    Ok(Ranking { paths: paths.take(), stop, stats: report.stats() })
}

/// What [`k_cheapest_within`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranking<State, C> {
    /// The cheapest paths with their costs, cheapest first. No cheaper path is missing.
    pub paths: Vec<(Vec<State>, C)>,
    /// Why it stopped, unless it has found all the paths asked for, or all that there are.
    pub stop: Option<StopReason>,
    /// The work done in searching the problem.
    pub stats: Stats,
}

/// A report has room for one path only, so this engine leaves its answer in a cell.
struct KCheapest<'a, P: SearchProblem> {
    k: usize,
    cost_limit: Option<P::Cost>,
    paths: &'a RefCell<Vec<PricedPath<P>>>,
}

impl<P: SearchProblem> Engine<P> for KCheapest<'_, P> {
    type Memory = Exploration<P::Cost, true>;

    fn begin(
        &self,
        problem: &P,
        explored: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        explored.begin(problem, run)
    }

    /// Ranks the paths in what it has explored. If the last of them might yet be beaten, it explores up
    /// to that cost, or twice as far as before if that is sooner, and ranks again.
    fn advance(
        &self,
        problem: &P,
        explored: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let (mut last_cost, mut patience) = (None, 0);
        while self.paths.borrow().len() < self.k {
            let mut steps = 0;
            let ended = explored.advance(problem, run, |explored, key| {
                steps += 1;
                // Each round takes at least one state, whatever the heuristic does.
                let is_enough =
                    steps > patience || (steps > 1 && last_cost.is_some_and(|last| key >= last));
                is_enough && explored.cheapest.is_some()
            });
            patience += steps;
            let stop = match ended {
                Ok(_) => None,
                Err(Halt::Stopped(reason @ (Expansions | States | StopReason::Cost))) => {
                    Some(reason)
                }
                Err(halt) => return Err(halt),
            };

            let frontier = explored.tree.best()?.map(|entry| entry.key);
            let mut yen = Yen::new(&explored.record.links, &explored.tree.labels);
            let ranked = yen.find(self.k, &mut || run.check_time());
            last_cost = yen.found.get(self.k - 1).map(Route::cost);
            let is_within = |cost, limit: Option<_>| {
                limit.is_none_or(|limit| !explored.record.appraiser.rounding.exceeds(cost, limit))
            };
            let proven = yen.found.partition_point(|route| is_within(route.cost(), frontier));
            let allowed =
                yen.found.partition_point(|route| is_within(route.cost(), self.cost_limit));
            self.publish(&yen.found[..proven.min(allowed)], &explored.record.links, run)?;
            ranked?;

            if self.paths.borrow().len() == self.k {
                break;
            } else if let Some(reason) = stop.or((allowed < proven).then_some(StopReason::Cost)) {
                return Err(reason.into());
            } else if frontier.is_none() {
                run.exhausted(problem, &explored.tree.labels)?;
                return if yen.has_overflowed {
                    Err(SearchError::Overflow.into())
                } else {
                    Ok(Progress::Complete)
                };
            }
        }
        Ok(Progress::Complete)
    }

    fn label(&self, explored: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        explored.tree.labels.get(id)
    }
}

impl<P: SearchProblem> KCheapest<'_, P> {
    /// Makes `routes` the answer, if they are more than it has.
    fn publish(
        &self,
        routes: &[Route<P::Cost>],
        links: &Links<P::Cost>,
        run: &impl Context<P>,
    ) -> Result<(), SearchError> {
        let priced_path = |route: &Route<P::Cost>| {
            // Floats are summed from the start, as every other engine sums them.
            let mut cost = P::Cost::ZERO;
            for (&(to, _), &(from, _)) in route.nodes.iter().zip(route.nodes.iter().skip(1)).rev() {
                cost = cost.checked_add(links.step_cost(from, to)?).ok_or(SearchError::Overflow)?;
            }
            let ids = route.nodes.iter().rev().filter_map(|&(node, _)| id_of(node));
            Ok((ids.map(|id| run.state(id).into_owned()).collect(), cost))
        };
        if routes.len() > self.paths.borrow().len() {
            let mut paths: Vec<PricedPath<P>> =
                routes.iter().map(priced_path).collect::<Result<_, SearchError>>()?;
            paths.sort_by(|one, other| one.1.partial_cmp(&other.1).unwrap_or(Ordering::Equal));
            self.paths.replace(paths);
        }
        Ok(())
    }
}
