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
    /// A cost for each index of the grid, once any is not 1.
    costs: Vec<u16>,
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
        Ok(Self { text, alphabet, file, costs: Vec::new(), marks: [""; 2] })
    }

    /// Gives a role to `cell`, which is inside the grid. Walls, open cells and costs come in no order
    /// that a processor could predict, so no branch tells them apart.
    #[inline]
    pub(super) fn put(&mut self, cell: Cell, role: Role, part: &'t str) -> Result<(), ReadError> {
        let grid = &mut self.file.grid;
        let (index, cost) =
            (grid.layout().index(cell), if let Role::Cost(cost) = role { cost } else { 1 });
        grid.set_index(index, role != Role::Wall);
        if self.costs.is_empty() && cost != 1 {
            self.costs = grid.unit_costs()?;
        }
        if let Some(slot) = self.costs.get_mut(index as usize) {
            *slot = cost;
        }
        match role {
            Role::Start => self.mark(&[End::Start], cell, part),
            Role::Goal => self.mark(&[End::Goal], cell, part),
            Role::Ends => self.mark(&[End::Start, End::Goal], cell, part),
            _ => Ok(()),
        }
    }

    #[cold]
    fn mark(&mut self, ends: &[End], cell: Cell, part: &'t str) -> Result<(), ReadError> {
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

    pub(super) fn finish(mut self) -> MazeFile {
        if !self.costs.is_empty() {
            self.file.grid.set_costs(self.costs);
        }
        self.file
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
