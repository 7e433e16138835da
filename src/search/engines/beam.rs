//! Beam search over paths.

use std::borrow::Borrow;

use crate::StopReason;
use crate::search::cost::estimate;
use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::frontier::Entry;
use crate::search::labels::LabelsMut;
use crate::search::memory::push;
use crate::search::store::{Id, NO_PARENT, Step, Store};
use crate::search::weighted::{Fringe, Weighted};
use crate::search::workspace::Buffers;
use crate::search::{Cost, Observer, Outcome, Report, SearchError, SearchProblem};

/// Beam search: breadth-first, keeping in each layer only the `width` distinct states with the least
/// g + h.
///
/// - **Finds** some path, or none though one exists. If it ran out of states after discarding any,
///   the outcome is [`StopReason::Pruned`], never "no path".
/// - **Ties:** greatest g, then the most recently generated.
/// - **Takes** `width` expansions a layer, and memory for every state generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    width: usize,
}

impl Beam {
    /// A beam of this width. If that is zero, the search returns [`SearchError::InvalidSetting`].
    pub fn new(width: usize) -> Self {
        Self { width }
    }
}

/// Looks for a path, keeping only the `width` best states at each depth. See [`Beam`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, beam_search, from_fn};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert_eq!(beam_search(&walk, 4)?.cost(), Some(7));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn beam_search<P: SearchProblem>(
    problem: &P,
    width: usize,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, Beam::new(width))
}

/// The layer being expanded, and the candidates for the next. A candidate's label is waiting, and that
/// of a state that has won a place is expanded.
pub(in crate::search) struct Layers<C> {
    /// The best entry is last.
    current: Vec<Entry<C, C>>,
    /// A state may be here more than once, but only its cheapest entry counts.
    candidates: Vec<Entry<C, C>>,
    has_pruned: bool,
}

impl<C> Default for Layers<C> {
    fn default() -> Self {
        Self { current: Vec::new(), candidates: Vec::new(), has_pruned: false }
    }
}

impl<C: Cost> Layers<C> {
    /// Makes a candidate of a state reached at `cost` (`None` on overflow).
    #[inline(always)]
    fn offer<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        (labels, fringe): (&mut LabelsMut<'_, C>, &mut Fringe<C, C>),
        (id, state): (Id, &P::State),
        parent: Id,
        cost: Option<C>,
    ) -> Result<(), SearchError> {
        if !labels.admits(id, cost.is_some_and(|cost| cost < labels.cost(id)), false) {
            return Ok(());
        }
        let Some(estimate) = estimate(problem, state)? else { return Ok(()) };
        let Some((cost, key)) = cost.and_then(|cost| Some((cost, cost.checked_add(estimate)?)))
        else {
            return push(&mut fringe.dropped, id);
        };
        fringe.waiting += usize::from(!labels.is_seen(id));
        fringe.consider_nearest(id, estimate);
        labels.reach(id, parent, cost);
        let serial = self.candidates.len() as u32;
        push(&mut self.candidates, Entry { key, cost, serial, id })
    }

    /// Makes the best `width` candidates the current layer, and forgets the rest.
    fn promote<State>(
        &mut self,
        width: usize,
        run: &mut Run<'_, C, impl Store<State, C>, impl Observer<State>>,
        Weighted { labels, fringe, .. }: &mut Weighted<C, C>,
    ) {
        let Self { current, candidates, has_pruned } = self;
        std::mem::swap(current, candidates);
        if std::mem::take(&mut fringe.waiting) < current.len() {
            current.retain(|entry| entry.cost == labels.cost(entry.id));
        }
        if let Some(surplus @ 1..) = current.len().checked_sub(width) {
            *has_pruned = true;
            current.select_nth_unstable(surplus);
            current.drain(..surplus).for_each(|entry| labels.mark_unseen(entry.id));
        }
        current.sort_unstable();
        run.stats.discovered += current.len() as u64;
        for entry in current.iter().rev() {
            labels.mark_expanded(entry.id);
            run.observer.discovered(run.store.state(entry.id).borrow());
        }
    }
}

impl<P: SearchProblem> Algorithm<P> for Beam {
    fn begin<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        if self.width == 0 {
            return Err(SearchError::InvalidSetting {
                name: "the beam's width",
                value: 0.0,
                allowed: "at least 1",
            });
        }
        let (search, layers) =
            (&mut buffers.weighted, &mut buffers.rare.get_or_insert_default().layers);
        search.clear();
        layers.current.clear();
        layers.candidates.clear();
        layers.has_pruned = false;
        for start in problem.starts() {
            let id = run.store.insert(start)?;
            run.store.fit(&mut search.labels)?;
            let notes = (&mut search.labels.lend(), &mut search.fringe);
            layers.offer(
                problem,
                notes,
                (id, run.store.state(id).borrow()),
                NO_PARENT,
                Some(Cost::ZERO),
            )?;
        }
        run.stats.sample_fringe(search.fringe.waiting.min(self.width));
        Ok(())
    }

    #[inline(always)]
    fn advance<T: Store<P::State, P::Cost>, O: Observer<P::State>>(
        &self,
        problem: &P,
        run: &mut Run<'_, P::Cost, T, O>,
        buffers: &mut Buffers<P::State, P::Cost>,
    ) -> Result<Outcome, SearchError> {
        let (search, layers) =
            (&mut buffers.weighted, &mut buffers.rare.get_or_insert_default().layers);
        loop {
            if layers.current.is_empty() {
                layers.promote(self.width, run, search);
            }
            let Some(&Entry { id, cost, .. }) = layers.current.last() else {
                return if layers.has_pruned {
                    Ok(Outcome::Stopped(StopReason::Pruned))
                } else {
                    search.exhausted(Outcome::NoPath)
                };
            };
            if problem.is_goal(run.store.state(id).borrow()) {
                search.goal = Some(id);
                return Ok(Outcome::Found);
            }
            if let Some(reason) = run.limits.spent_at(cost, &run.stats) {
                return Ok(Outcome::Stopped(reason));
            }
            layers.current.pop();
            run.store.expand(
                problem,
                id,
                search.labels.parent(id),
                &mut search.labels,
                #[inline(always)]
                |labels, Step { id: next, state, cost: step, .. }| {
                    let notes = (labels, &mut search.fringe);
                    layers.offer(problem, notes, (next, state), id, cost.checked_add(step))
                },
            )?;
            let waiting = layers.current.len() + search.fringe.waiting.min(self.width);
            if run.record_expansion(id, waiting) {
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
        buffers.weighted.trace(problem, store, path)
    }

    fn trace_nearest(
        &self,
        store: &impl Store<P::State, P::Cost>,
        buffers: &mut Buffers<P::State, P::Cost>,
        path: &mut Vec<P::State>,
    ) -> Result<(), SearchError> {
        buffers.weighted.labels.trace(store, buffers.weighted.fringe.nearest, path)
    }
}
