//! Local beam search.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};

use priority_queue::PriorityQueue;
use rand::Rng as _;

use crate::StopReason;
use crate::local::context::Context;
use crate::local::driver::solve;
use crate::local::engine::{Engine, Length, Progress};
use crate::local::error::{LocalSearchError, require_some};
use crate::local::problem::LocalSearchProblem;
use crate::local::report::Report;
use crate::local::scan::{Scan, Scanned};
use crate::local::score::{Score, Sense};
use crate::search::parts::StateHasher;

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

/// The memory of [`Beam`]: the generation being expanded and the one being chosen.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Generations<State: Eq + Hash, M, S: Score> {
    /// The members still to expand; the best is last.
    parents: Vec<(State, S)>,
    /// The worst is on top.
    children: PriorityQueue<Hashed<State>, Rank<S>, StateHasher>,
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

impl<P: LocalSearchProblem<State: Eq + Hash>> Engine<P> for Beam {
    type Memory = Generations<P::State, P::Move, P::Score>;

    fn begin(&self, run: &impl Context<P>) -> Result<Self::Memory, LocalSearchError> {
        require_some("the beam's width", self.width as u64)?;
        require_some("the beam's patience", self.patience)?;
        let mut beam = Generations {
            parents: Vec::new(),
            children: PriorityQueue::with_default_hasher(),
            spare: Vec::new(),
            scan: Scan::new(self.sample)?,
            drawn: Some(1),
            improvements: 0,
            idle: 0,
        };
        beam.children
            .push(Hashed::new(run.state().clone()), Rank::new(run.score(), run.sense(), 0));
        Ok(beam)
    }

    fn length(&self) -> Length {
        Length::UntilEnded
    }

    #[inline(always)]
    fn advance(
        &self,
        beam: &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, LocalSearchError> {
        while beam.drawn.is_some() && run.may_evaluate() {
            beam.add_founder(self.width, run);
        }
        loop {
            let is_full = beam.children.len() >= self.width;
            let worst = beam.children.peek().filter(|_| is_full).map(|(_, &rank)| rank);
            match beam.scan.next(run, worst.map(|rank| rank.score)) {
                Scanned::Paused => return Ok(Progress::Paused),
                Scanned::Move(change, score) => {
                    run.keep_if_best(&change, score);
                    let rank = Rank::new(score, run.sense(), run.rng().next_u64());
                    if worst.is_none_or(|worst| rank < worst)
                        && run.peek(&change, |child| beam.admit(child, rank, self.width))
                    {
                        run.count_accepted();
                    }
                }
                Scanned::Finished if !beam.parents.is_empty() => beam.visit_parent(run),
                Scanned::Finished if beam.children.is_empty() => {
                    return Ok(Progress::Ended(StopReason::NoMoves));
                }
                Scanned::Finished => {
                    let has_improved = run.stats().improvements > beam.improvements;
                    beam.idle = if has_improved { 0 } else { beam.idle + 1 };
                    if beam.idle >= self.patience {
                        return Ok(Progress::Ended(StopReason::Stalled));
                    }
                    beam.begin_generation(run);
                }
            }
        }
    }
}

// The methods that take the context are inlined so that it can stay in registers: 15% of a single step.
impl<State: Clone + Eq + Hash, M: Clone, S: Score> Generations<State, M, S> {
    /// Draws another member of the first generation, or begins to expand that if it has enough.
    #[inline(always)]
    fn add_founder<P>(&mut self, width: usize, run: &mut impl Context<P>)
    where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
    {
        // Many more draws than founders show that `initial` has little variety to give.
        let most = width.min(self.children.len().saturating_mul(16));
        self.drawn = self.drawn.filter(|&drawn| drawn < most && !run.is_start_given());
        let Some(drawn) = &mut self.drawn else { return self.begin_generation(run) };
        *drawn += 1;
        if let Some((state, score)) = run.draw_state() {
            self.admit(&state, Rank::new(score, run.sense(), run.rng().next_u64()), width);
            run.jump_to(state, score);
        }
    }

    /// Adds a copy of `child` to the next generation, in place of the worst if that is full, unless it
    /// is there already. Returns whether it did.
    fn admit(&mut self, child: &State, rank: Rank<S>, width: usize) -> bool {
        let copy = Hashed::new(match self.spare.pop() {
            Some(mut copy) => {
                copy.clone_from(child);
                copy
            }
            None => child.clone(),
        });
        if self.children.contains(&copy) {
            self.spare.push(copy.state);
            return false;
        }
        if self.children.len() >= width {
            self.spare.extend(self.children.pop().map(|(worst, _)| worst.state));
        }
        self.children.push(copy, rank);
        true
    }

    /// Makes the children the parents, and goes to the best of them.
    #[inline(always)]
    fn begin_generation<P>(&mut self, run: &mut impl Context<P>)
    where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
    {
        self.improvements = run.stats().improvements;
        while let Some((child, rank)) = self.children.pop() {
            self.parents.push((child.state, rank.score));
        }
        self.visit_parent(run);
    }

    /// Makes the best remaining parent the current state.
    #[inline(always)]
    fn visit_parent<P>(&mut self, run: &mut impl Context<P>)
    where
        P: LocalSearchProblem<State = State, Move = M, Score = S>,
    {
        if let Some((state, score)) = self.parents.pop() {
            self.spare.push(run.jump_to(state, score));
            self.scan.rewind();
        }
    }
}

/// A state with its hash, which is then found once for both the lookup and the insertion.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Hashed<State> {
    hash: u64,
    state: State,
}

impl<State: Hash> Hashed<State> {
    fn new(state: State) -> Self {
        Self { hash: StateHasher.hash_one(&state), state }
    }
}

impl<State> Hash for Hashed<State> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

/// A child's place in the beam: the better, the less.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Rank<S> {
    score: S,
    sense: Sense,
    tie_breaker: u64,
}

impl<S> Rank<S> {
    fn new(score: S, sense: Sense, tie_breaker: u64) -> Self {
        Self { score, sense, tie_breaker }
    }
}

impl<S: Score> Ord for Rank<S> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sense.rank(self.score, other.score).then(self.tie_breaker.cmp(&other.tie_breaker))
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
