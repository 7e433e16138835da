//! Splits a network into pieces that no step joins, and finds the core of each.

use super::Difference;
use super::network::{Network, Node};
use super::values::filled;
use crate::SearchError;
use crate::search::Indexer;

/// The label of an index that the starts do not reach.
pub(super) const UNKNOWN: u32 = u32::MAX;

/// The pieces of a network, such as the islands of a map.
pub(super) struct Pieces {
    /// The piece of each index.
    pub(super) labels: Vec<u32>,
    /// For each piece, its largest set of nodes that all reach each other. A landmark outside that
    /// would be reached by few states, or reach few.
    pub(super) cores: Vec<Vec<Node>>,
    pub(super) is_in_core: Vec<bool>,
}

impl Pieces {
    /// `backward` is `None` if the network is the same both ways.
    pub(super) fn new<C: Difference>(
        forward: &Network<C>,
        backward: Option<&Network<C>>,
    ) -> Result<Self, SearchError> {
        let both_ways: Vec<_> = [forward].into_iter().chain(backward).collect();
        let mut cores = flood(&both_ways, &forward.nodes)?;
        let mut labels = filled(forward.count(), UNKNOWN)?;
        for (piece, label) in cores.iter().zip(0..) {
            piece.iter().for_each(|&node| labels[node as usize] = label);
        }
        if let Some(backward) = backward {
            // Kosaraju's algorithm: in this order, each flood is a strongly connected component.
            cores.fill(Vec::new());
            for component in flood(&[backward], &last_finished_first(forward)?)? {
                let core = &mut cores[labels[component[0] as usize] as usize];
                if component.len() > core.len() {
                    *core = component;
                }
            }
        }
        let mut is_in_core = filled(forward.count(), false)?;
        cores.iter().flatten().for_each(|&node| is_in_core[node as usize] = true);
        Ok(Self { labels, cores, is_in_core })
    }
}

/// Floods from each of `sources` in turn, and returns the nodes that each flood was first to reach.
fn flood<C: Difference>(
    networks: &[&Network<C>],
    sources: &[Node],
) -> Result<Vec<Vec<Node>>, SearchError> {
    let mut is_wet = filled(networks[0].count(), false)?;
    let mut is_new = |&node: &Node| !std::mem::replace(&mut is_wet[node as usize], true);
    let mut floods = Vec::new();
    for source in sources {
        if !is_new(source) {
            continue;
        }
        let (mut nodes, mut spread) = (vec![*source], 0);
        while let Some(&from) = nodes.get(spread) {
            for network in networks {
                nodes.extend(network.steps(from).map(|(to, _)| to).filter(&mut is_new));
            }
            spread += 1;
        }
        floods.push(nodes);
    }
    Ok(floods)
}

/// The nodes, in the reverse of the order in which a depth-first search finishes with them.
fn last_finished_first<C: Difference>(network: &Network<C>) -> Result<Vec<Node>, SearchError> {
    let mut is_seen = filled(network.count(), false)?;
    let mut is_new = |node: Node| !std::mem::replace(&mut is_seen[node as usize], true);
    let (mut finished, mut path) = (Vec::new(), Vec::new());
    for &root in &network.nodes {
        path.extend(is_new(root).then(|| (root, network.steps(root))));
        while let Some((node, steps)) = path.last_mut() {
            match steps.find(|&(next, _)| is_new(next)) {
                Some((next, _)) => path.push((next, network.steps(next))),
                None => {
                    finished.push(*node);
                    path.pop();
                }
            }
        }
    }
    finished.reverse();
    Ok(finished)
}
