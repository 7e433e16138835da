//! Ruin and recreate, as a problem for any engine.

use std::fmt;
use std::mem;
use std::sync::Arc;

use rand::RngExt;

use super::problem::{LocalSearchProblem, Trial};
use super::score::{Score, Sense};
use crate::Rng;

/// Each use of an operator fades its record by this much, so about its last thousand uses count.
const FADING: f64 = 1.0 / 1024.0;

/// The share of choices that are made evenly, so that an operator can come back into favour.
const EXPLORATION: f64 = 0.2;

/// A problem whose step is to take part of a state away and build it again: also known as large
/// neighbourhood search. Wrap it in [`Rebuild`] to search it.
///
/// It suits tight constraints, under which few small moves are feasible. The `vehicle_routing` example
/// is a full one.
///
/// ```
/// use searchwright::local::{Rebuild, RuinAndRecreate};
/// use searchwright::rand::RngExt;
/// use searchwright::{Budget, Rng, optimize};
///
/// /// Share jobs of these lengths among three machines, so as to finish soonest.
/// struct Jobs(Vec<u32>);
///
/// impl RuinAndRecreate for Jobs {
///     type State = [Vec<u32>; 3];
///     type Score = u32;
///     type Scratch = Vec<u32>; // the jobs taken out
///
///     fn initial(&self, _: &mut Rng) -> Self::State { [self.0.clone(), vec![], vec![]] }
///     fn ruin(&self, _: usize, machines: &mut Self::State, out: &mut Vec<u32>, rng: &mut Rng) {
///         for jobs in machines {
///             out.extend(jobs.extract_if(.., |_| rng.random_bool(0.4)));
///         }
///     }
///     fn recreate(&self, _: usize, machines: &mut Self::State, out: &mut Vec<u32>, _: &mut Rng) {
///         for job in out.drain(..) {
///             machines.iter_mut().min_by_key(|jobs| jobs.iter().sum::<u32>()).unwrap().push(job);
///         }
///     }
///     fn score(&self, machines: &Self::State) -> Option<u32> {
///         machines.iter().map(|jobs| jobs.iter().sum()).max()
///     }
/// }
///
/// let jobs = Rebuild(Jobs(vec![5, 5, 4, 4, 3, 3, 3]));
/// assert_eq!(optimize(&jobs, &Budget::new().evaluations(1_000), 0)?.score(), 9);
/// # Ok::<(), searchwright::LocalSearchError>(())
/// ```
pub trait RuinAndRecreate {
    /// A whole solution. It is copied for each step, with `clone_from`.
    type State: Clone;

    /// How good a state is.
    type Score: Score;

    /// Carries what [`ruin`](Self::ruin) has taken away to [`recreate`](Self::recreate), and holds any
    /// buffers. Each chain has its own.
    type Scratch: Default;

    /// How many ways there are to ruin a state. Zero counts as one.
    fn ruin_operators(&self) -> usize {
        1
    }

    /// How many ways there are to recreate one. Zero counts as one.
    fn recreate_operators(&self) -> usize {
        1
    }

    /// Whether low scores (the default) or high ones are better.
    fn sense(&self) -> Sense {
        Sense::Minimize
    }

    /// A whole state to start from.
    fn initial(&self, rng: &mut Rng) -> Self::State;

    /// Takes part of `state` away, in the way that has this number, from 0.
    fn ruin(
        &self,
        operator: usize,
        state: &mut Self::State,
        scratch: &mut Self::Scratch,
        rng: &mut Rng,
    );

    /// Makes a ruined `state` whole again, in the way that has this number, from 0.
    fn recreate(
        &self,
        operator: usize,
        state: &mut Self::State,
        scratch: &mut Self::Scratch,
        rng: &mut Rng,
    );

    /// The score of a recreated state, or `None` if it is infeasible.
    fn score(&self, state: &Self::State) -> Option<Self::Score>;
}

/// Makes a [`RuinAndRecreate`] problem a [`LocalSearchProblem`], whose random move ruins and recreates
/// a copy of the current state.
///
/// Operators are chosen by their recent success, which is how often their results were accepted and
/// changed the score, with improvements counting double. Each is still tried now and then. A chain may
/// hold up to 256 earlier states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rebuild<P>(pub P);

/// The working memory of one chain of [`Rebuild`].
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Workshop<State, Scratch> {
    scratch: Scratch,
    /// The latest candidate. Once the engine has let go of it, its memory serves for the next.
    #[cfg_attr(feature = "serde", serde(skip, default = "Option::default"))]
    candidate: Option<Arc<State>>,
    ruins: Operators,
    recreates: Operators,
    /// What accepting the move scored last would earn its operators.
    reward: f64,
}

/// A move of [`Rebuild`]: the state to go to.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rebuilt<State> {
    state: Arc<State>,
    /// The operators that ruined and recreated it.
    operators: [usize; 2],
}

impl<State> Clone for Rebuilt<State> {
    fn clone(&self) -> Self {
        Self { state: Arc::clone(&self.state), operators: self.operators }
    }
}

impl<P: RuinAndRecreate> LocalSearchProblem for Rebuild<P> {
    type State = P::State;
    type Move = Rebuilt<P::State>;
    type Score = P::Score;
    type Scratch = Workshop<P::State, P::Scratch>;

    fn sense(&self) -> Sense {
        self.0.sense()
    }

    fn initial(&self, rng: &mut Rng) -> P::State {
        self.0.initial(rng)
    }

    fn random_move(
        &self,
        state: &P::State,
        shop: &mut Self::Scratch,
        rng: &mut Rng,
    ) -> Option<Self::Move> {
        match shop.candidate.as_mut().and_then(Arc::get_mut) {
            Some(copy) => copy.clone_from(state),
            None => shop.candidate = Some(Arc::new(state.clone())),
        }
        let copy = Arc::make_mut(shop.candidate.as_mut()?);
        let ruin = shop.ruins.choose(self.0.ruin_operators(), rng);
        let recreate = shop.recreates.choose(self.0.recreate_operators(), rng);
        self.0.ruin(ruin, copy, &mut shop.scratch, rng);
        self.0.recreate(recreate, copy, &mut shop.scratch, rng);
        Some(Rebuilt { state: shop.candidate.clone()?, operators: [ruin, recreate] })
    }

    fn apply(&self, state: &mut P::State, change: &Self::Move) -> Self::Move {
        let old = mem::replace(state, P::State::clone(&change.state));
        Rebuilt { state: Arc::new(old), operators: change.operators }
    }

    fn score(&self, state: &P::State, _: &mut Self::Scratch) -> Option<P::Score> {
        self.0.score(state)
    }

    fn score_move(
        &self,
        _: &mut P::State,
        change: &Self::Move,
        trial: Trial<'_, P::Score>,
        shop: &mut Self::Scratch,
    ) -> Option<P::Score> {
        let (score, current) = (self.0.score(&change.state)?, trial.current());
        shop.reward = f64::from(score != current) + f64::from(self.sense().prefers(score, current));
        Some(score)
    }

    fn accepted(&self, _: &P::State, change: &Self::Move, shop: &mut Self::Scratch) {
        shop.ruins.reward(change.operators[0], shop.reward);
        shop.recreates.reward(change.operators[1], shop.reward);
    }
}

impl<State, Scratch: Default> Default for Workshop<State, Scratch> {
    fn default() -> Self {
        let (ruins, recreates, scratch) = Default::default();
        Self { scratch, candidate: None, ruins, recreates, reward: 0.0 }
    }
}

impl<State, Scratch> fmt::Debug for Workshop<State, Scratch> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workshop")
            .field("ruins", &self.ruins.0)
            .field("recreates", &self.recreates.0)
            .finish_non_exhaustive()
    }
}

/// Each operator's mean reward of late.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Operators(Vec<f64>);

impl Operators {
    /// One of `count` operators, drawn by its record.
    fn choose(&mut self, count: usize, rng: &mut Rng) -> usize {
        if count <= 1 {
            return 0;
        }
        self.0.resize(count, 0.0);
        let total: f64 = self.0.iter().sum();
        let mut left = total * rng.random::<f64>();
        let by_record = self.0.iter().position(|mean| {
            left -= mean;
            left < 0.0
        });
        let chosen = by_record.filter(|_| !rng.random_bool(EXPLORATION));
        let chosen = chosen.unwrap_or_else(|| rng.random_range(0..count));
        self.0[chosen] *= 1.0 - FADING;
        chosen
    }

    fn reward(&mut self, operator: usize, reward: f64) {
        if let Some(mean) = self.0.get_mut(operator) {
            *mean += FADING * reward;
        }
    }
}
