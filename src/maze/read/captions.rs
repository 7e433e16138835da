//! The lines around a maze that are not its rows: titles, notes, rules and code fences.
//!
//! Taking a mistyped row for a title would give a wrong answer without a word. So a line that is next
//! to a row, and at all like it, counts as a row, and its faults are reported.

use super::legend::Legend;
use super::text::{Text, is_blank, lines};

/// A text, split at its captions.
#[derive(Default)]
pub(super) struct Parts<'t> {
    pub(super) captions: Vec<&'t str>,
    /// The runs of other lines, unless they are all blank.
    pub(super) blocks: Vec<&'t str>,
}

pub(super) fn split<'t>(text: Text<'t>, legend: &Legend) -> Parts<'t> {
    let (mut parts, mut block, mut above) = (Parts::default(), None, None);
    let mut lines = lines(text.0).map(|line| (line, may_be_caption(line, legend))).peekable();
    while let Some((line, may_be)) = lines.next() {
        let below = lines.peek().filter(|(_, may_be)| !may_be).map(|&(row, _)| row);
        let is_like = |row: &str| !is_blank(row) && is_like_row(line.trim(), row.trim(), legend);
        let is_underline = block.is_none() && !parts.captions.is_empty() && is_rule(line, legend);
        if is_underline || (may_be && !above.into_iter().chain(below).any(is_like)) {
            parts.captions.push(line);
            parts.blocks.extend(block.take());
        } else {
            block = Some(text.span(block.unwrap_or(line), line));
        }
        above = (!may_be).then_some(line);
    }
    parts.blocks.extend(block);
    parts.blocks.retain(|block| block.contains(|c: char| !is_padding(c)));
    parts
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || ",;\"".contains(character)
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~", "\"\"\"", "'''"].iter().any(|fence| line.trim_start().starts_with(fence))
}

fn is_rule(line: &str, legend: &Legend) -> bool {
    let line = line.trim();
    line.len() > 2
        && "=-".chars().any(|dash| !legend.names(dash) && line.chars().all(|c| c == dash))
}

fn may_be_caption(line: &str, legend: &Legend) -> bool {
    has_word(line, legend) || is_rule(line, legend) || (is_fence(line) && !legend.names('~'))
}

/// Whether `text` has a run of letters that is more like a word than like cells.
pub(super) fn has_word(text: &str, legend: &Legend) -> bool {
    let is_foreign = |letter: char| !"SsAaGgEeBbo".contains(letter) && !legend.names(letter);
    let may_have_letters = text.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    may_have_letters
        && text.split(|c: char| !c.is_alphabetic()).any(|run| {
            let mut distinct = Vec::new();
            for letter in run.chars().take(32) {
                distinct.extend((!distinct.contains(&letter)).then_some(letter));
            }
            let foreign = distinct.iter().filter(|&&letter| is_foreign(letter)).count();
            // "inf" and "nan" are cells of a table.
            (foreign >= 2 || (foreign == 1 && distinct.len() >= 3)) && run.parse::<f64>().is_err()
        })
}

/// How many characters of `text` may be walls or open cells, of the kind that `row` has.
fn symbols(text: &str, row: &str, legend: &Legend) -> usize {
    let usual = match row.contains(|c: char| c.is_ascii_digit()) {
        true if row.contains(['2', '3', '4', '5', '6', '7', '8', '9']) => "0123456789",
        true => "01",
        false => "#█.",
    };
    text.chars()
        .filter(|&c| usual.contains(c) || (legend.names(c) && !c.is_alphabetic() && c != ' '))
        .count()
}

fn is_like_row(line: &str, row: &str, legend: &Legend) -> bool {
    let [own, wanted] = [line, row].map(|text| symbols(text, row, legend));
    let has_same_shape = line.chars().count() == row.chars().count() && !line.contains(' ');
    let has_same_fields = [',', ';', '\t'].into_iter().any(|separator| {
        let fields = |text: &str| text.split(separator).filter(|field| !is_blank(field)).count();
        fields(row) > 1 && fields(line) == fields(row)
    });
    !is_fence(line)
        && ((own >= 2 && 2 * own >= wanted)
            || (has_same_shape && (own > 0 || !line.contains(char::is_lowercase)))
            || (has_same_fields
                && line
                    .split(is_padding)
                    .any(|field| field.len() == 1 && symbols(field, row, legend) == 1)))
}

/// Whether `text` has two lines that are mostly walls and open cells.
pub(super) fn has_rows(text: &str, legend: &Legend) -> bool {
    let is_row = |line: &&str| {
        let count = symbols(line, line, legend);
        count >= 2 && 2 * count > line.chars().filter(|&c| !is_padding(c)).count()
    };
    lines(text).filter(is_row).nth(1).is_some()
}

/// Whether `line` seems to give the place of an end, as in `start: 3, 4`.
pub(super) fn gives_an_end(line: &str) -> bool {
    let names = ["start", "entr", "source", "goal", "end", "exit", "finish", "target", "dest"];
    let line = line.to_lowercase();
    let words = line.split(|c: char| !c.is_alphanumeric());
    let after = words.skip_while(|word| !names.iter().any(|name| word.starts_with(name)));
    after.filter(|word| word.parse::<u32>().is_ok()).nth(1).is_some()
}

/// The one or two numbers of a line such as `12`, `12 30` or `12x30`.
pub(super) fn size(line: &str) -> Option<[u32; 2]> {
    let fields =
        line.split(|c| is_padding(c) || "xX×".contains(c)).filter(|field| !field.is_empty());
    let number = |field: &str| field.parse().ok().filter(|_| !field.starts_with('0'));
    match fields.take(3).map(number).collect::<Option<Vec<_>>>()?[..] {
        [side] => Some([side, 0]),
        [first, second] => Some([first, second]),
        _ => None,
    }
}
