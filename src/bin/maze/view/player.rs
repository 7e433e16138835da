//! What the window shows, and what each command does to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use searchwright::maze::picture::Playback;
use searchwright::maze::{Maze, MazeError, Moves, Solver};

const KEYS: [&str; 2] = [
    "Space pause · Right step · Up faster · Down slower · Enter finish · R replay",
    "S switch solver · N new maze · click toggles a wall · Q quit",
];
/// The longest that one frame spends on the search, so that the window answers at any speed.
const SEARCH_TIME: Duration = Duration::from_millis(12);
/// The expansions between two looks at the clock.
const SLICE: u64 = 4096;
/// In expansions a second.
const FASTEST: u64 = 1 << 26;

/// Something that the user asks for.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    Pause,
    Step,
    Faster,
    Slower,
    Finish,
    Replay,
    NextSolver,
    NewMaze,
    /// Toggles the wall at this pixel.
    Toggle(u32, u32),
}

/// Makes a maze to follow the given one.
pub type NextMaze = Box<dyn FnMut(&Maze) -> Result<Maze, MazeError>>;

pub struct Player {
    maze: Arc<Maze>,
    next_maze: NextMaze,
    solver: Solver,
    moves: Moves,
    playback: Playback,
    is_paused: bool,
    /// In expansions a second.
    speed: u64,
    /// The expansions that were asked for at once, and are still to be shown.
    backlog: u64,
    /// The fraction of an expansion that time has earned.
    earned: f64,
    /// Why the last command did nothing.
    notice: Option<String>,
}

impl Player {
    /// Plays at a speed that would cover the whole maze in four to eight seconds.
    pub fn new(maze: Maze, next_maze: NextMaze, solver: Solver, moves: Moves) -> Result<Self> {
        let speed = (maze.grid().open_count() / 8).next_power_of_two().clamp(8, FASTEST);
        let maze = Arc::new(maze);
        let playback = Playback::new(Arc::clone(&maze), solver, moves)?;
        Ok(Self {
            maze,
            next_maze,
            solver,
            moves,
            playback,
            is_paused: false,
            speed,
            backlog: 0,
            earned: 0.0,
            notice: None,
        })
    }

    /// Whether the picture changes without any command.
    pub fn is_moving(&self) -> bool {
        self.playback.solution().is_none() && (!self.is_paused || self.backlog > 0)
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.notice = None;
        match command {
            Command::Pause => (self.is_paused, self.backlog) = (!self.is_paused, 0),
            Command::Step => {
                (self.is_paused, self.backlog) = (true, self.backlog.saturating_add(1))
            }
            Command::Faster => self.speed = (self.speed * 2).min(FASTEST),
            Command::Slower => self.speed = (self.speed / 2).max(1),
            Command::Finish => self.backlog = u64::MAX,
            Command::Replay => self.restart(0)?,
            Command::NextSolver => {
                let solvers = self.moves.solvers_on(self.maze.grid());
                let later = solvers.iter().skip_while(|&&solver| solver != self.solver).nth(1);
                self.solver = *later.unwrap_or(&solvers[0]);
                self.restart(0)?;
            }
            Command::NewMaze => match (self.next_maze)(&self.maze) {
                Ok(maze) => {
                    self.maze = Arc::new(maze);
                    self.restart(0)?;
                }
                Err(error) => self.notice = Some(error.to_string()),
            },
            Command::Toggle(x, y) => self.toggle(x, y)?,
        }
        Ok(())
    }

    /// Solves again as far as before, so that the effect of the wall shows at once.
    fn toggle(&mut self, x: u32, y: u32) -> Result<()> {
        let Some(cell) = self.playback.cell_at(x, y) else { return Ok(()) };
        if cell == self.maze.start() || cell == self.maze.goal() {
            self.notice = Some("the start and the goal cannot be walls".to_owned());
            return Ok(());
        }
        let is_open = self.maze.grid().is_open(cell);
        Arc::make_mut(&mut self.maze).set_open(cell, !is_open)?;
        self.restart(match self.playback.solution() {
            Some(_) => u64::MAX,
            None => self.playback.stats().expanded.saturating_add(self.backlog),
        })
    }

    fn restart(&mut self, backlog: u64) -> Result<()> {
        self.playback.restart(Arc::clone(&self.maze), self.solver, self.moves)?;
        (self.backlog, self.earned) = (backlog, 0.0);
        Ok(())
    }

    /// Moves the search on by what is due after `elapsed`. Speed that the machine lacks is dropped.
    pub fn tick(&mut self, elapsed: Duration) -> Result<()> {
        let deadline = Instant::now() + SEARCH_TIME;
        if !self.is_paused {
            self.earned += elapsed.as_secs_f64() * self.speed as f64;
        }
        let mut due = (self.earned as u64).max(self.backlog);
        self.earned = self.earned.fract();
        while due > 0 && self.playback.solution().is_none() {
            let slice = due.min(SLICE);
            self.playback.advance(slice)?;
            (due, self.backlog) = (due - slice, self.backlog.saturating_sub(slice));
            if Instant::now() > deadline {
                break;
            }
        }
        Ok(())
    }

    /// The solver, the size and the speed, with what the player is doing.
    pub fn status(&self) -> String {
        let state = match self.playback.solution().map(|solution| solution.steps()) {
            Some(Some(_)) => "solved".to_owned(),
            Some(None) => "no path".to_owned(),
            None if self.is_moving() => "playing".to_owned(),
            None => format!("paused at {}", self.playback.stats().expanded),
        };
        let (width, height) = (self.maze.grid().width(), self.maze.grid().height());
        format!("{} · {width} × {height} · speed {}/s · {state}", self.solver, self.speed)
    }

    pub fn draw(&mut self, pixels: &mut [u32], width: u32) -> Result<()> {
        let title = self.notice.clone().unwrap_or_else(|| self.status());
        Ok(self.playback.draw(pixels, width, &title, &KEYS)?)
    }
}
