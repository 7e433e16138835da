//! Kinds of fault that search libraries have shipped, tried on every engine that they apply to.

use std::ops::ControlFlow;
use std::time::Duration;

use searchwright::search::{self, Cost, Observer, Outcome, Search, Stats, Workspace};
use searchwright::{Budget, Cancel, SearchError, SearchProblem, StopReason, astar, from_fn};

use crate::edges::{Answer, Edges, Identity, Kind};

/// Checks the answer of each engine on both stores.
fn for_each<C: Cost>(kinds: &[Kind], problem: &Edges<C>, check: impl Fn(Answer<C>) -> bool) {
    for problem in problem.on_both_stores() {
        for kind in kinds {
            let answer = kind.run(&problem);
            assert!(
                check(answer.clone()),
                "{kind:?} (dense: {}) gave {answer:?}",
                problem.is_dense
            );
        }
    }
}

fn assert_cost<C: Cost>(kinds: &[Kind], problem: &Edges<C>, cost: C) {
    for_each(kinds, problem, |answer| answer.is_ok_and(|report| report.cost() == Some(cost)));
}

fn chain(len: usize) -> Edges<u32> {
    Edges::new(&(1..len).map(|to| (to - 1, to, 1)).collect::<Vec<_>>(), len - 1)
}

#[test]
fn an_inconsistent_heuristic_still_gives_the_cheapest_path() {
    assert_cost(
        &Kind::CHEAPEST,
        &Edges::new(&[(0, 1, 1), (0, 2, 4), (1, 2, 1), (2, 3, 5)], 3).estimate(1, 5_u32),
        7,
    );
}

#[test]
fn the_goal_is_not_accepted_too_early() {
    assert_cost(&Kind::CHEAPEST, &Edges::new(&[(0, 2, 10_u32), (0, 1, 1), (1, 2, 1)], 2), 2);
}

#[test]
fn an_overflowing_step_is_dropped_or_reported() {
    let detour = [(0, 1, 200_u8), (1, 2, 100)];
    let both = Edges::new(&[detour[0], detour[1], (0, 2, 250)], 2);
    let by_cost = [&Kind::CHEAPEST[..], &Kind::INFORMED, &Kind::FEWEST_STEPS].concat();
    assert_cost(&by_cost, &both, 250);
    assert_cost(&by_cost, &both.estimate(1, 100), 250);
    for estimate in [0, 100] {
        for_each(&Kind::ALL, &Edges::new(&detour, 2).estimate(1, estimate), |answer| {
            answer == Err(SearchError::Overflow)
        });
    }
    for_each(&Kind::ALL, &Edges::new(&[(0, 1, f32::MAX), (1, 2, f32::MAX)], 2), |answer| {
        answer == Err(SearchError::Overflow)
    });
}

#[test]
fn an_overflow_that_hides_nothing_leaves_no_path() {
    // State 2 is reached directly, whether before or after the step that overflows.
    for edges in [[(0, 1, 200_u8), (1, 2, 100), (0, 2, 250)], [(0, 2, 1), (0, 1, 200), (1, 2, 100)]]
    {
        for_each(&Kind::ALL, &Edges::new(&edges, 3), |answer| {
            answer.is_ok_and(|report| report.outcome() == Outcome::NoPath)
        });
    }
}

#[test]
fn bad_costs_and_estimates_are_named() {
    for bad in [-2.5, f32::NAN, f32::NEG_INFINITY] {
        let names_it = |what: &'static str| {
            move |answer: Answer<f32>| {
                answer.is_err_and(|error| error.to_string().contains(&format!("{what} {bad}")))
            }
        };
        for_each(&Kind::ALL, &Edges::new(&[(0, 1, 1.0), (1, 2, bad)], 2), names_it("a step costs"));
        for state in [0, 1] {
            let problem = Edges::new(&[(0, 1, 1.0), (1, 2, 1.0)], 2).estimate(state, bad);
            for_each(&Kind::INFORMED, &problem, names_it("the heuristic returned"));
        }
    }
    assert_eq!(
        astar(&from_fn(0, |&n| [(n + 1, -1)], |_| false)),
        Err(SearchError::InvalidCost(-1.0))
    );
    let wrapped = from_fn(0, |&n| [(n + 1, ordered_float::OrderedFloat(f64::NAN))], |_| false);
    assert!(matches!(astar(&wrapped), Err(SearchError::InvalidCost(cost)) if cost.is_nan()));
}

#[test]
fn infinity_means_impassable() {
    let edges = [(0, 2, f32::INFINITY), (0, 1, 1.0), (1, 2, 1.0)];
    assert_cost(&Kind::ALL, &Edges::new(&edges, 2), 2.0);
    let is_no_path =
        |answer: Answer<f32>| answer.is_ok_and(|report| report.outcome() == Outcome::NoPath);
    for_each(&Kind::ALL, &Edges::new(&edges[..2], 2), is_no_path);
    for_each(&Kind::INFORMED, &Edges::new(&edges, 2).estimate(1, f32::INFINITY), is_no_path);
}

#[test]
fn an_error_ends_the_search_for_good() {
    let problem = Edges::new(&[(0, 1, -1.0_f32), (0, 2, 1.0)], 2);
    for kind in Kind::ALL {
        assert_eq!(
            kind.run_in(&mut Workspace::new(), &problem, &[Budget::new(), Budget::new()]),
            Err(SearchError::InvalidCost(-1.0))
        );
    }
}

#[test]
fn a_zero_cost_cycle_ends() {
    assert_cost(&Kind::ALL, &Edges::new(&[(0, 1, 2_u32), (1, 2, 0), (2, 1, 0), (2, 3, 3)], 3), 5);
}

#[test]
fn nothing_recurses() {
    let problems = [chain(3000), chain(500_000)];
    let walk = || {
        for kind in Kind::ALL {
            let problem = &problems[usize::from(kind.remembers_states())];
            assert_eq!(kind.run(problem).unwrap().path().unwrap().len(), problem.count, "{kind:?}");
        }
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(256 << 10)
            .spawn_scoped(scope, walk)
            .unwrap()
            .join()
            .unwrap()
    });
}

#[test]
fn states_are_not_revisited() {
    let diamond = |top: usize| {
        [(top, top + 1, 1_u32), (top, top + 2, 1), (top + 1, top + 3, 1), (top + 2, top + 3, 1)]
    };
    let diamonds = Edges::new(&(0..30).flat_map(|n| diamond(3 * n)).collect::<Vec<_>>(), 91);
    let kinds = [
        Kind::Dfs,
        Kind::Bfs,
        Kind::AStar,
        Kind::Dijkstra,
        Kind::Greedy,
        Kind::Weighted,
        Kind::Beam,
    ];
    for_each(&kinds, &diamonds, |answer| {
        answer.is_ok_and(|report| {
            (report.outcome(), report.stats().expanded) == (Outcome::NoPath, 91)
        })
    });
}

#[test]
fn a_spent_budget_never_claims_no_path() {
    let endless = from_fn(0_u64, |&n| [(n + 1, 1_u32)], |_| false);
    let mut search = Search::new(endless, search::AStar);
    assert_eq!(search.run_within(&Budget::new().expansions(100)).unwrap().stats().expanded, 100);

    let raised = Cancel::new();
    raised.cancel();
    for problem in chain(1000).on_both_stores() {
        for kind in Kind::ALL {
            let stop = |budget| {
                let report = kind.run_within(&problem, budget).unwrap();
                assert_eq!((report.path(), report.cost()), (None, None));
                let Outcome::Stopped(reason) = report.outcome() else {
                    panic!("{kind:?} gave {report:?}")
                };
                (reason, report.stats())
            };
            let (reason, stats) = stop(Budget::new().expansions(100));
            assert_eq!((reason, stats.expanded), (StopReason::Expansions, 100), "{kind:?}");
            let (reason, stats) = stop(Budget::new().states(50));
            assert_eq!(reason, StopReason::States);
            assert!(
                stats.discovered == 50 || !kind.remembers_states(),
                "{kind:?} stored {stats:?}"
            );
            let (reason, stats) = stop(Budget::new().cost(20));
            assert_eq!(reason, StopReason::Cost);
            assert!(stats.expanded == 21 || !kind.remembers_states(), "{kind:?} did {stats:?}");
            assert_eq!(stop(Budget::new().time(Duration::ZERO)).0, StopReason::Time);
            assert_eq!(stop(Budget::new().cancel_on(&raised)).0, StopReason::Cancelled);
        }
    }
}

#[test]
fn a_cost_limit_is_inclusive() {
    for kind in Kind::ALL {
        assert_eq!(
            kind.run_within(&chain(11), Budget::new().cost(10)).unwrap().cost(),
            Some(10),
            "{kind:?}"
        );
        assert_eq!(
            kind.run_within(&chain(11), Budget::new().cost(9)).unwrap().outcome(),
            Outcome::Stopped(StopReason::Cost)
        );
    }
}

#[test]
fn the_clock_and_the_flag_stop_an_endless_search() {
    let flag = Cancel::new();
    let cancelling = from_fn(
        0_u64,
        |&n| [(n + 1, 1_u64)],
        |&n| {
            if n == 10_000 {
                flag.cancel();
            }
            false
        },
    );
    let mut search = Search::new(cancelling, search::Dfs);
    assert_eq!(
        search.run_within(&Budget::new().cancel_on(&flag)).unwrap().outcome(),
        Outcome::Stopped(StopReason::Cancelled)
    );
    let brief = Budget::new().time(Duration::from_millis(2));
    assert_eq!(search.run_within(&brief).unwrap().outcome(), Outcome::Stopped(StopReason::Time));
}

#[test]
fn a_stopped_informed_search_offers_the_nearest_state() {
    let mut problem = chain(100);
    problem.estimates = (0..100).rev().collect();
    for kind in Kind::ALL {
        let report = kind.run_within(&problem, Budget::new().expansions(10)).unwrap();
        let expected = match kind {
            Kind::IdaStar | Kind::ParallelIdaStar => Some((0..10).collect()),
            _ => Kind::INFORMED.contains(&kind).then(|| (0..=10).collect::<Vec<_>>()),
        };
        assert_eq!(report.nearest(), expected.as_deref(), "{kind:?}");
    }
}

#[test]
fn an_observer_stops_a_run_that_then_resumes() {
    struct StopAt(u64);
    impl Observer<usize> for StopAt {
        fn expanded(&mut self, _: &usize, stats: &Stats) -> ControlFlow<()> {
            if stats.expanded == self.0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }
    }
    for kind in Kind::ALL {
        let [stopped, resumed] = kind.run_observed(&chain(20), &mut StopAt(5));
        let stopped = stopped.unwrap();
        assert_eq!(
            (stopped.outcome(), stopped.stats().expanded),
            (Outcome::Stopped(StopReason::Observer), 5)
        );
        assert_eq!(resumed, kind.run(&chain(20)));
    }
}

#[test]
fn a_cycle_without_the_goal_has_no_path() {
    let is_no_path =
        |answer: Answer<u32>| answer.is_ok_and(|report| report.outcome() == Outcome::NoPath);
    for_each(&Kind::ALL, &Edges::new(&[(0, 1, 1), (1, 0, 1)], 2), is_no_path);
    for_each(&Kind::ALL, &Edges::new(&[(0, 1, 1), (1, 2, 0), (2, 0, 1), (2, 2, 0)], 3), is_no_path);
    let mut startless = chain(3);
    startless.starts.clear();
    for_each(&Kind::ALL, &startless, is_no_path);
}

#[test]
fn the_start_may_be_the_goal() {
    for_each(&Kind::ALL, &Edges::new(&[(0, 1, 1_u32)], 0), |answer| {
        answer.is_ok_and(|report| {
            (report.path(), report.cost(), report.stats().expanded) == (Some(&[0][..]), Some(0), 0)
        })
    });
}

#[test]
fn the_cheaper_of_parallel_edges_is_the_action() {
    for rides in [[("bus", 1, 5_u32), ("train", 1, 2)], [("train", 1, 2), ("bus", 1, 5)]] {
        for_each(&Kind::ALL, &Edges::new(&rides.map(|(_, to, cost)| (0, to, cost)), 1), |answer| {
            answer.is_ok_and(|report| {
                report.cost() == Some(2) && report.actions(|_| rides) == Ok(Some(vec!["train"]))
            })
        });
    }
    assert_eq!(
        Kind::Bfs.run(&chain(2)).unwrap().actions(|_| [("walk", 7, 1)]),
        Err(SearchError::MissingAction(0))
    );
}

#[test]
fn bidirectional_search_goes_past_first_contact() {
    let edges = [(0, 1, 4_u32), (1, 0, 4), (1, 2, 4), (2, 1, 4), (0, 2, 7), (2, 0, 7)];
    assert_cost(&Kind::CHEAPEST, &Edges::new(&edges, 2), 7);
}

#[test]
fn the_nearest_of_several_goals_wins() {
    let edges: Vec<_> = (0..9).flat_map(|n| [(n, n + 1, 1_u32), (n + 1, n, 1)]).collect();
    for goals in [[9, 1], [1, 9]] {
        let mut corridor = Edges::new(&edges, 9);
        (corridor.starts, corridor.goals) = (vec![3], goals.to_vec());
        let kinds = [&Kind::CHEAPEST[..], &Kind::FEWEST_STEPS].concat();
        for_each(&kinds, &corridor, |answer| {
            answer.is_ok_and(|report| report.path() == Some(&[3, 2, 1][..]))
        });
    }
}

#[test]
fn a_beam_that_pruned_never_claims_no_path() {
    // The better-looking child is a dead end, and two steps lead to it.
    let problem = Edges::new(&[(0, 1, 1_u32), (0, 1, 1), (0, 2, 2), (2, 3, 1)], 3);
    assert_eq!(
        searchwright::beam_search(&problem, 1).unwrap().outcome(),
        Outcome::Stopped(StopReason::Pruned)
    );
    assert_eq!(searchwright::beam_search(&problem, 2).unwrap().cost(), Some(3));
}

#[test]
fn bad_settings_are_named() {
    let message = |answer: Answer<u32>| answer.unwrap_err().to_string();
    assert_eq!(
        message(searchwright::beam_search(&chain(2), 0)),
        "the beam's width is 0, but must be at least 1"
    );
    for weight in [0.5, f64::NAN, f64::INFINITY] {
        assert!(
            message(searchwright::weighted_astar(&chain(2), weight))
                .starts_with(&format!("the weight is {weight}"))
        );
    }
}

#[test]
fn a_workspace_outlasts_its_generation_counter() {
    let mut workspace = Workspace::new();
    let [long, short] = [chain(40), chain(2)].map(|problem| problem.on_both_stores()[1].clone());
    // The long search leaves marks that the short ones never touch.
    for gap in 32_764..32_770 {
        assert_eq!(workspace.run(&long, search::Dfs).unwrap().cost(), Some(39));
        (0..gap)
            .for_each(|_| assert_eq!(workspace.run(&short, search::Dfs).unwrap().cost(), Some(1)));
    }
}

#[test]
fn an_oversized_indexer_is_refused() {
    struct Vast;
    impl SearchProblem for Vast {
        type State = usize;
        type Cost = u32;
        fn start(&self) -> usize {
            0
        }
        fn is_goal(&self, _: &usize) -> bool {
            false
        }
        fn successors(&self, _: &usize) -> impl IntoIterator<Item = (usize, u32)> {
            []
        }
        fn indexer(&self) -> Option<impl search::Indexer<usize>> {
            Some(Identity(usize::MAX))
        }
    }
    assert_eq!(astar(&Vast), Err(SearchError::TooManyStates));
}

/// Tables and labels grow in steps, and the two sides of a bidirectional search share only the table.
/// Here one side waits at a fork while the other comes a long way, and then it is the one to meet.
#[test]
fn a_path_is_found_whatever_the_size_at_which_buffers_grow() {
    let kinds: Vec<_> = Kind::ALL.into_iter().filter(|kind| kind.remembers_states()).collect();
    for goal in 7..300 {
        let fork = [(0, 1), (0, 2), (1, 3), (3, 6), (4, 6), (5, 6)];
        let edges: Vec<_> =
            fork.into_iter().chain((6..goal).map(|from| (from, from + 1))).collect();
        let mirrored = edges.iter().map(|&(from, to)| (goal - to, goal - from)).collect();
        for edges in [edges.clone(), mirrored] {
            let edges: Vec<_> = edges.into_iter().map(|(from, to)| (from, to, 1)).collect();
            assert_cost(&kinds, &Edges::new(&edges, goal), goal as u32 - 3);
        }
    }
}
