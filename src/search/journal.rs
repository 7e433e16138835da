//! What a context notes while a search runs.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ahead::LEAST_STATES;
use super::pace::Pace;
use super::store::{Id, NO_PARENT};
use super::{Cost, Stats};

/// The counts and notes of one search.
pub(super) struct Journal<C> {
    pub(super) stats: Stats,
    /// Times that an expanded state got a cheaper path, which leaves its descendants' costs too high.
    pub(super) reopened: u64,
    /// The distinct states that wait to be expanded.
    pub(super) waiting: i64,
    /// What `discovered` was when the states were last forgotten.
    forgotten: u64,
    pub(super) lower_bound: Option<C>,
    /// The state with the least estimate, or `NO_PARENT`.
    pub(super) nearest: Id,
    least_estimate: C,
    /// The ids of the report's path to the nearest state, and what `reopened` was when it was traced.
    pub(super) nearest_ids: Vec<Id>,
    pub(super) nearest_as_of: u64,
    pub(super) step_costs: StepCosts<C>,
    /// In a tree that keeps no costs, those of its paths, by their ends and whether they run
    /// backwards. They are worked out only under a limit on cost.
    pub(super) path_costs: FxHashMap<(Id, bool), C>,
    /// Whether successors are looked up in batches, and the size of table at which that is next decided.
    pub(super) looks_ahead: bool,
    pub(super) review_at: usize,
    /// Whether other threads have made any batches, and whether they would help.
    pub(super) has_shared: bool,
    pub(super) pace: Pace,
    /// Whether the engine looks for goals, and the latest that it has found.
    pub(super) seeks_goals: bool,
    pub(super) goal: Option<Id>,
    pub(super) passed_goals: FxHashSet<Id>,
    /// The steps that the engine has postponed, and the state that they are from.
    pub(super) postponed: VecDeque<(Id, C)>,
    pub(super) postponed_from: Id,
}

impl<C: Cost> Journal<C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            stats: Stats::default(),
            reopened: 0,
            waiting: 0,
            forgotten: 0,
            lower_bound: None,
            nearest: NO_PARENT,
            least_estimate: C::ZERO,
            nearest_ids: Vec::new(),
            nearest_as_of: 0,
            step_costs: StepCosts::NONE,
            path_costs: Default::default(),
            looks_ahead: false,
            review_at: LEAST_STATES,
            has_shared: false,
            pace: Pace::new(),
            seeks_goals: false,
            goal: None,
            passed_goals: FxHashSet::default(),
            postponed: VecDeque::new(),
            postponed_from: NO_PARENT,
        }
    }

    /// Forgets an earlier search.
    #[inline]
    pub(super) fn clear(&mut self) {
        (self.stats, self.reopened, self.lower_bound) = (Stats::default(), 0, None);
        (self.step_costs, self.seeks_goals) = (StepCosts::NONE, false);
        (self.looks_ahead, self.review_at) = (false, LEAST_STATES);
        (self.has_shared, self.pace) = (false, Pace::new());
        self.forget_ids();
    }

    /// Forgets everything that names a state by its id.
    #[inline]
    pub(super) fn forget_ids(&mut self) {
        self.forgotten = self.stats.discovered;
        self.waiting = 0;
        (self.nearest, self.goal) = (NO_PARENT, None);
        self.nearest_ids.clear();
        self.path_costs.clear();
        self.passed_goals.clear();
        self.postponed.clear();
    }

    /// The states that have been discovered, and not forgotten.
    #[inline]
    pub(super) fn held(&self) -> u64 {
        self.stats.discovered - self.forgotten
    }

    #[inline]
    pub(super) fn note_reopening(&mut self) {
        self.reopened += 1;
        self.waiting += 1;
    }

    /// A blank tally of the steps from `from`, which has been reached at `cost`.
    #[inline]
    pub(super) fn tally(&self, from: Id, cost: C) -> Tally<C> {
        Tally {
            from,
            cost,
            discovered: 0,
            step_costs: StepCosts::NONE,
            has_postponed: false,
            is_root: false,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, tally: Tally<C>) {
        self.stats.discovered += tally.discovered;
        self.waiting += tally.discovered as i64;
        self.step_costs.add(tally.step_costs);
    }

    #[inline]
    pub(super) fn note_fringe(&mut self, size: i64) {
        self.stats.max_fringe = (self.stats.max_fringe as i64).max(size) as u64;
    }

    /// Notes a goal as the latest, unless it has been passed. Returns whether it did.
    #[cold]
    #[inline(never)]
    pub(super) fn accept_goal(&mut self, id: Id) -> bool {
        self.goal = Some(id).filter(|id| !self.passed_goals.contains(id));
        self.goal.is_some()
    }

    /// Keeps `id` as the nearest state if its estimate is the least so far.
    #[inline]
    pub(super) fn consider_nearest(&mut self, id: Id, estimate: C) {
        if estimate < self.least_estimate || self.nearest == NO_PARENT {
            (self.nearest, self.least_estimate) = (id, estimate);
        }
    }
}

/// The notes on one expansion. They are apart from the journal so that they can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Tally<C> {
    /// The state being expanded, or `NO_PARENT` for the roots, and the cost of the path to it.
    pub(super) from: Id,
    pub(super) cost: C,
    pub(super) discovered: u64,
    pub(super) step_costs: StepCosts<C>,
    pub(super) has_postponed: bool,
    pub(super) is_root: bool,
}

/// Whether some steps all have the same cost. If all the steps of a search do, an engine that keeps no
/// costs need not generate its path again to price it. Where the cost is a constant, noting that
/// compiles to next to nothing. It is noted only for indexed states, whose paths are long beside their
/// searches.
#[derive(Clone, Copy)]
pub(super) struct StepCosts<C> {
    last: C,
    /// The first step counts, since `last` begins at zero. A step of zero could hide that, so it counts
    /// as a mixture.
    changes: u64,
}

impl<C: Cost> StepCosts<C> {
    const NONE: Self = Self { last: C::ZERO, changes: 0 };

    #[inline]
    pub(super) fn note(&mut self, cost: C) {
        self.changes += u64::from(cost != self.last) + 2 * u64::from(cost == C::ZERO);
        self.last = cost;
    }

    /// Notes some later steps.
    #[inline]
    fn add(&mut self, later: Self) {
        if later.changes > 1 || (later.changes == 1 && later.last != self.last) {
            (self.last, self.changes) = (later.last, self.changes + later.changes);
        }
    }

    /// The cost of every step, if they are all the same.
    pub(super) fn uniform(self) -> Option<C> {
        (self.changes == 1).then_some(self.last)
    }
}
