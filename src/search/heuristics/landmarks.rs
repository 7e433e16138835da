//! Estimates from the distances to and from a few chosen states.

use std::fmt;

use super::Difference;
use super::network::Network;
use super::placement::place;
use super::pockets::{Place, places};
use super::table::Table;
use crate::{SearchError, SearchProblem};

/// A heuristic for many queries on one finite space, directed or not: the ALT method of Goldberg and
/// Harrelson.
///
/// It keeps the least cost between every state and a few landmarks. If a landmark is 10 from here and
/// 3 from the goal, then the goal is at least 7 from here. That sees walls, one-way streets and fast
/// roads, which a straight line does not.
///
/// The estimates are admissible and consistent, and stay so while costs only rise or steps vanish. So
/// build them with every door open. They are zero for states that the landmarks never reached.
///
/// # Cost
///
/// Sixteen landmarks suit most maps. Each takes one cost for every index, or two if any step differs
/// from the step back. Filling in each of those takes about one search of the whole space, so they
/// pay after some dozens of queries.
///
/// # Example
///
/// ```
/// use searchwright::astar;
/// use searchwright::maze::Maze;
/// use searchwright::search::Landmarks;
///
/// let mut maze = Maze::prim(41, 41, 7)?;
/// let marks = Landmarks::new(&maze, 16)?;
///
/// maze.set_ends(maze.goal(), maze.start())?;
/// let (guided, plain) = (astar(&marks.guide(&maze, &maze.goal()))?, astar(&maze)?);
/// assert_eq!(guided.cost(), plain.cost());
/// assert!(guided.stats().expanded < plain.stats().expanded);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Landmarks<C> {
    pub(super) table: Table<C>,
    /// By index, or empty.
    pub(super) places: Vec<Place>,
}

impl<C: Difference> Landmarks<C> {
    /// Places `count` landmarks among the states that the starts of `problem` reach. Its goals
    /// and heuristic play no part. To cover all of a space, make every state a start, with
    /// [`with_starts`](SearchProblem::with_starts); each separate piece then gets `count` landmarks, at
    /// no more cost.
    ///
    /// # Errors
    ///
    /// [`SearchError::NoIndexer`] without an indexer, [`SearchError::InvalidSetting`] unless `count`
    /// is from 1 to 256, and the errors of [`distances`](crate::distances).
    pub fn new<P: SearchProblem<Cost = C>>(problem: &P, count: usize) -> Result<Self, SearchError> {
        if !(1..=256).contains(&count) {
            let (name, allowed) = ("the number of landmarks", "from 1 to 256");
            return Err(SearchError::InvalidSetting { name, value: count as f64, allowed });
        }
        let indexer = problem.indexer().ok_or(SearchError::NoIndexer)?;
        let forward = Network::explore(problem, &indexer)?;
        let backward = forward.reversed()?;
        let places = places(&forward, backward.as_ref())?;
        Ok(Self { table: place(&forward, backward.as_ref(), count)?, places })
    }
}

impl<C> fmt::Debug for Landmarks<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks").finish_non_exhaustive()
    }
}
