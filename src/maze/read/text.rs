//! The text of a file: its lines, and the place of any part of it.

use std::borrow::Cow;
use std::fmt::Display;

use super::ReadError;

/// UTF-8, or UTF-16 after a byte-order mark. Anything else becomes U+FFFD.
pub(in crate::maze) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of `text`, which end in LF, CRLF or CR.
pub(in crate::maze) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        // A CRLF file that is converted twice ends its lines in CR CR LF.
        let ends = ["\n", "\r\n", "\r\r\n", "\r"];
        rest = ends.into_iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
        Some(line)
    })
}

pub(in crate::maze) fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

/// The empty text at the end of `part`.
pub(super) fn end_of(part: &str) -> &str {
    &part[part.len()..]
}

/// A whole file. Every `part` that its methods take must be a slice of it.
#[derive(Clone, Copy, Debug)]
pub(in crate::maze) struct Text<'t>(pub(in crate::maze) &'t str);

impl<'t> Text<'t> {
    pub(super) fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    /// The text from the beginning of `first` to the end of `last`.
    pub(super) fn span(self, first: &str, last: &str) -> &'t str {
        &self.0[self.offset(first)..self.offset(last) + last.len()]
    }

    /// The line and the column, both from 1, at which `part` begins.
    pub(super) fn place(self, part: &str) -> (usize, usize) {
        let before = &self.0[..self.offset(part)];
        let (earlier, own) = before.split_at(before.rfind(['\n', '\r']).map_or(0, |end| end + 1));
        (lines(earlier).count() + 1, own.chars().count() + 1)
    }

    /// An error at the beginning of `part`.
    #[cold]
    pub(in crate::maze) fn error(self, part: &str, reason: impl Display) -> ReadError {
        let (line, column) = self.place(part);
        ReadError::Syntax { line, column, reason: reason.to_string() }
    }

    /// The lines from the first row to the last, and how many they are. Those that `is_row` rejects
    /// may come only before and after.
    pub(super) fn rows(
        self,
        lines: impl Iterator<Item = &'t str> + Clone,
        is_row: impl Fn(&'t str) -> bool + Copy,
    ) -> Result<(impl Iterator<Item = &'t str> + Clone, usize), ReadError> {
        let lines = lines.skip_while(move |line| !is_row(line));
        let count = lines.clone().take_while(|line| is_row(line)).count();
        let mut after = lines.clone().skip(count);
        match after.next().filter(|_| after.any(is_row)) {
            Some(gap) => Err(self.error(
                gap,
                "a blank line is inside the maze; delete it, or give each maze a file of its own",
            )),
            None => Ok((lines.take(count), count)),
        }
    }
}
