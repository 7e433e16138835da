//! The patches of colour that mark a picture's ends.

use image::{Pixel, Rgb, RgbImage};

use super::bounds::{Bounds, middle};
use crate::maze::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    Red,
    Green,
    Blue,
}

/// The [`Hue::strength`] from which a pixel has a hue.
const STRONG: i32 = 50;

impl Hue {
    pub(super) const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    pub(super) fn name(self) -> &'static str {
        ["red", "green", "blue"][self as usize]
    }

    /// How far this colour stands out from the others. Orange, brown and pink are not red.
    #[inline]
    fn strength(self, pixel: Rgb<u8>) -> i32 {
        let [red, green, blue] = pixel.0.map(i32::from);
        match self {
            Self::Red => (red - green.max(blue) - (green - blue).abs()) * 3 / 4,
            Self::Green => green - red.max(blue),
            Self::Blue => blue - red.max(green),
        }
    }

    #[inline]
    pub(super) fn is_strong_in(self, pixel: Rgb<u8>) -> bool {
        self.strength(pixel) >= STRONG
    }

    /// Whether `pixel` has some of this hue, as at the soft edge of a patch.
    pub(super) fn tints(self, pixel: Rgb<u8>) -> bool {
        self.strength(pixel) >= STRONG / 3
    }
}

/// The pixels of one hue, where they lie together.
#[derive(Debug)]
pub(super) struct Patch {
    hue: Hue,
    pub(super) middle: Cell,
    bounds: Bounds,
    brightness: u8,
}

impl Patch {
    /// The patch that `cells`, which have `hue`, make up: a dot, a block, a letter or an arrow.
    /// `None` if they are spread out, as walls, a line or several dots are.
    pub(super) fn of(hue: Hue, cells: &[Cell], image: &RgbImage) -> Option<Self> {
        let bounds = Bounds::of(cells.iter().copied())?;
        let ([width, height], longer) = (bounds.sides(), bounds.longer_side());
        if 2 * longer > image.width().max(image.height()).max(2)
            || 7 * cells.len() < (width * height) as usize
        {
            return None;
        }
        let is_in_one_piece = |coordinate: fn(&Cell) -> u32| {
            let mut places: Vec<_> = cells.iter().map(coordinate).collect();
            places.sort_unstable();
            places.windows(2).all(|pair| pair[1] - pair[0] <= 1 + longer / 5)
        };
        let middle = middle(cells.iter().copied())?;
        let brightness = image.get_pixel(middle.x, middle.y).to_luma().0[0];
        (is_in_one_piece(|cell| cell.x) && is_in_one_piece(|cell| cell.y)).then_some(Self {
            hue,
            middle,
            bounds,
            brightness,
        })
    }

    /// Whether `cell` is in the patch or at its edge.
    #[inline]
    pub(super) fn is_near(&self, cell: Cell) -> bool {
        self.bounds.is_near(cell, 2)
    }

    /// Whether the patch covers this pixel. One that is much darker is a wall, onto which a JPEG has
    /// let the colour run.
    #[inline]
    pub(super) fn covers(&self, cell: Cell, pixel: Rgb<u8>) -> bool {
        self.is_near(cell)
            && self.hue.tints(pixel)
            && pixel.to_luma().0[0] >= self.brightness / 3 * 2
    }
}
