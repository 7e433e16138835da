//! Pattern databases, against Dijkstra's algorithm.

use proptest::prelude::*;
use searchwright::search::{Cost, PatternDatabase, Reversible};
use searchwright::strategies::graphs;
use searchwright::{SearchError, SearchProblem, astar, bfs, check, dijkstra, from_fn};

use crate::edges::{Edges, seeded};

/// The cost from each node to a goal, or the greatest of those where there is no way.
fn expected<C: Cost>(graph: &Edges<C>) -> Vec<C> {
    let cost = |node| dijkstra(&graph.with_starts([node])).unwrap().cost();
    let costs: Vec<_> = (0..graph.count).map(cost).collect();
    let greatest = costs.iter().flatten().copied().reduce(|a, b| if b > a { b } else { a });
    costs.iter().map(|cost| cost.or(greatest).unwrap()).collect()
}

/// The estimate for each node, on both kinds of storage.
fn estimates<C: Cost>(graph: &Edges<C>, dropped_bits: u32) -> [Vec<C>; 2] {
    graph.on_both_stores().map(|graph| {
        let table =
            PatternDatabase::new(&graph, |&node: &usize| node).unwrap().compress(dropped_bits);
        (0..graph.count).map(|node| table.estimate(&node)).collect()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_table_holds_the_exact_costs(graph in graphs(12, 0..=6), bits in 0..4_u32) {
        let graph = Edges::new(&graph.edges, graph.goal);
        let exact = expected(&graph);
        let least = |run: &[u32]| vec![*run.iter().min().unwrap(); run.len()];
        let compressed = exact.chunks(1 << bits).flat_map(least).collect();
        prop_assert_eq!(estimates(&graph, bits), [exact, compressed]);
    }

    #[test]
    fn merging_nodes_gives_a_consistent_estimate(graph in graphs(12, 0..=6), groups in 1..6_usize) {
        let merged: Vec<_> = graph.edges.iter().map(|&(a, b, cost)| (a % groups, b % groups, cost)).collect();
        let patterns = Edges::new(&merged, graph.goal % groups);
        prop_assume!(patterns.count == groups);
        for patterns in patterns.on_both_stores() {
            let table = PatternDatabase::new(patterns, |node: &usize| node % groups)?;
            let guided = (&graph).with_heuristic(|node| table.estimate(node));
            check::path_problem(&guided, 100)?;
            prop_assert_eq!(astar(&guided)?.cost(), dijkstra(&graph)?.cost());
        }
    }
}

#[test]
fn more_costs_than_a_byte_can_rank_stay_exact() {
    for length in [253, 254, 255, 256, 400] {
        let mut steps: Vec<_> = (0..length).map(|node| (node + 1, node, 0.5)).collect();
        steps.push((length + 1, 0, f64::INFINITY));
        let chain = Edges::new(&steps, 0);
        assert_eq!(estimates(&chain, 0), [expected(&chain), expected(&chain)]);
    }
    let star = Edges::new(&(1..400).map(|node| (node, 0, node)).collect::<Vec<_>>(), 0);
    assert_eq!(estimates(&star, 0)[1], expected(&star));
    assert_eq!(estimates(&star, 1)[1][396..], [396, 396, 398, 398]);
    assert_eq!(estimates(&star, u32::MAX)[1], [0; 400]);
}

#[test]
fn bad_costs_are_errors() {
    let error = |edges: &[(usize, usize, i8)]| {
        let build = |graph| PatternDatabase::new(graph, |&node: &usize| node).unwrap_err();
        Edges::new(edges, 0).on_both_stores().map(build)
    };
    assert_eq!(error(&[(1, 0, -1)]), [SearchError::InvalidCost(-1.0); 2]);
    assert_eq!(error(&[(1, 0, 100), (2, 1, 100)]), [SearchError::Overflow; 2]);
}

/// The tower of Hanoi on four pegs. A state is the peg of each disc, smallest first.
fn hanoi(discs: usize) -> impl Reversible<State = Vec<u8>, Cost = u32> {
    let moves = |pegs: &Vec<u8>| {
        let is_free = |disc: usize, peg| !pegs[..disc].contains(&peg);
        let all = (0..pegs.len()).flat_map(|disc| (0..4).map(move |peg| (disc, peg)));
        let legal = all.filter(|&(disc, to)| {
            to != pegs[disc] && is_free(disc, pegs[disc]) && is_free(disc, to)
        });
        legal
            .map(|(disc, to)| ([&pegs[..disc], &[to], &pegs[disc + 1..]].concat(), 1))
            .collect::<Vec<_>>()
    };
    from_fn(vec![0; discs], moves, |pegs| pegs.iter().all(|&peg| peg == 3))
        .with_predecessors([vec![3; discs]], moves)
}

#[test]
fn a_maximum_and_a_sum_each_beat_one_table() {
    let table = |discs: std::ops::Range<usize>| {
        PatternDatabase::new(hanoi(discs.len()), move |pegs: &Vec<u8>| pegs[discs.clone()].to_vec())
            .unwrap()
    };
    let (small, large, smallest) = (table(0..4), table(2..6), table(0..2));
    let solve = |estimate: &dyn Fn(&Vec<u8>) -> u32| {
        let problem = hanoi(6).with_heuristic(estimate);
        check::path_problem(&problem, 5_000).unwrap();
        let report = astar(&problem).unwrap();
        assert_eq!(report.cost(), Some(17));
        report.stats().expanded
    };
    let alone = solve(&|pegs| large.estimate(pegs));
    assert!(alone < bfs(&hanoi(6)).unwrap().stats().expanded);
    assert!(solve(&|pegs| large.estimate(pegs).max(small.estimate(pegs))) < alone);
    assert!(solve(&|pegs| large.estimate(pegs) + smallest.estimate(pegs)) < alone);
}
