//! Which of a folder's files make up its roster.

use std::path::{Path, PathBuf};

use tiltyard_files::{Diagnostic, RawFile, assets, format, quoted};
use tiltyard_util::wording::listed;

use crate::project;

/// The kinds of file that a folder's roster may be, in the order that they are looked for.
const KINDS: [&[&str]; 6] = [
    &["ron"],
    &["json"],
    &["toml"],
    &["yaml", "yml"],
    &["asset"],
    &["tres"],
];
const DEEPEST: usize = 3;
/// How many of a subfolder's files are read just to tell whether it holds warriors.
const FILES_TRIED: usize = 3;

/// Which files of a folder to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    Own,
    Subfolders,
}

/// The files that make up a folder's roster: its own, and those of its subfolders if it has no warrior files.
pub(crate) fn choose(
    read: impl Fn(&[&str], Level) -> Result<Vec<RawFile>, Diagnostic>,
) -> Result<Vec<RawFile>, Diagnostic> {
    let mut first_found = Vec::new();
    for level in [Level::Own, Level::Subfolders] {
        for extensions in KINDS {
            let mut files = read(extensions, level)?;
            if level == Level::Subfolders && !files.is_empty() {
                // The folder's own files may be the tables of its warriors' weapons.
                files.splice(..0, read(extensions, Level::Own)?);
            }
            files.retain(|file| !project::is_project(file) && !is_schema(file));
            if files.iter().any(may_hold_warriors) {
                return Ok(files);
            }
            // With no known word for health anywhere, one file above several may still be their table.
            let is_widened = matches!(&first_found[..], [only] if files.contains(only));
            if first_found.is_empty() || is_widened {
                first_found = files;
            }
        }
    }
    Ok(first_found)
}

/// Whether it describes the other files, as `_schema.yaml` does. Such a file is often only notes, and cannot be parsed.
fn is_schema(file: &RawFile) -> bool {
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    stem == "_schema" || stem.ends_with(".schema")
}

/// Whether it has a word for health, or is a roster with nobody left in it.
fn may_hold_warriors(file: &RawFile) -> bool {
    let text = String::from_utf8_lossy(&file.bytes)
        .replace('\0', "")
        .to_lowercase();
    ["health", "hp", "hit_points", "hitpoints"]
        .iter()
        .any(|word| text.contains(word))
        || !text.contains([':', '='])
}

/// The folders within `folder`, down to a few levels, without hidden ones or links.
pub(crate) fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut level = vec![folder.to_owned()];
    for _ in 0..DEEPEST {
        level = level
            .iter()
            .flat_map(|parent| assets::folders_in(parent))
            .collect();
        found.extend(level.iter().cloned());
    }
    found.sort();
    found
}

/// The subfolders with files of the same kind as the folder's own, which are the whole roster.
pub(crate) fn unread_subfolders(folder: &Path, files: &[RawFile]) -> Vec<PathBuf> {
    let is_own = |file: &RawFile| file.path.parent() == Some(folder);
    let is_their_kind = |kind: &&[&str]| {
        files
            .iter()
            .any(|file| assets::has_extension(&file.path, kind))
    };
    let Some(kind) = KINDS.into_iter().find(is_their_kind) else {
        return Vec::new();
    };
    if !files.iter().all(is_own) {
        return Vec::new();
    }
    let has_warriors = |subfolder: &PathBuf| {
        let paths = assets::files_in(subfolder, kind).unwrap_or_default();
        let mut first_files = paths
            .iter()
            .take(FILES_TRIED)
            .flat_map(|path| RawFile::read(path));
        first_files.any(|file| may_hold_warriors(&file))
    };
    subfolders(folder)
        .into_iter()
        .filter(has_warriors)
        .collect()
}

pub(crate) fn read(folder: &Path) -> Result<Vec<RawFile>, Diagnostic> {
    let files = choose(|extensions, level| {
        let folders = match level {
            Level::Own => vec![folder.to_owned()],
            Level::Subfolders => subfolders(folder),
        };
        let mut files = Vec::new();
        for folder in folders {
            for path in assets::files_in(&folder, extensions)? {
                files.push(RawFile::read(&path)?);
            }
        }
        Ok(files)
    })?;
    if !files.is_empty() {
        return Ok(files);
    }
    let tables = assets::files_in(folder, &["csv", "tsv", "xlsx", "ods"])?;
    if !tables.is_empty() {
        let names = tables.iter().filter_map(|path| path.file_name());
        let names = listed(names.map(|name| quoted(&name.to_string_lossy())), 8);
        return Err(Diagnostic::new(
            folder.display(),
            "this folder holds tables, which are opened one at a time",
            format!("choose among {names}"),
        ));
    }
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten();
    if let Some(kind) = paths
        .filter_map(|entry| format::unread_kind(&entry.path()))
        .min()
    {
        return Err(Diagnostic::new(
            folder.display(),
            format!("this folder holds {kind}, which Tiltyard does not read"),
            format::CONVERT_HELP,
        ));
    }
    Err(Diagnostic::new(
        folder.display(),
        "this folder holds no .ron files, and no .json, .toml, .yaml, .asset or .tres files",
        "name a roster file, or a folder of them; `tiltyard init` writes one into assets/warriors",
    ))
}
