//! The cells of a maze: one bit each, and their costs if they have any.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::bits::{Index, Layout, is_set, put, set_bits};
use super::lanes::Lanes;
use super::limits::MAX_CELLS;
use super::terrain::Terrain;
use super::{Cell, MazeError};
use crate::search::End;

/// A rectangle of cells, each open or a wall. An open cell costs 1 to enter, unless it is
/// [given a cost](Self::set_cost).
///
/// A [`Maze`](super::Maze) owns a grid and two ends. A [`Route`](super::Route) is one query on a
/// grid that others may share.
///
/// ```
/// use searchwright::maze::{Cell, Grid, Maze};
///
/// let mut grid = Grid::open(3, 2)?;
/// grid.set_open(Cell::new(1, 0), false)?;
/// assert_eq!(Maze::corner_to_corner(grid)?.to_string(), "S#.\n..G\n");
/// # Ok::<(), searchwright::maze::MazeError>(())
/// ```
pub struct Grid {
    width: u32,
    height: u32,
    layout: Layout,
    /// A set bit is an open cell.
    words: Vec<u64>,
    /// The cells laid out for jump point search, made on first use.
    lanes: OnceLock<Box<Lanes>>,
    /// Made when a cell is first given a cost other than 1.
    terrain: Option<Box<Terrain>>,
}

impl Grid {
    /// The most cells that a grid may have: 32,768 × 32,768.
    pub const MAX_CELLS: u64 = MAX_CELLS;

    /// A grid with no walls.
    ///
    /// # Errors
    ///
    /// If a side is zero, there are more than [`MAX_CELLS`](Self::MAX_CELLS), or memory runs out.
    pub fn open(width: u32, height: u32) -> Result<Self, MazeError> {
        let mut grid = Self::walled(width, height)?;
        grid.fill_with(|cells| cells);
        Ok(grid)
    }

    /// A grid that is all walls.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn walled(width: u32, height: u32) -> Result<Self, MazeError> {
        Self::check_size(width.into(), height.into())?;
        let layout = Layout::new(width);
        // One spare word lets a window start at any index.
        let len = ((height as usize + 2) * layout.stride as usize + 1).div_ceil(64) + 1;
        let mut words = Vec::new();
        words.try_reserve_exact(len).map_err(|_| MazeError::OutOfMemory { width, height })?;
        words.resize(len, 0);
        Ok(Self { width, height, layout, words, lanes: OnceLock::new(), terrain: None })
    }

    /// The width and height as a grid holds them, if it can.
    pub(super) fn check_size(width: u64, height: u64) -> Result<(u32, u32), MazeError> {
        let fits = (1..=Self::MAX_CELLS).contains(&width.saturating_mul(height));
        if fits {
            Ok((width as u32, height as u32))
        } else {
            Err(MazeError::Size { width, height })
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether `cell` is inside the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Whether `cell` is inside the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && is_set(&self.words, self.layout.index(cell))
    }

    /// Opens `cell`, or makes it a wall.
    ///
    /// # Errors
    ///
    /// If `cell` is outside the grid.
    #[inline]
    pub fn set_open(&mut self, cell: Cell, is_open: bool) -> Result<(), MazeError> {
        self.check_inside(None, cell)?;
        let index = self.layout.index(cell);
        let was_open = is_set(&self.words, index);
        put(&mut self.words, index, is_open);
        if (self.terrain.is_some() || self.lanes.get().is_some()) && was_open != is_open {
            self.follow_change(cell, is_open);
        }
        Ok(())
    }

    /// Brings what is kept beside the walls up to date, once `cell` has opened or closed.
    fn follow_change(&mut self, cell: Cell, has_opened: bool) {
        if let Some(terrain) = &mut self.terrain {
            terrain.count_change(self.layout.index(cell), has_opened);
        }
        if let Some(lanes) = self.lanes.get_mut() {
            for y in cell.y.saturating_sub(1)..self.height.min(cell.y + 2) {
                for x in cell.x.saturating_sub(1)..self.width.min(cell.x + 2) {
                    lanes.refresh(&self.words, self.layout, Cell::new(x, y));
                }
            }
        }
    }

    /// What it costs to enter `cell`, or `None` if it is a wall or outside the grid.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u16> {
        self.is_open(cell).then(|| self.cost_at(self.layout.index(cell)))
    }

    /// Sets what it costs to enter `cell`. A wall stays one, and has this cost once it is opened.
    /// The first cost other than 1 takes two bytes for each cell of the grid.
    ///
    /// # Errors
    ///
    /// If `cell` is outside the grid, `cost` is zero, or memory runs out.
    pub fn set_cost(&mut self, cell: Cell, cost: u16) -> Result<(), MazeError> {
        self.check_inside(None, cell)?;
        if cost == 0 {
            return Err(MazeError::ZeroCost(cell));
        }
        if self.terrain.is_none() && cost != 1 {
            self.set_costs(self.unit_costs()?);
        }
        let (index, is_open) = (self.layout.index(cell), self.is_open(cell));
        if let Some(terrain) = &mut self.terrain {
            terrain.set_cost(index, cost, is_open);
        }
        Ok(())
    }

    /// A cost of 1 for each index, to be changed and given to [`set_costs`](Self::set_costs).
    pub(super) fn unit_costs(&self) -> Result<Vec<u16>, MazeError> {
        let (width, height, mut costs) = (self.width, self.height, Vec::new());
        let refused = |_| MazeError::OutOfMemory { width, height };
        costs.try_reserve_exact(self.index_count()).map_err(refused)?;
        costs.resize(self.index_count(), 1);
        Ok(costs)
    }

    /// Sets the cost at every index at once, which is far quicker than one by one. None may be 0.
    pub(super) fn set_costs(&mut self, costs: Vec<u16>) {
        self.terrain = Some(Box::new(Terrain::new(costs, &self.words)));
    }

    /// Whether any open cell costs more than 1.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.cost_range().1 > 1
    }

    /// The least and the greatest cost of an open cell.
    #[inline]
    pub(super) fn cost_range(&self) -> (u16, u16) {
        self.terrain.as_ref().map_or((1, 1), |terrain| terrain.range())
    }

    /// Whether any cell has ever had a cost. If so, only [`set_open`](Self::set_open) may change cells.
    #[inline]
    pub(super) fn has_terrain(&self) -> bool {
        self.terrain.is_some()
    }

    /// Makes every cell cost 1.
    pub(super) fn clear_costs(&mut self) {
        self.terrain = None;
    }

    /// A cost for each index, if the grid keeps them.
    #[inline]
    pub(super) fn costs(&self) -> Option<&[u16]> {
        self.terrain.as_ref().map(|terrain| terrain.costs())
    }

    #[inline]
    pub(super) fn cost_at(&self, index: Index) -> u16 {
        self.costs().map_or(1, |costs| costs[index as usize])
    }

    /// The number of open cells.
    pub fn open_count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The open cells, in reading order.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        let words = (0..).step_by(64).zip(&self.words);
        words.flat_map(move |(first, &word)| {
            set_bits(word).map(move |bit| self.layout.cell(first + bit))
        })
    }

    #[inline]
    pub(super) fn check_inside(&self, end: Option<End>, cell: Cell) -> Result<(), MazeError> {
        let Self { width, height, .. } = *self;
        if self.contains(cell) {
            Ok(())
        } else {
            Err(MazeError::Outside { end, cell, width, height })
        }
    }

    #[inline]
    pub(super) fn check_ends(&self, start: Cell, goal: Cell) -> Result<(), MazeError> {
        for (end, cell) in [(End::Start, start), (End::Goal, goal)] {
            self.check_inside(Some(end), cell)?;
            if !self.is_open(cell) {
                return Err(MazeError::EndOnWall { end, cell });
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn layout(&self) -> Layout {
        self.layout
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    /// One more than the last index of a cell or of its neighbour.
    #[inline]
    pub(super) fn index_count(&self) -> usize {
        (self.height as usize + 2) * self.layout.stride as usize + 1
    }

    /// Opens or closes the cell at `index`, which must be a cell's.
    #[inline]
    pub(super) fn set_index(&mut self, index: Index, is_open: bool) {
        put(self.words_mut(), index, is_open);
    }

    /// Opens the cells from `first` rightwards whose bits are set. They must all be in its row.
    #[inline]
    pub(super) fn open_run(&mut self, first: Cell, bits: u64) {
        let index = self.layout.index(first);
        let shifted = u128::from(bits) << (index % 64);
        let pair = &mut self.words_mut()[index as usize / 64..][..2];
        pair[0] |= shifted as u64;
        pair[1] |= (shifted >> 64) as u64;
    }

    /// Closes the cells from `first` rightwards whose bits are set.
    #[inline]
    pub(super) fn close_run(&mut self, first: Cell, bits: u64) {
        let index = self.layout.index(first);
        let kept = !(u128::from(bits) << (index % 64));
        let pair = &mut self.words_mut()[index as usize / 64..][..2];
        pair[0] &= kept as u64;
        pair[1] &= (kept >> 64) as u64;
    }

    /// Flips the cells from `first` rightwards whose bits are set. They must all be in its row.
    #[inline]
    pub(super) fn flip_run(&mut self, first: Cell, bits: u64) {
        let index = self.layout.index(first);
        let shifted = u128::from(bits) << (index % 64);
        let pair = &mut self.words_mut()[index as usize / 64..][..2];
        pair[0] ^= shifted as u64;
        pair[1] ^= (shifted >> 64) as u64;
    }

    /// Copies from `source` the cells that are open in `chosen`. All three grids have one size.
    pub(super) fn copy_cells(&mut self, source: &Self, chosen: &Self) {
        for ((word, source), chosen) in
            self.words_mut().iter_mut().zip(&source.words).zip(&chosen.words)
        {
            *word = *word & !chosen | source & chosen;
        }
    }

    /// Makes every cell a wall.
    pub(super) fn close_all(&mut self) {
        self.words_mut().fill(0);
    }

    /// Sets every cell, in reading order, up to 64 at a time. `open` gets a bit for each cell of a
    /// run, and returns those that are open.
    #[inline]
    pub(super) fn fill_with(&mut self, mut open: impl FnMut(u64) -> u64) {
        self.close_all();
        for y in 0..self.height {
            for x in (0..self.width).step_by(64) {
                let cells = u64::MAX >> 64_u32.saturating_sub(self.width - x);
                self.open_run(Cell::new(x, y), open(cells));
            }
        }
    }

    #[inline]
    pub(super) fn make_lanes(&self) -> Result<(), MazeError> {
        if self.lanes.get().is_none() {
            let lanes = Lanes::new(&self.words, self.layout, self.width, self.height)?;
            self.lanes.get_or_init(|| Box::new(lanes));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn lanes(&self) -> &Lanes {
        self.lanes.get().expect("a route makes the lanes before it jumps")
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        self.lanes.take();
        &mut self.words
    }
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self {
            words: self.words.clone(),
            lanes: OnceLock::new(),
            terrain: self.terrain.clone(),
            ..*self
        }
    }

    /// Reuses the buffer, which a derived `Clone` would not.
    fn clone_from(&mut self, source: &Self) {
        (self.width, self.height, self.layout) = (source.width, source.height, source.layout);
        self.words.clone_from(&source.words);
        self.terrain.clone_from(&source.terrain);
        self.lanes.take();
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height, &self.words) == (other.width, other.height, &other.words)
            && (!(self.has_costs() || other.has_costs())
                || self.cells().all(|cell| self.cost(cell) == other.cost(cell)))
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width, self.height, &self.words).hash(state);
    }
}

/// Shows the rows of a grid that is small enough to read.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} × {}", self.width, self.height)?;
        if self.width.max(self.height) > 100 {
            return Ok(());
        }
        let row = |y| {
            (0..self.width)
                .map(|x| if self.is_open(Cell::new(x, y)) { '.' } else { '#' })
                .collect::<String>()
        };
        f.write_str(" ")?;
        f.debug_list().entries((0..self.height).map(row)).finish()
    }
}
