//! The chains behind [`Restarts`](super::Restarts): sharing out a budget and gathering the results.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::chain::{Chain, Leg};
use super::error::{require, require_some};
use super::limits::Horizon;
use super::walk::meets;
use super::{Engine, LocalLimits, LocalSearchError, LocalSearchProblem, Observer, Report, Stats};
use crate::run::Meter;
use crate::{Budget, Cancel, StopReason, seeded_rng};

const MOST_CHAINS: usize = 1 << 20;

/// Evaluations of each chain in the first rounds.
const SHORTEST_ROUND: u64 = 64;

/// A round adds one part in this many to the work done, so that threads seldom wait for each other.
const ROUND_GROWTH: u64 = 4;

/// The chains, and what they share.
pub(super) struct Team<P: LocalSearchProblem, E: Engine<P>> {
    pub(super) problem: P,
    pub(super) engine: E,
    pub(super) count: usize,
    pub(super) seed: u64,
    pub(super) starts: Vec<P::State>,
    threads: Option<usize>,
    pool: Option<ThreadPool>,
    members: Vec<Member<P, E>>,
    /// The best of all chains as of the last round.
    pub(super) report: Option<Report<P::State, P::Score>>,
}

pub(super) struct Member<P: LocalSearchProblem, E: Engine<P>> {
    chain: Chain<P, E>,
    leg: Leg<P::Score>,
    /// How the chain's last slice ended.
    stopped: Result<StopReason, LocalSearchError>,
}

impl<P: LocalSearchProblem, E: Engine<P>> Team<P, E> {
    pub(super) fn new(problem: P, engine: E, count: usize) -> Self {
        Self {
            problem,
            engine,
            count,
            seed: 0,
            starts: Vec::new(),
            threads: None,
            pool: None,
            members: Vec::new(),
            report: None,
        }
    }

    pub(super) fn use_threads(&mut self, count: usize) {
        (self.threads, self.pool) = (Some(count), None);
    }

    pub(super) fn reports(&self) -> impl Iterator<Item = &Report<P::State, P::Score>> {
        self.members.iter().filter_map(|member| member.chain.report())
    }

    pub(super) fn best(&self) -> Option<P::Score> {
        self.members[self.leader()?].chain.best()
    }

    pub(super) fn stats(&self) -> Stats {
        let best_at = self.report.as_ref().map_or(0, |report| report.stats.best_at);
        let each = self.members.iter().map(|member| member.chain.stats());
        each.fold(Stats { best_at, ..Stats::default() }, |sum, stats| Stats {
            evaluations: sum.evaluations + stats.evaluations,
            accepted: sum.accepted + stats.accepted,
            improvements: sum.improvements + stats.improvements,
            best_at,
        })
    }

    /// Checks the settings, and makes the pool and the chains if they are not there yet.
    pub(super) fn assemble(&mut self) -> Result<(), LocalSearchError> {
        let is_valid = (1..=MOST_CHAINS).contains(&self.count);
        require(is_valid, "the number of chains", self.count as f64, "from 1 to 1048576")?;
        if let Some(threads) = self.threads {
            require_some("the number of threads", threads as u64)?;
            let threads = threads.min(self.count);
            if threads > 1 && self.pool.is_none() {
                let pool = ThreadPoolBuilder::new().num_threads(threads).build();
                self.pool = Some(pool.map_err(|_| LocalSearchError::Threads(threads))?);
            }
        }
        let mut starts = self.starts.iter().cycle();
        for index in self.members.len()..self.count {
            let chain = Chain::new(seeded_rng(self.seed, index as u64), starts.next().cloned());
            let must_begin = index < self.starts.len().max(1);
            let leg =
                Leg { horizon: Horizon::Total(0), last: 0, stall: None, target: None, must_begin };
            self.members.push(Member { chain, leg, stopped: Ok(StopReason::Evaluations) });
        }
        Ok(())
    }

    /// Gives each chain its share of the limits.
    pub(super) fn plan(
        &mut self,
        limits: &LocalLimits<P::Score>,
        clock: Option<(Instant, Duration)>,
    ) {
        let count = self.count as u64;
        // The odd evaluations go to the chains that earlier budgets left behind.
        let behind = self.stats().evaluations % count;
        for (index, Member { chain, leg, .. }) in (0..).zip(&mut self.members) {
            let place = (index + count - behind) % count;
            let share = |total: u64| total / count + u64::from(place < total % count);
            let own = LocalLimits {
                evaluations: limits.evaluations.map(share),
                stall: limits.stall.map(|stall| stall.div_ceil(count)),
                target: limits.target,
            };
            let done = chain.stats().evaluations;
            leg.horizon = Horizon::new(&own, clock, done, self.engine.default_evaluations());
            leg.target = limits.target;
        }
    }

    /// Sets where each chain stops in the next round.
    pub(super) fn deal_round(&mut self, stall: Option<u64>, first: u64, is_timed: bool) {
        let patience = self.patience(stall, first).div_ceil(self.count as u64).max(1);
        for Member { chain, leg, .. } in &mut self.members {
            let done = chain.stats().evaluations;
            let length = if is_timed { u64::MAX } else { SHORTEST_ROUND.max(done / ROUND_GROWTH) };
            leg.last = done.saturating_add(length.min(patience)).min(leg.horizon.last());
        }
    }

    /// How many more evaluations may pass without improvement, in a run that began at `first`.
    fn patience(&self, stall: Option<u64>, first: u64) -> u64 {
        let Stats { evaluations, best_at, .. } = self.stats();
        stall.map_or(u64::MAX, |stall| stall.saturating_sub(evaluations - best_at.max(first)))
    }

    /// Runs each chain to the end of the round, but for no longer than `slice`.
    pub(super) fn run_slice(
        &mut self,
        slice: Duration,
        clock: Option<(Instant, Duration)>,
        cancel: Option<&Cancel>,
    ) -> Result<(), LocalSearchError>
    where
        P: Sync,
        E: Sync,
        Member<P, E>: Send,
    {
        let (problem, engine) = (&self.problem, &self.engine);
        let advance = |Member { chain, leg, stopped }: &mut Member<P, E>| {
            let left = clock.map_or(slice, |(began, time)| time.saturating_sub(began.elapsed()));
            let budget =
                Budget { limits: (), time: Some(slice.min(left)), cancel: cancel.cloned() };
            *stopped = chain.run(problem, engine, &mut (), leg, Meter::start(&budget));
        };
        let members = &mut self.members;
        let mut in_parallel = || members.par_iter_mut().with_max_len(1).for_each(advance);
        match &self.pool {
            Some(pool) => pool.install(in_parallel),
            None if self.threads.is_none() && self.count > 1 => in_parallel(),
            None => self.members.iter_mut().for_each(advance),
        }
        self.members.iter().try_for_each(|member| member.stopped.map(drop))
    }

    pub(super) fn any_stopped_by(&self, reason: StopReason) -> bool {
        self.members.iter().any(|member| member.stopped == Ok(reason))
    }

    /// The lowest chain with the best score.
    fn leader(&self) -> Option<usize> {
        let scores = self.members.iter().map(|member| member.chain.best());
        let feasible = scores.enumerate().filter_map(|(index, best)| Some((index, best?)));
        feasible.min_by(|a, b| self.problem.sense().rank(a.1, b.1)).map(|(index, _)| index)
    }

    /// Takes the leader's state into the report if it is better, and tells the observer.
    pub(super) fn gather(
        &mut self,
        observer: &mut impl Observer<P::State, P::Score>,
    ) -> Result<(), LocalSearchError> {
        let Some(leader) = self.leader() else { return Ok(()) };
        let mut stats = self.stats();
        stats.best_at = stats.evaluations;
        let chain = &mut self.members[leader].chain;
        let best = chain.write_report(&self.problem, StopReason::Evaluations)?;
        if self
            .report
            .as_ref()
            .is_none_or(|old| self.problem.sense().prefers(best.score, old.score))
        {
            let report = self.report.get_or_insert_with(|| best.clone());
            (report.score, report.stats) = (best.score, stats);
            observer.improved(&best.state, best.score, &stats);
        }
        Ok(())
    }

    /// Why the run stops after this round, if it does.
    pub(super) fn verdict(
        &self,
        limits: &LocalLimits<P::Score>,
        first: u64,
        interruption: Option<StopReason>,
    ) -> Option<StopReason> {
        let leader = &self.members[self.leader().unwrap_or(0)];
        let can_go_on = |member: &Member<P, E>| {
            matches!(member.stopped, Ok(StopReason::Evaluations | StopReason::Time))
                && member.chain.stats().evaluations < member.leg.horizon.last()
        };
        if leader.chain.best().is_some_and(|best| meets(&self.problem, best, limits.target)) {
            Some(StopReason::Target)
        } else if interruption.is_some() {
            interruption
        } else if self.members.iter().any(can_go_on) {
            (self.patience(limits.stall, first) == 0).then_some(StopReason::Stalled)
        } else if self.any_stopped_by(StopReason::Evaluations) {
            Some(StopReason::Evaluations)
        } else {
            leader.stopped.ok()
        }
    }

    /// Writes every chain's report and the overall one.
    pub(super) fn finish(
        &mut self,
        reason: StopReason,
    ) -> Result<&Report<P::State, P::Score>, LocalSearchError> {
        let (sense, stats) = (self.problem.sense(), self.stats());
        for Member { chain, stopped, .. } in &mut self.members {
            let is_paused = matches!(stopped, Ok(StopReason::Evaluations | StopReason::Time));
            if chain.best().is_some() {
                chain.write_report(&self.problem, if is_paused { reason } else { (*stopped)? })?;
            }
        }
        let reports = || self.members.iter().filter_map(|member| member.chain.report());
        let best = reports().min_by(|a, b| sense.rank(a.score, b.score));
        let initial = reports().map(Report::starting_score).min_by(|&a, &b| sense.rank(a, b));
        let (Some(best), Some(starting_score), Some(report)) = (best, initial, &mut self.report)
        else {
            return Err(LocalSearchError::NoFeasibleState { attempts: stats.evaluations });
        };
        report.state.clone_from(&best.state);
        (report.score, report.starting_score) = (best.score, starting_score);
        (report.stop_reason, report.stats) = (reason, stats);
        Ok(report)
    }
}
