//! Beam search over paths.

use std::borrow::Borrow;
use std::cmp::Reverse;

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use crate::StopReason;
use crate::search::cost::estimate;
use crate::search::driver::solve;
use crate::search::engine::{Algorithm, Run};
use crate::search::frontier::Entry;
use crate::search::labels::LabelsMut;
use crate::search::memory::push;
use crate::search::store::{Id, NO_PARENT};
use crate::search::store::{Step, Store};
use crate::search::weighted::Weighted;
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

/// The layer being expanded and the one being chosen.
pub(in crate::search) struct Layers<C> {
    /// The best entry is last.
    current: Vec<Entry<C, C>>,
    /// The worst entry is on top.
    next: PriorityQueue<Id, Reverse<Entry<C, C>>, FxBuildHasher>,
    serial: u32,
    has_pruned: bool,
}

impl<C: Cost> Default for Layers<C> {
    fn default() -> Self {
        Self {
            current: Vec::new(),
            next: PriorityQueue::with_default_hasher(),
            serial: 0,
            has_pruned: false,
        }
    }
}

impl<C: Cost> Layers<C> {
    /// Offers a place in the next layer to a state reached at `cost` (`None` on overflow).
    #[inline]
    fn offer<P: SearchProblem<Cost = C>>(
        &mut self,
        (problem, width): (&P, usize),
        (labels, dropped): (&mut LabelsMut<'_, C>, &mut Vec<Id>),
        (id, state): (Id, &P::State),
        parent: Id,
        cost: Option<C>,
    ) -> Result<(), SearchError> {
        if labels.is_seen(id) {
            return Ok(());
        }
        let Some(estimate) = estimate(problem, state)? else { return Ok(()) };
        let Some((cost, key)) = cost.and_then(|cost| Some((cost, cost.checked_add(estimate)?)))
        else {
            return push(dropped, id);
        };
        self.serial = self.serial.wrapping_add(1);
        let entry = Entry { key, cost, serial: self.serial, id };
        if let Some(Reverse(rival)) = self.next.get_priority(&id) {
            if rival.cost <= cost {
                return Ok(());
            }
        } else if self.next.len() == width {
            self.has_pruned = true;
            if self.next.pop_if(|_, Reverse(worst)| *worst < entry).is_none() {
                return Ok(());
            }
        }
        labels.set_parent(id, parent);
        self.next.push(id, Reverse(entry));
        Ok(())
    }

    /// Makes the chosen states the current layer.
    fn promote<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut Run<'_, C, impl Store<P::State, C>, impl Observer<P::State>>,
        search: &mut Weighted<C, C>,
    ) {
        self.current.extend(self.next.drain().map(|(_, Reverse(entry))| entry));
        self.current.sort_unstable();
        for entry in self.current.iter().rev() {
            let state = run.store.state(entry.id);
            search.labels.reach(entry.id, search.labels.parent(entry.id), entry.cost);
            search.fringe.consider_nearest(entry.id, problem.heuristic(state.borrow()));
            run.stats.discovered += 1;
            run.observer.discovered(state.borrow());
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
        layers.next.clear();
        (layers.serial, layers.has_pruned) = (0, false);
        for start in problem.starts() {
            let id = run.store.insert(start)?;
            run.store.fit(&mut search.labels)?;
            let notes = (&mut search.labels.lend(), &mut search.fringe.dropped);
            layers.offer(
                (problem, self.width),
                notes,
                (id, run.store.state(id).borrow()),
                NO_PARENT,
                Some(Cost::ZERO),
            )?;
        }
        run.stats.sample_fringe(layers.next.len());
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
                layers.promote(problem, run, search);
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
                |labels, Step { id: next, state, cost: step, .. }| {
                    let notes = (labels, &mut search.fringe.dropped);
                    layers.offer(
                        (problem, self.width),
                        notes,
                        (next, state),
                        id,
                        cost.checked_add(step),
                    )
                },
            )?;
            if run.record_expansion(id, layers.current.len() + layers.next.len()) {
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
