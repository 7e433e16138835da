//! The loop behind A*, Dijkstra's algorithm and greedy search, which differ only in a [`Policy`].

use super::ties::Ties;
use crate::search::parts::{
    Arrival, Entry, Forward, Id, Label, Labels, PriorityFrontier, PriorityTree, Pruned, Step, Tree,
    Verdict,
};
use crate::search::{Context, Cost, Engine, Halt, Progress, SearchError, SearchProblem};

/// An order in which to expand states. Every policy is an [`Engine`]: best-first search, which expands
/// the state with the least key, then the greatest cost, then the most recently queued.
///
/// ```
/// use searchwright::search::{Cost, Policy, solve};
/// use searchwright::{SearchProblem, from_fn};
///
/// /// Trusts the estimate less, the nearer that it is to the goal.
/// struct Cautious;
///
/// impl Policy for Cautious {
///     type Key<C: Cost> = f64;
///
///     fn key<C: Cost>(&self, cost: C, estimate: C) -> Option<f64> {
///         Some(cost.as_f64() + estimate.as_f64().powf(1.2))
///     }
/// }
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1)], |&n| n == 9).with_heuristic(|&n| n.abs_diff(9));
/// assert_eq!(solve(&walk, Cautious)?.cost(), Some(9));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub trait Policy {
    /// What states are ordered by, where steps cost `C`: usually `C` itself, or `f64`.
    type Key<C: Cost>: Cost;

    /// Whether the heuristic is consulted. If not, estimates are zero.
    const IS_INFORMED: bool = true;

    /// Whether an expanded state is queued again when a cheaper path to it turns up. Only then can the
    /// search rely on [`successors_from`](SearchProblem::successors_from).
    const REOPENS: bool = true;

    /// The key of a state reached at `cost`, or `None` if it overflows. It must not be NaN.
    fn key<C: Cost>(&self, cost: C, estimate: C) -> Option<Self::Key<C>>;

    /// What no path can cost less than while this is the least key, if the key tells.
    #[inline]
    fn lower_bound<C: Cost>(&self, key: Self::Key<C>) -> Option<C> {
        let _ = key;
        None
    }

    /// Checks the policy's settings.
    ///
    /// # Errors
    ///
    /// Usually [`SearchError::invalid_setting`].
    fn validate(&self) -> Result<(), SearchError> {
        Ok(())
    }
}

/// The memory of a best-first search with keys `K` and costs `C`.
#[derive(Debug)]
pub struct BestFirst<K, C> {
    pub(super) tree: PriorityTree<K, C>,
    pub(super) ties: Ties<K>,
}

impl<K: Cost, C: Cost> Default for BestFirst<K, C> {
    #[inline]
    fn default() -> Self {
        Self { tree: Tree::default(), ties: Ties::new() }
    }
}

impl<P: SearchProblem, Y: Policy> Engine<P> for Y {
    type Memory = BestFirst<Y::Key<P::Cost>, P::Cost>;

    fn begin(
        &self,
        problem: &P,
        BestFirst { tree, ties }: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        self.validate()?;
        *ties = Ties::new();
        run.plant(problem, Forward, tree, |Tree { labels, frontier }, step| {
            queue(problem, self, ties, labels, frontier, step)
        })
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        BestFirst { tree, ties }: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        run.resume(problem, tree, |Tree { labels, frontier }, step| {
            queue(problem, self, ties, labels, frontier, step)
        })?;
        while let Some(Entry { id, key, .. }) =
            if Y::IS_INFORMED { ties.best(&tree.labels, &mut tree.frontier)? } else { tree.best()? }
        {
            if let Some(bound) = self.lower_bound(key) {
                run.at_least(bound)?;
            }
            if run.is_goal(problem, id) {
                return Ok(Progress::Found(id));
            }
            if Y::REOPENS {
                run.expand(
                    problem,
                    Pruned,
                    id,
                    tree,
                    #[inline(always)]
                    |Tree { labels, frontier }, step| {
                        queue(problem, self, ties, labels, frontier, step)
                    },
                )?;
            } else {
                run.expand(
                    problem,
                    Forward,
                    id,
                    tree,
                    #[inline(always)]
                    |Tree { labels, frontier }, step| {
                        queue(problem, self, ties, labels, frontier, step)
                    },
                )?;
            }
        }
        run.exhausted(problem, &tree.labels)?;
        Ok(Progress::NoPath)
    }

    fn label(&self, memory: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        memory.tree.labels.get(id)
    }

    #[inline]
    fn keep_warm(&self, memory: &mut Self::Memory) {
        memory.tree.frontier.keep_warm();
    }
}

/// A state is queued by its key, each time that it gets a cheaper path.
#[inline(always)]
pub(super) fn queue<P: SearchProblem, Y: Policy>(
    problem: &P,
    policy: &Y,
    ties: &mut Ties<Y::Key<P::Cost>>,
    labels: &mut Labels<P::Cost>,
    frontier: &mut PriorityFrontier<Y::Key<P::Cost>, P::Cost>,
    step: &Step<'_, P::State, P::Cost>,
) -> Result<Arrival, SearchError> {
    let (cost, estimate) = if Y::IS_INFORMED {
        let reopens = |known, cost| Y::REOPENS && !ties.rounding.explains(cost, known);
        match labels.appraise(problem, step, reopens)? {
            Verdict::Pass(arrival) => return Ok(arrival),
            Verdict::Take { cost, estimate } => (cost, estimate),
        }
    } else {
        let Some(cost) = labels.improvement(step)? else { return Ok(Arrival::Ignored) };
        (cost, Cost::ZERO)
    };
    let Some(mut key) = policy.key(cost, estimate) else {
        return labels.note_overflow(step.to).map(|()| Arrival::Ignored);
    };
    if Y::IS_INFORMED {
        key = ties.settle(key, step, cost, estimate);
    }
    frontier.push(key, cost, step.to)?;
    Ok(labels.relax(step, cost))
}
