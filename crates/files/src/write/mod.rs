//! Safe writes, which leave either the old file or the new one and never overwrite another program's change.

pub mod held;
mod metadata;
mod several;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use metadata::create_private_folder;
pub use several::commit_all;
use tempfile::TempPath;

use self::held::Grace;
use crate::Diagnostic;

/// What must be at the path for a write to go ahead.
#[derive(Clone, Debug)]
pub enum Expect {
    Nothing,
    /// The file must still have these contents.
    Bytes(Vec<u8>),
    /// No check, for output that the user has asked to overwrite.
    Anything,
}

/// Writes `bytes` to `path` safely, keeping its owner, its permissions and any symlink to it.
pub fn write(path: &Path, bytes: &[u8], expect: Expect) -> Result<(), Diagnostic> {
    write_with(path, expect, |file| file.write_all(bytes))
}

/// Like [`write`], but `fill` streams the contents, so they need not fit in memory.
pub fn write_with(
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

/// A write that is complete in a temporary file but not yet committed, so that several can be prepared first.
pub struct Staged {
    path: PathBuf,
    /// Where `path` leads once symlinks are followed.
    target: PathBuf,
    /// The temporary file. It is kept closed, since a save may have more files than a process can keep open.
    temporary: TempPath,
    method: Method,
    expect: Expect,
}

/// How the new contents take the place of the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    /// Rename the temporary file over the old one, which is atomic.
    Rename,
    /// Write into the old file, because its owner or attributes could not be copied to a new one.
    Overwrite,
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
        check_writable(path)?;
        let (temporary, method) =
            fill_temporary(&target, fill).map_err(|error| Diagnostic::io("write", path, &error))?;
        Ok(Self {
            path: path.to_owned(),
            target,
            temporary,
            method,
            expect,
        })
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        // Lock the folder where possible, so that two Tiltyard processes cannot both pass the check and write.
        let folder = File::open(folder_of(&self.target)).ok();
        let _ = folder.as_ref().map(File::lock);
        match self.method {
            Method::Rename => self.rename()?,
            Method::Overwrite => self.overwrite()?,
        }
        // Not every system can sync a folder, and the file itself is already safe.
        let _ = folder.as_ref().map(File::sync_all);
        Ok(())
    }

    fn rename(self) -> Result<(), Diagnostic> {
        let grace = Grace::new();
        let mut temporary = self.temporary;
        loop {
            // Check on every attempt, since the program that had the file open may have changed it.
            check(&self.path, &self.expect)?;
            let placed = match self.expect {
                Expect::Nothing => temporary.persist_noclobber(&self.target),
                _ => temporary.persist(&self.target),
            };
            let Err(failure) = placed else {
                return Ok(());
            };
            let error = held::from_renaming(failure.error);
            if !grace.waits_out(&error) {
                return Err(Diagnostic::io("write", &self.path, &error));
            }
            temporary = failure.path;
        }
    }

    fn overwrite(self) -> Result<(), Diagnostic> {
        check(&self.path, &self.expect)?;
        let failed = |error: io::Error| Diagnostic::io("write", &self.path, &error);
        let old = fs::read(&self.target).map_err(failed)?;
        let new = fs::read(&self.temporary).map_err(failed)?;
        let Err(error) = write_in_place(&self.target, &new) else {
            return Ok(());
        };
        let mut problem = failed(error);
        if write_in_place(&self.target, &old).is_err()
            && let Ok(kept) = self.temporary.keep()
        {
            problem.help = format!("it may be damaged; {} has all of it", kept.display());
        }
        Err(problem)
    }
}

/// Overwrites a file, truncating it last so that there is always disk space to restore the old contents.
fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    metadata::sync(&file)
}

fn check(path: &Path, expect: &Expect) -> Result<(), Diagnostic> {
    let (cause, help) = match expect {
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
    Err(Diagnostic::new(path.display(), cause, help))
}

/// Fails if the file is read-only. Renaming or deleting would otherwise need only the folder's permission.
fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    let Ok(metadata) = fs::metadata(path) else {
        return Ok(());
    };
    if metadata.permissions().readonly() || !metadata::may_write(path) {
        return Err(Diagnostic::new(
            path.display(),
            "the file is read-only, so it was left as it is",
            "make it writable, or save under another name",
        ));
    }
    Ok(())
}

/// Whether the file's contents equal `bytes`. A missing file gives false, and an unreadable one an error.
fn holds(path: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    match held::patiently(|| fs::read(path)) {
        Ok(now) => Ok(now == bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(Diagnostic::io("read", path, &error)),
    }
}

/// The folder that holds `path`, which for a bare file name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Names temporary files as hidden, so that one left by a crash is never loaded as part of a roster folder.
fn temporary_name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".tiltyard-").suffix(".tmp");
    builder
}

fn fill_temporary(
    target: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<(TempPath, Method)> {
    let folder = folder_of(target);
    fs::create_dir_all(folder)?;
    let mut temporary = temporary_name().make_in(folder, |path| File::create_new(path))?;
    let mut method = Method::Rename;
    if target.is_file() && metadata::copy(target, temporary.as_file()).is_err() {
        method = Method::Overwrite;
    }
    fill(temporary.as_file_mut())?;
    metadata::sync(temporary.as_file())?;
    Ok((temporary.into_temp_path(), method))
}
