//! Beam search over paths.

use crate::StopReason;
use crate::search::parts::{Arrival, Entry, Forward, Id, Label, Step, Tree};
use crate::search::{
    Context, Cost, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve,
};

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

/// The memory of a [`Beam`]. A candidate is waiting in the tree, and a state that has won a place is
/// closed.
#[derive(Debug)]
pub struct Layers<C> {
    /// Its frontier is the layer being expanded, the best last.
    tree: Tree<Vec<Id>, C>,
    next: Candidates<C>,
    has_pruned: bool,
}

/// The states that compete for the next layer.
#[derive(Debug)]
struct Candidates<C> {
    /// Each with its estimate. A state may be here more than once, but only its cheapest entry counts.
    entries: Vec<(Entry<C, C>, C)>,
    distinct: usize,
}

impl<C: Cost> Default for Layers<C> {
    fn default() -> Self {
        let next = Candidates { entries: Vec::new(), distinct: 0 };
        Self { tree: Tree::default(), next, has_pruned: false }
    }
}

impl<P: SearchProblem> Engine<P> for Beam {
    type Memory = Layers<P::Cost>;

    fn begin(
        &self,
        problem: &P,
        Layers { tree, next, has_pruned }: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        if self.width == 0 {
            return Err(SearchError::invalid_setting("the beam's width", 0.0, "at least 1"));
        }
        next.entries.clear();
        (next.distinct, *has_pruned) = (0, false);
        run.plant(problem, Forward, tree, |tree, step| next.offer(problem, tree, step))
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        Layers { tree, next, has_pruned }: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        run.resume(problem, tree, |tree, step| next.offer(problem, tree, step))?;
        loop {
            run.note_fringe(tree.frontier.len() + next.distinct.min(self.width));
            if tree.frontier.is_empty() {
                *has_pruned |= next.distinct > self.width;
                next.promote(self.width, tree, run);
            }
            match tree.frontier.last() {
                Some(&best) if run.is_goal(problem, best) => return Ok(Progress::Found(best)),
                Some(&best) => {
                    run.expand(
                        problem,
                        Forward,
                        best,
                        tree,
                        #[inline(always)]
                        |tree, step| next.offer(problem, tree, step),
                    )?;
                }
                None if *has_pruned => return Err(StopReason::Pruned.into()),
                None => break,
            }
        }
        run.exhausted(problem, &tree.labels)?;
        Ok(Progress::NoPath)
    }

    fn label(&self, layers: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        layers.tree.labels.get(id)
    }
}

impl<C: Cost> Candidates<C> {
    /// A state becomes a candidate by its cheapest path, unless it has had a place already. It counts
    /// as discovered only if it wins one.
    #[inline(always)]
    fn offer<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        tree: &mut Tree<Vec<Id>, C>,
        step: &Step<'_, P::State, C>,
    ) -> Result<Arrival, SearchError> {
        let cost = tree.labels.improvement(step)?;
        let Some(cost) = cost.filter(|_| !tree.labels.is_expanded(step.to)) else {
            return Ok(Arrival::Ignored);
        };
        if step.should_wait() {
            return Ok(Arrival::Postponed);
        }
        let Some(estimate) = step.estimate(problem)? else { return Ok(Arrival::Ignored) };
        let Some(key) = cost.checked_add(estimate) else {
            return tree.labels.note_overflow(step.to).map(|()| Arrival::Ignored);
        };
        self.distinct += usize::from(tree.labels.relax(step, cost) == Arrival::First);
        self.entries.try_reserve(1).map_err(|_| SearchError::OutOfMemory)?;
        let serial = self.entries.len() as u32;
        self.entries.push((Entry { key, cost, serial, id: step.to }, estimate));
        Ok(Arrival::Ignored)
    }

    /// Makes the best `width` candidates the current layer, and forgets the rest.
    fn promote<P: SearchProblem<Cost = C>>(
        &mut self,
        width: usize,
        tree: &mut Tree<Vec<Id>, C>,
        run: &mut impl Context<P>,
    ) {
        let Self { entries, distinct } = self;
        if std::mem::take(distinct) < entries.len() {
            entries.retain(|(entry, _)| entry.cost == tree.labels.cost(entry.id));
        }
        if let Some(surplus @ 1..) = entries.len().checked_sub(width) {
            entries.select_nth_unstable_by_key(surplus, |&(entry, _)| entry);
            entries.drain(..surplus).for_each(|(entry, _)| tree.labels.forget(entry.id));
        }
        entries.sort_unstable_by_key(|&(entry, _)| entry);
        tree.frontier.extend(entries.iter().map(|(entry, _)| entry.id));
        for (entry, estimate) in entries.drain(..).rev() {
            tree.labels.close(entry.id);
            run.admit(&tree.labels, entry.id, Some(estimate));
        }
    }
}
