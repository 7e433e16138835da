//! Still pictures, decoded and read cell by cell.

use std::collections::HashSet;
use std::ops::ControlFlow;

use image::RgbImage;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use searchwright::maze::picture::{Mark, Panel, Picture, PictureError, TextStyle};
use searchwright::maze::{Cell, Grid, Maze, Moves, Solver, Workspace};
use searchwright::search::{Observer, Stats};

/// What each cell should show, worked out apart from the pictures.
#[derive(Default)]
struct Expected {
    discovered: HashSet<Cell>,
    expanded: HashSet<Cell>,
}

impl Observer<Cell> for Expected {
    fn discovered(&mut self, cell: &Cell) {
        self.discovered.insert(*cell);
    }

    fn expanded(&mut self, cell: &Cell, _: &Stats) -> ControlFlow<()> {
        self.expanded.insert(*cell);
        ControlFlow::Continue(())
    }
}

pub fn expected_marks(maze: &Maze, solver: Solver, moves: Moves) -> Vec<(Cell, Mark)> {
    let (mut seen, mut workspace) = (Expected::default(), Workspace::new());
    let solution = workspace.solve_observed(maze, solver, moves, &mut seen).unwrap();
    let mark = |cell| match cell {
        _ if cell == maze.start() => Mark::Start,
        _ if cell == maze.goal() => Mark::Goal,
        _ if solution.path().is_some_and(|path| path.contains(&cell)) => Mark::Path,
        _ if seen.expanded.contains(&cell) => Mark::Expanded,
        _ if seen.discovered.contains(&cell) => Mark::Fringe,
        _ if maze.grid().is_open(cell) => Mark::Open,
        _ => Mark::Wall,
    };
    maze.grid().cells().map(|cell| (cell, mark(cell))).collect()
}

pub fn count(image: &RgbImage, mark: Mark) -> usize {
    image.pixels().filter(|pixel| pixel.0 == mark.rgb()).count()
}

fn decoded(picture: Picture<'_>) -> RgbImage {
    let mut bytes = Vec::new();
    picture.write_png(&mut bytes).unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

fn text(panel: &Panel<'_>, style: TextStyle) -> String {
    let mut bytes = Vec::new();
    panel.write_text(&mut bytes, style).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// `S.#.` over `....` over `.#.G`.
fn small_maze() -> Maze {
    let mut maze = Maze::corner_to_corner(Grid::open(4, 3).unwrap()).unwrap();
    maze.set_open(Cell::new(2, 0), false).unwrap();
    maze.set_open(Cell::new(1, 2), false).unwrap();
    maze
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_cell_has_the_colour_of_what_happened_there(
        (width, height) in (2..70_u32, 1..30_u32),
        (p, seed) in (0.0..0.45, any::<u64>()),
        (is_diagonal, pick, size) in (any::<bool>(), 0..20_usize, 4..12_u32),
    ) {
        let maze = Maze::random(width, height, p, seed).unwrap();
        let moves = if is_diagonal { Moves::Diagonal } else { Moves::default() };
        let solver = moves.solvers()[pick % moves.solvers().len()];
        let panels = [Panel::solved(&maze, solver, moves).unwrap()];
        let image = decoded(Picture::new(&panels).unlabeled().panel_size(size * width.max(height)));
        prop_assert_eq!(image.dimensions(), (width * size, height * size));
        for (cell, mark) in expected_marks(&maze, solver, moves) {
            let centre = image.get_pixel(cell.x * size + size / 2, cell.y * size + size / 2);
            prop_assert_eq!(centre.0, mark.rgb(), "{} should be {:?}", cell, mark);
        }
    }

    #[test]
    fn any_shape_is_drawn_at_any_size(
        (width, height) in prop_oneof![(2..3000_u32, 1..4_u32), (1..4_u32, 2..3000_u32), (2..300_u32, 1..300_u32)],
        size in 8..200_u32,
    ) {
        let maze = Maze::random(width, height, 0.0, 0).unwrap();
        let panels = [Panel::solved(&maze, Solver::Dfs, Moves::default()).unwrap()];
        let picture = Picture::new(&panels).unlabeled().panel_size(size);
        let image = decoded(picture);
        prop_assert!(image.width() <= size && image.height() <= size);
        prop_assert!(count(&image, Mark::Start) > 0 && count(&image, Mark::Goal) > 0);
        prop_assert!(picture.to_svg().unwrap().ends_with("</svg>\n"));
    }
}

#[test]
fn marks_differ_in_brightness_and_the_ends_are_red_and_green() {
    let brightness = |mark: Mark| {
        let [red, green, blue] = mark.rgb().map(f64::from);
        0.299 * red + 0.587 * green + 0.114 * blue
    };
    let ladder = [Mark::Wall, Mark::Path, Mark::Fringe, Mark::Expanded, Mark::Open].map(brightness);
    assert!(ladder.windows(2).all(|pair| pair[1] - pair[0] > 40.0), "{ladder:?}");
    assert!(matches!(Mark::Start.rgb(), [200..=255, ..60, ..60]));
    assert!(matches!(Mark::Goal.rgb(), [..60, 160..=255, ..80]));
}

#[test]
fn a_scaled_down_picture_keeps_its_path_and_ends() {
    let maze = Maze::random_solvable(1200, 1200, 0.25, 1).unwrap();
    let panels = [Panel::solved(&maze, Solver::AStarManhattan, Moves::default()).unwrap()];
    let image = decoded(Picture::new(&panels).unlabeled().panel_size(200));
    assert_eq!(image.dimensions(), (200, 200));
    assert_eq!(image.get_pixel(3, 3).0, Mark::Start.rgb());
    assert_eq!(image.get_pixel(196, 196).0, Mark::Goal.rgb());
    let on_top = [Mark::Path, Mark::Start, Mark::Goal].map(Mark::rgb);
    for cell in panels[0].solution().unwrap().path().unwrap() {
        assert!(on_top.contains(&image.get_pixel(cell.x / 6, cell.y / 6).0), "{cell}");
    }
    // A quarter of the cells are walls, so an unexplored corner is a quarter of the way to black.
    let corner: u32 = (0..900).map(|at| u32::from(image[(170 + at % 30, at / 30)].0[0])).sum();
    assert!((190..206).contains(&(corner / 900)), "{}", corner / 900);
}

#[test]
fn four_solvers_take_a_quarter_each_with_their_counts() {
    let (maze, moves) = (Maze::prim(41, 41, 3).unwrap(), Moves::default());
    let solved = |&solver| Panel::solved(&maze, solver, moves).unwrap();
    let panels: Vec<_> = moves.solvers().iter().map(solved).collect();
    let image = decoded(Picture::new(&panels));
    let (width, height) = (image.width() / 2, image.height() / 2);
    for (x, y) in [(0, 0), (width, 0), (0, height), (width, height)] {
        let quarter = image::imageops::crop_imm(&image, x, y, width, height).to_image();
        assert!(count(&quarter, Mark::Path) > 2000 && count(&quarter, Mark::Start) > 50);
    }
    let svg = Picture::new(&panels).to_svg().unwrap();
    for (panel, solver) in panels.iter().zip(moves.solvers()) {
        let solution = solver.solve(&maze).unwrap();
        assert_eq!(panel.solution(), Some(&solution));
        let (steps, Stats { expanded, max_fringe, .. }) =
            (solution.steps().unwrap(), solution.stats());
        assert!(svg.contains(&format!(">{solver}<")));
        assert!(
            svg.contains(&format!(
                ">{steps} steps · {expanded} expanded · max fringe {max_fringe}<"
            ))
        );
    }
}

#[test]
fn svg_draws_walls_as_runs_and_the_path_as_a_line() {
    let maze = small_maze();
    let panels = [Panel::solved(&maze, Solver::Bfs, Moves::default()).unwrap()];
    let svg = Picture::new(&panels).unlabeled().panel_size(40).to_svg().unwrap();
    assert!(
        svg.contains(r##"matrix(10 0 0 10 0 0)" stroke="#1c222e" d="M2 0.5h1M1 2.5h1""##),
        "{svg}"
    );
    assert!(svg.contains(r#"d="M5 5l 0 10 20 0 0 10 10 0""#), "{svg}");
}

#[test]
fn svg_of_a_large_maze_stays_small() {
    let maze = Maze::random(1000, 1000, 0.3, 1).unwrap();
    let svg = Picture::new(&[Panel::new(&maze)]).to_svg().unwrap();
    assert!(svg.contains("data:image/png") && svg.len() < 400_000, "{}", svg.len());
}

#[test]
fn a_title_stays_text() {
    let maze = small_maze();
    let panels = [Panel::new(&maze).title("<script>&\x1b\u{ffff}")];
    assert!(Picture::new(&panels).to_svg().unwrap().contains(">&lt;script&gt;&amp;  <"));
}

#[test]
fn text_has_a_mark_for_each_cell() {
    let maze = small_maze();
    assert_eq!(text(&Panel::new(&maze), TextStyle::Plain), "S.#.\n....\n.#.G\n");
    let panel = Panel::solved(&maze, Solver::Dfs, Moves::default()).unwrap();
    assert_eq!(text(&panel, TextStyle::Plain), "So#.\n***+\no#*G\n");
    assert_eq!(text(&panel, TextStyle::Color).matches("\x1b[0m\n").count(), 3);
    assert_eq!(text(&panel, TextStyle::CompactColor).matches('▀').count(), 8);
}

#[test]
fn no_panels_and_a_full_writer_are_errors() {
    assert!(matches!(Picture::new(&[]).to_svg(), Err(PictureError::Empty)));
    let maze = small_maze();
    let panels = [Panel::new(&maze)];
    let mut whole = Vec::new();
    Picture::new(&panels).write_png(&mut whole).unwrap();
    for room in [0, 60, whole.len() - 20, whole.len() - 1] {
        let result = Picture::new(&panels).write_png(&mut whole[..room]);
        assert!(matches!(result, Err(PictureError::Io(_))), "{room}");
    }
}
