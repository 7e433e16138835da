//! Text with one character to a cell.

use super::ReadError;
use super::alphabet::Alphabet;
use super::builder::Builder;
use super::file::MazeFile;
use super::legend::Role;
use super::text::{Text, is_blank};
use crate::maze::Cell;

pub(super) fn read<'t>(
    text: Text<'t>,
    lines: impl Iterator<Item = &'t str> + Clone,
    alphabet: &Alphabet,
) -> Result<MazeFile, ReadError> {
    let filled = lines.clone().filter(|line| !is_blank(line));
    let first = filled.clone().next().ok_or(ReadError::Empty)?;
    let walled = alphabet.keeps_spaces.then(|| outer_wall(filled.clone(), alphabet)).flatten();
    let has_open_edges = alphabet.keeps_spaces && walled.is_none();
    let (indent, width) = match walled {
        Some(columns) => columns,
        None if has_open_edges => (0, shortest_row(filled)),
        None => {
            let indent = indentation(first, filled);
            (indent, first[indent..].trim_end().chars().count())
        }
    };
    // Where spaces are cells, a line of them is a row if it has the width of one.
    let is_row = |line: &str| !is_blank(line) || (has_open_edges && line.chars().count() == width);
    let (rows, height) = text.rows(lines, is_row)?;
    let mut builder = Builder::new(text, alphabet, (width, height))?;
    for (y, row) in (0..).zip(rows) {
        let cells = if alphabet.keeps_spaces { row } else { row.trim_end() };
        read_row(&mut builder, y, &cells[indent..])?;
    }
    Ok(builder.finish())
}

/// The bytes of white space before every row. If spaces also stand between cells, they all are cells.
fn indentation<'t>(first: &str, mut rows: impl Iterator<Item = &'t str>) -> usize {
    let indent = &first[..first.len() - first.trim_start().len()];
    let is_indented =
        |row: &str| row.strip_prefix(indent).is_some_and(|rest| !rest.trim_end().contains(' '));
    if indent.is_empty() || rows.all(is_indented) { indent.len() } else { 0 }
}

/// The width of rows in which spaces are cells: spaces past the end of the shortest are stray.
fn shortest_row<'t>(mut rows: impl Iterator<Item = &'t str> + Clone) -> usize {
    let shortest = rows.clone().map(|row| row.chars().count()).min().unwrap_or(0);
    shortest.max(rows.next().map_or(0, |first| first.trim_end().chars().count()))
}

/// The indentation and the width of a maze that has a wall all round, but for a few gaps. Spaces
/// outside that wall are no cells.
fn outer_wall<'t>(
    rows: impl Iterator<Item = &'t str> + Clone,
    alphabet: &Alphabet,
) -> Option<(usize, usize)> {
    let (first, last) = (rows.clone().next()?, rows.clone().last()?);
    let indent = &first[..first.len() - first.trim_start().len()];
    let [top, bottom] = [first, last].map(|row| row.strip_prefix(indent).map(str::trim_end));
    let (top, bottom) = (top?, bottom?);
    let width = top.chars().count();
    let is_wall = |cell: Option<char>| cell.and_then(|c| alphabet.role(c)) == Some(Role::Wall);
    let gaps_in = |row: &str| row.chars().filter(|&cell| !is_wall(Some(cell))).count();
    let (mut gaps, mut height) = (gaps_in(top) + gaps_in(bottom), 0);
    for row in rows {
        let row = row.strip_prefix(indent).filter(|row| row.trim_end().chars().count() <= width)?;
        let sides = [row.chars().next(), row.chars().nth(width - 1)];
        gaps += sides.into_iter().filter(|&cell| !is_wall(cell)).count();
        height += 1;
    }
    let is_walled = width >= 3 && height >= 3 && 4 * gaps <= width + height;
    is_walled.then_some((indent.len(), width))
}

/// Reads `cells` into row `y`. White space past the end of the row is ignored.
pub(super) fn read_row<'t>(
    builder: &mut Builder<'t>,
    y: u32,
    cells: &'t str,
) -> Result<(), ReadError> {
    let (width, alphabet) = (builder.file.grid.width(), builder.alphabet);
    let first_of = |rest: &'t str| &rest[..rest.chars().next().map_or(0, char::len_utf8)];
    let (mut rest, mut x) = (cells, 0);
    while x < width && !rest.is_empty() {
        let count = rest.len().min(64).min((width - x) as usize);
        if let Some(open) = plain_run(&rest.as_bytes()[..count], alphabet) {
            builder.file.grid.open_run(Cell::new(x, y), open);
            (rest, x) = (&rest[count..], x + count as u32);
            continue;
        }
        for character in rest.chars().take(count) {
            let role = alphabet.role(character).ok_or_else(|| builder.unknown(first_of(rest)))?;
            builder.put(Cell::new(x, y), role, rest)?;
            (rest, x) = (&rest[character.len_utf8()..], x + 1);
        }
    }
    match rest.trim_end().find(|character| alphabet.role(character).is_none()) {
        Some(offset) => Err(builder.unknown(first_of(&rest[offset..]))),
        None if x < width || !is_blank(rest) => Err(builder.ragged(cells.chars().count(), rest)),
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
