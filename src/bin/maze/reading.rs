//! The arguments that say how to read a maze.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use searchwright::maze::{Cell, Form, Legend, Maze, MazeFile, Reader, ThirdTone};

use crate::options::{is_standard, source_name};
use crate::terminal::note;

/// How a file's cells are written.
#[derive(clap::Args)]
pub struct Cells {
    /// Other characters for the file's cells, such as wall=X,open=_,start=@,goal=$; 5=~ makes ~ cost 5
    #[arg(long)]
    legend: Option<Legend>,
    /// Read digits, or a table of whole numbers, as what each cell costs to enter; 0 is a wall
    #[arg(long)]
    costs: bool,
    /// What a picture's third tone is, such as the grey of a robot's map
    #[arg(long, value_name = "MEANING")]
    third_tone: Option<Meaning>,
    /// Read a picture as light walls on a dark ground
    #[arg(long)]
    light_walls: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Meaning {
    Wall,
    Open,
}

impl Cells {
    fn reader(&self) -> Reader {
        let mut reader = Reader::new().legend(self.legend.clone().unwrap_or_default());
        reader = if self.costs { reader.costs() } else { reader };
        reader = if self.light_walls { reader.light_walls() } else { reader };
        match self.third_tone {
            Some(Meaning::Wall) => reader.third_tone(ThirdTone::Wall),
            Some(Meaning::Open) => reader.third_tone(ThirdTone::Open),
            None => reader,
        }
    }

    pub fn open(&self, path: &Path) -> Result<MazeFile> {
        open(&self.reader(), path)
    }
}

fn open(reader: &Reader, path: &Path) -> Result<MazeFile> {
    let file = if is_standard(path) {
        reader.read_file(io::stdin().lock())
    } else {
        reader.open_file(path)
    };
    file.with_context(|| source_name(path))
}

#[derive(clap::Args)]
pub struct Reading {
    /// The start's column and row, from 0 [default: as the file says, or the upper-left corner]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Cell>,
    /// The goal's column and row [default: as the file says, or the lower-right corner]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    goal: Option<Cell>,
    #[command(flatten)]
    cells: Cells,
}

impl Reading {
    /// The maze in the file at `path`.
    pub fn load(&self, path: &Path) -> Result<Maze> {
        self.settle(self.open(path)?, path)
    }

    /// All that the file at `path` holds.
    pub fn open(&self, path: &Path) -> Result<MazeFile> {
        let reader = self.goal.into_iter().fold(self.cells.reader(), Reader::goal);
        open(&self.start.into_iter().fold(reader, Reader::start), path)
    }

    /// The maze in `file`, which came from `path`.
    pub fn settle(&self, file: MazeFile, path: &Path) -> Result<Maze> {
        let form = file.form();
        let maze = file.into_maze();
        // With 1 for open, both corners read as walls, and any two gaps would be taken for the ends.
        let is_doubtful = |maze: &Maze| {
            let grid = maze.grid();
            let corner = Cell::new(grid.width() - 1, grid.height() - 1);
            let top = (0..grid.width()).map(|x| Cell::new(x, 0));
            let bottom = (0..grid.width()).map(|x| Cell::new(x, corner.y));
            let sides = (0..grid.height()).flat_map(|y| [Cell::new(0, y), Cell::new(corner.x, y)]);
            let open = top.chain(bottom).chain(sides).filter(|&cell| grid.is_open(cell)).count();
            !grid.is_open(Cell::new(0, 0)) && !grid.is_open(corner) && open > 2
        };
        if maze.as_ref().map_or(true, |maze| form == Form::ZerosAndOnes && is_doubtful(maze)) {
            self.note_other_reading(form);
        }
        maze.with_context(|| source_name(path))
    }

    /// Points out, once, that walls and open cells may have been meant the other way round.
    pub fn note_other_reading(&self, form: Form) {
        static ONCE: std::sync::Once = std::sync::Once::new();
        let advice = match form {
            Form::ZerosAndOnes if self.cells.legend.is_none() => {
                "1 was read as a wall and 0 as open; for the reverse, add --legend wall=0,open=1"
            }
            Form::Picture if !self.cells.light_walls => {
                "dark pixels were read as walls; for the reverse, add --light-walls"
            }
            _ => return,
        };
        ONCE.call_once(|| note(format_args!("note: {advice}")));
    }

    /// Moves the ends of a maze that came from no file.
    pub fn place_ends(&self, mut maze: Maze) -> Result<Maze> {
        maze.set_ends(self.start.unwrap_or(maze.start()), self.goal.unwrap_or(maze.goal()))?;
        Ok(maze)
    }
}
