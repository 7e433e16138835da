//! Local beam search.

use std::cmp::Ordering;
use std::hash::{BuildHasherDefault, Hash};
use std::ops::ControlFlow::{Break, Continue};

use priority_queue::PriorityQueue;
use rand::Rng as _;
use rustc_hash::FxHasher;

use crate::StopReason;
use crate::local::driver::solve;
use crate::local::engine::{Algorithm, Stepped};
use crate::local::error::require_some;
use crate::local::scan::Scan;
use crate::local::walk::Run;
use crate::local::{LocalSearchError, LocalSearchProblem, Observer, Report, Score, Sense};

/// Local beam search: keeps `width` states, and replaces them with the best `width` different states
/// that are one move from any of them.
///
/// The first generation is drawn from [`initial`](LocalSearchProblem::initial), unless a start is given.
///
/// - **Finds** a state that no listed move improves, often a better one than hill climbing does.
/// - **Ties:** drawn at random.
/// - **Ends** with [`StopReason::Stalled`] after 20 generations in a row that do not improve the best
///   score. A score that can improve for ever needs a budget.
/// - **Needs** `State: Eq + Hash`.
/// - **Takes** memory for twice `width` states, and copies each state that enters the beam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Beam {
    width: usize,
    patience: u64,
    sample: Option<u64>,
}

impl Beam {
    /// A beam of this width. If that is zero, the search returns [`LocalSearchError::InvalidSetting`].
    pub fn new(width: usize) -> Self {
        Self { width, patience: 20, sample: None }
    }

    /// Ends after this many generations in a row that do not improve the best score. With `u64::MAX`,
    /// only the budget ends the search.
    pub fn patience(mut self, generations: u64) -> Self {
        self.patience = generations;
        self
    }

    /// Looks at this many random moves from each state, and not at all its moves.
    pub fn sample(mut self, moves: u64) -> Self {
        self.sample = Some(moves);
        self
    }
}

/// Improves `width` different states together, until they stop improving. See [`Beam`].
///
/// # Errors
///
/// See [`LocalSearchError`].
///
/// # Example
///
/// ```
#[doc = include_str!("../doc_problem.txt")]
/// let report = searchwright::local_beam_search(&Sort(6), 4, 42)?;
/// assert_eq!(report.state(), &[0, 1, 2, 3, 4, 5]);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub fn local_beam_search<P: LocalSearchProblem<State: Eq + Hash>>(
    problem: &P,
    width: usize,
    seed: u64,
) -> Result<Report<P::State, P::Score>, LocalSearchError> {
    solve(problem, Beam::new(width), seed)
}

/// The generation being expanded and the one being chosen.
#[derive(Debug)]
pub struct Generations<State, M, S> {
    /// The members still to expand; the best is last.
    parents: Vec<(State, S)>,
    /// The worst is on top.
    children: PriorityQueue<State, Rank<S>, BuildHasherDefault<FxHasher>>,
    /// States that have left the beam, kept for their memory.
    spare: Vec<State>,
    scan: Scan<M>,
    /// The initial states drawn; `None` once the first generation is complete.
    drawn: Option<usize>,
    /// The count of improvements when the present generation began.
    improvements: u64,
    /// Generations in a row that brought no improvement.
    idle: u64,
}

impl<P: LocalSearchProblem<State: Eq + Hash>> Algorithm<P> for Beam {
    type Memory = Generations<P::State, P::Move, P::Score>;

    fn begin(&self) -> Result<Self::Memory, LocalSearchError> {
        require_some("the beam's width", self.width as u64)?;
        require_some("the beam's patience", self.patience)?;
        Ok(Generations {
            parents: Vec::new(),
            children: PriorityQueue::with_default_hasher(),
            spare: Vec::new(),
            scan: Scan::new(self.sample)?,
            drawn: Some(1),
            improvements: 0,
            idle: 0,
        })
    }

    fn default_evaluations(&self) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn step<O: Observer<P::State, P::Score>>(
        &self,
        beam: &mut Self::Memory,
        run: &mut Run<'_, P, O>,
    ) -> Stepped {
        if beam.drawn.is_some() && beam.draw_founder(self.width, run)? {
            return Ok(None);
        }
        let change = loop {
            if let Some(change) = beam.scan.next(run) {
                break change;
            }
            if beam.parents.is_empty() {
                let improvements = run.walk.stats.improvements;
                beam.idle = if improvements > beam.improvements { 0 } else { beam.idle + 1 };
                if beam.children.is_empty() {
                    return Ok(Some(StopReason::NoMoves));
                } else if beam.idle >= self.patience {
                    return Ok(Some(StopReason::Stalled));
                }
                beam.promote(improvements);
            }
            beam.visit_parent(run);
        };
        let is_full = beam.children.len() >= self.width;
        let worst = beam.children.peek().filter(|_| is_full).map(|(_, &rank)| rank);
        let (change, score) =
            match beam.scan.contender(run, change, worst.map(|rank| rank.score))? {
                Continue(contender) => contender,
                Break(stop) => return Ok(stop),
            };
        run.notice(&change, score);
        let rank = Rank { score, sense: run.problem.sense(), lot: run.rng().next_u64() };
        if worst.is_none_or(|worst| rank < worst)
            && run.peek(&change, |child| beam.admit(child, rank, self.width))
        {
            run.walk.stats.accepted += 1;
        }
        Ok(None)
    }
}

impl<State: Clone + Eq + Hash, M: Clone, S: Score> Generations<State, M, S> {
    /// Admits the current state to the first generation, and draws another if that needs more. Returns
    /// whether it drew.
    fn draw_founder<P, O>(
        &mut self,
        width: usize,
        run: &mut Run<'_, P, O>,
    ) -> Result<bool, LocalSearchError>
    where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
        O: Observer<State, S>,
    {
        let rank =
            Rank { score: run.score(), sense: run.problem.sense(), lot: run.rng().next_u64() };
        self.admit(run.state(), rank, width);
        // Many more draws than founders show that `initial` has little variety to give.
        let most = width.min(self.children.len().saturating_mul(16));
        self.drawn = self.drawn.filter(|&drawn| drawn < most && !run.is_start_given());
        if let Some(drawn) = &mut self.drawn {
            *drawn += 1;
            run.restart(|_, _| true)?;
        } else {
            self.promote(run.walk.stats.improvements);
            self.visit_parent(run);
        }
        Ok(self.drawn.is_some())
    }

    /// Adds a copy of `child` to the next generation, in place of the worst if that is full, unless it
    /// is there already. Returns whether it did.
    fn admit(&mut self, child: &State, rank: Rank<S>, width: usize) -> bool {
        if self.children.contains(child) {
            return false;
        }
        if self.children.len() >= width {
            self.spare.extend(self.children.pop().map(|(state, _)| state));
        }
        let copy = match self.spare.pop() {
            Some(mut copy) => {
                copy.clone_from(child);
                copy
            }
            None => child.clone(),
        };
        self.children.push(copy, rank);
        true
    }

    /// Makes the children the parents.
    fn promote(&mut self, improvements: u64) {
        self.improvements = improvements;
        while let Some((state, rank)) = self.children.pop() {
            self.parents.push((state, rank.score));
        }
    }

    /// Makes the best remaining parent the current state.
    fn visit_parent<P, O>(&mut self, run: &mut Run<'_, P, O>)
    where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
        O: Observer<State, S>,
    {
        if let Some((mut state, mut score)) = self.parents.pop() {
            run.exchange(&mut state, &mut score);
            self.spare.push(state);
            self.scan.rewind();
        }
    }
}

/// A child's place in the beam: the better, the less.
#[derive(Clone, Copy, Debug)]
struct Rank<S> {
    score: S,
    sense: Sense,
    /// Breaks ties.
    lot: u64,
}

impl<S: Score> Ord for Rank<S> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sense.rank(self.score, other.score).then(self.lot.cmp(&other.lot))
    }
}

impl<S: Score> PartialOrd for Rank<S> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S: Score> PartialEq for Rank<S> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<S: Score> Eq for Rank<S> {}
