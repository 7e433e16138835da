//! One counter for the whole process, which changes whenever a run may have to stop.
//!
//! Reading the clock takes longer than a step of many searches, and reading it every so many steps
//! overruns when quick steps are followed by slow ones. So inner loops watch this counter instead.
//! Raising a cancel flag changes it at once. A *ticker* thread changes it every half millisecond for
//! as long as some run with a time limit keeps asking, and is parked otherwise.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicUsize};
use std::thread::{self, Thread};
use std::time::Duration;

const TICK: Duration = Duration::from_micros(500);

/// Every search reads the count at every step, so nothing else may share its cache line.
#[repr(align(128))]
struct Pulse(AtomicUsize);

static PULSE: Pulse = Pulse(AtomicUsize::new(0));

/// What the ticker is doing: one of the four constants below. A request sets the lowest bit, and only the
/// ticker changes anything else.
static STATE: AtomicU8 = AtomicU8::new(PARKED);
const PARKED: u8 = 0;
/// Told to start, but not yet seen to run. Where there are no threads, this is for good.
const WAKING: u8 = 1;
/// Running, and due to park at its next tick.
const UNWANTED: u8 = 2;
/// Running, and asked for another tick since its last.
const WANTED: u8 = 3;

static TICKER: LazyLock<Option<Thread>> = LazyLock::new(|| {
    let ticker = thread::Builder::new().name("searchwright-ticker".into()).spawn(tick_on_demand);
    ticker.ok().map(|handle| handle.thread().clone())
});

/// The count, for an inner loop to compare.
#[inline]
pub(super) fn peek() -> usize {
    PULSE.0.load(Relaxed)
}

/// The count. Whatever was done before it took this value is visible afterwards.
#[inline]
pub(super) fn read() -> usize {
    PULSE.0.load(SeqCst)
}

/// Changes the count. This is safe in a signal handler.
pub(super) fn beat() {
    PULSE.0.fetch_add(1, SeqCst);
}

/// Asks for the count to change within a tick, and returns whether it will. If not, the ticker is
/// not running yet or cannot run, and the caller must watch the clock itself.
#[inline]
pub(super) fn request_tick() -> bool {
    let state = match STATE.load(SeqCst) {
        PARKED | UNWANTED => STATE.fetch_or(1, SeqCst),
        asked => asked,
    };
    if state == PARKED {
        TICKER.iter().for_each(Thread::unpark);
    }
    matches!(state, UNWANTED | WANTED)
}

/// Whether a ticker can run here. It starts the thread if need be.
pub(super) fn has_ticker() -> bool {
    TICKER.is_some()
}

fn tick_on_demand() {
    loop {
        while STATE.compare_exchange(WAKING, WANTED, SeqCst, SeqCst).is_err() {
            thread::park();
        }
        loop {
            thread::sleep(TICK);
            let is_wanted = STATE.compare_exchange(UNWANTED, PARKED, SeqCst, SeqCst).is_err();
            if is_wanted {
                STATE.store(UNWANTED, SeqCst);
            }
            // The beat comes second, so it answers every request that the update has erased.
            beat();
            if !is_wanted {
                break;
            }
        }
    }
}
