//! Which project file is in force, and where a new one goes.

use std::path::{Component, Path, PathBuf};

use super::Project;
use crate::files::tree::{Kind, Tree};
use crate::files::{Diagnostic, Field, RawFile, Report, Source, folder_of};

pub(crate) const FILE_NAME: &str = "tiltyard.ron";

/// Where a project could be for a roster at `start`, nearest first.
pub(crate) fn candidates(start: &Path) -> Vec<PathBuf> {
    let folder = if start.is_dir() {
        start
    } else {
        folder_of(start)
    };
    let current = resolved(Path::new("."));
    let folder = resolved(folder);
    let shown = |above: &Path| relative_path(above, &current).unwrap_or(above.to_owned());
    folder
        .ancestors()
        .map(|above| shown(above).join(FILE_NAME))
        .collect()
}

/// The nearest project at or above `start`.
pub(in crate::files) fn find(start: &Path) -> Result<Option<Project>, Report> {
    for path in candidates(start).iter().filter(|path| path.is_file()) {
        let file = RawFile::read(path)?;
        if is_project(&file) {
            return Project::parse(&file).map(Some);
        }
    }
    Ok(None)
}

/// A `tiltyard.ron` with no `format` is an ordinary roster.
pub(in crate::files) fn is_project(file: &RawFile) -> bool {
    if file.path.file_name() != Some(FILE_NAME.as_ref()) {
        return false;
    }
    let Ok(source) = Source::decode(&file.path, &file.bytes) else {
        return false;
    };
    let Ok(tree) = Tree::ron(&source) else {
        // Broken, so that only its words can tell.
        return source.text.replace(' ', "").contains("format:");
    };
    let Some(root) = tree.root().filter(|root| root.kind() == Kind::Struct) else {
        return false;
    };
    let keys = || root.children().filter_map(|field| field.key());
    keys().any(|key| key == "format") && !keys().any(|key| Field::stat_named(&key).is_some())
}

/// Where a new project for this roster goes: in the current folder if the roster is below it, else beside the roster.
pub(crate) fn place_for(roster: &Path) -> Result<PathBuf, Diagnostic> {
    let current = resolved(Path::new("."));
    // A project there would be in force for everything that the user owns.
    let is_too_high = current.parent().is_none()
        || std::env::home_dir().is_some_and(|home| resolved(&home) == current);
    let path = if !is_too_high && resolved(roster).starts_with(&current) {
        PathBuf::from(FILE_NAME)
    } else {
        folder_of(roster).join(FILE_NAME)
    };
    if path.symlink_metadata().is_ok() {
        return Err(Diagnostic::new(
            path.display(),
            "it already exists, and is not this roster's project, so it was left as it is",
            "run `tiltyard adopt` in another folder, and name that project with --project",
        ));
    }
    Ok(path)
}

/// The one absolute path of a file, as far as it can be told.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let real = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
    real.unwrap_or_else(|_| path.to_owned())
}

/// How the file at `naming` names the one at `named`: from its own folder, and with `/` on every system.
pub(in crate::files) fn path_entry(naming: &Path, named: &Path) -> String {
    let folder = resolved(folder_of(naming));
    // Only the folder is resolved, so that a file that is a link keeps its own name.
    let named = match named.file_name() {
        Some(name) => resolved(folder_of(named)).join(name),
        None => resolved(named),
    };
    match relative_path(&named, &folder) {
        Some(path) if path.as_os_str().is_empty() => ".".to_owned(),
        Some(path) => {
            let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
            parts.join("/")
        }
        None => named.display().to_string(),
    }
}

/// The way from the folder `base` to `path`, unless the two share no more than the root.
fn relative_path(path: &Path, base: &Path) -> Option<PathBuf> {
    let shared = path
        .components()
        .zip(base.components())
        .take_while(|(one, other)| one == other)
        .count();
    let shares_folder = path
        .components()
        .take(shared)
        .any(|part| matches!(part, Component::Normal(_)));
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    shares_folder.then(|| up.chain(path.components().skip(shared)).collect())
}
