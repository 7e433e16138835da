//! Hill climbing.

use std::ops::ControlFlow::{Break, Continue};

use crate::StopReason;
use crate::local::driver::solve;
use crate::local::engine::{Algorithm, DEFAULT_EVALUATIONS, Stepped};
use crate::local::scan::{Choice, Scan};
use crate::local::walk::Run;
use crate::local::{LocalSearchError, LocalSearchProblem, Observer, Report};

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

/// A climb in progress.
#[derive(Debug)]
pub struct Climb<M, S> {
    scan: Scan<M>,
    choice: Choice<M, S>,
    /// Sideways moves since the last improvement.
    sideways: u64,
    is_at_top: bool,
}

impl<P: LocalSearchProblem> Algorithm<P> for HillClimb {
    type Memory = Climb<P::Move, P::Score>;

    fn begin(&self) -> Result<Self::Memory, LocalSearchError> {
        let scan = Scan::new(self.sample)?;
        Ok(Climb { scan, choice: Choice::new(), sideways: 0, is_at_top: false })
    }

    fn default_evaluations(&self) -> u64 {
        if self.restarts { DEFAULT_EVALUATIONS } else { u64::MAX }
    }

    #[inline(always)]
    fn step<O: Observer<P::State, P::Score>>(
        &self,
        Climb { scan, choice, sideways, is_at_top }: &mut Self::Memory,
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        let change = loop {
            if *is_at_top {
                *is_at_top = !run.restart(|_, _| true)?;
                return Ok(None);
            }
            if let Some(change) = scan.next(run) {
                break change;
            }
            match choice.take() {
                Some((change, score)) if run.improves(score, run.score()) => {
                    *sideways = 0;
                    run.make(&change, score);
                }
                Some((change, score)) if *sideways < self.sideways => {
                    *sideways += 1;
                    run.make(&change, score);
                }
                _ if self.restarts => (*is_at_top, *sideways) = (true, 0),
                _ if scan.seen() == 0 => return Ok(Some(StopReason::NoMoves)),
                _ => return Ok(Some(StopReason::LocalOptimum)),
            }
            scan.rewind();
        };
        let bar = choice.score().unwrap_or(run.score());
        match scan.contender(run, change, Some(bar))? {
            Break(stop) => return Ok(stop),
            Continue((change, score)) if self.takes_first && run.improves(score, run.score()) => {
                run.accept(&change, score);
                *sideways = 0;
                choice.take();
                scan.carry_on();
            }
            Continue((change, score)) => {
                run.notice(&change, score);
                choice.offer(change, score, run.rng());
            }
        }
        Ok(None)
    }
}
