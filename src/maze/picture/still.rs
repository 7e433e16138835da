//! Panels side by side, as PNG or SVG.

use std::io::Write;

use super::canvas::Canvas;
use super::layout::{Layout, Trim, natural_side};
use super::panel::Label;
use super::sheet::Sheet;
use super::svg::Svg;
use super::{Panel, PictureError, png};

/// The pixels across all the mazes of a picture: as a rule, and at most. An SVG gets fewer,
/// since XML parsers refuse an embedded image of many megabytes.
const USUAL_SIDE: u32 = 900;
const LARGEST_PNG: u32 = 4096;
const LARGEST_SVG: u32 = 2048;

/// Panels side by side, under their labels and over a legend.
///
/// Cells get a whole number of pixels each. A maze with more cells than there are pixels is scaled
/// down, with its path and its ends still in sight. One panel with no label fills the picture.
///
/// ```
/// use searchwright::maze::picture::{Panel, Picture};
/// use searchwright::maze::{Maze, Moves, Solver};
///
/// let maze = Maze::prim(31, 21, 7)?;
/// let panels = [Panel::solved(&maze, Solver::Bfs, Moves::default())?];
/// let mut png = Vec::new();
/// Picture::new(&panels).unlabeled().panel_size(320).write_png(&mut png)?;
/// assert!(png.len() < 2000);
/// # Ok::<(), searchwright::maze::picture::PictureError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    panels: &'a [Panel<'a>],
    panel_size: Option<u32>,
    is_labelled: bool,
}

impl<'a> Picture<'a> {
    /// A picture of `panels`, in reading order.
    pub fn new(panels: &'a [Panel<'a>]) -> Self {
        let is_labelled = panels.iter().any(|panel| panel.label != Label::default());
        Self { panels, panel_size: None, is_labelled }
    }

    /// Fits each maze within a square of this many pixels, from 8 to 16,384. By default they take
    /// about 900 pixels together, and up to 4,096 (2,048 in SVG) if they are large.
    #[must_use]
    pub fn panel_size(self, pixels: u32) -> Self {
        Self { panel_size: Some(pixels.clamp(8, 16_384)), ..self }
    }

    /// Leaves out the labels, the legend and the margins.
    #[must_use]
    pub fn unlabeled(self) -> Self {
        Self { is_labelled: false, ..self }
    }

    /// Writes the picture as PNG. If every panel shows the same maze, the file carries it, and a
    /// [`Reader`](crate::maze::Reader) reads it back.
    ///
    /// # Errors
    ///
    /// If there are no panels, memory runs out or the writer fails.
    pub fn write_png(&self, writer: impl Write) -> Result<(), PictureError> {
        let layout = self.layout(LARGEST_PNG)?;
        let mut canvas = Canvas::prepared(&layout)?;
        self.draw(&layout, &mut canvas);
        let maze = self.panels[0].maze();
        let is_one_maze = self.panels[1..].iter().all(|panel| panel.maze() == maze);
        Ok(png::write(&canvas, is_one_maze.then_some(maze), writer)?)
    }

    /// The picture as one `<svg>` element, which serves as a file or inside HTML.
    ///
    /// # Errors
    ///
    /// If there are no panels, or memory runs out.
    pub fn to_svg(&self) -> Result<String, PictureError> {
        let layout = self.layout(LARGEST_SVG)?;
        let mut svg = Svg::prepared(&layout);
        self.draw(&layout, &mut svg);
        svg.finish()
    }

    fn layout(&self, largest: u32) -> Result<Layout, PictureError> {
        if self.panels.is_empty() {
            return Err(PictureError::Empty);
        }
        let grids: Vec<_> = self.panels.iter().map(|panel| panel.maze().grid()).collect();
        let side = self.panel_size.unwrap_or_else(|| natural_side(&grids, USUAL_SIDE, largest));
        let has_run = self.panels.iter().any(|panel| panel.solution().is_some());
        let trim = match (self.is_labelled, has_run) {
            (false, _) => Trim::Bare,
            (true, false) => Trim::Labels,
            (true, true) => Trim::LabelsAndLegend,
        };
        Ok(Layout::new(&grids, side, trim))
    }

    fn draw(&self, layout: &Layout, sheet: &mut impl Sheet) {
        for (&slot, panel) in layout.slots.iter().zip(self.panels) {
            sheet.panel(slot, &panel.scene(), &panel.label);
        }
    }
}
