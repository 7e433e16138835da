//! Hardening as a problem for the local engines.

use std::fmt;
use std::sync::OnceLock;

use rand::RngExt;

use super::draw;
use super::refill::Corridor;
use super::route::{Effect, Route};
use super::{Edit, HardenError, Hardness, Objective};
use crate::local::{Score, Sense, Trial};
use crate::maze::generate::WallChance;
use crate::maze::{Cell, Direction, FloodFill, Grid, Maze, MazeError, Workspace};
use crate::{LocalSearchProblem, Rng};

/// The highest chance of a wall in a maze drawn afresh. Above it few are solvable.
const DENSEST: f64 = 0.4;

type CustomScore<'a, Memory> = Box<dyn Fn(&Maze, &mut Memory) -> Option<i64> + Send + Sync + 'a>;

enum Judge<'a, Memory> {
    Solver(Objective),
    Custom(CustomScore<'a, Memory>),
}

/// The search for a hard maze, as a [`LocalSearchProblem`].
///
/// A state is a maze with the size and the ends of a given one, a move is an [`Edit`], and the score
/// comes from running a solver. A maze with no path is infeasible. `Memory` is the working memory of a
/// [custom](Self::custom) score.
///
/// Only walls change, and every open cell costs 1. A [`Hardener`](super::Hardener) refuses a given maze
/// that has other costs.
///
/// ```
/// use searchwright::Budget;
/// use searchwright::local::{LocalSearch, Tabu};
/// use searchwright::maze::harden::{Hardening, Metric, Objective};
/// use searchwright::maze::{Grid, Maze, Solver};
///
/// let empty = Maze::corner_to_corner(Grid::open(6, 6)?)?;
/// let problem = Hardening::new(empty, Objective::new(Solver::Bfs, Metric::Fringe));
/// let mut search = LocalSearch::new(problem, Tabu::new());
/// let report = search.run_within(&Budget::new().evaluations(5_000))?;
/// assert_eq!(Solver::Bfs.solve(report.state())?.stats().max_fringe as i64, report.score().score());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Hardening<'a, Memory = ()> {
    pub(super) maze: Maze,
    judge: Judge<'a, Memory>,
    /// Its open cells are those that may not change.
    pub(super) locked: Grid,
    /// Whether a move is one flip, as for the baseline.
    pub(super) only_flips: bool,
    /// Mazes that are already found. Their near copies are infeasible.
    pub(super) taken: Vec<Grid>,
    /// A solver's failure, which scoring cannot return.
    failure: OnceLock<MazeError>,
    /// Whether only a shortest path counts, and every other cell may be a wall.
    pub(super) suits_corridors: bool,
    /// Whether the given maze had terrain costs, which were dropped.
    pub(super) had_costs: bool,
}

/// The working memory of one chain of [`Hardening`].
#[derive(Debug, Default)]
pub struct Scratch<Memory> {
    workspace: Workspace,
    flood: FloodFill,
    memory: Memory,
    /// A shortest path of the current maze, if its length is the score.
    route: Option<Route>,
    /// Whether the workspace holds the solution of the latest move scored.
    is_solved: bool,
}

impl Hardening<'static> {
    /// Makes `maze` hard by the measure of `objective`.
    pub fn new(maze: Maze, objective: Objective) -> Self {
        Self::judged_by(maze, Judge::Solver(objective))
    }
}

impl<'a, Memory> Hardening<'a, Memory> {
    /// Raises your own `score`, which may run your own solver or heuristic.
    ///
    /// It sees only mazes that have a path, and returns `None` for one that it will not have. Its
    /// second argument is memory that lasts between calls, such as a workspace, or `()`.
    pub fn custom(
        maze: Maze,
        score: impl Fn(&Maze, &mut Memory) -> Option<i64> + Send + Sync + 'a,
    ) -> Self {
        Self::judged_by(maze, Judge::Custom(Box::new(score)))
    }

    fn judged_by(mut maze: Maze, judge: Judge<'a, Memory>) -> Self {
        let had_costs = maze.grid().has_costs();
        maze.grid.clear_costs();
        let mut locked = maze.grid().clone();
        locked.close_all();
        [maze.start(), maze.goal()].into_iter().for_each(|end| locked.open_run(end, 1));
        let suits_corridors = maze.start() != maze.goal()
            && matches!(judge, Judge::Solver(objective) if objective.is_shortest_path());
        Self {
            maze,
            judge,
            locked,
            only_flips: false,
            taken: Vec::new(),
            failure: OnceLock::new(),
            suits_corridors,
            had_costs,
        }
    }

    /// Keeps these cells as they are in the given maze. The ends are always kept.
    ///
    /// # Errors
    ///
    /// If a cell is outside the maze.
    pub fn lock(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, HardenError> {
        for cell in cells {
            self.locked.set_open(cell, true)?;
            let is_end = cell == self.maze.start() || cell == self.maze.goal();
            self.suits_corridors &= is_end || !self.maze.grid().is_open(cell);
        }
        Ok(self)
    }

    /// Why the solver could not score some maze, which then counted as infeasible: it cannot make
    /// the moves, or memory ran out. Ask after running an engine yourself; a
    /// [`Hardener`](super::Hardener) returns this as its error.
    pub fn failure(&self) -> Option<&MazeError> {
        self.failure.get()
    }

    pub(super) fn objective(&self) -> Option<Objective> {
        match self.judge {
            Judge::Solver(objective) => Some(objective),
            Judge::Custom(_) => None,
        }
    }

    /// Whether the given maze has a wall that may be removed, so that it is a start in earnest.
    pub(super) fn has_walls(&self) -> bool {
        let grid = self.maze.grid();
        let pairs = self.locked.words().iter().zip(grid.words());
        let others: u32 = pairs.map(|(locked, open)| (locked | open).count_ones()).sum();
        others < grid.width() * grid.height()
    }

    /// The score of `maze`, or `None` if it is infeasible.
    pub(super) fn score_afresh(&self, maze: &Maze) -> Result<Option<i64>, MazeError>
    where
        Memory: Default,
    {
        let hardness = self.score(maze, &mut Scratch::default());
        self.failure().cloned().map_or(Ok(hardness.map(Hardness::score)), Err)
    }

    /// The given maze with each cell that is not locked a wall with probability `p`.
    pub(super) fn random_maze(&self, p: f64, rng: &mut Rng) -> Maze {
        let chance = WallChance::new(p).expect("p is from 0 to 1");
        let mut maze = self.maze.clone();
        maze.grid.fill_with(|cells| cells & !chance.walls(cells, rng));
        self.restore_locked(&mut maze);
        maze
    }

    /// Gives the locked cells of `maze` the values that they have in the given maze.
    pub(super) fn restore_locked(&self, maze: &mut Maze) {
        maze.grid.copy_cells(self.maze.grid(), &self.locked);
    }

    pub(super) fn ends(&self) -> [Cell; 2] {
        [self.maze.start(), self.maze.goal()]
    }

    /// A grid whose open cells are those that a corridor must leave as they are: the locked ones, and
    /// those beside a locked open cell other than an end, which could make a short cut.
    pub(super) fn frozen_cells(&self) -> Grid {
        let (grid, mut frozen) = (self.maze.grid(), self.locked.clone());
        let kept_open = self.locked.open_cells().filter(|&cell| grid.is_open(cell));
        for cell in kept_open.filter(|cell| !self.ends().contains(cell)) {
            let around = Direction::ALL.map(|direction| direction.step(cell));
            around
                .into_iter()
                .filter(|&next| grid.contains(next))
                .for_each(|next| frozen.open_run(next, 1));
        }
        frozen
    }

    /// Whether `grid` differs from a maze already taken in less than a third of the cells that are a
    /// wall in either, or in fewer cells than a quarter of its width plus its height.
    fn is_near_copy(&self, grid: &Grid) -> bool {
        let (width, height) = (grid.width(), grid.height());
        self.taken.iter().any(|other| {
            let (mut different, mut walled) = (0, width * height);
            for (one, other) in grid.words().iter().zip(other.words()) {
                different += (one ^ other).count_ones();
                walled -= (one & other).count_ones();
            }
            different < (walled / 3).max((width + height) / 4).max(1)
        })
    }

    /// The hardness of `maze`, or `None` if it is infeasible or sure to score less than `cutoff`.
    #[inline]
    fn judge(&self, maze: &Maze, cutoff: f64, scratch: &mut Scratch<Memory>) -> Option<Hardness> {
        let hardness = match &self.judge {
            Judge::Solver(objective) => objective.measure(maze, cutoff, &mut scratch.workspace),
            Judge::Custom(score) => (scratch.flood.is_solvable(maze)).map(|has_path| {
                has_path.then(|| score(maze, &mut scratch.memory)).flatten().map(Hardness::from)
            }),
        };
        hardness.map_err(|error| self.failure.set(error)).ok().flatten()
    }
}

impl<Memory: Default> LocalSearchProblem for Hardening<'_, Memory> {
    type State = Maze;
    type Move = Edit;
    type Score = Hardness;
    type Scratch = Scratch<Memory>;

    #[inline]
    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    /// A random maze, at a random density of walls.
    fn initial(&self, rng: &mut Rng) -> Maze {
        self.random_maze(rng.random_range(0.0..DENSEST), rng)
    }

    /// Flips of one cell.
    fn moves(&self, maze: &Maze) -> impl IntoIterator<Item = Edit> {
        let free = maze.grid().cells().filter(|&cell| !self.locked.is_open(cell));
        free.map(|cell| draw::flip(cell, maze.grid(), &self.locked))
    }

    /// A few nearby flips, a line, or a block copied from nearby. If the maze is nothing but the
    /// shortest path that is being lengthened, the best other way through a small window.
    #[inline]
    fn random_move(
        &self,
        maze: &Maze,
        scratch: &mut Scratch<Memory>,
        rng: &mut Rng,
    ) -> Option<Edit> {
        let grid = maze.grid();
        Some(if self.only_flips {
            draw::flip(draw::random_cell(grid, rng), grid, &self.locked)
        } else if scratch.route.as_ref().is_some_and(|route| route.is_corridor)
            && self.suits_corridors
        {
            Corridor { grid, ends: self.ends(), locked: &self.locked }.refill(0, rng)
        } else {
            draw::varied(grid, &self.locked, rng)
        })
    }

    #[inline]
    fn apply(&self, maze: &mut Maze, edit: &Edit) -> Edit {
        edit.apply(&mut maze.grid);
        edit.undoing()
    }

    fn score(&self, maze: &Maze, scratch: &mut Scratch<Memory>) -> Option<Hardness> {
        self.judge(maze, f64::NEG_INFINITY, scratch).filter(|_| !self.is_near_copy(maze.grid()))
    }

    #[inline]
    fn score_move(
        &self,
        maze: &mut Maze,
        edit: &Edit,
        trial: Trial<'_, Hardness>,
        scratch: &mut Scratch<Memory>,
    ) -> Option<Hardness> {
        scratch.is_solved = false;
        if edit.is_empty() {
            return Some(trial.current());
        }
        edit.apply(&mut maze.grid);
        let cutoff = trial.cutoff();
        let hardness = match edit.gain {
            Some(gain) => Some(Hardness::from(trial.current().score + i64::from(gain))),
            None => match scratch.route.as_ref().map(|route| route.effect(edit, maze)) {
                Some(Effect::None) => Some(trial.current()),
                Some(Effect::Disconnects) => None,
                Some(Effect::Shortens(steps))
                    if trial.current().as_f64() - f64::from(steps) < cutoff =>
                {
                    None
                }
                _ => {
                    scratch.is_solved = true;
                    self.judge(maze, cutoff, scratch)
                }
            },
        };
        let hardness =
            hardness.filter(|new| new.score < cutoff as i64 || !self.is_near_copy(maze.grid()));
        edit.apply(&mut maze.grid);
        hardness
    }

    fn prepare(&self, maze: &Maze, scratch: &mut Scratch<Memory>) {
        if let Some(objective) = self.objective().filter(|objective| objective.is_shortest_path()) {
            self.judge(maze, f64::NEG_INFINITY, scratch);
            let route = scratch.route.get_or_insert_with(|| Route::new(maze, objective.moves));
            route.trace(scratch.workspace.solution(), maze);
        }
    }

    #[inline]
    fn accepted(&self, maze: &Maze, edit: &Edit, scratch: &mut Scratch<Memory>) {
        match &mut scratch.route {
            Some(route) if scratch.is_solved => route.trace(scratch.workspace.solution(), maze),
            Some(route) => route.follow(edit),
            None => {}
        }
    }
}

impl<Memory> fmt::Debug for Hardening<'_, Memory> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hardening")
            .field("maze", &self.maze)
            .field("objective", &self.objective())
            .finish_non_exhaustive()
    }
}
