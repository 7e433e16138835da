//! Canvases as the frames of a GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::canvas::Canvas;
use super::ink::Ink;

/// Writes frames of one size, each with its time on show in hundredths of a second, to loop for ever.
pub(super) fn write<'c>(
    frames: impl Iterator<Item = (&'c Canvas, u16)>,
    writer: impl Write,
) -> io::Result<()> {
    encode(frames, writer).map_err(|error| match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    })
}

fn encode<'c>(
    frames: impl Iterator<Item = (&'c Canvas, u16)>,
    writer: impl Write,
) -> Result<(), EncodingError> {
    let mut frames = frames.peekable();
    let Some((first, _)) = frames.peek() else { return Ok(()) };
    let side = |pixels: u32| u16::try_from(pixels).map_err(io::Error::other);
    let palette: Vec<_> = Ink::palette().flatten().collect();
    let mut encoder = Encoder::new(writer, side(first.width)?, side(first.height)?, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut previous = None;
    for (canvas, delay) in frames {
        let (width, height) = (side(canvas.width)?, side(canvas.height)?);
        // Pixels that stay the same are left clear, which compresses to almost nothing.
        let changes = |previous: &Canvas| {
            let pairs = canvas.inks.iter().zip(&previous.inks);
            pairs.map(|(&ink, &was)| if ink == was { Ink::CLEAR.0 } else { ink }).collect()
        };
        let buffer = previous.replace(canvas).map_or(canvas.inks.as_slice().into(), changes);
        let (dispose, transparent) = (DisposalMethod::Keep, Some(Ink::CLEAR.0));
        let frame =
            Frame { width, height, buffer, delay, dispose, transparent, ..Frame::default() };
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner().map(drop)
}
