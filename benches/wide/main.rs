//! Thirteen problems, written as users first write them, against pathfinding.
//!
//! Each has its natural state type with a derived `Hash`, no indexer and no pruning, and is solved
//! by one call. The engines are tuned on one half only, so the other half shows what to expect.
//!
//! ```text
//! cargo bench --bench wide -- [FILTER] [ROUNDS]
//! ```
//!
//! `FILTER` is `tuning`, `held`, or parts of names with commas between them.

pub mod alignment;
pub mod boxes;
pub mod cart;
pub mod case;
pub mod cube;
pub mod digits;
pub mod hanoi;
pub mod jugs;
pub mod keys;
pub mod pancakes;
pub mod queries;
pub mod rush_hour;
pub mod tiles;
pub mod words;

use case::{Timing, measure};

const TUNING: &str = "tuning";
const HELD_OUT: &str = "held out";

/// A problem's name, its half, and what times it for so many rounds.
type Row = (&'static str, &'static str, fn(usize) -> Timing);

const ROWS: [Row; 13] = [
    ("digits", TUNING, measure::<digits::Digits>),
    ("cube", TUNING, measure::<cube::Scramble>),
    ("tiles", TUNING, measure::<tiles::Tiles>),
    ("pancakes", TUNING, measure::<pancakes::Pancakes>),
    ("jugs", TUNING, measure::<jugs::Jugs>),
    ("queries", TUNING, measure::<queries::Query>),
    ("cart", HELD_OUT, measure::<cart::City>),
    ("keys", HELD_OUT, measure::<keys::Vault>),
    ("hanoi", HELD_OUT, measure::<hanoi::Hanoi>),
    ("alignment", HELD_OUT, measure::<alignment::Alignment>),
    ("boxes", HELD_OUT, measure::<boxes::Warehouse>),
    ("words", HELD_OUT, measure::<words::Ladder>),
    ("rush hour", HELD_OUT, measure::<rush_hour::RushHour>),
];

/// Prints the table, as Markdown.
pub fn main() {
    let (mut filter, mut rounds) = (String::new(), 3);
    // Cargo adds `--bench`.
    for argument in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        match argument.parse::<usize>() {
            Ok(number) => rounds = number.max(1),
            Err(_) => filter = argument,
        }
    }
    let is_wanted = |(name, half, _): &&Row| {
        filter.split(',').any(|part| name.contains(part) || half.starts_with(part))
    };

    println!("| Problem | Half | Engine | Expansions | Ours | Peer | Ratio | Own code | Limit |");
    println!("|{}", " --- |".repeat(9));
    let mut ratios = Vec::new();
    for (name, half, measure) in ROWS.iter().filter(is_wanted) {
        let Timing { engine, expanded, ours, peer, ratio, own_code } = measure(rounds);
        let limit = peer.div_duration_f64(own_code);
        let [ours, peer, own_code] = [ours, peer, own_code].map(|time| time.as_secs_f64() * 1e3);
        println!(
            "| {name} | {half} | {engine:?} | {expanded} | {ours:.0} ms | {peer:.0} ms | {ratio:.2}× \
             | {own_code:.0} ms | {limit:.1}× |"
        );
        ratios.push((*half, ratio));
    }

    println!();
    for (label, halves) in
        [(TUNING, &[TUNING][..]), (HELD_OUT, &[HELD_OUT]), ("all", &[TUNING, HELD_OUT])]
    {
        let chosen = ratios.iter().filter(|(half, _)| halves.contains(half));
        let logarithms: Vec<f64> = chosen.map(|(_, ratio)| ratio.ln()).collect();
        if let count @ 1.. = logarithms.len() {
            let mean = (logarithms.iter().sum::<f64>() / count as f64).exp();
            println!("Geometric mean, {label} ({count}): {mean:.2}×");
        }
    }
}
