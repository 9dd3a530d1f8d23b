//! Writes that leave either the old file or the new one, and never lose another program's change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Diagnostic, RawFile};

/// What must be at the path for a write to go ahead.
#[derive(Clone, Debug)]
pub(crate) enum Expect {
    Nothing,
    /// The file as it was read.
    Bytes(Vec<u8>),
    /// For output that the user has asked to replace.
    Anything,
}

/// Writes `bytes` to `path` atomically, keeping its permissions and any symlink to it.
pub(crate) fn write(path: &Path, bytes: &[u8], expect: Expect) -> Result<(), Diagnostic> {
    // A pipe or a device is written to, never replaced.
    if matches!(expect, Expect::Anything) && path.exists() && !path.is_file() {
        return fs::write(path, bytes).map_err(|error| Diagnostic::io("write", path, &error));
    }
    Staged::new(path, bytes, expect)?.commit()
}

/// Deletes a file, unless it has changed since it was `read`.
pub(super) fn remove(read: &RawFile) -> Result<(), Diagnostic> {
    check(&read.path, &Expect::Bytes(read.bytes.clone()))?;
    fs::remove_file(&read.path).map_err(|error| Diagnostic::io("delete", &read.path, &error))
}

/// A write that is whole on disk but not yet in place, so that several can be readied first.
pub(crate) struct Staged {
    path: PathBuf,
    /// Where `path` leads once symlinks are followed.
    target: PathBuf,
    temporary: NamedTempFile,
    expect: Expect,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8], expect: Expect) -> Result<Self, Diagnostic> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        check(path, &expect)?;
        let existing = fs::metadata(&target).ok();
        // A rename would go through all the same, but read-only is the user's word.
        if existing
            .as_ref()
            .is_some_and(|metadata| metadata.permissions().readonly())
        {
            let cure = "make it writable, or save under another name";
            return Err(Diagnostic::new(
                path.display(),
                "the file is read-only, so it was left as it is",
                cure,
            ));
        }
        let temporary = fill_temporary(folder_of(&target), bytes, existing.as_ref())
            .map_err(|error| Diagnostic::io("write", path, &error))?;
        Ok(Self {
            path: path.to_owned(),
            target,
            temporary,
            expect,
        })
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        // Where folders can be locked, two Tiltyards cannot both pass the check and then write.
        let folder = File::open(folder_of(&self.target)).ok();
        let _ = folder.as_ref().map(File::lock);
        check(&self.path, &self.expect)?;
        let placed = match self.expect {
            Expect::Nothing => self.temporary.persist_noclobber(&self.target),
            _ => self.temporary.persist(&self.target),
        };
        placed.map_err(|failure| Diagnostic::io("write", &self.path, &failure.error))?;
        // Not every system can sync a folder, and the file itself is already safe.
        let _ = folder.as_ref().map(File::sync_all);
        Ok(())
    }
}

fn check(path: &Path, expect: &Expect) -> Result<(), Diagnostic> {
    let (cause, cure) = match expect {
        Expect::Nothing if path.symlink_metadata().is_ok() => (
            "it already exists, so it was left as it is",
            "choose another name",
        ),
        Expect::Bytes(read) if fs::read(path).ok().as_ref() != Some(read) => (
            "it changed on disk after it was read, so it was left as it is",
            "try again, to build on the newer file",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::new(path.display(), cause, cure))
}

/// The folder that holds `path`, which for a bare file name is the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn fill_temporary(
    folder: &Path,
    bytes: &[u8],
    replacing: Option<&fs::Metadata>,
) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Hidden, so a roster folder never reads one that a kill left behind.
    let mut temporary = tempfile::Builder::new()
        .prefix(".tiltyard-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = replacing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and anyone else's file stays writable by its mode.
            let _ = fchown(temporary.as_file(), Some(old.uid()), Some(old.gid()));
        }
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}
