//! Estimates from the exact costs in a smaller, abstract problem.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use super::ranks::Ranks;
use super::values::{filled, larger};
use crate::search::parts::StateHasher;
use crate::search::{Cost, Indexer, Reversible};
use crate::{SearchError, SearchProblem, distances};

/// A heuristic made by solving a smaller problem from all of its states, once.
///
/// An abstraction maps each of your states to a *pattern*, by forgetting something: most of a puzzle's
/// tiles, or the smallest discs of a tower. The patterns form a finite problem of their own, which the
/// database searches backwards from its goals. The estimate of a state is then its pattern's cost.
///
/// That is admissible and consistent if every goal maps to a goal, and every step either keeps the
/// pattern or maps to a step that costs no more. [`check::path_problem`](crate::check::path_problem)
/// finds a step that does not. A pattern that reaches no goal gets the greatest cost in the table.
///
/// | With several databases | Is admissible |
/// | --- | --- |
/// | the maximum of their estimates | always |
/// | the sum | if they share out each step's cost, as when each pays only for moving its own tiles |
///
/// # Cost
///
/// Give the abstract problem an [`Indexer`]. The table then takes one byte for each index, if there are
/// at most 255 different costs, and otherwise one cost for each. Without an indexer it is a hash table.
///
/// # Example
///
/// A combination lock whose wheels turn one way, one at a time. Each database sees one wheel.
///
/// ```
/// use searchwright::search::PatternDatabase;
/// use searchwright::{SearchProblem, astar, from_fn};
///
/// type Lock = [u8; 4];
/// let turn = |mut lock: Lock, wheel: usize| {
///     lock[wheel] = (lock[wheel] + 1) % 10;
///     (lock, 1)
/// };
/// let lock = from_fn([3, 1, 4, 1], |&lock| [0, 1, 2, 3].map(|w| turn(lock, w)), |l| *l == [0; 4]);
///
/// let wheel = from_fn(0, |&digit| [((digit + 1) % 10, 1)], |&digit| digit == 0)
///     .with_predecessors([0], |&digit| [((digit + 9) % 10, 1)]);
/// let tables = (0..4)
///     .map(|seen| PatternDatabase::new(&wheel, move |lock: &Lock| lock[seen]))
///     .collect::<Result<Vec<_>, _>>()?;
///
/// let sum = |lock: &Lock| tables.iter().map(|table| table.estimate(lock)).sum::<u32>();
/// let report = astar(&lock.with_heuristic(sum))?;
/// assert_eq!((report.cost(), report.stats().expanded), (Some(31), 31));
/// # Ok::<(), searchwright::SearchError>(())
/// ```
pub struct PatternDatabase<P: SearchProblem, Abstraction> {
    patterns: P,
    abstraction: Abstraction,
    entries: Entries<P::State, P::Cost>,
    /// The low bits of an index that [`compress`](Self::compress) has dropped.
    dropped_bits: u32,
}

enum Entries<Pattern, C> {
    Ranked(Ranks<C>),
    Indexed(Vec<C>),
    Hashed { costs: HashMap<Pattern, C, StateHasher>, greatest: C },
}

impl<P: Reversible, Abstraction> PatternDatabase<P, Abstraction> {
    /// Solves the abstract problem `patterns` from every state that can reach one of its goals.
    /// `abstraction` gives the pattern of one of your states. The problem's start plays no part.
    ///
    /// # Errors
    ///
    /// Those of [`distances`].
    pub fn new<State>(patterns: P, abstraction: Abstraction) -> Result<Self, SearchError>
    where
        Abstraction: Fn(&State) -> P::State,
    {
        let entries = Entries::measure(&Backwards(&patterns))?;
        Ok(Self { patterns, abstraction, entries, dropped_bits: 0 })
    }

    /// The least cost from the pattern of `state` to a goal.
    #[inline]
    pub fn estimate<State>(&self, state: &State) -> P::Cost
    where
        Abstraction: Fn(&State) -> P::State,
    {
        let pattern = (self.abstraction)(state);
        let index =
            || self.patterns.indexer().map_or(0, |all| all.index(&pattern) >> self.dropped_bits);
        match &self.entries {
            Entries::Ranked(ranks) => ranks.cost(index()),
            Entries::Indexed(costs) => costs[index()],
            Entries::Hashed { costs, greatest } => *costs.get(&pattern).unwrap_or(greatest),
        }
    }

    /// Halves the table `bits` times. Patterns whose indices differ only in so many of their lowest
    /// bits then share one entry, which holds the least of their costs.
    ///
    /// Put there what matters to the moves but little to the cost, such as where a puzzle's blank is.
    /// The estimates stay admissible, though they may no longer be consistent. A table without an
    /// indexer stays as it is.
    #[must_use]
    pub fn compress(mut self, bits: u32) -> Self {
        let bits = bits.min(usize::BITS - 1 - self.dropped_bits);
        match &mut self.entries {
            Entries::Ranked(ranks) => ranks.ranks = least_of_runs(&ranks.ranks, 1 << bits),
            Entries::Indexed(costs) => *costs = least_of_runs(costs, 1 << bits),
            Entries::Hashed { .. } => {}
        }
        self.dropped_bits += bits;
        self
    }
}

impl<P: SearchProblem, Abstraction> fmt::Debug for PatternDatabase<P, Abstraction> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").finish_non_exhaustive()
    }
}

impl<Pattern: Clone + Eq + Hash, C: Cost> Entries<Pattern, C> {
    /// The cost from the starts to every state, in the smallest form that holds it.
    fn measure(
        problem: &impl SearchProblem<State = Pattern, Cost = C>,
    ) -> Result<Self, SearchError> {
        let indexer = problem.indexer();
        if let Some(indexer) = &indexer
            && let Some(ranks) = Ranks::measure(problem, indexer)?
        {
            return Ok(Self::Ranked(ranks));
        }
        let search = distances(problem)?;
        let greatest = search.settled().map(|(_, cost)| cost).fold(C::ZERO, larger);
        let Some(indexer) = indexer else {
            return Ok(Self::Hashed { costs: search.settled().collect(), greatest });
        };
        let mut costs = filled(indexer.count(), greatest)?;
        search.settled().for_each(|(pattern, cost)| costs[indexer.index(&pattern)] = cost);
        Ok(Self::Indexed(costs))
    }
}

fn least_of_runs<T: Copy + PartialOrd>(values: &[T], run: usize) -> Vec<T> {
    let smaller = |one, other| if other < one { other } else { one };
    values.chunks(run).filter_map(|run| run.iter().copied().reduce(smaller)).collect()
}

/// A problem turned round: it starts at the goals, and has none.
struct Backwards<'p, P>(&'p P);

impl<P: Reversible> SearchProblem for Backwards<'_, P> {
    type State = P::State;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.goals()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        self.0.predecessors(state)
    }

    #[inline]
    fn has_failed(&self) -> Option<bool> {
        self.0.has_failed()
    }

    #[inline]
    fn indexer(&self) -> Option<impl Indexer<P::State>> {
        self.0.indexer()
    }
}
