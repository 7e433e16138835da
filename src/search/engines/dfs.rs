//! Depth-first search.

use super::path_costs::PathCosts;
use crate::search::parts::{Arrival, Forward, Frontier, Id, Label, Stack, Step, Tree};
use crate::search::{Context, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve};

/// Depth-first search, without recursion.
///
/// - **Finds** some path, if there is one and the space is finite. It may be far from the shortest.
/// - **Order:** exactly that of the recursive procedure, first successor first; no state twice.
/// - **Takes** time and, at worst, memory in proportion to the steps generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dfs;

/// Finds some path, always taking the first successor not yet visited. See [`Dfs`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{dfs, from_fn};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// assert_eq!(dfs(&reach)?.cost(), Some(9));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn dfs<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, Dfs)
}

impl<P: SearchProblem> Engine<P> for Dfs {
    type Memory = (Tree<Stack>, PathCosts<P::Cost>);

    fn begin(
        &self,
        problem: &P,
        (tree, costs): &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        costs.clear();
        run.plant(problem, Forward, tree, costs.noting(problem, push()))
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        (tree, costs): &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        while let Some(top) = unexpanded_top(tree) {
            if run.is_goal(problem, top) {
                return Ok(Progress::Found(top));
            }
            run.expand(problem, Forward, top, tree, costs.noting(problem, push()))?;
        }
        Ok(Progress::NoPath)
    }

    fn label(&self, (tree, _): &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id)
    }

    fn trace(
        &self,
        problem: &P,
        (tree, costs): &Self::Memory,
        run: &impl Context<P>,
        goal: Id,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        run.trace(
            problem,
            goal,
            |id| Some(Label { cost: costs.get(id), ..tree.labels.get(id)? }),
            path,
        )
    }
}

/// The next state, once the copies of expanded states above it are dropped.
#[inline(always)]
pub(in crate::search) fn unexpanded_top(tree: &mut Tree<Stack>) -> Option<Id> {
    loop {
        let top = tree.frontier.top()?;
        if !tree.labels.is_expanded(top) {
            return Some(top);
        }
        tree.frontier.remove_next();
    }
}

/// A state goes on the stack each time that it is reached, until it is expanded. Its top copy is
/// where the recursive procedure would enter it.
pub(in crate::search) fn push<State, C: Copy>()
-> impl Fn(&mut Tree<Stack>, &Step<State, C>) -> Result<Arrival, SearchError> {
    #[inline(always)]
    |tree, step| {
        let arrival = tree.labels.keep_latest(step);
        tree.frontier.push_if(arrival != Arrival::Ignored, step.to)?;
        Ok(arrival)
    }
}
