//! Solves 15-puzzles optimally with A* and IDA*.
//!
//! With no arguments it solves one built-in board with both, by Manhattan distances. Given a file of
//! Korf's instances (an id, 16 tiles and the optimal length on each line) it builds pattern databases,
//! solves them all or the easiest `COUNT` with IDA*, and checks the lengths:
//!
//! ```text
//! cargo run --release --example sliding_puzzle [FILE [COUNT]]
//! ```

mod patterns;
mod puzzle;

use std::collections::VecDeque;
use std::error::Error;

use searchwright::search::{IdaStar, Search};
use searchwright::{Budget, astar, ida_star};

use puzzle::{Board, Puzzle};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    if let Some(file) = arguments.next() {
        let text = std::fs::read_to_string(&file).map_err(|error| format!("{file}: {error}"))?;
        let parse = |count: String| count.parse().map_err(|_| format!("{count} is not a count"));
        return check_easiest(&read(&text)?, arguments.next().map_or(Ok(usize::MAX), parse)?);
    }
    let board =
        Board::new([1, 5, 2, 3, 8, 4, 12, 7, 13, 10, 0, 11, 9, 14, 6, 15]).ok_or("unsolvable")?;
    for (name, report) in [("A*", astar(&Puzzle(board))?), ("IDA*", ida_star(&Puzzle(board))?)] {
        let (moves, stats) = (report.cost().ok_or("no path")?, report.stats());
        println!(
            "{name:>4}: {moves} moves, {} expansions, largest fringe {}",
            stats.expanded, stats.max_fringe
        );
    }
    Ok(())
}

struct Instance {
    id: u32,
    tiles: [u8; 16],
    length: u8,
}

fn read(text: &str) -> Result<Vec<Instance>, String> {
    let instance = |line: &str| {
        let mut fields = line.split_whitespace();
        let id = fields.next()?.parse().ok()?;
        let numbers: Vec<u8> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
        let [tiles @ .., length] = <[u8; 17]>::try_from(numbers).ok()?;
        Board::new(tiles).map(|_| Instance { id, tiles, length })
    };
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let complaint = |line| format!("expected an id, 16 solvable tiles and a length: {line}");
    lines.map(|line| instance(line).ok_or_else(|| complaint(line))).collect()
}

/// Nobody can tell beforehand which puzzles are easy, so every search gets a turn until `count` end.
fn check_easiest(instances: &[Instance], count: usize) -> Result<(), Box<dyn Error>> {
    let estimate = patterns::estimator()?;
    let mut searches: VecDeque<_> = instances
        .iter()
        .map(|instance| {
            (instance, Search::new(patterns::puzzle(instance.tiles, &estimate), IdaStar))
        })
        .collect();
    let (turn, left_over) =
        (Budget::new().expansions(100_000), searches.len().saturating_sub(count));
    while searches.len() > left_over
        && let Some((instance, mut search)) = searches.pop_front()
    {
        let Instance { id, length, .. } = *instance;
        match search.run_within(&turn)?.cost() {
            None => searches.push_back((instance, search)),
            Some(moves) if moves == length => {
                println!("puzzle {id}: {moves} moves, {} expansions", search.stats().expanded)
            }
            Some(moves) => {
                return Err(
                    format!("puzzle {id}: {moves} moves, but the file says {length}").into()
                );
            }
        }
    }
    Ok(())
}
