//! The one drawing routine, for any surface.

use super::ink::{Ink, Mark};
use super::layout::{FRAME, Field, LETTER, LINE, Rect, Slot};
use super::panel::Label;
use super::scene::Scene;
use crate::maze::Cell;

/// Something to draw on: pixels, or SVG.
pub(super) trait Sheet {
    fn fill(&mut self, area: Rect, ink: Ink);

    /// Writes one line from the top left of `area`, in letters `zoom` times their natural size.
    fn write(&mut self, area: Rect, text: &str, zoom: u32, weight: Weight);

    /// Paints the walls and what the search has touched.
    fn ground(&mut self, field: Field, scene: &Scene<'_>);

    /// Joins the centres of the cells of `path` with a line of `width` pixels.
    fn line(&mut self, field: Field, path: &[Cell], width: u32, ink: Ink);

    /// Draws a maze with its path, its ends and its label.
    fn panel(&mut self, slot: Slot, scene: &Scene<'_>, label: &Label) {
        let Slot { field, zoom, .. } = slot;
        if let Some(area) = slot.label {
            self.fill(field.area.grown(FRAME * zoom), Mark::Wall.ink());
            self.write_within(area, &label.title, zoom, Weight::Strong);
            let below = Rect { y: area.y + LINE * zoom, ..area };
            self.write_within(below, &label.caption, zoom, Weight::Faint);
        }
        self.ground(field, scene);
        // Where cells are too small to see, the path and the ends grow with the picture instead.
        let (cell, side) = (field.cell_size(), field.area.width.max(field.area.height));
        let (line, end) = match cell {
            0..=3 => (cell.max(side / 400).max(2), (side / 80).max(8)),
            _ => (cell - cell / 4 * 2, cell),
        };
        self.line(field, scene.path, line, Mark::Path.ink());
        if let Some((start, goal)) = scene.ends {
            let (start, goal) = (field.square(start, end), field.square(goal, end));
            self.fill(goal, Mark::Goal.ink());
            // Ends that fall together share their square.
            let width = if start == goal { start.width / 2 } else { start.width };
            self.fill(Rect { width, ..start }, Mark::Start.ink());
        }
    }

    /// Explains the colours, in one line.
    fn legend(&mut self, mut area: Rect, zoom: u32) {
        for mark in Mark::LEGEND {
            let size = 12 * zoom;
            self.fill(Rect { y: area.y + zoom, width: size, height: size, ..area }, mark.ink());
            area.x += size + 5 * zoom;
            self.write(area, mark.name(), zoom, Weight::Faint);
            area.x += (mark.name().len() as u32 + 2) * LETTER * zoom;
        }
    }

    /// As `write`, cutting short a text that is wider than `area`.
    fn write_within(&mut self, area: Rect, text: &str, zoom: u32, weight: Weight) {
        let room = (area.width / (LETTER * zoom)) as usize;
        if text.chars().count() <= room {
            self.write(area, text, zoom, weight);
        } else {
            let kept: String = text.chars().take(room.saturating_sub(3)).collect();
            self.write(area, &(kept + "..."), zoom, weight);
        }
    }
}

/// How much a text stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    Strong,
    Faint,
}

impl Weight {
    pub(super) fn ink(self) -> Ink {
        if self == Self::Strong { Ink::TEXT } else { Ink::FAINT }
    }
}
