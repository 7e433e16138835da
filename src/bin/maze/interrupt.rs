//! Ctrl-C: it stops a search that can keep its result, and otherwise ends the tool cleanly.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use searchwright::Cancel;

/// What shells report for a process that Ctrl-C ended.
const EXIT_CODE: i32 = 130;

/// What an interrupt finds. It waits while this is locked.
pub struct Pending {
    is_watched: bool,
    /// The search that the next interrupt stops, in place of the tool.
    pub search: Option<Cancel>,
    /// Unfinished files, which must not outlive the tool.
    pub files: Vec<PathBuf>,
}

static PENDING: Mutex<Pending> =
    Mutex::new(Pending { is_watched: false, search: None, files: Vec::new() });

/// Locks what is pending, and watches for interrupts from now on.
pub fn pending() -> Result<MutexGuard<'static, Pending>> {
    let mut pending = lock();
    if !std::mem::replace(&mut pending.is_watched, true) {
        ctrlc::set_handler(handle)?;
    }
    Ok(pending)
}

fn lock() -> MutexGuard<'static, Pending> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn handle() {
    let mut pending = lock();
    if let Some(search) = pending.search.take() {
        return search.cancel();
    }
    for file in &pending.files {
        // One that is gone already was finished or abandoned.
        let _ = std::fs::remove_file(file);
    }
    std::process::exit(EXIT_CODE);
}
