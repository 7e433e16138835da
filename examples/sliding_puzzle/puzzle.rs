//! The 15-puzzle as a search problem.

use searchwright::SearchProblem;

/// A position. It carries the blank's square and its own estimate, which a move updates in a few
/// instructions where working them out afresh would take sixteen steps.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Board {
    /// Four bits for each square: its tile, or 0 for the blank.
    tiles: u64,
    blank: u8,
    /// The sum of each tile's Manhattan distance from its home.
    distance: u8,
}

/// The tiles decide the other fields, so only they are compared and hashed.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl std::hash::Hash for Board {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

fn distance(a: u8, b: u8) -> u8 {
    (a % 4).abs_diff(b % 4) + (a / 4).abs_diff(b / 4)
}

impl Board {
    /// The board with these tiles in reading order, if it can be solved. Tile n's home is square n.
    pub fn new(tiles: [u8; 16]) -> Option<Self> {
        let square_of =
            |tile| tiles.iter().position(|&other| other == tile).map(|square| square as u8);
        let squares: Vec<u8> = (0..16).map(square_of).collect::<Option<_>>()?;
        let inversions: usize = (0..16)
            .map(|at| tiles[..at].iter().filter(|&&earlier| earlier > tiles[at]).count())
            .sum();
        (inversions % 2 == usize::from(distance(squares[0], 0) % 2)).then(|| Self {
            tiles: tiles.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)),
            blank: squares[0],
            distance: (1..16).map(|tile| distance(tile, squares[usize::from(tile)])).sum(),
        })
    }

    /// The position after the tile on `square` slides into the blank.
    #[inline]
    fn slide(self, square: u8) -> Self {
        let tile = self.tiles >> (4 * square) & 15;
        Self {
            tiles: self.tiles ^ tile << (4 * square) ^ tile << (4 * self.blank),
            blank: square,
            distance: self.distance + distance(tile as u8, self.blank)
                - distance(tile as u8, square),
        }
    }
}

/// The squares next to each square.
#[rustfmt::skip]
pub const NEIGHBOURS: [&[u8]; 16] = [
    &[1, 4],    &[0, 2, 5],      &[1, 3, 6],      &[2, 7],
    &[0, 5, 8], &[1, 4, 6, 9],   &[2, 5, 7, 10],  &[3, 6, 11],
    &[4, 9, 12], &[5, 8, 10, 13], &[6, 9, 11, 14], &[7, 10, 15],
    &[8, 13],   &[9, 12, 14],    &[10, 13, 15],   &[11, 14],
];

/// Slide every tile home, from this board.
pub struct Puzzle(pub Board);

impl SearchProblem for Puzzle {
    type State = Board;
    type Cost = u8;

    fn start(&self) -> Board {
        self.0
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.distance == 0
    }

    #[inline]
    fn successors(&self, board: &Board) -> impl IntoIterator<Item = (Board, u8)> {
        moves(*board)
    }

    fn heuristic(&self, board: &Board) -> u8 {
        board.distance
    }
}

/// Every position one move from `board`.
#[inline]
pub fn moves(board: Board) -> impl Iterator<Item = (Board, u8)> {
    NEIGHBOURS[usize::from(board.blank)].iter().map(move |&square| (board.slide(square), 1))
}
