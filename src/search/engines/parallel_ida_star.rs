//! IDA* on many threads.

use super::IdaStar;
use super::crew::share_pass;
use super::deepening::Deepening;
use crate::search::parts::Id;
use crate::search::{Context, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve};

/// The states that the calling thread enters before it asks whether to share the rest of a pass.
const STRETCH_ALONE: u32 = 64;

/// [`IdaStar`] with each pass shared among rayon's threads, in nearly the same order.
///
/// - **Finds** a cheapest path if the heuristic never overestimates. Which of several it finds, and the
///   statistics, can differ from run to run.
/// - **Needs** a problem that is `Sync`, with states that are `Send + Sync`.
/// - **Gains** nearly in proportion to the threads. It stays on the calling thread for its first
///   milliseconds, while it has an observer, and while `IdaStar`'s table of repeats pays.
/// - **Takes** memory for a few paths on each thread. A limit on states applies to each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParallelIdaStar;

/// Finds a cheapest path in little memory, on rayon's threads. See [`ParallelIdaStar`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, from_fn, parallel_ida_star};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert_eq!(parallel_ida_star(&walk)?.cost(), Some(7));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn parallel_ida_star<P: SearchProblem<State: Send + Sync> + Sync>(
    problem: &P,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, ParallelIdaStar)
}

impl<P: SearchProblem<State: Send + Sync> + Sync> Engine<P> for ParallelIdaStar {
    type Memory = Deepening<P::Cost, P::Cost>;

    fn begin(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        IdaStar.begin(problem, memory, run)
    }

    /// What is left of a pass is a list of trails, in order. This thread goes on with the first, as
    /// `IdaStar` would, and so deals with goals and budgets. In between, all threads take from the list.
    fn advance(
        &self,
        problem: &P,
        search: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        run.with_trails(|run, trails| {
            loop {
                run.at_least(search.pass.bound)?;
                let mut alone = 0..STRETCH_ALONE;
                if let Some(found) =
                    search.descend::<P, IdaStar>(problem, run, &mut trails[0], || {
                        alone.next().is_some()
                    })?
                {
                    return Ok(found);
                }
                if !trails[0].pending.is_empty() {
                    share_pass(problem, search, run, trails)?;
                } else if trails.len() > 1 {
                    trails[0].entered = trails.remove(0).entered;
                } else if !search.next_pass(problem, &mut trails[0])? {
                    return Ok(Progress::NoPath);
                }
            }
        })
    }

    fn trace(
        &self,
        problem: &P,
        memory: &Self::Memory,
        run: &impl Context<P>,
        goal: Id,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        IdaStar.trace(problem, memory, run, goal, path)
    }
}
