//! Where things go in a picture, in pixels.

use super::scene::scale;
use crate::maze::{Cell, Grid};

/// The width of a letter, and the distance between lines, before any zoom.
pub(super) const LETTER: u32 = 7;
pub(super) const LINE: u32 = 18;
/// The space around and between panels, before any zoom.
pub(super) const GAP: u32 = 14;
/// The width of a panel's frame, before any zoom.
pub(super) const FRAME: u32 = 2;
/// The letters that a labelled panel has room for at least, which is enough for the legend.
const LABEL_LETTERS: u32 = 60;
/// The pixels across a cell that are plenty.
const USUAL_CELL: u32 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rect {
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Rect {
    /// Wider by `margin` on every side, as far as the picture's top and left edges allow.
    pub(super) fn grown(self, margin: u32) -> Self {
        let (x, y) = (self.x.saturating_sub(margin), self.y.saturating_sub(margin));
        let (right, bottom) = (self.x + self.width + margin, self.y + self.height + margin);
        Self { x, y, width: right - x, height: bottom - y }
    }
}

/// The place of a maze's cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub(super) area: Rect,
    pub(super) columns: u32,
    pub(super) rows: u32,
}

impl Field {
    /// The largest field for `grid` within `width` by `height`, at the top left. Cells get a whole
    /// number of pixels if that is at least `whole_from`.
    pub(super) fn fit(grid: &Grid, (width, height): (u32, u32), whole_from: u32) -> Self {
        let (columns, rows) = (grid.width(), grid.height());
        let cell = (width / columns).min(height / rows);
        let (width, height) = if cell >= whole_from {
            (columns * cell, rows * cell)
        } else {
            (width.min(scale(height, columns, rows)), height.min(scale(width, rows, columns)))
        };
        // A maze far longer than it is wide is a band, not a hairline.
        let side = |pixels: u32| if cell == 0 { pixels.max(8) } else { pixels.max(1) };
        Self { area: Rect { x: 0, y: 0, width: side(width), height: side(height) }, columns, rows }
    }

    pub(super) fn at(self, x: u32, y: u32) -> Self {
        Self { area: Rect { x, y, ..self.area }, ..self }
    }

    /// The whole pixels across a cell: 0 if the maze is shrunk.
    pub(super) fn cell_size(self) -> u32 {
        (self.area.width / self.columns).min(self.area.height / self.rows)
    }

    /// A square of `size` centred on `cell`, moved inside the field if it would stick out.
    pub(super) fn square(self, cell: Cell, size: u32) -> Rect {
        let span = |index: u32, cells: u32, pixels: u32| {
            let size = size.min(pixels);
            let twice_centre = scale(2 * index + 1, pixels, cells);
            (twice_centre.saturating_sub(size).div_ceil(2).min(pixels - size), size)
        };
        let (x, width) = span(cell.x, self.columns, self.area.width);
        let (y, height) = span(cell.y, self.rows, self.area.height);
        Rect { x: self.area.x + x, y: self.area.y + y, width, height }
    }

    pub(super) fn cell_at(self, x: u32, y: u32) -> Option<Cell> {
        let Rect { width, height, .. } = self.area;
        let (x, y) = (x.checked_sub(self.area.x)?, y.checked_sub(self.area.y)?);
        (x < width && y < height)
            .then(|| Cell::new(scale(x, self.columns, width), scale(y, self.rows, height)))
    }
}

/// The place of one panel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) field: Field,
    /// The two lines of the label. A panel that has them also has a frame.
    pub(super) label: Option<Rect>,
    /// How many times its natural size the lettering is.
    pub(super) zoom: u32,
}

impl Slot {
    /// The same place, with `grid` stretched to fill it.
    pub(super) fn holding(self, grid: &Grid) -> Self {
        Self { field: Field { columns: grid.width(), rows: grid.height(), ..self.field }, ..self }
    }
}

/// What a picture has besides its mazes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trim {
    Bare,
    Labels,
    LabelsAndLegend,
}

/// The places of everything in a picture.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) slots: Vec<Slot>,
    /// The line for the legend.
    pub(super) legend: Option<Rect>,
    pub(super) zoom: u32,
}

impl Layout {
    /// Sets out `grids`, of which there is at least one, each within `side` pixels square.
    pub(super) fn new(grids: &[&Grid], side: u32, trim: Trim) -> Self {
        let fields: Vec<_> = grids.iter().map(|grid| Field::fit(grid, (side, side), 1)).collect();
        let most = |of: fn(&Field) -> u32| fields.iter().map(of).max().unwrap_or(1);
        let (mut width, height) = (most(|field| field.area.width), most(|field| field.area.height));
        let (count, is_labelled) = (fields.len() as u32, trim != Trim::Bare);
        // Lettering keeps its proportion to the maze, since a large picture is seen reduced.
        let zoom = (width / 600).max(height / 1200).max(1);
        let (gap, frame) = (GAP * zoom, FRAME * zoom);
        let (margin, label_height) = if is_labelled {
            width = width.max(LABEL_LETTERS * LETTER * zoom);
            (gap + frame, 2 * LINE * zoom + 2 * frame)
        } else {
            (0, 0)
        };
        let (across, down) = (width + gap + 2 * frame, label_height + height + gap + frame);
        let columns = columns(count, across, down);
        let slot = |(index, field): (u32, &Field)| {
            let (x, y) = (margin + index % columns * across, margin + index / columns * down);
            let label = Rect { x, y, width, height: 2 * LINE * zoom };
            Slot { field: field.at(x, y + label_height), label: is_labelled.then_some(label), zoom }
        };
        let right = margin + (columns - 1) * across + width;
        let bottom = margin + (count - 1) / columns * down + label_height + height;
        let legend = Rect { x: margin, y: bottom + gap, width, height: LINE * zoom };
        let legend = (trim == Trim::LabelsAndLegend).then_some(legend);
        Self {
            width: right + margin,
            height: bottom + margin + legend.map_or(0, |legend| legend.height + gap / 2),
            slots: (0..).zip(&fields).map(slot).collect(),
            legend,
            zoom,
        }
    }
}

/// The side for each of `grids` that makes them together about `usual` pixels across, or up to
/// `largest` if that gives cells a pixel or two each.
pub(super) fn natural_side(grids: &[&Grid], usual: u32, largest: u32) -> u32 {
    let cells = grids.iter().map(|grid| grid.width().max(grid.height())).max().unwrap_or(1);
    let area: f64 = grids.iter().map(|grid| f64::from(grid.width() * grid.height())).sum();
    let share = |pixels| (f64::from(pixels) / (area.sqrt() / f64::from(cells)).max(1.0)) as u32;
    // A maze narrower than its label would leave the space beside it empty.
    let wanted = share(usual).min(cells.saturating_mul(USUAL_CELL)).max(LABEL_LETTERS * LETTER);
    let (cell, largest) = (wanted.div_ceil(cells).max(2), share(largest).max(8));
    if cells <= largest {
        cells * cell.min(largest / cells)
    } else {
        // With a whole number of cells to a pixel, a regular maze shows no moiré.
        cells.div_ceil(cells.div_ceil(largest))
    }
}

/// The number of columns that brings `count` panels nearest to the shape of a screen, with few
/// places left empty.
fn columns(count: u32, across: u32, down: u32) -> u32 {
    let badness = |&columns: &u32| {
        let rows = count.div_ceil(columns);
        let width = u64::from(columns) * u64::from(across);
        let height = u64::from(rows) * u64::from(down);
        width.max(height * 3 / 2) * u64::from(columns * rows).pow(2)
    };
    (1..=count).min_by_key(badness).unwrap_or(1)
}
