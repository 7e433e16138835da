//! An even sample of a series of mazes whose length is not known.

use std::fmt::Display;

use crate::maze::{Grid, Maze};

/// The most mazes kept besides the latest, when they are small.
const MOST_KEPT: u64 = 60;

/// Takes any number of successive mazes, and keeps the first, the latest and at most 60 evenly
/// spread between them, for [`Animation::timelapse`](super::Animation::timelapse).
#[derive(Clone, Debug, Default)]
pub struct Timelapse {
    /// Every 2^`halvings`-th maze, from the first, with its title.
    kept: Vec<(Maze, String)>,
    halvings: u32,
    /// The latest maze, unless it is among those.
    latest: Option<(Maze, String)>,
    count: u64,
}

impl Timelapse {
    /// A timelapse of nothing so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next maze, with the title for its frame.
    pub fn push(&mut self, maze: &Maze, title: impl Display) {
        // Fewer large mazes are kept, so that together they take no more than two of the largest.
        let cells = u64::from(maze.grid().width()) * u64::from(maze.grid().height());
        let room = (Grid::MAX_CELLS / cells).clamp(2, MOST_KEPT) as usize;
        if self.is_due() && self.kept.len() >= room {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.halvings += 1;
        }
        self.latest = Some((maze.clone(), title.to_string()));
        if self.is_due() {
            self.kept.extend(self.latest.take());
        }
        self.count += 1;
    }

    fn is_due(&self) -> bool {
        self.count.trailing_zeros() >= self.halvings
    }

    /// The mazes kept and their titles, in order.
    pub fn mazes(&self) -> impl Iterator<Item = (&Maze, &str)> {
        self.kept.iter().chain(&self.latest).map(|(maze, title)| (maze, title.as_str()))
    }
}
