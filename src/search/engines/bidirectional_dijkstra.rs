//! Bidirectional Dijkstra.

use super::Dijkstra;
use crate::StopReason;
use crate::search::adapters::Half;
use crate::search::cost::path_cost;
use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::labels::Labels;
use crate::search::store::Id;
use crate::search::store::Store;
use crate::search::workspace::Buffers;
use crate::search::{Cost, Observer, Outcome, Report, Reversible, SearchError};

/// Dijkstra's algorithm from the starts and, backwards, from the goals.
///
/// - **Finds** a cheapest path: it goes on past the first contact, until no cheaper one can exist.
/// - **Needs** a [`Reversible`] problem. The heuristic is ignored.
/// - **Order:** the side with fewer waiting states goes next; forwards on a tie.
/// - **Takes** about half of [`Dijkstra`]'s work on a road map, and far less where the space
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

/// The best place so far where the two sides meet.
pub(in crate::search) struct Meeting<C> {
    best: Option<(Id, C)>,
    has_overflowed: bool,
}

impl<C> Default for Meeting<C> {
    fn default() -> Self {
        Self { best: None, has_overflowed: false }
    }
}

impl<C: Cost> Meeting<C> {
    /// Notes that one side has reached `id` at `cost`.
    #[inline(always)]
    fn consider(&mut self, id: Id, cost: C, other_side: &Labels<C>) {
        if other_side.has_seen(id) {
            match cost.checked_add(other_side.cost(id)) {
                Some(total) if self.best.is_none_or(|(_, best)| total < best) => {
                    self.best = Some((id, total))
                }
                Some(_) => {}
                None => self.has_overflowed = true,
            }
        }
    }
}

impl<P: Reversible> Algorithm<P> for BidirectionalDijkstra {
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let (forward, rare) = (&mut buffers.weighted, &mut **buffers.rare.get_or_insert_default());
        let (backward, meeting) = (&mut rare.weighted_backward, &mut rare.meeting);
        *meeting = Meeting::default();
        forward.begin(&Half::<P, false>(problem), &Dijkstra, run, |_, _| {})?;
        backward.begin(&Half::<P, true>(problem), &Dijkstra, run, |id, cost| {
            meeting.consider(id, cost, &forward.labels)
        })
    }

    #[inline(always)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError> {
        let (forward, rare) = (&mut buffers.weighted, &mut **buffers.rare.get_or_insert_default());
        let (backward, meeting) = (&mut rare.weighted_backward, &mut rare.meeting);
        loop {
            let (ahead, behind) = match (forward.peek()?, backward.peek()?) {
                (Some(ahead), Some(behind)) => (ahead, behind),
                _ if meeting.best.is_some() => return Ok(Outcome::Found),
                _ if meeting.has_overflowed => return Err(SearchError::Overflow),
                (None, _) => return forward.exhausted(Outcome::NoPath),
                (_, None) => return backward.exhausted(Outcome::NoPath),
            };
            // Any path not yet seen costs at least this.
            let floor = ahead.cost.checked_add(behind.cost);
            if meeting.best.is_some_and(|(_, best)| floor.is_none_or(|floor| floor >= best)) {
                return Ok(Outcome::Found);
            }
            if floor.map_or(run.limits.cost.is_some(), |floor| run.limits.forbids(floor)) {
                return Ok(Outcome::Stopped(StopReason::Cost));
            }
            if let Some(reason) = run.limits.spent(&run.stats) {
                return Ok(Outcome::Stopped(reason));
            }
            let id = if forward.fringe.waiting <= backward.fringe.waiting {
                run.store.fit(&mut forward.labels)?;
                let on_reach = |id, cost| meeting.consider(id, cost, &backward.labels);
                forward.expand(&Half::<P, false>(problem), &Dijkstra, run, ahead, on_reach)?;
                ahead.id
            } else {
                run.store.fit(&mut backward.labels)?;
                let on_reach = |id, cost| meeting.consider(id, cost, &forward.labels);
                backward.expand(&Half::<P, true>(problem), &Dijkstra, run, behind, on_reach)?;
                behind.id
            };
            if run.record_expansion(id, forward.fringe.waiting + backward.fringe.waiting) {
                return Ok(Outcome::Stopped(StopReason::Observer));
            }
        }
    }

    fn trace(
        &self,
        problem: &P,
        store: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        let rare = buffers.rare.get_or_insert_default();
        let (meeting, _) = rare.meeting.best.ok_or(SearchError::MissingStep)?;
        let backward = &rare.weighted_backward.labels;
        buffers.weighted.labels.trace(store, meeting, path)?;
        backward.trace_back(store, backward.parent(meeting), path)?;
        path_cost(problem, path)
    }
}
