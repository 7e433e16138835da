//! Hill climbing.

use crate::StopReason;
use crate::local::context::Context;
use crate::local::driver::solve;
use crate::local::engine::{DEFAULT_EVALUATIONS, Engine, Length, Progress};
use crate::local::error::LocalSearchError;
use crate::local::problem::LocalSearchProblem;
use crate::local::report::Report;
use crate::local::scan::{BestMove, Scan, Scanned};

/// Hill climbing: makes improving moves until there are none.
///
/// - **Finds** a local optimum: a state that no listed move improves.
/// - **Ties:** drawn at random.
/// - **Ends** there, with [`StopReason::LocalOptimum`]. A score that can improve for ever needs a budget.
/// - **Takes** memory for two states and the moves from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct HillClimb {
    takes_first: bool,
    sideways: u64,
    sample: Option<u64>,
    restarts: bool,
}

impl HillClimb {
    /// Scores every move and makes the best.
    pub fn steepest() -> Self {
        Self::default()
    }

    /// Makes the first improving move that it meets, and carries on down the list from there. This
    /// takes far fewer evaluations where there are many moves.
    pub fn first_improvement() -> Self {
        Self { takes_first: true, ..Self::default() }
    }

    /// Where no move improves, makes up to this many in a row that score the same. The default is none.
    pub fn sideways(mut self, limit: u64) -> Self {
        self.sideways = limit;
        self
    }

    /// Looks at this many random moves from each state, and not at all its moves.
    pub fn sample(mut self, moves: u64) -> Self {
        self.sample = Some(moves);
        self
    }

    /// Climbs again from a new initial state after each local optimum, until the budget is spent or, if
    /// that sets no length, for 1,000,000 evaluations.
    pub fn until_spent(mut self) -> Self {
        self.restarts = true;
        self
    }
}

/// Makes the best move until none improves. See [`HillClimb`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// let report = searchwright::hill_climb(&Sort(6), 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn hill_climb<P: LocalSearchProblem>(
    problem: &P,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    solve(problem, HillClimb::steepest(), seed)
}

/// The memory of [`HillClimb`].
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Climb<M, S> {
    scan: Scan<M>,
    best_move: BestMove<M, S>,
    /// Sideways moves since the last improvement.
    sideways: u64,
    needs_restart: bool,
}

impl<P: LocalSearchProblem> Engine<P> for HillClimb {
    type Memory = Climb<P::Move, P::Score>;

    fn begin(&self, _: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        let scan = Scan::new(self.sample)?;
        Ok(Climb { scan, best_move: BestMove::default(), sideways: 0, needs_restart: false })
    }

    fn length(&self) -> Length {
        if self.restarts { Length::Default(DEFAULT_EVALUATIONS) } else { Length::UntilEnded }
    }

    #[inline(always)]
    fn advance(
        &self,
        Climb { scan, best_move, sideways, needs_restart }: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        loop {
            while *needs_restart && run.may_evaluate() {
                if let Some((state, score)) = run.draw_state() {
                    run.jump_to(state, score);
                    (*needs_restart, *sideways) = (false, 0);
                }
            }
            let bar = best_move.score().unwrap_or(run.score());
            match scan.next(run, Some(bar)) {
                Scanned::Paused => return Ok(Progress::Paused),
                Scanned::Move(change, score)
                    if self.takes_first && run.improves(score, run.score()) =>
                {
                    run.accept(&change, score);
                    *sideways = 0;
                    best_move.take();
                    scan.carry_on();
                }
                Scanned::Move(change, score) => {
                    run.keep_if_best(&change, score);
                    best_move.offer(change, score, run.rng());
                }
                Scanned::Finished => {
                    match best_move.take() {
                        Some((change, score)) if run.improves(score, run.score()) => {
                            *sideways = 0;
                            run.accept_earlier(&change, score);
                        }
                        Some((change, score)) if *sideways < self.sideways => {
                            *sideways += 1;
                            run.accept_earlier(&change, score);
                        }
                        _ if self.restarts => *needs_restart = true,
                        _ if scan.seen() == 0 => return Ok(Progress::Ended(StopReason::NoMoves)),
                        _ => return Ok(Progress::Ended(StopReason::LocalOptimum)),
                    }
                    scan.rewind();
                }
            }
        }
    }
}
