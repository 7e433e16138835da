//! The bytes of an image file as pixels.

use std::io::Cursor;

use image::buffer::ConvertBuffer;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage};

use crate::maze::MazeError;
use crate::maze::ReadError;
use crate::maze::limits::MAX_PIXELS;
use crate::maze::picture::Mark;

/// The format of `bytes`, if they are an image. Some formats begin with plain letters, as a maze may.
pub(in crate::maze::read) fn format(bytes: &[u8], has_legend: bool) -> Option<ImageFormat> {
    let is_text = || !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
    image::guess_format(bytes).ok().filter(|format| match format {
        ImageFormat::Pnm => {
            bytes.get(2).is_some_and(u8::is_ascii_whitespace) && !(has_legend && is_text())
        }
        _ => !is_text(),
    })
}

/// The picture the right way up, on white paper.
pub(super) fn pixels(bytes: &[u8], format: ImageFormat) -> Result<RgbImage, ReadError> {
    let failed = |error: image::ImageError| ReadError::Image(error.to_string());
    if !format.reading_enabled() {
        return Err(ReadError::UnknownFormat);
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let mut decoder = decoder.map_err(failed)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return Err(ReadError::Image(format!(
            "it is {width} × {height}, but the limit is {MAX_PIXELS} pixels (16384 × 16384)"
        )));
    }
    if is_animation(bytes, format) == Some(true) {
        return Err(ReadError::Animation);
    }
    // Decoding and tracing would abort if they were refused memory, so ask for as much first.
    let needed = usize::try_from(decoder.total_bytes() + 16 * pixels).unwrap_or(usize::MAX);
    Vec::<u8>::new()
        .try_reserve_exact(needed)
        .map_err(|_| MazeError::OutOfMemory { width, height })?;
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    // The general conversion goes through floats, and takes longer than decoding.
    if let Some(greys) = image.as_luma8() {
        return Ok(greys.convert());
    }
    if !image.color().has_alpha() {
        return Ok(image.into_rgb8());
    }
    let image = image.into_rgba8();
    Ok(RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|light| 255 - ((255 - light) * alpha / 255) as u8))
    }))
}

/// `None` if the file is damaged, which decoding it will report.
fn is_animation(bytes: &[u8], format: ImageFormat) -> Option<bool> {
    match format {
        ImageFormat::Png => {
            let png = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
            Some(png.info().animation_control?.num_frames > 1)
        }
        ImageFormat::Gif => {
            let mut gif = gif::DecodeOptions::new().read_info(bytes).ok()?;
            // One of this library's own may have a single frame, but it is drawn like the others.
            let own = [Mark::Open, Mark::Expanded, Mark::Fringe].map(Mark::rgb);
            let is_own =
                gif.global_palette().is_some_and(|all| all.starts_with(own.as_flattened()));
            gif.next_frame_info().ok()?;
            Some(is_own || gif.next_frame_info().ok()?.is_some())
        }
        _ => Some(false),
    }
}
