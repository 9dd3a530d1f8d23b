//! An older version of a roster: a file, or what git has at a revision.

use std::path::Path;
use std::sync::Arc;

use tiltyard_combat::Rules;
use tiltyard_files::git::Revision;
use tiltyard_files::{
    Diagnostic, ROSTER_EXTENSIONS, RawFile, Report, Source, assets, folder_of, quoted,
};

use crate::folder::{self, Level};
use crate::project::Project;
use crate::siege::Encounter;
use crate::{Inputs, Origin, Reading, Roster};

pub struct OldRevision {
    /// The revision, or the file's name without its folders.
    pub name: String,
    pub roster: Roster,
    /// The rules of the project at that revision, or the current rules if it had no project.
    pub rules: Rules,
    pub sieges: Vec<Encounter>,
}

impl Roster {
    /// Loads an older version. `old` is a path if it looks like one, and otherwise a git revision.
    pub fn old_revision(&self, old: &Path) -> Result<OldRevision, Report> {
        let name = old.to_string_lossy();
        // Detects the colon of `HEAD:units.ron`, but not that of a drive letter.
        let has_revision = name.find(':').is_some_and(|colon| colon > 1);
        if old.exists() || (assets::has_extension(old, &ROSTER_EXTENSIONS) && !has_revision) {
            self.in_file(old)
        } else {
            self.at_revision(&name)
        }
    }

    pub fn in_file(&self, path: &Path) -> Result<OldRevision, Report> {
        let origin = Origin::Disk(path.to_owned());
        let inputs = Inputs {
            files: Arc::new(origin.read()?),
            origin,
            ..self.inputs.clone()
        };
        Ok(OldRevision {
            name: inputs.origin.short_name(),
            roster: self.version(inputs)?,
            rules: self.rules(),
            sieges: self.encounters().sieges,
        })
    }

    pub fn at_revision(&self, name: &str) -> Result<OldRevision, Report> {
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
        let project_folder = self
            .inputs
            .own_project()
            .map(|project| folder_of(project.path()));
        let anchors: Vec<&Path> = [Path::new(".")].into_iter().chain(project_folder).collect();
        let revision = Revision::find(path, &anchors, name)?;
        let files = files_at(&revision, path)?;
        if files.is_empty() {
            let help = "name a revision from after it was first committed, or an older copy of it";
            return Err(Diagnostic::new(
                path.display(),
                format!("it is not in the revision {name}"),
                help,
            )
            .into());
        }
        let project = match &self.inputs.project {
            Some(today) => match revision.read(today.path())? {
                Some(file) => Some(Arc::new(Project::parse(&file)?)),
                None => Some(Arc::clone(today)),
            },
            None => None,
        };
        let mut inputs = Inputs {
            files: Arc::new(files),
            origin: Origin::Disk(name.into()),
            project,
            ..self.inputs.clone()
        };
        if let Some(path) = inputs.heroes_path() {
            inputs.set_hero_files(files_at(&revision, &path)?);
        }
        let roster = self.version(inputs)?;
        let siege_then = |path: &Path| match revision.read(path)? {
            Some(file) => Source::decode(path, &file.bytes),
            None => Err(Diagnostic::new(
                path.display(),
                format!("it is not in the revision {name}"),
                "",
            )),
        };
        Ok(OldRevision {
            name: name.to_owned(),
            rules: roster.rules(),
            sieges: roster.encounters_from(siege_then).sieges,
            roster,
        })
    }

    /// Reads older files with this roster's mapping, or with no mapping if that fails.
    fn version(&self, inputs: Inputs) -> Result<Self, Report> {
        let inputs = inputs.with_mapping(self.inputs.mapping());
        let unmapped = inputs.with_mapping(Default::default());
        Reading::of(inputs)
            .into_result()
            .or_else(|report| Reading::of(unmapped).into_result().map_err(|_| report))
    }
}

/// The file at `path` as it was at a revision, or the files of the folder there.
fn files_at(revision: &Revision, path: &Path) -> Result<Vec<RawFile>, Diagnostic> {
    if !path.is_dir() {
        return Ok(revision.read(path)?.into_iter().collect());
    }
    folder::choose(|extensions, level| {
        let is_at_level = |name: &Path| (name.components().count() == 1) == (level == Level::Own);
        revision.read_folder(path, |name| {
            is_at_level(name) && assets::is_wanted(name, extensions)
        })
    })
}
