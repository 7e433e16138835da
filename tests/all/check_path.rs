//! The checkers of path problems, on problems that are each broken in one way.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use searchwright::check::{self, PathFault};
use searchwright::maze::{Grid, Maze};
use searchwright::search::Indexer;
use searchwright::{SearchProblem, dijkstra, from_fn};

use crate::edges::{Edges, graphs, seeded};

/// 0 → 1 → 2 → 3, and 0 → 2.
fn chain(estimates: [i32; 4]) -> Edges<i32> {
    let mut edges = Edges::new(&[(0, 1, 1), (0, 2, 4), (1, 2, 1), (2, 3, 5)], 3);
    edges.estimates = estimates.into();
    edges
}

fn fault<P: SearchProblem>(problem: P) -> PathFault<P::State, P::Cost> {
    check::path_problem(&problem, 1_000).unwrap_err()
}

#[test]
fn sound_problems_pass() {
    let coverage = check::reversible_problem(&chain([7, 6, 5, 0]), 100).unwrap();
    assert_eq!((coverage.states, coverage.is_complete), (4, true));
    let maze = Maze::random_solvable(30, 30, 0.2, 1).unwrap();
    assert!(check::reversible_problem(&maze, 1_000).unwrap().is_complete);
    let endless = check::path_problem(&from_fn(0, |&n| [(n + 1, 1)], |_| false), 100).unwrap();
    assert_eq!((endless.states, endless.is_complete), (100, false));
}

#[test]
fn rounding_is_not_an_inconsistency() {
    let steps = |&(x, y): &(u8, u8)| [((x + 1, y), 0.1), ((x + 1, y + 1), 0.1_f32.hypot(0.1))];
    let estimate =
        |&(x, y): &(u8, u8)| (0.1 * (30.0 - f32::from(x))).hypot(0.1 * (30.0 - f32::from(y)));
    let problem = from_fn((0, 0), steps, |&cell| cell == (30, 30)).with_heuristic(estimate);
    check::path_problem(&problem, 900).unwrap();
}

#[test]
fn rounding_is_judged_by_the_type() {
    fn check<C: searchwright::search::Cost>(step: C, estimates: [C; 2]) -> bool {
        let line = from_fn(0, |&n: &usize| [(n + 1, step)], |_| false);
        check::path_problem(&line.with_heuristic(|&n| estimates[n]), 1).is_ok()
    }
    assert!(check(1.0, [1e8_f32.next_up(), 1e8]));
    assert!(!check(1.0, [1e8_f64 + 2.5, 1e8]));
    assert!(!check(1, [100_000_002, 100_000_000]));
}

#[test]
fn pruning_that_adds_a_step() {
    struct Leaper;

    impl SearchProblem for Leaper {
        type State = u8;
        type Cost = u8;

        fn start(&self) -> u8 {
            0
        }

        fn is_goal(&self, &n: &u8) -> bool {
            n == 9
        }

        fn successors(&self, n: &u8) -> impl IntoIterator<Item = (u8, u8)> {
            [(n + 1, 1)]
        }

        fn successors_from(
            &self,
            n: &u8,
            parent: Option<&u8>,
        ) -> impl IntoIterator<Item = (u8, u8)> {
            [(n + 1 + parent.unwrap_or(&0), 1)]
        }
    }

    assert_eq!(fault(Leaper), PathFault::ExtraStep { from: 2, to: 4, cost: 1, parent: Some(1) });
}

/// A problem that takes only the steps that `keeps(parent, from, to)` allows.
struct Pruned<P, Keeps>(P, Keeps);

fn pruned<P, Keeps>(problem: P, keeps: Keeps) -> Pruned<P, Keeps>
where
    P: SearchProblem,
    Keeps: Fn(Option<P::State>, P::State, P::State) -> bool,
{
    Pruned(problem, keeps)
}

impl<P, Keeps> SearchProblem for Pruned<P, Keeps>
where
    P: SearchProblem<State: Copy>,
    Keeps: Fn(Option<P::State>, P::State, P::State) -> bool,
{
    type State = P::State;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        self.0.successors(state)
    }

    fn successors_from(
        &self,
        state: &P::State,
        parent: Option<&P::State>,
    ) -> impl IntoIterator<Item = (P::State, P::Cost)> {
        let steps = self.0.successors(state).into_iter();
        steps.filter(move |step| self.1(parent.copied(), *state, step.0))
    }
}

type Point = (i32, i32);

/// An open grid of side 9, from its corner, with 4 or 8 directions.
fn open_grid(directions: usize, goal: Point) -> impl SearchProblem<State = Point, Cost = f64> {
    let all = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let steps = move |&(x, y): &Point| {
        let step = move |(dx, dy): Point| ((x + dx, y + dy), f64::from(dx * dx + dy * dy).sqrt());
        let steps = all.into_iter().take(directions).map(step);
        steps.filter(|&((x, y), _)| x.min(y) >= 0 && x.max(y) < 9)
    };
    from_fn((0, 0), steps, move |&point| point == goal)
}

fn heading(from: Point, to: Point) -> Point {
    (to.0 - from.0, to.1 - from.1)
}

#[test]
fn pruning_that_loses_every_path_or_the_cheapest() {
    let never_straight = |parent: Option<Point>, from, to| {
        parent.is_none_or(|parent| heading(parent, from) != heading(from, to))
    };
    let expected = PathFault::PrunedPath {
        from: (1, 0),
        to: (2, 0),
        parent: Some((0, 0)),
        path: vec![(0, 0), (1, 0), (2, 0), (3, 0)],
        cost: 3.0,
    };
    assert_eq!(fault(pruned(open_grid(4, (3, 0)), never_straight)), expected);

    let dearer = fault(pruned(chain([0; 4]), |_, from, to| (from, to) != (1, 2)));
    assert_eq!(
        dearer.to_string(),
        "after Some(0), `successors_from` leaves out the step from 1 to 2, so a search can miss \
         [0, 1, 2, 3] and every other path of cost 7"
    );
}

#[test]
fn pruning_at_a_start() {
    let needs_a_parent = pruned(chain([0; 4]), |parent, _, to| parent.is_some_and(|p| p != to));
    assert!(matches!(fault(needs_a_parent), PathFault::PrunedPath { from: 0, parent: None, .. }));
}

#[test]
fn pruning_that_relies_on_the_order_of_ties() {
    let diamond = Edges::new(&[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1), (3, 4, 1)], 4);
    for side in [1, 2] {
        let fault = fault(pruned(&diamond, |parent, _, to| (parent, to) != (Some(side), 4)));
        assert!(matches!(fault, PathFault::PrunedPath { path, .. } if path == [0, side, 3, 4]));
    }
}

#[test]
fn pruning_that_keeps_one_of_many_cheapest_paths_passes() {
    // As in jump point search: diagonal steps first, and then straight on.
    let canonical = |parent: Option<Point>, from, to| {
        parent
            .map(|parent| heading(parent, from))
            .is_none_or(|(dx, dy)| [(dx, dy), (dx, 0), (0, dy)].contains(&heading(from, to)))
    };
    for goal in [(8, 3), (2, 7), (8, 8), (0, 5)] {
        for states in [5, 30, 60, 1_000] {
            check::path_problem(&pruned(open_grid(8, goal), canonical), states).unwrap();
        }
    }
}

#[test]
fn pruning_is_not_blamed_for_a_path_that_is_cheapest_only_within_the_budget() {
    let detour = Edges::new(&[(0, 4, 9), (0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1)], 4);
    let problem = pruned(detour, |_, from, to| (from, to) != (0, 4));
    for states in 1..=5 {
        assert!(check::path_problem(&problem, states).unwrap().has_goal);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn pruning_that_passes_is_safe(graph in graphs(7, 0..4_u32), salt: usize) {
        let never_back = pruned(&graph, |parent, _, to| parent != Some(to));
        prop_assert!(check::path_problem(&never_back, 100).is_ok());

        let keeps = |parent: Option<usize>, from: usize, to: usize| {
            salt >> ((parent.unwrap_or(7) * 17 + from * 7 + to) % 61) & 3 != 0
        };
        let (problem, whole) = (pruned(&graph, keeps), pruned(&graph, |_, _, _| true));
        let cheapest = dijkstra(&whole).unwrap().cost();
        match check::path_problem(&problem, 100) {
            Ok(_) => prop_assert_eq!(dijkstra(&problem).unwrap().cost(), cheapest),
            Err(PathFault::PrunedPath { from, to, parent, cost, .. }) => {
                prop_assert!(!keeps(parent, from, to));
                prop_assert_eq!(Some(cost), cheapest);
            }
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn an_infinite_estimate_on_the_way_to_a_goal() {
    let line = Edges::new(&[(0, 1, 1.0), (1, 2, 1.0), (0, 3, 1.0)], 2);
    check::path_problem(&line.clone().estimate(3, f64::INFINITY), 9).unwrap();
    let expected = PathFault::Overestimate { path: vec![1, 2], estimate: f64::INFINITY, cost: 1.0 };
    assert_eq!(fault(line.estimate(1, f64::INFINITY)), expected);
}

#[test]
fn eq_that_overlooks_a_key() {
    // The key lies at 0, and opens a door between 5 and 6.
    let steps = |&Counted(place, keys): &Counted<false>| {
        let beside = [place.checked_sub(1), (place < 5 || keys > 0).then_some(place + 1)];
        beside.into_iter().flatten().map(move |to| (Counted(to, keys | u8::from(to == 0)), 1))
    };
    let corridor = from_fn(Counted(3, 0), steps, |state| state.0 == 6);
    assert_eq!(dijkstra(&corridor).unwrap().cost(), None);
    assert!(matches!(fault(corridor), PathFault::Unstable { state: Counted(5, 1), .. }));
}

#[test]
fn faults_of_the_heuristic() {
    let overestimate = PathFault::Overestimate { path: vec![1, 2, 3], estimate: 7, cost: 6 };
    assert_eq!(fault(chain([0, 7, 0, 0])), overestimate);
    let inconsistent = PathFault::Inconsistent { from: 1, to: 2, cost: 1, estimates: [5, 0] };
    assert_eq!(fault(chain([0, 5, 0, 0])), inconsistent);
    assert_eq!(fault(chain([0, 0, 0, 1])), PathFault::EstimateAtGoal { goal: 3, estimate: 1 });
    assert_eq!(fault(chain([0, 0, -1, 0])), PathFault::InvalidEstimate { state: 2, estimate: -1 });
}

#[test]
fn a_negative_or_nan_cost() {
    let negative = fault(Edges::new(&[(0, 1, 1), (1, 2, -3)], 2));
    assert_eq!(negative, PathFault::InvalidCost { from: 1, to: 2, cost: -3 });
    let nan = fault(Edges::new(&[(0, 1, f64::NAN)], 1));
    assert!(nan.to_string().starts_with("the step from 0 to 1 costs NaN"));
}

/// A place, and the moves made, which `Eq` overlooks. `Hash` does too, unless `HASHES_ALL`.
#[derive(Clone, Copy, Debug, Eq)]
struct Counted<const HASHES_ALL: bool>(u8, u8);

impl<const HASHES_ALL: bool> PartialEq for Counted<HASHES_ALL> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<const HASHES_ALL: bool> Hash for Counted<HASHES_ALL> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, HASHES_ALL.then_some(self.1)).hash(hasher);
    }
}

#[test]
fn hash_at_odds_with_eq() {
    let ring =
        from_fn(Counted::<true>(0, 0), |s| [(Counted((s.0 + 1) % 3, s.1 + 1), 1)], |_| false);
    assert!(matches!(fault(ring), PathFault::HashDiffers(Counted(0, 0), Counted(0, 3))));
}

#[test]
fn a_hash_that_changes_is_not_blamed_on_the_steps() {
    let calls = Cell::new(0);
    let steps = |s: &Counted<true>| [(Counted(1 - s.0, calls.replace(calls.get() + 1)), 1)];
    let problem = from_fn(Counted::<true>(0, 99), steps, |_| false);
    assert!(matches!(fault(problem), PathFault::HashDiffers(..)));
}

#[test]
fn an_impassable_predecessor_is_not_expanded() {
    let toll = |n: usize| if n < 4 { 1.0 } else { f64::INFINITY };
    let steps = |&n: &usize| [[n.wrapping_sub(1), n + 1]; 4][n].map(|next| (next, toll(next)));
    let line = from_fn(0, steps, |&n| n == 3).with_predecessors([3], steps);
    assert_eq!(check::reversible_problem(&line, 9).unwrap().states, 4);
}

#[test]
fn successors_that_change_between_calls_or_between_equal_states() {
    let calls = Cell::new(0);
    let fickle = from_fn(0, |_| [(calls.replace(calls.get() + 1), 1)], |_| false);
    assert_eq!(fault(fickle), PathFault::Unstable { method: "successors", state: 0 });
    let cost = Cell::new(0.5_f64);
    let drifting = from_fn(0, |_| [(1, cost.replace(cost.get().next_up()))], |_| false);
    assert_eq!(fault(drifting), PathFault::Unstable { method: "successors", state: 0 });
    let tiring = from_fn(Counted::<false>(0, 0), |s| [(Counted(1 - s.0, s.1 + 1), s.1)], |_| false);
    assert!(matches!(fault(tiring), PathFault::Unstable { method: "successors", .. }));
}

/// Counts up from 0, and numbers a state by its remainder.
struct Numbered {
    modulus: usize,
    count: usize,
}

impl Indexer<usize> for Numbered {
    fn count(&self) -> usize {
        self.count
    }

    fn index(&self, n: &usize) -> usize {
        n % self.modulus
    }

    fn state(&self, index: usize) -> usize {
        index
    }
}

impl SearchProblem for Numbered {
    type State = usize;
    type Cost = u8;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, _: &usize) -> bool {
        false
    }

    fn successors(&self, n: &usize) -> impl IntoIterator<Item = (usize, u8)> {
        [(n + 1, 1)]
    }

    fn indexer(&self) -> Option<impl Indexer<usize>> {
        Some(self)
    }
}

#[test]
fn a_colliding_or_out_of_range_index() {
    let collision = PathFault::IndexCollision { state: 5, index: 0, other: 0 };
    assert_eq!(fault(Numbered { modulus: 5, count: 9 }), collision);
    let out_of_range = PathFault::IndexOutOfRange { state: 5, index: 5, count: 5 };
    assert_eq!(fault(Numbered { modulus: 9, count: 5 }), out_of_range);
}

#[test]
fn predecessors_or_goals_that_do_not_mirror() {
    let check = |goal: i32, back: &[(i32, u8)]| {
        let predecessors = |&n: &i32| back.iter().map(move |&(step, cost)| (n - step, cost));
        let line =
            from_fn(0, |&n| [(n + 1, 1)], |&n| n == 3).with_predecessors([goal], predecessors);
        check::reversible_problem(&line, 100).map(|coverage| coverage.states)
    };
    let unmirrored =
        |from, to, cost, missing_from| Err(PathFault::Unmirrored { from, to, cost, missing_from });
    assert_eq!(check(3, &[(1, 1)]), Ok(4));
    assert_eq!(check(3, &[]), unmirrored(0, 1, 1, "predecessors"));
    assert_eq!(check(3, &[(1, 2)]), unmirrored(-1, 0, 2, "successors"));
    assert_eq!(check(2, &[(1, 1)]), Err(PathFault::GoalsDiffer(2)));
    let empty = Maze::corner_to_corner(Grid::open(2, 2).unwrap()).unwrap();
    assert_eq!(check::reversible_problem(&empty, 9).unwrap().states, 4);
}
