//! Solving a maze: hands it to a generic engine, and turns the answer into cells.

use std::f64::consts::SQRT_2;
use std::ops::ControlFlow;

use super::bits::Layout;
use super::route::{Euclidean, Length, Measured, UnitSteps, jumped};
use super::{Cell, CellIndex, Distance, Grid, Maze, MazeError, Moves, Route, Solver, Straight};
use crate::search::{
    self, AStar, Dfs, Dijkstra, Engine, Landmarks, LateBfs, Observer, Outcome, Stats,
};
use crate::{SearchError, SearchProblem};

/// What a solver found, and the work that it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    outcome: Outcome,
    path: Vec<Cell>,
    /// On a grid with costs: what the straight steps enter costs this much, and the diagonal ones.
    costs: Option<[u64; 2]>,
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

    /// What the path costs: the sum over its steps of the cost of the cell entered, times √2 for a
    /// diagonal step. On a grid without costs, that is its length.
    pub fn cost(&self) -> Option<f64> {
        let path = self.path()?;
        let [straight, diagonal] = self.costs.unwrap_or_else(|| sum_costs(path, |_| 1));
        Some(straight as f64 + diagonal as f64 * SQRT_2)
    }

    /// Whether the maze that was solved has costs.
    #[cfg(feature = "pictures")]
    pub(super) fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// The cells expanded, the largest fringe and the like.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// The sums of `cost` over the cells that straight steps enter, and over those that diagonal ones do.
fn sum_costs(path: &[Cell], cost: impl Fn(Cell) -> u16) -> [u64; 2] {
    let mut sums = [0; 2];
    for pair in path.windows(2) {
        sums[usize::from(pair[0].manhattan(pair[1]) == 2)] += u64::from(cost(pair[1]));
    }
    sums
}

impl Moves {
    /// As [`solvers`](Self::solvers), or those that honour costs if `grid` has any.
    pub fn solvers_on(self, grid: &Grid) -> &'static [Solver] {
        use Solver::{AStarEuclidean, AStarManhattan, AStarOctile, Dijkstra};
        match self {
            _ if !grid.has_costs() => self.solvers(),
            Self::Straight(_) => &[Dijkstra, AStarEuclidean, AStarManhattan],
            Self::Diagonal => &[Dijkstra, AStarEuclidean, AStarOctile],
        }
    }
}

impl Solver {
    /// Solves one maze, with this solver's [`default_moves`](Self::default_moves). A [`Workspace`]
    /// takes other moves, and is quicker for many mazes.
    ///
    /// # Errors
    ///
    /// If the maze has costs that this solver would ignore, or memory runs out.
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
    steps: search::Workspace<CellIndex, u32>,
    lengths: search::Workspace<CellIndex, Length>,
    diagonals: search::Workspace<CellIndex, Distance>,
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
                costs: None,
                stats: Stats::default(),
            },
        }
    }

    /// Solves `maze`, and lends the solution.
    ///
    /// # Errors
    ///
    /// If `solver` cannot make the moves or would ignore the maze's costs, or memory runs out.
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
        self.solve_route(maze.route(), solver, moves, observer)
    }

    pub(super) fn solve_route(
        &mut self,
        route: Route<&Grid, Straight>,
        solver: Solver,
        moves: Moves,
        observer: impl Observer<Cell>,
    ) -> Result<&Solution, MazeError> {
        let Self { steps, lengths, diagonals, solution } = self;
        let grid = route.grid();
        if !solver.honours_costs() && grid.has_costs() {
            return Err(MazeError::IgnoresCosts(solver));
        }
        let (observer, has_jumps) = (InCells(observer, grid.layout()), solver == Solver::JumpPoint);
        let job = Job { grid, observer, solution, has_jumps };
        match moves {
            Moves::Straight(order) => {
                let route = route.order(order);
                match solver {
                    Solver::Dfs => job.run(steps, Measured(route, UnitSteps), Dfs),
                    Solver::Bfs => job.run(steps, Measured(route, UnitSteps), LateBfs),
                    Solver::Dijkstra => job.run(steps, route, Dijkstra),
                    Solver::AStarManhattan if grid.has_costs() => job.run(steps, route, AStar),
                    Solver::AStarManhattan => job.run(steps, Measured(route, UnitSteps), AStar),
                    Solver::AStarEuclidean => job.run(lengths, Measured(route, Euclidean), AStar),
                    Solver::AStarOctile | Solver::JumpPoint => return Err(moves.refusal(solver)),
                }
            }
            Moves::Diagonal => match solver {
                Solver::Dfs => job.run(diagonals, route.diagonal(), Dfs),
                Solver::Bfs => job.run(diagonals, route.diagonal(), LateBfs),
                Solver::Dijkstra => job.run(diagonals, route.diagonal(), Dijkstra),
                Solver::AStarOctile => job.run(diagonals, route.diagonal(), AStar),
                Solver::AStarEuclidean => {
                    let route = route.diagonal();
                    job.run(diagonals, route.with_heuristic(|&index| route.euclidean(index)), AStar)
                }
                Solver::JumpPoint => job.run(diagonals, route.jump_points()?, AStar),
                Solver::AStarManhattan => return Err(moves.refusal(solver)),
            },
        }?;
        Ok(&self.solution)
    }

    /// Solves `route` with diagonal moves and the landmarks' estimate: by jump points, or else by A*.
    pub(super) fn solve_guided(
        &mut self,
        route: Route<&Grid, Straight>,
        has_jumps: bool,
        marks: &Landmarks<Distance>,
    ) -> Result<&Solution, MazeError> {
        let Self { diagonals, solution, .. } = self;
        let (grid, goal) = (route.grid(), &route.goal());
        let job = Job { grid, observer: InCells((), grid.layout()), solution, has_jumps };
        match has_jumps {
            true => job.run(diagonals, marks.guide(route.jump_points()?, goal), AStar),
            false => job.run(diagonals, marks.guide(route.diagonal(), goal), AStar),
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
    grid: &'s Grid,
    observer: InCells<O>,
    solution: &'s mut Solution,
    /// Whether the engine's path leaves out the cells between its turns.
    has_jumps: bool,
}

impl<O: Observer<Cell>> Job<'_, O> {
    fn run<P: SearchProblem<State = CellIndex>>(
        self,
        workspace: &mut search::Workspace<CellIndex, P::Cost>,
        problem: P,
        engine: impl Engine<P>,
    ) -> Result<(), SearchError> {
        let layout = self.observer.1;
        let mut search = workspace.search(problem, engine).observer(self.observer);
        let report = search.run()?;
        let Solution { outcome, path, costs, stats } = self.solution;
        (*outcome, *stats) = (report.outcome(), report.stats());
        path.clear();
        let mut cells = report.path().unwrap_or_default().iter().map(|index| layout.cell(index.0));
        path.try_reserve(cells.len()).map_err(|_| SearchError::OutOfMemory)?;
        if self.has_jumps {
            path.extend(cells.next());
            cells.for_each(|next| path.extend(jumped(path[path.len() - 1], next)));
        } else {
            path.extend(cells);
        }
        let grid = self.grid;
        *costs = grid.has_costs().then(|| sum_costs(path, |cell| grid.cost_at(layout.index(cell))));
        Ok(())
    }
}

/// Shows indices to an observer as cells.
struct InCells<O>(O, Layout);

impl<O: Observer<Cell>> Observer<CellIndex> for InCells<O> {
    #[inline]
    fn discovered(&mut self, index: &CellIndex) {
        self.0.discovered(&self.1.cell(index.0));
    }

    #[inline]
    fn expanded(&mut self, index: &CellIndex, stats: &Stats) -> ControlFlow<()> {
        self.0.expanded(&self.1.cell(index.0), stats)
    }
}
