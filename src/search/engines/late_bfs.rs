//! Breadth-first search that tests for the goal late.

use crate::search::parts::{BreadthTree, Forward, Id, Label};
use crate::search::{Context, Engine, Halt, Progress, SearchError, SearchProblem};

/// [`Bfs`](super::Bfs) that tests for the goal when a state leaves the frontier, as the other engines
/// do, so that its counts compare with theirs. It finds the same path with more work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LateBfs;

impl<P: SearchProblem> Engine<P> for LateBfs {
    type Memory = BreadthTree;

    fn begin(
        &self,
        problem: &P,
        tree: &mut BreadthTree,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        run.plant(problem, Forward, tree, BreadthTree::enqueue)
    }

    #[inline(always)]
    fn advance(
        &self,
        problem: &P,
        tree: &mut BreadthTree,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let progress = sweep(problem, tree, run);
        tree.record_parents();
        progress
    }

    fn label(&self, tree: &BreadthTree, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id)
    }
}

/// Expands the front of the queue until that is a goal.
#[inline(always)]
fn sweep<P: SearchProblem>(
    problem: &P,
    tree: &mut BreadthTree,
    run: &mut impl Context<P>,
) -> Result<Progress, Halt> {
    while let Some(front) = tree.front()? {
        if run.is_goal(problem, front) {
            return Ok(Progress::Found(front));
        }
        run.expand(
            problem,
            Forward,
            front,
            tree,
            #[inline(always)]
            |tree, step| tree.enqueue(step),
        )?;
    }
    Ok(Progress::NoPath)
}
