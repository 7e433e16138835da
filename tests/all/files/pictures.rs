//! Pictures as generators, paint programs, scanners and robots give them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};
use searchwright::maze::picture::{Animation, Mark, Panel, Picture};
use searchwright::maze::{Cell, Maze, Moves, ReadError, Reader, Solver, ThirdTone};
use searchwright::rand::RngExt;
use searchwright::seeded_rng;

use super::{CLEAN, read};

const WHITE: Rgb<u8> = Rgb([255; 3]);
const BLACK: Rgb<u8> = Rgb([0; 3]);
const RED: Rgb<u8> = Rgb([237, 28, 36]);
const BLUE: Rgb<u8> = Rgb([63, 72, 204]);

/// The way through takes 24 steps, and passes 1,5. The way round the outside is far shorter.
const WALLED: [&str; 7] =
    ["###.#.###", "#...#...#", "#.#####.#", "#.#...#.#", "#.#.#.#.#", "#...#...#", "#########"];

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(image: &RgbImage) -> Vec<u8> {
    encode(image.clone(), ImageFormat::Png)
}

fn jpeg(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 60).encode_image(image).unwrap();
    bytes
}

fn fill(image: &mut RgbImage, (x, y): (u32, u32), (width, height): (u32, u32), colour: Rgb<u8>) {
    imageops::replace(image, &RgbImage::from_pixel(width, height, colour), x.into(), y.into());
}

/// [`WALLED`] on paper, with its own widths for the passages, the walls and the margin.
#[derive(Clone, Copy)]
struct Drawn {
    passage: u32,
    wall: u32,
    margin: u32,
}

impl Drawn {
    /// The first pixel of a row or a column of cells.
    fn edge(self, cell: u32) -> u32 {
        self.margin + cell.div_ceil(2) * self.wall + cell / 2 * self.passage
    }

    fn middle(self, x: u32, y: u32) -> Cell {
        let middle = |cell| self.edge(cell).midpoint(self.edge(cell + 1));
        Cell::new(middle(x), middle(y))
    }

    fn image(self) -> RgbImage {
        let (width, height) = (self.edge(9) + self.margin, self.edge(7) + self.margin);
        let mut image = RgbImage::from_pixel(width, height, WHITE);
        for (y, row) in (0..).zip(WALLED) {
            for (x, _) in (0..).zip(row.chars()).filter(|&(_, cell)| cell == '#') {
                let size = (self.edge(x + 1) - self.edge(x), self.edge(y + 1) - self.edge(y));
                fill(&mut image, (self.edge(x), self.edge(y)), size, BLACK);
            }
        }
        image
    }

    /// Checks that the path of the maze in `file` goes through the far corner of the maze.
    #[track_caller]
    fn assert_solved_inside(self, reader: &Reader, file: &[u8]) {
        let maze = reader.read(file).unwrap();
        let path = Solver::Bfs.solve(&maze).unwrap().into_path().unwrap();
        assert!(path.iter().any(|cell| cell.manhattan(self.middle(1, 5)) <= 2 * self.passage));
    }
}

const THIN: Drawn = Drawn { passage: 20, wall: 2, margin: 30 };

#[test]
fn images_are_read_a_pixel_to_a_cell() {
    let maze: Maze = CLEAN.parse().unwrap();
    let paint = |wall, open| {
        let colour = |x, y| Rgba(if maze.grid().is_open(Cell::new(x, y)) { open } else { wall });
        RgbaImage::from_fn(4, 3, colour)
    };
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif] {
        let image = paint([20, 30, 90, 255], [240, 230, 200, 255]);
        assert_eq!(read(encode(image, format)).as_deref(), Ok(CLEAN), "{format:?}");
    }
    assert_eq!(read("P2 4 3 1 1 1 0 1 1 0 0 1 1 1 1 1").as_deref(), Ok(CLEAN));
    let mut marked = paint([0, 0, 0, 255], [0; 4]);
    marked.put_pixel(3, 0, Rgba([255, 0, 0, 255]));
    marked.put_pixel(0, 2, Rgba([0, 200, 0, 255]));
    let marked = encode(marked, ImageFormat::Png);
    assert_eq!(read(&marked).unwrap(), "..#S\n.##.\nG...\n");
    assert!(read("P5 60000 60000 255 x").unwrap_err().contains("the limit is"));
    assert!(read(&marked[..40]).unwrap_err().contains("image"));
}

#[test]
fn a_maze_on_paper_is_solved_inside_its_outer_wall() {
    let small = Drawn { passage: 1, wall: 1, margin: 2 };
    let maze = Reader::new().read(&png(&small.image())[..]).unwrap();
    assert_eq!((maze.start(), maze.goal()), (Cell::new(5, 2), Cell::new(7, 2)));
    assert_eq!(Solver::Bfs.solve(&maze).unwrap().steps(), Some(24));

    let sizes = [(12, 12, 17), (20, 2, 30), (9, 1, 4), (16, 2, 0)];
    for drawn in sizes.map(|(passage, wall, margin)| Drawn { passage, wall, margin }) {
        let image = drawn.image();
        let in_gaps = Reader::new().start(drawn.middle(5, 0)).goal(drawn.middle(3, 0));
        for file in [png(&image), jpeg(&image)] {
            drawn.assert_solved_inside(&Reader::new(), &file);
            drawn.assert_solved_inside(&in_gaps, &file);
        }
    }
}

#[test]
fn ends_on_the_paper_lead_in_by_their_own_gaps() {
    let file = png(&THIN.image());
    let from_corner = Reader::new().start(Cell::new(0, 0));
    THIN.assert_solved_inside(&from_corner.clone().goal(Cell::new(140, 3)), &file);
    let same_gap = from_corner.goal(Cell::new(0, 9)).read(&file[..]);
    assert!(matches!(same_gap, Err(ReadError::OutsideWall { .. })));
}

#[test]
fn a_frame_around_the_page_is_no_outer_wall() {
    let drawn = Drawn { margin: 16, ..THIN };
    let mut page = drawn.image();
    let (width, height) = page.dimensions();
    for (corner, size) in [((0, 0), (width, 2)), ((0, 0), (2, height))] {
        fill(&mut page, corner, size, BLACK);
        fill(&mut page, (width - size.0, height - size.1), size, BLACK);
    }
    let in_gaps = Reader::new().start(drawn.middle(5, 0)).goal(drawn.middle(3, 0));
    [Reader::new(), in_gaps]
        .iter()
        .for_each(|reader| drawn.assert_solved_inside(reader, &png(&page)));
}

#[test]
fn a_scan_may_be_askew_soft_noisy_and_unevenly_lit() {
    let mut page = THIN.image();
    // A title, in letters that are blocks.
    (0..8).for_each(|letter| fill(&mut page, (30 + 9 * letter, 6), (6, 8), BLACK));
    let soft = imageops::blur(&page, 0.7);
    let mut rng = seeded_rng(1, 0);
    let scan = RgbImage::from_fn(page.width(), page.height(), |x, y| {
        let skewed = (x + y / 25, y + 3 - (x / 25).min(y + 3));
        let light = soft.get_pixel_checked(skewed.0, skewed.1).map_or(255, |pixel| pixel.0[0]);
        Rgb([(50 + u32::from(light) * (180 - x / 4) / 255 + rng.random_range(0..8)) as u8; 3])
    });
    THIN.assert_solved_inside(&Reader::new(), &jpeg(&scan));
}

#[test]
fn patches_of_colour_are_the_ends() {
    let dot = |image: &mut RgbImage, x, y, colour| {
        let Cell { x, y } = THIN.middle(x, y);
        fill(image, (x - 5, y - 5), (11, 11), colour);
    };
    let mut image = THIN.image();
    dot(&mut image, 1, 1, RED);
    dot(&mut image, 7, 1, BLUE);
    for file in [png(&image), jpeg(&image)] {
        let maze = Reader::new().read(&file[..]).unwrap();
        assert!(maze.start().manhattan(THIN.middle(1, 1)) <= 2);
        assert!(maze.goal().manhattan(THIN.middle(7, 1)) <= 2);
        THIN.assert_solved_inside(&Reader::new(), &file);
    }
    let mut sealed = image.clone();
    fill(&mut sealed, (THIN.edge(4), THIN.edge(3)), (2, 20), BLACK);
    assert!(!Reader::new().read(&png(&sealed)[..]).unwrap().is_solvable().unwrap());
    dot(&mut image, 7, 5, RED);
    assert!(read(png(&image)).unwrap_err().contains("red that is not in one patch"));
}

#[test]
fn obstacles_have_no_outer_wall_and_blank_corners_are_no_ends() {
    let mut field = RgbImage::from_pixel(90, 60, WHITE);
    fill(&mut field, (30, 10), (8, 40), BLACK);
    fill(&mut field, (55, 20), (12, 12), BLACK);
    assert!(read(png(&field)).unwrap_err().contains("blank paper"));
    let across = Reader::new().start(Cell::new(0, 10)).goal(Cell::new(89, 10));
    let maze = across.read(&png(&field)[..]).unwrap();
    assert_eq!(Solver::Bfs.solve(&maze).unwrap().steps(), Some(91));
}

#[test]
fn a_third_tone_is_refused_until_it_has_a_meaning() {
    let mut map = RgbImage::from_pixel(60, 40, Rgb([205; 3]));
    fill(&mut map, (5, 5), (50, 30), BLACK);
    fill(&mut map, (6, 6), (48, 28), Rgb([254; 3]));
    fill(&mut map, (24, 6), (12, 28), Rgb([205; 3]));
    let reader = Reader::new().start(Cell::new(10, 20)).goal(Cell::new(50, 20));
    for file in [png(&map), jpeg(&map)] {
        assert!(matches!(reader.read(&file[..]), Err(ReadError::ThirdTone { .. })));
        for (meaning, is_solvable) in [(ThirdTone::Wall, false), (ThirdTone::Open, true)] {
            let maze = reader.clone().third_tone(meaning).read(&file[..]).unwrap();
            assert_eq!(maze.is_solvable().unwrap(), is_solvable);
        }
    }
    assert!(read("P2 3 1 255 205 254 0").unwrap_err().contains("grey 205, as at 0,0"));
}

#[test]
fn light_walls_are_read_when_asked_for() {
    let mut image = THIN.image();
    imageops::invert(&mut image);
    assert!(read(png(&image)).is_err());
    THIN.assert_solved_inside(&Reader::new().light_walls(), &png(&image));
}

#[test]
fn a_path_is_drawn_over_the_picture_and_covers_no_wall() {
    let image = THIN.image();
    let mut file = Reader::new().read_file(&png(&image)[..]).unwrap();
    let (mut drawing, maze) = (file.take_drawing().unwrap(), file.into_maze().unwrap());
    let path = Solver::Bfs.solve(&maze).unwrap().into_path().unwrap();
    drawing.draw_path(&maze, &path);
    let mut bytes = Vec::new();
    drawing.write_png(&maze, &mut bytes).unwrap();
    let drawn = image::load_from_memory(&bytes).unwrap().into_rgb8();
    assert_eq!(drawn.dimensions(), image.dimensions());
    let halfway = path[path.len() / 2];
    assert_eq!(drawn.get_pixel(halfway.x, halfway.y).0, Mark::Path.rgb());
    assert!(image.pixels().zip(drawn.pixels()).all(|(&was, &is)| (was == BLACK) == (is == BLACK)));
    assert_eq!(Reader::new().read(&bytes[..]).unwrap(), maze);
}

#[test]
fn a_png_of_one_maze_reads_back_and_a_gif_is_refused() {
    let mut costly = Maze::random(70, 9, 0.2, 1).unwrap();
    costly.set_cost(Cell::new(0, 0), 300).unwrap();
    // The second takes several chunks.
    for maze in [costly, Maze::random(4000, 2200, 0.3, 1).unwrap()] {
        let mut bytes = Vec::new();
        Picture::new(&[Panel::new(&maze).title("a")]).panel_size(50).write_png(&mut bytes).unwrap();
        assert!(Reader::new().read(&bytes[..]).unwrap() == maze);
        let chunk = bytes.windows(4).position(|name| name == b"maZE").unwrap();
        bytes[chunk + 40] ^= 1;
        assert!(matches!(Reader::new().read(&bytes[..]), Err(ReadError::Image(_))));
    }
    let maze = Maze::prim(9, 9, 1).unwrap();
    let solving = Animation::solving(&maze, &[Solver::Bfs], Moves::default());
    for animation in [solving, Animation::still(&Panel::new(&maze))] {
        let mut gif = Vec::new();
        animation.unwrap().write_gif(&mut gif).unwrap();
        assert!(matches!(Reader::new().read(&gif[..]), Err(ReadError::Animation)));
    }
}
