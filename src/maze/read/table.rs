//! Text whose cells are separated: CSV and its relatives.

use std::cell::LazyCell;

use super::ReadError;
use super::alphabet::Alphabet;
use super::builder::Builder;
use super::file::MazeFile;
use super::legend::Role;
use super::text::{Text, end_of, is_blank};
use crate::maze::Cell;

/// What separates the cells of `lines`, if anything does. A space stands for any run of white space.
pub(super) fn separator<'t>(
    lines: impl Iterator<Item = &'t str> + Clone,
    alphabet: &Alphabet,
) -> Option<char> {
    let mut filled = lines.filter(|line| !is_blank(line)).map(str::trim);
    let first = filled.clone().next()?;
    // The comma comes last because it may be a decimal one.
    let mut marks = [';', '\t', ','].into_iter().filter(|&mark| alphabet.role(mark).is_none());
    let is_spaced = |row: &str| row.split(' ').all(|cell| cell.chars().nth(1).is_none());
    marks.find(|&mark| first.contains(mark)).or_else(|| {
        let has_spaces = match alphabet.is_binary {
            true => first.contains([' ', '.', '"']),
            false => first.contains(' ') && (alphabet.has_costs || filled.all(is_spaced)),
        };
        (has_spaces && !alphabet.keeps_spaces).then_some(' ')
    })
}

pub(super) fn read<'t>(
    text: Text<'t>,
    lines: impl Iterator<Item = &'t str> + Clone,
    separator: char,
    alphabet: &Alphabet,
) -> Result<MazeFile, ReadError> {
    // Spreadsheets write their separator on a line of its own, and save an empty row as separators.
    let lines = lines.skip_while(|line| line.starts_with("sep="));
    let fields = move |line| fields(line, separator);
    let (rows, height) =
        text.rows(lines, move |line| fields(line).any(|field| !field.is_empty()))?;
    let first = rows.clone().next().ok_or(ReadError::Empty)?;
    let width = fields(first).count();
    if width > 2 && fields(first).zip(0..).all(|(field, number)| field.parse() == Ok(number)) {
        return Err(text.error(first, "this row seems to number the columns; delete it"));
    }
    let mut builder = Builder::new(text, alphabet, (width, height))?;
    let all = rows.clone();
    let has_plain_numbers =
        LazyCell::new(|| all.flat_map(fields).any(|field| field.parse::<u16>().is_ok()));
    for (y, row) in (0..).zip(rows) {
        let mut count = 0;
        for field in fields(row) {
            if alphabet.has_costs && may_be_thousands(field) && *has_plain_numbers {
                let reason = format!("{field} may be in thousands; write it with digits alone");
                return Err(text.error(field, reason));
            }
            let (role, cost) = roles(field, alphabet).ok_or_else(|| builder.unknown(field))?;
            if count == width {
                return Err(builder.ragged(fields(row).count(), field));
            }
            let cell = Cell::new(count as u32, y);
            builder.put(cell, role, field)?;
            if let Some(cost) = cost {
                builder.put(cell, cost, field)?;
            }
            count += 1;
        }
        if count < width {
            return Err(builder.ragged(count, end_of(row)));
        }
    }
    Ok(builder.finish())
}

/// The cells of a line, without quotes or padding. Empty ones at its end are no cells.
fn fields(mut line: &str, separator: char) -> impl Iterator<Item = &str> {
    let is_separator = move |c: char| c == separator || (separator == ' ' && c.is_whitespace());
    loop {
        line = line.trim_end_matches(|last: char| last == separator || last.is_whitespace());
        let Some(shorter) = line.strip_suffix("\"\"") else { break };
        line = shorter;
    }
    let mut rest = Some(line);
    let fields = std::iter::from_fn(move || {
        let text = rest?;
        let (field, after) = bare_field(text, separator as u8).unwrap_or_else(|| {
            let (field, after) = text.split_once(is_separator).unzip();
            (unquoted(field.unwrap_or(text)), after)
        });
        rest = after;
        Some(field)
    });
    fields.filter(move |field| separator != ' ' || !field.is_empty())
}

/// The first field and the text after its separator, if the field is ASCII without quotes, as nearly all
/// are. Going by bytes is several times quicker.
#[inline]
fn bare_field(text: &str, separator: u8) -> Option<(&str, Option<&str>)> {
    let bytes = text.as_bytes();
    let start = bytes.iter().position(|&byte| byte == separator || !byte.is_ascii_whitespace())?;
    let is_bare = |byte: u8| byte.is_ascii_graphic() && ![separator, b'"', b'\''].contains(&byte);
    let end = start + bytes[start..].iter().position(|&byte| !is_bare(byte))?;
    (bytes[end] == separator).then(|| (&text[start..end], Some(&text[end + 1..])))
}

fn unquoted(field: &str) -> &str {
    match field.trim() {
        quoted @ ("' '" | "\" \"") => &quoted[1..2],
        field if field.len() == 1 => field,
        field => field.trim_matches(['"', '\'']).trim(),
    }
}

/// Whether a field is like `2,000` or `2.000`. Where every number has decimals, that is 2.
#[inline]
fn may_be_thousands(field: &str) -> bool {
    matches!(field.as_bytes(), [b'1'..=b'9', b'.' | b',', rest @ ..] | [b'1'..=b'9', b'0'..=b'9', b'.' | b',', rest @ ..]
        if rest.len() == 3 && rest.iter().all(u8::is_ascii_digit))
}

/// What a field stands for. An end may have a cost after its mark, as in `G12`.
#[inline]
fn roles(field: &str, alphabet: &Alphabet) -> Option<(Role, Option<Role>)> {
    let mut characters = field.chars();
    let first = alphabet.role(characters.next()?);
    match (first, characters.as_str()) {
        (_, "") => Some((first?, None)),
        (Some(end @ (Role::Start | Role::Goal | Role::Ends)), cost) if alphabet.has_costs => {
            Some((end, Some(Role::Cost(cost.parse().ok().filter(|&cost| cost > 0)?))))
        }
        _ => Some((number_role(field, alphabet)?, None)),
    }
}

#[inline]
fn number_role(field: &str, alphabet: &Alphabet) -> Option<Role> {
    let whole_role = |whole: u16| match char::from_digit(whole.into(), 10) {
        Some(digit) => alphabet.role(digit),
        None => alphabet.has_costs.then_some(Role::Cost(whole)),
    };
    if let Ok(whole) = field.parse() {
        // "01" is more likely two cells than one.
        return whole_role(whole).filter(|_| !field.starts_with('0'));
    }
    let number: f64 = match field.split_once(',') {
        Some((whole, fraction)) => format!("{whole}.{fraction}").parse().ok()?,
        None => field.parse().ok()?,
    };
    match number as u16 {
        _ if number == f64::INFINITY => alphabet.has_costs.then_some(Role::Wall),
        whole if number == f64::from(whole) => whole_role(whole),
        _ => None,
    }
}
