//! One step of an expansion, and what an engine made of it.

use std::cell::Cell;

use crate::run::Meter;
use crate::search::price::finite_estimate;
use crate::search::store::{Id, NO_PARENT};
use crate::search::{Cost, SearchError, SearchProblem};

/// A passable step from the state being expanded. A root arrives as a step of no cost from nowhere.
#[derive(Debug)]
pub struct Step<'a, State, C: Copy> {
    /// The id of the state that it leads to.
    pub to: Id,
    /// That state.
    pub state: &'a State,
    /// The cost of this step alone.
    pub cost: C,
    /// The state being expanded, or `NO_PARENT`.
    pub(in crate::search) from: Id,
    /// The cost of the path to that state, if the tree keeps costs.
    pub(in crate::search) cost_before: C,
    pub(in crate::search) meeting: Meeting,
    /// Whether `from` is `NO_PARENT`, in a form that is known when compiling.
    pub(in crate::search) is_root: bool,
    /// How many earlier steps of this expansion have been first arrivals.
    pub(in crate::search) newcomers: usize,
    /// The heuristic's value, once it is known.
    pub(in crate::search) estimate: Cell<Option<C>>,
    /// What says whether the run may be over; `None` if the step must be dealt with now.
    pub(in crate::search) meter: Option<&'a Meter<'a>>,
}

/// What the store found when it looked a state up. It spares the labels a second lookup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Meeting {
    /// The state has only now been given its id.
    First,
    /// The state had an id already.
    Again,
    /// The id is from an indexer, which remembers nothing.
    Unknown,
}

impl<State, C: Cost> Step<'_, State, C> {
    /// The state being expanded; `None` at a root.
    #[inline]
    pub fn from(&self) -> Option<Id> {
        Some(self.from).filter(|&from| from != NO_PARENT)
    }

    /// The cost of the path to that state; zero in a tree that keeps no costs.
    #[inline]
    pub fn cost_before(&self) -> C {
        self.cost_before
    }

    /// The heuristic's value at the state, or `None` if it says that no goal can be reached. The
    /// context notes it for [`Report::nearest`](crate::search::Report::nearest).
    ///
    /// # Errors
    ///
    /// [`SearchError::InvalidEstimate`] if the value is negative or NaN.
    #[inline]
    pub fn estimate(
        &self,
        problem: &impl SearchProblem<State = State, Cost = C>,
    ) -> Result<Option<C>, SearchError> {
        let estimate = self.estimate.get().unwrap_or_else(|| problem.heuristic(self.state));
        self.estimate.set(Some(estimate));
        finite_estimate(estimate)
    }

    /// Whether the run's time may be up. A heuristic can be slow, so an engine may then answer
    /// [`Arrival::Postponed`] in place of asking for an [`estimate`](Self::estimate).
    #[inline]
    pub fn should_wait(&self) -> bool {
        self.meter.is_some_and(Meter::is_due)
    }
}

/// What a [`Step`] did to a tree. The context counts it, and shows it to the observer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// Nothing.
    Ignored,
    /// It reached a state for the first time.
    First,
    /// It gave a waiting state a better path.
    Improved,
    /// It gave an expanded state a better path, so that the state waits again.
    Reopened,
    /// Nothing yet, because it [should wait](Step::should_wait). It is offered again, in order, before
    /// the expansion ends: by [`Context::resume`](crate::search::Context::resume) if the run stops first.
    Postponed,
}
