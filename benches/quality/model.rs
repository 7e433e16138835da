//! What the benchmark needs from a problem beyond searching it.

use searchwright::LocalSearchProblem;

/// A problem that every contestant can search. Its score is to be made low.
pub trait Model:
    LocalSearchProblem<
        State: PartialEq + Send + Sync,
        Move: PartialEq + Send,
        Score = i64,
        Scratch: Send,
    > + Sync
{
}

impl<P> Model for P where
    P: LocalSearchProblem<
            State: PartialEq + Send + Sync,
            Move: PartialEq + Send,
            Score = i64,
            Scratch: Send,
        > + Sync
{
}

type Rescore<P> = dyn Fn(&P, &<P as LocalSearchProblem>::State) -> i64;

/// A problem, and a way to score a result from its data alone, which panics if that is no solution.
pub struct Instance<P: Model> {
    pub problem: P,
    rescore: Box<Rescore<P>>,
}

impl<P: Model> Instance<P> {
    pub fn new(problem: P, rescore: impl Fn(&P, &P::State) -> i64 + 'static) -> Self {
        Self { problem, rescore: Box::new(rescore) }
    }

    pub fn rescore(&self, state: &P::State) -> i64 {
        (self.rescore)(&self.problem, state)
    }
}

/// The whole numbers in a text.
pub fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().expect("a whole number")).collect()
}
