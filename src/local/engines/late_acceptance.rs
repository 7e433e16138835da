//! Late acceptance hill climbing.

use crate::local::context::Context;
use crate::local::driver::solve;
use crate::local::engine::{Engine, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::report::Report;
use crate::local::score::Score;

const LONGEST_HISTORY: usize = 1 << 22;

/// Each automatic history is this many times as long as the last, while the run has room for that.
const GROWTH: f64 = 4.0;

/// The last history is sized to settle in this share of what is left, in case it takes longer.
const MARGIN: f64 = 0.8;

/// A descent has settled once the score has stood still for this share of its length, and this long.
const SETTLED: (u64, u64) = (32, 256);

/// Late acceptance: makes a random move if the result is no worse than the current state, or better
/// than the state that was current a fixed number of evaluations ago.
///
/// The longer that history, the slower and the deeper the descent. Once one has settled, a few random
/// moves shake the state loose, and the next begins.
///
/// - **Finds** states nearly as good as annealing does. It only ever compares scores, so their scale
///   and their spacing do not matter.
/// - **Ends**, if the budget sets no length, after 1,000,000 evaluations.
/// - **Needs** a quick [`random_move`](LocalSearchProblem::random_move) to be quick.
/// - **Takes** memory for two states and the history of scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct LateAcceptance {
    history: Option<usize>,
}

impl LateAcceptance {
    /// Late acceptance that fits its history to the budget of each run: it times short histories, and
    /// then takes one that fills what is left.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the length of the history, from 1 to 2²².
    pub fn history(mut self, evaluations: usize) -> Self {
        self.history = Some(evaluations);
        self
    }
}

/// Runs late acceptance for 1,000,000 evaluations. See [`LateAcceptance`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// let report = searchwright::late_acceptance(&Sort(6), 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn late_acceptance<P: LocalSearchProblem>(
    problem: &P,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    solve(problem, LateAcceptance::new(), seed)
}

/// The memory of [`LateAcceptance`].
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct History<S> {
    scores: Vec<S>,
    /// The place of the oldest.
    place: usize,
    start: S,
    /// The random moves still to make before the descent.
    shakes: usize,
    /// The total of evaluations and the share of the run at which this descent began.
    began: (u64, f64),
    /// The total of evaluations at which the score last changed.
    changed_at: u64,
}

impl<P: LocalSearchProblem> Engine<P> for LateAcceptance {
    type Memory = History<P::Score>;

    fn begin(&self, run: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        let (length, start) = (self.history.unwrap_or(1), run.score());
        let is_valid = (1..=LONGEST_HISTORY).contains(&length);
        LocalSearchError::require(is_valid, "the history", length as f64, "from 1 to 4194304")?;
        let scores = vec![start; length];
        Ok(History { scores, place: 0, start, shakes: 0, began: (0, 0.0), changed_at: 0 })
    }

    #[inline]
    fn advance(
        &self,
        history: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        let sense = run.sense();
        while let Some(change) = run.random_move() {
            if history.shakes > 0 {
                history.shake(&change, run);
                continue;
            }
            let (current, late) = (run.score(), &mut history.scores[history.place]);
            let bar = if sense.prefers(current, *late) { *late } else { current };
            if let Some(score) = run.score_move(&change, bar.as_f64())
                && (!sense.prefers(current, score) || sense.prefers(score, *late))
            {
                run.accept(&change, score);
                if run.improves(current, score) {
                    run.excuse_stall();
                }
                if !run.ties(score, current) {
                    history.changed_at = run.stats().evaluations;
                }
            }
            if sense.prefers(run.score(), *late) {
                *late = run.score();
            }
            history.place += 1;
            if history.place == history.scores.len() {
                history.place = 0;
                history.begin_again_if_settled(self.history, run);
            }
        }
        Ok(Progress::Paused)
    }
}

impl<S: Score> History<S> {
    #[inline]
    fn begin_again_if_settled<P>(&mut self, fixed: Option<usize>, run: &impl Context<P>)
    where
        P: LocalSearchProblem<Score = S>,
    {
        let (now, length) = (run.stats().evaluations, self.scores.len());
        let patience = ((now - self.began.0) / SETTLED.0).max(SETTLED.1).max(length as u64);
        if now - self.changed_at < patience {
            return;
        }
        // The time to settle is about proportional to the length.
        let share = run.share_done();
        let room = MARGIN * (1.0 - share) / (share - self.began.1).max(f64::MIN_POSITIVE);
        let growth = if room > GROWTH * GROWTH { GROWTH } else { room };
        let fitted = ((length as f64 * growth) as usize).clamp(1, LONGEST_HISTORY);
        self.scores.resize(fixed.unwrap_or(fitted), self.start);
        self.shakes = self.scores.len().isqrt();
        (self.began, self.changed_at) = ((now, share), now);
    }

    /// Makes a random move. The last one sets the history, to the worse of its score and the start's.
    #[cold]
    fn shake<P: LocalSearchProblem<Score = S>>(
        &mut self,
        change: &P::Move,
        run: &mut impl Context<P>,
    ) {
        if let Some(score) = run.score_move(change, run.sense().worst()) {
            run.accept(change, score);
        }
        self.shakes -= 1;
        if self.shakes == 0 {
            let is_better = run.sense().prefers(run.score(), self.start);
            self.scores.fill(if is_better { self.start } else { run.score() });
        }
    }
}
