//! The ends of a maze that marks none.

use crate::maze::{Cell, Grid};
use crate::search::End;

/// The corner for `end` or, if both corners are walls, a gap in the border: not the one that the
/// `other` end is in.
pub(super) fn implied_end(grid: &Grid, end: End, other: Option<Cell>) -> Result<Cell, String> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let corners = [Cell::new(0, 0), Cell::new(right, bottom)];
    if corners.map(|corner| grid.is_open(corner)) != [false; 2] {
        return match corners[end as usize] {
            corner if grid.is_open(corner) => Ok(corner),
            corner => Err(format!("nothing is marked, and the corner {corner} is on a wall")),
        };
    }
    // Both ways round from the upper-left corner to the lower-right are in reading order.
    let over = (0..right).map(|x| (x, 0)).chain((0..=bottom).map(|y| (right, y)));
    let under = (0..bottom).map(|y| (0, y)).chain((0..=right).map(|x| (x, bottom)));
    let border = over.chain(under.filter(|_| right > 0 && bottom > 0));
    // Each gap's first cell, and whether the other end is in it.
    let (mut gaps, mut count, mut was_open) = (corners.map(|corner| (corner, false)), 0, false);
    for cell in border.map(|(x, y)| Cell::new(x, y)) {
        let is_open = grid.is_open(cell);
        if is_open && !was_open {
            count += 1;
            gaps[count % 2] = (cell, false);
        }
        gaps[count % 2].1 |= is_open && other == Some(cell);
        was_open = is_open;
    }
    gaps.sort_by_key(|(cell, _)| (cell.y, cell.x));
    let (usual, is_taken) = gaps[end as usize];
    match count {
        2 => Ok(if is_taken { gaps[1 - end as usize].0 } else { usual }),
        _ => Err(format!(
            "nothing is marked, the corners are on walls, and the border has {count} gaps, not 2"
        )),
    }
}
