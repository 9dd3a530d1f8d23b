//! Applies renames to the siege files that name a roster's warriors, and reports removals that break them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tiltyard_combat::Name;
use tiltyard_files::{Expect, RawFile, Report, Source, assets, folder_of, quoted};

use crate::project::resolved;
use crate::siege::{Renames, SiegeFile};
use crate::{Roster, siege};

/// How a save changes the roster's names.
#[derive(Default)]
pub(super) struct NameChanges {
    pub renamed: Renames,
    pub removed: HashSet<Name>,
}

struct NearbySiege {
    path: PathBuf,
    /// Whether it is known to use this roster, and not another with the same names.
    is_own: bool,
}

impl Roster {
    /// The writes that rename warriors in sieges. Adds a risk for each siege left with an unknown name.
    pub(super) fn follow_in_sieges(
        &self,
        names: &NameChanges,
        open_siege: Option<&Path>,
        risks: &mut Report,
    ) -> Result<Vec<(RawFile, Expect)>, Report> {
        let mut writes = Vec::new();
        if names.renamed.is_empty() && names.removed.is_empty() {
            return Ok(writes);
        }
        for NearbySiege { path, is_own } in self.nearby_sieges(open_siege) {
            let Some(file) = read_siege(&path) else {
                continue;
            };
            let is_lost = |name: &&Name| {
                names.removed.contains(*name) || (!is_own && names.renamed.contains_key(*name))
            };
            if let Some(name) = file.outline.links().find(is_lost) {
                let cause = format!(
                    "this siege names {}, which the roster would no longer have",
                    quoted(name.as_str())
                );
                risks.add(|| {
                    file.link_problem(name, cause, "choose another warrior for it in the siege")
                });
            }
            let renamed = file.outline.renamed(&names.renamed);
            if is_own && renamed != file.outline {
                let edited = file.edited(&file.outline, &renamed, false)?;
                writes.push((
                    RawFile::from(&edited.source),
                    file.source.expect_unchanged()?,
                ));
            }
        }
        Ok(writes)
    }

    fn nearby_sieges(&self, open_siege: Option<&Path>) -> Vec<NearbySiege> {
        let Some(roster) = self.origin().path() else {
            return Vec::new();
        };
        let project = self
            .inputs
            .own_project()
            .map(|project| folder_of(project.path()));
        // Include the current folder, since the project is also looked up from there.
        let mut roots: Vec<&Path> = project.into_iter().chain([Path::new(".")]).collect();
        let assets = roster
            .ancestors()
            .filter(|folder| folder.ends_with("assets"));
        roots.extend(assets.map(folder_of));

        let mut sieges = Vec::new();
        let mut seen: HashSet<PathBuf> = self
            .inputs
            .all_files()
            .map(|file| resolved(&file.path))
            .collect();
        let mut add = |paths: Vec<PathBuf>, is_own: Option<bool>| {
            for path in paths {
                if let (true, Some(is_own)) = (seen.insert(resolved(&path)), is_own) {
                    sieges.push(NearbySiege { path, is_own });
                }
            }
        };
        let ron_files = |folder: &Path| assets::files_in(folder, &["ron"]).unwrap_or_default();
        for place in self.siege_places() {
            add(
                if place.is_dir() {
                    ron_files(&place)
                } else {
                    vec![place]
                },
                Some(true),
            );
        }
        for root in roots {
            let usual = root.join("assets").join("warriors");
            let is_own = if Some(root) == project {
                true
            } else if usual.is_dir() {
                resolved(roster).starts_with(resolved(&usual))
            } else {
                resolved(roster).starts_with(resolved(root)) && self.inputs.project.is_none()
            };
            // Another roster's sieges are only marked as seen, so that they are not added below.
            let folder = root.join("assets").join("sieges");
            let folder = folder.strip_prefix(".").unwrap_or(&folder);
            add(ron_files(folder), is_own.then_some(true));
        }
        add(
            open_siege.map(Path::to_owned).into_iter().collect(),
            Some(true),
        );
        add(ron_files(folder_of(roster)), Some(project.is_some()));
        sieges
    }
}

/// Reads a siege. Returns `None` if the file is not a siege, or is already invalid.
fn read_siege(path: &Path) -> Option<SiegeFile> {
    let source = Source::read(path).ok().filter(siege::is_siege)?;
    SiegeFile::parse(source).ok()
}
