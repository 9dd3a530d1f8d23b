//! The `assets` folder: the copy built into the program, and the user's own.

use std::fs;
use std::path::{Path, PathBuf};

pub use crate::ignored::{has_extension, is_wanted};
use crate::{Diagnostic, Source};

/// The built-in text files under `folder`. Their paths start with `(built in)`, to tell them from files on disk.
pub fn built_in_sources(folder: &str) -> Vec<Source> {
    tiltyard_assets::FILES
        .iter()
        .filter(|(path, _)| Path::new(path).starts_with(folder))
        .map(|&(path, text)| Source::from_text(Path::new("(built in)").join(path), text))
        .collect()
}

/// The paths that [`write_built_in`] wrote, and those that it left as they were.
#[derive(Default)]
pub struct Unpacked {
    pub written: Vec<PathBuf>,
    pub kept: Vec<PathBuf>,
}

/// Writes the built-in files whose paths start with `prefix` below `folder`. It overwrites nothing.
pub fn write_built_in(prefix: &str, folder: &Path) -> Result<Unpacked, Diagnostic> {
    let mut unpacked = Unpacked::default();
    for (name, text) in tiltyard_assets::FILES
        .iter()
        .filter(|(name, _)| name.starts_with(prefix))
    {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            unpacked.kept.push(path);
        } else {
            crate::write(&path, text.as_bytes(), crate::Expect::Nothing)?;
            unpacked.written.push(path);
        }
    }
    Ok(unpacked)
}

/// `assets/<folder>` under the current folder, if there is one.
pub fn local(folder: &str) -> Option<PathBuf> {
    Some(Path::new("assets").join(folder)).filter(|path| path.is_dir())
}

/// Reads `path`. If it does not exist, looks for that name in `assets/<folder>`, then among the built-in files.
pub fn read(path: &Path, folder: &str, extensions: &[&str]) -> Result<Source, Diagnostic> {
    let is_meant = |other: &Path| {
        has_extension(other, extensions)
            && [other.file_stem(), other.file_name()].contains(&Some(path.as_os_str()))
    };
    if !path.exists() {
        let on_disk = local(folder)
            .and_then(|folder| files_in(&folder, extensions).ok())
            .unwrap_or_default();
        if let Some(found) = on_disk.iter().find(|other| is_meant(other)) {
            return Source::read(found);
        }
        if let Some(found) = built_in_sources(folder)
            .into_iter()
            .find(|source| is_meant(&source.path))
        {
            return Ok(found);
        }
    }
    Source::read(path)
}

/// The files in `folder` with one of these extensions, sorted by name, without hidden or backup files.
pub fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Diagnostic> {
    let failed = |error| Diagnostic::io("read", folder, &error);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        let path = entry.map_err(failed)?.path();
        // Skip pipes, which would block forever. Keep broken links, so that reading them reports an error.
        let is_file = path.is_file() || !path.exists();
        if is_wanted(&path, extensions) && is_file {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// The folders in `folder`, without hidden ones and links. Empty if it cannot be read.
pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders
        .map(|entry| entry.path())
        .filter(|path| !crate::ignored::has_ignored_name(path))
        .collect()
}
