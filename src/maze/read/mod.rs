//! Reading mazes: text, tables of numbers, Moving AI maps and images.

mod characters;
mod ends;
mod error;
#[cfg(feature = "pictures")]
mod image;
mod legend;
mod lines;
mod moving_ai;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

pub use error::ReadError;
pub use legend::Legend;
pub(super) use lines::{decode, lines};

use super::limits::{MAX_BYTES, MAX_PIXELS};
use super::{Cell, Grid, Maze};
use ends::Marked;

/// Reads a maze, and tells its format from its content.
///
/// | Format | Open | Wall | Start | Goal |
/// | --- | --- | --- | --- | --- |
/// | text | `.` or space | `#` or `█` | `S` or `A` | `G`, `E` or `B` |
/// | numbers, packed or separated | `0` | `1` | as in text | as in text |
/// | Moving AI map | `.`, `G`, `S` | `@`, `O`, `T`, `W` | | |
/// | PNG, BMP, PGM or GIF, a pixel to a cell (feature `pictures`) | light | dark | one red pixel | one green pixel |
///
/// With no marks, the ends are the upper-left and lower-right corners or, if both are walls, the
/// two gaps in the border. For text that is in memory, [`str::parse`] is enough.
///
/// ```
/// use searchwright::maze::{Cell, Maze, Reader};
///
/// let maze: Maze = "S.#\n..G".parse()?;
/// assert_eq!(maze, "0,0,1\r\n0,0,0\r\n".parse()?);
///
/// let reader = Reader::new().legend("wall=X,open=_".parse()?).goal(Cell::new(0, 1));
/// assert_eq!(reader.read(&b"__X\n___"[..])?.to_string(), "S.#\nG..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    legend: Legend,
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
    pub fn legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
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
        self.place_ends(self.parse(&read_file(path.as_ref())?)?)
    }

    /// Reads all of `source` as one maze.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is past a limit, or is ambiguous in any way.
    pub fn read(&self, source: impl Read) -> Result<Maze, ReadError> {
        self.place_ends(self.parse(&read_all(source)?)?)
    }

    /// Reads only the walls, so `source` need have no ends.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_grid(&self, source: impl Read) -> Result<Grid, ReadError> {
        Ok(self.parse(&read_all(source)?)?.grid)
    }

    fn parse(&self, bytes: &[u8]) -> Result<Marked, ReadError> {
        #[cfg(feature = "pictures")]
        if let Ok(format) = ::image::guess_format(bytes) {
            if self.legend != Legend::default() {
                return Err(ReadError::Image("a legend is for text, not for pixels".to_owned()));
            }
            return image::read(bytes, format);
        }
        self.parse_text(&decode(bytes))
    }

    fn parse_text(&self, text: &str) -> Result<Marked, ReadError> {
        let mut filled = lines(text).filter(|line| !line.is_blank());
        let first = filled.next().ok_or(ReadError::Empty)?;
        if moving_ai::is_header(first.text) {
            return moving_ai::read(text, &self.legend);
        }
        let alphabet = self.legend.alphabet(text);
        match table::separator(text, &alphabet) {
            Some(separator) => table::read(text, separator, &alphabet),
            None => characters::read(text, &alphabet),
        }
    }

    fn place_ends(&self, marked: Marked) -> Result<Maze, ReadError> {
        marked.into_maze(self.start, self.goal)
    }
}

/// Reads any of the [`Reader`]'s text formats.
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let reader = Reader::new();
        reader.place_ends(reader.parse_text(text.trim_start_matches('\u{feff}'))?)
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > Reader::MAX_BYTES {
        return Err(ReadError::TooLong);
    }
    read_expecting(file, length as usize)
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
