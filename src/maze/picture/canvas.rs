//! A sheet of pixels.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::{FONT_7X14, FONT_7X14_BOLD};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};

use super::PictureError;
use super::ink::Ink;
use super::layout::{Field, Layout, Rect};
use super::scene::Scene;
use super::sheet::{Sheet, Weight};
use crate::maze::Cell;

/// An ink for each pixel, in reading order.
#[derive(Debug)]
pub(super) struct Canvas {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) inks: Vec<u8>,
}

impl Canvas {
    /// Blank paper.
    pub(super) fn new(width: u32, height: u32) -> Result<Self, PictureError> {
        let (mut inks, len) = (Vec::new(), (width as usize).saturating_mul(height as usize));
        inks.try_reserve_exact(len).map_err(|_| PictureError::OutOfMemory { width, height })?;
        inks.resize(len, Ink::PAPER.0);
        Ok(Self { width, height, inks })
    }

    /// Paper with the legend of `layout`, ready for its panels.
    pub(super) fn prepared(layout: &Layout) -> Result<Self, PictureError> {
        let mut canvas = Self::new(layout.width, layout.height)?;
        if let Some(area) = layout.legend {
            canvas.legend(area, layout.zoom);
        }
        Ok(canvas)
    }

    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator {
        self.inks.chunks_exact(self.width as usize)
    }

    /// The part of each row that is within `area`.
    fn rows_within(&mut self, area: Rect) -> impl ExactSizeIterator<Item = &mut [u8]> {
        let columns =
            area.x.min(self.width) as usize..(area.x + area.width).min(self.width) as usize;
        let rows = self.inks.chunks_exact_mut(self.width as usize);
        rows.skip(area.y as usize)
            .take(area.height as usize)
            .map(move |row| &mut row[columns.clone()])
    }
}

impl Sheet for Canvas {
    fn fill(&mut self, area: Rect, ink: Ink) {
        self.rows_within(area).for_each(|row| row.fill(ink.0));
    }

    fn write(&mut self, area: Rect, text: &str, zoom: u32, weight: Weight) {
        let font = if weight == Weight::Strong { &FONT_7X14_BOLD } else { &FONT_7X14 };
        let style = MonoTextStyle::new(font, BinaryColor::On);
        let mut pen = Pen { canvas: self, area, zoom, ink: weight.ink() };
        let Ok(_) = Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut pen);
    }

    fn ground(&mut self, field: Field, scene: &Scene<'_>) {
        scene.paint(field.area.width, self.rows_within(field.area));
    }

    fn line(&mut self, field: Field, path: &[Cell], width: u32, ink: Ink) {
        let mut squares = path.iter().map(|&cell| field.square(cell, width));
        let Some(mut brush) = squares.next() else { return };
        self.fill(brush, ink);
        let towards = |from: u32, to: u32| from.wrapping_add_signed(to.cmp(&from) as i32);
        for next in squares {
            while brush != next {
                (brush.x, brush.y) = (towards(brush.x, next.x), towards(brush.y, next.y));
                self.fill(brush, ink);
            }
        }
    }
}

/// Takes a font's pixels to a canvas, enlarged.
struct Pen<'c> {
    canvas: &'c mut Canvas,
    area: Rect,
    zoom: u32,
    ink: Ink,
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.canvas.width, self.canvas.height)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        let Self { area, zoom, ink, .. } = *self;
        for Pixel(point, _) in pixels {
            let (x, y) = (area.x + point.x as u32 * zoom, area.y + point.y as u32 * zoom);
            self.canvas.fill(Rect { x, y, width: zoom, height: zoom }, ink);
        }
        Ok(())
    }
}
