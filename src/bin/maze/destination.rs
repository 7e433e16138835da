//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::{Builder, NamedTempFile, TempPath};

use crate::interrupt;
use crate::options::is_standard;

/// A path that could be written when it was checked.
#[derive(Clone)]
pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that they survive.
    path: PathBuf,
}

/// Contents that are safe on disk, beside the file that they will replace.
pub struct Staged {
    destination: Destination,
    /// None for a device, a pipe or a standard stream, which is written directly.
    temporary: Option<TempPath>,
}

impl Destination {
    /// Fails now if writing would fail later: for want of a folder, of permission or of any space.
    pub fn new(name: &Path) -> Result<Self> {
        let destination = Self { name: name.to_owned(), path: resolve(name) };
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
        if !self.is_replaced() {
            return Ok(());
        }
        let trial = self.create_temporary()?;
        trial.as_file().write_all(b"\n")?;
        if self.path.exists() {
            // Renaming asks only for the folder's permission, but the file's must count too.
            File::options().write(true).open(&self.path)?;
            #[cfg(unix)]
            self.check_sticky_folder(trial.as_file())?;
        }
        Ok(())
    }

    /// In a folder such as `/tmp`, only root and the owners of the file and the folder may replace a
    /// file. `own` is a file of this user's, or one that root has given to the file's owner.
    #[cfg(unix)]
    fn check_sticky_folder(&self, own: &File) -> Result<()> {
        use std::os::unix::fs::MetadataExt;

        const STICKY: u32 = 0o1000;
        let (file, folder) = (fs::metadata(&self.path)?, fs::metadata(self.folder())?);
        ensure!(
            folder.mode() & STICKY == 0
                || [0, file.uid(), folder.uid()].contains(&own.metadata()?.uid()),
            "it is another user's, in a folder where only its owner may replace it"
        );
        Ok(())
    }

    /// Whether writing replaces a file, and so can be repeated. A device or a stream is added to.
    pub fn is_replaced(&self) -> bool {
        !self.is_device() && self.stream().is_none()
    }

    /// Whether this is the file that `input` names. `-` is standard input.
    pub fn is(&self, input: &Path) -> bool {
        let input = || if is_standard(input) { Handle::stdin().ok() } else { regular_file(input) };
        regular_file(&self.path).is_some_and(|own| Some(own) == input())
    }

    /// Standard output or error, if it is redirected to this file. Replacing the file would lose
    /// what is there, and what is printed later.
    fn stream(&self) -> Option<Handle> {
        let own = regular_file(&self.path)?;
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == own)
    }

    /// Whether standard output is redirected to this file.
    pub fn is_standard_output(&self) -> bool {
        self.stream().is_some_and(|stream| Handle::stdout().is_ok_and(|out| out == stream))
    }

    fn is_device(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|existing| !existing.is_file())
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.name.display())
    }

    fn create_temporary(&self) -> Result<NamedTempFile> {
        let mut pending = interrupt::pending()?;
        // An ordinary file, since tempfile's own would be private to the user.
        let file = Builder::new()
            .prefix(".maze-")
            .make_in(self.folder(), |path| File::create_new(path))?;
        pending.files.push(file.path().to_owned());
        if let Ok(existing) = fs::metadata(&self.path) {
            // The owner and the group are kept as far as this user may give them.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, None, Some(existing.gid()));
                let _ = fchown(&file, Some(existing.uid()), None);
            }
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(file)
    }

    /// Writes what `contents` produces, but replaces nothing yet.
    pub fn stage(
        &self,
        contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<Staged> {
        let write = || -> Result<_> {
            let (file, temporary) = if let Some(stream) = self.stream() {
                (stream.as_file().try_clone()?, None)
            } else if self.is_device() {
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
        Ok(Staged { destination: self.clone(), temporary })
    }
}

/// Where `name` leads, even if a link points to a file that is not there yet.
fn resolve(name: &Path) -> PathBuf {
    match (fs::exists(name), fs::read_link(name)) {
        (Ok(false), Ok(target)) => resolve(&name.with_file_name(target)),
        _ => fs::canonicalize(name).unwrap_or_else(|_| name.to_owned()),
    }
}

/// Opening anything else, such as a pipe, might block.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Puts every file in its place. A signal waits until that is done.
pub fn commit(files: impl IntoIterator<Item = Staged>) -> Result<()> {
    let mut pending = interrupt::pending()?;
    for Staged { destination, temporary } in files {
        pending.files.retain(|file| Some(&**file) != temporary.as_deref());
        let moved = temporary.map_or(Ok(()), |temporary| temporary.persist(&destination.path));
        moved.map_err(|failed| failed.error).with_context(|| destination.failure())?;
    }
    Ok(())
}
