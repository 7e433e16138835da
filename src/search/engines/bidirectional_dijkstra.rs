//! Bidirectional Dijkstra.

use super::distances::{CostTree, relax};
use super::join::join_halves;
use crate::search::parts::{Arrival, Backward, Forward, Id, Label, Step, Tree};
use crate::search::{
    Context, Cost, Engine, Halt, Progress, Report, Reversible, SearchError, solve,
};

/// Dijkstra's algorithm from the starts and, backwards, from the goals.
///
/// - **Finds** a cheapest path: it goes on past the first contact, until no cheaper one can exist.
/// - **Needs** a [`Reversible`] problem. The heuristic is ignored.
/// - **Order:** the side with the smaller frontier goes next; forwards on a tie.
/// - **Takes** about half of [`Dijkstra`](super::Dijkstra)'s work on a road map, and far less where the space
///   branches widely. The statistics add up both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BidirectionalDijkstra;

/// Finds a cheapest path, searching from both ends. See [`BidirectionalDijkstra`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, bidirectional_dijkstra, from_fn};
///
/// let line = from_fn(0, |&n| [(n + 1, 1), (n + 5, 2)], |&n| n == 12)
///     .with_predecessors([12], |&n| [(n - 1, 1), (n - 5, 2)]);
/// assert_eq!(bidirectional_dijkstra(&line)?.cost(), Some(6));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn bidirectional_dijkstra<P: Reversible>(
    problem: &P,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, BidirectionalDijkstra)
}

/// The memory of a [`BidirectionalDijkstra`].
#[derive(Debug)]
pub struct TwoTrees<C> {
    forward: CostTree<C>,
    backward: CostTree<C>,
    contact: Contact<C>,
}

/// Where the two sides have met.
#[derive(Debug)]
struct Contact<C> {
    /// The best state so far that both have reached, with the cost of the path through it.
    best: Option<(Id, C)>,
    has_overflowed: bool,
}

impl<C: Cost> Default for TwoTrees<C> {
    fn default() -> Self {
        Self { forward: Tree::default(), backward: Tree::default(), contact: Contact::NONE }
    }
}

impl<P: Reversible> Engine<P> for BidirectionalDijkstra {
    type Memory = TwoTrees<P::Cost>;

    fn begin(
        &self,
        problem: &P,
        TwoTrees { forward, backward, contact }: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        *contact = Contact::NONE;
        run.plant(problem, Forward, forward, relax)?;
        run.plant(problem, Backward, backward, |side, step| contact.relax(side, step, forward))
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        TwoTrees { forward, backward, contact }: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        while let (Some(ahead), Some(behind)) = (forward.best()?, backward.best()?) {
            // Any path not yet seen costs at least this.
            let floor = ahead.cost.checked_add(behind.cost);
            if contact.best.is_some_and(|(_, best)| floor.is_none_or(|floor| floor >= best)) {
                break;
            }
            run.at_least(floor.unwrap_or(ahead.cost))?;
            if forward.frontier.len() <= backward.frontier.len() {
                run.expand(
                    problem,
                    Forward,
                    ahead.id,
                    forward,
                    #[inline(always)]
                    |side, step| contact.relax(side, step, backward),
                )?;
            } else {
                run.expand(
                    problem,
                    Backward,
                    behind.id,
                    backward,
                    #[inline(always)]
                    |side, step| contact.relax(side, step, forward),
                )?;
            }
        }
        if let Some((meeting, cost)) = contact.best {
            return run.at_least(cost).map(|()| Progress::Found(meeting));
        }
        if contact.has_overflowed {
            return Err(SearchError::Overflow.into());
        }
        match forward.best()? {
            None => run.exhausted(problem, &forward.labels)?,
            Some(_) => run.exhausted(problem, &backward.labels)?,
        }
        Ok(Progress::NoPath)
    }

    fn label(&self, sides: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        sides.forward.labels.get(id)
    }

    fn trace(
        &self,
        problem: &P,
        sides: &Self::Memory,
        run: &impl Context<P>,
        meeting: Id,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        join_halves(problem, run, [&sides.forward.labels, &sides.backward.labels], meeting, path)
    }

    fn keep_warm(&self, sides: &mut Self::Memory) {
        sides.forward.frontier.keep_warm();
        sides.backward.frontier.keep_warm();
    }
}

impl<C: Cost> Contact<C> {
    const NONE: Self = Self { best: None, has_overflowed: false };

    /// Relaxes a step as Dijkstra's algorithm does, and notes it if it meets the `other` side.
    #[inline(always)]
    fn relax<State>(
        &mut self,
        side: &mut CostTree<C>,
        step: &Step<'_, State, C>,
        other: &CostTree<C>,
    ) -> Result<Arrival, SearchError> {
        let arrival = relax(side, step)?;
        if arrival != Arrival::Ignored
            && let Some(Label { cost: Some(rest), .. }) = other.labels.get(step.to)
        {
            match side.labels.cost(step.to).checked_add(rest) {
                Some(total) if self.best.is_none_or(|(_, best)| total < best) => {
                    self.best = Some((step.to, total));
                }
                Some(_) => {}
                None => self.has_overflowed = true,
            }
        }
        Ok(arrival)
    }
}
