//! Hardening as a problem for the local engines.

use std::fmt;
use std::sync::OnceLock;

use rand::{Rng as _, RngExt};

use super::draw::{self, Mix};
use super::window::Window;
use super::{Edit, HardenError, Objective};
use crate::local::{Score, Sense, Trial};
use crate::maze::generate::WallChance;
use crate::maze::{Cell, FloodFill, Grid, Maze, MazeError, Workspace};
use crate::{LocalSearchProblem, Rng};

/// The highest chance of a wall in a maze drawn afresh. Above it few are solvable.
const DENSEST: f64 = 0.4;

/// How hard a maze is: its score, and then a fraction that only breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Hardness {
    score: i64,
    tie_breaker: f64,
}

impl Hardness {
    pub(super) fn with_tie_breaker(score: i64, tie_breaker: f64) -> Self {
        Self { score, tie_breaker }
    }

    /// The steps, the expansions, the largest fringe or the custom score.
    pub fn score(self) -> i64 {
        self.score
    }
}

/// The least hardness with this score, to serve as a target.
impl From<i64> for Hardness {
    fn from(score: i64) -> Self {
        Self::with_tie_breaker(score, 0.0)
    }
}

impl Score for Hardness {
    const EPSILON: f64 = 0.0;

    #[inline]
    fn as_f64(self) -> f64 {
        self.score as f64 + self.tie_breaker / (1.0 + self.tie_breaker)
    }

    fn distance(self, other: Self) -> f64 {
        let (a, b) = ((self.score - other.score) as f64, self.tie_breaker - other.tie_breaker);
        match super::measure::TIE[3] as u32 {
            0 => (a + b).abs(),
            1 => {
                if a == 0.0 {
                    b.abs()
                } else {
                    a.abs()
                }
            }
            _ => (a * 0.5 + b).abs(),
        }
    }
}

type CustomScore<'a, Own> = Box<dyn Fn(&Maze, &mut Own) -> Option<i64> + Send + Sync + 'a>;

enum Judge<'a, Own> {
    Solver(Objective),
    Custom(CustomScore<'a, Own>),
}

/// The search for a hard maze, as a [`LocalSearchProblem`].
///
/// A state is a maze with the size and the ends of a given one, a move is an [`Edit`], and the score
/// comes from running a solver. A maze with no path is infeasible. `Own` is the working memory of a
/// [custom](Self::custom) score.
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
pub struct Hardening<'a, Own = ()> {
    pub(super) maze: Maze,
    judge: Judge<'a, Own>,
    /// Its open cells are those that may not change.
    locked: Grid,
    /// Whether a move is one flip, as for the baseline.
    pub(super) only_flips: bool,
    /// Mazes that are already found. Their near copies are infeasible.
    pub(super) taken: Vec<Grid>,
    /// A solver's failure, which scoring cannot return.
    pub(super) failure: OnceLock<MazeError>,
    mix: Mix,
    k: [f64; 6],
}

/// The working memory of one chain of [`Hardening`].
#[derive(Debug, Default)]
pub struct Scratch<Own> {
    workspace: Workspace,
    flood: FloodFill,
    own: Own,
    /// Whether the current maze is nothing but its shortest path.
    is_corridor: bool,
}

impl Hardening<'static> {
    /// Makes `maze` hard by the measure of `objective`.
    pub fn new(maze: Maze, objective: Objective) -> Self {
        Self::judged_by(maze, Judge::Solver(objective))
    }
}

impl<'a, Own> Hardening<'a, Own> {
    /// Raises your own `score`, which may run your own solver or heuristic.
    ///
    /// It sees only mazes that have a path, and returns `None` for one that it will not have. Its
    /// second argument is memory that lasts between calls, such as a workspace, or `()`.
    pub fn custom(
        maze: Maze,
        score: impl Fn(&Maze, &mut Own) -> Option<i64> + Send + Sync + 'a,
    ) -> Self {
        Self::judged_by(maze, Judge::Custom(Box::new(score)))
    }

    fn judged_by(maze: Maze, judge: Judge<'a, Own>) -> Self {
        let mut locked = maze.grid().clone();
        locked.close_all();
        [maze.start(), maze.goal()].into_iter().for_each(|end| locked.open_run(end, 1));
        let k = [
            super::knob("LO", 3.),
            super::knob("HI", 6.),
            super::knob("SHORT", 0.5),
            super::knob("REJOIN", 1.0),
            super::knob("COR", 1.0),
            0.0,
        ];
        Self {
            maze,
            judge,
            locked,
            only_flips: false,
            taken: Vec::new(),
            failure: OnceLock::new(),
            mix: Mix::new(),
            k,
        }
    }

    /// Keeps these cells as they are in the given maze. The ends are always kept.
    ///
    /// # Errors
    ///
    /// If a cell is outside the maze.
    pub fn lock(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, HardenError> {
        cells.into_iter().try_for_each(|cell| self.locked.set_open(cell, true))?;
        Ok(self)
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
        Own: Default,
    {
        let hardness = self.score(maze, &mut Scratch::default());
        self.failure.get().cloned().map_or(Ok(hardness.map(Hardness::score)), Err)
    }

    /// Whether only a shortest path counts, and every other cell may be a wall.
    pub(super) fn suits_corridors(&self) -> bool {
        let pairs = self.locked.words().iter().zip(self.maze.grid().words());
        let kept_open: u32 = pairs.map(|(locked, open)| (locked & open).count_ones()).sum();
        self.objective().is_some_and(Objective::is_shortest_path)
            && kept_open == 2
            && self.k[4] > 0.0
    }

    /// `maze` with a wall on every cell off its shortest path, if that is as hard.
    pub(super) fn corridor(&self, maze: &Maze) -> Result<Option<Maze>, MazeError> {
        let Some(objective) = self.objective().filter(|_| self.suits_corridors()) else {
            return Ok(None);
        };
        let (mut corridor, solution) = (maze.clone(), objective.solver.solve(maze)?);
        corridor.grid.close_all();
        Ok(solution.path().map(|path| {
            path.iter().for_each(|&cell| corridor.grid.open_run(cell, 1));
            corridor
        }))
    }

    /// The given maze with each cell that is not locked a wall with probability `p`.
    pub(super) fn random_maze(&self, p: f64, rng: &mut Rng) -> Maze {
        let chance = WallChance::new(p).expect("p is from 0 to 1");
        let mut maze = self.maze.clone();
        maze.grid.fill_with(|cells| cells & !chance.walls(cells, rng));
        maze.grid.copy_cells(self.maze.grid(), &self.locked);
        maze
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

    /// The hardness of `maze`, or `None` if it is infeasible or sure to be below `cutoff`.
    #[inline]
    fn judge(&self, maze: &Maze, cutoff: f64, scratch: &mut Scratch<Own>) -> Option<Hardness> {
        let hardness = match &self.judge {
            Judge::Solver(objective) => objective.measure(maze, cutoff, &mut scratch.workspace),
            Judge::Custom(score) => (scratch.flood.is_solvable(maze)).map(|has_path| {
                has_path.then(|| score(maze, &mut scratch.own)).flatten().map(Hardness::from)
            }),
        };
        hardness.map_err(|error| self.failure.set(error)).ok().flatten()
    }
}

impl<Own: Default> LocalSearchProblem for Hardening<'_, Own> {
    type State = Maze;
    type Move = Edit;
    type Score = Hardness;
    type Scratch = Scratch<Own>;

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
    fn random_move(&self, maze: &Maze, scratch: &mut Scratch<Own>, rng: &mut Rng) -> Option<Edit> {
        let grid = maze.grid();
        Some(if self.only_flips {
            draw::flip(draw::random_cell(grid, rng), grid, &self.locked)
        } else if scratch.is_corridor {
            let k = &self.k;
            let mut span = |side: u32| {
                let length = rng.random_range(k[0] as u32..=k[1] as u32).min(side);
                (
                    rng.random_range(0..side - length + 3).saturating_sub(1).min(side - length),
                    length,
                )
            };
            let ((x, width), (y, height)) = (span(grid.width()), span(grid.height()));
            let freedom = super::window::Freedom {
                shortens: rng.random_bool(k[2]),
                rejoins: rng.random_bool(k[3]),
            };
            let _ = rng.next_u32();
            Window { corner: Cell::new(x, y), width, height }.best_refill(
                maze,
                &self.locked,
                freedom,
                rng,
            )
        } else {
            draw::varied(maze, &self.locked, &self.mix, rng)
        })
    }

    #[inline]
    fn apply(&self, maze: &mut Maze, edit: &Edit) -> Edit {
        edit.apply(&mut maze.grid);
        let mut undo = *edit;
        undo.gain = edit.gain.map(|gain| -gain);
        undo
    }

    fn score(&self, maze: &Maze, scratch: &mut Scratch<Own>) -> Option<Hardness> {
        self.judge(maze, f64::NEG_INFINITY, scratch).filter(|_| !self.is_near_copy(maze.grid()))
    }

    #[inline]
    fn score_move(
        &self,
        maze: &mut Maze,
        edit: &Edit,
        trial: Trial<'_, Hardness>,
        scratch: &mut Scratch<Own>,
    ) -> Option<Hardness> {
        if edit.is_empty() {
            return Some(trial.current());
        }
        edit.apply(&mut maze.grid);
        let hardness = match edit.gain {
            Some(gain) => Some(Hardness::from(trial.current().score + i64::from(gain))),
            None => self.judge(maze, trial.cutoff(), scratch),
        };
        let hardness = hardness.filter(|hardness| {
            hardness.as_f64() < trial.cutoff() || !self.is_near_copy(maze.grid())
        });
        edit.apply(&mut maze.grid);
        hardness
    }

    fn prepare(&self, maze: &Maze, scratch: &mut Scratch<Own>) {
        let steps = maze.grid().open_count() as f64 - 1.0;
        scratch.is_corridor = self.suits_corridors()
            && maze.grid().is_corridor()
            && self.judge(maze, steps, scratch).is_some_and(|hardness| hardness.as_f64() >= steps);
    }

    #[inline]
    fn accepted(&self, maze: &Maze, edit: &Edit, scratch: &mut Scratch<Own>) {
        if edit.gain.is_none() && !edit.is_empty() {
            self.prepare(maze, scratch);
        }
    }
}

impl<Own> fmt::Debug for Hardening<'_, Own> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hardening")
            .field("maze", &self.maze)
            .field("objective", &self.objective())
            .finish_non_exhaustive()
    }
}
