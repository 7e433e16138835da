//! Checks a local search problem.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::LocalFault;
use super::rounding::differ;
use crate::local::{Score, Trial};
use crate::{LocalSearchProblem, Rng, seeded_rng};

/// The moves tried before the walk begins again from a new initial state.
const WALK: usize = 200;

/// As in the engines, this many draws in a row that find no feasible state, or no move, mean none.
const MOST_DRAWS: usize = 1_000;

/// How many nearby scores are looked at to judge the size of the terms in a score.
const NEARBY: usize = 32;

/// A change may be off by this many roundings of such a term.
const TERM_ROUNDINGS: f64 = 64.0;

/// One move in this many is drawn from the whole list, which may be long.
const LISTED_ONE_IN: u32 = 8;

type Fault<P> = LocalFault<
    <P as LocalSearchProblem>::State,
    <P as LocalSearchProblem>::Move,
    <P as LocalSearchProblem>::Score,
>;

/// How much of a local search problem passed a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LocalCoverage {
    /// The moves that were checked.
    pub moves: usize,
    /// Those that led to a feasible state.
    pub feasible: usize,
}

/// Tries `moves` moves on seeded random walks. Checks that each is undone, that `score_move` agrees
/// with `score`, and that scores are valid and do not depend on the scratch space.
///
/// # Errors
///
/// The first [`LocalFault`] found.
pub fn local_problem<P: LocalSearchProblem<State: PartialEq>>(
    problem: &P,
    moves: usize,
) -> Result<LocalCoverage, Fault<P>> {
    let (rng, scratch) = (&mut seeded_rng(0, 0), &mut P::Scratch::default());
    let mut coverage = LocalCoverage::default();
    for first in (0..moves).step_by(WALK) {
        let feasible = (0..MOST_DRAWS).find_map(|_| {
            let state = problem.initial(rng);
            Some(full_score(problem, &state, scratch).transpose()?.map(|score| (state, score)))
        });
        let (mut state, mut score) = feasible.ok_or(LocalFault::NoFeasibleState)??;
        problem.prepare(&state, scratch);
        for _ in first..moves.min(first.saturating_add(WALK)) {
            let Some(change) = draw_move(problem, &state, scratch, rng) else { break };
            coverage.moves += 1;
            if let Some(next) = check_move(problem, (&state, score), &change, scratch)? {
                coverage.feasible += 1;
                (state, score) = next;
                problem.accepted(&state, &change, scratch);
            }
        }
    }
    if coverage.moves > 0 || moves == 0 { Ok(coverage) } else { Err(LocalFault::NoMoves) }
}

/// A random move or now and then a listed one, unless the engines would find that there is none.
fn draw_move<P: LocalSearchProblem>(
    problem: &P,
    state: &P::State,
    scratch: &mut P::Scratch,
    rng: &mut Rng,
) -> Option<P::Move> {
    let is_listed = rng.random_ratio(1, LISTED_ONE_IN);
    let list = is_listed.then(|| problem.moves_with_scratch(state, scratch));
    let listed = list.and_then(|list| list.into_iter().choose(rng));
    listed.or_else(|| (0..MOST_DRAWS).find_map(|_| problem.random_move(state, scratch, rng)))
}

/// The result of `change` and its score, if that is feasible.
#[expect(clippy::type_complexity, reason = "a state and its score need no name")]
fn check_move<P: LocalSearchProblem<State: PartialEq>>(
    problem: &P,
    (state, score): (&P::State, P::Score),
    change: &P::Move,
    scratch: &mut P::Scratch,
) -> Result<Option<(P::State, P::Score)>, Fault<P>> {
    let restored = |method, after: P::State| match after == *state {
        true => Ok(after),
        false => Err(LocalFault::NotRestored {
            method,
            state: state.clone(),
            change: change.clone(),
            after,
        }),
    };
    let mut copy = state.clone();
    let undo = problem.apply(&mut copy, change);
    let (next, actual) = (copy.clone(), full_score(problem, &copy, scratch)?);
    problem.apply(&mut copy, &undo);
    copy = restored("apply", copy)?;

    if let Some(new) = actual
        && (new < score && new.as_f64() > score.as_f64()
            || new > score && new.as_f64() < score.as_f64())
    {
        return Err(LocalFault::Misordered(score, new));
    }

    // The call that may give up comes first, since `accepted` builds on the last.
    let sense = problem.sense();
    for cutoff in [score.as_f64(), sense.worst()] {
        let trial = Trial::new(score, sense).with_cutoff(cutoff);
        let reported = problem.score_move(&mut copy, change, trial, scratch);
        let reported = sense.validate(reported).unwrap_or(reported);
        copy = restored("score_move", copy)?;
        let is_useless = |score: Option<P::Score>| {
            score.is_none_or(|score| sense.prefers(cutoff, score.as_f64()))
        };
        let is_right = agree(reported, actual, score)
            || reported.is_none() && is_useless(actual)
            || reported.zip(actual).is_some_and(|both| terms_cancel(problem, state, both));
        if !is_right {
            let (state, change) = (state.clone(), change.clone());
            return Err(LocalFault::WrongDelta { state, change, score, reported, actual });
        }
    }
    Ok(actual.map(|score| (next, score)))
}

/// The score of `state`, which must be valid, and the same with fresh scratch space.
fn full_score<P: LocalSearchProblem>(
    problem: &P,
    state: &P::State,
    scratch: &mut P::Scratch,
) -> Result<Option<P::Score>, Fault<P>> {
    let valid = |score: Option<P::Score>| match (problem.sense().validate(score), score) {
        (Err(_), Some(score)) => Err(LocalFault::InvalidScore { state: state.clone(), score }),
        (score, _) => Ok(score.ok().flatten()),
    };
    let used = valid(problem.score(state, scratch))?;
    let fresh = valid(problem.score(state, &mut P::Scratch::default()))?;
    if used.map_or(fresh.is_none(), |scale| agree(used, fresh, scale)) {
        Ok(used)
    } else {
        Err(LocalFault::UnstableScore { state: state.clone(), scores: [used, fresh] })
    }
}

/// Whether two scores are the same, but for the rounding of scores as large as `scale`.
fn agree<S: Score>(one: Option<S>, other: Option<S>, scale: S) -> bool {
    let are_close =
        |(one, other): (S, S)| !differ(one.as_f64(), other.as_f64(), scale.as_f64(), S::EPSILON);
    one == other || (S::EPSILON > 0.0 && one.zip(other).is_some_and(are_close))
}

/// Whether two scores near zero differ only as the rounding of larger terms can make them.
///
/// The terms are hidden, so they are taken to be as large as most scores on a short walk from `state`,
/// or as 1 if those are all rounding errors themselves.
fn terms_cancel<P: LocalSearchProblem>(
    problem: &P,
    state: &P::State,
    (one, other): (P::Score, P::Score),
) -> bool {
    let (rng, scratch) = (&mut seeded_rng(0, 1), &mut P::Scratch::default());
    let (mut state, mut sizes) = (state.clone(), vec![0.0]);
    for _ in 0..NEARBY {
        problem.prepare(&state, scratch);
        let Some(change) = draw_move(problem, &state, scratch, rng) else { break };
        let undo = problem.apply(&mut state, &change);
        match problem.sense().validate(problem.score(&state, scratch)) {
            Ok(Some(score)) => sizes.push(score.as_f64().abs()),
            _ => drop(problem.apply(&mut state, &undo)),
        }
    }
    sizes.sort_by(f64::total_cmp);
    let rounding = TERM_ROUNDINGS * P::Score::EPSILON;
    let size = Some(sizes[sizes.len() * 7 / 8]).filter(|&size| size > rounding).unwrap_or(1.0);
    let (one, other) = (one.as_f64(), other.as_f64());
    let are_whole = (one.fract(), other.fract()) == (0.0, 0.0);
    rounding > 0.0 && !are_whole && (one - other).abs() <= rounding * size
}
