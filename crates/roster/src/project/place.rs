//! Finds the project file that applies, and chooses where a new one goes.

use std::path::{Component, Path, PathBuf};

use tiltyard_files::tree::{Kind, Tree};
use tiltyard_files::{Diagnostic, RawFile, Report, Source, folder_of};

use super::Project;
use crate::Field;

pub const FILE_NAME: &str = "tiltyard.ron";

/// Where a project could be for a roster at `start`, nearest first.
pub fn candidates(start: &Path) -> Vec<PathBuf> {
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

/// The projects at or above `start`, nearest first, without those of other games.
fn projects_above(start: &Path) -> impl Iterator<Item = Result<Project, Report>> {
    let read = |path: PathBuf| match RawFile::read(&path) {
        Ok(file) => is_project(&file).then(|| Project::parse(&file)),
        Err(error) => Some(Err(error.into())),
    };
    let files = candidates(start).into_iter().filter(|path| path.is_file());
    files.filter_map(read).filter(move |project| {
        !project
            .as_ref()
            .is_ok_and(|project| is_of_other_game(project, start))
    })
}

/// Whether `start` is inside a separate game below the project, one that does not hold the project's roster.
fn is_of_other_game(project: &Project, start: &Path) -> bool {
    if project.describes(start) {
        return false;
    }
    let Some(roster) = project.roster_path() else {
        return false;
    };
    let roster = resolved(&roster);
    let top = resolved(folder_of(project.path()));
    let start = resolved(start);
    let mut between = start.ancestors().take_while(|&folder| folder != top);
    between.any(|folder| is_top_of_game(folder) && !roster.starts_with(folder))
}

fn is_top_of_game(folder: &Path) -> bool {
    let is_in_home = folder.is_dir() && folder.parent().is_some_and(is_above_games);
    // A submodule's `.git` is a file, and a submodule is part of its game.
    is_in_home || folder.join(".git").is_dir() || folder.join("assets").join("warriors").is_dir()
}

/// Whether it is the home folder or the root, which hold all of a user's games.
pub fn is_above_games(folder: &Path) -> bool {
    let folder = resolved(folder);
    folder.parent().is_none() || std::env::home_dir().is_some_and(|home| resolved(&home) == folder)
}

/// The project to use when no roster is named.
pub(crate) fn find_for_folder(folder: &Path) -> Result<Option<Project>, Report> {
    projects_above(folder).next().transpose()
}

/// The nearest project that describes this roster. Failing that, the nearest of any kind if `may_borrow`.
pub(crate) fn find_for_roster(roster: &Path, may_borrow: bool) -> Result<Option<Project>, Report> {
    let mut projects = projects_above(roster);
    let Some(nearest) = projects.next().transpose()? else {
        return Ok(None);
    };
    if nearest.describes(roster) {
        return Ok(Some(nearest));
    }
    let names_it = |project: &Project| project.roster.is_some() && project.describes(roster);
    let own = projects.flatten().find(names_it);
    Ok(own.or(may_borrow.then_some(nearest)))
}

/// Whether this is a project file. A `tiltyard.ron` with no `format` is an ordinary roster.
pub(crate) fn is_project(file: &RawFile) -> bool {
    if file.path.file_name() != Some(FILE_NAME.as_ref()) {
        return false;
    }
    let Ok(source) = Source::decode(&file.path, &file.bytes) else {
        return false;
    };
    let Ok(tree) = Tree::ron(&source) else {
        // It does not parse, so fall back to a text search.
        return source.text.replace(' ', "").contains("format:");
    };
    let Some(root) = tree.root().filter(|root| root.kind() == Kind::Struct) else {
        return false;
    };
    let keys = || root.children().filter_map(|field| field.key());
    keys().any(|key| key == "format") && !keys().any(|key| Field::stat_named(&key).is_some())
}

/// Where a new project for this roster goes: in the current folder if the roster is below it and that has none,
/// and else beside the roster.
pub fn place_for(roster: &Path) -> Result<PathBuf, Diagnostic> {
    let current = resolved(Path::new("."));
    let is_free = Path::new(FILE_NAME).symlink_metadata().is_err();
    let path = if is_free && !is_above_games(&current) && resolved(roster).starts_with(&current) {
        PathBuf::from(FILE_NAME)
    } else {
        folder_of(roster).join(FILE_NAME)
    };
    if path.symlink_metadata().is_ok() {
        return Err(Diagnostic::new(
            path.display(),
            "it already exists, and is not this roster's project, so it was left as it is",
            "move the roster to a folder of its own, or run `tiltyard adopt` in another folder and name that project with --project",
        ));
    }
    Ok(path)
}

/// The canonical path, or failing that the absolute one, or failing that `path` itself.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let real = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
    real.unwrap_or_else(|_| path.to_owned())
}

/// The path to `named` as written in the file at `naming`: relative to its folder, with `/` on every system.
pub(crate) fn path_entry(naming: &Path, named: &Path) -> String {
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

/// The path from the folder `base` to `path`. `None` if they share only the root.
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
