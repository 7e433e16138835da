//! A search that runs as far as it is asked to, and draws itself for a window.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{mem, thread, vec};

use super::PictureError;
use super::canvas::Canvas;
use super::ink::Ink;
use super::layout::{FRAME, Field, GAP, LINE, Rect, Slot};
use super::panel::Label;
use super::scene::Scene;
use super::sheet::{Sheet, Weight};
use super::trace::Trace;
use crate::maze::{Cell, Maze, MazeError, Moves, Solution, Solver, Workspace};
use crate::search::{Observer, Stats};

/// The events sent at a time, and the batches that the solver may be ahead by.
const BATCH: usize = 4096;
const LEAD: usize = 8;

/// A search that advances on demand, and draws itself into a window's pixels.
///
/// The solver runs on its own thread, a little ahead of what is shown, and ends when the playback
/// is dropped.
///
/// ```
/// use searchwright::maze::picture::Playback;
/// use searchwright::maze::{Maze, Moves, Solver};
///
/// let mut playback = Playback::new(Maze::prim(31, 21, 7)?, Solver::Bfs, Moves::default())?;
/// let mut pixels = vec![0; 640 * 480];
/// while playback.solution().is_none() {
///     playback.advance(100)?;
///     playback.draw(&mut pixels, 640, "breadth first", &["any key quits"])?;
/// }
/// # Ok::<(), searchwright::maze::picture::PictureError>(())
/// ```
#[derive(Debug)]
pub struct Playback {
    maze: Arc<Maze>,
    solver: Solver,
    batches: Receiver<Vec<Event>>,
    batch: vec::IntoIter<Event>,
    trace: Trace,
    solution: Option<Solution>,
    /// Where the maze was last drawn.
    field: Option<Field>,
}

#[derive(Debug)]
enum Event {
    Discovered(Cell),
    Expanded(Cell, Stats),
    Finished(Box<Result<Solution, MazeError>>),
}

impl Playback {
    /// A search that has expanded nothing yet.
    ///
    /// # Errors
    ///
    /// If `solver` cannot make `moves`, memory runs out, or the system refuses a thread.
    pub fn new(
        maze: impl Into<Arc<Maze>>,
        solver: Solver,
        moves: Moves,
    ) -> Result<Self, PictureError> {
        moves.check(solver)?;
        let maze: Arc<Maze> = maze.into();
        let trace = Trace::new(maze.grid())?;
        let (sender, batches) = sync_channel(LEAD);
        let solved = Arc::clone(&maze);
        thread::Builder::new().spawn(move || {
            let (mut relay, mut workspace) =
                (Relay { batch: Vec::new(), sender }, Workspace::new());
            let result = workspace.solve_observed(&solved, solver, moves, &mut relay).map(drop);
            relay.batch.push(Event::Finished(Box::new(result.map(|()| workspace.into_solution()))));
            relay.send()
        })?;
        let batch = Vec::new().into_iter();
        Ok(Self { maze, solver, batches, batch, trace, solution: None, field: None })
    }

    /// Begins another search in the same place on the screen, and ends this one.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn restart(
        &mut self,
        maze: impl Into<Arc<Maze>>,
        solver: Solver,
        moves: Moves,
    ) -> Result<(), PictureError> {
        *self = Self { field: self.field, ..Self::new(maze, solver, moves)? };
        Ok(())
    }

    /// Shows this many more expansions, or as many as are left and then the result.
    ///
    /// # Errors
    ///
    /// If memory runs out. The playback then stays where it is.
    pub fn advance(&mut self, mut expansions: u64) -> Result<(), PictureError> {
        while expansions > 0 {
            match self.batch.next() {
                Some(Event::Discovered(cell)) => self.trace.discovered(&cell),
                Some(Event::Expanded(cell, stats)) => {
                    let _ = self.trace.expanded(&cell, &stats);
                    expansions -= 1;
                }
                Some(Event::Finished(result)) => self.solution = Some((*result)?),
                None => match self.batches.recv() {
                    Ok(batch) => self.batch = batch.into_iter(),
                    Err(_) => break,
                },
            }
        }
        Ok(())
    }

    /// The counts as far as the search has been shown.
    pub fn stats(&self) -> Stats {
        self.solution.as_ref().map_or(self.trace.stats, Solution::stats)
    }

    /// What the solver found, once all of its search has been shown.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// Fills `pixels`, which are `0x00RRGGBB` in rows of `width`: `title` and the counts, the maze
    /// as large as fits, the legend, and the lines of `footer`.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn draw(
        &mut self,
        pixels: &mut [u32],
        width: u32,
        title: &str,
        footer: &[&str],
    ) -> Result<(), PictureError> {
        let Some(height) = pixels.len().checked_div(width as usize) else { return Ok(()) };
        let mut canvas = Canvas::new(width, height as u32)?;
        self.compose(&mut canvas, title, footer);
        let mut colours = [0; 256];
        for (colour, [red, green, blue]) in colours.iter_mut().zip(Ink::palette()) {
            *colour = u32::from_be_bytes([0, red, green, blue]);
        }
        (pixels.iter_mut().zip(canvas.inks))
            .for_each(|(pixel, ink)| *pixel = colours[ink as usize]);
        Ok(())
    }

    /// The cell that was last drawn at this pixel.
    pub fn cell_at(&self, x: u32, y: u32) -> Option<Cell> {
        self.field?.cell_at(x, y).filter(|&cell| self.maze.grid().contains(cell))
    }

    fn compose(&mut self, canvas: &mut Canvas, title: &str, footer: &[&str]) {
        let zoom = (canvas.width.min(canvas.height) / 600).max(1);
        let (margin, line) = (GAP * zoom, LINE * zoom);
        let top = margin + 2 * line + 2 * FRAME * zoom;
        let below = 2 * margin + (1 + footer.len() as u32) * line;
        let room = canvas.width.checked_sub(2 * margin).zip(canvas.height.checked_sub(top + below));
        self.field = None;
        let Some((width @ 8.., height @ 8..)) = room else { return };
        // Uneven cells are hard to notice when they are small, and they fill the window.
        let field = Field::fit(self.maze.grid(), (width, height), 4);
        let spare = (width - field.area.width, height - field.area.height);
        let field = *self.field.insert(field.at(margin + spare.0 / 2, top + spare.1 / 2));
        let mut label = match &self.solution {
            Some(solution) => Label::solved(self.solver, solution),
            None => Label::searching(self.solver, &self.trace.stats),
        };
        label.retitle(title);
        let path = self.solution().and_then(Solution::path).unwrap_or_default();
        let mut text = Rect { x: margin, y: margin, width, height: line };
        let scene = Scene::new(&self.maze, Some(&self.trace), path);
        canvas.panel(Slot { field, label: Some(text), zoom }, &scene, &label);
        text.y = top + height + margin;
        canvas.legend(text, zoom);
        for words in footer {
            text.y += line;
            canvas.write_within(text, words, zoom, Weight::Faint);
        }
    }
}

/// Sends what a solver does to its playback, and stops the solver when that is gone.
struct Relay {
    batch: Vec<Event>,
    sender: SyncSender<Vec<Event>>,
}

impl Relay {
    fn send(&mut self) -> ControlFlow<()> {
        let batch = mem::replace(&mut self.batch, Vec::with_capacity(BATCH + 8));
        self.sender.send(batch).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}

impl Observer<Cell> for Relay {
    fn discovered(&mut self, cell: &Cell) {
        self.batch.push(Event::Discovered(*cell));
    }

    fn expanded(&mut self, cell: &Cell, stats: &Stats) -> ControlFlow<()> {
        self.batch.push(Event::Expanded(*cell, *stats));
        if self.batch.len() < BATCH { ControlFlow::Continue(()) } else { self.send() }
    }
}
