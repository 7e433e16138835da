//! A budget, in parts that hardening can share out.

use std::time::Duration;

use super::Hardness;
use crate::local::LocalLimits;
use crate::{Budget, Cancel};

#[derive(Clone, Copy)]
pub(super) struct Allowance<'b> {
    pub(super) evaluations: Option<u64>,
    pub(super) stall: Option<u64>,
    pub(super) target: Option<i64>,
    pub(super) time: Option<Duration>,
    pub(super) cancel: Option<&'b Cancel>,
}

impl<'b> Allowance<'b> {
    pub(super) fn of(budget: &'b Budget<LocalLimits<i64>>) -> Self {
        Self {
            evaluations: budget.evaluation_limit(),
            stall: budget.stall_limit(),
            target: budget.target_score().copied(),
            time: budget.time_limit(),
            cancel: budget.cancel_flag(),
        }
    }

    pub(super) fn budget(self) -> Budget<LocalLimits<Hardness>> {
        let mut budget = self.evaluations.into_iter().fold(Budget::new(), Budget::evaluations);
        budget = self.stall.into_iter().fold(budget, Budget::stall);
        budget = self.target.map(Hardness::from).into_iter().fold(budget, Budget::target);
        budget = self.time.into_iter().fold(budget, Budget::time);
        self.cancel.into_iter().fold(budget, Budget::cancel_on)
    }
}
