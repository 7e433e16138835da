//! The threads of a parallel IDA*.
//!
//! What is left of a pass is a list of trails, in the order that one thread would take them. A thread
//! takes the next pending state from the first trail that is not in use, and searches beneath it on a
//! new trail, whose place is just before. If that takes long, it puts the trail down and takes again. So
//! no thread strays far from where the sequential search would be, and little is searched in vain.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::IdaStar;
use super::deepening::{Deepening, Pass};
use crate::search::parts::{Permit, Trail};
use crate::search::{Context, Cost, SearchError, SearchProblem, Stats};

/// The most expansions on a trail before it is put down.
const TURN: u64 = 1 << 15;

/// Shares the rest of the pass, if that is worth while, until something needs the calling thread: a
/// goal, a nearer state, the end of the budget or the table of repeats. Its trail is then the first.
pub(super) fn share_pass<P: SearchProblem<State: Send + Sync> + Sync>(
    problem: &P,
    search: &mut Deepening<P::Cost, P::Cost>,
    run: &mut impl Context<P>,
    trails: &mut Vec<Trail<P::State, P::Cost>>,
) -> Result<(), SearchError> {
    let Some(permit) = run.permit().filter(|_| search.repeats.rest > 0) else { return Ok(()) };
    let entered = std::mem::take(&mut trails[0].entered);
    let list = Mutex::new(List {
        places: trails.drain(..).map(Place::Free).collect(),
        allowance: permit.expansions.min(search.repeats.rest),
        pass: search.pass,
        work: Stats::default(),
        error: None,
    });
    let [is_over, is_hungry] = [(); 2].map(|()| AtomicBool::new(false));
    let crew = Crew { problem, least_estimate: search.least_estimate, list, is_over, is_hungry };
    rayon::scope(|scope| {
        for name in 0..rayon::current_num_threads() {
            let (crew, permit) = (&crew, permit.clone());
            scope.spawn(move |_| crew.work(name, permit));
        }
    });
    let List { places, pass, work, error, .. } =
        crew.list.into_inner().unwrap_or_else(PoisonError::into_inner);
    trails.extend(places.into_iter().filter_map(Place::into_trail));
    trails.resize_with(trails.len().max(1), Trail::default);
    (trails[0].entered, search.pass) = (entered, pass);
    search.repeats.rest -= work.expanded;
    run.record_work(work);
    error.map_or(Ok(()), Err)
}

/// What the threads share.
struct Crew<'p, P: SearchProblem> {
    problem: &'p P,
    least_estimate: Option<P::Cost>,
    list: Mutex<List<P::State, P::Cost>>,
    is_over: AtomicBool,
    /// Whether a thread is waiting for another to put its trail down.
    is_hungry: AtomicBool,
}

struct List<State, C> {
    places: Vec<Place<State, C>>,
    /// The expansions that have not been dealt out.
    allowance: u64,
    pass: Pass<C>,
    work: Stats,
    error: Option<SearchError>,
}

enum Place<State, C> {
    Free(Trail<State, C>),
    /// The thread of this name has the trail.
    InUse(usize),
}

impl<State, C> Place<State, C> {
    fn into_trail(self) -> Option<Trail<State, C>> {
        if let Self::Free(trail) = self { Some(trail) } else { None }
    }
}

/// Ends the round if its thread panics, so that the others do not wait for ever.
struct EndOnDrop<'a>(&'a AtomicBool);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<P: SearchProblem> Crew<'_, P> {
    fn lock(&self) -> MutexGuard<'_, List<P::State, P::Cost>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread's part. The first to leave ends the round.
    fn work(&self, name: usize, mut permit: Permit<'_>) {
        let (_ending, mut trail) = (EndOnDrop(&self.is_over), Trail::default());
        let mut list = self.lock();
        while !self.is_over.load(Relaxed) && list.allowance > 0 && !list.places.is_empty() {
            if !list.deal(name, &mut trail) {
                drop(list);
                self.is_hungry.store(true, Relaxed);
                std::thread::yield_now();
                list = self.lock();
                continue;
            }
            let (turn, mut pass) = (list.allowance.div_ceil(4).min(TURN), list.pass);
            list.allowance -= turn;
            drop(list);
            let mut work = Stats::default();
            let needs_caller = self.descend(&mut trail, &mut pass, &mut permit, turn, &mut work);
            list = self.lock();
            list.allowance += turn - work.expanded;
            list.add(pass, work, needs_caller.err());
            if !trail.pending.is_empty() {
                self.is_hungry.store(false, Relaxed);
            }
            list.put_down(name, &mut trail, needs_caller == Ok(true));
            if needs_caller != Ok(false) {
                break;
            }
        }
    }

    /// Expands up to `turn` states of a trail. Returns whether the next needs the calling thread.
    fn descend(
        &self,
        trail: &mut Trail<P::State, P::Cost>,
        pass: &mut Pass<P::Cost>,
        permit: &mut Permit<'_>,
        turn: u64,
        work: &mut Stats,
    ) -> Result<bool, SearchError> {
        while let Some(next) = trail.pending.last().filter(|_| work.expanded < turn) {
            if permit.has_expired()
                || self.problem.is_goal(&next.state)
                || self.least_estimate.is_none_or(|least| next.estimate < least)
                || (next.depth as usize + trail.pending.len()) as u64 >= permit.states
            {
                return Ok(true);
            }
            if self.is_over.load(Relaxed)
                || (self.is_hungry.load(Relaxed) && trail.pending.len() > 1)
            {
                break;
            }
            let Some(next) = trail.pending.pop() else { break };
            let first = trail.pending.len();
            pass.expand::<P, IdaStar>(self.problem, trail, next, || permit.should_wait())?;
            while !trail.successors.is_empty() {
                if permit.has_expired() {
                    trail.successors.clear();
                    trail.pending.truncate(first);
                    trail.pending.extend(trail.path.pop());
                    return Ok(true);
                }
                *pass = pass.judge_next::<P, IdaStar>(self.problem, trail)?;
            }
            trail.pending[first..].reverse();
            work.expanded += 1;
            work.discovered += (trail.pending.len() - first) as u64;
            work.max_fringe = work.max_fringe.max(trail.path.len() as u64);
        }
        Ok(false)
    }
}

impl<State: Clone, C: Cost> List<State, C> {
    /// Gives `trail` the next pending state of the first free trail, and the path to it. Returns whether
    /// there is one.
    fn deal(&mut self, name: usize, trail: &mut Trail<State, C>) -> bool {
        let mut places = self.places.iter_mut().enumerate();
        let first =
            places.find_map(
                |(at, place)| if let Place::Free(free) = place { Some((at, free)) } else { None },
            );
        let Some((at, source)) = first else { return false };
        trail.pending.extend(source.pending.pop());
        let depth = trail.pending.last().map_or(0, |next| next.depth as usize);
        trail.path.clear();
        trail.path.extend_from_slice(&source.path[..depth]);
        if source.pending.is_empty() {
            self.places.remove(at);
        }
        self.places.insert(at, Place::InUse(name));
        true
    }

    /// Takes back what is left of a thread's trail: in its place, or first of all.
    fn put_down(&mut self, name: usize, trail: &mut Trail<State, C>, is_first: bool) {
        let is_its = |place: &Place<_, _>| matches!(place, Place::InUse(user) if *user == name);
        let Some(at) = self.places.iter().position(is_its) else { return };
        self.places.remove(at);
        if !trail.pending.is_empty() {
            self.places.insert(if is_first { 0 } else { at }, Place::Free(std::mem::take(trail)));
        }
    }

    fn add(&mut self, pass: Pass<C>, work: Stats, error: Option<SearchError>) {
        pass.next_bound.into_iter().for_each(|total| self.pass.cut_off(total));
        self.pass.has_overflowed |= pass.has_overflowed;
        self.work += work;
        self.error = self.error.or(error);
    }
}
