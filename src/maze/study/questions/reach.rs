//! The largest maze that a solver finishes within a time limit: extrapolated, or found by trying.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

use crate::SearchError;
use crate::maze::study::estimate::Estimate;
use crate::maze::sweep::Mean;
use crate::maze::{Cell, Grid, Maze, MazeError, Moves, Solver, Workspace};
use crate::search::{Observer, Stats};

/// The most mazes that a measurement tries, once one has finished in time.
const TRIES: u32 = 5;

/// One solver's times at one p.
pub(super) struct Curve {
    pub(super) solver: Solver,
    pub(super) p: f64,
    /// Nanoseconds, by rising dim.
    pub(super) times: Vec<(u32, Mean)>,
}

/// What keeps a solver from a larger maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Time,
    Memory,
    Grid,
}

pub(super) struct Reach {
    /// Time grows as dim to this power.
    pub(super) power: Estimate,
    /// The dim at which the fitted line meets the time limit.
    pub(super) by_time: Estimate,
    /// The largest dim that memory and the grid allow, and which of them says so.
    cap: (u32, Limit),
    pub(super) dim: u32,
    pub(super) limit: Limit,
    /// How long a maze of `dim` took, if one was tried.
    pub(super) seconds: Option<f64>,
}

/// The bytes that this process could still use, or a modest 4 GB if the system does not say.
pub(super) fn free_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return 4_000_000_000 };
    system.refresh_memory();
    // The system's own `cgroup_limits` are those of the root cgroup, and not of this process's.
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        let process = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(process, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    let allowed = own.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(allowed.unwrap_or(u64::MAX))
}

/// An allowance for a random maze, the solver's records, its frontier and its path.
pub(super) fn bytes_per_cell(solver: Solver) -> u64 {
    match solver {
        Solver::Bfs => 8,
        Solver::AStarEuclidean => 20,
        _ => 12,
    }
}

/// The line is drawn through the last time and the one three sizes before it: smaller mazes say
/// little about huge ones, and neighbouring sizes would give a noisy slope.
fn fitted_sizes(curve: &Curve) -> [usize; 2] {
    [curve.times.len().saturating_sub(4), curve.times.len() - 1]
}

/// The dims between which the line is fitted.
pub(super) fn fitted_dims(curve: &Curve) -> (u32, u32) {
    fitted_sizes(curve).map(|size| curve.times[size].0).into()
}

impl Reach {
    pub(super) fn extrapolate(curve: &Curve, limit: Duration, memory: u64) -> Self {
        // Each point is the log of its dim, the log of its time, and that log's margin.
        let [near, far] = fitted_sizes(curve).map(|size| {
            let (dim, time) = curve.times[size];
            let mean = time.value().unwrap_or(1.0).max(1.0);
            (f64::from(dim).ln(), mean.ln(), time.margin().unwrap_or(0.0) / mean)
        });
        let run = far.0 - near.0;
        // A path has at least dim cells, so a lower power is noise.
        let power = ((far.1 - near.1) / run).max(1.0);
        let power_margin = near.2.hypot(far.2) / run;
        let beyond = ((limit.as_nanos().max(1) as f64).ln() - far.1) / power;
        let margin = (near.2 * beyond / run).hypot(far.2 * (1.0 + beyond / run)) / power;
        let [by_time, low, high] =
            [0.0, -margin, margin].map(|shift| (far.0 + beyond + shift).exp());

        let cells = memory / bytes_per_cell(curve.solver);
        let cap = if cells < Grid::MAX_CELLS { Limit::Memory } else { Limit::Grid };
        let cap = (cells.clamp(1, Grid::MAX_CELLS).isqrt() as u32, cap);
        let (dim, limit) =
            if by_time < cap.0.into() { (two_digits(by_time), Limit::Time) } else { cap };
        Self {
            power: Estimate::between(power, power - power_margin, power + power_margin),
            by_time: Estimate::between(by_time, low, high),
            cap,
            dim,
            limit,
            seconds: None,
        }
    }

    /// Replaces the extrapolated dim with the largest that is really solved within `limit`.
    pub(super) fn measure(
        &mut self,
        curve: &Curve,
        limit: Duration,
        seed: u64,
    ) -> Result<(), MazeError> {
        let (mut dim, mut too_large) = (self.dim, self.cap.0 + 1);
        (self.dim, self.limit) = (0, self.cap.1);
        for tries in 1.. {
            let next = match solve_within(curve, dim, limit, seed) {
                Ok(Some(time)) => {
                    (self.dim, self.seconds) = (dim, Some(time.as_secs_f64()));
                    let guess = f64::from(dim) * (limit.div_duration_f64(time)).sqrt();
                    let has_failed = too_large <= self.cap.0;
                    (guess as u32).min(if has_failed {
                        dim.midpoint(too_large)
                    } else {
                        self.cap.0
                    })
                }
                failure => {
                    self.limit = match failure {
                        Ok(_) => Limit::Time,
                        Err(
                            MazeError::OutOfMemory { .. }
                            | MazeError::Search(SearchError::OutOfMemory),
                        ) => Limit::Memory,
                        Err(error) => return Err(error),
                    };
                    too_large = dim;
                    if self.dim == 0 { dim * 3 / 4 } else { self.dim.midpoint(dim) }
                }
            };
            let is_close =
                next <= self.dim || (next < self.cap.0 && next <= self.dim + self.dim / 50);
            if is_close || (tries >= TRIES && self.dim > 0) {
                break;
            }
            dim = next;
        }
        if too_large > self.cap.0 && self.dim < self.cap.0 {
            self.limit = Limit::Time;
        }
        Ok(())
    }
}

/// Rounds down to the two digits that an extrapolation deserves.
pub(super) fn two_digits(number: f64) -> u32 {
    let whole = (number as u32).max(1);
    whole - whole % 10_u32.pow(whole.ilog10().saturating_sub(1))
}

/// The time that a solvable maze of `dim` takes, unless that is more than `limit`.
fn solve_within(
    curve: &Curve,
    dim: u32,
    limit: Duration,
    seed: u64,
) -> Result<Option<Duration>, MazeError> {
    let (maze, mut workspace) = (Maze::random_solvable(dim, dim, curve.p, seed)?, Workspace::new());
    let began = Instant::now();
    workspace.solve_observed(&maze, curve.solver, Moves::default(), Deadline { began, limit })?;
    Ok(Some(began.elapsed()).filter(|&time| time <= limit))
}

struct Deadline {
    began: Instant,
    limit: Duration,
}

impl Observer<Cell> for Deadline {
    #[inline]
    fn expanded(&mut self, _: &Cell, stats: &Stats) -> ControlFlow<()> {
        let is_late = stats.expanded.is_multiple_of(1 << 14) && self.began.elapsed() > self.limit;
        if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::sweep::Mean;

    /// A solver that takes a microsecond a cell.
    fn quadratic() -> Curve {
        let point = |dim: u32| {
            let mut time = Mean::default();
            time.add(1000 * u64::from(dim).pow(2));
            (dim, time)
        };
        Curve { solver: Solver::Bfs, p: 0.2, times: [16, 32, 64, 128, 256].map(point).into() }
    }

    #[test]
    fn the_least_of_time_memory_and_the_grid_decides() {
        for (seconds, memory, expected) in [
            (60, u64::MAX, (7700, Limit::Time)),
            (60, 8_000_000, (1000, Limit::Memory)),
            (6000, u64::MAX, (32768, Limit::Grid)),
        ] {
            let reach = Reach::extrapolate(&quadratic(), Duration::from_secs(seconds), memory);
            assert_eq!((reach.dim, reach.limit), expected);
            assert!((reach.power.value - 2.0).abs() < 1e-9);
        }
    }

    #[test]
    fn a_measurement_climbs_from_a_low_guess_to_the_cap() {
        let mut reach = Reach::extrapolate(&quadratic(), Duration::from_millis(1), 8 * 200 * 200);
        reach.measure(&quadratic(), Duration::from_secs(3600), 1).unwrap();
        assert_eq!((reach.dim, reach.limit), (200, Limit::Memory));
        assert!(reach.seconds.is_some());
    }
}
