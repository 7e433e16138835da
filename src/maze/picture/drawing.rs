//! A path drawn over the picture that its maze was read from.

use std::fmt;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgb, RgbImage};
use png::{ColorType, Compression, Encoder};

use super::{Mark, PictureError};
use crate::maze::{Cell, Maze, carried};

/// A picture that was read as a maze, from [`MazeFile::take_drawing`](crate::maze::MazeFile::take_drawing).
/// The maze's cells are its pixels.
#[derive(Clone)]
pub struct Drawing {
    image: RgbImage,
    /// The usual width of a passage, in pixels.
    passage: u32,
}

impl Drawing {
    pub(in crate::maze) fn new(image: RgbImage, passage: u32) -> Self {
        Self { image, passage }
    }

    /// Draws `path` and the ends of `maze`, covering no wall.
    pub fn draw_path(&mut self, maze: &Maze, path: &[Cell]) {
        let longer_side = self.image.width().max(self.image.height());
        let radius = (self.passage / 5).min(longer_side / 200 + 1);
        path.iter().for_each(|&cell| self.dab(maze, cell, radius, Mark::Path));
        self.dab(maze, maze.goal(), 2 * radius, Mark::Goal);
        self.dab(maze, maze.start(), 2 * radius, Mark::Start);
    }

    /// Paints a square around `centre`, spreading from its middle row and stopping at walls.
    fn dab(&mut self, maze: &Maze, centre: Cell, radius: u32, mark: Mark) {
        let (width, height) = self.image.dimensions();
        let ray = |from: Cell, (dx, dy): (i32, i32)| {
            let cells = (0..=radius as i32).map(move |far| from.shifted((far * dx, far * dy)));
            cells.take_while(move |cell| {
                maze.grid().is_open(*cell) && cell.x < width && cell.y < height
            })
        };
        for middle in ray(centre, (1, 0)).chain(ray(centre, (-1, 0))) {
            for cell in ray(middle, (0, 1)).chain(ray(middle, (0, -1))) {
                self.image.put_pixel(cell.x, cell.y, Rgb(mark.rgb()));
            }
        }
    }

    /// Writes the picture at its own size as PNG, which carries `maze`.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_png(&self, maze: &Maze, writer: impl Write) -> Result<(), PictureError> {
        Ok(self.encode(Some(maze), writer)?)
    }

    /// The picture at its own size as one `<svg>` element.
    ///
    /// # Errors
    ///
    /// If the picture cannot be encoded.
    pub fn to_svg(&self) -> Result<String, PictureError> {
        let (mut png, (width, height)) = (Vec::new(), self.image.dimensions());
        self.encode(None, &mut png)?;
        let size = format!("width=\"{width}\" height=\"{height}\"");
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"0 0 {width} {height}\">\n\
             <image {size} image-rendering=\"pixelated\" href=\"data:image/png;base64,{}\"/>\n</svg>\n",
            BASE64_STANDARD.encode(png)
        ))
    }

    fn encode(&self, maze: Option<&Maze>, writer: impl Write) -> io::Result<()> {
        let mut encoder = Encoder::new(writer, self.image.width(), self.image.height());
        encoder.set_color(ColorType::Rgb);
        encoder.set_compression(Compression::Fast);
        let mut png = encoder.write_header()?;
        maze.map_or(Ok(()), |maze| carried::write(maze, &mut png))?;
        png.write_image_data(&self.image)?;
        Ok(png.finish()?)
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Drawing {} × {}", self.image.width(), self.image.height())
    }
}
