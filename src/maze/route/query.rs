//! What every query on a grid has, however it moves.

use std::ops::Deref;

use crate::maze::bits::{Index, Layout};
use crate::maze::{Cell, Grid, MazeError};
use crate::search::Indexer;

/// A cell as a [`Route`] names it: one number, which is quicker to search than a [`Cell`].
///
/// It means the same cell on every grid of the same size. [`Route::cell`] and [`Route::index`] convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellIndex(pub(in crate::maze) Index);

/// The way between two cells of a grid, as a [`SearchProblem`](crate::SearchProblem).
///
/// A route only refers to its grid, so making one takes no time, and many threads can search one
/// grid. `G` is `&Grid`, or anything else that leads to one, such as `Arc<Grid>` or a lock's guard.
///
/// | Moves `M` | Made by | Cost | Estimate |
/// | --- | --- | --- | --- |
/// | [`Straight`](super::Straight) | [`Route::new`] | `u32` | Manhattan |
/// | [`Diagonal`](super::Diagonal) | [`diagonal`](Route::diagonal) | [`Distance`](super::Distance) | octile |
/// | [`JumpPoints`](super::JumpPoints) | [`jump_points`](Route::jump_points) | `Distance` | octile |
///
/// A step costs what the cell that it enters does, times √2 if it is diagonal. The estimates are
/// scaled by the grid's least cost, so A* finds a cheapest path.
///
/// ```
/// use searchwright::maze::{Cell, Grid, Route};
///
/// let mut map = Grid::open(3, 2)?;
/// map.set_cost(Cell::new(1, 0), 9)?;
/// let route = Route::new(&map, Cell::new(0, 0), Cell::new(2, 0))?;
/// let report = searchwright::astar(&route)?;
/// assert_eq!(report.cost(), Some(4));
/// assert_eq!(route.cells(report.path().unwrap()).nth(2), Some(Cell::new(1, 1)));
/// # Ok::<(), searchwright::maze::MazeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Route<G, M> {
    pub(super) grid: G,
    pub(super) moves: M,
    pub(super) layout: Layout,
    pub(super) start: CellIndex,
    pub(super) goal: CellIndex,
    pub(super) goal_cell: Cell,
    /// What the cheapest open cell costs to enter.
    pub(super) least_cost: u32,
}

impl<G: Deref<Target = Grid>, M> Route<G, M> {
    /// The ends must be open cells.
    #[inline]
    pub(super) fn with(grid: G, moves: M, start: Cell, goal: Cell) -> Self {
        let (layout, least_cost) = (grid.layout(), grid.cost_range().0.into());
        let [start_index, goal_index] = [start, goal].map(|cell| CellIndex(layout.index(cell)));
        Self {
            grid,
            moves,
            layout,
            start: start_index,
            goal: goal_index,
            goal_cell: goal,
            least_cost,
        }
    }

    #[inline]
    pub(super) fn moving<Other>(self, moves: Other) -> Route<G, Other> {
        let Self { grid, layout, start, goal, goal_cell, least_cost, .. } = self;
        Route { grid, moves, layout, start, goal, goal_cell, least_cost }
    }

    /// The grid.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The goal, as a state.
    #[inline]
    pub fn goal(&self) -> CellIndex {
        self.goal
    }

    /// The cell that a state of this route stands for.
    #[inline]
    pub fn cell(&self, index: CellIndex) -> Cell {
        self.layout.cell(index.0)
    }

    /// The state for `cell`.
    ///
    /// # Errors
    ///
    /// If `cell` is outside the grid.
    #[inline]
    pub fn index(&self, cell: Cell) -> Result<CellIndex, MazeError> {
        self.grid.check_inside(None, cell).map(|()| CellIndex(self.layout.index(cell)))
    }

    /// Every cell of a path that a search of this route found, with those that jumps pass over.
    pub fn cells<'p>(&self, path: &'p [CellIndex]) -> impl Iterator<Item = Cell> + use<'p, G, M> {
        let layout = self.layout;
        let jumps = path
            .windows(2)
            .flat_map(move |pair| jumped(layout.cell(pair[0].0), layout.cell(pair[1].0)));
        path.first().map(|first| layout.cell(first.0)).into_iter().chain(jumps)
    }

    #[inline]
    pub(super) fn numbering(&self) -> Option<Numbering> {
        Some(Numbering(self.grid.index_count()))
    }
}

/// The cells of a jump, which takes its diagonal steps first, without `from`.
#[inline]
pub(in crate::maze) fn jumped(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (to.x.abs_diff(from.x), to.y.abs_diff(from.y));
    let along =
        |from: u32, to: u32, steps: u32| if to < from { from - steps } else { from + steps };
    (1..dx.max(dy) + 1).map(move |step| {
        Cell::new(along(from.x, to.x, step.min(dx)), along(from.y, to.y, step.min(dy)))
    })
}

/// A state is its own index. This holds their count.
pub(super) struct Numbering(usize);

impl Indexer<CellIndex> for Numbering {
    #[inline]
    fn count(&self) -> usize {
        self.0
    }

    #[inline]
    fn index(&self, index: &CellIndex) -> usize {
        index.0 as usize
    }

    #[inline]
    fn state(&self, index: usize) -> CellIndex {
        CellIndex(index as Index)
    }
}
