//! Saves several files as one: either all of them change, or none does.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use tempfile::TempPath;

use super::{Expect, Staged, check, check_writable, folder_of, held, temporary_name};
use crate::{Diagnostic, RawFile};

/// How to undo one completed step of a save.
enum Rollback {
    /// Restore a backup of the old contents. It is staged in advance, so a full disk cannot prevent this.
    Restore(Staged),
    DeleteNew(PathBuf),
    /// Move a deleted file back. Files are only moved aside until the whole save succeeds.
    MoveBack {
        aside: TempPath,
        path: PathBuf,
    },
}

/// Commits the writes and deletes `removals`. If a step fails, the earlier steps are rolled back.
pub fn commit_all(mut writes: Vec<Staged>, removals: &[RawFile]) -> Result<(), Diagnostic> {
    if writes.len() == 1 && removals.is_empty() {
        return writes.remove(0).commit();
    }
    for staged in &writes {
        check(&staged.path, &staged.expect)?;
    }
    for file in removals {
        check(&file.path, &Expect::Bytes(file.bytes.clone()))?;
        check_writable(&file.path)?;
    }
    let rollbacks = writes.iter().map(Rollback::for_write);
    let rollbacks: Vec<Rollback> = rollbacks.collect::<Result<_, _>>()?;

    let mut done = Vec::new();
    for (staged, rollback) in writes.into_iter().zip(rollbacks) {
        match staged.commit() {
            Ok(()) => done.push(rollback),
            Err(error) => return Err(roll_back(done, error)),
        }
    }
    for file in removals {
        match move_aside(file) {
            Ok(rollback) => done.push(rollback),
            Err(error) => return Err(roll_back(done, error)),
        }
    }
    Ok(())
}

fn move_aside(file: &RawFile) -> Result<Rollback, Diagnostic> {
    check(&file.path, &Expect::Bytes(file.bytes.clone()))?;
    let moved = temporary_name().make_in(folder_of(&file.path), |aside| {
        held::patiently(|| fs::rename(&file.path, aside))
    });
    let moved = moved.map_err(|error| Diagnostic::io("delete", &file.path, &error))?;
    Ok(Rollback::MoveBack {
        aside: moved.into_temp_path(),
        path: file.path.clone(),
    })
}

/// Undoes the completed steps, and returns `error` with a note on whether that succeeded.
fn roll_back(done: Vec<Rollback>, mut error: Diagnostic) -> Diagnostic {
    let failures = done.into_iter().rev().filter_map(|step| step.run().err());
    let failures: Vec<String> = failures.map(|failure| failure.headline()).collect();
    if failures.is_empty() {
        error.cause += ". No file was changed";
    } else {
        error.cause += ". Some files could not be changed back: ";
        error.cause += &failures.join("; ");
    }
    error
}

impl Rollback {
    fn for_write(staged: &Staged) -> Result<Self, Diagnostic> {
        if !staged.target.is_file() {
            return Ok(Self::DeleteNew(staged.path.clone()));
        }
        let backup = Staged::filled(&staged.path, Expect::Anything, |backup| {
            io::copy(&mut File::open(&staged.target)?, backup).map(drop)
        });
        backup.map(Self::Restore)
    }

    fn run(self) -> Result<(), Diagnostic> {
        match self {
            Self::Restore(backup) => backup.commit(),
            Self::DeleteNew(path) => {
                fs::remove_file(&path).map_err(|error| Diagnostic::io("delete", &path, &error))
            }
            Self::MoveBack { aside, path } => {
                let Err(mut failure) = aside.persist_noclobber(&path) else {
                    return Ok(());
                };
                // Keep the file that was moved aside, since it is now the only copy.
                failure.path.disable_cleanup(true);
                let verb = format!("rename {} back to", failure.path.display());
                Err(Diagnostic::io(&verb, &path, &failure.error))
            }
        }
    }
}
