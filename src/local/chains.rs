//! The chains behind [`Restarts`](super::Restarts): sharing out a budget and gathering the results.

use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::chain::{Chain, RunLimits, Stop};
use super::clock::Clock;
use super::engine::Engine;
use super::error::{LocalSearchError, require_some};
use super::limits::LocalLimits;
use super::observer::Observer;
use super::problem::LocalSearchProblem;
use super::report::{Report, Stats};
use super::status::Status;
use crate::{StopReason, seeded_rng};

const MOST_CHAINS: usize = 1 << 20;

/// Evaluations of each chain in the first rounds.
const SHORTEST_ROUND: u64 = 64;

/// A round adds one part in this many to the work done, so that threads seldom wait for each other.
const ROUND_GROWTH: u64 = 4;

/// The chains, and what they share.
pub(super) struct Chains<P: LocalSearchProblem, E: Engine<P>> {
    pub(super) problem: P,
    pub(super) engine: E,
    pub(super) count: usize,
    pub(super) seed: u64,
    pub(super) starts: Vec<P::State>,
    threads: Option<usize>,
    pool: Option<ThreadPool>,
    pub(super) members: Vec<Member<P, E::Memory>>,
    /// The total of evaluations from which a stall is counted, unless the best state is later.
    idle_since: u64,
    /// The best of all chains as of the last round.
    pub(super) report: Option<Report<P::State, P::Score>>,
}

/// A chain and its part in the present run.
pub(super) struct Member<P: LocalSearchProblem, M> {
    pub(super) chain: Chain<P, M>,
    /// Its limits in this round.
    limits: RunLimits<P::Score>,
    /// The total of its evaluations at which its share of the budget is spent.
    last: u64,
    /// How its latest turn ended.
    stopped: Stop,
}

impl<P: LocalSearchProblem, M> Member<P, M> {
    pub(super) fn new(chain: Chain<P, M>) -> Self {
        let limits = RunLimits { first: 0, last: 0, stall: None, target: None, must_begin: false };
        Self { chain, limits, last: 0, stopped: Ok(StopReason::Evaluations) }
    }

    /// Whether only its round or its turn has ended.
    fn is_paused(&self) -> bool {
        matches!(self.stopped, Ok(StopReason::Evaluations | StopReason::Time))
    }
}

impl<P: LocalSearchProblem, E: Engine<P>> Chains<P, E> {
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
            idle_since: 0,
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
        LocalSearchError::require(
            is_valid,
            "the number of chains",
            self.count as f64,
            "from 1 to 1048576",
        )?;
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
            self.members.push(Member::new(chain));
        }
        Ok(())
    }

    /// Gives each chain its share of the limits.
    pub(super) fn plan(&mut self, limits: &LocalLimits<P::Score>, is_timed: bool) {
        let count = self.count as u64;
        self.idle_since = self.stats().evaluations;
        // The odd evaluations go to the chains that earlier budgets left behind.
        let behind = self.idle_since % count;
        for (index, member) in (0..).zip(&mut self.members) {
            let place = (index + count - behind) % count;
            let share = |total: u64| total / count + u64::from(place < total % count);
            let own = LocalLimits {
                evaluations: limits.evaluations.map(share),
                stall: limits.stall.map(|stall| stall.div_ceil(count)),
                target: limits.target,
            };
            let planned = member.chain.plan(&own, is_timed, self.engine.length());
            // Stalling is judged over all chains together.
            member.limits = RunLimits { stall: None, must_begin: index == 0, ..planned };
            member.last = planned.last;
        }
    }

    /// Sets where each chain stops in the next round. One that `is_open` lasts for one turn each.
    pub(super) fn deal_round(&mut self, stall: Option<u64>, is_open: bool) {
        let patience = self.patience(stall).div_ceil(self.count as u64).max(1);
        for Member { chain, limits, last, .. } in &mut self.members {
            let done = chain.stats().evaluations;
            let length = if is_open { u64::MAX } else { SHORTEST_ROUND.max(done / ROUND_GROWTH) };
            (limits.first, limits.last) =
                (done, done.saturating_add(length.min(patience)).min(*last));
        }
    }

    /// How many more evaluations may pass without improvement.
    fn patience(&self, stall: Option<u64>) -> u64 {
        let Stats { evaluations, best_at, .. } = self.stats();
        let idle = evaluations - best_at.max(self.idle_since);
        stall.map_or(u64::MAX, |stall| stall.saturating_sub(idle))
    }

    /// Gives each chain a turn: to the end of the round, but for no longer than `length`.
    pub(super) fn take_turns(
        &mut self,
        clock: Clock<'_>,
        length: Option<Duration>,
    ) -> Result<(), LocalSearchError>
    where
        P: Sync,
        E: Sync,
        Member<P, E::Memory>: Send,
    {
        let (problem, engine) = (&self.problem, &self.engine);
        let advance = |Member { chain, limits, stopped, .. }: &mut Member<P, E::Memory>| {
            *stopped = chain.run(problem, engine, &mut (), limits, clock.turn(length));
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

    /// The leader's status, with the statistics summed and the mean share done.
    pub(super) fn status(&self, elapsed: Duration) -> Status<P::Score> {
        let shares = self.members.iter().map(|member| member.chain.share_done());
        let share_done = shares.sum::<f64>() / self.count as f64;
        let leader = &self.members[self.leader().unwrap_or(0)].chain;
        Status { share_done, stats: self.stats(), ..leader.status(&self.engine, elapsed) }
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

    /// Ends a round: takes the leader's score into the report if it is better, and tells the observer.
    pub(super) fn gather(
        &mut self,
        observer: &mut impl Observer<P::State, P::Score>,
    ) -> Result<(), LocalSearchError> {
        let Some(leader) = self.leader() else { return Ok(()) };
        let mut stats = self.stats();
        stats.best_at = stats.evaluations;
        if self.members.iter().any(|member| member.chain.excused_at() > member.limits.first) {
            self.idle_since = stats.evaluations;
        }
        let chain = &mut self.members[leader].chain;
        chain.verify(&self.problem)?;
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
        interruption: Option<StopReason>,
    ) -> Option<StopReason> {
        let leader = &self.members[self.leader().unwrap_or(0)];
        let can_go_on = |member: &Member<P, E::Memory>| {
            member.is_paused() && member.chain.stats().evaluations < member.last
        };
        if self.any_stopped_by(StopReason::Target) {
            Some(StopReason::Target)
        } else if interruption.is_some() {
            interruption
        } else if self.members.iter().any(can_go_on) {
            (self.patience(limits.stall) == 0).then_some(StopReason::Stalled)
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
        // A run that has been told to stop cannot wait for a full scoring of every chain's best.
        let is_urgent = matches!(reason, StopReason::Time | StopReason::Cancelled);
        for member in self.members.iter_mut().filter(|member| member.chain.best().is_some()) {
            let own_reason = if member.is_paused() { reason } else { member.stopped? };
            if !is_urgent {
                member.chain.verify(&self.problem)?;
            }
            member.chain.write_report(&self.problem, own_reason)?;
        }
        let reports = || self.members.iter().filter_map(|member| member.chain.report());
        let best = match self.leader() {
            Some(leader) if is_urgent => self.members[leader].chain.report(),
            _ => reports().min_by(|a, b| sense.rank(a.score, b.score)),
        };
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
