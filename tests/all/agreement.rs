//! Comparing the engines, on sound problems and on problems that are each broken in one way.

use std::cell::Cell;

use proptest::prelude::*;
use searchwright::check::{
    Disagreement, engines_agree, parallel_engines_agree, reversible_engines_agree,
};
use searchwright::search::Reversible;
use searchwright::{SearchError, SearchProblem, from_fn, strategies};

use crate::edges::{Edges, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn they_agree_on_mazes(maze in strategies::mazes(8, 8)) {
        prop_assert!(reversible_engines_agree(&maze, 500)?.answered.len() >= 10);
    }

    #[test]
    fn they_agree_on_graphs(graph in strategies::graphs(7, 0..=5)) {
        let whole = Edges::new(&graph.edges, graph.goal);
        prop_assert_eq!(reversible_engines_agree(&whole, 10_000)?.stopped, [""; 0]);
        prop_assert!(parallel_engines_agree(&whole, 10_000)?.answered.contains(&"parallel IDA*"));
        let rounding: Vec<_> = graph.edges.iter().map(|&(a, b, cost)| (a, b, cost as f32 * 0.1)).collect();
        reversible_engines_agree(&Edges::new(&rounding, graph.goal), 10_000)?;
    }
}

type Steps<'a> = &'a dyn Fn(&u32) -> Vec<(u32, u32)>;

/// From 0 to 2. It is one type for any steps, so that the engines are compiled for it once.
fn problem<'a>(
    forward: Steps<'a>,
    listed_goal: u32,
    backward: Steps<'a>,
) -> impl Reversible<State = u32, Cost = u32> {
    from_fn(0, forward, |&n| n == 2).with_predecessors([listed_goal], backward)
}

/// 0 → 1 → 2 for 2, and 0 → 2 for 3.
fn triangle() -> Edges<f32> {
    Edges::new(&[(0, 1, 1.0), (1, 2, 1.0), (0, 2, 3.0)], 2)
}

#[test]
fn an_overestimate_loses_the_cheapest_path_or_every_path() {
    let Err(Disagreement::NotCheapest { beaten, better }) =
        engines_agree(&triangle().estimate(1, 5.0), 100)
    else {
        panic!("A* is misled");
    };
    assert_eq!((beaten.engine, beaten.cost, better.path), ("A*", 3.0, vec![0, 1, 2]));

    assert_eq!(
        engines_agree(&triangle().estimate(0, f32::INFINITY), 100).unwrap_err().to_string(),
        "A* says that there is no path, but BFS finds [0, 2] (steps 1, cost 3.0)"
    );
}

#[test]
fn an_error_is_passed_on_but_a_roundabout_overflow_is_not() {
    let expected = Disagreement::Failed { engine: "A*", error: SearchError::InvalidEstimate(-1.0) };
    assert_eq!(engines_agree(&triangle().estimate(1, -1.0), 100), Err(expected));

    let narrow = Edges::new(&[(0, 1, 200_u8), (1, 4, 200), (0, 2, 1), (2, 3, 1), (3, 4, 1)], 4);
    assert!(engines_agree(&narrow, 100).unwrap().stopped.contains(&"BFS"));
}

#[test]
fn an_endless_space_stops_every_engine() {
    let endless = problem(&|&n| vec![(n + 3, 1)], 2, &|_| Vec::new());
    assert_eq!(engines_agree(&endless, 100).unwrap().answered, [""; 0]);
}

#[test]
fn goals_that_do_not_match_the_test() {
    let check = |goal| {
        let line = problem(&|&n| vec![(n + 1, 1)], goal, &|&n| {
            Vec::from_iter((n > 0).then(|| (n - 1, 1)))
        });
        reversible_engines_agree(&line, 100).map(drop)
    };
    assert_eq!(check(2), Ok(()));
    assert!(matches!(check(1), Err(Disagreement::WrongEnds(_))));
}

/// What shows depends on the moment of the change, so this tries several.
#[test]
fn steps_that_change_between_calls() {
    let kinds = |later: &'static [(u32, u32)]| -> Vec<_> {
        let disagreement = |quiet_calls| {
            let calls = Cell::new(0);
            let steps = |&n: &u32| match n {
                0 if calls.replace(calls.get() + 1) < quiet_calls => [(1, 1)].to_vec(),
                0 => later.to_vec(),
                _ => vec![(2, 1)],
            };
            engines_agree(&problem(&steps, 2, &|_| Vec::new()), 100).err()
        };
        (1..10).filter_map(disagreement).collect()
    };
    assert!(kinds(&[]).iter().any(|kind| matches!(kind, Disagreement::IllegalStep { to: 1, .. })));
    assert!(
        kinds(&[(1, 5)]).iter().any(|kind| matches!(kind, Disagreement::WrongCost { sum: 6, .. }))
    );
    let shortcut = kinds(&[(1, 1), (2, 2)]);
    assert!(shortcut.iter().any(|kind| matches!(kind, Disagreement::NotShortest { .. })));
}
