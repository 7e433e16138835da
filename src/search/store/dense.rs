//! The store for problems that number their own states.

use std::borrow::Borrow;

use super::{Id, NO_PARENT, Step, Store};
use crate::search::cost::is_passable;
use crate::search::labels::{Kept, Labels, LabelsMut};
use crate::search::{Cost, Indexer, SearchError, SearchProblem};

/// A state's id is its index.
pub(in crate::search) struct Dense<I>(pub(in crate::search) I);

impl<State, C: Cost, I: Indexer<State>> Store<State, C> for Dense<I> {
    const IS_SEQUENTIAL: bool = false;

    fn clear(&mut self) {}

    #[inline]
    fn fit<G: Kept>(&self, labels: &mut Labels<G>) -> Result<(), SearchError> {
        if self.0.count() >= NO_PARENT as usize {
            return Err(SearchError::TooManyStates);
        }
        labels.cover_blank(self.0.count())
    }

    fn insert(&mut self, state: State) -> Result<Id, SearchError> {
        let (index, count) = (self.0.index(&state), self.0.count());
        assert!(index < count, "a state has index {index}, but the indexer's count is {count}");
        Ok(index as Id)
    }

    #[inline(always)]
    fn state(&self, id: Id) -> impl Borrow<State> {
        self.0.state(id as usize)
    }

    #[inline(always)]
    fn expand<P: SearchProblem<State = State, Cost = C>, G: Kept>(
        &mut self,
        problem: &P,
        id: Id,
        parent: Id,
        labels: &mut Labels<G>,
        mut visit: impl FnMut(&mut LabelsMut<'_, G>, Step<'_, State, C>) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let state = self.0.state(id as usize);
        let parent = (parent != NO_PARENT).then(|| self.0.state(parent as usize));
        let labels = &mut labels.lend();
        // A plain loop: given a closure this large, the compiler does not inline `try_for_each`.
        for (next, cost) in problem.successors_from(&state, parent.as_ref()) {
            if is_passable(cost)? {
                visit(
                    labels,
                    Step {
                        id: self.0.index(&next) as Id,
                        state: &next,
                        cost,
                        is_first_meeting: None,
                    },
                )?;
            }
        }
        Ok(())
    }
}
