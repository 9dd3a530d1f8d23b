//! Writes that leave either the old file or the new one, and never lose another program's change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::held::{self, Grace};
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
    write_with(path, expect, |file| file.write_all(bytes))
}

/// As [`write`], for contents too large to hold in memory.
pub(crate) fn write_with(
    path: &Path,
    expect: Expect,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    // A pipe or a device is written to, never replaced.
    if matches!(expect, Expect::Anything) && path.exists() && !path.is_file() {
        let written = File::create(path).and_then(|mut file| fill(&mut file));
        return written.map_err(|error| Diagnostic::io("write", path, &error));
    }
    Staged::filled(path, expect, fill)?.commit()
}

/// Puts the writes in place, and deletes the files of `removals`. If it stops halfway, it names what it has done.
pub(crate) fn commit_all(writes: Vec<Staged>, removals: &[RawFile]) -> Result<(), Diagnostic> {
    for staged in &writes {
        check(&staged.path, &staged.expect)?;
    }
    for file in removals {
        check(&file.path, &Expect::Bytes(file.bytes.clone()))?;
    }
    let total = writes.len() + removals.len();
    let writes = writes
        .into_iter()
        .map(|staged| (staged.path.clone(), staged.commit()));
    let removals = removals
        .iter()
        .map(|file| (file.path.clone(), remove(file)));
    let mut done = Vec::new();
    for (path, outcome) in writes.chain(removals) {
        match outcome {
            Ok(()) => done.push(path.display().to_string()),
            Err(error) if done.is_empty() => return Err(error),
            Err(mut error) => {
                error.cause += &format!(
                    ". The save stopped after {} of {total} files, and had changed {}",
                    done.len(),
                    done.join(", ")
                );
                return Err(error);
            }
        }
    }
    Ok(())
}

/// Deletes a file, unless it has changed since it was `read`.
fn remove(read: &RawFile) -> Result<(), Diagnostic> {
    check(&read.path, &Expect::Bytes(read.bytes.clone()))?;
    held::patiently(|| fs::remove_file(&read.path))
        .map_err(|error| Diagnostic::io("delete", &read.path, &error))
}

/// A write that is whole on disk but not yet in place, so that several can be readied first.
pub(crate) struct Staged {
    path: PathBuf,
    /// Where `path` leads once symlinks are followed.
    target: PathBuf,
    /// Closed, since a folder may have more files than a process may hold open.
    temporary: TempPath,
    expect: Expect,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8], expect: Expect) -> Result<Self, Diagnostic> {
        Self::filled(path, expect, |file| file.write_all(bytes))
    }

    fn filled(
        path: &Path,
        expect: Expect,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Self, Diagnostic> {
        let target = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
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
        let temporary = fill_temporary(folder_of(&target), fill, existing.as_ref())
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
        let grace = Grace::new();
        let mut temporary = self.temporary;
        loop {
            // Each time, since whoever held the file may have changed it.
            check(&self.path, &self.expect)?;
            let placed = match self.expect {
                Expect::Nothing => temporary.persist_noclobber(&self.target),
                _ => temporary.persist(&self.target),
            };
            let Err(failure) = placed else {
                break;
            };
            let error = held::from_renaming(failure.error);
            if !grace.waits_out(&error) {
                return Err(Diagnostic::io("write", &self.path, &error));
            }
            temporary = failure.path;
        }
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
        Expect::Bytes(read) if !holds(path, read)? => (
            "it changed on disk after it was read, so it was left as it is",
            "try again, to build on the newer file",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::new(path.display(), cause, cure))
}

/// A file that is gone holds nothing. One that cannot be read is an error, and no change.
fn holds(path: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    match held::patiently(|| fs::read(path)) {
        Ok(now) => Ok(now == bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(Diagnostic::io("read", path, &error)),
    }
}

/// The folder that holds `path`, which for a bare file name is the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn fill_temporary(
    folder: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
    replacing: Option<&fs::Metadata>,
) -> io::Result<TempPath> {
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
    fill(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    Ok(temporary.into_temp_path())
}
