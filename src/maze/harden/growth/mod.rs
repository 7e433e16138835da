//! Lets what is learnt on a small maze serve a large one: a small grid, the *motif*, is hardened for
//! a *sample* that repeats it a few times, and is then repeated to full size.

mod bands;
mod folds;
mod motif;
mod weave;

pub(super) use motif::Motif;
use weave::Shape;
pub(super) use weave::Weave;

use super::Hardening;
use crate::maze::MazeError;

/// A rule for repeating a motif.
#[derive(Clone, Copy, Debug)]
pub(super) enum Repeat {
    /// Between the borders and the ends, a band of `period` lines repeats. At least `margin` lines on
    /// each side of it do not.
    Bands { period: u32, margin: u32 },
    /// The motif, at least `side` across, is mirrored again and again. A tree of passages reaches
    /// every copy in the same number of steps, so a breadth-first search is in all of them at once.
    Folds { side: u32 },
}

impl Repeat {
    /// A small weave on which a motif can be tried, and one of the same motif with the size and the
    /// ends of `problem`. `None` if the rule repeats nothing there.
    pub(super) fn fit<Memory>(
        self,
        problem: &Hardening<'_, Memory>,
    ) -> Result<Option<[Weave; 2]>, MazeError> {
        let maze = &problem.maze;
        let [start, goal] = [maze.start(), maze.goal()].map(|end| [end.x, end.y]);
        let shape = Shape { size: [maze.grid().width(), maze.grid().height()], start, goal };
        let weave = |is_sample| match self {
            Self::Bands { period, margin } => bands::weave(shape, period, margin, is_sample),
            Self::Folds { side } => folds::weave(shape, side, is_sample),
        };
        let Some((mut sample, whole)) = weave(true)?.zip(weave(false)?) else { return Ok(None) };
        // A sample of full size can make the motif suit the locked cells.
        if sample.sources == whole.sources {
            problem.restore_locked(&mut sample.frame);
            sample.fixed.copy_cells(&problem.locked, &problem.locked);
        }
        Ok(Some([sample, whole]))
    }
}
