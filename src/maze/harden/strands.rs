//! Follows a corridor through a window, to tell whether another filling leaves it one path.

use super::window::{FRAME, Rows, Window};
use crate::maze::bits::set_bits;
use crate::maze::{Direction, Grid};

/// For each *port*, where the corridor crosses the ring or ends, the port at the other end of its strand.
pub(super) type Pairing = [u8; FRAME * FRAME];

/// In a [`Pairing`] of the strands outside the window: this one ends, or leaves the grid.
const END: u8 = u8::MAX;

/// How the corridor passes through a window. Sets of places have a bit for each.
pub(super) struct Strands {
    inside: u128,
    ports: u128,
    pub(super) old: Pairing,
    outside: Option<Pairing>,
}

impl Strands {
    /// The strands of `old`, or `None` if it holds a loop.
    pub(super) fn new(window: Window, old: &Rows, ends: &Rows) -> Option<Self> {
        let row = u128::from(window.inside());
        let inside: u128 = (1..=window.height as usize).map(|y| row << (y * FRAME)).sum();
        let open = places(old);
        let ports = open & !inside & beside(open & inside) | places(ends);
        let mut strands = Self { inside, ports, old: [0; _], outside: None };
        strands.old = strands.pair_inside(old)?;
        Some(strands)
    }

    /// Whether `pairing` changes just two strands, of which one is within the places `ring`.
    pub(super) fn crosses(&self, pairing: &Pairing, ring: u128) -> bool {
        let changed =
            set_bits(self.ports).filter(|&port| pairing[port as usize] != self.old[port as usize]);
        let changed: u128 = changed.map(|port| 1 << port).sum();
        (changed.count_ones(), (changed & ring).count_ones()) == (4, 2)
    }

    /// How `rows` joins the ports, or `None` if it holds a loop.
    pub(super) fn pair_inside(&self, rows: &Rows) -> Option<Pairing> {
        let mut pairing = [0; _];
        let mut left = places(rows) & self.inside | self.ports;
        while left & self.ports != 0 {
            let from = (left & self.ports).trailing_zeros();
            left ^= 1 << from;
            // Two ports in the ring may be neighbours, so a strand's first step is inwards.
            let ways = if self.inside >> from & 1 == 0 { self.inside } else { u128::MAX };
            let mut at = beside(1 << from) & left & ways;
            while at & self.ports == 0 {
                left ^= at;
                at = beside(at) & left;
            }
            left ^= at;
            let to = at.trailing_zeros();
            (pairing[from as usize], pairing[to as usize]) = (to as u8, from as u8);
        }
        (left == 0).then_some(pairing)
    }

    /// Whether strands joined inside by `pairing`, and outside as they are, make no loop, and lead
    /// from each loose end to the same other one as now.
    pub(super) fn leads_as_before(
        &mut self,
        pairing: &Pairing,
        window: Window,
        corridor: &Grid,
    ) -> bool {
        let ports = self.ports;
        let outside = self.outside.get_or_insert_with(|| pair_outside(ports, window, corridor));
        // The port at which the way in from `port` ends, and the strands that it takes.
        let follow = |pairing: &Pairing, mut port: usize| {
            let mut strands = 1;
            while let next = outside[usize::from(pairing[port])]
                && next != END
            {
                (port, strands) = (next.into(), strands + 1);
            }
            (pairing[port], strands)
        };
        let mut passed = 0;
        for port in set_bits(ports).map(|port| port as usize).filter(|&port| outside[port] == END) {
            let (last, strands) = follow(pairing, port);
            if last != follow(&self.old, port).0 {
                return false;
            }
            passed += strands;
        }
        passed == ports.count_ones()
    }
}

/// How the corridor outside `window` joins the `ports`.
fn pair_outside(mut ports: u128, window: Window, corridor: &Grid) -> Pairing {
    let mut pairing = [END; _];
    while ports != 0 {
        let port = ports.trailing_zeros() as usize;
        ports ^= 1 << port;
        let mut at = window.cell(port);
        if window.contains(at) {
            continue;
        }
        let neighbours = |cell| Direction::ALL.into_iter().map(move |way| way.step(cell));
        let mut behind = neighbours(at).find(|&cell| window.contains(cell));
        while let Some(next) =
            neighbours(at).find(|&cell| corridor.is_open(cell) & (Some(cell) != behind))
        {
            if window.contains(next) {
                let other = window.place(at);
                (pairing[port], pairing[usize::from(other)]) = (other, port as u8);
                ports ^= 1 << other;
                break;
            }
            (behind, at) = (Some(at), next);
        }
    }
    pairing
}

/// The set of the places whose bits are set in `rows`.
pub(super) fn places(rows: &Rows) -> u128 {
    rows.iter().rev().fold(0, |places, &row| places << FRAME | u128::from(row))
}

/// The neighbours of `places`. Those of a place in the ring may wrap, but only to the ring.
#[inline]
fn beside(places: u128) -> u128 {
    places << 1 | places >> 1 | places << FRAME | places >> FRAME
}
