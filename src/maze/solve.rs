//! Solving a maze: hands it to a generic engine, and turns the answer into cells.

use std::f64::consts::SQRT_2;
use std::ops::ControlFlow;

use super::bits::{Index, Layout};
use super::diagonal::{self, Diagonal};
use super::jump::{JumpPoints, fill_jump};
use super::query::{Board, Length, Straight};
use super::{Cell, Maze, MazeError, Moves, Solver};
use crate::search::{self, AStar, Dfs, Engine, LateBfs, Observer, Outcome, Stats};
use crate::{SearchError, SearchProblem};

/// What a solver found, and the work that it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    outcome: Outcome,
    path: Vec<Cell>,
    stats: Stats,
}

impl Solution {
    /// Whether the solver found a path, proved that there is none, or was stopped by its observer.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Every cell of the path, start and goal included.
    #[inline]
    pub fn path(&self) -> Option<&[Cell]> {
        (self.outcome == Outcome::Found).then_some(&self.path)
    }

    /// The path, as a `Vec`.
    pub fn into_path(self) -> Option<Vec<Cell>> {
        (self.outcome == Outcome::Found).then_some(self.path)
    }

    /// The moves on the path: its cells, less one.
    #[inline]
    pub fn steps(&self) -> Option<u32> {
        self.path().map(|path| path.len() as u32 - 1)
    }

    /// The length of the path, with a diagonal move counting √2.
    pub fn cost(&self) -> Option<f64> {
        let diagonals =
            self.path()?.windows(2).filter(|pair| pair[0].manhattan(pair[1]) == 2).count() as u32;
        Some(f64::from(self.steps()? - diagonals) + f64::from(diagonals) * SQRT_2)
    }

    /// The cells expanded, the largest fringe and the like.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl Solver {
    /// Solves one maze, with this solver's [`default_moves`](Self::default_moves). A [`Workspace`]
    /// takes other moves, and is quicker for many mazes.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn solve(self, maze: &Maze) -> Result<Solution, MazeError> {
        let mut workspace = Workspace::new();
        workspace.solve(maze, self, self.default_moves())?;
        Ok(workspace.into_solution())
    }
}

/// The buffers of the maze solvers. Once it is warm, solving allocates nothing.
///
/// ```
/// use searchwright::maze::{Maze, Moves, Solver, Workspace};
///
/// let mut workspace = Workspace::new();
/// for seed in 0..10 {
///     let maze = Maze::prim(21, 21, seed)?;
///     assert!(workspace.solve(&maze, Solver::JumpPoint, Moves::Diagonal)?.path().is_some());
/// }
/// # Ok::<(), searchwright::maze::MazeError>(())
/// ```
#[derive(Debug)]
pub struct Workspace {
    steps: search::Workspace<Index, u32>,
    lengths: search::Workspace<Index, Length>,
    diagonals: search::Workspace<Index, u64>,
    solution: Solution,
}

impl Workspace {
    /// An empty workspace, which has allocated nothing.
    pub fn new() -> Self {
        Self {
            steps: search::Workspace::new(),
            lengths: search::Workspace::new(),
            diagonals: search::Workspace::new(),
            solution: Solution {
                outcome: Outcome::NoPath,
                path: Vec::new(),
                stats: Stats::default(),
            },
        }
    }

    /// Solves `maze`, and lends the solution.
    ///
    /// # Errors
    ///
    /// If `solver` is not among [`moves.solvers()`](Moves::solvers), or memory runs out.
    pub fn solve(
        &mut self,
        maze: &Maze,
        solver: Solver,
        moves: Moves,
    ) -> Result<&Solution, MazeError> {
        self.solve_observed(maze, solver, moves, ())
    }

    /// As [`solve`](Self::solve), showing the search to `observer`.
    ///
    /// # Errors
    ///
    /// As for `solve`.
    pub fn solve_observed(
        &mut self,
        maze: &Maze,
        solver: Solver,
        moves: Moves,
        observer: impl Observer<Cell>,
    ) -> Result<&Solution, MazeError> {
        let Self { steps, lengths, diagonals, solution } = self;
        let board = Board::new(maze);
        let job = Job {
            observer: InCells(observer, board.layout),
            solution,
            has_jumps: solver == Solver::JumpPoint,
        };
        match moves {
            Moves::Straight(order) => {
                let manhattan = Straight::new(board, order, Cell::manhattan);
                match solver {
                    Solver::Dfs => job.run(steps, manhattan, Dfs),
                    Solver::Bfs => job.run(steps, manhattan, LateBfs),
                    Solver::AStarManhattan => job.run(steps, manhattan, AStar),
                    Solver::AStarEuclidean => {
                        job.run(lengths, Straight::new(board, order, Length::between), AStar)
                    }
                    Solver::AStarOctile | Solver::JumpPoint => return Err(moves.refusal(solver)),
                }
            }
            Moves::Diagonal => {
                let octile = Diagonal::<_, true>::new(board, diagonal::octile);
                match solver {
                    Solver::Dfs => {
                        job.run(diagonals, Diagonal::<_, false>::new(board, diagonal::octile), Dfs)
                    }
                    Solver::Bfs => job.run(diagonals, octile, LateBfs),
                    Solver::AStarOctile => job.run(diagonals, octile, AStar),
                    Solver::AStarEuclidean => job.run(
                        diagonals,
                        Diagonal::<_, true>::new(board, diagonal::euclidean),
                        AStar,
                    ),
                    Solver::JumpPoint => {
                        job.run(diagonals, JumpPoints { board, lanes: maze.grid().lanes()? }, AStar)
                    }
                    Solver::AStarManhattan => return Err(moves.refusal(solver)),
                }
            }
        }?;
        Ok(&self.solution)
    }

    /// The latest solution.
    pub(super) fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Frees the buffers, and keeps the latest solution.
    pub(super) fn into_solution(self) -> Solution {
        self.solution
    }
}

impl Default for Workspace {
    fn default() -> Self {
        Self::new()
    }
}

/// What is the same for every solver in one call.
struct Job<'s, O> {
    observer: InCells<O>,
    solution: &'s mut Solution,
    /// Whether the engine's path leaves out the cells between its turns.
    has_jumps: bool,
}

impl<O: Observer<Cell>> Job<'_, O> {
    fn run<P: SearchProblem<State = Index>>(
        self,
        workspace: &mut search::Workspace<Index, P::Cost>,
        problem: P,
        engine: impl Engine<P>,
    ) -> Result<(), SearchError> {
        let layout = self.observer.1;
        let mut search = workspace.search(problem, engine).observer(self.observer);
        let report = search.run()?;
        let Solution { outcome, path, stats } = self.solution;
        (*outcome, *stats) = (report.outcome(), report.stats());
        path.clear();
        let mut cells = report.path().unwrap_or_default().iter().map(|&index| layout.cell(index));
        path.try_reserve(cells.len()).map_err(|_| SearchError::OutOfMemory)?;
        if self.has_jumps {
            path.extend(cells.next());
            cells.for_each(|next| fill_jump(path[path.len() - 1], next, path));
        } else {
            path.extend(cells);
        }
        Ok(())
    }
}

/// Shows indices to an observer as cells.
struct InCells<O>(O, Layout);

impl<O: Observer<Cell>> Observer<Index> for InCells<O> {
    #[inline(always)]
    fn discovered(&mut self, index: &Index) {
        self.0.discovered(&self.1.cell(*index));
    }

    #[inline(always)]
    fn expanded(&mut self, index: &Index, stats: &Stats) -> ControlFlow<()> {
        self.0.expanded(&self.1.cell(*index), stats)
    }
}
