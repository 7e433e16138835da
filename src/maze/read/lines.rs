//! Text as numbered lines.

use std::borrow::Cow;
use std::fmt::Display;

use super::ReadError;

/// UTF-8, or UTF-16 after a byte-order mark. Anything else becomes U+FFFD.
pub(in crate::maze) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A line without its line end.
#[derive(Clone, Copy, Debug)]
pub(in crate::maze) struct Line<'t> {
    /// From 1.
    pub(in crate::maze) number: usize,
    pub(in crate::maze) text: &'t str,
}

/// The lines of `text`, which end in LF, CRLF or CR.
pub(in crate::maze) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text;
    let texts = std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        // A CRLF file that is converted twice ends its lines in CR CR LF.
        let ends = ["\n", "\r\n", "\r\r\n", "\r"];
        rest = ends.into_iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
        Some(line)
    });
    (1..).zip(texts).map(|(number, text)| Line { number, text })
}

impl<'t> Line<'t> {
    pub(in crate::maze) fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// The empty text at the end of the line.
    pub(in crate::maze) fn end(self) -> &'t str {
        &self.text[self.text.len()..]
    }

    /// The column, from 1, at which `part` of this line begins.
    pub(super) fn column(self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.text[..offset].chars().count() + 1
    }

    /// An error at the beginning of `part`, which is a slice of this line.
    #[cold]
    pub(in crate::maze) fn error(self, part: &str, reason: impl Display) -> ReadError {
        ReadError::Syntax {
            line: self.number,
            column: self.column(part),
            reason: reason.to_string(),
        }
    }
}

/// The lines from the first row to the last, and how many they are. Those that `is_row` rejects
/// may come only before and after.
pub(super) fn rows<'t>(
    lines: impl Iterator<Item = Line<'t>> + Clone,
    is_row: impl Fn(Line<'t>) -> bool + Copy,
) -> (impl Iterator<Item = Result<Line<'t>, ReadError>>, usize) {
    let lines = lines.skip_while(move |&line| !is_row(line));
    let places = lines.clone().zip(1..).filter(|&(line, _)| is_row(line));
    let count = places.last().map_or(0, |(_, count)| count);
    let gap = "a blank line is inside the maze; delete it, or give each maze a file of its own";
    let checked = move |line| if is_row(line) { Ok(line) } else { Err(line.error(line.text, gap)) };
    (lines.take(count).map(checked), count)
}
