//! An older version of a roster: a file, or what git has at a revision.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::request::folder_files;
use super::{Inputs, Origin, Reading, Roster};
use crate::combat::Rules;
use crate::files::git::Revision;
use crate::files::project::Project;
use crate::files::{Diagnostic, ROSTER_EXTENSIONS, RawFile, Report, assets, quoted};

pub(crate) struct Older {
    pub roster: Roster,
    /// Those of the project at its revision, if that had one. Else those in force.
    pub rules: Rules,
}

impl Roster {
    /// `old` is a path if there is such a file, and else a revision.
    pub fn older(&self, old: &Path) -> Result<Older, Report> {
        let name = old.to_string_lossy();
        // As in `HEAD:units.ron`, which is no drive's letter.
        let has_revision = name.find(':').is_some_and(|colon| colon > 1);
        if old.exists() || (assets::has_extension(old, &ROSTER_EXTENSIONS) && !has_revision) {
            self.in_file(old)
        } else {
            self.at_revision(&name)
        }
    }

    pub fn in_file(&self, path: &Path) -> Result<Older, Report> {
        let origin = Origin::Disk(path.to_owned());
        Ok(Older {
            roster: self.version(origin.read()?, origin)?,
            rules: self.rules(),
        })
    }

    pub fn at_revision(&self, name: &str) -> Result<Older, Report> {
        let Some(path) = self.origin().path() else {
            return Err(Diagnostic::new(
                "",
                format!(
                    "{} is no file, and {} is in no repository",
                    quoted(name),
                    self.origin()
                ),
                "name an older copy of the roster",
            )
            .into());
        };
        let revision = Revision::find(path, name)?;
        let files = if path.is_dir() {
            folder_files(|extension| {
                let mut blobs = revision.list(path)?;
                blobs.retain(|blob| assets::is_wanted(&blob.name, &[extension]));
                revision.read_all(path, &blobs)
            })?
        } else {
            revision.read(path)?.into_iter().collect()
        };
        if files.is_empty() {
            let cure = "name a revision from after it was first committed, or an older copy of it";
            return Err(Diagnostic::new(
                path.display(),
                format!("it is not in the revision {name}"),
                cure,
            )
            .into());
        }
        let then =
            |project: &Arc<Project>| Project::parse(&revision.read(project.path()).ok()??).ok();
        let project = self.inputs.project.as_ref().and_then(then);
        let mut roster = self.version(files, Origin::Disk(name.into()))?;
        if let Some(project) = project.as_ref().filter(|_| self.inputs.is_described) {
            // Today's project has no word on those that are gone.
            let present: HashSet<_> = self.warriors.iter().map(|warrior| &warrior.name).collect();
            for gone in roster
                .warriors
                .iter_mut()
                .filter(|old| !present.contains(&old.name))
            {
                project.complete(std::slice::from_mut(gone));
            }
        }
        Ok(Older {
            roster,
            rules: project.map_or_else(|| self.rules(), |project| project.terms.rules),
        })
    }

    /// These files, read as this roster is. One of another shape is read on its own.
    fn version(&self, files: Vec<RawFile>, origin: Origin) -> Result<Self, Report> {
        let inputs = Inputs {
            files: Arc::new(files),
            origin,
            ..self.inputs.clone()
        };
        let unmapped = inputs.with_mapping(Default::default());
        Reading::of(inputs)
            .into_result()
            .or_else(|report| Reading::of(unmapped).into_result().map_err(|_| report))
    }
}
