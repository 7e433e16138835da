//! What the characters of a file stand for.

use std::str::FromStr;

use crate::maze::MazeError;

/// What a character stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Wall,
    Open,
    Start,
    Goal,
    /// The start and the goal in one cell.
    Ends,
}

const NAMES: [(&str, Role); 4] =
    [("wall", Role::Wall), ("open", Role::Open), ("start", Role::Start), ("goal", Role::Goal)];

const MARKS: [(&str, Role); 3] = [("SsAa", Role::Start), ("GgEeBb", Role::Goal), ("&", Role::Ends)];
const DRAWN: [(&str, Role); 2] = [("#█", Role::Wall), (". \u{a0}", Role::Open)];
const NUMBERS: [(&str, Role); 2] = [("1", Role::Wall), ("0", Role::Open)];
const TERRAIN: [(&str, Role); 2] = [("@OTWotw", Role::Wall), (".GSgs", Role::Open)];

/// Other characters for walls, open cells, the start or the goal.
///
/// As text it is a list such as `wall=+-|,start=@`. A role that it names loses its usual characters,
/// and the others keep theirs. So `wall=0,open=1` inverts a grid of numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(Vec<(char, Role)>);

impl FromStr for Legend {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let invalid = |why: &str| MazeError::unrecognized(text, &format!("a legend: {why}"));
        let mut legend = Vec::new();
        for entry in text.split(',') {
            let named = entry.split_once('=').and_then(|(name, characters)| {
                let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
                Some((known?.1, characters)).filter(|_| !characters.is_empty())
            });
            let (role, characters) = named.ok_or_else(|| {
                invalid("give characters for wall, open, start or goal, such as wall=X,open=_")
            })?;
            for character in characters.chars() {
                if legend.iter().any(|&(other, known)| other == character && known != role) {
                    return Err(invalid(&format!("{character:?} has two meanings")));
                }
                legend.push((character, role));
            }
        }
        Ok(Self(legend))
    }
}

impl Legend {
    /// The characters that `text` may use. A digit among `#` and `.` may be a weight or a waypoint,
    /// so a file has either digits or those, as its first such character does.
    pub(super) fn alphabet(&self, text: &str) -> Alphabet {
        let is_point = |at: usize, character| {
            character == '.' && text[..at].ends_with(|before: char| before.is_ascii_digit())
        };
        let telling = || {
            let found = text.char_indices().filter(|&(_, character)| "01#█.".contains(character));
            found.filter(|&(at, character)| !is_point(at, character)).map(|found| found.1)
        };
        // A digit that the legend names tells the kind of file only if nothing else does.
        let is_named_digit = |character: char| {
            character.is_ascii_digit() && self.0.iter().any(|named| named.0 == character)
        };
        let first = telling().find(|&character| !is_named_digit(character)).or(telling().next());
        let has_numbers = matches!(first, Some('0' | '1'));
        let roles =
            self.over(each(if has_numbers { &NUMBERS } else { &DRAWN }).chain(each(&MARKS)));
        let is_in_use = |&(character, role): &(char, Role)| {
            role == Role::Open && !character.is_whitespace() && text.contains(character)
        };
        let keeps_spaces = self.0.iter().any(|&(character, _)| character == ' ')
            || (roles.contains(&(' ', Role::Open)) && !roles.iter().any(is_in_use));
        Alphabet { keeps_spaces, has_numbers, ..Alphabet::new(roles) }
    }

    /// The characters of a Moving AI map.
    pub(super) fn terrain(&self) -> Alphabet {
        Alphabet { is_map: true, ..Alphabet::new(self.over(each(&TERRAIN))) }
    }

    /// This legend, and those of the `usual` characters that it leaves alone.
    fn over(&self, usual: impl Iterator<Item = (char, Role)>) -> Vec<(char, Role)> {
        let is_kept = |&(character, role): &(char, Role)| {
            self.0.iter().all(|&(other, named)| other != character && named != role)
        };
        self.0.iter().copied().chain(usual.filter(is_kept)).collect()
    }
}

fn each(groups: &[(&str, Role)]) -> impl Iterator<Item = (char, Role)> {
    groups.iter().flat_map(|&(characters, role)| characters.chars().map(move |c| (c, role)))
}

/// The characters of one file.
#[derive(Debug)]
pub(super) struct Alphabet {
    roles: Vec<(char, Role)>,
    /// For each byte: 0 for a wall, 1 for an open cell, and 2 for anything else.
    pub(super) bits: [u8; 256],
    /// Whether every space is a cell, even at the end of a line.
    pub(super) keeps_spaces: bool,
    pub(super) has_numbers: bool,
    is_map: bool,
}

impl Alphabet {
    fn new(roles: Vec<(char, Role)>) -> Self {
        let mut bits = [2; 256];
        for &(character, role) in roles.iter().filter(|(character, _)| character.is_ascii()) {
            bits[character as usize] = (role as u8).min(2);
        }
        Self { roles, bits, keeps_spaces: false, has_numbers: false, is_map: false }
    }

    #[inline]
    pub(super) fn role(&self, character: char) -> Option<Role> {
        self.roles.iter().find(|&&(known, _)| known == character).map(|&(_, role)| role)
    }

    /// Says that `text` is no cell, and what to do. At the edge of a file it may be a title.
    pub(super) fn complaint(&self, text: &str, is_at_edge: bool) -> String {
        if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return "this is not UTF-8 text; save the file as UTF-8".to_owned();
        }
        let shown: String = text.chars().take(24).collect();
        let known = NAMES.map(|(name, role)| {
            let first = self.roles.iter().find(|&&(_, known)| known == role);
            first.map(|(character, _)| format!("{character:?} {name}"))
        });
        let known = known.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let advice = match (self.is_map, is_at_edge) {
            (true, _) => "a map has only . G S @ O T and W, unless a legend gives others",
            (false, true) => {
                "if this line is a title or a header, delete it; or say what it means in a legend"
            }
            (false, false) => "correct it, or say what it means in a legend, such as wall=X",
        };
        format!("{shown:?} is not a known cell ({known}); {advice}")
    }
}
