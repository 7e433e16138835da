//! A canvas as PNG.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::canvas::Canvas;
use super::ink::Ink;
use crate::maze::{Maze, carried};

/// Past this many pixels, the quickest compression is several times faster for a fifth more bytes.
const LARGE: usize = 1 << 21;

/// Writes `canvas`, with the maze that it shows if there is just one.
pub(super) fn write(canvas: &Canvas, maze: Option<&Maze>, writer: impl Write) -> io::Result<()> {
    let colours = usize::from(canvas.inks.iter().fold(0, |most, &ink| ink.max(most))) + 1;
    let is_packed = colours <= 16;
    let mut encoder = Encoder::new(writer, canvas.width, canvas.height);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(if is_packed { BitDepth::Four } else { BitDepth::Eight });
    encoder.set_palette(Ink::palette().take(colours).flatten().collect::<Vec<_>>());
    encoder.set_filter(Filter::NoFilter);
    let level = if canvas.inks.len() > LARGE { 1 } else { 6 };
    encoder.set_deflate_compression(DeflateCompression::Level(level));
    let mut png = encoder.write_header()?;
    maze.map_or(Ok(()), |maze| carried::write(maze, &mut png))?;
    let mut stream = png.stream_writer_with_size(1 << 16)?;
    let mut packed = Vec::new();
    for row in canvas.rows() {
        if is_packed {
            let (pairs, last) = row.as_chunks();
            packed.clear();
            packed.extend(pairs.iter().map(|[left, right]| left << 4 | right));
            packed.extend(last.iter().map(|left| left << 4));
        }
        stream.write_all(if is_packed { &packed } else { row })?;
    }
    stream.finish()?;
    Ok(png.finish()?)
}
