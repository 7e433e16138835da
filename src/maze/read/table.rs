//! Text whose cells are separated: CSV and its relatives.

use super::ReadError;
use super::ends::Marked;
use super::legend::{Alphabet, Role};
use super::lines::{Line, lines, rows};
use crate::maze::Cell;

/// What separates the cells of `text`, if anything does. A space stands for any run of white space.
pub(super) fn separator(text: &str, alphabet: &Alphabet) -> Option<char> {
    let mut filled = lines(text).filter(|line| !line.is_blank()).map(|line| line.text.trim());
    let first = filled.clone().next()?;
    // The comma comes last because it may be a decimal one.
    let mut marks = [';', '\t', ','].into_iter().filter(|&mark| alphabet.role(mark).is_none());
    let is_spaced = |row: &str| row.split(' ').all(|cell| cell.chars().nth(1).is_none());
    marks.find(|&mark| first.contains(mark)).or_else(|| {
        let has_spaces = match alphabet.has_numbers {
            true => first.contains([' ', '.', '"']),
            false => first.contains(' ') && filled.all(is_spaced),
        };
        (has_spaces && !alphabet.keeps_spaces).then_some(' ')
    })
}

pub(super) fn read(text: &str, separator: char, alphabet: &Alphabet) -> Result<Marked, ReadError> {
    // Spreadsheets write their separator on a line of its own, and save an empty row as separators.
    let lines = lines(text).filter(|line| line.number > 1 || !line.text.starts_with("sep="));
    let is_row = |line: Line<'_>| fields(line, separator).any(|field| !field.is_empty());
    let first = lines.clone().find(|&line| is_row(line)).ok_or(ReadError::Empty)?;
    let width = fields(first, separator).count();
    let (rows, height) = rows(lines, is_row);
    let mut marked = Marked::new(width, height, first.number)?;
    for (y, line) in (0..).zip(rows) {
        let (line, mut count) = (line?, 0);
        for field in fields(line, separator) {
            let role = role(field, alphabet).ok_or_else(|| {
                let reason = match field {
                    "" => "this cell is empty; fill it in, or delete any header".to_owned(),
                    _ => alphabet.complaint(field, y == 0 || y as usize == height - 1),
                };
                line.error(field, reason)
            })?;
            if count == width {
                return Err(marked.ragged(fields(line, separator).count(), line, field));
            }
            marked.put(Cell::new(count as u32, y), role, line, field)?;
            count += 1;
        }
        if count < width {
            return Err(marked.ragged(count, line, line.end()));
        }
    }
    Ok(marked)
}

/// The cells of a line, without quotes or padding. Separators at its end separate nothing.
fn fields(line: Line<'_>, separator: char) -> impl Iterator<Item = &str> {
    let is_padding = |character: char| character.is_whitespace() || character == '"';
    let text = line.text.trim_end_matches(|last| last == separator || is_padding(last));
    let fields = text.split(separator);
    let fields = fields.map(move |field| field.trim_matches(is_padding));
    fields.filter(move |field| separator != ' ' || !field.is_empty())
}

#[inline]
fn role(field: &str, alphabet: &Alphabet) -> Option<Role> {
    let mut characters = field.chars();
    let first = characters.next()?;
    if characters.next().is_none() {
        return alphabet.role(first);
    }
    // Without a fraction, "01" is more likely two cells than one.
    let number: f64 = match field.split_once(',') {
        Some((whole, fraction)) => format!("{whole}.{fraction}").parse().ok()?,
        None => field.parse().ok().filter(|_| field.contains(['.', 'e', 'E']))?,
    };
    let digit = char::from_digit(number as u32, 10).filter(|_| number == f64::from(number as u32));
    alphabet.role(digit?)
}
