//! A sheet of SVG.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::canvas::Canvas;
use super::ink::{Ink, Mark};
use super::layout::{Field, LETTER, Layout, Rect};
use super::scene::Scene;
use super::sheet::{Sheet, Weight};
use super::{PictureError, png};
use crate::maze::Cell;

/// The most cells drawn as shapes. A larger maze would stall a browser, so it is embedded as a PNG,
/// as is one whose cells are shaded by their costs.
const MOST_SHAPES: u32 = 256 * 256;

pub(super) struct Svg {
    text: String,
    failure: Option<PictureError>,
}

impl Svg {
    /// Paper with the legend of `layout`, ready for its panels.
    pub(super) fn prepared(layout: &Layout) -> Self {
        let Layout { width, height, .. } = *layout;
        let mut svg = Self { text: String::new(), failure: None };
        svg.push(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"monospace\" \
             shape-rendering=\"crispEdges\">\n"
        ));
        svg.fill(Rect { x: 0, y: 0, width, height }, Ink::PAPER);
        if let Some(area) = layout.legend {
            svg.legend(area, layout.zoom);
        }
        svg
    }

    pub(super) fn finish(self) -> Result<String, PictureError> {
        self.failure.map_or_else(|| Ok(self.text + "</svg>\n"), Err)
    }

    fn push(&mut self, text: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(text);
    }

    /// Draws the cells that have `mark` as one stroke along each run of them.
    fn runs(&mut self, field: Field, scene: &Scene<'_>, mark: Mark) {
        let Field { area: Rect { x, y, width, height }, columns, rows } = field;
        let mut runs = String::new();
        for y in 0..rows {
            let row: Vec<_> = (0..columns).map(|x| scene.ground(Cell::new(x, y)) == mark).collect();
            let (mut skipped, mut is_first) = (0, true);
            for run in row.chunk_by(PartialEq::eq) {
                if !run[0] {
                    skipped = run.len();
                } else if std::mem::take(&mut is_first) {
                    runs += &format!("M{skipped} {y}.5h{}", run.len());
                } else {
                    runs += &format!("m{skipped} 0h{}", run.len());
                }
            }
        }
        if !runs.is_empty() {
            let (across, down) =
                (f64::from(width) / f64::from(columns), f64::from(height) / f64::from(rows));
            self.push(format_args!(
                "<path transform=\"matrix({across} 0 0 {down} {x} {y})\" stroke=\"{}\" d=\"{runs}\"/>\n",
                hex(mark.ink())
            ));
        }
    }

    /// Draws the ground as a PNG, with no more than a pixel to a cell.
    fn embed(&mut self, field: Field, scene: &Scene<'_>) -> Result<(), PictureError> {
        let Rect { x, y, width, height } = field.area;
        let mut canvas = Canvas::new(width.min(field.columns), height.min(field.rows))?;
        let area = Rect { x: 0, y: 0, width: canvas.width, height: canvas.height };
        canvas.ground(Field { area, ..field }, scene);
        let mut bytes = Vec::new();
        png::write(&canvas, None, &mut bytes)?;
        self.push(format_args!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             preserveAspectRatio=\"none\" image-rendering=\"{}\" href=\"data:image/png;base64,{}\"/>\n",
            if field.cell_size() > 1 { "pixelated" } else { "auto" },
            BASE64_STANDARD.encode(bytes)
        ));
        Ok(())
    }
}

impl Sheet for Svg {
    fn fill(&mut self, Rect { x, y, width, height }: Rect, ink: Ink) {
        self.push(format_args!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            hex(ink)
        ));
    }

    fn write(&mut self, area: Rect, text: &str, zoom: u32, weight: Weight) {
        if text.is_empty() {
            return;
        }
        // A monospaced letter is 0.6 of its font's size wide.
        let size = f64::from(LETTER * zoom) / 0.6;
        self.push(format_args!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{size:.1}\" fill=\"{}\"{}>{}</text>\n",
            area.x,
            area.y + 11 * zoom,
            hex(weight.ink()),
            if weight == Weight::Strong { " font-weight=\"bold\"" } else { "" },
            text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
        ));
    }

    fn ground(&mut self, field: Field, scene: &Scene<'_>) {
        if field.columns * field.rows <= MOST_SHAPES && !scene.grid.has_costs() {
            self.fill(field.area, Mark::Open.ink());
            for mark in [Mark::Expanded, Mark::Fringe, Mark::Wall] {
                self.runs(field, scene, mark);
            }
        } else if let Err(failure) = self.embed(field, scene) {
            self.failure = Some(failure);
        }
    }

    fn line(&mut self, field: Field, path: &[Cell], width: u32, ink: Ink) {
        let mut squares = path.iter().map(|&cell| field.square(cell, width));
        let Some(mut at) = squares.next() else { return };
        let centre = |from: u32, size: u32| f64::from(from) + f64::from(size) / 2.0;
        self.push(format_args!(
            "<path fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\" stroke-linecap=\"square\" \
             stroke-linejoin=\"round\" shape-rendering=\"auto\" d=\"M{} {}l",
            hex(ink),
            centre(at.x, at.width),
            centre(at.y, at.height)
        ));
        // Steps shorter than the line is wide do not show, and steps the same way make one stroke.
        let (mut stroke, mut previous) = ((0, 0), (0, 0));
        for next in squares {
            let step = (i64::from(next.x) - i64::from(at.x), i64::from(next.y) - i64::from(at.y));
            if step.0.abs().max(step.1.abs()) < i64::from(width) && field.cell_size() <= 1 {
                continue;
            }
            if step != previous && stroke != (0, 0) {
                self.push(format_args!(" {} {}", stroke.0, stroke.1));
                stroke = (0, 0);
            }
            (stroke, previous, at) = ((stroke.0 + step.0, stroke.1 + step.1), step, next);
        }
        self.push(format_args!(" {} {}\"/>\n", stroke.0, stroke.1));
    }
}

fn hex(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
