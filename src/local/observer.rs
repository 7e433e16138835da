//! Watching a local search.

use std::ops::ControlFlow;
use std::time::Duration;

use super::report::Stats;
use super::status::Status;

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
    note = "implement `searchwright::local::Observer` for a type of your own, with `improved`, `moved`, `evaluated` or `status`"
)]
pub trait Observer<State, S> {
    /// `state` is the best so far. The start is included.
    #[inline]
    fn improved(&mut self, state: &State, score: S, stats: &Stats) {
        let _ = (state, score, stats);
    }

    /// `state` has become the current state. The start is included.
    #[inline]
    fn moved(&mut self, state: &State, score: S) {
        let _ = (state, score);
    }

    /// An evaluation has been made and acted on, and `best` is the best score so far. Break to stop
    /// the run, which can be resumed.
    #[inline]
    fn evaluated(&mut self, best: S, stats: &Stats) -> ControlFlow<()> {
        let _ = (best, stats);
        ControlFlow::Continue(())
    }

    /// How the search stands, for a progress bar or a plot. Returns how long to wait before the next
    /// call, or `None` for no more in this run.
    ///
    /// It is called when a run begins, then as asked, and when the run ends. The clock is read only
    /// if it asks for another call.
    #[inline]
    fn status(&mut self, status: &Status<S>) -> Option<Duration> {
        let _ = status;
        None
    }
}

impl<State, S> Observer<State, S> for () {}

impl<State, S, O: Observer<State, S> + ?Sized> Observer<State, S> for &mut O {
    #[inline]
    fn improved(&mut self, state: &State, score: S, stats: &Stats) {
        (**self).improved(state, score, stats);
    }

    #[inline]
    fn moved(&mut self, state: &State, score: S) {
        (**self).moved(state, score);
    }

    #[inline]
    fn evaluated(&mut self, best: S, stats: &Stats) -> ControlFlow<()> {
        (**self).evaluated(best, stats)
    }

    #[inline]
    fn status(&mut self, status: &Status<S>) -> Option<Duration> {
        (**self).status(status)
    }
}
