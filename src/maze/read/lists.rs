//! Rows in brackets, braces or quotes, as JSON, Python, numpy, C and MATLAB write them.

use super::ReadError;
use super::captions::has_word;
use super::legend::Legend;
use super::text::{Text, is_blank};

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

/// The rows of a list, without their brackets or quotes.
pub(super) struct List<'t> {
    pub(super) rows: Vec<&'t str>,
    /// Whether the rows were strings.
    pub(super) is_quoted: bool,
    /// What is wrong with its last row, if this list is the maze.
    fault: Option<&'static str>,
}

impl<'t> List<'t> {
    pub(super) fn span(&self, text: Text<'t>) -> &'t str {
        text.span(self.rows[0], self.rows[self.rows.len() - 1])
    }

    fn width(&self) -> usize {
        let cells = self.rows[0].split(|c: char| c == ',' || c.is_whitespace());
        match cells.filter(|cell| !cell.is_empty()).count() {
            _ if self.is_quoted && !self.rows[0].contains(',') => self.rows[0].chars().count(),
            count => count,
        }
    }

    /// Checks that the list has all its rows, and tells where they end.
    pub(super) fn check(&self, text: Text<'t>, others: &[Self]) -> Result<(), ReadError> {
        let last = self.rows[self.rows.len() - 1];
        if let Some(fault) = self.fault {
            return Err(text.error(last, fault));
        }
        if self.width() == 1
            && (self.is_quoted || self.rows[0].trim().trim_end_matches(',').len() == 1)
        {
            return Err(text.error(self.rows[0], FLAT));
        }
        // Lists of pairs are places or directions.
        let is_rival = |other: &&Self| match other.rows.len() {
            1 => !other.is_quoted && other.width() == self.width(),
            _ => other.width() > 2,
        };
        others.iter().find(is_rival).map_or(Ok(()), |other| {
            let later = std::cmp::max_by_key(self.rows[0], other.rows[0], |row| text.offset(row));
            Err(ReadError::SeveralMazes { line: text.place(later).0 })
        })
    }
}

const UNFINISHED: &str = "after this row, the list has neither a row nor its closing bracket";
const FLAT: &str =
    "this list does not say where its rows end; give each row a line or brackets of its own";

/// Every list in `text` that may be a maze, the likeliest last: the longest that is no list of pairs.
pub(super) fn find<'t>(text: Text<'t>, legend: &Legend) -> Vec<List<'t>> {
    let (mut lists, mut rest) = (Vec::new(), text.0);
    while let Some(at) = rest.find(['[', '{', '(']) {
        let before = text.0[..text.offset(rest) + at].trim_end_matches([' ', '\t']);
        let begins_line = before.is_empty() || before.ends_with(['\n', '\r']);
        let found =
            nested(&rest[at + 1..], legend).or_else(|| bare(&rest[at..], begins_line, legend));
        rest = found.as_ref().map_or(&rest[at + 1..], |&(_, after)| after);
        lists.extend(found.map(|(list, _)| list));
    }
    lists.sort_by_key(|list| (list.width() > 2 && list.rows.len() > 1, list.span(text).len()));
    lists
}

/// The rows that follow an opening bracket, and the text after them.
fn nested<'t>(inside: &'t str, legend: &Legend) -> Option<(List<'t>, &'t str)> {
    let inside = skip_gap(inside);
    let (is_quoted, has_words) =
        (inside.starts_with(['"', '\'']), has_word(row(inside)?.0, legend));
    if is_quoted && has_words {
        return None;
    }
    let (rows, rest) = rows(inside);
    let fault = (!rest.starts_with([']', '}', ')'])).then_some(UNFINISHED);
    // Many rows of words are a maze that cannot be read. Other words are the text around a maze.
    let is_prose = has_words && rows.len() == 1;
    // A string that the list's end does not follow is the name of a field.
    let is_name = is_quoted && rest.starts_with(':');
    (!is_prose && !is_name).then_some((List { rows, is_quoted, fault }, rest))
}

/// Rows with no brackets around them all, or one list with a row to a line. And the text after them.
fn bare<'t>(text: &'t str, begins_line: bool, legend: &Legend) -> Option<(List<'t>, &'t str)> {
    let (first, after_first) = row(text).filter(|(first, _)| !has_word(first, legend))?;
    let (mut rows, mut rest) = if begins_line { rows(text) } else { (vec![first], after_first) };
    if rows.len() == 1 {
        rows = first.split([';', '\n', '\r']).filter(|line| !is_blank(line)).collect();
        rest = after_first;
    }
    let list = List { fault: (rows.len() == 1).then_some(FLAT), rows, is_quoted: false };
    (list.rows.len() > usize::from(!begins_line)).then_some((list, rest))
}

/// The rows that follow one another from the beginning of `text`, and what comes after them.
fn rows(mut text: &str) -> (Vec<&str>, &str) {
    let mut rows = Vec::new();
    while let Some((row, after)) = row(text) {
        rows.push(row);
        text = skip_gap(after);
    }
    (rows, text)
}

/// The inside of the string or the innermost list that `text` begins with, and what follows it.
fn row(text: &str) -> Option<(&str, &str)> {
    let (opening, inside) = (text.chars().next()?, text.get(1..)?);
    let end = match opening {
        '"' | '\'' => inside.find([opening, '\n']).filter(|&at| inside[at..].starts_with(opening)),
        '[' | '{' | '(' => {
            inside.find(BRACKETS).filter(|&at| inside[at..].starts_with([']', '}', ')']))
        }
        _ => None,
    }?;
    Some((&inside[..end], &inside[end + 1..])).filter(|(row, _)| !row.is_empty())
}

/// Skips the commas, white space and comments between two rows.
fn skip_gap(mut text: &str) -> &str {
    // Without a limit, a text of comments that hold brackets would take quadratic time.
    let mut allowed = 2000;
    loop {
        text = text.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        let comments = [("//", "\n"), ("#", "\n"), ("/*", "*/")];
        let comment = comments.into_iter().find(|(opening, _)| text.starts_with(opening));
        let near = &text.as_bytes()[..text.len().min(allowed)];
        let end =
            |closing: &str| Some(memchr::memmem::find(near, closing.as_bytes())? + closing.len());
        match comment.and_then(|(_, closing)| end(closing)) {
            Some(length) => (text, allowed) = (&text[length..], allowed - length),
            None => return text,
        }
    }
}
