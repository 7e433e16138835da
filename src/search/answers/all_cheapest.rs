//! Every cheapest path.

use std::cell::Cell;

use super::cheapest_paths::{CheapestPaths, PathGraph};
use super::exploration::Exploration;
use super::links::{Node, SINK, SOURCE, cost_of, id_of, node_of};
use crate::Budget;
use crate::search::parts::{Id, Label};
use crate::search::{
    Context, Cost, Engine, Halt, Outcome, PathLimits, Progress, Search, SearchError, SearchProblem,
};

/// Finds every cheapest path, as a graph that can list them, count them or name the states on them.
///
/// - **Finds** them all if the heuristic never overestimates. It does not prune by
///   [`successors_from`](SearchProblem::successors_from). A path ends at its first goal, and two paths
///   differ only if their states do.
/// - **Ties:** floats that differ only by [rounding](Cost::TOLERANCE) tie.
/// - **Takes** the time and memory of an A* that expands every state whose g + h is within the least
///   cost, however many paths there are.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{all_cheapest, from_fn};
///
/// let stairs = from_fn(0, |&n| [(n + 1, 1), (n + 2, 2)], |&n| n == 4);
/// let ways = all_cheapest(&stairs)?;
/// assert_eq!((ways.cost(), ways.count()?), (Some(4), 5));
/// assert!(ways.paths().any(|path| path == [0, 1, 3, 4]));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn all_cheapest<P: SearchProblem>(
    problem: &P,
) -> Result<CheapestPaths<P::State, P::Cost>, SearchError> {
    all_cheapest_within(problem, &Budget::new())
}

/// As [`all_cheapest`], within `budget`. If it stops, the result holds no paths, and its
/// [`outcome`](CheapestPaths::outcome) says why.
///
/// # Errors
///
/// See [`SearchError`].
pub fn all_cheapest_within<P: SearchProblem>(
    problem: &P,
    budget: &Budget<PathLimits<P::Cost>>,
) -> Result<CheapestPaths<P::State, P::Cost>, SearchError> {
    let answer = Cell::new(None);
    let mut search = Search::new(problem, AllCheapest { answer: &answer });
    let report = search.run_within(budget)?;
    let (cost, graph) = answer.take().unzip();
    let outcome = if cost.is_some() { Outcome::Found } else { report.outcome() };
    Ok(CheapestPaths::new(outcome, report.stats(), cost, graph.unwrap_or_default()))
}

/// A report has room for one path only, so this engine leaves its answer in a cell.
struct AllCheapest<'a, State, C> {
    answer: &'a Cell<Option<(C, PathGraph<State>)>>,
}

impl<P: SearchProblem> Engine<P> for AllCheapest<'_, P::State, P::Cost> {
    type Memory = Exploration<P::Cost, false>;

    fn begin(
        &self,
        problem: &P,
        explored: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        explored.begin(problem, run)
    }

    fn advance(
        &self,
        problem: &P,
        explored: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        explored.advance(problem, run, |explored, key| {
            explored
                .cheapest
                .is_some_and(|cost| explored.record.appraiser.rounding.exceeds(key, cost))
        })?;
        let Some(cost) = explored.cheapest else {
            run.exhausted(problem, &explored.tree.labels)?;
            return Ok(Progress::NoPath);
        };
        self.answer.set(Some((cost, cheapest_steps(explored, cost, run)?)));
        Ok(Progress::Complete)
    }

    fn label(&self, explored: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        explored.tree.labels.get(id)
    }
}

/// Walks back from the goals, along each step that reaches its state at the state's least cost.
fn cheapest_steps<P: SearchProblem>(
    Exploration { tree, record, .. }: &Exploration<P::Cost, false>,
    cheapest: P::Cost,
    run: &mut impl Context<P>,
) -> Result<PathGraph<P::State>, Halt> {
    // The graph numbers the nodes afresh, in the order that the walk meets them.
    let mut met = vec![SOURCE, SINK];
    let mut numbers: Vec<Option<Node>> = vec![Some(SOURCE), Some(SINK)];
    let (mut graph, mut parents) = (PathGraph::unfinished(), Vec::new());
    while let Some(&node) = met.get(graph.node_count()) {
        run.check_time()?;
        let least = if node == SINK { cheapest } else { cost_of(&tree.labels, node) };
        let ties = record.links.arrivals(node).filter(|&(from, step)| {
            let cost = cost_of(&tree.labels, from).checked_add(step);
            cost.is_some_and(|cost| !record.appraiser.rounding.exceeds(cost, least))
        });
        let label = id_of(node).and_then(|id| tree.labels.get::<P::Cost>(id));
        let in_tree = label.map(|label| label.parent.map_or(SOURCE, node_of));
        for from in ties.map(|(from, _)| from).chain(in_tree) {
            numbers.resize(numbers.len().max(from as usize + 1), None);
            parents.push(*numbers[from as usize].get_or_insert_with(|| {
                met.push(from);
                met.len() as Node - 1
            }));
        }
        graph.push(id_of(node).map(|id| run.state(id).into_owned()), &mut parents);
    }
    Ok(graph)
}
