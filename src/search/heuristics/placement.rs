//! Chooses where the landmarks stand, by the "avoid" method of Goldberg and Werneck.
//!
//! It grows the tree of cheapest paths from a random root, and finds the branch whose costs the
//! landmarks so far underestimate most. The next landmark stands at the tip of that branch, where it
//! makes the estimates along the branch exact.
//!
//! No path leaves its piece of the space, so every piece gets its own landmarks in the same columns
//! of the table, and the same sweeps serve them all.

use rand::seq::IndexedRandom;

use super::Difference;
use super::network::{Network, Node, Sweep};
use super::pieces::Pieces;
use super::table::{Table, Way};
use super::values::filled;
use crate::search::Indexer;
use crate::{SearchError, seeded_rng};

/// A new tree for every landmark places them little better, and takes half as long again.
const LANDMARKS_PER_TREE: usize = 4;

/// Places `count` landmarks in each piece, and measures their costs. `backward` is `None` if the
/// network is the same both ways.
pub(super) fn place<C: Difference>(
    forward: &Network<C>,
    backward: Option<&Network<C>>,
    count: usize,
) -> Result<Table<C>, SearchError> {
    let pieces = Pieces::new(forward, backward)?;
    let mut table = Table::new(&pieces.labels, count, backward.is_some())?;
    let (mut sweep, mut rng) = (Sweep::new(forward.count())?, seeded_rng(0, 0));
    let mut placed = Vec::new();
    for first in (0..count).step_by(LANDMARKS_PER_TREE) {
        let roots = pieces.cores.iter().filter_map(|core| core.choose(&mut rng).copied()).collect();
        let forest = Forest::grow(forward, &pieces, roots, &mut sweep)?;
        for column in first..count.min(first + LANDMARKS_PER_TREE) {
            let landmarks = forest.worst_tips(&table, &placed)?;
            sweep.run(backward.unwrap_or(forward), &landmarks)?;
            table.fill(column, Way::ToLandmark, &sweep.costs);
            if backward.is_some() {
                sweep.run(forward, &landmarks)?;
                table.fill(column, Way::FromLandmark, &sweep.costs);
            }
            placed.extend(landmarks);
        }
    }
    Ok(table)
}

/// A tree of cheapest paths in the core of each piece.
struct Forest<'p, C> {
    pieces: &'p Pieces,
    /// By piece.
    roots: Vec<Node>,
    /// Each node but the roots, with its parent. Parents come before their children.
    links: Vec<(Node, Node)>,
    /// From the root, by index.
    costs: Vec<Option<C>>,
}

impl<'p, C: Difference> Forest<'p, C> {
    fn grow(
        network: &Network<C>,
        pieces: &'p Pieces,
        roots: Vec<Node>,
        sweep: &mut Sweep<C>,
    ) -> Result<Self, SearchError> {
        sweep.run(network, &roots)?;
        let costs = sweep.costs.clone();
        let mut may_join = pieces.is_in_core.clone();
        roots.iter().for_each(|&root| may_join[root as usize] = false);
        let (mut links, mut waiting) = (Vec::new(), roots.clone());
        while let Some(parent) = waiting.pop() {
            for (node, step) in network.steps(parent) {
                let via_parent = || costs[parent as usize]?.add_rounding_down(step);
                if may_join[node as usize] && via_parent() == costs[node as usize] {
                    may_join[node as usize] = false;
                    links.push((node, parent));
                    waiting.push(node);
                }
            }
        }
        Ok(Self { pieces, roots, links, costs })
    }

    /// For each piece, the tip of the worst branch that has none of the `placed` landmarks.
    fn worst_tips(&self, table: &Table<C>, placed: &[Node]) -> Result<Vec<Node>, SearchError> {
        let mut totals: Vec<f32> = (0..self.costs.len())
            .map(|index| self.shortfall(table, index).unwrap_or(0.0))
            .collect();
        placed.iter().for_each(|&landmark| totals[landmark as usize] = f32::NEG_INFINITY);

        let mut worst_child: Vec<Option<Node>> = filled(totals.len(), None)?;
        let mut worst_branch: Vec<(f32, Node)> =
            self.roots.iter().map(|&root| (0.0, root)).collect();
        for &(node, parent) in self.links.iter().rev() {
            let total = totals[node as usize];
            totals[parent as usize] += total;
            if total > worst_child[parent as usize].map_or(0.0, |other| totals[other as usize]) {
                worst_child[parent as usize] = Some(node);
            }
            let worst = &mut worst_branch[self.pieces.labels[node as usize] as usize];
            if total > worst.0 {
                *worst = (total, node);
            }
        }
        let tip = |&(_, mut node): &(f32, Node)| {
            while let Some(child) = worst_child[node as usize] {
                node = child;
            }
            node
        };
        Ok(worst_branch.iter().map(tip).collect())
    }

    /// How far `table` underestimates the cost from the root to this index.
    fn shortfall(&self, table: &Table<C>, index: usize) -> Option<f32> {
        let cost = self.costs[index]?;
        let root = self.roots[self.pieces.labels[index] as usize];
        let estimate = table.estimate(table.row(root as usize)?, table.row(index)?);
        // An exact estimate counts for a little, so that no branch gets two landmarks while one has none.
        Some((cost.as_f64() - 0.999 * estimate.as_f64()) as f32)
    }
}
