//! Animations, decoded frame by frame, and live playback.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, RgbImage};
use searchwright::maze::picture::{Animation, Mark, PictureError, Playback, Timelapse};
use searchwright::maze::{Cell, Grid, Maze, MazeError, Moves, Solver};

use crate::picture::{count, expected_marks};

fn frames(animation: Result<Animation, PictureError>) -> Vec<RgbImage> {
    let mut bytes = Vec::new();
    animation.unwrap().write_gif(&mut bytes).unwrap();
    let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames();
    frames.map(|frame| DynamicImage::from(frame.unwrap().into_buffer()).into_rgb8()).collect()
}

/// Checks the centre of every cell, finding the maze by the first red square.
fn assert_shows(image: &RgbImage, maze: &Maze, marks: impl IntoIterator<Item = (Cell, Mark)>) {
    let is_red = |x, y| image[(x, y)].0 == Mark::Start.rgb();
    let (x, y, _) = image.enumerate_pixels().find(|&(x, y, _)| is_red(x, y)).unwrap();
    let size = (x..).take_while(|&x| is_red(x, y)).count() as u32;
    let (left, top) = (x - maze.start().x * size + size / 2, y - maze.start().y * size + size / 2);
    for (cell, mark) in marks {
        assert_eq!(image[(left + cell.x * size, top + cell.y * size)].0, mark.rgb(), "{cell}");
    }
}

#[test]
fn a_solver_explores_and_then_its_path_appears() {
    let (maze, moves) = (Maze::random_solvable(30, 12, 0.2, 2).unwrap(), Moves::default());
    let frames = frames(Animation::solving(&maze, &[Solver::Bfs], moves));
    let counts = |mark| frames.iter().map(|frame| count(frame, mark)).collect::<Vec<_>>();
    let (expanded, path) = (counts(Mark::Expanded), counts(Mark::Path));
    let searching = path.iter().take_while(|&&pixels| pixels == path[0]).count();
    assert!(searching > 40 && searching < frames.len() && path.is_sorted());
    assert!(expanded[..searching].is_sorted_by(|before, after| before < after));
    assert_shows(&frames[frames.len() - 1], &maze, expected_marks(&maze, Solver::Bfs, moves));
}

#[test]
fn frames_are_bounded_at_any_size() {
    for (width, height, p) in [(1, 1, 0.0), (2, 1, 0.0), (3, 3, 1.0), (1500, 40, 0.0)] {
        let maze = Maze::random(width, height, p, 0).unwrap();
        let frames = frames(Animation::solving(&maze, Moves::Diagonal.solvers(), Moves::Diagonal));
        assert!((1..=Animation::MAX_FRAMES).contains(&frames.len()));
        assert!(frames[0].width().max(frames[0].height()) < 1500);
    }
    for (width, height) in [(1, 2), (2, 2), (11, 11), (3000, 20)] {
        assert!(
            (1..=Animation::MAX_FRAMES)
                .contains(&frames(Animation::carving(width, height, 1)).len())
        );
    }
}

#[test]
fn carving_ends_on_the_maze_of_the_same_seed() {
    let (frames, maze) = (frames(Animation::carving(41, 15, 9)), Maze::prim(41, 15, 9).unwrap());
    assert!(frames.len() > 30);
    let (last, carving) = frames.split_last().unwrap();
    let walls: Vec<_> = carving.iter().map(|frame| count(frame, Mark::Wall)).collect();
    assert!(walls.is_sorted_by(|before, after| before > after));
    let inner = maze.grid().cells().filter(|&cell| cell != maze.start() && cell != maze.goal());
    let mark = |cell| (cell, if maze.grid().is_open(cell) { Mark::Open } else { Mark::Wall });
    assert_shows(last, &maze, inner.map(mark));
}

#[test]
fn a_timelapse_keeps_an_even_sample_with_both_ends() {
    let maze = Maze::corner_to_corner(Grid::open(2, 2).unwrap()).unwrap();
    let mut timelapse = Timelapse::new();
    for last in 0..2000_usize {
        timelapse.push(&maze, last);
        let kept: Vec<usize> = timelapse.mazes().map(|(_, title)| title.parse().unwrap()).collect();
        assert!(((last + 1).min(30)..=61).contains(&kept.len()));
        assert_eq!((kept[0], kept[kept.len() - 1]), (0, last));
        assert!(kept.windows(2).all(|pair| (1..=last / 29 + 1).contains(&(pair[1] - pair[0]))));
    }
}

#[test]
fn a_timelapse_shows_each_maze_solved() {
    let mazes = [0.0, 0.1, 0.3].map(|p| Maze::random_solvable(20, 10, p, 4).unwrap());
    let mut timelapse = Timelapse::new();
    mazes.iter().for_each(|maze| timelapse.push(maze, "harder"));
    let frames = frames(Animation::timelapse(&timelapse, Solver::Dfs, Moves::default()));
    assert_eq!(frames.len(), 3);
    for (frame, maze) in frames.iter().zip(&mazes) {
        assert_shows(frame, maze, expected_marks(maze, Solver::Dfs, Moves::default()));
    }
}

#[test]
fn nothing_to_animate_is_an_error() {
    let (maze, moves) = (Maze::prim(5, 5, 0).unwrap(), Moves::default());
    assert!(matches!(Animation::solving(&maze, &[], moves), Err(PictureError::Empty)));
    let empty = Animation::timelapse(&Timelapse::new(), Solver::Bfs, moves);
    assert!(matches!(empty, Err(PictureError::Empty)));
    let refused = Playback::new(maze, Solver::JumpPoint, moves);
    assert!(matches!(refused, Err(PictureError::Maze(MazeError::NeedsDiagonalMoves(_)))));
}

#[test]
fn playback_steps_exactly_and_ends_as_the_solver_does() {
    let (maze, moves) = (Maze::random_solvable(100, 80, 0.2, 6).unwrap(), Moves::default());
    let mut playback = Playback::new(maze.clone(), Solver::Bfs, moves).unwrap();
    for (more, total) in [(0, 0), (1, 1), (5000, 5001)] {
        playback.advance(more).unwrap();
        assert_eq!((playback.stats().expanded, playback.solution()), (total, None));
    }
    playback.advance(u64::MAX).unwrap();
    assert_eq!(playback.solution(), Some(&Solver::Bfs.solve(&maze).unwrap()));

    let mut pixels = vec![0; 800 * 600];
    playback.draw(&mut pixels, 800, "title", &["keys"]).unwrap();
    let image = RgbImage::from_fn(800, 600, |x, y| {
        let [_, red, green, blue] = pixels[(y * 800 + x) as usize].to_be_bytes();
        [red, green, blue].into()
    });
    assert_shows(&image, &maze, expected_marks(&maze, Solver::Bfs, moves));
    for (x, y, pixel) in image.enumerate_pixels() {
        if let Some(cell) = playback.cell_at(x, y) {
            assert_eq!(pixel.0 == Mark::Wall.rgb(), !maze.grid().is_open(cell), "{x},{y}");
        }
    }
    assert!(playback.cell_at(400, 300).is_some() && playback.cell_at(0, 0).is_none());
}

#[test]
fn playback_draws_in_a_window_of_any_size() {
    for (columns, rows) in [(1, 2), (500, 1), (1, 500), (90, 90)] {
        let maze = Maze::random(columns, rows, 0.0, 0).unwrap();
        let mut playback = Playback::new(maze, Solver::Dfs, Moves::default()).unwrap();
        playback.advance(u64::MAX).unwrap();
        for width in [0, 1, 28, 35, 36, 37, 300] {
            for height in [0, 1, 118, 125, 126, 127, 300] {
                let mut pixels = vec![0; width * height];
                playback.draw(&mut pixels, width as u32, "title", &["keys"]).unwrap();
                assert!(!pixels.contains(&0), "{width} × {height} is not all painted");
            }
        }
    }
}
