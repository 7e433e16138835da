//! The engine for someone who does not want to choose, and the one call that runs it.

use super::anneal::Anneal;
use super::cooling::Cooling;
use super::span::Span;
use super::tabu_walk::TabuWalk;
use crate::Budget;
use crate::local::context::Context;
use crate::local::engine::{DEFAULT_EVALUATIONS, Engine, Progress};
use crate::local::error::LocalSearchError;
use crate::local::limits::LocalLimits;
use crate::local::problem::LocalSearchProblem;
use crate::local::replica::Replica;
use crate::local::report::Report;
use crate::local::restarts::Restarts;

/// The evaluations of each method's first trial.
const FIRST_TRIAL: u64 = 16;

/// No round of trials begins after this share of the run, so the last ends before twice that.
const LAST_ROUND_BY: f64 = 0.1;

/// A smaller share of a run is too coarsely measured, by the clock or by a float, to set a turn by.
const SMALLEST_SHARE: f64 = 1.0 / 1024.0;

/// The share of the run that each cooling takes, where several do better than one.
const REPEATED_COOLING: f64 = 0.16;

/// Races annealing against tabu search, and gives most of the run to the winner. [`optimize`] runs it on
/// several chains.
///
/// The methods take turns, each twice as long as its last, for a tenth to a fifth of the run. The
/// one that has then found the best score goes on alone. Annealing does so in one long cooling if its
/// longest so far was its best, and otherwise in several. Tabu search takes part only if the problem
/// names what its moves [touch](LocalSearchProblem::touches).
///
/// - **Finds** about what the better method would, and has a good state whenever it is stopped.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** a quick [`random_move`](LocalSearchProblem::random_move) to be quick.
/// - **Takes** memory for three states and the moves from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Portfolio;

/// The best state that can be found within `budget`, with nothing to choose or tune. It runs chains of
/// [`Portfolio`] on rayon's threads.
///
/// | The budget limits | Chains | The result |
/// | --- | --- | --- |
/// | evaluations, or nothing, which is 1,000,000 of them | 1; 2 from 20,000; 4 from 2,000,000 | is the same for a seed on any machine, unless time or the flag stops it |
/// | stalling, and not time | 2 | likewise |
/// | time, and not evaluations | one for each thread | varies |
/// | nothing, but has a cancel flag | one for each thread | improves until the flag is raised |
///
/// For a start of your own, an observer, checkpoints or another number of chains, give [`Portfolio`] to
/// [`Restarts`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// use searchwright::{Budget, optimize};
///
/// let report = optimize(&Sort(8), &Budget::new().evaluations(50_000), 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5, 6, 7]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn optimize<P>(
    problem: &P,
    budget: &Budget<LocalLimits<P::Score>>,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError>
where
    P: LocalSearchProblem<State: Send, Move: Send, Score: Send, Scratch: Send> + Sync,
{
    let budget = match (budget.sets_length(), budget.cancel_flag()) {
        (true, _) => budget.clone(),
        (false, Some(_)) => budget.clone().evaluations(u64::MAX),
        (false, None) => budget.clone().evaluations(DEFAULT_EVALUATIONS),
    };
    let chains = match (budget.evaluation_limit(), budget.time_limit()) {
        (Some(u64::MAX), _) | (None, Some(_)) => rayon::current_num_threads(),
        (Some(..20_000), _) => 1,
        (Some(..2_000_000), _) | (None, None) => 2,
        (Some(_), _) => 4,
    };
    let mut restarts = Restarts::new(problem, Portfolio, chains).seed(seed);
    let attempts = restarts.run_within(&budget)?.stats().evaluations;
    restarts.into_report().ok_or(LocalSearchError::NoFeasibleState { attempts })
}

/// The memory of [`Portfolio`].
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "P: crate::local::problem::Saveable"))]
pub struct Race<P: LocalSearchProblem> {
    /// Whose turn it is, and for how long; `None` before the first.
    turn: Option<(Method, Span)>,
    /// The share of the run and the count of improvements at which the turn began.
    began: (f64, u64),
    /// The length of the present trials.
    trial: u64,
    /// The length of the trial in which annealing last improved the best score.
    best_trial: u64,
    is_decided: bool,
    cooling: Cooling<P::Score>,
    /// Tabu search, and the state of the method whose turn it is not.
    #[expect(clippy::type_complexity, reason = "the pair needs no name")]
    tabu: Option<(TabuWalk<P::State, P::Move, P::Score>, Replica<P>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Method {
    Anneal,
    Tabu,
}

impl<P: LocalSearchProblem> Engine<P> for Portfolio {
    type Memory = Race<P>;

    fn begin(&self, _: &impl Context<P>) -> Result<Race<P>, LocalSearchError> {
        Ok(Race {
            turn: None,
            began: (0.0, 0),
            trial: FIRST_TRIAL,
            best_trial: 0,
            is_decided: false,
            cooling: Cooling::new(Span::rest(0.0)),
            tabu: None,
        })
    }

    fn advance(
        &self,
        race: &mut Race<P>,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        let Some((method, span)) = race.turn else { return race.start(run) };
        if run.share_done() < race.began.0 {
            (race.trial, race.best_trial, race.is_decided) = (FIRST_TRIAL, 0, false);
            race.give_turn(Method::Anneal, race.trial_span(run), run);
        } else if span.share_done(run) >= 1.0 && run.share_done() < 1.0 {
            race.end_turn(method, run);
        } else if let (Method::Tabu, Some((walk, _))) = (method, &mut race.tabu) {
            span.pause_at(run, 1.0);
            let no_equality = None::<fn(&P::State, &P::State) -> bool>;
            let progress = walk.advance(run, None, |_, _| false, no_equality);
            if progress != Progress::Paused {
                race.give_turn(Method::Anneal, race.trial_span(run), run);
                race.tabu = None;
            } else if !race.is_decided {
                run.excuse_stall();
            }
        } else {
            return Anneal::new().advance(&mut race.cooling, run);
        }
        Ok(Progress::Paused)
    }

    fn temperature(&self, race: &Race<P>) -> Option<f64> {
        matches!(race.turn, Some((Method::Anneal, _))).then(|| race.cooling.temperature())
    }
}

impl<P: LocalSearchProblem> Race<P> {
    /// Looks at one move, to see whether tabu search can take part, and begins the first trial.
    fn start(&mut self, run: &mut impl Context<P>) -> Result<Progress, LocalSearchError> {
        if let Some(change) = run.random_move() {
            if run.problem().touches(run.state(), &change).into_iter().next().is_some() {
                self.tabu = Some((TabuWalk::new(None)?, run.replicate()));
            }
            self.give_turn(Method::Anneal, self.trial_span(run), run);
        }
        Ok(Progress::Paused)
    }

    fn trial_span(&self, run: &impl Context<P>) -> Span {
        Span::Evaluations { first: run.stats().evaluations, length: self.trial }
    }

    /// Notes how a method has done, and decides what comes next.
    fn end_turn(&mut self, method: Method, run: &mut impl Context<P>) {
        let (share, taken) = (run.share_done(), run.share_done() - self.began.0);
        let is_trial = method == Method::Anneal && !self.is_decided;
        if is_trial && run.stats().improvements > self.began.1 {
            self.best_trial = self.trial;
        }
        let tabu_best = self.tabu.as_ref().and_then(|(walk, _)| walk.best);
        let (method, span) = if is_trial && self.tabu.is_some() {
            // Under a time limit, equal shares are fairer: the methods' evaluations differ in cost.
            let fair = Span::Shares { first: share, length: taken };
            (Method::Tabu, if taken > SMALLEST_SHARE { fair } else { self.trial_span(run) })
        } else if !self.is_decided && share < LAST_ROUND_BY {
            self.trial = self.trial.saturating_mul(2);
            (Method::Anneal, self.trial_span(run))
        } else if !self.is_decided && tabu_best.is_some_and(|best| run.ties(best, run.best())) {
            self.is_decided = true;
            (Method::Tabu, Span::rest(share))
        } else {
            let longer_is_better = !self.is_decided && self.best_trial == self.trial;
            let is_last = longer_is_better || 1.0 - share < 1.5 * REPEATED_COOLING;
            self.is_decided = true;
            let repeated = Span::Shares { first: share, length: REPEATED_COOLING };
            (Method::Anneal, if is_last { Span::rest(share) } else { repeated })
        };
        self.give_turn(method, span, run);
    }

    fn give_turn(&mut self, method: Method, span: Span, run: &mut impl Context<P>) {
        if let Some((_, waiting)) = &mut self.tabu
            && self.turn.is_some_and(|(last, _)| last != method)
        {
            run.exchange(waiting);
        }
        self.turn = Some((method, span));
        self.began = (run.share_done(), run.stats().improvements);
        self.cooling = Cooling::new(span);
    }
}

impl<P: LocalSearchProblem> std::fmt::Debug for Race<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Race").field("turn", &self.turn).finish_non_exhaustive()
    }
}
