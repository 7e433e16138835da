//! Maps from the Moving AI benchmarks.

use super::ReadError;
use super::characters::read_row;
use super::ends::Marked;
use super::legend::Legend;
use super::lines::{Line, lines, rows};
use crate::maze::Grid;

const KEYS: [&str; 3] = ["width", "height", "type"];

/// Whether `line` belongs to the header of a map.
pub(super) fn is_header(line: &str) -> bool {
    entry(line).is_some()
}

/// The place of the line's key in [`KEYS`], and its value.
fn entry(line: &str) -> Option<(usize, &str)> {
    let line = line.trim();
    KEYS.iter().enumerate().find_map(|(place, key)| {
        let (word, value) = line.split_at_checked(key.len())?;
        let is_entry = word.eq_ignore_ascii_case(key) && value.starts_with(char::is_whitespace);
        is_entry.then(|| (place, value.trim_start()))
    })
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Marked, ReadError> {
    let mut lines = lines(text);
    let (last, width, height) = read_header(&mut lines)?;
    let (width, height) = Grid::check_size(width, height)?;
    let filled = || lines.clone().filter(|line| !line.is_blank());
    let (count, cells) = (filled().count(), filled().next().map_or(0, |row| row.text.trim().len()));
    let Some(first) =
        filled().next().filter(|_| (cells, count) == (width as usize, height as usize))
    else {
        let reason = format!(
            "the header promises {height} rows of {width} cells, but {count} rows follow, and the \
             first has {cells}; correct the header, or fetch the whole file again"
        );
        return Err(last.error(last.text, reason));
    };
    let (mut marked, alphabet) = (Marked::new(cells, count, first.number)?, legend.terrain());
    for (y, line) in (0..height).zip(rows(lines, |line| !line.is_blank()).0) {
        let line = line?;
        read_row(&mut marked, y, line, line.text.trim(), &alphabet)?;
    }
    Ok(marked)
}

/// Reads up to the line `map`. Returns that line, the width and the height.
fn read_header<'t>(
    lines: &mut impl Iterator<Item = Line<'t>>,
) -> Result<(Line<'t>, u64, u64), ReadError> {
    let expected = "a map begins with the lines `type octile`, `height H`, `width W` and `map`";
    let (mut sides, mut last) = ([None; 2], None);
    for line in lines.filter(|line| !line.is_blank()) {
        last = Some(line);
        match (entry(line.text), sides) {
            (Some((side @ (0 | 1), value)), _) => {
                let invalid = |_| line.error(value, format!("the {} is not a count", KEYS[side]));
                sides[side] = Some(value.parse().map_err(invalid)?);
            }
            (Some(_), _) => {}
            (None, [Some(width), Some(height)]) if line.text.trim().eq_ignore_ascii_case("map") => {
                return Ok((line, width, height));
            }
            (None, _) => return Err(line.error(line.text, expected)),
        }
    }
    Err(last.map_or(ReadError::Empty, |line| line.error(line.end(), expected)))
}
