//! The public types can be sent to other threads, and errors can be boxed.

use std::error::Error;

use searchwright::maze::harden::{HardenError, Hardener};
use searchwright::maze::{self, Maze, MazeError, ReadError, Solver};
use searchwright::search::{AStar, Search, Workspace};
use searchwright::{Budget, LocalSearchError, SearchError, local};

const fn is_shareable<T: Send + Sync>() {}

const fn is_boxable<E: Error + Send + Sync + 'static>() {}

const _: () = {
    is_shareable::<(Workspace<String, f64>, maze::Workspace, Hardener<'_>)>();
    is_shareable::<(Budget<local::LocalLimits<f64>>, local::Report<String, f64>)>();
    is_boxable::<SearchError>();
    is_boxable::<LocalSearchError>();
    is_boxable::<MazeError>();
    is_boxable::<ReadError>();
    is_boxable::<HardenError>();
};

#[test]
fn a_stopped_search_resumes_on_another_thread() {
    let maze = Maze::prim(21, 21, 1).unwrap();
    let steps = Solver::Bfs.solve(&maze).unwrap().steps();
    let mut search = Search::new(maze, AStar);
    assert_eq!(search.run_within(&Budget::new().expansions(3)).unwrap().steps(), None);
    let finished = std::thread::spawn(move || search.run().unwrap().cost());
    assert_eq!(finished.join().unwrap(), steps);
}
