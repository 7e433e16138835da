//! The files of `harden -o`, which are kept fresh while the search runs.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use searchwright::maze::Maze;
use searchwright::maze::harden::{Hardened, Objective, Progress};
use searchwright::maze::picture::{Animation, Panel, Timelapse};

use crate::destination::commit;
use crate::options::is_standard;
use crate::output::{Format, Output};
use crate::terminal::note;

/// The pause between saves during a search, and so about the most work that a crash can lose.
const PAUSE: Duration = Duration::from_secs(1);

/// A file for each maze: `a.txt`, `a-2.txt` and so on.
pub fn outputs(first: Option<&Path>, count: usize) -> Result<Vec<Output>> {
    let Some(first) = first.filter(|path| !is_standard(path)) else { return Ok(Vec::new()) };
    let numbered = (2..=count).map(|number| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        name.extend(first.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        first.with_file_name(name)
    });
    let paths = std::iter::once(first.to_owned()).chain(numbered);
    paths.filter_map(|path| Output::new(Some(&path)).transpose()).collect()
}

/// The hardest maze that one search has seen.
#[derive(Clone)]
struct Best {
    /// Which search it is.
    index: usize,
    maze: Maze,
    score: i64,
    /// Its history, if that is to be a GIF.
    film: Timelapse,
}

/// Follows a run, and writes its mazes.
pub struct Saver<'o> {
    outputs: &'o [Output],
    objective: Objective,
    /// The score below which a maze may not replace a file.
    least_score: i64,
    /// One for each search that has begun.
    bests: Mutex<Vec<Best>>,
}

impl<'o> Saver<'o> {
    pub fn new(outputs: &'o [Output], objective: Objective, least_score: i64) -> Self {
        Self { outputs, objective, least_score, bests: Mutex::default() }
    }

    /// Takes note of the maze in `progress`, if it is new.
    pub fn record(&self, Progress { index, maze, score, evaluations, .. }: Progress<'_>) {
        let Some(output) = self.outputs.first() else { return };
        let mut bests = self.bests();
        match bests.get_mut(index) {
            Some(best) if best.score == score => return,
            Some(best) => {
                best.maze.clone_from(maze);
                best.score = score;
            }
            None => bests.push(Best { index, maze: maze.clone(), score, film: Timelapse::new() }),
        }
        if output.format == Format::Gif {
            let metric = self.objective.metric;
            bests[index].film.push(maze, format!("{metric} {score}, evaluation {evaluations}"));
        }
    }

    /// Runs `search`, while another thread saves what it records.
    pub fn keep_fresh<T>(&self, search: impl FnOnce() -> T) -> Result<T> {
        thread::scope(|scope| {
            // Dropping the sender ends the thread.
            let (_searching, ended) = mpsc::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || {
                let (mut saved, mut has_warned) = (Vec::new(), false);
                while ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                    if let Err(error) = self.save_changes(&mut saved)
                        && !std::mem::replace(&mut has_warned, true)
                    {
                        note(format_args!("warning: {error:#}; the search goes on"));
                    }
                }
            })?;
            Ok(search())
        })
    }

    /// Writes the files that are out of date. `saved` has the search and the score of each file.
    fn save_changes(&self, saved: &mut Vec<(usize, i64)>) -> Result<()> {
        let bests = self.bests();
        let mut ranked: Vec<_> =
            bests.iter().filter(|best| best.score >= self.least_score).collect();
        ranked.sort_by_key(|best| std::cmp::Reverse(best.score));
        let wanted: Vec<_> = ranked.iter().map(|best| (best.index, best.score)).collect();
        let changed: Vec<_> = (0..ranked.len())
            .filter(|&rank| saved.get(rank) != Some(&wanted[rank]))
            .filter(|&rank| self.outputs[rank].destination.is_replaced())
            .map(|rank| (&self.outputs[rank], ranked[rank].clone()))
            .collect();
        drop(bests);
        self.write(changed.iter().map(|(output, best)| (*output, &best.maze, &best.film)))?;
        *saved = wanted;
        Ok(())
    }

    /// Writes the results of the finished run.
    pub fn finish(&self, mazes: &[Hardened]) -> Result<()> {
        let bests = self.bests();
        let files = self.outputs.iter().zip(mazes);
        self.write(files.map(|(output, found)| (output, &found.maze, &bests[found.index].film)))
    }

    fn write<'a>(
        &self,
        files: impl Iterator<Item = (&'a Output, &'a Maze, &'a Timelapse)>,
    ) -> Result<()> {
        let Objective { solver, moves, .. } = self.objective;
        let staged = files.map(|(output, maze, film)| {
            let panel = match output.format {
                Format::Text => Panel::new(maze),
                _ => Panel::solved(maze, solver, moves)?,
            };
            output.stage(&[panel], || Animation::timelapse(film, solver, moves))
        });
        commit(staged.collect::<Result<Vec<_>>>()?)
    }

    fn bests(&self) -> MutexGuard<'_, Vec<Best>> {
        self.bests.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
