//! What the cells of a grid cost to enter.

use std::collections::BTreeMap;

use super::bits::{Index, set_bits};

/// A cost for each index. A wall keeps its cost, for when it is opened again.
#[derive(Clone)]
pub(super) struct Terrain {
    costs: Vec<u16>,
    /// How many open cells have each cost. The estimates need the least, however the cells change.
    open_cells: BTreeMap<u16, u64>,
}

impl Terrain {
    /// Takes a cost for each index of the grid whose open cells are `words`.
    pub(super) fn new(costs: Vec<u16>, words: &[u64]) -> Self {
        let mut counts = vec![0; costs.iter().copied().max().map_or(0, usize::from) + 1];
        for (costs, &open) in costs.chunks(64).zip(words) {
            set_bits(open).for_each(|bit| counts[usize::from(costs[bit as usize])] += 1);
        }
        let open_cells = (0..=u16::MAX).zip(counts).filter(|&(_, count)| count > 0).collect();
        Self { costs, open_cells }
    }

    #[inline]
    pub(super) fn costs(&self) -> &[u16] {
        &self.costs
    }

    /// The least and the greatest cost of an open cell.
    pub(super) fn range(&self) -> (u16, u16) {
        let mut costs = self.open_cells.keys().copied();
        let least = costs.next().unwrap_or(1);
        (least, costs.next_back().unwrap_or(least))
    }

    pub(super) fn set_cost(&mut self, index: Index, cost: u16, is_open: bool) {
        if is_open {
            self.count_change(index, false);
        }
        self.costs[index as usize] = cost;
        if is_open {
            self.count_change(index, true);
        }
    }

    /// Takes note that a wall has opened, or that an open cell has closed.
    pub(super) fn count_change(&mut self, index: Index, has_opened: bool) {
        let cost = self.costs[index as usize];
        let count = self.open_cells.entry(cost).or_default();
        *count = if has_opened { *count + 1 } else { *count - 1 };
        if *count == 0 {
            self.open_cells.remove(&cost);
        }
    }
}
