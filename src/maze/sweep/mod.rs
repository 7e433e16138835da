//! Measures many random mazes at each of several values of p.
//!
//! ```
//! use searchwright::maze::Solver;
//! use searchwright::maze::sweep::Sweep;
//!
//! let rows = Sweep::new(32, &[0.2, 0.9], 200)?.solvers(&[Solver::Bfs]).seed(7).run()?;
//! assert!(rows[0].solvable.successes() > 100);
//! assert!(rows[0].solvers[0].steps.value() >= Some(62.0));
//! assert_eq!(rows[1].solvers[0].steps.value(), None); // no maze was solvable
//! # Ok::<(), searchwright::maze::MazeError>(())
//! ```

mod estimate;
mod row;
mod worker;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rayon::prelude::*;

use super::generate::{RandomTiles, WallChance};
use super::{Grid, MazeError, Moves, Order, Solver};
use crate::run::Instant;
pub use estimate::{Mean, Proportion};
pub use row::{Row, SolverMeans};
use worker::Worker;

/// How long a thread works between visits to the shared counter.
const BATCH_TIME: Duration = Duration::from_micros(500);

/// A measurement of square, corner-to-corner random mazes.
///
/// Every solver gets the same mazes. Every p does too, but for the walls that a higher p adds. The
/// work is shared among the threads of the current `rayon` pool, and all but the timings are the
/// same for any number of them. Memory does not grow with the trials.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    dim: u32,
    chances: Vec<(f64, WallChance)>,
    trials: u64,
    solvers: Vec<Solver>,
    order: Order,
    seed: u64,
}

impl Sweep {
    /// A sweep of `trials` mazes of `dim` × `dim` cells for each chance of a wall in `ps`. Until it
    /// is given [`solvers`](Self::solvers), it only counts the solvable ones.
    ///
    /// # Errors
    ///
    /// If a p is not from 0 to 1, or the size is one that [`Grid::open`] refuses.
    pub fn new(dim: u32, ps: &[f64], trials: u64) -> Result<Self, MazeError> {
        Grid::check_size(dim.into(), dim.into())?;
        let chances = ps.iter().map(|&p| WallChance::new(p).map(|chance| (p, chance)));
        let chances = chances.collect::<Result<_, _>>()?;
        Ok(Self { dim, chances, trials, solvers: Vec::new(), order: Order::default(), seed: 0 })
    }

    /// Runs each of `solvers` on every maze, with straight moves.
    pub fn solvers(mut self, solvers: &[Solver]) -> Self {
        self.solvers = solvers.to_vec();
        self
    }

    /// The order in which the solvers try the directions.
    pub fn order(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    /// Chooses the mazes; the default is 0. The first is [`Maze::random`](super::Maze::random)'s.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Measures one row for each p.
    ///
    /// # Errors
    ///
    /// If a solver needs diagonal moves, or memory runs out.
    pub fn run(&self) -> Result<Vec<Row>, MazeError> {
        self.run_observed(|_| {}).collect()
    }

    /// As [`run`](Self::run), measuring each row when it is asked for. Whenever a thread finishes
    /// some trials, it tells `on_trials` how many.
    ///
    /// # Errors
    ///
    /// A row is an error in the cases of `run`.
    pub fn run_observed(
        &self,
        on_trials: impl Fn(u64) + Sync,
    ) -> impl Iterator<Item = Result<Row, MazeError>> {
        // Together the workers hold no more cells than the largest maze has.
        let room = Grid::MAX_CELLS / u64::from(self.dim).pow(2);
        let count = (rayon::current_num_threads() as u64).min(room).min(self.trials);
        let mut workers: Vec<_> = (0..count).map(|_| Worker::default()).collect();
        self.chances.iter().map(move |&(p, chance)| {
            self.solvers.iter().try_for_each(|&solver| Moves::default().check(solver))?;
            let (blank, next) = (|| Row::new(self.dim, p, &self.solvers), AtomicU64::new(0));
            let shares = workers.par_iter_mut().map(|worker| {
                let mut share = blank();
                self.deal(&next, &on_trials, |trial| {
                    let tiles = RandomTiles::new(self.dim, self.dim, chance, self.seed, trial);
                    worker.measure(&tiles, self.order, &mut share)
                })
                .inspect_err(|_| next.store(self.trials, Relaxed))?;
                Ok(share)
            });
            shares.try_reduce(blank, |total, share| Ok(total.merged(&share)))
        })
    }

    /// Takes batches of trials from `next` until none is left. A trial lasts from nanoseconds to
    /// minutes, so batches are sized by the clock. Sums are whole numbers, so who gets which trial
    /// does not show in them.
    fn deal(
        &self,
        next: &AtomicU64,
        on_trials: impl Fn(u64),
        mut measure: impl FnMut(u64) -> Result<(), MazeError>,
    ) -> Result<(), MazeError> {
        // One trial in a batch of quick ones may search the whole maze.
        let cells_searched = u64::from(self.dim).pow(2) * self.solvers.len() as u64;
        let largest = ((1 << 24) / cells_searched.max(1 << 12)).max(1);
        let mut batch = 1;
        loop {
            let first = next.load(Relaxed);
            let end = first.saturating_add(batch).min(self.trials);
            if first == end {
                return Ok(());
            }
            if next.compare_exchange(first, end, Relaxed, Relaxed).is_err() {
                continue;
            }
            let began = Instant::now();
            (first..end).try_for_each(&mut measure)?;
            on_trials(end - first);
            let wanted = if began.elapsed() < BATCH_TIME { batch * 2 } else { batch / 2 };
            batch = wanted.clamp(1, largest);
        }
    }
}
