//! The colours.

/// What a picture shows in a cell. The first five differ in brightness as well as in hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// An open cell that the search has not reached: white.
    Open,
    /// A cell that the search has expanded: pale blue.
    Expanded,
    /// A cell discovered and still waiting: orange.
    Fringe,
    /// A cell on the path: violet.
    Path,
    /// A wall: nearly black.
    Wall,
    /// The start: red.
    Start,
    /// The goal: green.
    Goal,
}

impl Mark {
    /// Its red, green and blue in every picture.
    pub const fn rgb(self) -> [u8; 3] {
        FLAT[self as usize]
    }

    pub(super) const fn name(self) -> &'static str {
        ["open", "expanded", "fringe", "path", "wall", "start", "goal"][self as usize]
    }

    pub(super) const fn ink(self) -> Ink {
        Ink(self as u8)
    }

    /// The marks that a legend explains.
    pub(super) const LEGEND: [Self; 6] =
        [Self::Start, Self::Goal, Self::Wall, Self::Expanded, Self::Fringe, Self::Path];
}

/// The marks, then paper and faint text.
const FLAT: [[u8; 3]; 9] = [
    [0xff, 0xff, 0xff],
    [0xb4, 0xd8, 0xf8],
    [0xf5, 0x92, 0x1e],
    [0x74, 0x3c, 0xf0],
    [0x1c, 0x22, 0x2e],
    [0xe6, 0x1e, 0x1e],
    [0x10, 0xb4, 0x3c],
    [0xf3, 0xf4, 0xf6],
    [0x4b, 0x55, 0x63],
];

/// The steps in which a blend counts walls, and in which it counts what is on the open cells.
const WALL_STEPS: u32 = 8;
const GROUND_STEPS: u32 = 4;
const INK_COUNT: u32 =
    FLAT.len() as u32 + (WALL_STEPS + 1) * (GROUND_STEPS + 1) * (GROUND_STEPS + 1);

/// A place in the one palette that every picture shares: the flat colours, then their blends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink(pub(super) u8);

impl Ink {
    pub(super) const PAPER: Self = Self(7);
    pub(super) const FAINT: Self = Self(8);
    pub(super) const TEXT: Self = Mark::Wall.ink();
    /// Past the palette, for the pixels that a frame of a GIF leaves as they were.
    pub(super) const CLEAR: Self = Self(INK_COUNT as u8);

    /// The colour of a pixel that covers `cells`, of which `open` are not walls. The shares of the
    /// search round up, so that a thin fringe stays in sight.
    #[inline]
    pub(super) fn blend(cells: u32, open: u32, expanded: u32, fringe: u32) -> Self {
        let walls = ((cells - open) * WALL_STEPS + cells / 2) / cells;
        let share = |count: u32| (count * GROUND_STEPS).div_ceil(open.max(1));
        let fringe = share(fringe);
        let expanded = share(expanded).min(GROUND_STEPS - fringe);
        let blend = (walls * (GROUND_STEPS + 1) + expanded) * (GROUND_STEPS + 1) + fringe;
        Self(FLAT.len() as u8 + blend as u8)
    }

    /// The colour of a cell that has `mark`, darkened by its cost within the grid's `range` of costs.
    /// The dearest cell is half way to a wall.
    #[inline]
    pub(super) fn shaded(mark: Mark, cost: u16, (least, most): (u16, u16)) -> Self {
        if mark == Mark::Wall || cost <= least {
            return mark.ink();
        }
        let shade = (u32::from(cost - least) * WALL_STEPS / 2).div_ceil((most - least).into());
        let open = WALL_STEPS - shade;
        let share = |own: Mark| if mark == own { open } else { 0 };
        Self::blend(WALL_STEPS, open, share(Mark::Expanded), share(Mark::Fringe))
    }

    pub(super) fn rgb(self) -> [u8; 3] {
        let Some(blend) = u32::from(self.0).checked_sub(FLAT.len() as u32) else {
            return FLAT[usize::from(self.0)];
        };
        let base = GROUND_STEPS + 1;
        let (walls, expanded, fringe) = (blend / base / base, blend / base % base, blend % base);
        let expanded = expanded.min(GROUND_STEPS - fringe);
        let ground = WALL_STEPS - walls;
        let parts = [
            (Mark::Wall, walls * GROUND_STEPS),
            (Mark::Expanded, ground * expanded),
            (Mark::Fringe, ground * fringe),
            (Mark::Open, ground * (GROUND_STEPS - expanded - fringe)),
        ];
        [0, 1, 2].map(|channel| {
            let sum: u32 =
                parts.iter().map(|&(mark, part)| u32::from(mark.rgb()[channel]) * part).sum();
            (sum / (WALL_STEPS * GROUND_STEPS)) as u8
        })
    }

    /// The colour of every ink, in order.
    pub(super) fn palette() -> impl Iterator<Item = [u8; 3]> {
        (0..Self::CLEAR.0).map(|index| Self(index).rgb())
    }
}
