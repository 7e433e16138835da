//! Animations: solving, carving and a series of mazes.

use std::io::Write;
use std::ops::ControlFlow;

use super::canvas::Canvas;
use super::layout::{Layout, Slot, Trim, natural_side};
use super::panel::Label;
use super::scene::Scene;
use super::sheet::Sheet;
use super::trace::{Trace, insert};
use super::{Panel, PictureError, Timelapse, gif};
use crate::maze::number::grouped;
use crate::maze::{Cell, Grid, Maze, Moves, Solver, Workspace};
use crate::search::{Observer, Stats};

/// The pixels across all the mazes of a frame: as a rule, and at most.
const USUAL_SIDE: u32 = 640;
const LARGEST_SIDE: u32 = 1024;
/// The most frames of searching or carving, and of tracing the path.
const WORK_FRAMES: u64 = 60;
const PATH_FRAMES: u64 = 12;
/// In hundredths of a second: how long the frames take together, and the pause on the last.
const DURATION: usize = 600;
const PAUSE: u16 = 300;

/// A looping animation of at most [`MAX_FRAMES`](Self::MAX_FRAMES), however large the maze.
///
/// ```
/// use searchwright::maze::picture::Animation;
///
/// let mut gif = Vec::new();
/// Animation::carving(15, 9, 7)?.write_gif(&mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), searchwright::maze::picture::PictureError>(())
/// ```
#[derive(Debug)]
pub struct Animation {
    frames: Vec<Canvas>,
}

impl Animation {
    /// The most frames that an animation has.
    pub const MAX_FRAMES: usize = (1 + WORK_FRAMES + PATH_FRAMES) as usize;

    /// One frame, which shows `panel`.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn still(panel: &Panel<'_>) -> Result<Self, PictureError> {
        let trim = if panel.label == Label::default() { Trim::Bare } else { Trim::Labels };
        let layout = lay_out(&[panel.maze().grid()], trim)?;
        let mut animation = Self::blank(&layout, 1)?;
        animation.frames[0].panel(layout.slots[0], &panel.scene(), &panel.label);
        Ok(animation)
    }

    /// Solvers exploring `maze` side by side, at the same number of expansions a frame, and then
    /// their paths. Each runs twice, the first time to set the pace.
    ///
    /// # Errors
    ///
    /// If there is no solver, one cannot use `moves`, or memory runs out.
    pub fn solving(maze: &Maze, solvers: &[Solver], moves: Moves) -> Result<Self, PictureError> {
        let (mut longest_search, mut longest_path) = (0, 0);
        for &solver in solvers {
            let mut workspace = Workspace::new();
            let solution = workspace.solve(maze, solver, moves)?;
            longest_search = longest_search.max(solution.stats().expanded);
            longest_path = longest_path.max(solution.steps().unwrap_or(0).into());
        }
        let pace = longest_search.div_ceil(WORK_FRAMES).max(1);
        let path_frames = longest_path.min(PATH_FRAMES) as usize;
        let search_frames = 1 + longest_search.div_ceil(pace) as usize;
        let layout = lay_out(&vec![maze.grid(); solvers.len()], Trim::LabelsAndLegend)?;
        let mut animation = Self::blank(&layout, search_frames + path_frames)?;
        let (searching, tracing) = animation.frames.split_at_mut(search_frames);
        for (&solver, &slot) in solvers.iter().zip(&layout.slots) {
            let (trace, frames) = (Trace::new(maze.grid())?, searching.iter_mut());
            let mut camera = Camera { maze, solver, slot, trace, frames, pace, due: 0 };
            // The last frame of the search always shows its result.
            let last = camera.frames.next_back();
            camera.shoot();
            let mut workspace = Workspace::new();
            let solution = workspace.solve_observed(maze, solver, moves, &mut camera)?;
            let (label, path) = (Label::solved(solver, solution), solution.path().unwrap_or(&[]));
            // A solver that finishes early shows its counts while it waits for the others.
            for frame in camera.frames.chain(last) {
                frame.panel(slot, &Scene::new(maze, Some(&camera.trace), &[]), &label);
            }
            for (index, frame) in tracing.iter_mut().enumerate() {
                let drawn = &path[..(path.len() * (index + 1)).div_ceil(path_frames)];
                frame.panel(slot, &Scene::new(maze, Some(&camera.trace), drawn), &label);
            }
        }
        Ok(animation)
    }

    /// Prim's algorithm carving the maze that [`Maze::prim`] makes from the same arguments. The
    /// newest cells have the colour of the fringe.
    ///
    /// # Errors
    ///
    /// As for `Maze::prim`.
    pub fn carving(width: u32, height: u32, seed: u64) -> Result<Self, PictureError> {
        let mut grid = Grid::walled(width, height)?;
        let mut newest = Trace::new(&grid)?;
        let layout = lay_out(&[&grid], Trim::Labels)?;
        // Prim opens at most this many cells: one in four is a room, and each room has a door.
        let most = 2 * u64::from(width.div_ceil(2)) * u64::from(height.div_ceil(2));
        let pace = most.div_ceil(WORK_FRAMES);
        let label = |carved| Label {
            title: format!("Prim's algorithm, {width} × {height}"),
            caption: format!("cells carved: {}", grouped(carved as f64, 0)),
        };
        let mut animation = Self::blank(&layout, (most / pace) as usize + 1)?;
        let (slot, mut carved, mut drawn) = (layout.slots[0], 0, 0);
        let last = animation.frames.len() - 1;
        let maze = Maze::prim_observed(width, height, seed, |cell| {
            insert(&mut grid, cell);
            newest.discovered(&cell);
            carved += 1;
            if carved % pace == 0 && drawn < last {
                let scene = Scene { grid: &grid, ends: None, trace: Some(&newest), path: &[] };
                animation.frames[drawn].panel(slot, &scene, &label(carved));
                newest.discovered.close_all();
                drawn += 1;
            }
        })?;
        animation.frames[drawn].panel(slot, &Scene::new(&maze, None, &[]), &label(carved));
        animation.frames.truncate(drawn + 1);
        Ok(animation)
    }

    /// The mazes of `timelapse` in turn, each solved by `solver`: a maze getting harder, say.
    ///
    /// # Errors
    ///
    /// If the timelapse is empty, `solver` cannot use `moves`, or memory runs out.
    pub fn timelapse(
        timelapse: &Timelapse,
        solver: Solver,
        moves: Moves,
    ) -> Result<Self, PictureError> {
        let (first, _) = timelapse.mazes().next().ok_or(PictureError::Empty)?;
        let layout = lay_out(&[first.grid()], Trim::LabelsAndLegend)?;
        let mut animation = Self::blank(&layout, timelapse.mazes().count())?;
        for ((maze, title), frame) in timelapse.mazes().zip(&mut animation.frames) {
            let panel = Panel::solved(maze, solver, moves)?.title(title);
            frame.panel(layout.slots[0].holding(maze.grid()), &panel.scene(), &panel.label);
        }
        Ok(animation)
    }

    /// Writes the animation as a GIF, which rests on its last frame and then starts again.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_gif(&self, writer: impl Write) -> Result<(), PictureError> {
        let count = self.frames.len();
        let delays = std::iter::repeat_n((DURATION / count).min(40) as u16, count - 1);
        Ok(gif::write(self.frames.iter().zip(delays.chain([PAUSE])), writer)?)
    }

    fn blank(layout: &Layout, count: usize) -> Result<Self, PictureError> {
        Ok(Self { frames: (0..count).map(|_| Canvas::prepared(layout)).collect::<Result<_, _>>()? })
    }
}

fn lay_out(grids: &[&Grid], trim: Trim) -> Result<Layout, PictureError> {
    if grids.is_empty() {
        return Err(PictureError::Empty);
    }
    Ok(Layout::new(grids, natural_side(grids, USUAL_SIDE, LARGEST_SIDE), trim))
}

/// Draws a search into its slot of the next frame after every `pace` expansions.
struct Camera<'a> {
    maze: &'a Maze,
    solver: Solver,
    slot: Slot,
    trace: Trace,
    frames: std::slice::IterMut<'a, Canvas>,
    pace: u64,
    due: u64,
}

impl Camera<'_> {
    fn shoot(&mut self) {
        self.due += self.pace;
        if let Some(frame) = self.frames.next() {
            let label = Label::searching(self.solver, &self.trace.stats);
            frame.panel(self.slot, &Scene::new(self.maze, Some(&self.trace), &[]), &label);
        }
    }
}

impl Observer<Cell> for Camera<'_> {
    #[inline]
    fn discovered(&mut self, cell: &Cell) {
        self.trace.discovered(cell);
    }

    #[inline]
    fn expanded(&mut self, cell: &Cell, stats: &Stats) -> ControlFlow<()> {
        self.trace.expanded(cell, stats)?;
        if stats.expanded >= self.due {
            self.shoot();
        }
        ControlFlow::Continue(())
    }
}
