//! Watching a path search.

use std::ops::ControlFlow;

use super::Stats;

/// Sees a path search as it runs, and can stop it. `()` is the absent observer and costs nothing.
///
/// ```
/// use std::ops::ControlFlow;
/// use searchwright::from_fn;
/// use searchwright::search::{Dfs, Observer, Search, Stats};
///
/// struct Trail(Vec<u32>);
///
/// impl Observer<u32> for Trail {
///     fn expanded(&mut self, state: &u32, _: &Stats) -> ControlFlow<()> {
///         self.0.push(*state);
///         ControlFlow::Continue(())
///     }
/// }
///
/// let mut trail = Trail(Vec::new());
/// let count_up = from_fn(0, |&n| [(n + 1, 1)], |&n| n == 3);
/// Search::new(count_up, Dfs).observer(&mut trail).run()?;
/// assert_eq!(trail.0, [0, 1, 2]);
/// # Ok::<(), searchwright::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an observer",
    note = "implement `searchwright::search::Observer` for a type of your own, with `discovered` or `expanded`"
)]
pub trait Observer<State> {
    /// `state` has joined the fringe for the first time. Starts are included.
    #[inline]
    fn discovered(&mut self, state: &State) {
        let _ = state;
    }

    /// `state` has a new best path, by way of `parent` (`None` at a start). This follows
    /// [`discovered`](Self::discovered), and comes again for each better path. `cost` is that of the
    /// path, as by [`Cost::as_f64`](super::Cost::as_f64), if the engine keeps costs.
    #[inline]
    fn reached(&mut self, state: &State, parent: Option<&State>, cost: Option<f64>) {
        let _ = (state, parent, cost);
    }

    /// `state` has been expanded, after the discoveries that this made. Break to stop the run, which
    /// can be resumed.
    #[inline]
    fn expanded(&mut self, state: &State, stats: &Stats) -> ControlFlow<()> {
        let _ = (state, stats);
        ControlFlow::Continue(())
    }

    /// Whether this observer does anything. If not, an engine may expand states on other threads
    /// without showing them.
    #[inline]
    fn is_watching(&self) -> bool {
        true
    }
}

impl<State> Observer<State> for () {
    #[inline]
    fn is_watching(&self) -> bool {
        false
    }
}

impl<State, O: Observer<State> + ?Sized> Observer<State> for &mut O {
    #[inline]
    fn discovered(&mut self, state: &State) {
        (**self).discovered(state);
    }

    #[inline]
    fn reached(&mut self, state: &State, parent: Option<&State>, cost: Option<f64>) {
        (**self).reached(state, parent, cost);
    }

    #[inline]
    fn expanded(&mut self, state: &State, stats: &Stats) -> ControlFlow<()> {
        (**self).expanded(state, stats)
    }

    #[inline]
    fn is_watching(&self) -> bool {
        (**self).is_watching()
    }
}
