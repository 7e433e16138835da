//! The file of `-o`: text, PNG, SVG or GIF.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use searchwright::maze::Maze;
use searchwright::maze::picture::{Animation, Drawing, Panel, Picture, PictureError, TextStyle};

use crate::destination::{Destination, Staged};
use crate::options::is_standard;
use crate::terminal::write_costs;

/// The kind of file that an extension asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Png,
    Svg,
    Gif,
}

impl Format {
    /// Whether a maze that is saved like this can be read again.
    pub fn can_be_read_back(self) -> bool {
        matches!(self, Self::Text | Self::Png)
    }

    fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("txt" | "") => Self::Text,
            Some("png") => Self::Png,
            Some("svg") => Self::Svg,
            Some("gif") => Self::Gif,
            _ => bail!(
                "unknown extension in {}: end the name in .txt, .png, .svg or .gif",
                path.display()
            ),
        })
    }
}

/// The file of `-o`, checked before any work is done.
pub struct Output {
    pub destination: Destination,
    pub format: Format,
}

impl Output {
    /// None if the result goes only to standard output.
    pub fn new(path: Option<&Path>) -> Result<Option<Self>> {
        let Some(path) = path.filter(|path| !is_standard(path)) else { return Ok(None) };
        Ok(Some(Self { format: Format::of(path)?, destination: Destination::new(path)? }))
    }

    /// Writes a picture that a path is drawn over, as SVG or else as PNG.
    pub fn stage_drawing(&self, drawing: &Drawing, maze: &Maze) -> Result<Staged> {
        self.destination.stage(|file| match self.format {
            Format::Svg => Ok(file.write_all(drawing.to_svg()?.as_bytes())?),
            _ => Ok(drawing.write_png(maze, file)?),
        })
    }

    /// Writes `panels` or, for a GIF, what `animate` makes.
    pub fn stage(
        &self,
        panels: &[Panel<'_>],
        animate: impl FnOnce() -> Result<Animation, PictureError>,
    ) -> Result<Staged> {
        self.destination.stage(|file| {
            match (self.format, panels) {
                (Format::Text, [panel]) if panel.solution().is_none() => {
                    write!(file, "{}", panel.maze())?;
                }
                (Format::Text, _) => {
                    for panel in panels {
                        writeln!(file, "{}", panel.label())?;
                        panel.write_text(&mut *file, TextStyle::Plain)?;
                        writeln!(file)?;
                    }
                    writeln!(file, "{}", TextStyle::Plain.legend())?;
                    write_costs(file, panels[0].maze())?;
                }
                (Format::Png, _) => Picture::new(panels).write_png(file)?,
                (Format::Svg, _) => file.write_all(Picture::new(panels).to_svg()?.as_bytes())?,
                (Format::Gif, _) => animate()?.write_gif(file)?,
            }
            Ok(())
        })
    }
}
