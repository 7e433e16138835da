//! The checks on costs and estimates that every engine shares, and the pricing of paths.

use std::hint::select_unpredictable;

use super::{Cost, SearchError, SearchProblem};

/// Whether a step of this cost can be taken: it cannot if the cost is infinite.
///
/// # Errors
///
/// [`SearchError::InvalidCost`] if the cost is negative or NaN.
#[inline]
pub fn is_passable(cost: impl Cost) -> Result<bool, SearchError> {
    if !cost.is_valid() {
        return Err(SearchError::InvalidCost(cost.as_f64()));
    }
    Ok(!cost.is_infinite())
}

/// A heuristic's value, or `None` if it is infinite and so says that no goal can be reached.
///
/// # Errors
///
/// [`SearchError::InvalidEstimate`] if the value is negative or NaN.
#[inline]
pub fn finite_estimate<C: Cost>(estimate: C) -> Result<Option<C>, SearchError> {
    if !estimate.is_valid() {
        return Err(SearchError::InvalidEstimate(estimate.as_f64()));
    }
    Ok((!estimate.is_infinite()).then_some(estimate))
}

/// Call it after asking a problem for successors yourself.
///
/// # Errors
///
/// [`SearchError::SuccessorsFailed`] if the problem [has failed](SearchProblem::has_failed).
#[inline]
pub fn check_successors(problem: &impl SearchProblem) -> Result<(), SearchError> {
    if problem.has_failed() == Some(true) { Err(SearchError::SuccessorsFailed) } else { Ok(()) }
}

/// The cost of the cheapest step from one state to the next.
#[inline]
pub(super) fn step_cost<P: SearchProblem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Result<P::Cost, SearchError> {
    let (mut found, mut cheapest) = (false, P::Cost::ZERO);
    problem.successors(from).into_iter().for_each(|(next, cost)| {
        // Which successor matches is unpredictable, so this avoids a branch.
        let better = (next == *to) & (!found | (cost < cheapest));
        cheapest = select_unpredictable(better, cost, cheapest);
        found |= better;
    });
    check_successors(problem)?;
    if found { Ok(cheapest) } else { Err(SearchError::MissingStep) }
}

/// The sum of some steps, first to last.
#[inline]
pub(super) fn total<C: Cost>(
    steps: impl Iterator<Item = Result<C, SearchError>>,
) -> Result<C, SearchError> {
    let mut sum = C::ZERO;
    for step in steps {
        sum = sum.checked_add(step?).ok_or(SearchError::Overflow)?;
    }
    Ok(sum)
}
