//! The path of a bidirectional search.

use crate::search::parts::{Id, Labels};
use crate::search::{Context, SearchError, SearchProblem};

/// Fills the empty `path` with the way from a start to `meeting` and on to a goal, and returns its cost.
pub(super) fn join_halves<P: SearchProblem, G: Copy>(
    problem: &P,
    run: &impl Context<P>,
    [forward, backward]: [&Labels<G>; 2],
    meeting: Id,
    path: &mut Vec<P::State>,
) -> Result<P::Cost, SearchError> {
    let (there, onward) = (|| forward.ancestors(meeting), || backward.ancestors(meeting).skip(1));
    path.try_reserve(there().count() + onward().count()).map_err(|_| SearchError::OutOfMemory)?;
    path.extend(there().map(|id| run.state(id).into_owned()));
    path.reverse();
    path.extend(onward().map(|id| run.state(id).into_owned()));
    run.price(problem, path)
}
