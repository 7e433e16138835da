//! Job shop scheduling: order the operations on each machine, so that all jobs finish soonest. A move
//! swaps two operations that follow each other on a machine and on a longest path.

use searchwright::local::Trial;
use searchwright::rand::seq::{IndexedRandom, SliceRandom};
use searchwright::{LocalSearchProblem, Rng};

use super::model::numbers;

/// Operations are numbered from 1, job by job. Number 0 stands for none, and takes no time.
pub struct JobShop {
    machines: usize,
    machine: Vec<usize>,
    time: Vec<i32>,
    in_job: Links,
}

/// The operation before and after each one.
#[derive(Clone, Debug, PartialEq)]
pub struct Links {
    before: Vec<usize>,
    after: Vec<usize>,
}

#[derive(Default)]
pub struct Notes {
    /// For the current state: when each operation ends, and the work from its start to the very end.
    ends: Vec<i32>,
    tails: Vec<i32>,
    /// The operations in an order in which they can be done, and each one's place in it.
    order: Vec<usize>,
    place: Vec<usize>,
    swaps: Vec<(usize, usize)>,
    /// `order` and `ends` for the state scored last.
    next_order: Vec<usize>,
    next_ends: Vec<i32>,
    is_delayed: Vec<bool>,
    delayed: Vec<usize>,
}

impl Links {
    fn along(count: usize, sequences: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let mut links = Self { before: vec![0; count], after: vec![0; count] };
        for sequence in sequences {
            for pair in sequence.windows(2) {
                (links.after[pair[0]], links.before[pair[1]]) = (pair[1], pair[0]);
            }
        }
        links
    }
}

impl JobShop {
    /// From JSPLIB's form: jobs and machines, then each job's pairs of machine and time.
    pub fn parse(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let numbers: Vec<i64> = lines.flat_map(numbers).collect();
        let machines = numbers[1] as usize;
        let pairs = [&[0, 0][..]].into_iter().chain(numbers[2..].chunks(2));
        let (machine, time): (Vec<_>, _) =
            pairs.map(|pair| (pair[0] as usize, pair[1] as i32)).unzip();
        let jobs = (1..machine.len()).step_by(machines).map(|op| (op..op + machines).collect());
        Self { machines, in_job: Links::along(machine.len(), jobs), machine, time }
    }

    /// The operations in an order in which they can be done; `None` if there is a deadlock.
    fn sort(&self, on_machine: &Links) -> Option<Vec<usize>> {
        let both = [&self.in_job, on_machine];
        let waits = |op| both.iter().filter(|links| links.before[op] != 0).count();
        let mut waits: Vec<usize> = (0..self.time.len()).map(waits).collect();
        let mut ready: Vec<usize> = (1..waits.len()).filter(|&op| waits[op] == 0).collect();
        let mut order = Vec::new();
        while let Some(op) = ready.pop() {
            order.push(op);
            for next in both.map(|links| links.after[op]).into_iter().filter(|&next| next != 0) {
                waits[next] -= 1;
                ready.extend((waits[next] == 0).then_some(next));
            }
        }
        (order.len() + 1 == waits.len()).then_some(order)
    }

    /// Works out when these operations end, in turn, and returns when the last of all does.
    fn schedule(&self, on_machine: &Links, order: &[usize], ends: &mut [i32]) -> i64 {
        for &op in order {
            ends[op] =
                self.time[op] + ends[self.in_job.before[op]].max(ends[on_machine.before[op]]);
        }
        ends.iter().step_by(self.machines).copied().max().map_or(0, i64::from)
    }

    /// Finds the tails and the swaps from the order and the ends.
    fn note(&self, on_machine: &Links, notes: &mut Notes) {
        let Notes { ends, tails, order, place, swaps, .. } = notes;
        let makespan = self.schedule(on_machine, &[], ends) as i32;
        swaps.clear();
        for (at, &op) in order.iter().enumerate().rev() {
            let next = on_machine.after[op];
            tails[op] = self.time[op] + tails[self.in_job.after[op]].max(tails[next]);
            place[op] = at;
            if ends[op] + tails[next] == makespan && next != 0 {
                swaps.push((op, next));
            }
        }
    }
}

impl LocalSearchProblem for JobShop {
    /// The order on each machine.
    type State = Links;
    type Move = (usize, usize);
    type Score = i64;
    type Scratch = Notes;

    fn initial(&self, rng: &mut Rng) -> Links {
        let mut turns: Vec<usize> =
            (1..self.time.len()).map(|op| (op - 1) / self.machines).collect();
        turns.shuffle(rng);
        let (mut done, mut sequences) = (vec![0; turns.len()], vec![Vec::new(); self.machines]);
        for job in turns {
            done[job] += 1;
            let op = job * self.machines + done[job];
            sequences[self.machine[op]].push(op);
        }
        Links::along(self.time.len(), sequences)
    }

    fn moves_with_scratch(
        &self,
        _: &Links,
        notes: &Notes,
    ) -> impl IntoIterator<Item = (usize, usize)> {
        notes.swaps.iter().copied()
    }

    fn random_move(&self, _: &Links, notes: &mut Notes, rng: &mut Rng) -> Option<(usize, usize)> {
        notes.swaps.choose(rng).copied()
    }

    fn touches(
        &self,
        _: &Links,
        &(one, other): &(usize, usize),
    ) -> impl IntoIterator<Item = usize> {
        [other * self.time.len() + one]
    }

    fn apply(&self, links: &mut Links, &(one, other): &(usize, usize)) -> (usize, usize) {
        for pair in [links.before[one], other, one, links.after[other]].windows(2) {
            (links.after[pair[0]], links.before[pair[1]]) = (pair[1], pair[0]);
        }
        (links.after[0], links.before[0]) = (0, 0);
        (other, one)
    }

    fn score(&self, links: &Links, _: &mut Notes) -> Option<i64> {
        Some(self.schedule(links, &self.sort(links)?, &mut vec![0; self.time.len()]))
    }

    /// The longest path through the swapped pair is known at once. If it is shorter than the current
    /// makespan, some other path may be longer, and the schedule is worked out from the pair onwards.
    fn score_move(
        &self,
        links: &mut Links,
        &(one, other): &(usize, usize),
        trial: Trial<'_, i64>,
        notes: &mut Notes,
    ) -> Option<i64> {
        let (Notes { ends, tails, .. }, job) = (&*notes, &self.in_job);
        let other_ends = self.time[other] + ends[job.before[other]].max(ends[links.before[one]]);
        let one_ends = self.time[one] + ends[job.before[one]].max(other_ends);
        let after_one = tails[job.after[one]].max(tails[links.after[other]]);
        let through = i64::from((one_ends + after_one).max(other_ends + tails[job.after[other]]));
        if through >= trial.current() {
            return Some(through);
        }
        let undo = self.apply(links, &(one, other));
        let makespan = self.reschedule(links, (one, other), notes);
        self.apply(links, &undo);
        Some(makespan)
    }

    fn prepare(&self, links: &Links, notes: &mut Notes) {
        let count = self.time.len();
        (notes.ends, notes.tails, notes.place) = (vec![0; count], vec![0; count], vec![0; count]);
        notes.is_delayed = vec![false; count];
        notes.order = self.sort(links).expect("the current state is feasible");
        self.schedule(links, &notes.order, &mut notes.ends);
        self.note(links, notes);
    }

    fn accepted(&self, links: &Links, &change: &(usize, usize), notes: &mut Notes) {
        self.reschedule(links, change, notes);
        std::mem::swap(&mut notes.order, &mut notes.next_order);
        std::mem::swap(&mut notes.ends, &mut notes.next_ends);
        self.note(links, notes);
    }
}

impl JobShop {
    /// Fills in the next order and ends, for `links` in which `one` and `other` have been swapped.
    fn reschedule(&self, links: &Links, (one, other): (usize, usize), notes: &mut Notes) -> i64 {
        let Notes { order, place, ends, next_order, next_ends, is_delayed, delayed, .. } = notes;
        let (first, last) = (place[one], place[other]);
        next_order.clone_from(order);
        next_ends.clone_from(ends);
        // Whatever waits for `one` between the two must now come after both.
        let mut at = first;
        for &op in &order[first..=last] {
            if op == one || is_delayed[self.in_job.before[op]] || is_delayed[links.before[op]] {
                is_delayed[op] = true;
                delayed.push(op);
            } else {
                next_order[at] = op;
                at += 1;
            }
        }
        next_order[at..=last].copy_from_slice(delayed);
        delayed.drain(..).for_each(|op| is_delayed[op] = false);
        self.schedule(links, &next_order[first..], next_ends)
    }
}

impl JobShop {
    pub fn rescore(&self, links: &Links) -> i64 {
        let operations = || 1..self.time.len();
        assert_eq!(operations().filter(|&op| links.before[op] == 0).count(), self.machines);
        let is_sound = |op: usize| match links.after[op] {
            0 => true,
            next => self.machine[next] == self.machine[op] && links.before[next] == op,
        };
        assert!(operations().all(is_sound));
        self.score(links, &mut Notes::default()).expect("the schedule has a deadlock")
    }
}
