//! The cost of every state in one byte: its rank among the few different costs that occur.

use super::values::filled;
use crate::search::parts::check_successors;
use crate::search::{Cost, Indexer};
use crate::{SearchError, SearchProblem};

/// The rank of a state that was never reached. Every other rank is less.
const UNREACHED: u8 = u8::MAX;

pub(super) struct Ranks<C> {
    /// By index.
    pub(super) ranks: Vec<u8>,
    /// By rank. The greatest cost fills the ranks that are left over.
    costs: Box<[C; 256]>,
}

impl<C: Cost> Ranks<C> {
    /// Dijkstra's algorithm from the starts, a whole layer of equal cost at a time. Unlike
    /// [`distances`](crate::distances) it keeps no parents and no costs, only the table itself.
    ///
    /// `None` if the costs are too many to rank, or one is invalid or overflows.
    pub(super) fn measure<P: SearchProblem<Cost = C>>(
        problem: &P,
        indexer: &impl Indexer<P::State>,
    ) -> Result<Option<Self>, SearchError> {
        let mut ranks = filled(indexer.count(), UNREACHED)?;
        let (mut costs, mut rank) = (Box::new([C::ZERO; 256]), 0);
        // The dearest layer is first. A state may wait in several, and joins the cheapest.
        let mut layers = vec![(C::ZERO, Vec::from_iter(problem.starts()))];
        while let Some((cost, mut layer)) = layers.pop() {
            let join = |ranks: &mut [u8], state: &P::State| {
                let entry = &mut ranks[indexer.index(state)];
                let is_new = *entry == UNREACHED;
                *entry = rank.min(*entry);
                is_new
            };
            layer.retain(|state| join(&mut ranks, state));
            if layer.is_empty() {
                continue;
            }
            if rank == UNREACHED {
                return Ok(None);
            }
            while let Some(state) = layer.pop() {
                for (next, step) in problem.successors(&state) {
                    if !step.is_valid() {
                        return Ok(None);
                    }
                    if step.is_infinite() || ranks[indexer.index(&next)] != UNREACHED {
                        continue;
                    }
                    let Some(sum) = cost.checked_add(step) else { return Ok(None) };
                    if sum == cost {
                        join(&mut ranks, &next);
                        layer.push(next);
                        continue;
                    }
                    let place = layers.partition_point(|(other, _)| *other > sum);
                    if layers.get(place).is_none_or(|(other, _)| *other != sum) {
                        if layers.len() == costs.len() {
                            return Ok(None);
                        }
                        layers.insert(place, (sum, Vec::new()));
                    }
                    layers[place].1.push(next);
                }
            }
            check_successors(problem)?;
            costs[usize::from(rank)..].fill(cost);
            rank += 1;
        }
        Ok(Some(Self { ranks, costs }))
    }

    #[inline]
    pub(super) fn cost(&self, index: usize) -> C {
        self.costs[usize::from(self.ranks[index])]
    }
}
