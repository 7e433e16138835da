//! Puts the cells of a text into a grid, and says what is wrong with those that do not fit.

use super::ReadError;
use super::alphabet::Alphabet;
use super::file::{Form, MazeFile};
use super::legend::Role;
use super::text::Text;
use crate::maze::{Cell, Grid};
use crate::search::End;

/// Every `part` that its methods take is the slice of the text where a cell is written.
pub(super) struct Builder<'t> {
    text: Text<'t>,
    pub(super) alphabet: &'t Alphabet,
    pub(super) file: MazeFile,
    /// Where the start and the goal are marked.
    marks: [&'t str; 2],
}

impl<'t> Builder<'t> {
    /// All walls, so far.
    pub(super) fn new(
        text: Text<'t>,
        alphabet: &'t Alphabet,
        (width, height): (usize, usize),
    ) -> Result<Self, ReadError> {
        let (width, height) = Grid::check_size(width as u64, height as u64)?;
        let form = if alphabet.is_binary { Form::ZerosAndOnes } else { Form::Text };
        let file = MazeFile::new(Grid::walled(width, height)?, form);
        Ok(Self { text, alphabet, file, marks: [""; 2] })
    }

    #[inline]
    pub(super) fn put(&mut self, cell: Cell, role: Role, part: &'t str) -> Result<(), ReadError> {
        self.file.grid.set_open(cell, role != Role::Wall)?;
        let ends: &[End] = match role {
            Role::Wall | Role::Open => &[],
            Role::Cost(cost) => return Ok(self.file.grid.set_cost(cell, cost)?),
            Role::Start => &[End::Start],
            Role::Goal => &[End::Goal],
            Role::Ends => &[End::Start, End::Goal],
        };
        for &end in ends {
            let earlier = std::mem::replace(&mut self.marks[end as usize], part);
            if self.file.marks[end as usize].replace(cell).is_some() {
                let (line, _) = self.text.place(earlier);
                let reason =
                    format!("this is a second {end}, after the one on line {line}; keep only one");
                return Err(self.text.error(part, reason));
            }
        }
        Ok(())
    }

    /// The error for a row of `cells` cells, at `part`, where it parts from the first row.
    pub(super) fn ragged(&self, cells: usize, part: &str) -> ReadError {
        let (line, column) = self.text.place(part);
        ReadError::Ragged { line, column, cells, width: self.file.grid.width() as usize }
    }

    /// The error for a cell that has no role.
    pub(super) fn unknown(&self, part: &str) -> ReadError {
        let ((line, column), cell) = (self.text.place(part), part.chars().take(24).collect());
        let is_number = part.parse::<f64>().is_ok_and(|number| number > 0.0);
        match part {
            "" => self.text.error(part, "this cell is empty; fill it in, or delete any header"),
            _ if part.contains(char::REPLACEMENT_CHARACTER) => {
                self.text.error(part, "this is not UTF-8 text; save the file as UTF-8")
            }
            _ if is_number && !self.alphabet.has_costs => {
                ReadError::UnexpectedCost { line, column, cell }
            }
            _ => ReadError::UnknownCell { line, column, cell, known: self.alphabet.summary() },
        }
    }
}
