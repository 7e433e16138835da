//! Hardening of a motif: a small grid, scored by the maze that repeats it.
//!
//! A move changes every copy at once. So the search finds what stays hard when it is repeated, and
//! that can then be woven into a maze far too large to search.

use std::sync::OnceLock;

use super::weave::Weave;
use crate::local::{Sense, Trial};
use crate::maze::harden::{Edit, Hardness, Objective, draw};
use crate::maze::{Cell, Grid, Maze, MazeError, Workspace};
use crate::{LocalSearchProblem, Rng};

/// The search for a motif.
pub(in crate::maze::harden) struct Motif {
    objective: Objective,
    sample: Weave,
    /// A motif with no walls.
    blank: Grid,
    /// Its open cells are those that have no copy.
    unused: Grid,
    /// For each cell of the motif in reading order, the cells of the sample that copy it.
    copies: Vec<Vec<Cell>>,
    /// A solver's failure, which scoring cannot return.
    pub(in crate::maze::harden) failure: OnceLock<MazeError>,
}

impl Motif {
    pub(in crate::maze::harden) fn new(
        objective: Objective,
        sample: Weave,
    ) -> Result<Self, MazeError> {
        let [width, height] = sample.motif_size();
        let blank = Grid::open(width, height)?;
        let (mut unused, mut copies) = (blank.clone(), vec![Vec::new(); (width * height) as usize]);
        for cell in sample.fixed.cells().filter(|&cell| !sample.fixed.is_open(cell)) {
            let (x, y) = (sample.sources[0][cell.x as usize], sample.sources[1][cell.y as usize]);
            copies[(y * width + x) as usize].push(cell);
            unused.close_run(Cell::new(x, y), 1);
        }
        Ok(Self { objective, sample, blank, unused, copies, failure: OnceLock::new() })
    }

    pub(in crate::maze::harden) fn cells(&self) -> f64 {
        self.copies.len() as f64
    }

    pub(in crate::maze::harden) fn sample_cells(&self) -> f64 {
        self.sample.sources.iter().map(|lines| lines.len() as f64).product()
    }

    fn judge(&self, sample: &Maze, cutoff: f64, workspace: &mut Workspace) -> Option<Hardness> {
        let hardness = self.objective.measure(sample, cutoff, workspace);
        hardness.map_err(|error| self.failure.set(error)).ok().flatten()
    }
}

impl LocalSearchProblem for Motif {
    /// The motif, and the sample that it makes.
    type State = (Grid, Maze);
    type Move = Edit;
    type Score = Hardness;
    type Scratch = Workspace;

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn initial(&self, _: &mut Rng) -> Self::State {
        (self.blank.clone(), self.sample.maze(&self.blank))
    }

    fn random_move(&self, state: &Self::State, _: &mut Workspace, rng: &mut Rng) -> Option<Edit> {
        Some(draw::varied(&state.0, &self.unused, rng)).filter(|edit| !edit.is_empty())
    }

    fn apply(&self, (motif, sample): &mut Self::State, edit: &Edit) -> Edit {
        edit.apply(motif);
        for Cell { x, y } in edit.cells() {
            let copies = &self.copies[(y * motif.width() + x) as usize];
            copies.iter().for_each(|&copy| sample.grid.flip_run(copy, 1));
        }
        *edit
    }

    fn score(&self, state: &Self::State, workspace: &mut Workspace) -> Option<Hardness> {
        self.judge(&state.1, f64::NEG_INFINITY, workspace)
    }

    fn score_move(
        &self,
        state: &mut Self::State,
        edit: &Edit,
        trial: Trial<'_, Hardness>,
        workspace: &mut Workspace,
    ) -> Option<Hardness> {
        self.apply(state, edit);
        let hardness = self.judge(&state.1, trial.cutoff(), workspace);
        self.apply(state, edit);
        hardness
    }
}
