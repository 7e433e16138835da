//! Images with one pixel to a cell.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Pixel, Rgba};

use super::ReadError;
use super::ends::Marked;
use crate::maze::limits::MAX_PIXELS;
use crate::maze::{Cell, MazeError};

pub(super) fn read(bytes: &[u8], format: ImageFormat) -> Result<Marked, ReadError> {
    let image = decode(bytes, format)?.into_rgba8();
    let mut marked = Marked::new(image.width() as usize, image.height() as usize, 1)?;
    // How many red pixels and green ones there are, and the last of each.
    let mut marks = [(0_u64, Cell::default()); 2];
    for (y, row) in (0..).zip(image.rows()) {
        for (x, &pixel) in (0..).zip(row) {
            marked.grid.open_run(Cell::new(x, y), u64::from(is_light(pixel)));
            let mark = match pixel.0 {
                [160..=255, ..96, ..96, 128..=255] => &mut marks[0],
                [..96, 128..=255, ..96, 128..=255] => &mut marks[1],
                _ => continue,
            };
            *mark = (mark.0 + 1, Cell::new(x, y));
        }
    }
    if let [(red @ 2.., _), (green @ 2.., _)] = marks {
        return Err(ReadError::Image(format!(
            "{red} pixels are red and {green} green, so a cell seems to be more than one pixel; \
             scale it down, or use the maze's text"
        )));
    }
    // Many pixels of one colour are walls or floor in that colour.
    [marked.start, marked.goal] = marks.map(|(count, cell)| (count == 1).then_some(cell));
    for cell in [marked.start, marked.goal].into_iter().flatten() {
        marked.grid.open_run(cell, 1);
    }
    Ok(marked)
}

/// Checks the size that the header claims before it takes any memory for pixels.
fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, ReadError> {
    let failed = |error: image::ImageError| ReadError::Image(error.to_string());
    if !format.reading_enabled() {
        return Err(ReadError::Image(format!("it is {format:?}; save it as PNG, BMP, PGM or GIF")));
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(failed)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return Err(ReadError::Image(format!(
            "it is {width} × {height}, but the limit is {} pixels (16384 × 16384)",
            MAX_PIXELS
        )));
    }
    // The decoder would abort if it were refused memory, so ask for as much first.
    let needed = (decoder.total_bytes() + 4 * pixels) as usize;
    Vec::<u8>::new()
        .try_reserve_exact(needed)
        .map_err(|_| MazeError::OutOfMemory { width, height })?;
    DynamicImage::from_decoder(decoder).map_err(failed)
}

/// Whether a pixel on white paper is nearer white than black.
#[inline]
fn is_light(pixel: Rgba<u8>) -> bool {
    u32::from(255 - pixel.to_luma().0[0]) * u32::from(pixel.0[3]) < 128 * 255
}
