//! What an engine sees of a run.

use std::borrow::Cow;

use super::parts::{
    Arrival, Direction, Frontier, Id, Label, LabelCost, Labels, Permit, Step, Trail, Tree, Visit,
};
use super::{Halt, SearchError, SearchProblem, Stats};

/// One run of a search, as its [`Engine`](super::Engine) sees it. The context gives states their ids,
/// expands them, counts, tells the observer and says when to stop.
///
/// Most engines need only [`plant`](Self::plant), [`is_goal`](Self::is_goal) and
/// [`expand`](Self::expand). Those take a `rule`: a function that is given each [`Step`] into a [`Tree`],
/// updates its labels and its frontier, and says what it did. The last few methods are for engines that
/// keep no tree. An engine passes on every error that they return.
pub trait Context<P: SearchProblem> {
    /// Empties `tree`, and offers it each root as a step of no cost.
    fn plant<F: Frontier, G: LabelCost<P::Cost>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        tree: &mut Tree<F, G>,
        rule: impl FnMut(&mut Tree<F, G>, &Step<'_, P::State, P::Cost>) -> Result<Arrival, SearchError>,
    ) -> Result<(), SearchError>;

    /// Whether a state is a goal that [`Search::next_goal`](super::Search::next_goal) has not passed.
    fn is_goal(&mut self, problem: &P, id: Id) -> bool;

    /// Expands `id`, which is the frontier's next state: removes it, marks it as expanded, and offers
    /// the tree each passable step from it, in order. A step back to its parent may be left out.
    ///
    /// If the budget is spent, this halts before it changes anything. If the observer breaks, it halts
    /// with the expansion complete.
    fn expand<F: Frontier, G: LabelCost<P::Cost>>(
        &mut self,
        problem: &P,
        direction: impl Direction<P>,
        id: Id,
        tree: &mut Tree<F, G>,
        rule: impl FnMut(&mut Tree<F, G>, &Step<'_, P::State, P::Cost>) -> Result<Arrival, SearchError>,
    ) -> Result<(), Halt>;

    /// Finishes an expansion that the last run left with [postponed](Arrival::Postponed) steps. An
    /// engine whose rule postpones calls this first in `advance`.
    fn resume<F: Frontier, G: LabelCost<P::Cost>>(
        &mut self,
        problem: &P,
        tree: &mut Tree<F, G>,
        rule: impl FnMut(&mut Tree<F, G>, &Step<'_, P::State, P::Cost>) -> Result<Arrival, SearchError>,
    ) -> Result<(), Halt>;

    /// Call it before each [`expand`](Self::expand) to make an engine parallel. Now and then, if it is
    /// quicker, rayon's threads generate the successors of the frontier's
    /// [upcoming](Frontier::upcoming) states, and their estimates if those are wanted.
    ///
    /// Those states must be no goals, and must be expanded in that order or not at all. The rule is then
    /// offered only the steps that reach an unseen state or give a cheaper path.
    fn share<F: Frontier, G: LabelCost<P::Cost> + Sync>(
        &mut self,
        problem: &P,
        direction: impl Direction<P> + Sync,
        tree: &mut Tree<F, G>,
        wants_estimates: bool,
    ) -> Result<(), Halt>
    where
        P: Sync,
        P::State: Send + Sync;

    /// Notes that no path still to be found costs less than `bound`, for
    /// [`Report::lower_bound`](super::Report::lower_bound). It halts if that is over the limit on cost.
    fn at_least(&mut self, bound: P::Cost) -> Result<(), Halt>;

    /// Call it when a tree that keeps costs has run out of states. It fails if an overflow has hidden a
    /// state from the tree, since "no path" is then unproven.
    fn exhausted(&self, problem: &P, labels: &Labels<P::Cost>) -> Result<(), SearchError>;

    /// The state with this id.
    fn state(&self, id: Id) -> Cow<'_, P::State>;

    /// The id of `state`, which is new if the state is.
    fn intern(&mut self, state: P::State) -> Result<Id, SearchError>;

    /// Forgets every state, so that an engine can start over in the same memory. It must then
    /// [`plant`](Self::plant) its trees again.
    fn forget_states(&mut self);

    /// The work done so far.
    fn stats(&self) -> Stats;

    /// Fills the empty `path` with the states from a root to `id`, by the parents that `label` gives,
    /// and returns its cost.
    fn trace(
        &self,
        problem: &P,
        id: Id,
        label: impl Fn(Id) -> Option<Label<P::Cost>>,
        path: &mut Vec<P::State>,
    ) -> Result<P::Cost, SearchError>;

    /// The cost of a path that takes the cheapest step between each pair of states.
    fn price(&self, problem: &P, path: &[P::State]) -> Result<P::Cost, SearchError>;

    /// Counts a state as discovered, for an engine whose rule only gathers candidates, and answers
    /// [`Arrival::Ignored`]. `estimate` is the heuristic's value there, if it is known.
    fn admit<G: LabelCost<P::Cost>>(
        &mut self,
        labels: &Labels<G>,
        id: Id,
        estimate: Option<P::Cost>,
    );

    /// Raises [`Stats::max_fringe`] to `size`, for an engine that counts its fringe in its own way.
    fn note_fringe(&mut self, size: usize);

    /// Halts if the run's time is up, or it is cancelled. It is cheap enough to call before anything
    /// that may be slow.
    fn check_time(&mut self) -> Result<(), Halt>;

    /// Whether [`check_time`](Self::check_time) might halt.
    fn should_wait(&self) -> bool;

    /// Halts unless the budget allows one more expansion, of a path of this `cost`, by an engine that
    /// holds this many `states`.
    fn check_budget(&mut self, cost: P::Cost, states: usize) -> Result<(), Halt>;

    /// Lends `job` a list of trails. A search begins with one, which is empty.
    fn with_trails<T>(
        &mut self,
        job: impl FnOnce(&mut Self, &mut Vec<Trail<P::State, P::Cost>>) -> T,
    ) -> T;

    /// The trails, as [`with_trails`](Self::with_trails) left them.
    fn trails(&self) -> &[Trail<P::State, P::Cost>];

    /// Counts each of `successors` as discovered and then `state` as expanded, and shows them to the
    /// observer. With no `state`, the successors are starts.
    fn record_expansion<'s>(
        &mut self,
        state: Option<&P::State>,
        successors: impl ExactSizeIterator<Item = &'s Visit<P::State, P::Cost>>,
    ) -> Result<(), Halt>
    where
        P::State: 's;

    /// Leave to expand states on other threads. There is none while an observer is watching, or the search
    /// is too short to be worth it.
    fn permit(&mut self) -> Option<Permit<'_>>;

    /// Adds work that was done under a [`permit`](Self::permit) to the statistics.
    fn record_work(&mut self, work: Stats);

    /// Makes this the path that [`Report::nearest`](super::Report::nearest) gives.
    fn record_nearest(&mut self, path: &[Visit<P::State, P::Cost>]);
}
