//! Bidirectional breadth-first search.

use crate::StopReason;
use crate::search::adapters::Half;
use crate::search::cost::path_cost;
use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::store::Store;
use crate::search::unweighted::Unweighted;
use crate::search::workspace::Buffers;
use crate::search::{Observer, Outcome, Report, Reversible, SearchError, SearchProblem};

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

/// The layer being expanded.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Turn {
    is_backward: bool,
    remaining: usize,
}

/// Expands the rest of a layer, unless it meets the other side or has to stop.
#[inline(always)]
fn expand_layer<P: SearchProblem>(
    half: &P,
    run: &mut Run<'_, P::Cost, impl Store<P::State, P::Cost>, impl Observer<P::State>>,
    (side, other): (&mut Unweighted<P::Cost>, &Unweighted<P::Cost>),
    remaining: &mut usize,
) -> Result<Option<StopReason>, SearchError> {
    run.store.fit(&mut side.labels)?;
    while *remaining > 0
        && side.goal.is_none()
        && let Some(visit) = side.front::<false, P::State, _, _>(run)
    {
        if let Some(reason) = side.forbidden(half, run, visit.id)? {
            return Ok(Some(reason));
        }
        *remaining -= 1;
        side.expand_front::<false, P, _>(half, run, visit, |id, _| other.labels.has_seen(id))?;
        if run.record_expansion(visit.id, side.frontier.len() + other.frontier.len()) {
            return Ok(Some(StopReason::Observer));
        }
    }
    Ok(None)
}

impl<P: Reversible> Algorithm<P> for BidirectionalBfs {
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let (forward, rare) = (&mut buffers.unweighted, buffers.rare.get_or_insert_default());
        rare.turn = Turn::default();
        forward.begin::<false, _, T>(&Half::<P, false>(problem), run, |_, _| false)?;
        rare.unweighted_backward.begin::<false, _, T>(&Half::<P, true>(problem), run, |id, _| {
            forward.labels.has_seen(id)
        })
    }

    #[inline(always)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError> {
        let (forward, rare) =
            (&mut buffers.unweighted, &mut **buffers.rare.get_or_insert_default());
        let (backward, turn) = (&mut rare.unweighted_backward, &mut rare.turn);
        // The waiting side has only whole layers, so the first contact is on a shortest path.
        while forward.goal.or(backward.goal).is_none() {
            if turn.remaining == 0 {
                let (ahead, behind) = (forward.frontier.len(), backward.frontier.len());
                *turn = Turn { is_backward: behind < ahead, remaining: ahead.min(behind) };
                if turn.remaining == 0 {
                    return Ok(Outcome::NoPath);
                }
            }
            let stop = if turn.is_backward {
                expand_layer(
                    &Half::<P, true>(problem),
                    run,
                    (backward, forward),
                    &mut turn.remaining,
                )?
            } else {
                expand_layer(
                    &Half::<P, false>(problem),
                    run,
                    (forward, backward),
                    &mut turn.remaining,
                )?
            };
            if let Some(reason) = stop {
                return Ok(Outcome::Stopped(reason));
            }
        }
        Ok(Outcome::Found)
    }

    fn trace(
        &self,
        problem: &P,
        store: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        let (forward, backward) = (
            &mut buffers.unweighted,
            &mut buffers.rare.get_or_insert_default().unweighted_backward,
        );
        let meeting = forward.goal.or(backward.goal).ok_or(SearchError::MissingStep)?;
        // A state gets its parent on leaving the queue, and the meeting place is still in both.
        for side in [&mut *forward, &mut *backward] {
            let visit = side.frontier.visits().find(|visit| visit.id == meeting);
            if let Some(visit) = visit {
                side.labels.set_parent(meeting, visit.parent);
            }
        }
        forward.labels.trace(store, meeting, path)?;
        backward.labels.trace_back(store, backward.labels.parent(meeting), path)?;
        path_cost(problem, path)
    }
}
