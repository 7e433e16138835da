//! Places queens on a chessboard so that none attacks another, with three engines.

use searchwright::local::{Anneal, HillClimb, LocalSearch};
use searchwright::rand::seq::SliceRandom;
use searchwright::{Budget, LocalSearchError, LocalSearchProblem, Rng, local_beam_search};

struct Queens(usize);

impl LocalSearchProblem for Queens {
    /// The column of the queen in each row. No two share one, so only diagonals can clash.
    type State = Vec<usize>;
    /// Two rows to swap.
    type Move = (usize, usize);
    type Score = usize;
    type Scratch = ();

    fn initial(&self, rng: &mut Rng) -> Vec<usize> {
        let mut columns: Vec<usize> = (0..self.0).collect();
        columns.shuffle(rng);
        columns
    }

    fn moves(&self, _: &Vec<usize>) -> impl IntoIterator<Item = (usize, usize)> {
        (0..self.0).flat_map(|row| (0..row).map(move |other| (row, other)))
    }

    fn apply(&self, columns: &mut Vec<usize>, &(row, other): &(usize, usize)) -> (usize, usize) {
        columns.swap(row, other);
        (row, other)
    }

    fn score(&self, columns: &Vec<usize>, _: &mut ()) -> Option<usize> {
        let pairs = self.moves(columns).into_iter();
        Some(pairs.filter(|&(a, b)| columns[a].abs_diff(columns[b]) == a - b).count())
    }
}

fn main() -> Result<(), LocalSearchError> {
    let (queens, solved) = (Queens(16), Budget::new().target(0));
    let climb = HillClimb::steepest().sideways(100).until_spent();
    let reports = [
        ("hill climbing", LocalSearch::new(&queens, climb).run_within(&solved)?.clone()),
        ("annealing", LocalSearch::new(&queens, Anneal::new()).run_within(&solved)?.clone()),
        ("beam search", local_beam_search(&queens, 8, 0)?),
    ];
    for (name, report) in &reports {
        println!("{name}: {} attacks at evaluation {}", report.score(), report.stats().best_at);
    }
    for &column in reports[0].1.state() {
        println!("{}Q{}", ". ".repeat(column), " .".repeat(queens.0 - 1 - column));
    }
    Ok(())
}
