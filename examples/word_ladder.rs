//! Turns one word into another a letter at a time: heap-owning states, and labelled actions.
//!
//! ```text
//! cargo run --example word_ladder [FROM TO]
//! ```

use std::error::Error;

use searchwright::{SearchProblem, astar};

const WORDS: &str = "bold bolt boat coat cold colt cord card care core corn word ward warm worm wore \
                     wire fire fore form farm harm hard herd head heal teal tell tall tail mail main";

struct Ladder {
    words: Vec<String>,
    from: String,
    to: String,
}

/// Put this letter at this position.
struct Change {
    position: usize,
    letter: char,
}

fn differences(from: &str, to: &str) -> impl Iterator<Item = Change> {
    let pairs = from.chars().zip(to.chars()).enumerate();
    pairs
        .filter(|(_, (old, new))| old != new)
        .map(|(position, (_, letter))| Change { position, letter })
}

impl Ladder {
    /// The steps from `word`, each with the change that makes it.
    fn changes(&self, word: &str) -> impl Iterator<Item = (Change, String, usize)> {
        let neighbours = self.words.iter().filter(|next| differences(word, next).count() == 1);
        neighbours.flat_map(|next| differences(word, next).map(|change| (change, next.clone(), 1)))
    }
}

impl SearchProblem for Ladder {
    type State = String;
    type Cost = usize;

    fn start(&self) -> String {
        self.from.clone()
    }

    fn is_goal(&self, word: &String) -> bool {
        *word == self.to
    }

    fn successors(&self, word: &String) -> impl IntoIterator<Item = (String, usize)> {
        self.changes(word).map(|(_, next, cost)| (next, cost))
    }

    /// Each wrong letter takes at least one step.
    fn heuristic(&self, word: &String) -> usize {
        differences(word, &self.to).count()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = WORDS.split_whitespace().map(String::from).collect();
    let word =
        |n, default: &str| match std::env::args().nth(n).unwrap_or(default.into()).to_lowercase() {
            word if words.contains(&word) => Ok(word),
            word => Err(format!("{word} is not one of: {WORDS}")),
        };
    let ladder = Ladder { from: word(1, "boat")?, to: word(2, "main")?, words };

    let report = astar(&ladder)?;
    let (path, changes) =
        report.path().zip(report.actions(|word| ladder.changes(word))?).ok_or("no ladder")?;
    println!("{}", path[0]);
    for (word, Change { position, letter }) in path[1..].iter().zip(changes) {
        println!("{word}  letter {} becomes {letter}", position + 1);
    }
    Ok(())
}
