//! Solves 15-puzzles optimally with A* and IDA*.
//!
//! With no arguments it solves one built-in board with both. Given a file of Korf's instances (an
//! id, 16 tiles and the optimal length on each line) it solves the easiest with IDA*, and checks them:
//!
//! ```text
//! cargo run --release --example sliding_puzzle [FILE [COUNT]]
//! ```

mod puzzle;

use std::error::Error;

use searchwright::search::{IdaStar, Search};
use searchwright::{Budget, astar, ida_star};

use puzzle::{Board, Puzzle};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    if let Some(file) = arguments.next() {
        let text = std::fs::read_to_string(&file).map_err(|error| format!("{file}: {error}"))?;
        return check_easiest(&text, arguments.next().map_or(Ok(30), |count| count.parse())?);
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

/// Nobody can tell beforehand which puzzles are easy, so every search gets a turn until `count` end.
fn check_easiest(text: &str, count: usize) -> Result<(), Box<dyn Error>> {
    let mut searches = Vec::new();
    for line in
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let bad_line = || format!("expected an id, 16 solvable tiles and a length: {line}");
        let numbers: Vec<u8> = line
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map_err(|_| bad_line())?;
        let [id, tiles @ .., length] = <[u8; 18]>::try_from(numbers).map_err(|_| bad_line())?;
        searches.push((
            id,
            length,
            Search::new(Puzzle(Board::new(tiles).ok_or_else(bad_line)?), IdaStar),
        ));
    }
    let (turn, left_over) =
        (Budget::new().expansions(250_000), searches.len().saturating_sub(count));
    let mut searches = std::collections::VecDeque::from(searches);
    while searches.len() > left_over
        && let Some((id, length, mut search)) = searches.pop_front()
    {
        match search.run_within(&turn)?.cost() {
            None => searches.push_back((id, length, search)),
            Some(moves) if moves == length => {
                println!("puzzle {id:>3}: {moves} moves, {} expansions", search.stats().expanded)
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
