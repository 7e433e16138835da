//! Breadth-first search on many threads.

use super::Bfs;
use super::bfs::sweep;
use crate::search::parts::{Forward, Id, Label};
use crate::search::{Context, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve};

/// [`Bfs`] with its successors generated and looked up on rayon's threads.
///
/// - **Finds** the very path that `Bfs` does, with the same statistics, for any number of threads.
/// - **Needs** a problem that is `Sync`, with states that are `Send + Sync`.
/// - **Gains** most where successors are costly or mostly old, since one thread stores the new ones. It
///   times itself, and stays on the calling thread wherever that is quicker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParallelBfs;

/// Finds a path with the fewest steps, on rayon's threads. See [`ParallelBfs`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{from_fn, parallel_bfs};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// assert_eq!(parallel_bfs(&reach)?.path(), Some(&[1, 2, 4, 5, 10][..]));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn parallel_bfs<P: SearchProblem<State: Send + Sync> + Sync>(
    problem: &P,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, ParallelBfs)
}

impl<P: SearchProblem<State: Send + Sync> + Sync> Engine<P> for ParallelBfs {
    type Memory = <Bfs as Engine<P>>::Memory;

    fn begin(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        Bfs.begin(problem, memory, run)
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let progress = sweep(problem, memory, run, |run, tree| {
            tree.record_parents();
            run.share(problem, Forward, tree, false)
        });
        memory.0.record_parents();
        progress
    }

    fn label(&self, memory: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        Engine::<P>::label(&Bfs, memory, id)
    }
}
