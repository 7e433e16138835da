//! Watching a local search.

use std::ops::ControlFlow;

use super::Stats;

/// Sees a local search as it runs, and can stop it. `()` is the absent observer and costs nothing.
///
/// [`Restarts::observer`](super::Restarts::observer) says what it sees of many chains.
///
/// ```
/// use searchwright::local::{Observer, Stats};
///
/// /// The best score against evaluations.
/// struct Curve(Vec<(u64, f64)>);
///
/// impl<State> Observer<State, f64> for Curve {
///     fn improved(&mut self, _: &State, score: f64, stats: &Stats) {
///         self.0.push((stats.evaluations, score));
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an observer",
    note = "implement `searchwright::local::Observer` for a type of your own, with `improved`, `moved` or `evaluated`"
)]
pub trait Observer<State, S> {
    /// `state` is the best so far. The start is included.
    #[inline(always)]
    fn improved(&mut self, state: &State, score: S, stats: &Stats) {
        let _ = (state, score, stats);
    }

    /// `state` has become the current state. The start is included.
    #[inline(always)]
    fn moved(&mut self, state: &State, score: S) {
        let _ = (state, score);
    }

    /// An evaluation has been made and acted on, and `best` is the best score so far. Break to stop
    /// the run, which can be resumed.
    #[inline(always)]
    fn evaluated(&mut self, best: S, stats: &Stats) -> ControlFlow<()> {
        let _ = (best, stats);
        ControlFlow::Continue(())
    }
}

impl<State, S> Observer<State, S> for () {}

impl<State, S, O: Observer<State, S> + ?Sized> Observer<State, S> for &mut O {
    #[inline(always)]
    fn improved(&mut self, state: &State, score: S, stats: &Stats) {
        (**self).improved(state, score, stats);
    }

    #[inline(always)]
    fn moved(&mut self, state: &State, score: S) {
        (**self).moved(state, score);
    }

    #[inline(always)]
    fn evaluated(&mut self, best: S, stats: &Stats) -> ControlFlow<()> {
        (**self).evaluated(best, stats)
    }
}
