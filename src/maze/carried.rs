//! The maze that a PNG of it carries, so that the picture reads back exactly.
//!
//! It is in chunks of a private type, whose name tells editors to drop them if they change the pixels.
//! Together they hold six big-endian `u32`s (the size, the start and the goal), then the open cells of
//! each row as little-endian `u64`s, then a big-endian `u16` for each cell if there are costs.

use std::io::{self, Write};

use png::chunk::ChunkType;

use super::bits::window;
use super::read::ReadError;
use super::{Cell, Grid, Maze};

const CHUNK: ChunkType = ChunkType(*b"maZE");
/// The most bytes in one chunk. Decoders limit the size of those that they do not know.
const CHUNK_BYTES: usize = 1 << 20;

/// The first cell of each run of 64, with a bit for each cell of the run.
fn runs(grid: &Grid) -> impl Iterator<Item = (Cell, u64)> + use<> {
    let width = grid.width();
    let run = move |x, y| (Cell::new(x, y), u64::MAX >> 64_u32.saturating_sub(width - x));
    (0..grid.height()).flat_map(move |y| (0..width).step_by(64).map(move |x| run(x, y)))
}

pub(super) fn write(maze: &Maze, png: &mut png::Writer<impl Write>) -> io::Result<()> {
    let (grid, start, goal) = (maze.grid(), maze.start(), maze.goal());
    let header = [grid.width(), grid.height(), start.x, start.y, goal.x, goal.y];
    let mut bytes = header.map(u32::to_be_bytes).concat();
    let mut put = |more: &[u8]| {
        if bytes.len() >= CHUNK_BYTES {
            png.write_chunk(CHUNK, &bytes)?;
            bytes.clear();
        }
        bytes.write_all(more)
    };
    for (first, cells) in runs(grid) {
        put(&(window(grid.words(), grid.layout().index(first)) & cells).to_le_bytes())?;
    }
    if grid.has_costs() {
        grid.cells().try_for_each(|cell| put(&grid.cost(cell).unwrap_or(1).to_be_bytes()))?;
    }
    Ok(png.write_chunk(CHUNK, &bytes)?)
}

/// The maze in `file`, if that is a PNG which carries one.
pub(super) fn from_png(file: &[u8]) -> Result<Option<Maze>, ReadError> {
    let (mut rest, mut bytes) =
        (file.strip_prefix(b"\x89PNG\r\n\x1a\n").unwrap_or_default(), Vec::new());
    // A chunk is its length, its type, its data and a checksum.
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some((chunk, after)) =
            after.split_at_checked((u32::from_be_bytes(*length) as usize).saturating_add(8))
    {
        if chunk.starts_with(&CHUNK.0) {
            bytes.extend_from_slice(&chunk[4..chunk.len() - 4]);
        }
        rest = after;
    }
    if bytes.is_empty() {
        return Ok(None);
    }
    // The chunks come before the pixels, so this tests their checksums.
    let mut options = png::DecodeOptions::default();
    options.set_skip_ancillary_crc_failures(false);
    let checked = png::Decoder::new_with_options(io::Cursor::new(file), options).read_info();
    checked.map_err(|error| ReadError::Image(error.to_string()))?;
    parse(&bytes)?.ok_or_else(|| ReadError::Image("the maze in it is damaged".to_owned())).map(Some)
}

fn parse(bytes: &[u8]) -> Result<Option<Maze>, ReadError> {
    let Some((header, body)) = bytes.split_first_chunk::<24>() else { return Ok(None) };
    let [width, height, start_x, start_y, goal_x, goal_y] =
        std::array::from_fn(|at| u32::from_be_bytes(header.as_chunks().0[at]));
    Grid::check_size(width.into(), height.into())?;
    let walls = 8 * u64::from(width.div_ceil(64) * height);
    if ![walls, walls + 2 * u64::from(width * height)].contains(&(body.len() as u64)) {
        return Ok(None);
    }
    let (mut grid, (walls, costs)) = (Grid::walled(width, height)?, body.split_at(walls as usize));
    for ((first, cells), open) in runs(&grid).zip(walls.as_chunks().0) {
        grid.open_run(first, u64::from_le_bytes(*open) & cells);
    }
    if !costs.is_empty() {
        let mut by_index = grid.unit_costs()?;
        for (cell, &cost) in grid.cells().zip(costs.as_chunks().0) {
            by_index[grid.layout().index(cell) as usize] = u16::from_be_bytes(cost);
        }
        if by_index.contains(&0) {
            return Ok(None);
        }
        grid.set_costs(by_index);
    }
    Ok(Some(Maze::new(grid, Cell::new(start_x, start_y), Cell::new(goal_x, goal_y))?))
}
