//! The characters of one file, and what each stands for.

use super::legend::{Legend, NAMES, Role};

const MARKS: [(&str, Role); 3] = [("SsAa", Role::Start), ("GgEeBb", Role::Goal), ("&", Role::Ends)];
const DRAWN: [(&str, Role); 2] = [("#█", Role::Wall), (". \u{a0}", Role::Open)];
const NUMBERS: [(&str, Role); 2] = [("1", Role::Wall), ("0", Role::Open)];
const AMONG_COSTS: [(&str, Role); 2] = [("#█", Role::Wall), (".", Role::Open)];
const MAP: [(&str, Role); 2] = [("@OTWotw", Role::Wall), (".GSgs", Role::Open)];

/// What is known of a file's characters before it is read.
#[derive(Clone, Debug, Default)]
pub(super) struct Spelling {
    pub(super) legend: Legend,
    /// Whether numbers are costs.
    pub(super) has_costs: bool,
}

#[derive(Debug)]
pub(super) struct Alphabet {
    roles: Vec<(char, Role)>,
    /// The role of each ASCII character.
    ascii: [Option<Role>; 128],
    /// For each byte: 0 for a wall, 1 for an open cell, and 2 for anything else.
    pub(super) bits: [u8; 256],
    /// Whether every space is a cell, even at the end of a line.
    pub(super) keeps_spaces: bool,
    /// Whether walls and open cells are 0 and 1.
    pub(super) is_binary: bool,
    pub(super) has_costs: bool,
}

impl Alphabet {
    /// The characters that `text` may use. A digit among `#` and `.` may be a cost or a waypoint, so
    /// unless costs are asked for, a file has either digits or those: whichever comes first in it.
    pub(super) fn of(text: &str, Spelling { legend, has_costs }: &Spelling) -> Self {
        if *has_costs {
            let mut roles = legend.over(&[&AMONG_COSTS[..], &MARKS].concat());
            roles.extend(('1'..='9').zip((1..).map(Role::Cost)).chain([('0', Role::Wall)]));
            return Self { has_costs: true, ..Self::new(roles) };
        }
        let is_point = |at: usize, character| {
            character == '.' && text[..at].ends_with(|before: char| before.is_ascii_digit())
        };
        let telling = || {
            let found = text.char_indices().filter(|&(_, character)| "01#█.".contains(character));
            found.filter(|&(at, character)| !is_point(at, character)).map(|found| found.1)
        };
        // A digit that the legend names tells the kind of file only if nothing else does.
        let is_named_digit =
            |character: char| character.is_ascii_digit() && legend.names(character);
        let first = telling().find(|&character| !is_named_digit(character)).or(telling().next());
        let is_binary = matches!(first, Some('0' | '1'));
        let roles = legend.over(&[if is_binary { &NUMBERS[..] } else { &DRAWN }, &MARKS].concat());
        let is_in_use = |&(character, role): &(char, Role)| {
            role == Role::Open && !character.is_whitespace() && text.contains(character)
        };
        let keeps_spaces = legend.names(' ')
            || (roles.contains(&(' ', Role::Open)) && !roles.iter().any(is_in_use));
        Self { keeps_spaces, is_binary, ..Self::new(roles) }
    }

    /// The characters of a Moving AI map.
    pub(super) fn of_map(legend: &Legend) -> Self {
        Self::new(legend.over(&MAP))
    }

    /// Of two `roles` for one character, the first counts.
    fn new(roles: Vec<(char, Role)>) -> Self {
        let (mut ascii, mut bits) = ([None; 128], [2; 256]);
        for &(character, role) in roles.iter().rev().filter(|(character, _)| character.is_ascii()) {
            ascii[character as usize] = Some(role);
            bits[character as usize] = match role {
                Role::Wall => 0,
                Role::Open => 1,
                _ => 2,
            };
        }
        Self { roles, ascii, bits, keeps_spaces: false, is_binary: false, has_costs: false }
    }

    /// This alphabet, with `characters` as open cells too.
    pub(super) fn also_open(self, characters: &str) -> Self {
        let roles = self.roles.iter().copied().chain(characters.chars().map(|c| (c, Role::Open)));
        let Self { roles, ascii, bits, .. } = Self::new(roles.collect());
        Self { roles, ascii, bits, ..self }
    }

    #[inline]
    pub(super) fn role(&self, character: char) -> Option<Role> {
        let find =
            || self.roles.iter().find(|&&(known, _)| known == character).map(|&(_, role)| role);
        self.ascii.get(character as usize).copied().unwrap_or_else(find)
    }

    /// A character for each role, such as `'#' wall, '.' open`.
    pub(super) fn summary(&self) -> String {
        let known = NAMES.map(|(name, role)| {
            let first = self.roles.iter().find(|&&(_, known)| known == role);
            first.map(|(character, _)| format!("{character:?} {name}"))
        });
        let costs = self.has_costs.then(|| "whole costs up to 65535".to_owned());
        known.into_iter().chain([costs]).flatten().collect::<Vec<_>>().join(", ")
    }
}
