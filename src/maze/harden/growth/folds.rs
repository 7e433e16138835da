//! Mirrors a motif again and again, and leads a tree of passages to every copy.
//!
//! The tree forks in the shape of an H, so all its tips are the same number of steps from the start. A
//! breadth-first search is therefore in every copy at once, and its fringe is the sum of theirs.

use super::weave::{Shape, Weave};
use crate::maze::{Cell, Direction, MazeError};

/// How often a sample is folded each way. Every edge of the motif then meets a passage of the tree.
const SAMPLE_FOLDS: u32 = 2;

/// An x and a y. The tree may reach a little past the border.
type Point = [i32; 2];

/// The weave for `shape` with a motif at least about `side` across, or its sample. `None` if there is
/// no room for four copies.
pub(super) fn weave(shape: Shape, side: u32, is_sample: bool) -> Result<Option<Weave>, MazeError> {
    let signed = |point: [u32; 2]| point.map(u32::cast_signed);
    let [mut size, mut start, mut goal] = [shape.size, shape.start, shape.goal].map(signed);
    // The tree lies on the side of the start that has the most room, and is entered along `axis`.
    let room = |axis: usize| start[axis].max(size[axis] - 1 - start[axis]);
    let axis = usize::from(room(1) * (size[0] - 1) > room(0) * (size[1] - 1));
    let is_forward = room(axis) != start[axis];
    let (mut low, mut span) = ([0; 2], size.map(|size| size - 1));
    (low[axis], span[axis]) = (if is_forward { start[axis] } else { 0 }, room(axis));
    let side = side.cast_signed();
    let Some(folds @ 1..) = (span[0].min(span[1]) / side).checked_ilog2() else { return Ok(None) };
    // The copies fill the span as nearly as they can. A long thin motif would be no small one.
    let pitch = span.map(|span| ((span + (1 << (folds - 1))) >> folds).min(3 * side));
    for at in 0..2 {
        if goal[at] > low[at] + span[at] / 2 {
            low[at] += span[at] - (pitch[at] << folds);
        }
    }
    let kept = if is_sample { folds.min(SAMPLE_FOLDS) } else { folds };
    if kept < folds {
        size = pitch.map(|pitch| (pitch << kept) + 1);
        // The goal keeps its place in the motif, so that the motif learns to reach it late.
        goal = [0, 1].map(|at| (goal[at] - low[at] - 1).rem_euclid(size[at] - 1) + 1);
        (low, start) = ([0; 2], size.map(|size| size / 2));
        start[axis] = if is_forward { 0 } else { size[axis] - 1 };
    }

    let mirrored = |at: usize, line: i32| {
        (line - low[at] + pitch[at]).rem_euclid(2 * pitch[at]).abs_diff(pitch[at])
    };
    let sources = [0, 1].map(|at| (0..size[at]).map(|line| mirrored(at, line)).collect());
    let mut weave =
        Weave::new(sources, start.map(i32::cast_unsigned), goal.map(i32::cast_unsigned))?;
    let reach = pitch.map(|pitch| pitch << (kept - 1));
    let root = [0, 1].map(|at| low[at] + reach[at]);
    let mut corner = root;
    corner[axis] = start[axis];
    // The trunk is drawn first, so that its walls cut off any arm that reaches past it.
    let (mut trunk, mut arms) =
        (Tree { passages: Vec::new(), tips: vec![cell(root)] }, Tree::default());
    trunk.join(start, corner);
    trunk.join(corner, root);
    trunk.draw(&mut weave);
    arms.fork(root, reach.map(|reach| reach / 2), 1 - axis, 2 * (kept - 1));
    arms.draw(&mut weave);
    Ok(Some(weave))
}

#[derive(Default)]
struct Tree {
    passages: Vec<Cell>,
    /// Where the passages open into the motif, each at the corner that four copies share.
    tips: Vec<Cell>,
}

impl Tree {
    /// Adds the straight passage from `from` to just before `to`.
    fn join(&mut self, mut from: Point, to: Point) {
        while let Some(axis) = (0..2).find(|&axis| from[axis] != to[axis]) {
            self.passages.push(cell(from));
            from[axis] += (to[axis] - from[axis]).signum();
        }
    }

    /// Forks `forks` times from `centre`, first along `axis`, with arms as long as `reach`.
    fn fork(&mut self, centre: Point, mut reach: Point, axis: usize, forks: u32) {
        if forks == 0 {
            return self.tips.push(cell(centre));
        }
        let arm = reach[axis];
        reach[axis] /= 2;
        for line in [centre[axis] - arm, centre[axis] + arm] {
            let mut next = centre;
            next[axis] = line;
            self.join(centre, next);
            self.fork(next, reach, 1 - axis, forks - 1);
        }
    }

    /// Opens the tree, and walls its passages in.
    fn draw(&self, weave: &mut Weave) {
        self.passages.iter().chain(&self.tips).for_each(|&cell| weave.fix(cell, true));
        for &cell in &self.passages {
            Direction::ALL.into_iter().for_each(|way| weave.fix(way.step(cell), false));
        }
    }
}

/// Past the top or left edge it wraps to a cell outside every grid.
fn cell([x, y]: Point) -> Cell {
    Cell::new(x.cast_unsigned(), y.cast_unsigned())
}
