//! Additive pattern databases for the 15-puzzle, after Korf and Felner.
//!
//! The tiles are split into three groups. Each database knows the fewest moves of its own group's
//! tiles that bring them home, and no move counts in two, so the three estimates can be added.

use searchwright::search::{Indexer, PatternDatabase, Reversible};
use searchwright::{SearchError, SearchProblem, from_fn};

use crate::puzzle::NEIGHBOURS;

/// Tiles whose homes lie together get in each other's way most, which is what a database sees.
const GROUPS: [[u8; 5]; 3] = [[1, 2, 3, 6, 7], [4, 5, 8, 9, 12], [10, 11, 13, 14, 15]];

/// The square of each tile, in four bits each, in the order of `GROUPS`.
type Places = u64;

/// The bits of one group's places.
const GROUP_BITS: u32 = 20;

/// The first of each tile's bits in `Places`.
const SHIFTS: [u8; 16] = {
    let (mut shifts, mut slot) = ([0; 16], 0);
    while slot < 15 {
        shifts[GROUPS[slot / 5][slot % 5] as usize] = 4 * slot as u8;
        slot += 1;
    }
    shifts
};

/// A position, in the forms that moving and estimating each need.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Position {
    /// The tile on each square, in four bits each.
    tiles: u64,
    blank: u8,
    /// The places of the tiles, and of those of the board's mirror image in its main diagonal. That is
    /// as far from the goal, but splits into other groups, so it gives a second estimate.
    places: [Places; 2],
}

/// The tiles decide the other fields, so only they are compared and hashed.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl std::hash::Hash for Position {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

fn mirror(square: u8) -> u8 {
    square % 4 * 4 + square / 4
}

impl Position {
    fn new(tiles: [u8; 16]) -> Self {
        let mut position = Self { tiles: 0, blank: 0, places: [0; 2] };
        for (tile, square) in tiles.into_iter().zip(0..) {
            match tile {
                0 => position.blank = square,
                _ => position.toggle(tile, square),
            }
        }
        position
    }

    /// Puts `tile` on `square`, or takes it off.
    #[inline]
    fn toggle(&mut self, tile: u8, square: u8) {
        self.tiles ^= u64::from(tile) << (4 * square);
        self.places[0] ^= u64::from(square) << SHIFTS[usize::from(tile)];
        self.places[1] ^= u64::from(mirror(square)) << SHIFTS[usize::from(mirror(tile))];
    }

    #[inline]
    fn moves(self) -> impl Iterator<Item = (Self, u8)> {
        NEIGHBOURS[usize::from(self.blank)].iter().map(move |&square| {
            let (tile, mut next) = ((self.tiles >> (4 * square) & 15) as u8, self);
            next.toggle(tile, square);
            next.toggle(tile, self.blank);
            (Self { blank: square, ..next }, 1)
        })
    }
}

/// The square of the blank, in the lowest four bits, and above it the places of one group.
type Pattern = u32;

/// The puzzle in which only one group's tiles can be told apart, and only moving them costs anything.
struct Group {
    homes: Pattern,
}

impl Group {
    fn new(tiles: [u8; 5]) -> Self {
        Self { homes: tiles.iter().rev().fold(0, |homes, &tile| homes << 4 | u32::from(tile)) << 4 }
    }
}

impl SearchProblem for Group {
    type State = Pattern;
    type Cost = u8;

    fn start(&self) -> Pattern {
        self.homes
    }

    fn is_goal(&self, &pattern: &Pattern) -> bool {
        pattern == self.homes
    }

    #[inline]
    fn successors(&self, &pattern: &Pattern) -> impl IntoIterator<Item = (Pattern, u8)> {
        let blank = pattern & 15;
        NEIGHBOURS[blank as usize].iter().map(move |&square| {
            let (square, mut moved) = (u32::from(square), 0);
            for shift in (4..=GROUP_BITS).step_by(4) {
                moved |= u32::from(pattern >> shift & 15 == square) << shift;
            }
            // The blank and the tile, if it is one of ours, swap squares.
            (pattern ^ ((blank ^ square) * (moved | 1)), u8::from(moved != 0))
        })
    }

    fn indexer(&self) -> Option<impl Indexer<Pattern>> {
        Some(self)
    }
}

impl Reversible for Group {
    fn goals(&self) -> impl IntoIterator<Item = Pattern> {
        [self.homes]
    }

    /// Every move can be undone.
    fn predecessors(&self, pattern: &Pattern) -> impl IntoIterator<Item = (Pattern, u8)> {
        self.successors(pattern)
    }
}

impl Indexer<Pattern> for Group {
    fn count(&self) -> usize {
        16 << GROUP_BITS
    }

    fn index(&self, &pattern: &Pattern) -> usize {
        pattern as usize
    }

    fn state(&self, index: usize) -> Pattern {
        index as Pattern
    }
}

/// Builds the databases, and returns their estimate.
pub fn estimator() -> Result<impl Fn(&Position) -> u8, SearchError> {
    let database = |group: u32| {
        let pattern = move |places: &Places| {
            ((places >> (group * GROUP_BITS)) as Pattern % (1 << GROUP_BITS)) << 4
        };
        // The search takes the blank into account. Dropping its four bits afterwards leaves 1 MB,
        // and lets `pattern` leave them empty.
        Ok(PatternDatabase::new(Group::new(GROUPS[group as usize]), pattern)?.compress(4))
    };
    let databases = [database(0)?, database(1)?, database(2)?];
    Ok(move |position: &Position| {
        let sum = |places| databases.iter().map(|database| database.estimate(places)).sum::<u8>();
        sum(&position.places[0]).max(sum(&position.places[1]))
    })
}

/// Slide these tiles home.
pub fn puzzle(
    tiles: [u8; 16],
    estimate: impl Fn(&Position) -> u8,
) -> impl SearchProblem<State = Position, Cost = u8> {
    let goal = Position::new(std::array::from_fn(|square| square as u8));
    from_fn(Position::new(tiles), |position| position.moves(), move |position| *position == goal)
        .with_heuristic(estimate)
}
