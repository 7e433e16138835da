//! Compares costs, and sets of steps, but for rounding.

use std::collections::HashMap;
use std::hash::Hash;

use super::rounding::differ;
use crate::search::Cost;

/// Whether `one` is the greater by more than rounding explains.
pub(super) fn exceeds<C: Cost>(one: C, other: C) -> bool {
    one > other && differ(one.as_f64(), other.as_f64(), 0.0, C::EPSILON)
}

/// As [`exceeds`], for costs that took this many sums, each of which may have rounded.
pub(super) fn exceeds_over<C: Cost>(sums: usize, one: C, other: C) -> bool {
    let rounding = sums as f64 * C::EPSILON * one.as_f64();
    exceeds(one, other) && (C::EPSILON == 0.0 || one.as_f64() - other.as_f64() > rounding)
}

/// The costs of the steps that join one state to each other state.
pub(super) struct StepSet<State, C>(HashMap<State, Vec<C>>);

impl<State: Eq + Hash, C: Cost> StepSet<State, C> {
    pub(super) fn new(steps: impl IntoIterator<Item = (State, C)>) -> Self {
        let mut costs = HashMap::<_, Vec<_>>::new();
        steps.into_iter().for_each(|(state, cost)| costs.entry(state).or_default().push(cost));
        Self(costs)
    }

    /// Whether there is a step to `state` of this cost, but for rounding.
    pub(super) fn contains(&self, state: &State, cost: C) -> bool {
        self.any(state, |&own| own == cost || !differ(own.as_f64(), cost.as_f64(), 0.0, C::EPSILON))
    }

    pub(super) fn contains_exactly(&self, state: &State, cost: C) -> bool {
        self.any(state, |&own| own == cost)
    }

    fn any(&self, state: &State, is_same: impl Fn(&C) -> bool + Copy) -> bool {
        // A faulty `Hash` is reported elsewhere, and must not pass for a missing step here.
        self.0.get(state).is_some_and(|costs| costs.iter().any(is_same))
            || self.0.iter().any(|(other, costs)| other == state && costs.iter().any(is_same))
    }
}
