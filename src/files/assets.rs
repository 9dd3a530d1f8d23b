//! The `assets` folder: the copy built into the program, and the user's own.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::{Diagnostic, Source};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Every built-in file under `folder` (`""` for all), in name order. Paths start below `assets`.
pub(crate) fn built_in(folder: &str) -> Vec<&'static File<'static>> {
    let mut files = Vec::new();
    let mut folders = vec![&BUILT_IN];
    while let Some(next) = folders.pop() {
        folders.extend(next.dirs());
        files.extend(next.files().filter(|file| file.path().starts_with(folder)));
    }
    files.sort_by_key(|file| file.path());
    files
}

/// The built-in text files under `folder`, named so that no message mistakes them for files on disk.
pub(crate) fn built_in_sources(folder: &str) -> Vec<Source> {
    let source = |file: &File| {
        Source::from_text(
            Path::new("(built in)").join(file.path()),
            String::from_utf8_lossy(file.contents()),
        )
    };
    built_in(folder).into_iter().map(source).collect()
}

/// `assets/<folder>` under the current folder, if there is one.
pub(crate) fn local(folder: &str) -> Option<PathBuf> {
    Some(Path::new("assets").join(folder)).filter(|path| path.is_dir())
}

/// The file at `path`. If there is none, the one of that name in `assets/<folder>`, else the built-in one.
pub(crate) fn read(path: &Path, folder: &str, extensions: &[&str]) -> Result<Source, Diagnostic> {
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

/// The files in `folder` with one of these extensions, in name order, without editors' litter.
pub(crate) fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Diagnostic> {
    let failed = |error| Diagnostic::io("read", folder, &error);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        let path = entry.map_err(failed)?.path();
        // Reading a pipe would wait for ever. A broken link is kept, so that it gets its error.
        let is_file = path.is_file() || !path.exists();
        if is_wanted(&path, extensions) && is_file {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether a file has one of these extensions, and is no editor's litter.
pub(super) fn is_wanted(path: &Path, extensions: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with(['.', '#', '~']) && has_extension(path, extensions)
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|wanted| found.eq_ignore_ascii_case(wanted))
    })
}
