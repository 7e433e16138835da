//! The greys of a picture: which is ink, which is paper, and whether there is another.

use image::GrayImage;

use crate::maze::Cell;

/// What a picture's third tone stands for: a grey or a colour that is not its ink or its paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThirdTone {
    /// It cannot be crossed, like the unknown part of a robot's map.
    Wall,
    /// It is floor, like a grid of pale lines or a path that was drawn in.
    Open,
}

/// Greys that differ by less than this are one tone.
const APART: u8 = 24;
/// The side of a square of pixels that, if they are all alike, is an area of its tone. The soft edge
/// of a line is narrower.
const TILE: u32 = 4;

/// How often each grey occurs, and where it first does.
struct Histogram([(u64, Cell); 256]);

impl Histogram {
    fn of(greys: impl Iterator<Item = (Cell, u8)>) -> Self {
        let mut histogram = [(0, Cell::default()); 256];
        for (cell, grey) in greys {
            let (count, first) = &mut histogram[usize::from(grey)];
            if *count == 0 {
                *first = cell;
            }
            *count += 1;
        }
        Self(histogram)
    }

    fn count(&self, grey: u8) -> u64 {
        self.0[usize::from(grey)].0
    }

    fn total(&self) -> u64 {
        self.0.iter().map(|(count, _)| count).sum()
    }

    /// The greys that occur more than `rare` times, in runs with no wide gap. The darkest come first.
    fn tones(&self, rare: u64) -> Vec<Tone> {
        let greys: Vec<u8> = (0..=255).filter(|&grey| self.count(grey) > rare).collect();
        let tone = |run: &[u8]| {
            let usual = run.iter().copied().max_by_key(|&grey| self.count(grey)).unwrap_or(run[0]);
            Tone {
                darkest: run[0],
                lightest: run[run.len() - 1],
                usual,
                at: self.0[usize::from(usual)].1,
            }
        };
        greys.chunk_by(|darker, lighter| lighter - darker < APART).map(tone).collect()
    }
}

/// A range of greys, with the commonest of them and a pixel that has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    darkest: u8,
    lightest: u8,
    pub(super) usual: u8,
    pub(super) at: Cell,
}

/// The grey from which a pixel is open, or the third tone if `third` does not say what that is.
/// Pixels for which `is_coloured` is true do not count.
pub(super) fn threshold(
    image: &GrayImage,
    is_coloured: impl Fn(Cell) -> bool,
    third: Option<ThirdTone>,
) -> Result<u8, Tone> {
    let pixels = image.enumerate_pixels().map(|(x, y, grey)| (Cell::new(x, y), grey.0[0]));
    let all = Histogram::of(pixels.filter(|&(cell, _)| !is_coloured(cell)));
    let areas = Histogram::of(flat_tiles(image, &is_coloured));
    // With a pixel to a cell, or with only three greys, no grey is the soft edge of a line.
    let is_sharp = 100 * areas.total() * u64::from(TILE * TILE) <= all.total()
        || (0..=255).filter(|&grey| all.count(grey) > 0).count() <= 3;
    let tones = if is_sharp { all.tones(0) } else { areas.tones(areas.total() / 2000) };

    let mut darker = 0;
    let ink = (0..=255).find(|&grey| {
        darker += all.count(grey);
        darker > if is_sharp { 0 } else { all.total() / 1000 }
    });
    let lightest = (0..=255).rev().find(|&grey| all.count(grey) > all.total() / 1000);
    let (Some(ink), Some(lightest)) = (ink, lightest) else { return Ok(128) };
    if lightest.saturating_sub(ink) < 2 * APART {
        return Ok(128);
    }
    let part_way = |to: u8, percent: u32| ink + (u32::from(to - ink) * percent / 100) as u8;
    // Paper that is lit unevenly is a wide range of greys. In narrow passages it makes no areas at all.
    let paper = tones.last().filter(|tone| tone.lightest > part_way(lightest, 60));
    let paper = paper.map_or(lightest, |tone| {
        if tone.darkest > part_way(lightest, 40) { tone.darkest } else { lightest }
    });
    // A thin line may be no darker than mid-grey.
    let usual = part_way(paper, if is_sharp { 50 } else { 70 });

    let is_third = |tone: &&Tone| {
        tone.darkest > part_way(lightest, 25) && paper.saturating_sub(tone.lightest) >= APART
    };
    let mut thirds = tones.iter().filter(is_third);
    let Some(&darkest) = thirds.next() else { return Ok(usual) };
    match third {
        None => Err(darkest),
        Some(ThirdTone::Open) => Ok(part_way(darkest.darkest, 70)),
        Some(ThirdTone::Wall) => {
            Ok(thirds.next_back().unwrap_or(&darkest).lightest.midpoint(paper).max(usual))
        }
    }
}

/// The first pixel and its grey, for each tile whose pixels are all alike.
fn flat_tiles(
    image: &GrayImage,
    is_coloured: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = (Cell, u8)> {
    let grey = |cell: Cell| image.get_pixel(cell.x, cell.y).0[0];
    let square =
        |across: u32, down: u32| (0..down).flat_map(move |y| (0..across).map(move |x| (x, y)));
    square(image.width() / TILE, image.height() / TILE).filter_map(move |(x, y)| {
        let first = Cell::new(x * TILE, y * TILE);
        let mut tile = square(TILE, TILE).map(|(x, y)| Cell::new(first.x + x, first.y + y));
        let is_alike = |cell| grey(cell).abs_diff(grey(first)) <= APART / 2 && !is_coloured(cell);
        tile.all(is_alike).then(|| (first, grey(first)))
    })
}
