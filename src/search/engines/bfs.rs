//! Breadth-first search.

use crate::search::parts::{Arrival, BreadthTree, Forward, Id, Label, Step};
use crate::search::{Context, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve};

/// Breadth-first search: first in, first out, testing each state for the goal on discovery.
///
/// - **Finds** a path with the fewest steps, if there is one. Costs are only summed at the end.
/// - **Ties:** a state's parent is its first discoverer.
/// - **Takes** time in proportion to the steps generated, and memory for every state discovered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bfs;

/// Finds a path with the fewest steps. See [`Bfs`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{bfs, from_fn};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// assert_eq!(bfs(&reach)?.path(), Some(&[1, 2, 4, 5, 10][..]));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn bfs<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, Bfs)
}

impl<P: SearchProblem> Engine<P> for Bfs {
    /// The tree, and how many states at the back of its queue may be goals.
    type Memory = (BreadthTree, usize);

    fn begin(
        &self,
        problem: &P,
        (tree, untested): &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        *untested = 0;
        run.plant(problem, Forward, tree, |tree, step| discover(problem, untested, tree, step))
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let progress = sweep(problem, memory, run, |_, _| Ok(()));
        memory.0.record_parents();
        progress
    }

    fn label(&self, (tree, _): &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id)
    }
}

/// Expands the front of the queue until a goal has joined it, calling `prepare` before each expansion.
#[inline(always)]
pub(super) fn sweep<P: SearchProblem, R: Context<P>>(
    problem: &P,
    (tree, untested): &mut (BreadthTree, usize),
    run: &mut R,
    prepare: impl Fn(&mut R, &mut BreadthTree) -> Result<(), Halt>,
) -> Result<Progress, Halt> {
    while let Some(front) = tree.front()? {
        while *untested > 0 {
            let id = tree.frontier.behind(tree.frontier.len() - *untested);
            if run.is_goal(problem, id) {
                return Ok(Progress::Found(id));
            }
            *untested -= 1;
            run.check_time()?;
        }
        prepare(run, tree)?;
        run.expand(
            problem,
            Forward,
            front,
            tree,
            #[inline(always)]
            |tree, step| discover(problem, untested, tree, step),
        )?;
    }
    Ok(Progress::NoPath)
}

/// A new state is tested for the goal at once, unless the run's time may be up.
#[inline(always)]
fn discover<P: SearchProblem>(
    problem: &P,
    untested: &mut usize,
    tree: &mut BreadthTree,
    step: &Step<'_, P::State, P::Cost>,
) -> Result<Arrival, SearchError> {
    let arrival = tree.enqueue(step)?;
    if arrival == Arrival::First
        && (*untested > 0 || step.should_wait() || problem.is_goal(step.state))
    {
        *untested += 1;
    }
    Ok(arrival)
}
