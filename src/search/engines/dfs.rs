//! Depth-first search.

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
    type Memory = Tree<Stack>;

    fn begin(
        &self,
        problem: &P,
        tree: &mut Tree<Stack>,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        run.plant(problem, Forward, tree, push())
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        tree: &mut Tree<Stack>,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        while let Some(top) = tree.frontier.top() {
            if tree.labels.is_expanded(top) {
                tree.frontier.remove_next();
            } else if run.is_goal(problem, top) {
                return Ok(Progress::Found(top));
            } else {
                run.expand(problem, Forward, top, tree, push())?;
            }
        }
        Ok(Progress::NoPath)
    }

    fn label(&self, tree: &Tree<Stack>, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id)
    }
}

/// A state goes on the stack each time that it is reached, until it is expanded. Its top copy is
/// where the recursive procedure would enter it.
fn push<State, C: Copy>()
-> impl Fn(&mut Tree<Stack>, &Step<State, C>) -> Result<Arrival, SearchError> {
    #[inline(always)]
    |tree, step| {
        let arrival = tree.labels.keep_latest(step);
        tree.frontier.push_if(arrival != Arrival::Ignored, step.to)?;
        Ok(arrival)
    }
}
