//! Default settings on problems that have caught them out.

use searchwright::local::{
    Anneal, Assignment, Engine, LocalSearch, Permutation, Portfolio, Reassign, Tabu, Tempering,
};
use searchwright::rand::RngExt;
use searchwright::{Budget, LocalSearchProblem, seeded_rng};

type Scorer<'a> = &'a dyn Fn(&[usize]) -> i64;

/// The sum of the best annealed scores of this many bits, for a few seeds.
fn annealed(bits: usize, score: Scorer<'_>) -> i64 {
    total(&Assignment::new(bits, 2, score).without_swaps(), Anneal::new(), 20_000)
}

/// The sum of the best scores for a few seeds.
fn total<P, E>(problem: P, engine: E, evaluations: u64) -> i64
where
    P: LocalSearchProblem<Score = i64> + Copy,
    E: Engine<P> + Copy,
{
    let budget = Budget::new().evaluations(evaluations);
    let run =
        |seed| LocalSearch::new(problem, engine).seed(seed).run_within(&budget).unwrap().score();
    (0..4).map(run).sum()
}

/// A rough landscape: 64 values of 0 or 1, each bound to three others by random weights.
fn glass() -> impl Fn(&[usize]) -> i64 + Copy {
    let mut rng = seeded_rng(3, 0);
    let weights = [[(); 3]; 64].map(|bonds| bonds.map(|()| rng.random_range(-100..100)));
    move |spins| {
        let bond = |at: usize, gap: usize| i64::from(spins[at] != spins[(at + gap) % 64]);
        let energy =
            |at: usize| [1, 5, 17].iter().zip(weights[at]).map(move |(&gap, w)| w * bond(at, gap));
        (0..64).flat_map(energy).sum()
    }
}

#[test]
fn a_huge_penalty_does_not_set_the_temperature_for_the_rest() {
    let glass = glass();
    let weighted = |weight: i64| {
        move |bits: &[usize]| glass(bits) + weight * bits[64..].iter().sum::<usize>() as i64
    };
    let (plain, penalised) = (annealed(72, &weighted(50)), annealed(72, &weighted(1 << 50)));
    let heavy = Assignment::new(72, 2, weighted(1 << 50)).without_swaps();
    assert!(penalised <= plain - plain / 32, "{penalised} against {plain}");
    let tempered = total(&heavy, Tempering::new(), 40_000);
    assert!(tempered <= plain - plain / 32, "{tempered} against {plain}");
}

#[test]
fn a_tie_breaker_does_not_hide_the_level_above_it() {
    let glass = glass();
    let tied = |bits: &[usize]| (glass(bits) << 30) + bits[64..].iter().sum::<usize>() as i64;
    let (plain, levels) = (annealed(64, &glass), annealed(72, &tied));
    assert!(levels >> 30 <= plain - plain / 100, "{} against {plain}", levels >> 30);
}

#[test]
fn tabu_search_crosses_the_plateaus_of_a_colouring() {
    // Edges join only nodes that differ modulo 5, so five colours are enough.
    let mut rng = seeded_rng(1, 0);
    let pairs = (0..100).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges: Vec<(usize, usize)> =
        pairs.filter(|(a, b)| a % 5 != b % 5 && rng.random_bool(0.19)).collect();
    let around = |node| {
        edges.iter().filter_map(move |&(a, b)| (a == node || b == node).then_some(a ^ b ^ node))
    };
    let neighbours: Vec<Vec<usize>> = (0..100).map(|node| around(node).collect()).collect();
    let clashes = |of: &[usize]| edges.iter().filter(|&&(a, b)| of[a] == of[b]).count() as i64;
    let colouring =
        Assignment::new(100, 5, clashes).without_swaps().with_change(|of, change, now| {
            let Reassign::Set { item, value } = change else { return None };
            let with = |colour| {
                neighbours[item].iter().filter(|&&other| of[other] == colour).count() as i64
            };
            Some(now + with(value) - with(of[item]))
        });
    let (adaptive, short) = (
        total(&colouring, Tabu::new(), 800_000),
        total(&colouring, Tabu::new().tenure(5), 800_000),
    );
    assert!(adaptive < short, "{adaptive} against {short}");
    assert!(total(&colouring, Portfolio, 800_000) <= adaptive);
}

#[test]
fn tabu_search_makes_many_moves_where_a_state_has_very_many() {
    let misplaced = |order: &[usize], place: usize| order[place].abs_diff(place) as i64;
    let sort =
        Permutation::new(600, |order| (0..600).map(|place| misplaced(order, place)).sum::<i64>());
    let sort = sort.only_swaps().with_change(|order, change, now| {
        let searchwright::local::Reorder::Swap(i, j) = change else { return None };
        let swapped = (order[i].abs_diff(j) + order[j].abs_diff(i)) as i64;
        Some(now + swapped - misplaced(order, i) - misplaced(order, j))
    });
    let mut search = LocalSearch::new(sort, Tabu::new());
    let report = search.run_within(&Budget::new().evaluations(300_000)).unwrap();
    assert!(
        report.stats().accepted > 500 && report.score() < report.starting_score() / 10,
        "{:?}",
        report.stats()
    );
}
