//! Text with one character to a cell.

use super::ReadError;
use super::ends::Marked;
use super::legend::Alphabet;
use super::lines::{Line, lines, rows};
use crate::maze::Cell;

pub(super) fn read<'t>(text: &'t str, alphabet: &Alphabet) -> Result<Marked, ReadError> {
    let first = lines(text).find(|line| !line.is_blank()).ok_or(ReadError::Empty)?;
    let indent = if alphabet.keeps_spaces { "" } else { indentation(text, first) };
    let cells = |line: Line<'t>| match alphabet.keeps_spaces {
        true => line.text,
        false => line.text[indent.len()..].trim_end(),
    };
    let width = cells(first).chars().count();
    // Where spaces are cells, a line of them is a row if it has the width of one.
    let is_row = |line: Line<'_>| {
        !line.is_blank() || (alphabet.keeps_spaces && line.text.chars().count() == width)
    };
    let (rows, height) = rows(lines(text), is_row);
    let mut rows = rows.peekable();
    let first_line = rows.peek().and_then(|row| row.as_ref().ok()).unwrap_or(&first).number;
    let mut marked = Marked::new(width, height, first_line)?;
    for (y, line) in (0..).zip(rows) {
        let line = line?;
        read_row(&mut marked, y, line, cells(line), alphabet)?;
    }
    Ok(marked)
}

/// The white space before every row. If spaces also stand between cells, they all are cells.
fn indentation<'t>(text: &str, first: Line<'t>) -> &'t str {
    let indent = &first.text[..first.text.len() - first.text.trim_start().len()];
    let is_indented = |line: Line<'_>| {
        line.text.strip_prefix(indent).is_some_and(|rest| !rest.trim_end().contains(' '))
    };
    let mut rows = lines(text).filter(|line| !line.is_blank());
    if indent.is_empty() || rows.all(is_indented) { indent } else { "" }
}

/// Reads `cells`, which is a slice of `line`, into row `y`.
pub(super) fn read_row(
    marked: &mut Marked,
    y: u32,
    line: Line<'_>,
    cells: &str,
    alphabet: &Alphabet,
) -> Result<(), ReadError> {
    let (width, height) = (marked.grid.width(), marked.grid.height());
    let unknown = |part: &str| {
        let is_at_edge = y == 0 || y == height - 1;
        line.error(part, alphabet.complaint(&part[..part.ceil_char_boundary(1)], is_at_edge))
    };
    let (mut rest, mut x) = (cells, 0);
    while x < width && !rest.is_empty() {
        let count = rest.len().min(64).min((width - x) as usize);
        if let Some(open) = plain_run(&rest.as_bytes()[..count], alphabet) {
            marked.grid.open_run(Cell::new(x, y), open);
            (rest, x) = (&rest[count..], x + count as u32);
            continue;
        }
        for character in rest.chars().take(count) {
            let role = alphabet.role(character).ok_or_else(|| unknown(rest))?;
            marked.put(Cell::new(x, y), role, line, rest)?;
            (rest, x) = (&rest[character.len_utf8()..], x + 1);
        }
    }
    match rest.find(|character| alphabet.role(character).is_none()) {
        Some(offset) => Err(unknown(&rest[offset..])),
        None if x < width || !rest.is_empty() => {
            Err(marked.ragged(cells.chars().count(), line, rest))
        }
        None => Ok(()),
    }
}

/// A bit for each open cell among at most 64 bytes, if all are walls or open cells.
#[inline]
fn plain_run(bytes: &[u8], alphabet: &Alphabet) -> Option<u64> {
    let mut kinds = [0; 64];
    for (kind, &byte) in kinds.iter_mut().zip(bytes) {
        *kind = alphabet.bits[usize::from(byte)];
    }
    let (mut open, mut seen) = (0, 0);
    for (index, eight) in kinds.as_chunks().0.iter().enumerate() {
        let eight = u64::from_le_bytes(*eight);
        // The product gathers the lowest bit of each byte in its top byte.
        open |= eight.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
        seen |= eight;
    }
    (seen & !0x0101_0101_0101_0101 == 0).then_some(open)
}
