//! Reading mazes: text, tables, lists, Moving AI maps and pictures.

mod alphabet;
mod builder;
mod captions;
mod characters;
mod ends;
mod error;
mod file;
mod legend;
mod lists;
mod moving_ai;
#[cfg(feature = "pictures")]
mod pictures;
mod table;
mod text;
mod written;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

pub use error::ReadError;
pub use file::{Form, MazeFile};
pub use legend::Legend;
#[cfg(feature = "pictures")]
pub use pictures::tones::ThirdTone;
pub(super) use text::{Text, decode, is_blank, lines};

use super::limits::{MAX_BYTES, MAX_PIXELS};
use super::{Cell, Grid, Maze};
use alphabet::Spelling;

/// Reads a maze, and tells its format from its content.
///
/// | Format | Open | Wall | Start | Goal |
/// | --- | --- | --- | --- | --- |
/// | text | `.` or space | `#` or `█` | `S` or `A` | `G`, `E` or `B` |
/// | numbers: packed, separated or in brackets | `0` | `1` | as in text | as in text |
/// | Moving AI map | `.`, `G`, `S` | `@`, `O`, `T`, `W` | | |
/// | PNG, JPEG, BMP, PGM or GIF, a cell for each pixel (feature `pictures`) | light | dark | a red patch | a green or blue patch |
///
/// Titles, notes and a size line around the rows are skipped. With no marks, the ends are the
/// upper-left and lower-right corners, or the two gaps in an outer wall. For text that is in memory,
/// [`str::parse`] is enough.
///
/// ```
/// use searchwright::maze::{Cell, Maze, Reader};
///
/// let maze: Maze = "S.#\n..G".parse()?;
/// assert_eq!(maze, "[[0, 0, 1], [0, 0, 0]]".parse()?);
///
/// let reader = Reader::new().legend("wall=X,open=_".parse()?).goal(Cell::new(0, 1));
/// assert_eq!(reader.read(&b"__X\n___"[..])?.to_string(), "S.#\nG..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    spelling: Spelling,
    #[cfg(feature = "pictures")]
    palette: pictures::Palette,
    start: Option<Cell>,
    goal: Option<Cell>,
}

impl Reader {
    /// The most bytes in a file: 3 GiB, which holds the largest maze as UTF-16.
    pub const MAX_BYTES: u64 = MAX_BYTES;

    /// The most pixels in an image: 16,384 × 16,384.
    pub const MAX_PIXELS: u64 = MAX_PIXELS;

    /// A reader of the usual characters, which takes the ends from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what the characters of a text, a table or a map stand for.
    pub fn legend(mut self, legend: Legend) -> Self {
        self.spelling.legend = legend;
        self
    }

    /// Reads numbers as what their cells cost to enter: digits, or a table of whole numbers up to
    /// 65,535. Then `0` and `#` are walls, and `.` and the marked ends cost 1.
    pub fn costs(mut self) -> Self {
        self.spelling.has_costs = true;
        self
    }

    /// Says what a picture's third tone is. Without this, a picture that has one is refused.
    #[cfg(feature = "pictures")]
    pub fn third_tone(mut self, meaning: ThirdTone) -> Self {
        self.palette.third_tone = Some(meaning);
        self
    }

    /// Reads a picture as light walls on a dark ground.
    #[cfg(feature = "pictures")]
    pub fn light_walls(mut self) -> Self {
        self.palette.has_light_walls = true;
        self
    }

    /// Starts here, whatever the file says.
    pub fn start(self, cell: Cell) -> Self {
        Self { start: Some(cell), ..self }
    }

    /// Ends here, whatever the file says.
    pub fn goal(self, cell: Cell) -> Self {
        Self { goal: Some(cell), ..self }
    }

    /// Reads the maze in a file.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Maze, ReadError> {
        self.open_file(path)?.into_maze()
    }

    /// Reads all of `source` as one maze.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is past a limit, or is ambiguous in any way.
    pub fn read(&self, source: impl Read) -> Result<Maze, ReadError> {
        self.read_file(source)?.into_maze()
    }

    /// Reads only the walls, so `source` need have no ends.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_grid(&self, source: impl Read) -> Result<Grid, ReadError> {
        Ok(self.read_file(source)?.into_grid())
    }

    /// As [`open`](Self::open), but gives all that the file holds, and leaves the ends for later.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn open_file(&self, path: impl AsRef<Path>) -> Result<MazeFile, ReadError> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_BYTES {
            return Err(ReadError::TooLong);
        }
        self.parse(&read_expecting(file, length as usize)?)
    }

    /// As [`read`](Self::read), but gives all that `source` holds, and leaves the ends for later.
    ///
    /// # Errors
    ///
    /// As for `read`.
    pub fn read_file(&self, source: impl Read) -> Result<MazeFile, ReadError> {
        self.parse(&read_all(source)?)
    }

    fn parse(&self, bytes: &[u8]) -> Result<MazeFile, ReadError> {
        let given = [self.start, self.goal];
        #[cfg(feature = "pictures")]
        {
            let has_legend = self.spelling.legend != Legend::default();
            if let Some(format) = pictures::decode::format(bytes, has_legend) {
                let file = pictures::read(bytes, format, self.palette)?;
                if has_legend || (self.spelling.has_costs && file.form == Form::Picture) {
                    let reason = "a legend and costs are for text, not for pixels";
                    return Err(ReadError::Image(reason.to_owned()));
                }
                return Ok(MazeFile { given, ..file });
            }
        }
        Ok(MazeFile { given, ..written::read(&decode(bytes), &self.spelling)? })
    }
}

/// Reads any of the [`Reader`]'s text formats.
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        written::read(text.trim_start_matches('\u{feff}'), &Spelling::default())?.into_maze()
    }
}

pub(super) fn read_all(source: impl Read) -> Result<Vec<u8>, ReadError> {
    read_expecting(source, 0)
}

fn read_expecting(source: impl Read, length: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(std::io::Error::from)?;
    source.take(Reader::MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > Reader::MAX_BYTES { Err(ReadError::TooLong) } else { Ok(bytes) }
}
