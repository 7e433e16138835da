//! Scenarios from the Moving AI benchmarks: queries on one map, with their published lengths.

use std::io::Read;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::read::{decode, lines, read_all};
use super::{Cell, Grid, Maze, MazeError, Moves, ReadError, Solver, Workspace};
use crate::search::End;

/// Published lengths have as few as two decimals.
const TOLERANCE: f64 = 0.01;

const ROW: &str = "a row has nine fields: bucket, map, width, height, start x, start y, goal x, goal y and length";

/// One row of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The line of the file, from 1.
    pub line: usize,
    /// Where the path begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published length with diagonal moves, or `None` if there is no path.
    pub length: Option<f64>,
}

/// A map with queries whose answers are known.
///
/// ```
/// use searchwright::maze::{Grid, Scenario, Solver};
///
/// let rows = "version 1\n0 any.map 3 2 0 0 2 1 2.41\n";
/// let scenario = Scenario::read(Grid::open(3, 2)?, rows.as_bytes())?;
/// assert_eq!(scenario.run(Solver::JumpPoint)?.matched, 1);
/// # Ok::<(), searchwright::maze::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    grid: Grid,
    queries: Vec<Query>,
}

/// How a solver did on a [`Scenario`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The queries whose length is within 0.01 of the published one.
    pub matched: usize,
    /// The other queries that were run, each with the length found.
    pub mismatched: Vec<(Query, Option<f64>)>,
    /// The queries with an end on a wall.
    pub skipped: usize,
    /// The states expanded in all.
    pub expanded: u64,
    /// The time spent searching.
    pub time: Duration,
}

impl Scenario {
    /// Reads the queries on `grid` from the text of a `.scen` file.
    ///
    /// # Errors
    ///
    /// If there is no query, or a row is malformed, for a map of another size or outside the map.
    pub fn read(grid: Grid, source: impl Read) -> Result<Self, ReadError> {
        let bytes = read_all(source)?;
        let text = decode(&bytes);
        let mut rows = lines(&text).filter(|line| !line.is_blank()).peekable();
        rows.next_if(|line| line.text.trim_start().to_ascii_lowercase().starts_with("version"));
        let mut queries = Vec::new();
        for line in rows {
            // Counting from the right lets the name of the map hold spaces.
            let mut fields: Vec<_> = line.text.split_whitespace().rev().take(9).collect();
            fields.reverse();
            let &[_, _, width, height, start_x, start_y, goal_x, goal_y, length] = &fields[..]
            else {
                return Err(line.error(line.text, ROW));
            };
            let invalid = |field| line.error(field, format!("{field:.24} is out of place: {ROW}"));
            let count = |field| u32::from_str(field).map_err(|_| invalid(field));
            if (count(width)?, count(height)?) != (grid.width(), grid.height()) {
                let (own_width, own_height) = (grid.width(), grid.height());
                let reason = format!(
                    "this row is for a {width} × {height} map, but the map given is {own_width} × \
                     {own_height}"
                );
                return Err(line.error(width, reason));
            }
            let place = |end, x, y| {
                let cell = Cell::new(count(x)?, count(y)?);
                grid.check_inside(Some(end), cell)
                    .map(|()| cell)
                    .map_err(|error| line.error(x, error))
            };
            let (start, goal) =
                (place(End::Start, start_x, start_y)?, place(End::Goal, goal_x, goal_y)?);
            let number = length.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
            let number = number.ok_or_else(|| invalid(length))?;
            let length = (number > 0.0 || start == goal).then_some(number);
            queries.push(Query { line: line.number, start, goal, length });
        }
        if queries.is_empty() { Err(ReadError::Empty) } else { Ok(Self { grid, queries }) }
    }

    /// The map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every row, in order.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// Runs every query with diagonal moves, in one workspace.
    ///
    /// # Errors
    ///
    /// If `solver` cannot move diagonally, or memory runs out.
    pub fn run(&self, solver: Solver) -> Result<Tally, MazeError> {
        self.run_observed(solver, |_| {})
    }

    /// As [`run`](Self::run), showing each query to `on_query` before it is run.
    ///
    /// # Errors
    ///
    /// As for `run`.
    pub fn run_observed(
        &self,
        solver: Solver,
        mut on_query: impl FnMut(&Query),
    ) -> Result<Tally, MazeError> {
        let (mut workspace, mut tally, mut maze) = (Workspace::new(), Tally::default(), None);
        for query @ &Query { start, goal, length, .. } in &self.queries {
            on_query(query);
            if !self.grid.is_open(start) || !self.grid.is_open(goal) {
                tally.skipped += 1;
                continue;
            }
            let grid = maze.take().map_or_else(|| self.grid.clone(), Maze::into_grid);
            let maze = maze.insert(Maze::new(grid, start, goal)?);
            let began = Instant::now();
            let solution = workspace.solve(maze, solver, Moves::Diagonal)?;
            tally.time += began.elapsed();
            tally.expanded += solution.stats().expanded;
            match (solution.cost(), length) {
                (Some(found), Some(length)) if (found - length).abs() <= TOLERANCE => {
                    tally.matched += 1;
                }
                (None, None) => tally.matched += 1,
                (found, _) => tally.mismatched.push((*query, found)),
            }
        }
        Ok(tally)
    }
}
