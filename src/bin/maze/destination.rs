//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile, TempPath};

use crate::interrupt;

/// A path that could be written when it was checked.
pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that they survive.
    path: PathBuf,
}

/// Contents that are safe on disk, beside the file that they will replace.
pub struct Staged {
    destination: Destination,
    /// None for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
}

impl Destination {
    /// Fails now if writing would fail later: for want of a folder, of permission or of any space.
    pub fn new(name: &Path) -> Result<Self> {
        let path = fs::canonicalize(name).unwrap_or_else(|_| name.to_owned());
        let destination = Self { name: name.to_owned(), path };
        destination.check().with_context(|| destination.failure())?;
        Ok(destination)
    }

    fn check(&self) -> Result<()> {
        match fs::metadata(&self.path) {
            Ok(existing) => {
                ensure!(!existing.is_dir(), "it is a folder");
                ensure!(!existing.permissions().readonly(), "it is read-only");
            }
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(error.into()),
            Err(_) => {}
        }
        if !self.is_device() {
            self.create_temporary()?.as_file().write_all(b"\n")?;
        }
        Ok(())
    }

    /// Whether this is the file at `other`.
    pub fn is(&self, other: &Path) -> bool {
        fs::canonicalize(other).is_ok_and(|other| other == self.path)
    }

    fn is_device(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|existing| !existing.is_file())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.name.display())
    }

    fn create_temporary(&self) -> Result<NamedTempFile> {
        let mut pending = interrupt::pending()?;
        let folder = self.path.parent().unwrap_or(Path::new(""));
        // An ordinary file, since tempfile's own would be private to the user.
        let file =
            Builder::new().prefix(".maze-").make_in(folder, |path| File::create_new(path))?;
        pending.files.push(file.path().to_owned());
        if let Ok(existing) = fs::metadata(&self.path) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(file)
    }

    /// Writes what `contents` produces, but replaces nothing yet.
    pub fn stage(
        self,
        contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<Staged> {
        let write = || -> Result<_> {
            let (file, temporary) = if self.is_device() {
                (File::create(&self.path)?, None)
            } else {
                let (file, path) = self.create_temporary()?.into_parts();
                (file, Some(path))
            };
            let mut file = BufWriter::with_capacity(1 << 16, file);
            contents(&mut file)?;
            file.flush()?;
            if temporary.is_some() {
                file.get_ref().sync_all()?;
            }
            Ok(temporary)
        };
        let temporary = write().with_context(|| self.failure())?;
        Ok(Staged { destination: self, temporary })
    }
}

/// Puts every file in its place. Ctrl-C waits until that is done.
pub fn commit(files: impl IntoIterator<Item = Staged>) -> Result<()> {
    let _pending = interrupt::pending()?;
    for Staged { destination, temporary } in files {
        let moved = temporary.map_or(Ok(()), |temporary| temporary.persist(&destination.path));
        moved.map_err(|failed| failed.error).with_context(|| destination.failure())?;
    }
    Ok(())
}
