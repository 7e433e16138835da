//! The beam of [`Anytime`](super::Anytime), which looks only for paths that beat the best so far.

use super::ceiling::Appraiser;
use crate::search::parts::{Arrival, Id, Step, Tree};
use crate::search::{Cost, SearchError, SearchProblem};

/// Until there is a path, the estimate all but decides which states the beam keeps.
const FIRST_WEIGHT: f64 = 1e6;

/// The tree's frontier is the layer being expanded, the best last.
pub(super) type LayerTree<C> = Tree<Vec<Id>, C>;

/// The states that compete for the next layer.
#[derive(Debug)]
pub(super) struct Candidates<C> {
    /// A state may be here more than once, but only its cheapest entry counts.
    entries: Vec<Candidate<C>>,
    /// What an estimate is multiplied by, for ranking.
    weight: f64,
}

#[derive(Debug)]
struct Candidate<C> {
    rank: f64,
    cost: C,
    id: Id,
}

impl<C> Default for Candidates<C> {
    fn default() -> Self {
        Self { entries: Vec::new(), weight: FIRST_WEIGHT }
    }
}

impl<C: Cost> Candidates<C> {
    /// Empties the list, and scales the estimates up to what the best path shows them to be worth.
    /// Unscaled, they would favour states that are cheap because they have got nowhere.
    pub(super) fn restart(&mut self, best: Option<C>, first_estimate: C) {
        let ratio = |best: C| (best.as_f64() / first_estimate.as_f64()).clamp(1.0, FIRST_WEIGHT);
        self.weight = best.map(ratio).filter(|weight| !weight.is_nan()).unwrap_or(FIRST_WEIGHT);
        self.entries.clear();
    }

    /// The rule for each step: a state becomes a candidate each time that it gets a cheaper path.
    #[inline(always)]
    pub(super) fn offer<P: SearchProblem<Cost = C>>(
        &mut self,
        problem: &P,
        appraiser: &mut Appraiser<C>,
        tree: &mut LayerTree<C>,
        step: &Step<'_, P::State, C>,
    ) -> Result<Arrival, SearchError> {
        appraiser.offer(problem, &mut tree.labels, step, |cost, estimate, _| {
            let rank = cost.as_f64() + self.weight * estimate.as_f64();
            self.entries.try_reserve(1).or(Err(SearchError::OutOfMemory))?;
            self.entries.push(Candidate { rank, cost, id: step.to });
            Ok(())
        })
    }

    /// Makes the best `width` candidates the current layer, and drops the rest.
    pub(super) fn promote(&mut self, width: usize, tree: &mut LayerTree<C>) {
        let labels = &tree.labels;
        self.entries
            .retain(|entry| labels.is_waiting(entry.id) && entry.cost == labels.cost(entry.id));
        let order = |one: &Candidate<C>, other: &Candidate<C>| {
            one.rank.total_cmp(&other.rank).then(one.id.cmp(&other.id))
        };
        if self.entries.len() > width {
            self.entries.select_nth_unstable_by(width, order);
            self.entries.truncate(width);
        }
        self.entries.sort_unstable_by(order);
        tree.frontier.extend(self.entries.drain(..).rev().map(|entry| entry.id));
    }
}
