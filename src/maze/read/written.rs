//! Finds the maze in a text, and tells how its cells are written.

use super::alphabet::{Alphabet, Spelling};
use super::file::MazeFile;
use super::text::{Text, is_blank, lines};
use super::{ReadError, captions, characters, lists, moving_ai, table};

/// Part of the key under a search that is drawn as text, and the marks that it explains.
const SEARCH_KEY: (&str, &str) = ("o expanded  + fringe  * path", "o+*");

pub(super) fn read(text: &str, spelling: &Spelling) -> Result<MazeFile, ReadError> {
    let text = Text(text);
    if moving_ai::has_header(text.0) {
        return moving_ai::read(text, &spelling.legend);
    }
    // Most files hold nothing but their rows.
    let whole = read_lines(text, lines(text.0), &Alphabet::of(text.0, spelling));
    let Err(error) = whole else { return whole };
    let is_markup =
        ["<?xml", "<svg", "<!DOCTYPE", "%PDF"].map(|tag| text.0.trim_start().starts_with(tag));
    if text.0.contains('\0') || is_markup.contains(&true) {
        return Err(ReadError::UnknownFormat);
    }
    let parts = captions::split(text, &spelling.legend);
    let file = match read_blocks(text, &parts, spelling) {
        Some(Ok(file)) => file,
        failed => read_list(text, spelling).or(failed).unwrap_or(Err(error))?,
    };
    // Whether such a line means x and y or row and column, from 0 or from 1, there is no telling.
    let doubt = parts.captions.iter().find(|line| captions::gives_an_end(line)).map(|line| {
        format!("line {} seems to give it, but only marks in the maze are read", text.place(line).0)
    });
    Ok(MazeFile { implied_ends: doubt.map(Err), ..file })
}

fn read_lines<'t>(
    text: Text<'t>,
    lines: impl Iterator<Item = &'t str> + Clone,
    alphabet: &Alphabet,
) -> Result<MazeFile, ReadError> {
    match table::separator(lines.clone(), alphabet) {
        Some(separator) => table::read(text, lines, separator, alphabet),
        None => characters::read(text, lines, alphabet),
    }
}

/// Reads the maze between the captions, unless there is nothing else.
fn read_blocks<'t>(
    text: Text<'t>,
    parts: &captions::Parts<'t>,
    spelling: &Spelling,
) -> Option<Result<MazeFile, ReadError>> {
    let (key, marks) = SEARCH_KEY;
    if parts.captions.iter().any(|line| line.contains(key)) {
        // Every block shows the same maze. Where there are costs, only the last shows them all.
        let block = parts.blocks.last()?;
        let alphabet = Alphabet::of(block, spelling).also_open(marks);
        return Some(read_lines(text, lines(block), &alphabet));
    }
    let mut blocks = parts.blocks.iter().copied().peekable();
    blocks.next_if(|block| parts.blocks.len() > 1 && captions::size(block.trim()).is_some());
    let file = read_sized(text, blocks.next()?, spelling);
    Some(file.and_then(|file| match blocks.next() {
        Some(second) => Err(ReadError::SeveralMazes { line: text.place(second.trim_start()).0 }),
        None => Ok(file),
    }))
}

/// Reads a block whose first line may give its size, in cells or in rooms between walls.
fn read_sized(text: Text<'_>, block: &str, spelling: &Spelling) -> Result<MazeFile, ReadError> {
    let read = |rows| read_lines(text, lines(rows), &Alphabet::of(rows, spelling));
    let whole = read(block);
    let first = lines(block).find(|line| !is_blank(line)).unwrap_or(block);
    let Some(size) = captions::size(first).filter(|_| whole.is_err()) else { return whole };
    let rest = &block[text.offset(first) + first.len() - text.offset(block)..];
    let next = lines(rest).find(|line| !is_blank(line)).unwrap_or_default();
    let may_be_row = first.trim().len() == next.trim().len()
        || !first.contains(|c| matches!(c, '2'..='9' | 'x' | '×'));
    let file = match read(rest) {
        Err(_) if may_be_row || spelling.has_costs || is_blank(rest) => return whole,
        file => file?,
    };
    let (width, height) = (file.grid.width(), file.grid.height());
    let fits = |sides: [u32; 2]| match size {
        [side, 0] => sides.contains(&side),
        _ => size == sides || size == [sides[1], sides[0]],
    };
    match fits([width, height]) || (width & height & 1 == 1 && fits([width / 2, height / 2])) {
        true => Ok(file),
        false if may_be_row => whole,
        false => Err(ReadError::WrongSize { line: text.place(first).0, width, height }),
    }
}

/// Reads the likeliest list, unless there is none, or it is only a note beside plain rows.
fn read_list(text: Text<'_>, spelling: &Spelling) -> Option<Result<MazeFile, ReadError>> {
    let mut lists = lists::find(text, &spelling.legend);
    let list = lists.pop()?;
    let span = list.span(text);
    let around = [&text.0[..text.offset(span)], &text.0[text.offset(span) + span.len()..]];
    let has_plain_rows = |part: &str| {
        part.split(['[', '{', '(', ']', '}', ')'])
            .any(|piece| captions::has_rows(piece, &spelling.legend))
    };
    if lists.is_empty() && around.into_iter().any(has_plain_rows) {
        return None;
    }
    let (rows, alphabet) = (list.rows.iter().copied(), Alphabet::of(span, spelling));
    Some(list.check(text, &lists).and_then(|()| match list.rows[0].contains(',') {
        true => table::read(text, rows, ',', &alphabet),
        false => read_lines(text, rows, &alphabet),
    }))
}
