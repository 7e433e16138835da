//! Maps from the Moving AI benchmarks.

use super::ReadError;
use super::alphabet::Alphabet;
use super::builder::Builder;
use super::characters::read_row;
use super::file::{Form, MazeFile};
use super::legend::Legend;
use super::text::{Text, end_of, is_blank, lines};
use crate::maze::{Cell, Grid};

const KEYS: [&str; 3] = ["width", "height", "type"];

/// Whether `text` begins with a line of a map's header. A title such as `Type 2 maze` is none.
pub(super) fn has_header(text: &str) -> bool {
    let first = lines(text).find(|line| !is_blank(line));
    first.and_then(entry).is_some_and(|(_, value)| !value.contains(char::is_whitespace))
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

pub(super) fn read(text: Text<'_>, legend: &Legend) -> Result<MazeFile, ReadError> {
    let mut lines = lines(text.0);
    let (last, width, height) = read_header(text, &mut lines)?;
    let (width, height) = Grid::check_size(width, height)?;
    let (rows, count) = text.rows(lines.map(str::trim), |line| !line.is_empty())?;
    let cells = rows.clone().next().map_or(0, |row| row.chars().count());
    if (cells, count) != (width as usize, height as usize) {
        let reason = format!(
            "the header promises {height} rows of {width} cells, but {count} rows follow, and the \
             first has {cells}; correct the header, or fetch the whole file again"
        );
        return Err(text.error(last, reason));
    }
    let alphabet = Alphabet::of_map(legend);
    let mut builder = Builder::new(text, &alphabet, (cells, count))?;
    (0..).zip(rows.clone()).try_for_each(|(y, row)| read_row(&mut builder, y, row))?;

    let mut file = MazeFile { form: Form::MovingAi, ..builder.finish() };
    let is_water = |cell: char| cell.eq_ignore_ascii_case(&'W') && !legend.names(cell);
    for (y, row) in (0..).zip(rows).filter(|(_, row)| row.contains('W') || row.contains('w')) {
        let water = match &mut file.water {
            Some(water) => water,
            None => file.water.insert(Grid::walled(width, height)?),
        };
        for (x, cell) in (0..).zip(row.chars()) {
            water.set_open(Cell::new(x, y), is_water(cell))?;
        }
    }
    Ok(file)
}

/// Reads up to the line `map`. Returns that line, the width and the height.
fn read_header<'t>(
    text: Text<'t>,
    lines: &mut impl Iterator<Item = &'t str>,
) -> Result<(&'t str, u64, u64), ReadError> {
    let expected = "a map begins with the lines `type octile`, `height H`, `width W` and `map`";
    let (mut sides, mut last) = ([None; 2], None);
    for line in lines.filter(|line| !is_blank(line)) {
        last = Some(line);
        match (entry(line), sides) {
            (Some((side @ (0 | 1), value)), _) => {
                let invalid = |_| text.error(value, format!("the {} is not a count", KEYS[side]));
                sides[side] = Some(value.parse().map_err(invalid)?);
            }
            (Some(_), _) => {}
            (None, [Some(width), Some(height)]) if line.trim().eq_ignore_ascii_case("map") => {
                return Ok((line, width, height));
            }
            (None, _) => return Err(text.error(line, expected)),
        }
    }
    Err(last.map_or(ReadError::Empty, |line| text.error(end_of(line), expected)))
}
