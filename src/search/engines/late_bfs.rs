//! Breadth-first search that tests for the goal late.

use crate::search::parts::{Forward, Id, Label, Link, Queue, Tree};
use crate::search::{Context, Engine, Halt, Progress, SearchError, SearchProblem};

/// [`Bfs`](super::Bfs) that tests for the goal when a state leaves the frontier, as the other engines
/// do, so that its counts compare with theirs. It finds the same path with more work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LateBfs;

impl<P: SearchProblem> Engine<P> for LateBfs {
    type Memory = Tree<Queue<Link>>;

    fn begin(
        &self,
        problem: &P,
        tree: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        run.plant(problem, Forward, tree, Tree::enqueue)?;
        tree.record_parents(run.stats().discovered);
        Ok(())
    }

    #[inline(always)]
    fn advance(
        &self,
        problem: &P,
        tree: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        let known = run.stats().discovered;
        let progress = loop {
            let Some(front) = tree.front() else { break Ok(Progress::NoPath) };
            if run.is_goal(problem, front) {
                break Ok(Progress::Found(front));
            }
            if let Err(halt) = run.expand(
                problem,
                Forward,
                front,
                tree,
                #[inline(always)]
                |tree, step| tree.enqueue(step),
            ) {
                break Err(halt);
            }
        };
        tree.record_parents(run.stats().discovered - known);
        progress
    }

    fn label(&self, tree: &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        tree.labels.get(id)
    }
}
