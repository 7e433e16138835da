//! Bidirectional breadth-first search.

use super::join::join_halves;
use crate::search::parts::{Arrival, Backward, BreadthTree, Forward, Id, Label, Step};
use crate::search::{
    Context, Cost, Engine, Halt, Progress, Report, Reversible, SearchError, solve,
};

/// Breadth-first search from the starts and, backwards, from the goals, until the two meet.
///
/// - **Finds** a path with the fewest steps, if there is one.
/// - **Needs** a [`Reversible`] problem.
/// - **Order:** a whole layer at a time, of the side with the smaller frontier; forwards on a tie.
/// - **Takes** about the square root of [`Bfs`](super::Bfs)'s work where the space branches evenly.
///   The statistics add up both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BidirectionalBfs;

/// Finds a path with the fewest steps, searching from both ends. See [`BidirectionalBfs`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, bidirectional_bfs, from_fn};
///
/// let line = from_fn(0, |&n| [(n + 1, 1), (n + 5, 2)], |&n| n == 12)
///     .with_predecessors([12], |&n| [(n - 1, 1), (n - 5, 2)]);
/// assert_eq!(bidirectional_bfs(&line)?.path().map(<[_]>::len), Some(5));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn bidirectional_bfs<P: Reversible>(
    problem: &P,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, BidirectionalBfs)
}

/// The memory of a [`BidirectionalBfs`].
#[derive(Debug, Default)]
pub struct TwoQueues {
    forward: BreadthTree,
    backward: BreadthTree,
    /// The first state that both sides have reached.
    meeting: Option<Id>,
    /// Whose layer is being expanded, and the count of expansions at which it ends.
    is_backward_turn: bool,
    turn_ends_at: u64,
}

impl<P: Reversible> Engine<P> for BidirectionalBfs {
    type Memory = TwoQueues;

    fn begin(
        &self,
        problem: &P,
        TwoQueues { forward, backward, meeting, turn_ends_at, .. }: &mut TwoQueues,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        (*meeting, *turn_ends_at) = (None, 0);
        run.plant(problem, Forward, forward, BreadthTree::enqueue_beside_another)?;
        run.plant(problem, Backward, backward, |side, step| meet(side, step, forward, meeting))
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        sides: &mut TwoQueues,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let progress = sides.sweep(problem, run);
        sides.forward.record_parents();
        sides.backward.record_parents();
        progress
    }

    fn label(&self, sides: &TwoQueues, id: Id) -> Option<Label<P::Cost>> {
        sides.forward.labels.get(id)
    }

    fn trace(
        &self,
        problem: &P,
        sides: &TwoQueues,
        run: &impl Context<P>,
        meeting: Id,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        join_halves(problem, run, [&sides.forward.labels, &sides.backward.labels], meeting, path)
    }
}

impl TwoQueues {
    /// Expands layers by turns, until the sides meet or one runs out.
    #[inline(always)]
    fn sweep<P: Reversible>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let Self { forward, backward, meeting, is_backward_turn, turn_ends_at } = self;
        // The waiting side has only whole layers, so the first contact is on a shortest path.
        loop {
            if let Some(id) = *meeting {
                return Ok(Progress::Found(id));
            }
            if run.stats().expanded == *turn_ends_at {
                let (ahead, behind) = (forward.frontier.len(), backward.frontier.len());
                *is_backward_turn = behind < ahead;
                *turn_ends_at += ahead.min(behind) as u64;
            }
            let front = if *is_backward_turn { backward.front()? } else { forward.front()? };
            let Some(front) = front else { return Ok(Progress::NoPath) };
            if *is_backward_turn {
                run.expand(
                    problem,
                    Backward,
                    front,
                    backward,
                    #[inline(always)]
                    |side, step| meet(side, step, forward, meeting),
                )?;
            } else {
                run.expand(
                    problem,
                    Forward,
                    front,
                    forward,
                    #[inline(always)]
                    |side, step| meet(side, step, backward, meeting),
                )?;
            }
        }
    }
}

/// Queues a state as BFS does, and notes it if it is the first that the `other` side has reached too.
#[inline(always)]
fn meet<State, C: Cost>(
    side: &mut BreadthTree,
    step: &Step<'_, State, C>,
    other: &BreadthTree,
    meeting: &mut Option<Id>,
) -> Result<Arrival, SearchError> {
    let arrival = side.enqueue_beside_another(step)?;
    if arrival == Arrival::First && other.labels.get::<C>(step.to).is_some() {
        meeting.get_or_insert(step.to);
    }
    Ok(arrival)
}
