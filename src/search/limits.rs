//! The limits of a budget that are particular to path search.

use super::{Cost, Stats};
use crate::{Budget, StopReason};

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

    /// Path search: expands nothing more once the search holds this many states.
    pub fn states(mut self, limit: u64) -> Self {
        self.limits.states = limit;
        self
    }

    /// Path search: stops when the next path to extend or return costs more than this.
    ///
    /// A*, IDA* and Dijkstra take paths cheapest first, so their stop shows that no path is within
    /// the limit. Other engines may stop with cheaper paths untried.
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
}

impl<C: Cost> PathLimits<C> {
    /// The count that forbids another expansion, if any. Engines get limits whose `expansions` is a
    /// total, to compare with the statistics.
    #[inline(always)]
    pub(super) fn spent(&self, stats: &Stats) -> Option<StopReason> {
        self.spent_holding(stats.discovered, stats)
    }

    /// As `spent`, for extending a path of this cost.
    #[inline(always)]
    pub(super) fn spent_at(&self, cost: C, stats: &Stats) -> Option<StopReason> {
        if self.forbids(cost) { Some(StopReason::Cost) } else { self.spent(stats) }
    }

    /// As `spent`, for an engine that forgets states.
    #[inline(always)]
    pub(super) fn spent_holding(&self, states: u64, stats: &Stats) -> Option<StopReason> {
        if states >= self.states {
            Some(StopReason::States)
        } else if stats.expanded >= self.expansions {
            Some(StopReason::Expansions)
        } else {
            None
        }
    }

    /// Whether `cost` is over the limit.
    #[inline(always)]
    pub(super) fn forbids(&self, cost: C) -> bool {
        self.cost.is_some_and(|limit| cost > limit)
    }
}
