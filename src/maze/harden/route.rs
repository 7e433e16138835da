//! The shortest path of the current maze, which tells the effect of most edits without a solve.

use super::Edit;
use crate::maze::bits::{Index, is_set};
use crate::maze::{Cell, Direction, Grid, Maze, Moves, Solution};

/// A shortest path.
#[derive(Debug)]
pub(super) struct Route {
    /// With diagonal moves it tells only whether the maze is a corridor.
    is_straight: bool,
    /// Its open cells are those on the path.
    cells: Grid,
    /// Whether every other cell of the maze is a wall.
    pub(super) is_corridor: bool,
    /// The cells of the path that there may be a way round. Every way to the goal passes the others.
    bypassed: Grid,
    /// The steps to each index of the path. It is empty for a corridor, which changes too often.
    places: Vec<u32>,
    /// The open cells off the path that `survey` has not come to, and those that it has yet to leave.
    unvisited: Grid,
    pending: Vec<Index>,
}

/// What an edit does to the length of the shortest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The route is still a shortest path.
    None,
    /// No path is left.
    Disconnects,
    /// It falls by at least this many steps, which may be none.
    Shortens(u32),
    Unknown,
}

impl Route {
    /// Room for a path through `maze`.
    pub(super) fn new(maze: &Maze, moves: Moves) -> Self {
        let [cells, bypassed, unvisited] = [(); 3].map(|()| maze.grid().clone());
        Self {
            is_straight: moves != Moves::Diagonal,
            cells,
            is_corridor: false,
            bypassed,
            places: Vec::new(),
            unvisited,
            pending: Vec::new(),
        }
    }

    /// Becomes the path of `solution`, which is a shortest one in `maze`.
    pub(super) fn trace(&mut self, solution: &Solution, maze: &Maze) {
        let path = solution.path().unwrap_or_default();
        self.cells.close_all();
        self.bypassed.close_all();
        path.iter().for_each(|&cell| self.cells.open_run(cell, 1));
        self.is_corridor = self.cells == *maze.grid();
        if self.is_corridor || !self.is_straight {
            self.places.clear();
        } else {
            self.survey(path, maze.grid());
        }
    }

    /// Floods the side passages in order along the path, noting the furthest that any rejoins it.
    fn survey(&mut self, path: &[Cell], grid: &Grid) {
        let layout = grid.layout();
        let offsets = Direction::ALL.map(|direction| layout.offset(direction.offset()));
        let room = self.places.try_reserve(grid.index_count() - self.places.len());
        if room.and(self.pending.try_reserve(grid.index_count())).is_err() {
            // The route is only a shortcut: without it, every edit is judged by a full solve.
            self.places.clear();
            return self.bypassed.clone_from(&self.cells);
        }
        self.places.resize(grid.index_count(), 0);
        self.unvisited.clone_from(grid);
        for (place, &cell) in (0..).zip(path) {
            self.places[layout.index(cell) as usize] = place;
            self.unvisited.close_run(cell, 1);
        }
        let mut furthest = 0;
        for (place, &cell) in (0..).zip(path) {
            self.bypassed.open_run(cell, u64::from(furthest > place));
            self.pending.push(layout.index(cell));
            while let Some(index) = self.pending.pop() {
                for next in offsets.map(|offset| index.wrapping_add(offset)) {
                    let rejoins = u32::from(is_set(self.cells.words(), next));
                    furthest = furthest.max(rejoins * self.places[next as usize]);
                    if is_set(self.unvisited.words(), next) {
                        self.unvisited.set_index(next, false);
                        self.pending.push(next);
                    }
                }
            }
        }
    }

    /// The effect of `edit`, which has been applied to `maze`.
    #[inline]
    pub(super) fn effect(&self, edit: &Edit, maze: &Maze) -> Effect {
        if !self.is_straight {
            return Effect::Unknown;
        }
        let grid = maze.grid();
        let (mut blocks, mut cuts, mut joins, mut saving) = (false, false, false, 0);
        for cell in edit.cells() {
            let around = Direction::ALL.map(|direction| direction.step(cell));
            if !grid.is_open(cell) {
                blocks |= self.cells.is_open(cell);
                cuts |= self.cells.is_open(cell) && !self.bypassed.is_open(cell);
            } else if around.iter().filter(|&&next| grid.is_open(next)).count() > 1 {
                // No path goes through a dead end, so only an opening like this can matter.
                joins = true;
                let on_path = around.into_iter().filter(|&next| self.cells.is_open(next));
                let places =
                    on_path.filter_map(|next| self.places.get(grid.layout().index(next) as usize));
                let (first, last) =
                    places.fold((u32::MAX, 0), |(a, b), &at| (a.min(at), b.max(at)));
                saving = saving.max(last.saturating_sub(first).saturating_sub(2));
            }
        }
        match (blocks, joins) {
            (false, false) => Effect::None,
            (false, true) => Effect::Shortens(saving),
            (true, false) if cuts => Effect::Disconnects,
            (true, _) => Effect::Unknown,
        }
    }

    /// Keeps up with an edit that has no effect, or that turns one corridor into another. Neither
    /// makes a new way round a cell.
    #[inline]
    pub(super) fn follow(&mut self, edit: &Edit) {
        match edit.gain {
            Some(_) => edit.apply(&mut self.cells),
            None => self.is_corridor &= edit.is_empty(),
        }
    }
}
