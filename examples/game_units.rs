//! 500 units cross a 512 × 512 map of rooms, mud and doors, with 2 ms of searching a frame.
//!
//! One search from the goal gives every cell its next step. When doors open or shut it begins again,
//! and a unit waits for the few frames until the search has come as far as its cell.

use std::collections::HashSet;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use searchwright::maze::{Cell, Grid, MazeError, Route};
use searchwright::rand::RngExt;
use searchwright::rand::seq::IndexedRandom;
use searchwright::search::{Distances, Search};
use searchwright::{Budget, seeded_rng};

const SIDE: u32 = 512;
const ROOM: u32 = 32;
const GOAL: Cell = Cell::new(SIDE / 2 + 5, SIDE / 2 + 5);
const FRAMES_BETWEEN_CHANGES: u32 = 100;
const CHANGES: u32 = 3;

/// The map, and its doors. The other doorways stay open, and join every room to the rest.
fn castle() -> Result<(Grid, Vec<Cell>), MazeError> {
    let (mut map, mut doors) = (Grid::open(SIDE, SIDE)?, Vec::new());
    for cell in map.cells() {
        match (cell.x % ROOM, cell.y % ROOM) {
            (16, 0) if cell.x > ROOM => doors.push(cell),
            (16, 0) | (0, 16) => {}
            (0, _) | (_, 0) => map.set_open(cell, false)?,
            (10..22, 10..22) => map.set_cost(cell, 5)?,
            _ => {}
        }
    }
    Ok((map, doors))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (map, doors) = castle()?;
    let mut rng = seeded_rng(1, 0);
    let anywhere = || Cell::new(rng.random_range(0..SIDE), rng.random_range(0..SIDE));
    let mut units: Vec<_> =
        std::iter::repeat_with(anywhere).filter(|&cell| map.is_open(cell)).take(500).collect();

    // The search lasts across frames, so it holds the map in an `Arc`. It has no use for a start.
    let mut map = Arc::new(map);
    let to_goal = |map: &Arc<Grid>| {
        Route::new(Arc::clone(map), GOAL, GOAL).map(|route| route.diagonal().from_goal())
    };
    let mut search = Search::new(to_goal(&map)?, Distances);
    let budget = Budget::new().time(Duration::from_millis(2));

    let (mut frame, mut steps, mut waits) = (0, 0, 0);
    while !units.is_empty() {
        frame += 1;
        if frame % FRAMES_BETWEEN_CHANGES == 0 && frame <= CHANGES * FRAMES_BETWEEN_CHANGES {
            // This copies the map, since the search still holds the old one.
            let changed = Arc::make_mut(&mut map);
            let occupied: HashSet<_> = units.iter().collect();
            for &door in doors.sample(&mut rng, 60).filter(|door| !occupied.contains(door)) {
                changed.set_open(door, !changed.is_open(door))?;
            }
            search.restart(to_goal(&map)?);
        }
        search.run_within(&budget)?;

        let route = search.problem().route();
        for unit in &mut units {
            match search.parent_of(&route.index(*unit)?) {
                Some(next) => (*unit, steps) = (route.cell(next), steps + 1),
                None => waits += 1,
            }
            assert!(map.is_open(*unit), "no unit walks through a shut door");
        }
        units.retain(|&unit| unit != GOAL);
    }
    println!("500 units arrived in {frame} frames, after {steps} steps and {waits} waits in all");
    Ok(())
}
