//! Pockets: parts of a space that hang from the rest by one state, such as dead-end streets.
//!
//! A path that enters one must leave by the way it came, so no cheapest path enters a pocket that does
//! not hold the goal. A depth-first search finds them (Hopcroft and Tarjan), and numbers the states so
//! that each pocket is a range of numbers.

use super::Difference;
use super::network::{Network, Node};
use super::values::filled;
use crate::SearchError;
use crate::search::Indexer;

const UNNUMBERED: u32 = u32::MAX;

/// With less than one state in this many in small pockets, looking them up costs more than it saves.
const LEAST_SHARE: usize = 16;

/// A state's number, and the smallest pocket that holds it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    number: u32,
    pocket_start: u32,
    pocket_size: u32,
}

impl Place {
    /// Whether a step to this place enters a pocket that does not hold the goal.
    #[inline]
    pub(super) fn is_dead_end(self, from: Self, goal: Self) -> bool {
        let is_outside =
            |other: Self| other.number.wrapping_sub(self.pocket_start) >= self.pocket_size;
        (self.number != UNNUMBERED)
            & (from.number != UNNUMBERED)
            & is_outside(from)
            & is_outside(goal)
    }
}

/// The place of each index, or none at all if pockets are too rare to matter. Steps count in both
/// directions; `backward` is `None` if they are the same.
pub(super) fn places<C: Difference>(
    forward: &Network<C>,
    backward: Option<&Network<C>>,
) -> Result<Vec<Place>, SearchError> {
    let neighbours = |node: Node| {
        let back = backward.into_iter().flat_map(move |network| network.steps(node));
        forward.steps(node).chain(back).map(|(next, _)| next)
    };
    let blank = Place { number: UNNUMBERED, pocket_start: 0, pocket_size: 0 };
    let mut places = filled(forward.count(), blank)?;
    // Each entry has a node, its neighbours, and the least number that its subtree has a step to.
    let mut path = Vec::new();
    // The numbered nodes that have no pocket yet, in order.
    let mut homeless: Vec<Node> = Vec::new();
    let (mut count, mut in_small_pockets) = (0, 0);
    for &root in &forward.nodes {
        let mut entering = Some(root).filter(|&root| places[root as usize].number == UNNUMBERED);
        loop {
            if let Some(node) = entering.take() {
                places[node as usize].number = count;
                path.push((node, neighbours(node), count));
                homeless.push(node);
                count += 1;
            }
            let Some((node, unvisited, lowest)) = path.last_mut() else { break };
            entering = unvisited.find(|&next| {
                *lowest = places[next as usize].number.min(*lowest);
                places[next as usize].number == UNNUMBERED
            });
            if entering.is_some() {
                continue;
            }
            let (pocket_start, lowest) = (places[*node as usize].number, *lowest);
            path.pop();
            if let Some((parent, _, parent_lowest)) = path.last_mut()
                && lowest < places[*parent as usize].number
            {
                *parent_lowest = lowest.min(*parent_lowest);
                continue;
            }
            let pocket_size = count - pocket_start;
            while let Some(node) =
                homeless.pop_if(|node| places[*node as usize].number >= pocket_start)
            {
                let place = &mut places[node as usize];
                *place = Place { pocket_start, pocket_size, ..*place };
                in_small_pockets += usize::from(2 * (pocket_size as usize) < forward.nodes.len());
            }
        }
    }
    Ok(if LEAST_SHARE * in_small_pockets < forward.nodes.len() { Vec::new() } else { places })
}
