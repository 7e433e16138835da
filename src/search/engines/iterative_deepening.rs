//! Iterative deepening.

use super::deepening::{Deepening, Judgement, Measure, trace};
use crate::search::parts::{Direction, Forward, Id};
use crate::search::{
    Context, Cost, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve,
};

/// Iterative deepening: depth-first passes, each allowed one more step than the last.
///
/// - **Finds** a path with the fewest steps, if there is one. Costs are only summed at the end.
/// - **Order:** first successor first. States at a pass's last depth are tested, and not expanded.
/// - **Takes** memory in proportion to the depth, and catches repeats as [`IdaStar`](super::IdaStar) does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IterativeDeepening;

/// Finds a path with the fewest steps, in memory linear in its length. See [`IterativeDeepening`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{from_fn, iterative_deepening};
///
/// let reach = from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10);
/// assert_eq!(iterative_deepening(&reach)?.cost(), Some(4));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn iterative_deepening<P: SearchProblem>(
    problem: &P,
) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, IterativeDeepening)
}

impl<P: SearchProblem> Measure<P> for IterativeDeepening {
    type Size = u32;
    const IS_COST: bool = false;

    fn direction() -> impl Direction<P> {
        Forward
    }

    fn size(_: P::Cost, depth: u32) -> u32 {
        depth
    }

    /// A state that is no goal is at least one step from one, so at the last depth it is only tested.
    /// A cost only serves a budget here: the final path is summed again, checked.
    #[inline(always)]
    fn judge(
        problem: &P,
        state: &P::State,
        cost: Option<P::Cost>,
        depth: u32,
    ) -> Result<Judgement<P::Cost, u32>, SearchError> {
        let (cost, total) =
            (cost.unwrap_or(Cost::ZERO), depth + u32::from(!problem.is_goal(state)));
        Ok(Judgement::Worth { cost, estimate: Cost::ZERO, total })
    }

    fn lower_bound(_: u32) -> Option<P::Cost> {
        None
    }
}

impl<P: SearchProblem> Engine<P> for IterativeDeepening {
    type Memory = Deepening<u32, P::Cost>;

    fn begin(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        memory.begin(problem, run)
    }

    #[inline]
    fn advance(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        memory.advance::<P, Self>(problem, run)
    }

    fn trace(
        &self,
        problem: &P,
        _: &Self::Memory,
        run: &impl Context<P>,
        _: Id,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError> {
        trace(problem, run, path)
    }
}
