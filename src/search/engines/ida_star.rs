//! Iterative-deepening A*.

use super::deepening::{Deepening, Judgement, Measure, trace};
use crate::search::parts::{Direction, Id, Pruned, finite_estimate};
use crate::search::{
    Context, Cost, Engine, Halt, Progress, Report, SearchError, SearchProblem, solve,
};

/// IDA*: depth-first passes that go no further than a bound on g + h, which rises to the least value
/// that the last pass cut off.
///
/// - **Finds** a cheapest path if the heuristic never overestimates.
/// - **Order:** first successor first.
/// - **Takes** memory in proportion to the depth, and a table of at most 65,536 states. It makes a pass
///   for each value of g + h, which suits puzzles with small integer costs.
/// - **Repeats:** it never steps back to a parent, or round a cycle that costs nothing. Other repeats
///   are caught by the table, which is used only while it pays. So it proves that there is no path in
///   a space that fits the table. In a larger one it may enter a state once for each path to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdaStar;

/// Finds a cheapest path in memory linear in its length. See [`IdaStar`] for its guarantees.
///
/// # Errors
///
/// See [`SearchError`].
///
/// # Example
///
/// ```
/// use searchwright::{SearchProblem, from_fn, ida_star};
///
/// let walk = from_fn(0_i32, |&n| [(n - 1, 1), (n + 1, 1), (n + 5, 3)], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9) * 3 / 5);
/// assert_eq!(ida_star(&walk)?.cost(), Some(7));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub fn ida_star<P: SearchProblem>(problem: &P) -> Result<Report<P::State, P::Cost>, SearchError> {
    solve(problem, IdaStar)
}

impl<P: SearchProblem> Measure<P> for IdaStar {
    type Size = P::Cost;
    const IS_COST: bool = true;

    fn direction() -> impl Direction<P> {
        Pruned
    }

    fn size(cost: P::Cost, _: u32) -> P::Cost {
        cost
    }

    #[inline(always)]
    fn judge(
        problem: &P,
        state: &P::State,
        cost: Option<P::Cost>,
        _: u32,
    ) -> Result<Judgement<P::Cost, P::Cost>, SearchError> {
        let Some(estimate) = finite_estimate(problem.heuristic(state))? else {
            return Ok(Judgement::Hopeless);
        };
        let worth = |cost: P::Cost| {
            Some(Judgement::Worth { cost, estimate, total: cost.checked_add(estimate)? })
        };
        Ok(cost.and_then(worth).unwrap_or(Judgement::Overflowed))
    }

    fn lower_bound(bound: P::Cost) -> Option<P::Cost> {
        Some(bound)
    }
}

impl<P: SearchProblem> Engine<P> for IdaStar {
    type Memory = Deepening<P::Cost, P::Cost>;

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
