//! Distances from the start to everything reachable.

use crate::search::parts::{Arrival, Forward, Id, Label, PriorityTree, Step};
use crate::search::{Context, Cost, Engine, Halt, Progress, Search, SearchError, SearchProblem};

/// Dijkstra's algorithm with no goal: it settles every reachable state, cheapest first, and ends
/// with [`Outcome::Complete`](crate::search::Outcome::Complete).
///
/// Read the answers from the [`Search`], with [`cost_to`](Search::cost_to),
/// [`path_to`](Search::path_to) and [`settled`](Search::settled). They are final even after a stop,
/// so a budget's [`cost`](crate::Budget::cost) gives everything within a radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Distances;

/// Finds the cheapest path from the start to every reachable state. See [`Distances`].
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{distances, from_fn};
///
/// let clock = from_fn(0, |&hour| [((hour + 3) % 12, 1)], |_| false);
/// let from_noon = distances(&clock)?;
/// assert_eq!(from_noon.cost_to(&9), Some(3));
/// assert_eq!(from_noon.path_to(&6), Some(vec![0, 3, 6]));
/// assert_eq!(from_noon.cost_to(&1), None);
/// assert_eq!(from_noon.settled().count(), 4);
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn distances<P: SearchProblem>(problem: &P) -> Result<Search<&P, Distances>, SearchError> {
    let mut search = Search::new(problem, Distances);
    search.run()?;
    Ok(search)
}

/// A tree whose frontier gives the cheapest state first.
pub(super) type CostTree<C> = PriorityTree<C, C>;

impl<P: SearchProblem> Engine<P> for Distances {
    type Memory = CostTree<P::Cost>;

    fn begin(
        &self,
        problem: &P,
        tree: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        run.plant(problem, Forward, tree, relax)
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        tree: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        while let Some(cheapest) = tree.best()? {
            #[expect(clippy::redundant_closure, reason = "a function by its name is not inlined")]
            run.expand(
                problem,
                Forward,
                cheapest.id,
                tree,
                #[inline(always)]
                |tree, step| relax(tree, step),
            )?;
        }
        run.exhausted(problem, &tree.labels)?;
        Ok(Progress::Complete)
    }

    /// Only a settled state's cost is an answer.
    fn label(&self, tree: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id).filter(|label| label.is_expanded)
    }

    fn keep_warm(&self, tree: &mut Self::Memory) {
        tree.frontier.keep_warm();
    }
}

/// A state is queued by its cost, each time that it gets a cheaper path.
#[inline(always)]
pub(in crate::search) fn relax<State, C: Cost>(
    tree: &mut CostTree<C>,
    step: &Step<'_, State, C>,
) -> Result<Arrival, SearchError> {
    let Some(cost) = tree.labels.improvement(step)? else { return Ok(Arrival::Ignored) };
    tree.frontier.push(cost, cost, step.to)?;
    Ok(tree.labels.relax(step, cost))
}
