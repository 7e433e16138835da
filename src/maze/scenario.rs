//! Scenarios from the Moving AI benchmarks: queries on one map, with their published lengths.

use std::io::Read;
use std::str::FromStr;
use std::time::Duration;

use super::read::{Text, decode, is_blank, lines, read_all};
use super::{Cell, Distance, Grid, MazeError, Moves, ReadError, Route, Solver, Workspace};
use crate::SearchProblem;
use crate::run::Instant;
use crate::search::{End, Landmarks};

/// Published lengths have as few as two decimals.
const TOLERANCE: f64 = 0.01;

const ROW: &str = "a row has nine fields: bucket, map, width, height, start x, start y, goal x, goal y and length";

/// The fields of a row after its bucket and map: the size, if the row gives it, and the rest.
///
/// Counting from the right lets the name of the map hold spaces. Files from before there were version
/// lines leave the size out.
fn fields(row: &str, has_version: bool) -> Option<(Option<[&str; 2]>, [&str; 5])> {
    let mut fields: Vec<_> = row.split_whitespace().rev().take(9).collect();
    fields.reverse();
    let (before, &rest) = fields.split_last_chunk()?;
    match *before {
        [_, _, width, height] if has_version || height.parse::<u32>().is_ok() => {
            Some((Some([width, height]), rest))
        }
        [_, .., map] if !has_version && map.parse::<u32>().is_err() => Some((None, rest)),
        _ => None,
    }
}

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
    water: Option<Grid>,
    landmarks: Option<usize>,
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
    /// The time spent searching, and placing any landmarks.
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
        let text = &decode(&bytes);
        let mut rows = (1..).zip(lines(text)).filter(|(_, row)| !is_blank(row)).peekable();
        let version =
            rows.next_if(|(_, row)| row.trim_start().to_lowercase().starts_with("version"));
        let (text, mut queries) = (Text(text), Vec::new());
        for (line, row) in rows {
            let (size, [start_x, start_y, goal_x, goal_y, length]) =
                fields(row, version.is_some()).ok_or_else(|| text.error(row, ROW))?;
            let invalid = |field| text.error(field, format!("{field:.24} is out of place: {ROW}"));
            let count = |field| u32::from_str(field).map_err(|_| invalid(field));
            let (own_width, own_height) = (grid.width(), grid.height());
            if let Some([width, height]) = size
                && (count(width)?, count(height)?) != (own_width, own_height)
            {
                let reason = format!(
                    "this row is for a {width} × {height} map, but the map given is {own_width} × \
                     {own_height}"
                );
                return Err(text.error(width, reason));
            }
            let place = |end, x, y| {
                let cell = Cell::new(count(x)?, count(y)?);
                grid.check_inside(Some(end), cell)
                    .map(|()| cell)
                    .map_err(|error| text.error(x, error))
            };
            let (start, goal) =
                (place(End::Start, start_x, start_y)?, place(End::Goal, goal_x, goal_y)?);
            let number = length.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
            let number = number.ok_or_else(|| invalid(length))?;
            let length = (number > 0.0 || start == goal).then_some(number);
            queries.push(Query { line, start, goal, length });
        }
        if queries.is_empty() {
            Err(ReadError::Empty)
        } else {
            Ok(Self { grid, water: None, landmarks: None, queries })
        }
    }

    /// Runs the queries that have both ends on `water` there. See [`MazeFile::take_water`](super::MazeFile::take_water).
    #[must_use]
    pub fn water(self, water: Grid) -> Self {
        Self { water: Some(water), ..self }
    }

    /// Makes each run begin by placing this many [`Landmarks`], from 1 to 256, to guide its queries.
    #[must_use]
    pub fn landmarks(self, count: usize) -> Self {
        Self { landmarks: Some(count), ..self }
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
    /// If `solver` cannot move diagonally or would ignore the costs or the landmarks, if the count of
    /// landmarks is out of range, or if memory runs out.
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
        let has_jumps = solver == Solver::JumpPoint;
        if self.landmarks.is_some() && !has_jumps && solver != Solver::AStarOctile {
            return Err(MazeError::IgnoresLandmarks(solver));
        }
        let began = Instant::now();
        let grids = [&self.grid].into_iter().chain(&self.water);
        let grids = grids.map(|grid| Ok((grid, self.place_landmarks(grid)?)));
        let grids = grids.collect::<Result<Vec<_>, MazeError>>()?;
        let mut tally = Tally { time: began.elapsed(), ..Tally::default() };
        let mut workspace = Workspace::new();
        for query @ &Query { start, goal, length, .. } in &self.queries {
            on_query(query);
            let mut routes =
                grids.iter().map(|(grid, marks)| (Route::new(*grid, start, goal), marks));
            let Some((Ok(route), marks)) = routes.find(|(route, _)| route.is_ok()) else {
                tally.skipped += 1;
                continue;
            };
            let began = Instant::now();
            let solution = match marks {
                Some(marks) => workspace.solve_guided(route, has_jumps, marks),
                None => workspace.solve_route(route, solver, Moves::Diagonal, ()),
            }?;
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

    /// Landmarks for every part of `grid` that a query starts in, if they are asked for.
    fn place_landmarks(&self, grid: &Grid) -> Result<Option<Landmarks<Distance>>, MazeError> {
        let routes =
            self.queries.iter().filter_map(|query| Route::new(grid, query.start, query.goal).ok());
        let Some((count, first)) = self.landmarks.zip(routes.clone().next()) else {
            return Ok(None);
        };
        let space = first.diagonal().with_starts(routes.map(|route| route.start()));
        Ok(Some(Landmarks::new(&space, count)?))
    }
}
