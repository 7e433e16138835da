//! Keeps the clock and the cancel flag out of the inner loops.

use super::{Budget, Cancel, Instant, StopReason, pulse};

/// Watches a budget's time limit and cancel flag, cheaply enough to be asked before every step.
///
/// It looks at them only when the [pulse] has changed. Each thread of a run takes its own copy.
#[derive(Clone, Debug)]
pub(crate) struct Meter<'a> {
    /// The pulse at which the run was last cleared to go on.
    cleared: usize,
    deadline: Option<Instant>,
    cancel: Option<&'a Cancel>,
}

impl<'a> Meter<'a> {
    /// Starts the budget's clock.
    #[inline]
    pub(crate) fn start<Limits>(budget: &'a Budget<Limits>) -> Self {
        let now = budget.time.map(|_| Instant::now());
        let deadline = now.zip(budget.time).and_then(|(now, time)| now.checked_add(time));
        let mut meter = Self::until(deadline, budget.cancel.as_ref());
        // A failure leaves the meter due, so the first check repeats it.
        let _ = meter.check_at(now);
        meter
    }

    /// A meter that is due, and stops a run at `deadline` or once `cancel` is raised.
    #[inline]
    pub(crate) fn until(deadline: Option<Instant>, cancel: Option<&'a Cancel>) -> Self {
        Self { cleared: pulse::peek().wrapping_sub(1), deadline, cancel }
    }

    /// A meter that never stops a run.
    #[inline]
    pub(crate) fn unlimited() -> Self {
        Self { cleared: pulse::peek(), deadline: None, cancel: None }
    }

    /// Whether the run may go on. Once it may not, it never may again.
    #[inline]
    pub(crate) fn check(&mut self) -> Result<(), StopReason> {
        if self.is_due() { self.poll_now() } else { Ok(()) }
    }

    /// Whether [`check`](Self::check) has anything to look at. If not, it would succeed.
    #[inline]
    pub(crate) fn is_due(&self) -> bool {
        pulse::peek() != self.cleared
    }

    /// Whether only reading the clock at every step can show that time is up, for want of threads.
    #[inline]
    pub(crate) fn must_poll(&self) -> bool {
        self.deadline.is_some() && !pulse::has_ticker()
    }

    #[cold]
    #[inline(never)]
    fn poll_now(&mut self) -> Result<(), StopReason> {
        self.check_at(self.deadline.map(|_| Instant::now()))
    }

    /// As [`check`](Self::check), whether due or not. `now` is needed only if there is a deadline.
    #[inline]
    pub(crate) fn check_at(&mut self, now: Option<Instant>) -> Result<(), StopReason> {
        let pulse = pulse::read();
        self.cleared = pulse.wrapping_sub(1);
        if self.cancel.is_some_and(Cancel::is_cancelled) {
            return Err(StopReason::Cancelled);
        }
        if self.deadline.is_some() && now >= self.deadline {
            return Err(StopReason::Time);
        }
        if self.deadline.is_none() || pulse::request_tick() {
            self.cleared = pulse;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_raised_flag_fails_the_next_check_and_all_after_it() {
        let flag = Cancel::new();
        let budget = Budget::<()>::new().cancel_on(&flag);
        let mut meter = Meter::start(&budget);
        assert_eq!(meter.check(), Ok(()));
        flag.cancel();
        assert!(meter.is_due());
        assert_eq!([meter.check(), meter.check()], [Err(StopReason::Cancelled); 2]);
        assert_eq!(Meter::start(&budget).check(), Err(StopReason::Cancelled));
        assert_eq!(Meter::unlimited().check(), Ok(()));
    }

    #[test]
    fn no_time_fails_the_first_check() {
        let budget = Budget::<()>::new().time(Duration::ZERO);
        assert_eq!(Meter::start(&budget).check(), Err(StopReason::Time));
        assert_eq!(Meter::start(&budget.time(Duration::MAX)).check(), Ok(()));
    }

    /// The pauses let the ticker park, so that it has to be woken again.
    #[test]
    fn time_runs_out_and_never_early() {
        let limit = Duration::from_millis(3);
        let budget = Budget::<()>::new().time(limit);
        for _ in 0..5 {
            let began = Instant::now();
            let mut meter = Meter::start(&budget);
            while meter.check().is_ok() {}
            assert!(began.elapsed() >= limit);
            assert_eq!(meter.check(), Err(StopReason::Time));
            std::thread::sleep(limit);
        }
    }
}
