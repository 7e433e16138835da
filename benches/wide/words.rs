//! Change one word into another, a letter at a time. The words are `String`s.

use std::collections::HashMap;
use std::sync::Arc;

use pathfinding::prelude::bfs;
use searchwright::rand::RngExt;
use searchwright::{SearchProblem, seeded_rng};

use super::case::{Case, Engine, steps};

/// The words that differ from each word in one letter.
type Dictionary = HashMap<String, Vec<String>>;

/// One query.
#[derive(Debug)]
pub struct Ladder {
    dictionary: Arc<Dictionary>,
    from: String,
    to: String,
}

impl Ladder {
    fn moves<'a>(&'a self, word: &String) -> impl Iterator<Item = String> + use<'a> {
        self.dictionary[word].iter().cloned()
    }
}

fn link(words: &[String]) -> Dictionary {
    let mut dictionary: Dictionary = words.iter().map(|word| (word.clone(), Vec::new())).collect();
    for word in words {
        let change = |at| {
            ('a'..='z').map(move |letter| format!("{}{letter}{}", &word[..at], &word[at + 1..]))
        };
        let is_neighbour = |other: &String| other != word && dictionary.contains_key(other);
        let neighbours = (0..word.len()).flat_map(change).filter(is_neighbour).collect();
        dictionary.insert(word.clone(), neighbours);
    }
    dictionary
}

impl SearchProblem for Ladder {
    type State = String;
    type Cost = u32;

    fn start(&self) -> String {
        self.from.clone()
    }

    fn is_goal(&self, state: &String) -> bool {
        *state == self.to
    }

    fn successors(&self, state: &String) -> impl IntoIterator<Item = (String, u32)> {
        self.moves(state).map(|next| (next, 1))
    }
}

impl Case for Ladder {
    const ENGINE: Engine = Engine::Bfs;

    fn instances() -> Vec<Self> {
        // Made-up words, with about as many neighbours as English words of five letters have.
        let mut rng = seeded_rng(6, 0);
        let mut word = |_| (0..5).map(|_| rng.random_range('a'..='i')).collect();
        let words: Vec<String> = (0..8000).map(&mut word).collect();
        let dictionary = Arc::new(link(&words));
        let ladder = |ends: &[String]| Self {
            dictionary: Arc::clone(&dictionary),
            from: ends[0].clone(),
            to: ends[1].clone(),
        };
        words.chunks(2).take(60).map(ladder).collect()
    }

    fn peer(&self) -> Option<u32> {
        bfs(&self.start(), |state| self.moves(state), |state| self.is_goal(state)).map(steps)
    }
}
