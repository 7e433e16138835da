//! Ctrl-C and the other signals that ask a process to end. They stop a search that can keep its
//! result, and otherwise end the tool, leaving no unfinished file.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use searchwright::Cancel;

/// How long a stopped search is safe from further signals. A closing terminal and `timeout` each
/// send two at once, and so does an impatient user.
const GRACE: Duration = Duration::from_secs(1);

/// What a signal finds. It waits while this is locked.
pub struct Pending {
    is_watched: bool,
    /// The search that the next signal stops, in place of the tool.
    pub search: Option<Cancel>,
    stopped_at: Option<Instant>,
    /// Unfinished files, which must not outlive the tool.
    pub files: Vec<PathBuf>,
}

static PENDING: Mutex<Pending> =
    Mutex::new(Pending { is_watched: false, search: None, stopped_at: None, files: Vec::new() });

/// Locks what is pending, and watches for signals from now on.
pub fn pending() -> Result<MutexGuard<'static, Pending>> {
    let mut pending = lock();
    if !std::mem::replace(&mut pending.is_watched, true) {
        watch()?;
    }
    Ok(pending)
}

fn lock() -> MutexGuard<'static, Pending> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the search if there is one, and otherwise tidies up and calls `end_process`.
fn handle(end_process: impl FnOnce()) {
    let mut pending = lock();
    if let Some(search) = pending.search.take() {
        pending.stopped_at = Some(Instant::now());
        return search.cancel();
    }
    if pending.stopped_at.is_some_and(|stopped| stopped.elapsed() < GRACE) {
        return;
    }
    for file in &pending.files {
        // One that is gone already was finished or abandoned.
        let _ = std::fs::remove_file(file);
    }
    end_process();
}

#[cfg(unix)]
fn watch() -> Result<()> {
    use signal_hook::consts::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
    };

    let ending = [SIGINT, SIGTERM, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    let hangup = is_fatal(SIGHUP).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new(ending.into_iter().chain(hangup))?;
    // Once this is caught, a write past the limit on file size fails like any other.
    signals.add_signal(SIGXFSZ)?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            // A shell leaves its loop only if the command died by the signal.
            handle(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    })?;
    Ok(())
}

/// Whether `signal` is known to end this process. Under `nohup` a hangup is ignored, and catching it
/// would stop a run that is meant to go on.
#[cfg(unix)]
fn is_fatal(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    ignored.is_some_and(|mask| mask >> (signal - 1) & 1 == 0)
}

#[cfg(not(unix))]
fn watch() -> Result<()> {
    /// What shells report for a process that Ctrl-C ended.
    const EXIT_CODE: i32 = 130;
    Ok(ctrlc::set_handler(|| handle(|| std::process::exit(EXIT_CODE)))?)
}
