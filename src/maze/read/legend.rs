//! What a user says that the characters of a file stand for.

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
    /// An open cell that costs this much to enter.
    Cost(u16),
}

pub(super) const NAMES: [(&str, Role); 4] =
    [("wall", Role::Wall), ("open", Role::Open), ("start", Role::Start), ("goal", Role::Goal)];

/// Other characters for walls, open cells, the start or the goal, and characters that have costs.
///
/// As text it is a list such as `wall=+-|,start=@,5=~`, where `5=~` makes `~` cost 5 to enter. A role
/// that it names loses its usual characters, and the others keep theirs. So `wall=0,open=1` inverts a
/// grid of numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(pub(super) Vec<(char, Role)>);

impl FromStr for Legend {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let invalid = |why: &str| MazeError::unrecognized(text, &format!("a legend: {why}"));
        let mut legend = Vec::new();
        for entry in text.split(',') {
            let named = entry.split_once('=').and_then(|(name, characters)| {
                Some((role_named(name.trim())?, characters)).filter(|_| !characters.is_empty())
            });
            let (role, characters) = named.ok_or_else(|| {
                invalid(
                    "give characters for wall, open, start, goal or a cost from 1 to 65535, such as \
                     wall=X,open=_,5=~",
                )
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

fn role_named(name: &str) -> Option<Role> {
    let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    known.map(|&(_, role)| role).or(name.parse().ok().filter(|&cost| cost > 0).map(Role::Cost))
}

impl Legend {
    pub(super) fn names(&self, character: char) -> bool {
        self.0.iter().any(|named| named.0 == character)
    }

    /// This legend, and those of the `usual` characters that it leaves alone.
    pub(super) fn over(&self, usual: &[(&str, Role)]) -> Vec<(char, Role)> {
        let kept = usual.iter().filter(|(_, role)| self.0.iter().all(|named| named.1 != *role));
        let kept = kept.flat_map(|&(characters, role)| characters.chars().map(move |c| (c, role)));
        self.0.iter().copied().chain(kept.filter(|usual| !self.names(usual.0))).collect()
    }
}
