//! The result of a path search.

use std::fmt;
use std::ops::AddAssign;

use super::{Cost, SearchError};
use crate::StopReason;

/// How a run of a path search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It found a path.
    Found,
    /// It proved that there is no path.
    NoPath,
    /// It stopped without an answer.
    Stopped(StopReason),
    /// [`Distances`](super::Distances), which ignores goals, has reached every state that it can.
    Complete,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found => f.pad("found"),
            Self::NoPath => f.pad("no path"),
            Self::Stopped(reason) => f.pad(&format!("stopped: {reason}")),
            Self::Complete => f.pad("complete"),
        }
    }
}

/// The work that a search has done since it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// Times that a state left the frontier and had its successors generated. Stale entries and the
    /// goal are not counted.
    pub expanded: u64,
    /// Distinct states that joined the frontier. IDA* and iterative deepening remember none, and
    /// count a state each time.
    pub discovered: u64,
    /// The most distinct states discovered and still waiting, sampled at the start and after each
    /// expansion. For IDA* and iterative deepening it is the deepest stack.
    pub max_fringe: u64,
}

/// Adds the counts, and keeps the larger fringe.
impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.discovered += other.discovered;
        self.max_fringe = self.max_fringe.max(other.max_fringe);
    }
}

/// The result of a path search: its outcome, the path and the work done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<State, C> {
    pub(super) outcome: Outcome,
    /// It counts only if there is a cost.
    pub(super) path: Vec<State>,
    pub(super) cost: Option<C>,
    pub(super) lower_bound: Option<C>,
    pub(super) nearest: Vec<State>,
    pub(super) stats: Stats,
}

impl<State, C> Report<State, C> {
    pub(super) fn blank() -> Self {
        Self {
            outcome: Outcome::NoPath,
            path: Vec::new(),
            cost: None,
            lower_bound: None,
            nearest: Vec::new(),
            stats: Stats::default(),
        }
    }
}

impl<State, C: Cost> Report<State, C> {
    /// Whether the search found a path, proved that there is none, or stopped.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The path found, start and goal included. After a stop, it is the best so far of an engine that
    /// improves on its answer.
    pub fn path(&self) -> Option<&[State]> {
        self.cost.map(|_| &self.path[..])
    }

    /// The path found, as a `Vec`.
    pub fn into_path(self) -> Option<Vec<State>> {
        self.cost.map(|_| self.path)
    }

    /// The steps of the path found: its states, less one.
    pub fn steps(&self) -> Option<usize> {
        self.path().map(|path| path.len() - 1)
    }

    /// The cost of the path found. Where several steps join two states, the path takes the cheapest.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// A cost that no path undercuts, from an engine that takes paths cheapest first. It is proven if
    /// the heuristic never overestimates, rises as the search goes on, and ends at the path's cost.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound
    }

    /// Where a search that uses the heuristic has no path, because it has stopped or there is none:
    /// the path to the state with the least estimate, for walking as close as one can.
    pub fn nearest(&self) -> Option<&[State]> {
        (self.cost.is_none() && !self.nearest.is_empty()).then_some(&self.nearest)
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The action behind each step of the path found, or `None` without a path.
    ///
    /// `labelled` lists a state's successors as `(action, next state, cost)`. It is only asked about
    /// states on the path, so labels cost the search nothing. Where several actions join two
    /// states, the cheapest is chosen.
    ///
    /// # Errors
    ///
    /// [`SearchError::MissingAction`] if `labelled` omits a step of the path.
    ///
    /// ```
    /// use searchwright::{dijkstra, from_fn};
    ///
    /// let rides = |&town: &u8| [("bus", town + 1, 5), ("train", town + 1, 2)];
    /// let trip = from_fn(0, |town| rides(town).map(|(_, to, fare)| (to, fare)), |&town| town == 1);
    /// assert_eq!(dijkstra(&trip)?.actions(rides)?, Some(vec!["train"]));
    /// # Ok::<(), searchwright::SearchError>(())
    /// ```
    pub fn actions<'a, Action, Steps>(
        &'a self,
        mut labelled: impl FnMut(&'a State) -> Steps,
    ) -> Result<Option<Vec<Action>>, SearchError>
    where
        State: PartialEq,
        Steps: IntoIterator<Item = (Action, State, C)>,
    {
        let cheapest = |(index, pair): (usize, &'a [State])| {
            let steps = labelled(&pair[0]).into_iter().filter(|step| step.1 == pair[1]);
            let step = steps.reduce(|best, step| if step.2 < best.2 { step } else { best });
            step.map(|step| step.0).ok_or(SearchError::MissingAction(index))
        };
        self.path().map(|path| path.windows(2).enumerate().map(cheapest).collect()).transpose()
    }
}
