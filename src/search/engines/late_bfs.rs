//! Breadth-first search that tests for the goal late.

use super::bfs::enqueue;
use crate::search::parts::{Forward, Id, Label, Queue, Tree};
use crate::search::{Context, Engine, Halt, Progress, SearchError, SearchProblem};

/// [`Bfs`](super::Bfs) that tests for the goal when a state leaves the frontier, as the other engines
/// do, so that its counts compare with theirs. It finds the same path with more work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LateBfs;

impl<P: SearchProblem> Engine<P> for LateBfs {
    type Memory = Tree<Queue>;

    fn begin(
        &self,
        problem: &P,
        tree: &mut Tree<Queue>,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        run.plant(problem, Forward, tree, enqueue)
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        tree: &mut Tree<Queue>,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        while let Some(front) = tree.frontier.front() {
            if run.is_goal(problem, front) {
                return Ok(Progress::Found(front));
            }
            run.expand(
                problem,
                Forward,
                front,
                tree,
                #[inline(always)]
                |tree, step| enqueue(tree, step),
            )?;
        }
        Ok(Progress::NoPath)
    }

    fn label(&self, tree: &Tree<Queue>, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id)
    }
}
