//! The limits of a budget that are particular to path search.

use std::time::Duration;

use super::Cost;
use crate::Budget;

/// Marks a [`Budget`] as one for a path search with costs of type `C`.
#[derive(Clone, Copy, Debug)]
pub struct PathLimits<C> {
    pub(super) expansions: u64,
    pub(super) states: u64,
    pub(super) cost: Option<C>,
}

impl<C> Default for PathLimits<C> {
    fn default() -> Self {
        Self { expansions: u64::MAX, states: u64::MAX, cost: None }
    }
}

impl<C> Budget<PathLimits<C>> {
    /// Path search: stops after exactly this many more expansions.
    pub fn expansions(mut self, limit: u64) -> Self {
        self.limits.expansions = limit;
        self
    }

    /// Path search: expands nothing more once the search holds this many states. The last expansion
    /// may add its successors to that.
    pub fn states(mut self, limit: u64) -> Self {
        self.limits.states = limit;
        self
    }

    /// Path search: stops when the next path to extend or return costs more than this.
    ///
    /// A*, IDA* and Dijkstra take paths cheapest first, so their stop shows that no path is within
    /// the limit. Other engines may stop with cheaper paths untried. A float cost that is over the
    /// limit only by [rounding](Cost::TOLERANCE) is within it.
    pub fn cost(mut self, limit: C) -> Self {
        self.limits.cost = Some(limit);
        self
    }

    /// What [`expansions`](Self::expansions) set, if it limits anything.
    pub fn expansion_limit(&self) -> Option<u64> {
        Some(self.limits.expansions).filter(|&limit| limit < u64::MAX)
    }

    /// What [`states`](Self::states) set, if it limits anything.
    pub fn state_limit(&self) -> Option<u64> {
        Some(self.limits.states).filter(|&limit| limit < u64::MAX)
    }

    /// What [`cost`](Self::cost) set.
    pub fn cost_limit(&self) -> Option<&C> {
        self.limits.cost.as_ref()
    }

    /// What is left after a search has made this many expansions in this much time. The other limits
    /// stay. It lets several searches share one budget.
    pub fn after(mut self, expansions: u64, elapsed: Duration) -> Self {
        if let Some(limit) = self.expansion_limit() {
            self.limits.expansions = limit.saturating_sub(expansions);
        }
        self.time = self.time.map(|limit| limit.saturating_sub(elapsed));
        self
    }

    /// The same limits for a search with another type of cost, to which `convert` takes the limit on cost.
    pub fn map_cost<D>(self, convert: impl FnOnce(C) -> D) -> Budget<PathLimits<D>> {
        let PathLimits { expansions, states, cost } = self.limits;
        let limits = PathLimits { expansions, states, cost: cost.map(convert) };
        Budget { limits, time: self.time, cancel: self.cancel }
    }
}

impl<C: Cost> PathLimits<C> {
    /// Whether `cost`, a sum of up to this many `steps`, is over the limit.
    #[inline]
    pub(super) fn forbids(&self, cost: C, steps: u64) -> bool {
        self.cost.is_some_and(|limit| cost.exceeds(limit, steps))
    }
}
