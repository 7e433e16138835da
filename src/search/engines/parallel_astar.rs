//! A* on many threads.

use super::AStar;
use super::best_first::queue;
use super::ties::Ties;
use crate::StopReason;
use crate::search::parts::{Entry, Frontier, Id, Label, Labels, PriorityFrontier, Pruned, Tree};
use crate::search::{
    Context, Cost, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve,
};

/// A round is at most these shares of the states expanded so far and of those waiting.
const EXPANDED_PER_ROUND: u64 = 32;
const WAITING_PER_ROUND: usize = 4;
const SMALLEST_ROUND: usize = 8;

/// Among the last ties, a wide round expands much that a dive passes over. So one that is wider than the
/// square root of the states expanded is at most this share of them.
const EXPANDED_PER_WIDE_ROUND: u64 = 256;

/// After this many rounds in a row that each begin further along one dive, rounds shrink. A dive is
/// sequential, and all that is expanded beside it may be wasted.
const LONG_DIVE: u32 = 6;

/// [`AStar`] in rounds: it takes the best waiting states together, and their successors are generated,
/// looked up and estimated on rayon's threads.
///
/// - **Finds** a cheapest path if the heuristic never overestimates. The path and the statistics are
///   the same for any number of threads, but may differ from `AStar`'s: a round can expand states that
///   it would have passed over.
/// - **Needs** a problem that is `Sync`, with states that are `Send + Sync`.
/// - **Gains** most where successors or estimates are costly, since one thread stores and queues the new
///   states. It times itself, and stays on the calling thread wherever that is quicker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParallelAStar;

/// Finds a cheapest path, on rayon's threads. See [`ParallelAStar`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, from_fn, parallel_astar};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert_eq!(parallel_astar(&walk)?.cost(), Some(7));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn parallel_astar<P: SearchProblem<State: Send + Sync> + Sync>(
    problem: &P,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, ParallelAStar)
}

/// The frontier of a [`ParallelAStar`].
#[derive(Debug)]
pub struct Rounds<C> {
    /// What is left of this round, and how many more entries it is to take from the rest. The best is
    /// expanded last, so that its successors arrive last, and belong on top.
    round: Vec<Entry<C, C>>,
    to_take: usize,
    rest: PriorityFrontier<C, C>,
    ties: Ties<C>,
    /// The entry that the latest round began with, the size that it was allowed, and for how many rounds
    /// such entries have been diving.
    leader: Option<Entry<C, C>>,
    size: usize,
    dive: u32,
}

impl<C: Cost> Default for Rounds<C> {
    fn default() -> Self {
        let (rest, ties) = (PriorityFrontier::default(), Ties::new());
        Self { round: Vec::new(), to_take: 0, rest, ties, leader: None, size: 1, dive: 0 }
    }
}

impl<C: Cost> Frontier for Rounds<C> {
    fn clear(&mut self) {
        self.round.clear();
        self.rest.clear();
        self.to_take = 0;
        (self.ties, self.leader, self.size, self.dive) = (Ties::new(), None, 1, 0);
    }

    #[inline]
    fn remove_next(&mut self) {
        if self.round.pop().is_none() {
            self.rest.remove_next();
        }
    }

    #[inline]
    fn upcoming(&mut self) -> impl Iterator<Item = Id> + Clone {
        self.round.iter().rev().map(|entry| entry.id)
    }

    fn reserve(&mut self, states: usize) {
        self.rest.reserve(states);
    }
}

impl<P: SearchProblem<State: Send + Sync> + Sync> Engine<P> for ParallelAStar {
    type Memory = Tree<Rounds<P::Cost>, P::Cost>;

    fn begin(
        &self,
        problem: &P,
        tree: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        run.plant(problem, Pruned, tree, |Tree { labels, frontier }, step| {
            queue(problem, &AStar, &mut frontier.ties, labels, &mut frontier.rest, step)
        })
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        tree: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        run.resume(problem, tree, |Tree { labels, frontier }, step| {
            queue(problem, &AStar, &mut frontier.ties, labels, &mut frontier.rest, step)
        })?;
        loop {
            let Tree { labels, frontier } = tree;
            frontier.fill_round(problem, run, labels)?;
            let id = match frontier.round.last() {
                // A state that has had a cheaper path in this round is in a later one.
                Some(entry) if entry.cost != labels.cost(entry.id) => {
                    frontier.round.pop();
                    continue;
                }
                Some(entry) => entry.id,
                None => {
                    let Some(best) = frontier.ties.best(labels, &mut frontier.rest)? else {
                        break;
                    };
                    run.at_least(best.key)?;
                    if run.is_goal(problem, best.id) {
                        return Ok(Progress::Found(best.id));
                    }
                    frontier.begin_round(best, run.stats().expanded);
                    if frontier.to_take > 0 {
                        continue;
                    }
                    best.id
                }
            };
            run.share(problem, Pruned, tree, true)?;
            let expansion = run.expand(
                problem,
                Pruned,
                id,
                tree,
                #[inline(always)]
                |Tree { labels, frontier }, step| {
                    queue(problem, &AStar, &mut frontier.ties, labels, &mut frontier.rest, step)
                },
            );
            // Only the best state of all can show that the limit on cost is reached.
            let Rounds { round, rest, .. } = &mut tree.frontier;
            match round.last() {
                Some(&dear) if round.len() > 1 && expansion == Err(StopReason::Cost.into()) => {
                    round.pop();
                    rest.push(dear.key, dear.cost, dear.id)?;
                }
                _ => expansion?,
            }
        }
        run.exhausted(problem, &tree.labels)?;
        Ok(Progress::NoPath)
    }

    fn label(&self, tree: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id)
    }

    fn keep_warm(&self, tree: &mut Self::Memory) {
        tree.frontier.rest.keep_warm();
    }
}

impl<C: Cost> Rounds<C> {
    /// Decides the size of the round that `best` leads. Too small a round leaves it where it is.
    #[inline]
    fn begin_round(&mut self, best: Entry<C, C>, expanded: u64) {
        let Some(last) = self.leader.replace(best).filter(|last| last.serial != best.serial) else {
            return;
        };
        self.dive = if best.key <= last.key && best.cost > last.cost { self.dive + 1 } else { 0 };
        let widest = expanded.isqrt().max(expanded / EXPANDED_PER_WIDE_ROUND);
        let earned = (expanded / EXPANDED_PER_ROUND).min(widest) as usize;
        let most = earned.min(self.rest.len() / WAITING_PER_ROUND);
        let wanted = if self.dive >= LONG_DIVE { self.size / 2 } else { 2 * self.size };
        self.size = wanted.min(most).max(1);
        self.to_take = if self.size >= SMALLEST_ROUND { self.size } else { 0 };
    }

    /// Takes the best entries for the round. A goal ends it, being the answer only once it is the best.
    #[inline(always)]
    fn fill_round<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        run: &mut impl Context<P>,
        labels: &Labels<C>,
    ) -> Result<(), Halt> {
        while self.to_take > 0 {
            self.to_take -= 1;
            match self.rest.best(labels)? {
                Some(entry) if !run.is_goal(problem, entry.id) => self.round.push(entry),
                _ => {
                    self.to_take = 0;
                    break;
                }
            }
            self.rest.remove_next();
            run.check_time()?;
        }
        Ok(())
    }
}
