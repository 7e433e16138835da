//! An engine of one's own: fringe search, which finds a cheapest path with no priority queue.
//!
//! It sweeps its states as IDA* does, under a bound on g + h, but keeps those over the bound for the
//! next sweep. Budgets, resuming, stepping, observers and workspaces all come from the context.

use searchwright::maze::Maze;
use searchwright::search::parts::{Arrival, Id, Label, Pruned, Step, Tree};
use searchwright::search::{Context, Cost, Engine, Halt, Progress, Search};
use searchwright::{Budget, SearchError, SearchProblem};

/// Fringe search, by Björnsson, Enzenberger, Holte and Schaeffer.
#[derive(Clone, Copy, Debug)]
pub struct Fringe;

/// A tree whose frontier is the stack of states in this sweep.
type Sweep<C> = Tree<Vec<Id>, C>;

impl<P: SearchProblem> Engine<P> for Fringe {
    /// This sweep, the states left for later with their g + h, and this sweep's bound.
    type Memory = (Sweep<P::Cost>, Vec<(Id, P::Cost)>, Option<P::Cost>);

    fn begin(
        &self,
        problem: &P,
        (now, later, bound): &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<(), SearchError> {
        later.clear();
        *bound = None;
        run.plant(problem, Pruned, now, |now, step| file(problem, None, now, later, step))
    }

    fn advance(
        &self,
        problem: &P,
        (now, later, bound): &mut Self::Memory,
        run: &mut impl Context<P>,
    ) -> Result<Progress, Halt> {
        loop {
            run.at_least(bound.unwrap_or(Cost::ZERO))?;
            while let Some(&id) = now.frontier.last() {
                if now.labels.is_expanded(id) {
                    now.frontier.pop();
                } else if run.is_goal(problem, id) {
                    return Ok(Progress::Found(id));
                } else {
                    let rule =
                        |now: &mut _, step: &Step<_, _>| file(problem, *bound, now, later, step);
                    run.expand(problem, Pruned, id, now, rule)?;
                }
            }
            later.retain(|&(id, _)| now.labels.is_waiting(id));
            let totals = later.iter().map(|&(_, total)| total);
            let Some(least) = totals.reduce(|a, b| if b < a { b } else { a }) else { break };
            now.frontier
                .extend(later.extract_if(.., |entry| entry.1 <= least).map(|entry| entry.0));
            *bound = Some(least);
        }
        run.exhausted(problem, &now.labels)?;
        Ok(Progress::NoPath)
    }

    fn label(&self, (now, ..): &Self::Memory, id: Id) -> Option<Label<P::Cost>> {
        now.labels.get(id)
    }
}

/// A state with a cheaper path joins this sweep if it is within the bound, and else waits for a later one.
fn file<P: SearchProblem>(
    problem: &P,
    bound: Option<P::Cost>,
    now: &mut Sweep<P::Cost>,
    later: &mut Vec<(Id, P::Cost)>,
    step: &Step<'_, P::State, P::Cost>,
) -> Result<Arrival, SearchError> {
    let Some(cost) = now.labels.improvement(step)? else { return Ok(Arrival::Ignored) };
    let Some(estimate) = step.estimate(problem)? else { return Ok(Arrival::Ignored) };
    match cost.checked_add(estimate) {
        Some(total) if Some(total) <= bound => now.frontier.push(step.to),
        Some(total) => later.push((step.to, total)),
        None => return now.labels.note_overflow(step.to).map(|()| Arrival::Ignored),
    }
    Ok(now.labels.relax(step, cost))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze = Maze::random_solvable(200, 200, 0.3, 1)?;
    let mut search = Search::new(&maze, Fringe);
    let early = search.run_within(&Budget::new().expansions(100))?;
    println!("{}, with at least {:?} steps to go", early.outcome(), early.lower_bound());
    let report = search.run()?;
    println!("{:?} steps, after {} expansions", report.cost(), report.stats().expanded);
    assert_eq!(report.cost(), searchwright::astar(&maze)?.cost());
    Ok(())
}
