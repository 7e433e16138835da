//! A picture as a maze. Each pixel is a cell, so walls may have any shape and thickness.

mod bounds;
pub(super) mod decode;
mod mask;
pub(super) mod outline;
mod patches;
pub(super) mod tones;

use image::buffer::ConvertBuffer;
use image::{GrayImage, ImageFormat, Pixel, Rgb, RgbImage};

use super::ReadError;
use super::file::{Form, MazeFile};
use crate::maze::picture::Drawing;
use crate::maze::{Cell, Grid, carried};
use outline::{Paper, passage_width};
use patches::{Hue, Patch};
use tones::{ThirdTone, threshold};

/// What a user has said about a picture's tones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Palette {
    pub(super) third_tone: Option<ThirdTone>,
    pub(super) has_light_walls: bool,
}

pub(super) fn read(
    bytes: &[u8],
    format: ImageFormat,
    palette: Palette,
) -> Result<MazeFile, ReadError> {
    if let Some(maze) = carried::from_png(bytes)? {
        let marks = [Some(maze.start()), Some(maze.goal())];
        return Ok(MazeFile { marks, ..MazeFile::new(maze.into_grid(), Form::CarriedByPng) });
    }
    let image = decode::pixels(bytes, format)?;
    let colours = Colours::of(&image, palette)?;
    let mut grid = walls(&image, &colours, palette)?;
    let passage = passage_width(&grid);
    let blank = blank_shares(&grid);
    // Without a margin, a picture with a pixel to a cell is all maze.
    let has_margin = blank.contains(&1.0);
    let is_drawn = has_margin || passage > 4;
    let paper = if is_drawn { Paper::cut_from(&mut grid, passage, has_margin)? } else { None };
    let implied_ends = match paper.as_ref().map(|paper| &paper.gaps[..]) {
        Some(&[start, goal]) => Some(Ok([start, goal])),
        Some(gaps) => Some(Err(format!(
            "nothing is marked, and the outer wall has {} gaps, not 2",
            gaps.len()
        ))),
        None if blank == [1.0; 4] => Some(Err(
            "nothing is marked, the corners are on blank paper, and no outer wall has gaps"
                .to_owned(),
        )),
        None => None,
    };
    let [red, green, blue] = colours.patches.map(|patch| patch.map(|patch| patch.middle));
    let (marks, drawing) = ([red, green.or(blue)], Some(Drawing::new(image, passage)));
    Ok(MazeFile { marks, implied_ends, paper, drawing, ..MazeFile::new(grid, Form::Picture) })
}

/// The red, green and blue in a picture.
struct Colours {
    /// Those that mark ends.
    patches: [Option<Patch>; 3],
    /// Those that are neither a mark, nor the colour of the walls or the floor.
    strays: Vec<Hue>,
}

impl Colours {
    fn of(image: &RgbImage, palette: Palette) -> Result<Self, ReadError> {
        let mut colours = Self { patches: [None, None, None], strays: Vec::new() };
        let mut cells = [Vec::new(), Vec::new(), Vec::new()];
        for (x, y, &pixel) in
            image.enumerate_pixels().filter(|(_, _, Rgb([r, g, b]))| r != g || g != b)
        {
            if let Some(hue) = Hue::ALL.into_iter().find(|hue| hue.is_strong_in(pixel)) {
                cells[hue as usize].push(Cell::new(x, y));
            }
        }
        for (hue, cells) in Hue::ALL.into_iter().zip(cells).filter(|(_, cells)| !cells.is_empty()) {
            if is_ground(hue, image) {
                continue;
            }
            // The goal is green or blue, so with both there is no telling.
            let is_free = hue != Hue::Blue || colours.patches[Hue::Green as usize].is_none();
            let patch = Patch::of(hue, &cells, image);
            if is_free && patch.is_some() {
                colours.patches[hue as usize] = patch;
            } else {
                let why =
                    if patch.is_some() { "as well as green" } else { "that is not in one patch" };
                let tone = format!("{} {why}", hue.name());
                palette.third_tone.ok_or(ReadError::ThirdTone { tone, at: cells[0] })?;
                colours.strays.push(hue);
            }
        }
        Ok(colours)
    }

    #[inline]
    fn is_stray(&self, pixel: Rgb<u8>) -> bool {
        self.strays.iter().any(|hue| hue.tints(pixel))
    }
}

/// Whether nearly all the dark pixels, or nearly all the light ones, have some of `hue`.
fn is_ground(hue: Hue, image: &RgbImage) -> bool {
    let mut counts = [[0_u64; 2]; 2];
    for &pixel in image.pixels() {
        counts[usize::from(pixel.to_luma().0[0] >= 160)][usize::from(hue.tints(pixel))] += 1;
    }
    counts.iter().any(|[plain, tinted]| *tinted > 9 * plain)
}

fn walls(image: &RgbImage, colours: &Colours, palette: Palette) -> Result<Grid, ReadError> {
    let flip = if palette.has_light_walls { u8::MAX } else { 0 };
    let pixel = |cell: Cell| *image.get_pixel(cell.x, cell.y);
    let mut greys: GrayImage = image.convert();
    greys.iter_mut().for_each(|grey| *grey ^= flip);
    let patches = || colours.patches.iter().flatten();
    let is_marked = |cell| patches().any(|patch| patch.covers(cell, pixel(cell)));
    let has_colour = patches().next().is_some() || !colours.strays.is_empty();
    let is_coloured = |cell| has_colour && (is_marked(cell) || colours.is_stray(pixel(cell)));
    let least_open = threshold(&greys, is_coloured, palette.third_tone).map_err(|tone| {
        let [red, green, blue] = pixel(tone.at).0;
        let name = match red == green && green == blue {
            true => format!("grey {}", tone.usual ^ flip),
            false => format!("the colour #{red:02x}{green:02x}{blue:02x}"),
        };
        ReadError::ThirdTone { tone: name, at: tone.at }
    })?;
    let mut grid = Grid::walled(image.width(), image.height())?;
    let is_open = |cell, grey| match is_coloured(cell) {
        true if is_marked(cell) => true,
        true => palette.third_tone == Some(ThirdTone::Open),
        false => grey >= least_open,
    };
    for (y, row) in (0..).zip(greys.chunks(image.width() as usize)) {
        for (x, run) in (0..).step_by(64).zip(row.chunks(64)) {
            let bit = |(at, &grey)| u64::from(is_open(Cell::new(x + at, y), grey)) << at;
            grid.open_run(Cell::new(x, y), (0..).zip(run).map(bit).sum());
        }
    }
    Ok(grid)
}

/// The share of each side of the picture that is open.
fn blank_shares(grid: &Grid) -> [f64; 4] {
    let (width, height) = (grid.width(), grid.height());
    let share = |length: u32, cell: &dyn Fn(u32) -> Cell| {
        (0..length).filter(|&at| grid.is_open(cell(at))).count() as f64 / f64::from(length)
    };
    [
        share(width, &|x| Cell::new(x, 0)),
        share(width, &|x| Cell::new(x, height - 1)),
        share(height, &|y| Cell::new(0, y)),
        share(height, &|y| Cell::new(width - 1, y)),
    ]
}
